//! Hayes modems: their commands and result codes, the state of a call, and the dialer.

mod call;
mod codes;
mod dialer;
mod profile;
mod sender;

pub use codes::{Command, ResultCode, break_escape, may_run_as_command};
pub use dialer::{Dialer, Event, Failure, Goal, Output, Stage};
pub use profile::Profile;
pub use sender::Sender;
