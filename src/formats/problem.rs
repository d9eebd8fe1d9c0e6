//! This is everything that a reader can have to say about a file, with its wording and the likely
//! cure.

use std::fmt;

use super::{GameResult, MoveNumber, sav::SavError};
use crate::chess::{Illegal, Rank, Role, Square, Unplayable, color_name, role_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The game is whole, but this is worth knowing.
    Note,
    /// A move was changed, as the user asked.
    Repaired,
    /// Some of the game could not be read.
    Fault,
}

/// Each text in a variant is an excerpt of the file, which is safe to show on one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    // These concern the file as a whole.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("the rest of the file cannot be read: {0}")]
    RestUnreadable(String),
    #[error("it has changed or gone; open it again")]
    Changed,
    #[error("it is not text, nor a saved CCHESS game; if it is an archive, unpack it first")]
    NotText,
    #[error(
        "it is a game of Kriegspiel; open it with \"cchess kriegspiel\", \
         which saves a finished one as PGN"
    )]
    Kriegspiel,
    #[error("it holds no games or positions in a known format")]
    UnknownFormat,
    #[error("it holds nothing in the format \"{0}\"")]
    Empty(&'static str),
    #[error(
        "this game is over the limit of 1 MiB and was left out; \
         shorten it, or mend what keeps it from ending"
    )]
    TooLong,
    #[error("text that is part of no game was left out, from \"{0}\" on")]
    StrayText(String),
    #[error("a character here is unreadable; is the encoding right?")]
    UnreadableCharacter,
    #[error(
        "this is not UTF-8, so {0} was assumed; if letters look wrong, \
         convert it with --encoding, such as --encoding windows-1251"
    )]
    AssumedEncoding(&'static str),

    // These keep a file from being played on.
    #[error(
        "a second game begins here, where one is wanted; replay the file, and start from there"
    )]
    SecondGame,
    #[error("a game of Chess960 can be replayed, but not played")]
    Chess960NotPlayed,
    #[error("a game with a pass cannot be played on; replay it, and start from there")]
    PassNotPlayed,

    // These concern a position.
    #[error("this is neither a FEN nor a Javachess position, which begins WHITE or BLACK")]
    NotAPosition,
    #[error(
        "\"{fen}\" has an {error}; \
         a FEN is 8 ranks of 8 squares, w or b, castling, en passant and two numbers"
    )]
    BadFen { fen: String, error: String },
    #[error("\"{0}\" follows the FEN; it is kept as a comment")]
    AfterFen(String),
    #[error("a right to castle was dropped, since its king or rook is not at home")]
    DroppedRight,
    #[error("only Chess960 allows these rights to castle, so it is read as that")]
    AssumedChess960,
    #[error("the position is outside the rules of chess: {0}")]
    OutsideRules(Unplayable),

    // These concern the moves, in any format.
    #[error("{0}")]
    BadMove(Box<BadMove>),
    #[error("repaired: {0}, which makes the whole game legal")]
    Repaired(Repair),
    #[error("{0} names no piece to promote to; a queen is taken")]
    UnnamedPromotion(String),
    #[error("move {due} is numbered {written}; see whether moves are missing or repeated")]
    Misnumbered { due: u64, written: u64 },
    #[error("the piece letters are read as {taken}, but {other} would do too; --letters chooses")]
    AssumedLetters { taken: &'static str, other: &'static str },
    #[error("a variation is never closed; add its )")]
    UnclosedVariation,
    #[error("this ) closes nothing; add its ( or take it out")]
    StrayParenthesis,
    #[error("a variation follows no move; put it after the move that it stands for")]
    VariationWithoutMove,
    #[error(
        "variations are nested beyond the limit of 64 levels; the deeper ones are kept as a comment"
    )]
    VariationsTooDeep,

    // These concern PGN.
    #[error("the comment {0} is part of no game and was left out")]
    StrayComment(String),
    #[error(
        "this is a game of {0}, not of ordinary chess or Chess960; \
         only PGN output has it, copied as it is"
    )]
    OtherVariant(String),
    #[error("{0} is a broken tag; write it as [Name \"value\"]")]
    BrokenTag(String),
    #[error("the tag {0} is given twice; the second is kept as a comment")]
    RepeatedTag(String),
    #[error("this comment holds a {{; if it lacks its }}, moves are hidden in it")]
    BraceInComment,
    #[error("\"{0}\" follows the result; move it or take it out")]
    AfterResult(String),
    #[error("\"{tag}\" is not a result; {written} is written")]
    NotAResult { tag: String, written: GameResult },
    #[error("the moves do not end with the result {0}; the game may be cut short")]
    ResultOnlyInTag(GameResult),
    #[error("the moves end with {marker}, but the tag's {tag} is written")]
    ResultsDiffer { marker: GameResult, tag: GameResult },

    // These concern CHESSRP3.
    #[error("it holds no move records, such as \"1 e4 e5\"")]
    NoMoveRecords,
    #[error("this set-up is never closed; put a $ record after its pieces")]
    UnclosedSetUp,
    #[error("in the set-up, \"{0}\" names a square that is taken; keep one piece there")]
    SquareTaken(String),
    #[error("in the set-up, \"{0}\" is not a piece on a square; write it as BKa8 or WPe4")]
    NotAPlacement(String),

    // These concern NICBASE.
    #[error("this game has no moves; the file may be cut short")]
    NoMoves,
    #[error("no result follows the moves; the game may be cut short")]
    NoResult,
    #[error("these moves follow the end of their game; put its fields above or below them")]
    MovesAfterEnd,
    #[error("\"{0}\" is no year of four digits; it is kept as the tag Year")]
    NotAYear(String),

    // These concern Javachess.
    #[error("\"{found}\" stands where {wanted} should be")]
    WrongField { found: String, wanted: PositionField },
    #[error("the text ends where {0} should be")]
    MissingField(PositionField),
    #[error("\"{0}\" follows the position; a file holds one")]
    AfterPosition(String),
    #[error("this line of play has no END; the file may be cut short")]
    NoEnd,
    #[error("the book counts {declared} lines but has {found}; correct the count")]
    WrongCount { declared: u64, found: u64 },
    #[error("the book does not count its lines; put {0} above them")]
    NoCount(u64),

    // These concern saved games.
    #[error(transparent)]
    BadSave(SavError),
    #[error("its moves do not lead from the usual start to its board; they are kept in a comment")]
    UnplacedMoves,
    #[error("{0} is illegal: {1}; chx and sav can hold such a game")]
    IllegalSavedMove(String, Illegal),
    #[error("{0} was played in a position outside the rules; chx and sav can hold such a game")]
    UncheckedSavedMove(String),
}

impl Problem {
    pub fn severity(&self) -> Severity {
        match self {
            Self::Repaired(_) => Severity::Repaired,
            Self::StrayText(_)
            | Self::UnreadableCharacter
            | Self::AssumedEncoding(_)
            | Self::AfterFen(_)
            | Self::DroppedRight
            | Self::AssumedChess960
            | Self::OutsideRules(_)
            | Self::UnnamedPromotion(_)
            | Self::Misnumbered { .. }
            | Self::AssumedLetters { .. }
            | Self::StrayComment(_)
            | Self::RepeatedTag(_)
            | Self::BraceInComment
            | Self::NotAResult { .. }
            | Self::ResultOnlyInTag(_)
            | Self::ResultsDiffer { .. }
            | Self::NoMoves
            | Self::NoResult
            | Self::NotAYear(_)
            | Self::UnplacedMoves => Severity::Note,
            _ => Severity::Fault,
        }
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// This is a part of a Javachess position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionField {
    #[error("WHITE or BLACK")]
    Turn,
    #[error("the number of pieces")]
    Count,
    #[error("piece {number} of {count}, such as WK,")]
    Piece { number: u8, count: u8 },
    #[error("an empty square from 0 (a8) to 63 (h1)")]
    Square,
    #[error("TRUE or FALSE, after {count} pieces,")]
    Castling { count: u8 },
    #[error("0, or the bit of an en passant square on rank {0},")]
    EnPassant(Rank),
}

/// A repair changes one move. Both moves have their number, as in `19...Nxd5`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{old} was changed to {new}")]
pub struct Repair {
    pub old: String,
    pub new: String,
}

/// This says why text that stands in a move's place cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("is not a move")]
    NotAMove,
    #[error("is ambiguous")]
    Ambiguous,
    #[error("is illegal: {0}")]
    Illegal(Illegal),
    #[error("is illegal: no such {} can reach {}", role_name(*.0), .1)]
    Unreachable(Role, Square),
    #[error("is illegal: no piece can make that move")]
    Impossible,
    #[error("is illegal: a side that is in check cannot pass")]
    PassInCheck,
    #[error("cannot be checked, since {0}")]
    OutsideRules(Unplayable),
    #[error("has no move {}", .0.number())]
    Missing(MoveNumber),
    #[error("is a comment that is never closed")]
    UnclosedComment,
    #[error("closes no comment")]
    StrayBrace,
    #[error("is no annotation glyph")]
    NotAGlyph,
    #[error("is a record without a counter")]
    NoCounter,
    #[error("has no second square")]
    LoneSquare,
    #[error("is not two squares from 0 (a8) to 63 (h1)")]
    NotSquares,
}

impl MoveError {
    fn cure(self) -> &'static str {
        match self {
            Self::NotAMove => "correct it, or make it a comment",
            Self::Ambiguous => "add the file or rank that the piece starts from",
            Self::Illegal(_)
            | Self::Unreachable(..)
            | Self::Impossible
            | Self::PassInCheck
            | Self::NotSquares => "look for a misprint here or earlier",
            Self::OutsideRules(_) => "correct the set-up",
            Self::Missing(_) => "put in the move that is missing",
            Self::UnclosedComment => "add its }",
            Self::StrayBrace => "add its { or take it out",
            Self::NotAGlyph => "they run from $0 to $255",
            Self::NoCounter => "put a number before its moves",
            Self::LoneSquare => "a number is missing before END",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMove {
    /// This is the move as written, with its number.
    pub label: String,
    pub error: MoveError,
    pub in_variation: bool,
    /// Each of these would make the whole main line legal.
    pub repairs: Vec<Repair>,
}

impl fmt::Display for BadMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_SUGGESTIONS: usize = 4;

        let Self { label, error, in_variation, repairs } = self;
        if *in_variation {
            f.write_str("in a variation, ")?;
        }
        match error {
            MoveError::Missing(turn) => write!(f, "{} {error}; ", color_name(turn.color()))?,
            _ => write!(f, "{label} {error}; ")?,
        }
        match &repairs[..] {
            [] => f.write_str(error.cure()),
            [Repair { old, new }] => {
                write!(f, "{new} in place of {old} makes the whole game legal")
            }
            several => {
                let nearest = several.iter().rev().take(MAX_SUGGESTIONS);
                let moves: Vec<&str> = nearest.map(|repair| repair.new.as_str()).collect();
                write!(f, "{} ({} would each do)", error.cure(), moves.join(" or "))
            }
        }
    }
}
