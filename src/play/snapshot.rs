//! All that must outlive a crash for a game to go on.

use super::{Clocks, Seat, TimeControl};
use crate::{
    chess::{ByColor, Color, Ending, Game, Move, Outcome},
    conference::{Channel, GameId, Peer},
};

/// Stored as its game and [`Snapshot::to_fields`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub game: Game,
    pub names: ByColor<String>,
    pub seats: ByColor<Seat>,
    pub(super) game_id: GameId,
    pub(super) opponent: Peer,
    pub(super) mode: Mode,
    /// Whether the rules of chess end the game.
    pub(super) judged: bool,
    /// An ending that the board does not show.
    pub(super) verdict: Option<Outcome>,
    pub(super) closed: Option<Closed>,
    /// Who has adjourned. The clocks run only while neither has.
    pub(super) paused: ByColor<bool>,
    pub(super) clocks: Option<Clocks>,
    pub(super) draw_offer: Option<Color>,
    pub(super) takeback: Option<Takeback>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Local,
    Plain(Plain),
    Checked(Channel),
}

/// What a game in the manual's messages must remember.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Plain {
    /// The plies that were played before START.
    pub floor: usize,
    pub we_started: bool,
    /// START offered checked play, so the game may yet turn into that.
    pub offered_checked: bool,
    /// The clock that it would then have.
    pub offered_clock: Option<TimeControl>,
    /// Their move that we have rejected, until they move again.
    pub we_rejected: Option<Move>,
    /// How many plies were left when they last rejected one of ours.
    pub they_rejected: Option<usize>,
}

/// Why a game stopped for good without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Closed {
    Exited,
    Differs,
    /// This is the opponent's history of a game whose boards differ.
    Theirs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Takeback {
    pub asker: Color,
    pub keep: usize,
}

impl Snapshot {
    pub(super) fn new(game_id: GameId, game: Game, seats: ByColor<Seat>, mode: Mode) -> Self {
        Self {
            game,
            names: ByColor::default(),
            seats,
            game_id,
            opponent: Peer::Anyone,
            mode,
            judged: true,
            verdict: None,
            closed: None,
            paused: ByColor::default(),
            clocks: None,
            draw_offer: None,
            takeback: None,
        }
    }

    /// Such as `7K2M9QXA-W`: safe in a file name, and different for the two sides of a game.
    pub fn id(&self) -> String {
        let copy = if self.closed == Some(Closed::Theirs) { "-THEIRS" } else { "" };
        snapshot_id(self.game_id, self.color()) + copy
    }

    /// The side that is played here; White if both are played alike.
    pub fn color(&self) -> Color {
        let black = self.seats.white == Seat::Line
            || (self.seats.white == Seat::Engine && self.seats.black == Seat::Person);
        Color::from_white(!black)
    }

    pub fn opponent_name(&self) -> &str {
        &self.names[!self.color()]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        // Over the line, a draw that needs no claim is reached by one.
        let claimed = self.verdict.is_some_and(|verdict| {
            matches!(verdict.ending, Ending::Repetition | Ending::FiftyMoves)
        });
        let automatic = if claimed { self.game.automatic_draw() } else { None };
        self.board_outcome().or(automatic).or(self.verdict)
    }

    /// The PGN tags of the game, beside the seven that every game has.
    pub fn tags(&self) -> Vec<(String, String)> {
        let control = match self.clocks {
            Some(clocks) => clocks.control.to_pgn(),
            None => "-".to_owned(),
        };
        let termination = match self.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Time) => "time forfeit",
            Some(_) => "normal",
            None if self.closed.is_some() => "abandoned",
            None => "unterminated",
        };
        vec![
            ("TimeControl".to_owned(), control),
            ("Termination".to_owned(), termination.to_owned()),
        ]
    }

    pub fn is_local(&self) -> bool {
        self.mode == Mode::Local
    }

    pub fn is_checked(&self) -> bool {
        matches!(self.mode, Mode::Checked(_))
    }

    /// Whether it was put aside on purpose, rather than by a crash.
    pub fn is_adjourned(&self) -> bool {
        self.paused[self.color()]
    }

    /// With a result, or exited.
    pub fn is_over(&self) -> bool {
        self.closed.is_some() || self.outcome().is_some()
    }

    /// Whether there is a reason to resume it: it is not over, or the opponent may not know that.
    pub fn is_unfinished(&self) -> bool {
        !self.is_over() || (self.closed.is_none() && self.delivered() == Some(false))
    }

    pub(super) fn delivered(&self) -> Option<bool> {
        match &self.mode {
            Mode::Checked(channel) => Some(channel.is_delivered()),
            Mode::Local | Mode::Plain(_) => None,
        }
    }

    pub(super) fn plain(&self) -> Option<Plain> {
        match self.mode {
            Mode::Plain(plain) => Some(plain),
            Mode::Local | Mode::Checked(_) => None,
        }
    }

    pub(super) fn board_outcome(&self) -> Option<Outcome> {
        if !self.judged {
            return None;
        }
        let automatic = if self.is_local() { self.game.automatic_draw() } else { None };
        self.game.position().outcome().or(automatic)
    }

    pub(super) fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub(super) fn plies(&self) -> usize {
        self.game.plies().len()
    }
}

pub(super) fn snapshot_id(id: GameId, color: Color) -> String {
    format!("{id}-{}", color.fold_wb('W', 'B'))
}
