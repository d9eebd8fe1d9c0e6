//! What the screen and `status` ask of a table.

use std::time::Duration;

use super::{Clocks, Phase, Seat, Snapshot, Table, invitation::Stage, session::Session};
use crate::{
    chess::{ByColor, Color, Game, Outcome},
    conference::Peer,
};

impl Table {
    pub fn phase(&self) -> Phase {
        let accepted = self.invitation.as_ref().is_some_and(|open| open.stage == Stage::Accepted);
        match self.shown().map(|session| (session, &session.state)) {
            Some((session, state)) if session.is_live() => {
                let turn = state.turn();
                let ours = if state.is_local() {
                    state.seats[turn] == Seat::Person
                } else {
                    turn == state.color()
                };
                if ours { Phase::OurTurn } else { Phase::TheirTurn }
            }
            _ if accepted || self.open_offer().is_some() => Phase::Starting,
            Some((_, state)) if !self.lobby.moved_on => {
                if state.is_over() {
                    Phase::Over
                } else {
                    Phase::Idle
                }
            }
            _ if self.awaited().is_some() && (self.io.up || self.lobby.awaited.is_some()) => {
                Phase::Awaiting
            }
            _ => Phase::Idle,
        }
    }

    /// The game that we are offering, or else the one in hand, or else the board as it was left.
    pub fn game(&self) -> &Game {
        let offered = self.open_offer().map(|offer| &offer.setup.game);
        offered.or(self.shown().map(|session| &session.state.game)).unwrap_or(&self.board)
    }

    /// The game that the open question is about, and our colour in it, when it is not `game`.
    pub fn offered(&self) -> Option<(&Game, Color)> {
        let proposed = self.proposal.as_ref().map(|session| (&session.state.game, session.us()));
        proposed.or_else(|| {
            let open = self.invitation.as_ref();
            let open =
                open.filter(|open| open.stage == Stage::Ask || self.live_session().is_none())?;
            open.game.as_ref().map(|(game, color)| (game, *color))
        })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.shown()?.state.outcome()
    }

    pub fn names(&self) -> Option<&ByColor<String>> {
        Some(&self.shown()?.state.names)
    }

    pub fn seats(&self) -> Option<ByColor<Seat>> {
        Some(self.shown()?.state.seats)
    }

    /// The side that is played here; White if both or neither are.
    pub fn color(&self) -> Color {
        let offered = self.open_offer().map(|offer| offer.setup.color);
        offered.or(self.shown().map(Session::us)).unwrap_or(Color::White)
    }

    /// Whose move it is, unless no move may be made: the game is over, or they await a takeback.
    pub fn to_move(&self) -> Option<(Color, Seat)> {
        let state = &self.live_session()?.state;
        let turn = state.turn();
        state
            .takeback
            .is_none_or(|takeback| takeback.asker != turn)
            .then_some((turn, state.seats[turn]))
    }

    pub fn clocks(&self, now: Duration) -> Option<Clocks> {
        Some(self.shown()?.state.clocks?.at(now))
    }

    /// Whether the opponent has acknowledged all that we did. `None` unless play is checked.
    pub fn delivered(&self) -> Option<bool> {
        self.shown()?.state.delivered()
    }

    /// The IDs that have been heard, the latest first.
    pub fn speakers(&self) -> impl Iterator<Item = &str> {
        self.lobby.speakers.iter().map(String::as_str)
    }

    /// Whom we are playing, offering a game or awaiting.
    pub fn opponent(&self) -> Option<&Peer> {
        self.opponent_peer().or(self.awaited())
    }

    /// When the opponent in the game in hand last said anything.
    pub fn last_heard(&self) -> Option<Duration> {
        self.shown()?.last_heard
    }

    /// The game in hand, for saving it by name.
    pub fn snapshot(&self, now: Duration) -> Option<Snapshot> {
        Some(self.shown()?.snapshot(now))
    }

    fn shown(&self) -> Option<&Session> {
        self.session.as_ref().filter(|_| self.open_offer().is_none())
    }
}
