//! This joins the open games to the autosave and to the computer's seat. It knows of the line
//! only what it is told.

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use jiff::civil::DateTime;

use super::{
    autosave::Autosave,
    command::{CommandError, GameCommand},
    computer::{ComputerEvent, ComputerSeat},
    config::{Config, Meeting, Opening},
    event::Notice,
    kriegspiel::{Kriegspiel, KriegspielEvent, KriegspielNews},
    next_game::{Against, Choices, NewGame, NextGame},
    opening,
    premove::{Premove, PremoveEvent},
    resumable::{LineSettings, Resumable, Surroundings},
};
use crate::{
    chess::{ByColor, Color, Game, Move, color_name},
    conference::{self, Line, Peer},
    engine::Level,
    formats::sav::SavedGame,
    pc::job::Job,
    play::{self, Action, Cue, Games, Output, QuestionKind, Request, Seat, Setup, Snapshot, Terms},
};

/// Every game that has changed is already saved when one of these is given out.
pub(super) enum GameplayEvent {
    Send(String),
    SendToServer(Vec<u8>),
    /// The terminal is to show this text of a server's.
    ServerText(String),
    HangUp,
    Talk(String),
    Notice(Notice),
    Cue(Cue),
    Job(Job),
    Kriegspiel(KriegspielNews),
    /// This line is to be opened again, under this ID.
    Reconnect(LineSettings, String),
    /// The user or the computer has answered "Resume?" for this game.
    OfferAnswered {
        game: Box<Resumable>,
        yes: bool,
    },
}

/// A save records who we are, where we play and which program is the computer.
#[derive(Clone, Debug, Default)]
pub(super) struct Whereabouts {
    pub our_id: String,
    pub chosen_id: String,
    pub line: Option<LineSettings>,
    pub is_demo_cable: bool,
    pub engine_program: Option<PathBuf>,
}

pub struct Gameplay {
    games: Games,
    kriegspiel: Kriegspiel,
    computer: ComputerSeat,
    autosave: Autosave,
    next: NextGame,
    premove: Premove,
    /// This save was last restored, so the game that goes on from it may replace it.
    restored: Option<Game>,
    classic: bool,
    calendar: fn() -> DateTime,
    whereabouts: Whereabouts,
    events: VecDeque<GameplayEvent>,
}

impl Gameplay {
    pub(super) fn new(config: &Config, level: Level, id: &str, seed: u64) -> Self {
        let seat = if config.is_unattended() { Seat::Engine } else { Seat::Person };
        let next = NextGame::new(Choices { color: config.color, clock: config.clock }, seat);
        let mut games = Games::new(play::GamesConfig {
            id: id.to_owned(),
            classic: config.classic,
            auto_await: config.meeting.is_none(),
            seed,
        });
        games.set_defaults(next.setup());
        Self {
            games,
            kriegspiel: Kriegspiel::new(config, seed),
            computer: opening::seat_computer(config, level, seed),
            autosave: Autosave::new(config.home.clone()),
            next,
            premove: Premove::default(),
            restored: None,
            classic: config.classic,
            calendar: config.calendar,
            whereabouts: Whereabouts::default(),
            events: VecDeque::new(),
        }
    }

    pub fn games(&self) -> &Games {
        &self.games
    }

    pub fn kriegspiel(&self) -> &Kriegspiel {
        &self.kriegspiel
    }

    pub fn computer(&self) -> &ComputerSeat {
        &self.computer
    }

    pub fn next_game(&self) -> &NextGame {
        &self.next
    }

    pub fn premove(&self) -> Option<Move> {
        self.premove.get()
    }

    pub fn restored(&self) -> Option<&Game> {
        self.restored.as_ref()
    }

    /// Returns the side that the user speaks for. Of two players here it is the one to move.
    pub fn user(&self) -> Option<Color> {
        let (seats, turn) = (self.games.seats()?, self.games.game().position().turn());
        [turn, !turn].into_iter().find(|color| seats[*color] == Seat::Person)
    }

    /// Returns the shown game as a save or, without one, the board as seen from `side`.
    pub fn present_game(&self, now: Duration, side: Color) -> SavedGame {
        match self.games.snapshot(now) {
            Some(snapshot) => self.autosave.to_save(snapshot, &self.surroundings()),
            None => SavedGame::new(self.games.game().clone(), side, (self.calendar)()),
        }
    }

    pub(super) fn games_mut(&mut self) -> &mut Games {
        &mut self.games
    }

    pub(super) fn computer_mut(&mut self) -> &mut ComputerSeat {
        &mut self.computer
    }

    pub(super) fn set_whereabouts(&mut self, whereabouts: Whereabouts) {
        self.kriegspiel.set_whereabouts(&whereabouts.our_id, whereabouts.line.as_ref());
        self.whereabouts = whereabouts;
    }

    pub(super) fn handle(
        &mut self,
        now: Duration,
        command: GameCommand,
    ) -> Result<(), CommandError> {
        match command {
            GameCommand::Act(action) => {
                self.games.act(now, self.user().unwrap_or(Color::White), action)?;
            }
            GameCommand::Premove(mv) => {
                self.premove.set(mv, &self.games).map_err(CommandError::Premove)?;
            }
            GameCommand::CancelPremove => self.premove.cancel(),
            GameCommand::Await(peer) => self.games.await_opponent(now, peer)?,
            GameCommand::StopWaiting => self.games.cancel(now),
            GameCommand::Request(request) => self.games.request(now, request)?,
            GameCommand::MakeWay => self.make_way(now),
            GameCommand::OfferResuming if self.games.phase().in_game() => {}
            GameCommand::OfferResuming => {
                let id = self.whereabouts.our_id.clone();
                self.offer(now, |game| game.is_on_a_line_as(Seat::Person, &id));
            }
            GameCommand::Choose(choices) => {
                self.next.choose(choices);
                self.games.set_defaults(self.next.setup());
            }
            GameCommand::SetBoard(game) => self.set_board(now, *game)?,
            GameCommand::Restore(game) => {
                self.set_board(now, *game.clone())?;
                self.restored = Some(*game);
            }
            GameCommand::Kriegspiel(command) => {
                self.kriegspiel.handle(now, command, &mut self.games)?
            }
            GameCommand::Hint if self.games.has_server_game() => {
                return Err(CommandError::FairPlay);
            }
            GameCommand::Hint if ComputerSeat::can_hint(&self.games) => {
                let job = self.computer.ask_for_hint(&self.games, now);
                self.events.push_back(GameplayEvent::Job(job));
            }
            GameCommand::Hint => return Err(CommandError::NoHintNow),
            GameCommand::MoveNow => self.computer.hurry(),
            GameCommand::SaveAll if self.autosave.flush(now) => {}
            GameCommand::SaveAll => return Err(CommandError::Unsaved),
        }
        Ok(())
    }

    /// Call `make_way` first.
    pub(super) fn start(&mut self, now: Duration, new: NewGame) -> Result<(), CommandError> {
        let Choices { color, clock } = self.next.choices();
        let peer = match new.against {
            Against::Line(peer) => peer,
            Against::DemoCable => Peer::Anyone,
            Against::Friend => {
                let seats = ByColor::new_with(|_| Seat::Person);
                let names = ByColor::new_with(|side| color_name(side).to_owned());
                return Ok(self.games.start_local(now, new.game, seats, names, clock)?);
            }
            Against::Computer => {
                let seats =
                    ByColor::new_with(
                        |side| if side == color { Seat::Person } else { Seat::Engine },
                    );
                let names = seats.map(|seat| self.name_in(seat));
                return Ok(self.games.start_local(now, new.game, seats, names, clock)?);
            }
        };
        Ok(self.games.start(
            now,
            peer,
            Setup { game: new.game, color, clock, seat: Seat::Person },
        )?)
    }

    /// Takes a seat on the line, as the command line asks.
    pub(super) fn meet(&mut self, now: Duration, config: &Config) -> Result<(), CommandError> {
        let mut setup = self.next.setup();
        if let Opening::Computer(game) = &config.opening {
            setup.game = game.clone();
        }
        match config.meeting.clone() {
            _ if matches!(config.opening, Opening::Kriegspiel(_)) => {
                self.kriegspiel.start_up(config, &mut self.games)?
            }
            Some(Meeting::Start(peer)) => self.games.start(now, peer, setup)?,
            Some(Meeting::Await(peer)) => self.games.await_opponent(now, peer)?,
            Some(Meeting::Seek(color)) => {
                self.games.request(now, Request::Seek(Terms { color, ..setup.terms() }))?;
            }
            Some(Meeting::Watch(name)) => self.games.request(now, Request::Watch { name })?,
            None if setup.seat == Seat::Engine => self.games.await_opponent(now, Peer::Anyone)?,
            None => {}
        }
        Ok(())
    }

    /// Adjourns the game that is going on, so that another can begin. Only a server can adjourn one
    /// of its games, so that one stays in the way.
    pub(super) fn make_way(&mut self, now: Duration) {
        self.autosave.withdraw_offer(&mut self.games);
        let is_on_server = self
            .games
            .open()
            .playing()
            .is_some_and(|game| game.status().referee == play::Arbiter::Server);
        if self.games.phase().in_game() && !is_on_server {
            let side = self.user().unwrap_or(self.games.color());
            if let Err(refusal) = self.games.act(now, side, Action::Adjourn) {
                log::debug!("gameplay: the game is put aside as it stands: {refusal:?}");
            }
        }
        self.settle(now);
        // The notice will be read beside the next game.
        for event in &mut self.events {
            if matches!(event, GameplayEvent::Notice(Notice::Play(play::PlayNotice::Adjourned))) {
                *event = GameplayEvent::Notice(Notice::MadeWay);
            }
        }
        self.autosave.drop_outdated(&mut self.games);
    }

    pub(super) fn answer(&mut self, now: Duration, yes: bool) {
        let question = self.games.question();
        if question.as_ref().is_none_or(|question| question.kind != QuestionKind::Resume) {
            return self.games.answer(now, yes);
        }
        self.autosave.drop_outdated(&mut self.games);
        if self.games.question() != question {
            return self.notify(Notice::Overtaken);
        }
        self.games.answer(now, yes);
        if let Some(game) = self.autosave.settle_offer(now, yes) {
            self.events.push_back(GameplayEvent::OfferAnswered { game: Box::new(game), yes });
        }
    }

    pub(super) fn hear(&mut self, now: Duration, line: &Line) {
        if conference::holds_command(&line.text) {
            self.autosave.drop_outdated(&mut self.games);
        }
        self.games.hear(now, line);
    }

    /// Returns the games that can go on here, the latest first.
    pub(super) fn unfinished(&mut self) -> Vec<Resumable> {
        let (games, errors) = self.autosave.unfinished(&self.games);
        self.pass_on_archive_notices();
        for error in errors {
            self.notify(Notice::Unresumable(error));
        }
        games
    }

    /// Opens the unfinished games of guests, so that one who calls again finds theirs.
    pub(super) fn recall_guest_games(&mut self, now: Duration) {
        let open = self.games.game_ids();
        for game in self.unfinished().iter().rev() {
            let id = game.snapshot().id();
            if game.is_with_guest() && !open.contains(&id) {
                self.autosave.recall(now, &id, &mut self.games);
            }
        }
    }

    /// Asks whether to go on with the latest game that fits, and says whether there is one. A game
    /// that was played on this very line, and under this very ID, comes first.
    pub(super) fn offer(&mut self, now: Duration, fits: impl Fn(&Resumable) -> bool) -> bool {
        let mut games = self.unfinished();
        games.retain(|game| !game.is_declined() && fits(game));
        if let Whereabouts { our_id, line: Some(open), .. } = &self.whereabouts {
            games.retain(|game| {
                game.line().is_none_or(|line| line.address.can_stand_for(&open.address))
            });
            games.sort_by_key(|game| {
                let same_line = game.line().is_some_and(|line| line.address == open.address);
                let same_id = game.our_id().is_some_and(|id| id.eq_ignore_ascii_case(our_id));
                (!same_line, !same_id)
            });
        }
        for game in games {
            if self.autosave.offer(now, &game.snapshot().id(), &mut self.games).is_ok() {
                return true;
            }
        }
        false
    }

    /// Takes the newest state of a game from the archive, for `Games::resume`.
    pub(super) fn check_out(&mut self, now: Duration, id: &str) -> Result<Resumable, CommandError> {
        // The game in hand makes way only for one that can be had.
        self.autosave.check_free(id)?;
        self.make_way(now);
        Ok(self.autosave.open(now, id, &mut self.games)?)
    }

    /// Keeps the game and stops its clocks, because the program is ending.
    pub(super) fn close(&mut self, now: Duration) {
        self.kriegspiel.leave(now, &mut self.games);
        self.games.close(now);
        self.carry_out_outputs(now);
        self.autosave.close(now);
        self.pass_on_archive_notices();
    }

    /// Does all that is due, until neither the games nor the computer have more to do.
    pub(super) fn settle(&mut self, now: Duration) {
        self.autosave.advance(now);
        self.pass_on_archive_notices();
        loop {
            self.carry_out_outputs(now);
            self.settle_kriegspiel(now);
            match self.premove.advance(&mut self.games, now) {
                Some(PremoveEvent::Played) => continue,
                Some(PremoveEvent::Dropped(dropped)) => {
                    self.notify(Notice::PremoveDropped(dropped))
                }
                None => {}
            }
            match self.computer.advance(&mut self.games, now) {
                Some(ComputerEvent::Acted) => {}
                Some(ComputerEvent::Answer(yes)) => {
                    self.answer(now, yes);
                    // A resumed game's line must be open before the computer goes on with it.
                    if matches!(self.events.back(), Some(GameplayEvent::OfferAnswered { .. })) {
                        return;
                    }
                }
                Some(ComputerEvent::Job(job)) => self.events.push_back(GameplayEvent::Job(job)),
                Some(ComputerEvent::Notice(notice)) => self.notify(Notice::Computer(notice)),
                None => return,
            }
        }
    }

    pub(super) fn poll_event(&mut self) -> Option<GameplayEvent> {
        self.events.pop_front()
    }

    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        let computer = self.computer.deadline(&self.games, now);
        [self.games.deadline(), self.autosave.deadline(), self.kriegspiel.deadline(), computer]
            .into_iter()
            .flatten()
            .min()
    }

    fn settle_kriegspiel(&mut self, now: Duration) {
        self.kriegspiel.settle(now, &mut self.games);
        while let Some(event) = self.kriegspiel.poll_event() {
            self.events.push_back(match event {
                KriegspielEvent::News(news) => GameplayEvent::Kriegspiel(news),
                KriegspielEvent::Notice(notice) => {
                    GameplayEvent::Notice(Notice::Kriegspiel(notice))
                }
                KriegspielEvent::Job(job) => GameplayEvent::Job(job),
                KriegspielEvent::Reconnect(line, id) => GameplayEvent::Reconnect(line, id),
            });
        }
        self.carry_out_outputs(now);
    }

    fn carry_out_outputs(&mut self, now: Duration) {
        while let Some(output) = self.games.poll() {
            match output {
                Output::Save(snapshot) => self.save(now, *snapshot),
                Output::Wanted(id) => self.autosave.recall(now, &id, &mut self.games),
                Output::Send(line) => self.events.push_back(GameplayEvent::Send(line)),
                Output::Bytes(bytes) => self.events.push_back(GameplayEvent::SendToServer(bytes)),
                Output::Console(text) => self.events.push_back(GameplayEvent::ServerText(text)),
                Output::HangUp => self.events.push_back(GameplayEvent::HangUp),
                Output::Talk(line) => self.events.push_back(GameplayEvent::Talk(line)),
                Output::Unclaimed(speaker, text) => {
                    self.kriegspiel.hear(now, speaker.as_ref(), &text, &mut self.games)
                }
                Output::Notice(notice) => {
                    self.kriegspiel.follow_room(now, &notice);
                    self.notify(Notice::Play(notice));
                }
                // Only a remote that reads the line itself gives these.
                Output::Cue(cue) => {
                    if cue == Cue::GameStart {
                        self.computer.begin_game();
                        self.set_up(Game::default());
                    }
                    self.events.push_back(GameplayEvent::Cue(cue));
                }
            }
        }
    }

    fn save(&mut self, now: Duration, snapshot: Snapshot) {
        // The demo cable's far end does not outlive the run.
        let resumable = snapshot.is_local() || !self.whereabouts.is_demo_cable;
        let surroundings = self.surroundings();
        self.autosave.save(now, snapshot, &self.games, &surroundings, resumable);
        self.pass_on_archive_notices();
    }

    fn surroundings(&self) -> Surroundings {
        let Whereabouts { our_id, chosen_id, line, engine_program, .. } = self.whereabouts.clone();
        Surroundings {
            time: (self.calendar)(),
            our_id,
            chosen_id,
            level: self.computer.level(),
            engine_program,
            line,
        }
    }

    fn set_board(&mut self, now: Duration, game: Game) -> Result<(), CommandError> {
        self.games.set_board(now, game.clone())?;
        // In 1987 only Start by hand began a game from the board.
        if !self.classic {
            self.set_up(game);
        }
        Ok(())
    }

    fn set_up(&mut self, game: Game) {
        self.next.set_up(game);
        self.games.set_defaults(self.next.setup());
    }

    fn name_in(&self, seat: Seat) -> String {
        if seat == Seat::Engine {
            format!("{} (level {})", self.computer.engine().name(), self.computer.level().number())
        } else {
            self.whereabouts.our_id.clone()
        }
    }

    fn pass_on_archive_notices(&mut self) {
        while let Some(notice) = self.autosave.poll_notice(&mut self.games) {
            self.notify(Notice::Archive(notice));
        }
    }

    fn notify(&mut self, notice: Notice) {
        self.events.push_back(GameplayEvent::Notice(notice));
    }
}
