//! These are the terms on which the next game begins (the manual's section VIII).

use crate::{
    chess::{Color, Game},
    conference::Peer,
    play::{Seat, Setup, TimeControl},
};

#[derive(Clone, Debug)]
pub struct NewGame {
    pub against: Against,
    /// Play goes on from the end of this game.
    pub game: Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Against {
    Line(Peer),
    Computer,
    /// Two players share one keyboard.
    Friend,
    DemoCable,
}

#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub color: Color,
    pub clock: Option<TimeControl>,
}

pub struct NextGame {
    choices: Choices,
    /// This says who takes our side on a line.
    seat: Seat,
    /// The user has put this on the board since the last game began.
    set_up: Option<Game>,
}

impl NextGame {
    pub(super) fn new(choices: Choices, seat: Seat) -> Self {
        Self { choices, seat, set_up: None }
    }

    pub fn choices(&self) -> Choices {
        self.choices
    }

    pub fn is_set_up(&self) -> bool {
        self.set_up.is_some()
    }

    /// Returns the game that a new one begins as.
    pub fn game(&self) -> Game {
        self.set_up.clone().unwrap_or_default()
    }

    pub(super) fn setup(&self) -> Setup {
        let Choices { color, clock } = self.choices;
        Setup { game: self.game(), color, clock, seat: self.seat }
    }

    pub(super) fn choose(&mut self, choices: Choices) {
        self.choices = choices;
    }

    pub(super) fn set_up(&mut self, game: Game) {
        self.set_up = if game == Game::default() { None } else { Some(game) };
    }
}
