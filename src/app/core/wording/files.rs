//! This says what is wrong with a file.

use std::fmt;

use crate::app::core::{
    home::{Cause, FileError},
    named_save::SaveLoss,
};

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk { doing, name, cause } => write!(f, "Cannot {doing} {name}: {cause}."),
            Self::Damaged { name, fault } => write!(f, "{name}:{fault}"),
            Self::NotReplaced { name, fault } => write!(f, "Not saved. {name}:{fault}"),
            Self::BadGame { name, fault } => write!(f, "{name}:{}: {fault}", fault.line),
            Self::BadSave { name, error } => write!(f, "Cannot restore {name}: {error}."),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "there is no such file",
            Self::NoFolder => "there is no such folder",
            Self::DiskFull => "the disk is full",
            Self::Denied => "permission is denied",
            Self::TooLarge => "the system allows no file that large",
            Self::Other(words) => words,
        })
    }
}

/// The file's name goes before this.
impl fmt::Display for SaveLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LaterMoves => "holds more of this game than the board does",
            Self::AnotherGame => "holds another game",
            Self::UnreadableSave => "is damaged, or is not a save",
            Self::Unknown => "exists already",
        })
    }
}
