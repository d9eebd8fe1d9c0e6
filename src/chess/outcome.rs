//! An outcome says how a game ended.

use std::fmt;

use shakmaty::{Color, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    Resignation,
    Time,
    Stalemate,
    DeadMaterial,
    Repetition,
    FiftyMoves,
    FivefoldRepetition,
    SeventyFiveMoves,
    Agreement,
    /// A server has decided it, for a reason of its own, such as that a player left.
    Adjudication,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Color>,
    pub ending: Ending,
}

impl Outcome {
    pub const fn win(winner: Color, ending: Ending) -> Self {
        Self { winner: Some(winner), ending }
    }

    pub const fn draw(ending: Ending) -> Self {
        Self { winner: None, ending }
    }

    /// Returns the result as PGN writes it, which is `*` for a game without one.
    pub fn score(outcome: Option<Self>) -> &'static str {
        match outcome.map(|outcome| outcome.winner) {
            None => "*",
            Some(None) => "1/2-1/2",
            Some(Some(Color::White)) => "1-0",
            Some(Some(Color::Black)) => "0-1",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.ending {
            Ending::Checkmate => "by checkmate",
            Ending::Resignation => "by resignation",
            Ending::Time => "on time",
            Ending::Stalemate => "by stalemate",
            Ending::DeadMaterial => "by lack of material",
            Ending::Repetition => "by repetition",
            Ending::FiftyMoves => "by the fifty-move rule",
            Ending::FivefoldRepetition => "by fivefold repetition",
            Ending::SeventyFiveMoves => "by the 75-move rule",
            Ending::Adjudication => "by adjudication",
            Ending::Agreement => "by agreement",
        };
        match self.winner {
            Some(winner) => write!(f, "{} wins {how}", color_name(winner)),
            None => write!(f, "Draw {how}"),
        }
    }
}

pub fn color_name(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}
