//! These errors say why a run's work was not done.

use super::script::ScriptError;
use crate::app::{core::OpenFailure, text::TextError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error("{}", .0.0)]
    NoLine(OpenFailure),
    #[error(transparent)]
    Script(ScriptError),
    #[error(transparent)]
    Text(TextError),
    /// This and the next hold the system's own words.
    #[error("cannot read the script: {0}")]
    ScriptUnread(String),
    #[error("cannot write the status: {0}")]
    StatusUnwritten(String),
}

/// A logon script's failure is told to the user, and the run goes on.
#[derive(Debug, thiserror::Error)]
#[error("Logon {0}")]
pub struct LogonError(pub ScriptError);
