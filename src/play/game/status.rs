//! The status says how a game stands, beyond what its board shows. All of this outlives a crash.

use super::clock::Clocks;
use crate::chess::{ByColor, Color, Ending, Game, Outcome};

/// A seat says who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    Engine,
    /// Someone at the far end of the line plays it.
    Line,
}

/// Returns the side that is played on this machine. It is White if both or neither are played
/// alike.
pub fn side_played_here(seats: ByColor<Seat>) -> Color {
    match (seats.white, seats.black) {
        (Seat::Line, Seat::Person | Seat::Engine) | (Seat::Engine, Seat::Person) => Color::Black,
        _ => Color::White,
    }
}

/// The referee owns the clock and the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arbiter {
    /// As in 1987, the rules of chess end no game.
    Nobody,
    /// This program judges the game and times both sides.
    Here,
    /// Each player's program judges the game and times its own side.
    Players,
    /// A server does, and the game is whatever it last reported.
    Server,
}

/// This says why a game stopped for good without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closed {
    Exited,
    Aborted,
    /// The players' boards differ.
    Differs,
    /// This is the opponent's history of a game whose boards differ.
    Theirs,
}

/// An offer is something that needs the other side's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Takeback,
    Draw,
    Abort,
    Adjourn,
}

impl Offer {
    /// The order is that in which a player is asked.
    pub const ALL: [Self; 4] = [Self::Takeback, Self::Draw, Self::Abort, Self::Adjourn];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Takeback {
    pub asker: Color,
    /// This many plies would be left.
    pub keep: usize,
}

/// These offers stand, each with the side that made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub takeback: Option<Takeback>,
    pub draw: Option<Color>,
    pub abort: Option<Color>,
    pub adjourn: Option<Color>,
}

impl Offers {
    pub fn offerer(&self, offer: Offer) -> Option<Color> {
        match offer {
            Offer::Takeback => self.takeback.map(|takeback| takeback.asker),
            Offer::Draw => self.draw,
            Offer::Abort => self.abort,
            Offer::Adjourn => self.adjourn,
        }
    }

    pub fn remove(&mut self, offer: Offer) {
        match offer {
            Offer::Takeback => self.takeback = None,
            Offer::Draw => self.draw = None,
            Offer::Abort => self.abort = None,
            Offer::Adjourn => self.adjourn = None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub referee: Arbiter,
    /// This is an ending that the board does not show, or any that a server has reported.
    pub verdict: Option<Outcome>,
    pub closed: Option<Closed>,
    /// This side has adjourned. The clocks run only while neither side has.
    pub paused: ByColor<bool>,
    pub clocks: Option<Clocks>,
    pub offers: Offers,
}

impl Status {
    /// Returns the status at the start of a game.
    pub fn new(referee: Arbiter, clocks: Option<Clocks>) -> Self {
        let (paused, offers) = Default::default();
        Self { referee, verdict: None, closed: None, paused, clocks, offers }
    }

    /// Returns the ending that the moves alone bring about.
    pub fn board_outcome(&self, game: &Game) -> Option<Outcome> {
        match self.referee {
            Arbiter::Nobody | Arbiter::Server => None,
            Arbiter::Players => game.position().outcome(),
            Arbiter::Here => game.position().outcome().or_else(|| game.automatic_draw()),
        }
    }

    pub fn outcome(&self, game: &Game) -> Option<Outcome> {
        // Between two programs, a draw that needs no claim is still reached by one.
        let automatic = match self.verdict.map(|verdict| verdict.ending) {
            Some(Ending::Repetition | Ending::FiftyMoves) => game.automatic_draw(),
            _ => None,
        };
        self.board_outcome(game).or(automatic).or(self.verdict)
    }
}
