//! A snapshot is all that must outlive a crash for a game to go on.

mod fields;
mod remote;

use std::{collections::BTreeMap, time::Duration};

pub use fields::FieldError;

use super::game::{
    Attendance, Closed, Details, GameKey, GameState, Offers, Seat, Status, TimeControl,
    side_played_here,
};
use crate::{
    chess::{ByColor, Color, Ending, Game, Move, Outcome, color_name},
    conference::{Channel, GameId, Peer},
};

/// This is the name of the remote whose games have a [`PeerState`].
pub(super) const PEER: &str = "peer";

/// It is stored as its game and [`Snapshot::to_fields`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub game: Game,
    pub names: ByColor<String>,
    pub seats: ByColor<Seat>,
    key: GameKey,
    status: Status,
    details: Details,
    peer: Option<PeerState>,
}

/// The conference protocol must remember this of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PeerState {
    pub id: GameId,
    pub opponent: Peer,
    pub protocol: ProtocolState,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ProtocolState {
    Plain(PlainState),
    Checked(Channel),
}

/// A game in the manual's messages must remember this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PlainState {
    /// This many plies were played before START.
    pub floor: usize,
    pub we_started: bool,
    /// START offered checked play, so the game may yet turn into that.
    pub offered_checked: bool,
    /// It would then have this clock.
    pub offered_clock: Option<TimeControl>,
    /// We have rejected this move of theirs, and they have not moved since.
    pub we_rejected: Option<Move>,
    /// This many plies were left when they last rejected a move of ours.
    pub they_rejected: Option<usize>,
}

impl Snapshot {
    /// Takes the game as it is now, with its clocks stopped.
    pub(super) fn of(game: &GameState, peer: Option<PeerState>, now: Duration) -> Self {
        let clocks = game.clocks(now).map(|clocks| clocks.stopped());
        // Only a server has these two offers, and it reports them again.
        let offers = Offers { abort: None, adjourn: None, ..game.offers() };
        Self {
            game: game.game().clone(),
            names: game.names().clone(),
            seats: game.seats(),
            key: game.key().clone(),
            status: Status { clocks, offers, ..*game.status() },
            details: game.details().clone(),
            peer,
        }
    }

    /// Makes the copy that keeps the opponent's history of a game whose boards differ.
    pub(super) fn with_their_history(self, game: Game) -> Self {
        let status = Status { closed: Some(Closed::Theirs), verdict: None, ..self.status };
        Self { game, status, ..self }
    }

    /// Gives the game back. Its clocks stand until it is resumed.
    pub(super) fn restore(self, now: Duration) -> (GameState, Option<PeerState>) {
        let Self { game, names, seats, key, status, details, peer } = self;
        let mut game = GameState::new(key, game, names, seats, status, details);
        game.set_attendance(Attendance::Away);
        game.mark_saved(now);
        (game, peer)
    }

    /// Every name begins with `play.`.
    pub fn to_fields(&self) -> BTreeMap<String, String> {
        fields::write(self)
    }

    /// Fields that it does not know are ignored.
    pub fn from_fields(game: Game, fields: &BTreeMap<String, String>) -> Result<Self, FieldError> {
        fields::read(game, fields)
    }

    pub fn key(&self) -> &GameKey {
        &self.key
    }

    /// Returns the name of its file, such as `7K2M9QXA-W`.
    pub fn id(&self) -> String {
        let copy = if self.status.closed == Some(Closed::Theirs) { "-THEIRS" } else { "" };
        format!("{}{copy}", self.key)
    }

    /// Returns the side that is played here. It is White if both are played alike.
    pub fn color(&self) -> Color {
        side_played_here(self.seats)
    }

    pub fn opponent_name(&self) -> &str {
        &self.names[!self.color()]
    }

    pub fn details(&self) -> &Details {
        &self.details
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.status.outcome(&self.game)
    }

    pub fn is_local(&self) -> bool {
        self.details.remote.is_none()
    }

    pub fn is_checked(&self) -> bool {
        self.channel().is_some()
    }

    /// Says whether it was put aside on purpose, rather than by a crash.
    pub fn is_adjourned(&self) -> bool {
        self.status.paused[self.color()]
    }

    /// Says whether it has a result, or has stopped for good without one.
    pub fn is_over(&self) -> bool {
        self.status.closed.is_some() || self.outcome().is_some()
    }

    /// Says whether there is a reason to resume it: it is not over, or the opponent may not know
    /// that.
    pub fn is_unfinished(&self) -> bool {
        let undelivered = self.channel().is_some_and(|channel| !channel.is_delivered());
        !self.is_over() || (self.status.closed.is_none() && undelivered)
    }

    /// Returns the PGN tags of the game, beside its players, date and result.
    pub fn tags(&self) -> Vec<(String, String)> {
        let control = match (self.status.clocks, self.details.days_per_move) {
            (Some(clocks), _) => clocks.control.to_pgn(),
            (None, Some(days)) => format!("1/{}", u32::from(days) * 24 * 60 * 60),
            (None, None) => "-".to_owned(),
        };
        let termination = match self.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Time) => "time forfeit",
            Some(Ending::Adjudication) => "adjudication",
            Some(_) => "normal",
            None if self.status.closed.is_some() => "abandoned",
            None => "unterminated",
        };
        let mut tags = vec![
            ("TimeControl".to_owned(), control),
            ("Termination".to_owned(), termination.to_owned()),
        ];
        for color in Color::ALL {
            if let Some(rating) = self.details.ratings[color] {
                tags.push((format!("{}Elo", color_name(color)), rating.to_string()));
            }
        }
        tags.retain(|(name, _)| !self.details.tags.contains_key(name));
        tags.extend(self.details.tags.clone());
        tags
    }

    fn channel(&self) -> Option<&Channel> {
        match &self.peer.as_ref()?.protocol {
            ProtocolState::Checked(channel) => Some(channel),
            ProtocolState::Plain(_) => None,
        }
    }
}
