//! A front end sees the core through this view, which can change nothing.

use std::time::Duration;

use super::{
    command::CommandError,
    config::Config,
    connection::{Connection, LinkState, Playing},
    gameplay::Gameplay,
    home::Home,
    kriegspiel::Kriegspiel,
    preferences::Preferences,
    premove,
    stake::{self, Stake},
};
use crate::{
    chess::{Game, Position},
    pc::timer::MillisecondLoop,
    play::{Action, Games, Question, Seat, lichess::Lichess},
    settings::Settings,
};

#[derive(Clone, Copy)]
pub struct View<'a> {
    /// This is the time since power-on.
    pub now: Duration,
    pub config: &'a Config,
    pub settings: &'a Settings,
    pub preferences: &'a Preferences,
    pub gameplay: &'a Gameplay,
    pub games: &'a Games,
    pub connection: &'a Connection,
}

impl<'a> View<'a> {
    pub fn home(&self) -> &'a Home {
        &self.config.home
    }

    pub fn kriegspiel(&self) -> &'a Kriegspiel {
        self.gameplay.kriegspiel()
    }

    pub fn id(&self) -> &'a str {
        self.preferences.id()
    }

    pub fn timer(&self) -> MillisecondLoop {
        MillisecondLoop::new(self.settings.millisecond_loop, self.settings.cpu_mhz)
    }

    pub fn has_line(&self) -> bool {
        self.connection.state() != LinkState::Closed
    }

    /// Says whether there is a server or a room whose players and games can be listed.
    pub fn has_lobby(&self) -> bool {
        if self.preferences.expects_guest() {
            !self.games.lobby().name.is_empty()
        } else {
            self.games.has_lobby()
        }
    }

    /// Says whether anything is waiting to be sent, through the UART or beside it.
    pub fn has_unsent(&self) -> bool {
        self.connection.has_unsent() || self.games.remote().is_some_and(Lichess::has_unsent_calls)
    }

    pub fn in_game(&self) -> bool {
        self.games.phase().in_game()
    }

    pub(super) fn playing(&self) -> Playing {
        match (self.in_game(), self.is_local()) {
            _ if self.kriegspiel().keeps_secrets() => Playing::InSecret,
            _ if self.kriegspiel().is_playing_on_line() => Playing::OnLine,
            (false, _) => Playing::Nowhere,
            (true, true) => Playing::Here,
            (true, false) => Playing::OnLine,
        }
    }

    /// Says whether the game is, or was, played on this machine alone.
    pub fn is_local(&self) -> bool {
        self.games
            .seats()
            .is_some_and(|seats| seats.white != Seat::Line && seats.black != Seat::Line)
    }

    /// Says whether two people share this machine.
    pub fn is_hotseat(&self) -> bool {
        self.games
            .seats()
            .is_some_and(|seats| seats.white == Seat::Person && seats.black == Seat::Person)
    }

    /// Says whether an engine may help the user. On a server that would be cheating.
    pub fn allows_analysis(&self) -> bool {
        !self.games.has_server_game()
    }

    /// Returns what hanging up or leaving the program would do to a game on a server.
    pub fn stake(&self) -> Option<Stake> {
        stake::of(self.games)
    }

    /// Fails if opening another line would leave a game on a server.
    pub fn check_line_is_free(&self) -> Result<(), CommandError> {
        self.stake().map_or(Ok(()), |stake| Err(CommandError::AtStake(stake)))
    }

    pub fn is_users_turn(&self) -> bool {
        self.in_game() && self.gameplay.user() == Some(self.games.game().position().turn())
    }

    /// Returns the board with the user to move, if they may make a premove now.
    pub fn premove_position(&self) -> Option<Position> {
        if self.config.classic { None } else { premove::position_for(self.games) }
    }

    pub fn can(&self, action: Action) -> bool {
        self.gameplay.user().is_some_and(|user| self.games.can(user, action).is_ok())
    }

    /// Returns how many plies take back the user's last move, and any answer to it.
    pub fn plies_to_undo(&self) -> usize {
        if self.is_users_turn() && !self.is_hotseat() { 2 } else { 1 }
    }

    /// Returns the open question, if it is the user's to answer.
    pub fn question(&self) -> Option<Question> {
        self.games.question().filter(|question| question.seat == Seat::Person)
    }

    /// Returns the game on the board. One that is being offered comes before the one being played.
    pub fn game(&self) -> &'a Game {
        self.games.offered().map_or(self.games.game(), |(game, _)| game)
    }
}
