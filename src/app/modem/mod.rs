//! Calls: through a Hayes modem, or to a URL in the dialing directory.

mod call;
pub mod codes;
pub mod dialer;
pub(super) mod directory;
pub(super) mod phone;
mod progress;
pub mod sender;
