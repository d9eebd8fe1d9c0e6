//! Hayes modems: their commands and result codes, the state of a call, and the dialer.

mod call;
mod codes;
mod dialer;
mod profile;
mod sender;

pub use codes::{AtCommand, ResultCode, break_escape, is_hang_up, may_run_as_command};
pub use dialer::{DialFailure, DialStage, Dialer, DialerEvent, DialerOutput, Goal};
pub use profile::ModemProfile;
pub use sender::CommandSender;
