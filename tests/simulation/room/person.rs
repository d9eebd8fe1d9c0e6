//! A member of the club, who comes and goes, changes nicks, challenges, plays, watches and talks.

use std::{collections::BTreeMap, time::Duration};

use cchess::internals::{
    chess::Color,
    conference::Peer,
    play::{Action, Phase, Presence, QuestionKind, Request, Setup, Terms},
};
use fastrand::Rng;

use super::program::{Program, Save};

const USUAL_THINKING: Duration = Duration::from_secs(4);
const LONGEST_GAME: usize = 70;
/// An offer may still be on its way, or on a screen, this long after another has replaced it.
const OFFER_LINGERS: Duration = Duration::from_secs(60);

pub struct Person {
    /// It is one letter. A nick is this letter and a number.
    pub initial: char,
    pub is_old: bool,
    pub is_here: bool,
    pub program: Box<dyn Program>,
    /// The latest save of each game is kept under its ID.
    pub saves: BTreeMap<String, Save>,
    pub looks_at: Duration,
    /// A move takes this long from when the opponent's has arrived.
    pub thinking: Duration,
    /// They offered a game to the person with this initial at that time.
    challenges: Vec<(char, Duration)>,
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
    pub fn new(
        initial: char,
        is_old: bool,
        program: Box<dyn Program>,
        arrives_at: Duration,
    ) -> Self {
        Self {
            initial,
            is_old,
            is_here: false,
            program,
            saves: BTreeMap::new(),
            looks_at: arrives_at,
            thinking: USUAL_THINKING,
            challenges: Vec::new(),
            nicks: 0,
            turn_since: None,
        }
    }

    pub fn nick(&self) -> String {
        format!("{}{}", self.initial, self.nicks)
    }

    pub fn arrive(&mut self, now: Duration, rng: &mut Rng) {
        self.is_here = true;
        self.program.launch(now, &self.nick(), rng.u64(..));
    }

    pub fn challenge(&mut self, now: Duration, nick: &str, rng: &mut Rng) {
        let clock = ["", "15+10"][rng.usize(..2)].parse().ok();
        let setup = Setup { color: Color::from_white(rng.bool()), clock, ..Setup::default() };
        if self.program.request(now, Request::Start(Peer::named(nick), Box::new(setup))) {
            self.challenges.extend(nick.chars().next().map(|initial| (initial, now)));
        }
    }

    /// Says whether they have an offer out to that person. To resume a plain game is to offer it.
    pub fn is_offering(&self, now: Duration, initial: char) -> bool {
        for (challenged, at) in self.challenges.iter().rev() {
            if *challenged == initial {
                return true;
            } else if *at + OFFER_LINGERS < now {
                break;
            }
        }
        self.saves.values().any(|save| !save.is_checked && save.opponent.starts_with(initial))
    }

    /// Moves once they have thought for long enough.
    pub fn play(&mut self, now: Duration, rng: &mut Rng) {
        if self.program.phase() != Some(Phase::OurTurn) {
            self.turn_since = None;
        } else if now >= *self.turn_since.get_or_insert(now) + self.thinking {
            self.turn_since = None;
            let (plies, moves) = self.program.board();
            let mv = rng.choice(moves).expect("the game is on");
            let action = if plies < LONGEST_GAME { Action::Move(mv) } else { Action::Resign };
            self.program.act(now, action);
        }
    }

    /// Does one thing, or nothing. `has_room` says that the channel can carry one more game.
    pub fn look(&mut self, now: Duration, has_room: bool, rng: &mut Rng) -> Deed {
        let (is_old, program) = (self.is_old, &mut self.program);
        let Some(phase) = program.phase() else { return Deed::Nothing };
        if let Some((kind, _)) = program.question() {
            program.answer(now, kind != QuestionKind::NewId && rng.u8(..6) > 0);
            return Deed::Nothing;
        }
        let players = program.players();
        let someone = rng.choice(&players).cloned().unwrap_or_default();
        let is_free = !phase.in_game() && phase != Phase::Starting;
        let request = match rng.u8(..100) {
            0 => return Deed::Leaves,
            1 if !is_old => {
                self.nicks += 1;
                self.program.say(now, &format!("/nick {}", self.nick()));
                return Deed::Renamed;
            }
            2..5 => {
                program.say(now, &"well played ".repeat(rng.usize(1..12)));
                return Deed::Nothing;
            }
            5 | 6 => {
                program.act(now, [Action::Takeback(2), Action::OfferDraw][rng.usize(..2)]);
                return Deed::Nothing;
            }
            7..17 if phase == Phase::Starting => Request::Cancel,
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
        assert!(program.request(now, request), "they are free");
        Deed::Nothing
    }
}
