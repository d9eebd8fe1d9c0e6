//! A member of the club, who comes and goes, changes nicks, challenges, plays, watches and talks.

use std::time::Duration;

use cchess::internals::{
    chess::Color,
    conference::Peer,
    play::{Action, Games, Phase, Presence, QuestionKind, Request, Setup, Terms},
};
use fastrand::Rng;

use super::program::{Disk, Program};

/// A move takes this long from when the opponent's has arrived.
pub const THINKING: Duration = Duration::from_secs(4);
const LONGEST_GAME: usize = 70;

pub struct Person {
    /// It is one letter. A nick is this letter and a number.
    pub initial: char,
    pub is_old: bool,
    pub program: Option<Program>,
    pub disk: Disk,
    /// The initials of those whom they have offered a game.
    pub challenged: Vec<char>,
    pub looks_at: Duration,
    nicks: u32,
    turn_since: Option<Duration>,
}

/// What a person has done, as far as the tally or the server must know.
pub enum Deed {
    Nothing,
    Renamed,
    Leaves,
}

impl Person {
    pub fn new(initial: char, is_old: bool, arrives_at: Duration) -> Self {
        let (disk, challenged) = Default::default();
        Self {
            initial,
            is_old,
            program: None,
            disk,
            challenged,
            looks_at: arrives_at,
            nicks: 0,
            turn_since: None,
        }
    }

    pub fn nick(&self) -> String {
        format!("{}{}", self.initial, self.nicks)
    }

    pub fn games(&mut self) -> Option<&mut Games> {
        self.program.as_mut().filter(|program| program.is_up).map(|program| &mut program.games)
    }

    pub fn arrive(&mut self, now: Duration, rng: &mut Rng) {
        let mut program = Program::new(now, &self.nick(), self.is_old, rng.u64(..));
        if let Some(game) = self.disk.values().find(|game| game.is_unfinished()) {
            program.games.ask_to_resume(now, game.clone());
        }
        self.program = Some(program);
    }

    pub fn challenge(&mut self, now: Duration, nick: &str, rng: &mut Rng) {
        let clock = ["", "15+10"][rng.usize(..2)].parse().ok();
        let setup = Setup { color: Color::from_white(rng.bool()), clock, ..Setup::default() };
        if self.games().is_some_and(|games| games.start(now, Peer::named(nick), setup).is_ok()) {
            self.challenged.extend(nick.chars().next());
        }
    }

    /// Moves once they have thought for long enough.
    pub fn play(&mut self, now: Duration, rng: &mut Rng) {
        if self.games().is_none_or(|games| games.phase() != Phase::OurTurn) {
            self.turn_since = None;
        } else if now >= *self.turn_since.get_or_insert(now) + THINKING {
            self.turn_since = None;
            let games = self.games().expect("they are in a game");
            let mv = rng.choice(games.game().position().legal_moves()).expect("the game is on");
            let action = if games.game().plies().len() < LONGEST_GAME {
                Action::Move(mv)
            } else {
                Action::Resign
            };
            // They may be waiting for a takeback.
            let _ = games.act(now, games.color(), action);
        }
    }

    /// Does one thing, or nothing. `has_room` says that the channel can carry one more game.
    pub fn look(&mut self, now: Duration, has_room: bool, rng: &mut Rng) -> Deed {
        let is_old = self.is_old;
        let Some(games) = self.games() else { return Deed::Nothing };
        if let Some(question) = games.question() {
            games.answer(now, question.kind != QuestionKind::NewId && rng.u8(..6) > 0);
            return Deed::Nothing;
        }
        let players = games.lobby().players;
        let someone = rng.choice(&players).cloned().unwrap_or_default();
        let is_free = !games.phase().in_game() && games.phase() != Phase::Starting;
        let request = match rng.u8(..100) {
            0 => return Deed::Leaves,
            1 if !is_old => {
                self.nicks += 1;
                let command = format!("/nick {}", self.nick());
                self.games().expect("they are here").say(now, &command);
                return Deed::Renamed;
            }
            2..5 => {
                games.say(now, &"well played ".repeat(rng.usize(1..12)));
                return Deed::Nothing;
            }
            5 | 6 => {
                let action = [Action::Takeback(2), Action::OfferDraw][rng.usize(..2)];
                let _ = games.act(now, games.color(), action);
                return Deed::Nothing;
            }
            7..17 if games.phase() == Phase::Starting => Request::Cancel,
            17..42
                if is_free
                    && has_room
                    && !players.is_empty()
                    && someone.presence != Presence::Playing =>
            {
                self.challenge(now, &someone.name, rng);
                return Deed::Nothing;
            }
            42..46 if is_free && !is_old => Request::Seek(Terms::default()),
            46..50 if is_free => Request::Await(Peer::Anyone),
            50..58 if is_free && is_old => Request::Await(Peer::Anyone),
            50..70 if is_free && !is_old && someone.presence == Presence::Playing => {
                Request::Watch { name: someone.name }
            }
            _ => return Deed::Nothing,
        };
        games.request(now, request).expect("they are free");
        Deed::Nothing
    }
}
