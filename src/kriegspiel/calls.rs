//! These are the rule sets, and everything that a referee can say.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::chess::{Color, Ending, Illegal, Move, Outcome, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    #[default]
    Wild16,
    Berkeley,
}

impl Rules {
    pub const ALL: [Self; 2] = [Self::Wild16, Self::Berkeley];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Wild16 => "wild16",
            Self::Berkeley => "berkeley",
        }
    }
}

/// This says where a check comes from, as seen from the king. A double check is called in this order, so
/// that the order tells nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Rank,
    File,
    LongDiagonal,
    ShortDiagonal,
    Knight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Victim {
    Pawn,
    Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The victim stood here, even if it was taken en passant.
    pub square: Square,
    /// This is not told under Berkeley rules.
    pub victim: Option<Victim>,
}

/// Both players are told this of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Announcement {
    pub capture: Option<Capture>,
    pub checks: Vec<Check>,
    /// The next player has this many pawn captures. That is not told under Berkeley rules.
    pub pawn_tries: Option<usize>,
    pub end: Option<Outcome>,
}

/// This says why a try had to fail, by what the mover knew already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error(transparent)]
    OnOwnBoard(Illegal),
    #[error("only a pawn on the last rank promotes")]
    NoPromotion,
    #[error("after a yes to \"Any?\" a pawn must capture")]
    PawnMustCapture,
    #[error("the referee said that no pawn can capture")]
    NoPawnCaptures,
    #[error("the game is over")]
    GameOver,
}

/// A call tells of one thing that happened. A move is `None` for a listener who may not know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RefereeCall {
    Moved(Option<Move>, Announcement),
    No(Option<Move>),
    Impossible(Move, Impossible),
    Any(bool),
    OffersDraw,
    AcceptsDraw,
    DeclinesDraw,
    Resigns,
    /// It is a draw if the other side could never mate.
    OutOfTime(Outcome),
    UsesOlderCopy,
    /// The player has put this message into the file.
    Says(String),
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rank => "on the rank",
            Self::File => "on the file",
            Self::LongDiagonal => "on the long diagonal",
            Self::ShortDiagonal => "on the short diagonal",
            Self::Knight => "by a knight",
        })
    }
}

impl RefereeCall {
    /// Returns how the game ends with this call, which answers an act of `by`.
    pub fn outcome(&self, by: Color) -> Option<Outcome> {
        match self {
            Self::Moved(_, announcement) => announcement.end,
            Self::AcceptsDraw => Some(Outcome::draw(Ending::Agreement)),
            Self::Resigns => Some(Outcome::win(!by, Ending::Resignation)),
            Self::OutOfTime(outcome) => Some(*outcome),
            _ => None,
        }
    }
}

impl Announcement {
    /// Returns the capture and the checks, a sentence each.
    pub fn sentences(&self) -> Vec<String> {
        let capture = self.capture.map(|Capture { square, victim }| match victim {
            Some(Victim::Pawn) => format!("Pawn captured on {square}."),
            Some(Victim::Piece) => format!("Piece captured on {square}."),
            None => format!("Capture on {square}."),
        });
        let checks = self.checks.iter().map(|check| format!("Check {check}."));
        capture.into_iter().chain(checks).collect()
    }
}

/// Writes a move as KRef does: `d2-d4`.
pub fn dashed(mv: Move) -> String {
    let promotion = mv.promotion.map(|role| format!("={}", role.upper_char()));
    format!("{}-{}{}", mv.from, mv.to, promotion.unwrap_or_default())
}

/// The text reads on from the name of the player who caused the call. It leaves out the next
/// player's pawn tries.
impl fmt::Display for RefereeCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved(mv, announcement) => {
                match mv {
                    Some(mv) => write!(f, "played {}.", dashed(*mv))?,
                    None => f.write_str("moved.")?,
                }
                for sentence in announcement.sentences() {
                    write!(f, " {sentence}")?;
                }
                Ok(())
            }
            Self::No(Some(mv)) => write!(f, "tried {}: No.", dashed(*mv)),
            Self::No(None) => f.write_str("tried a move: No."),
            Self::Impossible(mv, why) => write!(f, "tried {}: No, {why}.", dashed(*mv)),
            Self::Any(true) => f.write_str("asked \"Any?\": Yes."),
            Self::Any(false) => f.write_str("asked \"Any?\": None."),
            Self::OffersDraw => f.write_str("offered a draw."),
            Self::AcceptsDraw => f.write_str("accepted the draw."),
            Self::DeclinesDraw => f.write_str("declined the draw."),
            Self::Resigns => f.write_str("resigned."),
            Self::OutOfTime(_) => f.write_str("ran out of time."),
            Self::UsesOlderCopy => f.write_str("went on from an older copy of the file."),
            Self::Says(text) => write!(f, "says: {text}"),
        }
    }
}
