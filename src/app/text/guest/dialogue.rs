//! A dialogue is all that passes between this program and one guest: the offer of a game, the game,
//! and the next.

use std::{mem, time::Duration};

use crate::{
    app::{
        core::{
            guests::GUEST_REMOTE,
            words::{self, Word},
        },
        text::{
            reply::Reply,
            view::GameView,
            visitor::{self, Visitor, Wish},
            vocabulary::{self, TextCommand},
        },
    },
    chess::{ByColor, Color},
    conference::GameId,
    play::{
        Action, Arbiter, Attendance, Clocks, Details, GameKey, GameState, OpenGames, PlayNotice,
        Question, Refusal, RemoteContext, Seat, Setup, Status, Topic, rules,
    },
};

/// Of the games whose guests are away, this many stay in memory.
const MAX_OPEN_GAMES: usize = 50;

#[derive(Debug)]
pub struct Dialogue {
    name: String,
    /// The host plays the next game on these terms.
    setup: Setup,
    stage: Stage,
    visitor: Visitor,
    replies: Vec<Reply>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stage {
    BetweenGames,
    Offered,
    /// The game may be over, and still on the board.
    AtGame(GameKey),
}

/// This is what the dialogue made of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Understanding {
    Understood,
    /// The guest has asked for help, to which the caller may add its own words.
    Helped,
    /// The line is plainly talk. Nothing was done or replied.
    Talk,
    /// The line is neither a move nor a word. Nothing was done or replied.
    Unclear,
    /// The guest wants to go. Call `leave`.
    Leaving,
}

impl Dialogue {
    /// Takes up the guest's unfinished game if one is open, and else offers one.
    pub fn greet(cx: &mut RemoteContext, name: &str, setup: Setup) -> Self {
        let (name, stage, visitor) = (name.to_owned(), Stage::BetweenGames, Visitor::new());
        let mut dialogue = Self { name, setup, stage, visitor, replies: Vec::new() };
        dialogue.propose(cx);
        dialogue
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Says whether the guest has yet to answer the offer of a game.
    pub fn is_offering(&self) -> bool {
        self.stage == Stage::Offered
    }

    /// The guest has taken another name, which their game takes too.
    pub fn rename(&mut self, cx: &mut RemoteContext, name: &str) {
        name.clone_into(&mut self.name);
        if let Stage::AtGame(key) = &self.stage
            && let Some(game) = cx.games.get_mut(key)
        {
            game.rename(self.visitor.side(), name);
        }
    }

    pub fn game<'a>(&self, games: &'a OpenGames) -> Option<&'a GameState> {
        match &self.stage {
            Stage::AtGame(key) => games.get(key),
            Stage::BetweenGames | Stage::Offered => None,
        }
    }

    pub fn view<'a>(&self, games: &'a OpenGames, now: Duration) -> Option<GameView<'a>> {
        Some(self.visitor.view(self.game(games)?, now))
    }

    pub fn take_replies(&mut self) -> Vec<Reply> {
        mem::take(&mut self.replies)
    }

    /// Offers a game on these terms, unless the guest has one to finish.
    pub fn offer(&mut self, cx: &mut RemoteContext, setup: Setup) {
        self.setup = setup;
        self.propose(cx);
    }

    /// Offers another game, with the colours of the last one swapped.
    pub fn offer_rematch(&mut self, cx: &mut RemoteContext) {
        if let Some(game) = self.game(cx.games) {
            self.setup.color = !game.color();
        }
        self.propose(cx);
    }

    /// Takes a line from the guest, which must have no control characters.
    pub fn hear(&mut self, cx: &mut RemoteContext, line: &str) -> Understanding {
        self.note_presence(cx);
        match vocabulary::read(line) {
            TextCommand::Empty => self.remind(cx),
            TextCommand::Query(query) => {
                let replies = self.visitor.answer(query, self.game(cx.games), cx.now);
                self.replies.extend(replies);
            }
            TextCommand::Say(text) => self.pass_on_talk(cx, &text),
            TextCommand::Play(whom) if !self.is_host(cx, &whom) => {
                self.tell(format!("Here you can only play {}. Type PLAY.", cx.profile.id));
            }
            TextCommand::Play(_) => self.propose(cx),
            TextCommand::Rematch => self.offer_rematch(cx),
            TextCommand::Abort => self.act(cx, Action::Abort),
            TextCommand::Help => {
                self.replies.extend(Reply::lines(vocabulary::HELP));
                self.tell("play, rematch  begin another game");
                return Understanding::Helped;
            }
            TextCommand::Quit => return Understanding::Leaving,
            TextCommand::Prompt(line) => return self.hear_at_prompt(cx, &line),
        }
        Understanding::Understood
    }

    /// Shows the guest's talk to the host.
    pub fn pass_on_talk(&self, cx: &mut RemoteContext, text: &str) {
        cx.out.talk(format!("({}) {text}", self.name));
    }

    /// Tells the guest what has happened in their game. Call it after anything has.
    pub fn advance(&mut self, cx: &mut RemoteContext) {
        let Stage::AtGame(key) = &self.stage else { return };
        let is_shown = cx.games.is_shown(key);
        let Some(game) = cx.games.get_mut(key) else { return self.enter(Stage::BetweenGames) };
        if is_shown {
            game.set_attendance(Attendance::Present);
        }
        self.replies.extend(self.visitor.follow(game, cx.now));
    }

    /// The guest has gone.
    pub fn leave(self, cx: &mut RemoteContext) {
        self.keep_game(cx);
        cx.out.notice(PlayNotice::Left(self.name));
    }

    /// Stops the clocks of the guest's game, and has it saved.
    pub fn keep_game(&self, cx: &mut RemoteContext) {
        if let Stage::AtGame(key) = &self.stage
            && let Some(game) = cx.games.get_mut(key)
        {
            game.lose_opponent();
            game.mark_unsaved();
        }
    }

    fn hear_at_prompt(&mut self, cx: &mut RemoteContext, line: &str) -> Understanding {
        match (&self.stage, Word::read(line)) {
            (_, Some(Word::Exit | Word::Adjourn)) => return Understanding::Leaving,
            (Stage::Offered, Some(Word::Yes)) => self.begin(cx),
            (Stage::Offered, Some(Word::No)) => {
                cx.out.notice(PlayNotice::GameRefused(self.name.clone()));
                self.enter(Stage::BetweenGames);
                self.remind(cx);
            }
            _ => match self.game(cx.games).map(|game| self.visitor.wish(line, game)) {
                Some(Wish::Act(action)) => self.act(cx, action),
                Some(Wish::Wrong(reason)) => self.tell(reason),
                Some(Wish::Leave) => return Understanding::Leaving,
                Some(Wish::Talk) => return Understanding::Talk,
                Some(Wish::Unclear) => return Understanding::Unclear,
                None => match words::meaning(line, self.setup.game.position()) {
                    words::Meaning::Sentence => return Understanding::Talk,
                    words::Meaning::Unclear => return Understanding::Unclear,
                    _ => self.remind(cx),
                },
            },
        }
        Understanding::Understood
    }

    /// The computer adjourns when it hears nothing, and goes on as soon as it does.
    pub fn note_presence(&mut self, cx: &mut RemoteContext) {
        let Stage::AtGame(key) = &self.stage else { return };
        let Some(game) = cx.games.get_mut(key) else { return };
        game.note_heard(cx.now);
        if game.is_adjourned() && game.seats()[game.color()] == Seat::Engine {
            game.go_on(game.color());
        }
    }

    fn act(&mut self, cx: &mut RemoteContext, action: Action) {
        let side = self.visitor.side();
        let game = match &self.stage {
            Stage::AtGame(key) => cx.games.get_mut(key),
            Stage::BetweenGames | Stage::Offered => None,
        };
        let Some(game) = game else { return self.remind(cx) };
        match rules::allows(game, side, action) {
            Ok(()) => rules::apply(game, side, action),
            Err(why) => self.tell(format!("{}.", Refusal::from(why))),
        }
    }

    fn is_host(&self, cx: &RemoteContext, name: &str) -> bool {
        name.is_empty()
            || name.eq_ignore_ascii_case(&cx.profile.id)
            || (name.eq_ignore_ascii_case("computer") && self.setup.seat == Seat::Engine)
    }

    fn remind(&mut self, cx: &RemoteContext) {
        match (&self.stage, self.view(cx.games, cx.now)) {
            (Stage::Offered, _) => self.replies.push(visitor::ask(self.question(cx))),
            (_, Some(view)) if self.game(cx.games).is_some_and(|game| !game.is_over()) => {
                self.replies.push(Reply::Caption(view.status()));
            }
            _ => self.tell("Type PLAY for a game, or QUIT."),
        }
    }

    fn question(&self, cx: &RemoteContext) -> Question {
        let (color, first) = (!self.setup.color, self.setup.game.position().turn());
        let from = cx.profile.id.clone();
        Question::new(
            Topic::Game { from, color, first, clock: self.setup.clock },
            color,
            Seat::Line,
        )
    }

    fn propose(&mut self, cx: &mut RemoteContext) {
        match unfinished_game(cx.games, &self.name) {
            Some(key) if self.stage == Stage::AtGame(key.clone()) => {
                self.tell("This game is not over yet.");
            }
            _ if cx.games.is_busy() => self.tell_host_is_busy(cx),
            Some(key) => {
                cx.games.show(&key);
                cx.out.notice(PlayNotice::Returned(self.name.clone()));
                self.sit_down(cx, key);
            }
            None => {
                self.enter(Stage::Offered);
                cx.out.notice(PlayNotice::Offering(Some(self.name.clone())));
                self.remind(cx);
            }
        }
    }

    fn begin(&mut self, cx: &mut RemoteContext) {
        if cx.games.is_busy() {
            return self.tell_host_is_busy(cx);
        }
        let Setup { game, color, clock, seat } = self.setup.clone();
        let seats = ByColor::new_with(|side| if side == color { seat } else { Seat::Line });
        let name_of = |side: Color| if side == color { &cx.profile.id } else { &self.name };
        let names = ByColor::new_with(|side| name_of(side).clone());
        let status = Status::new(Arbiter::Here, clock.map(Clocks::new));
        let key = GameKey::of_side(GameId::random(cx.rng), color);
        let details = Details::of_remote(GUEST_REMOTE);
        close_surplus_games(cx);
        cx.games.insert(GameState::new(key.clone(), game, names, seats, status, details));
        cx.begin(&key);
        self.sit_down(cx, key);
    }

    fn sit_down(&mut self, cx: &mut RemoteContext, key: GameKey) {
        let Some(game) = cx.games.get_mut(&key) else { return };
        game.go_on(game.color());
        game.set_attendance(Attendance::Present);
        game.note_heard(cx.now);
        self.replies.extend(self.visitor.sit_down(game, !game.color(), cx.now));
        self.enter(Stage::AtGame(key));
    }

    fn tell_host_is_busy(&mut self, cx: &RemoteContext) {
        self.enter(Stage::BetweenGames);
        self.tell(format!("{} is in another game. Type PLAY to try again.", cx.profile.id));
    }

    fn tell(&mut self, text: impl ToString) {
        self.replies.push(Reply::line(text));
    }

    fn enter(&mut self, stage: Stage) {
        log::debug!("guest: {:?} -> {stage:?}", self.stage);
        self.stage = stage;
    }
}

pub fn unfinished_game(games: &OpenGames, guest: &str) -> Option<GameKey> {
    let is_theirs = |game: &&GameState| {
        is_guests_game(game) && !game.is_over() && game.opponent_name().eq_ignore_ascii_case(guest)
    };
    Some(games.iter().find(is_theirs)?.key().clone())
}

fn is_guests_game(game: &GameState) -> bool {
    game.details().remote.as_deref() == Some(GUEST_REMOTE)
}

/// The games that are closed stay in the archive.
fn close_surplus_games(cx: &mut RemoteContext) {
    let guests_games = cx.games.iter().filter(|game| is_guests_game(game));
    let keys: Vec<GameKey> = guests_games.map(|game| game.key().clone()).collect();
    for key in keys.iter().rev().skip(MAX_OPEN_GAMES) {
        cx.close(key);
    }
}
