//! These errors say why a script has stopped.

use std::time::Duration;

use embedded_graphics::geometry::{Point, Size};

use crate::{
    app::core::{CommandError, home::FileError},
    pc::{input::UnknownKey, video::Adapter},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("script line {line}: {fault}")]
pub struct ScriptError {
    pub line: usize,
    pub fault: ScriptFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptFault {
    #[error(
        "no command is called \"{0}\"; there are key, type, enter, click, mouse, send, wait, \
         timeout, sleep, shot, upload, status and quit"
    )]
    UnknownCommand(String),
    #[error("{command} needs {argument}")]
    Needs { command: String, argument: Argument },
    #[error(transparent)]
    Key(UnknownKey),
    #[error("timed out after {} seconds, waiting for \"{text}\"", after.as_secs_f64())]
    TimedOut { after: Duration, text: String },
    #[error("the file transfer failed")]
    TransferFailed,
    #[error("{}, {} is off the {} screen, which is {size}", at.x, at.y, adapter.name())]
    OffScreen { at: Point, adapter: Adapter, size: Size },
    #[error("no board is on the screen")]
    NoBoard,
    #[error("this command needs the window")]
    NoWindow,
    #[error("{0}")]
    Command(CommandError),
    #[error("{0}")]
    File(FileError),
}

/// A command of the script language takes one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Argument {
    #[error("a square, such as e2")]
    Square,
    #[error("X and Y, and then left, right or nothing")]
    Place,
    #[error("the text to wait for")]
    Text,
    #[error("a number of seconds")]
    Seconds,
    #[error("a number of milliseconds")]
    Milliseconds,
    #[error("a file name")]
    FileName,
    #[error("nothing after it")]
    Nothing,
}
