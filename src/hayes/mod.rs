//! Hayes modems: their commands and result codes, the state of a call, and the dialer.

mod call;
mod codes;
mod dialer;
mod profile;
mod sender;

pub use codes::{AtCommand, ResultCode, break_escape, may_run_as_command};
pub use dialer::{Dialer, DialerEvent, DialerOutput, Failure, Goal, Stage};
pub use profile::Profile;
pub use sender::Sender;
