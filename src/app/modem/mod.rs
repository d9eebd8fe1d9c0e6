//! Calls through a Hayes modem.

mod call;
pub mod codes;
pub mod dialer;
pub mod sender;
