//! This is what the user is told about studying, editing and saving a game.

use std::fmt;

use crate::app::core::library::{
    Column, EditError, MAX_FILE_BYTES, SaveError, SaveFailure, review::Judgement,
};

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal(why) => write!(f, "That move is illegal: {why}."),
            Self::OutsideRules => {
                f.write_str("A line that is outside the rules cannot be changed.")
            }
            Self::OtherVariant => f.write_str("A game of another variant cannot be changed."),
            Self::AtStart => f.write_str("Go to a move first."),
            Self::AlreadyMainLine => f.write_str("This is the main line already."),
            Self::NothingToUndo => f.write_str("There is nothing to undo."),
            Self::NothingToRedo => f.write_str("There is nothing to redo."),
        }
    }
}

/// Each is a cause that can follow "Cannot save FILE:".
impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Changed => f.write_str("another program has changed it since it was opened"),
            Self::NotPgn => f.write_str("only a PGN file can hold comments and variations"),
            Self::TooLarge => write!(f, "it is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
            Self::Rewrite(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for SaveFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(error) => error.fmt(f),
            Self::Refused { name, error } => write!(f, "Cannot save in {name}: {error}."),
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        })
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "No",
            Self::White => "White",
            Self::Black => "Black",
            Self::Result => "Result",
            Self::Date => "Date",
            Self::Event => "Event",
            Self::Opening => "Opening",
            Self::File => "File",
        })
    }
}
