//! The game in hand: joins the table to the line, the disk, the speaker and the computer.

pub mod archive;
pub mod files;
pub mod new_game;

use std::time::Duration;

use super::{
    Config, Context, LinkState, Meeting, Request, Shown, Sound, WindowRequest,
    core::{
        archive::CORRECTION_PLIES,
        autosave::Autosave,
        computer::{ComputerConfig, ComputerEvent, ComputerSeat},
        wording,
    },
    opening,
};
use crate::{
    chess::{Color, Game, Outcome},
    conference::{self, Peer},
    engine::Level,
    play::{self, Action, Cue, Games, Output, Question, QuestionKind, Seat, Setup},
    settings::Settings,
};

pub struct Desk {
    pub table: Games,
    pub computer: ComputerSeat,
    autosave: Autosave,
    /// What the command line asks for is put off until the user has answered "Resume?".
    pub opening_waits: bool,
    /// The save that was last restored, which the game that goes on from it may replace.
    restored: Option<Game>,
    /// The user has put this on the board since the last game began.
    set_up: Option<Game>,
    games_begun: u64,
    /// The side nearest to the user.
    pub bottom: Color,
    /// How many plies are shown, while the user looks back through the game.
    pub review: Option<usize>,
}

impl Desk {
    pub fn new(config: &Config, settings: &Settings, id: &str, seed: u64) -> Self {
        let auto_await = config.meeting.is_none();
        let mut table = Games::new(play::Config {
            id: id.to_owned(),
            classic: config.classic,
            auto_await,
            seed,
        });
        table.set_defaults(usual_setup(config));
        Self {
            table,
            computer: seat_computer(config, settings, seed),
            autosave: Autosave::new(config.home.clone()),
            opening_waits: false,
            restored: None,
            set_up: None,
            games_begun: 0,
            bottom: Color::White,
            review: None,
        }
    }

    pub fn games_begun(&self) -> u64 {
        self.games_begun
    }

    pub fn in_game(&self) -> bool {
        self.table.phase().in_game()
    }

    /// Whether the game is, or was, played on this machine alone.
    pub fn is_local(&self) -> bool {
        self.table
            .seats()
            .is_some_and(|seats| seats.white != Seat::Line && seats.black != Seat::Line)
    }

    /// The side that the user speaks for: in a game of two players here, the one to move.
    pub fn user(&self) -> Option<Color> {
        let (seats, turn) = (self.table.seats()?, self.table.game().position().turn());
        [turn, !turn].into_iter().find(|color| seats[*color] == Seat::Person)
    }

    pub fn is_users_turn(&self) -> bool {
        self.in_game() && self.user() == Some(self.table.game().position().turn())
    }

    pub fn can(&self, action: Action) -> bool {
        self.user().is_some_and(|user| self.table.can(user, action).is_ok())
    }

    /// The plies that take back the user's last move, and any answer to it.
    pub fn takeback(&self) -> Action {
        let both_here = self.table.seats().is_some_and(|seats| seats.white == seats.black);
        let plies = if self.is_users_turn() && !both_here { 2 } else { 1 };
        Action::Takeback(
            self.review
                .map_or(plies, |shown| self.table.game().plies().len().saturating_sub(shown)),
        )
    }

    /// The open question, if it is the user's to answer.
    pub fn question(&self) -> Option<Question> {
        self.table.question().filter(|question| question.seat == Seat::Person)
    }

    /// The game on the board: one that is being offered comes before the one in hand.
    pub fn game(&self) -> &Game {
        self.table.offered().map_or(self.table.game(), |(game, _)| game)
    }

    /// A game that is offered is seen from the side that we would play.
    pub fn side_shown(&self) -> Color {
        self.table.offered().map_or(self.bottom, |(_, color)| color)
    }

    /// How many of its plies are on the board.
    pub fn plies_shown(&self) -> usize {
        self.review.unwrap_or(usize::MAX).min(self.game().plies().len())
    }

    pub fn look_at(&mut self, plies: usize) {
        self.review = (plies < self.game().plies().len()).then_some(plies);
    }

    pub(super) fn shown(&self) -> Shown {
        Shown {
            phase: self.table.phase(),
            fen: self.game().position_after(self.plies_shown()).fen(),
            moves: self.game().moves().take(self.plies_shown()).collect(),
            result: Outcome::score(self.table.outcome().filter(|_| self.table.offered().is_none()))
                .to_owned(),
        }
    }
}

fn seat_computer(config: &Config, settings: &Settings, seed: u64) -> ComputerSeat {
    let awaits = match &config.meeting {
        _ if !config.is_unattended() => None,
        Some(Meeting::Start(_)) => None,
        Some(Meeting::Await(peer)) => Some(peer.clone()),
        None => Some(Peer::Anyone),
    };
    ComputerSeat::new(ComputerConfig {
        engine: config.engine.clone(),
        level: config.level.or(Level::new(settings.level)).unwrap_or_default(),
        takes_its_time: !config.headless && !config.scripted,
        awaits,
        seed,
    })
}

pub fn ask_for_hint(cx: &mut Context) {
    let job = cx.desk.computer.ask_for_hint(&cx.desk.table, cx.now);
    cx.request(Request::Job(job));
}

fn usual_setup(config: &Config) -> Setup {
    let seat = if config.is_unattended() { Seat::Engine } else { Seat::Person };
    Setup { game: Game::default(), color: config.color, clock: config.clock, seat }
}

/// Does it for the user, or says why it cannot be done.
pub fn act(action: Action, cx: &mut Context) {
    let user = cx.desk.user().unwrap_or(Color::White);
    match cx.desk.table.act(cx.now, user, action) {
        Ok(()) => cx.desk.review = None,
        Err(refusal) => cx.complain(format!("{refusal}.")),
    }
}

/// Takes back the user's last move or, while they look back, all moves after the position shown.
pub fn take_back(cx: &mut Context) {
    let action = cx.desk.takeback();
    match action {
        // Over a line the opponent is asked.
        Action::Takeback(plies)
            if plies > CORRECTION_PLIES && cx.desk.is_local() && cx.desk.can(action) =>
        {
            // The computer may move while the question is open.
            let kept = cx.desk.plies_shown();
            cx.ask(&wording::archive::long_takeback(plies), move |cx| {
                act(Action::Takeback(cx.desk.table.game().plies().len().saturating_sub(kept)), cx);
            });
        }
        _ => act(action, cx),
    }
}

pub fn answer(yes: bool, cx: &mut Context) {
    let question = cx.desk.table.question();
    let is_resume = question.as_ref().is_some_and(|question| question.kind == QuestionKind::Resume);
    if is_resume {
        drop_outdated(cx);
        if cx.desk.table.question() != question {
            return cx.notice(wording::archive::OVERTAKEN);
        }
    }
    cx.desk.table.answer(cx.now, yes);
    if is_resume && let Some(game) = cx.desk.autosave.settle_offer(cx.now, yes) {
        let opening_waits = std::mem::take(&mut cx.desk.opening_waits);
        if yes {
            archive::restore_surroundings(&game, cx.connection.address().is_none(), cx);
        } else if opening_waits {
            opening::begin(cx);
        }
    }
}

/// Drops the games in memory that another copy of the program has taken further.
pub(super) fn drop_outdated(cx: &mut Context) {
    cx.desk.autosave.drop_outdated(&mut cx.desk.table);
}

/// Tries any failed save again, and says whether ending now would lose nothing.
pub fn is_all_saved(cx: &mut Context) -> bool {
    cx.desk.autosave.flush(cx.now)
}

pub fn ask_to_resign(cx: &mut Context) {
    if cx.config.classic {
        return act(Action::Resign, cx);
    }
    cx.ask("Resign the game?", |cx| act(Action::Resign, cx));
}

pub fn say(text: &str, cx: &mut Context) {
    match cx.connection.state() {
        LinkState::Closed => cx.complain("Not sent: no line is open. Choose one under Commands."),
        _ => cx.desk.table.say(cx.now, text),
    }
}

/// Takes a seat on the line, as the command line asks.
pub fn meet(game: Game, cx: &mut Context) {
    let setup = Setup { game, ..usual_setup(&cx.config) };
    let (table, seat) = (&mut cx.desk.table, setup.seat);
    let result = match cx.config.meeting.clone() {
        Some(Meeting::Start(peer)) => table.start(cx.now, peer, setup),
        Some(Meeting::Await(peer)) => table.await_opponent(cx.now, peer),
        None if seat == Seat::Engine => table.await_opponent(cx.now, Peer::Anyone),
        None => Ok(()),
    };
    result.unwrap_or_else(|refusal| cx.complain(format!("{refusal}.")));
}

/// Makes way for another game. The one that is going on is kept, and can be resumed.
pub fn adjourn(cx: &mut Context) {
    cx.desk.autosave.withdraw_offer(&mut cx.desk.table);
    if cx.desk.in_game() {
        let color = cx.desk.user().unwrap_or(cx.desk.table.color());
        let _ = cx.desk.table.act(cx.now, color, Action::Adjourn);
    }
    settle(cx);
    drop_outdated(cx);
}

/// The program is ending: the game is kept, and its clocks stop.
pub(super) fn close(cx: &mut Context) {
    cx.desk.table.close(cx.now);
    while let Some(output) = cx.desk.table.poll() {
        carry_out(output, cx);
    }
    cx.desk.autosave.close(cx.now);
    archive::tell_notices(cx);
}

pub(super) fn describe_line(cx: &mut Context) {
    let character_time = cx.connection.framing().character_time();
    cx.desk.table.set_line(cx.connection.kind(), cx.connection.charset(), character_time);
}

/// On the demo cable, the commands that are otherwise hidden are what there is to see.
pub(super) fn show_traffic(arrow: &str, line: &str, cx: &mut Context) {
    if conference::holds_command(line) {
        let command = line.split_once(") ").map_or(line, |(_, command)| command);
        cx.talk.say(&format!("{arrow} {command}"));
    }
}

/// Carries out all that the table has asked for, in its order.
pub(super) fn settle(cx: &mut Context) {
    describe_line(cx);
    cx.desk.autosave.advance(cx.now);
    archive::tell_notices(cx);
    loop {
        while let Some(output) = cx.desk.table.poll() {
            carry_out(output, cx);
        }
        match cx.desk.computer.advance(&mut cx.desk.table, cx.now) {
            Some(ComputerEvent::Acted) => {}
            Some(ComputerEvent::Answer(yes)) => answer(yes, cx),
            Some(ComputerEvent::Job(job)) => cx.request(Request::Job(job)),
            Some(ComputerEvent::Notice(notice)) if notice.is_fault() => {
                cx.warn(&notice.to_string());
                cx.sound(Sound::Error);
            }
            Some(ComputerEvent::Notice(notice)) => cx.notice(&notice.to_string()),
            None => return,
        }
    }
}

pub(super) fn deadline(cx: &Context) -> Option<Duration> {
    let deadlines = [
        cx.desk.table.deadline(),
        cx.desk.autosave.deadline(),
        cx.desk.computer.deadline(&cx.desk.table, cx.now),
    ];
    deadlines.into_iter().flatten().min()
}

fn carry_out(output: Output, cx: &mut Context) {
    match output {
        Output::Save(snapshot) => archive::save(*snapshot, cx),
        Output::Wanted(id) => cx.desk.autosave.recall(cx.now, &id, &mut cx.desk.table),
        Output::Send(text) => {
            if cx.connection.is_demo_cable() {
                show_traffic("→", &text, cx);
            }
            if let Err(error) = cx.connection.send_line(&text) {
                cx.notice(&error.to_string());
            }
        }
        Output::Talk(text) => cx.talk.say(&text),
        Output::Notice(notice) => cx.notice(&notice.to_string()),
        // Only a remote that reads the line itself gives these.
        Output::Bytes(_) | Output::Console(_) => {}
        Output::Cue(cue) => give(cue, cx),
    }
}

fn give(cue: Cue, cx: &mut Context) {
    if cue == Cue::GameStart {
        cx.desk.bottom = cx.desk.table.color();
        cx.desk.computer.begin_game();
        cx.desk.games_begun += 1;
        new_game::note_set_up(None, cx);
    }
    if matches!(cue, Cue::GameStart | Cue::OurTurn | Cue::Question | Cue::GameEnd) {
        cx.desk.review = None;
        cx.window(WindowRequest::Attention);
        // Another screen may be covering the board. The CRT side's own bar says as much.
        let asked = cx.desk.question().map(|question| format!("At the board: {question}"));
        let our_move = cx.desk.is_users_turn().then(|| "It is your move.".to_owned());
        let news = asked.or(our_move).filter(|_| !cx.terminal.is_on_crt());
        cx.talk.unread = news.or(cx.talk.unread.take());
    }
    cx.sound(match cue {
        Cue::GameStart => Sound::GameStart,
        Cue::OurTurn | Cue::Question => Sound::OurTurn,
        Cue::Error => Sound::Error,
        Cue::ClockWarning => Sound::ClockWarning,
        Cue::GameEnd => Sound::GameEnd,
    });
}
