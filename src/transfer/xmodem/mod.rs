//! XMODEM has checksums, CRCs and 1K blocks, by Chuck Forsberg's "XMODEM/YMODEM Protocol
//! Reference".
//!
//! It is written here because the `xmodem` crate blocks, and sends no refused block again.

mod block;
mod receiver;
mod sender;

pub use receiver::Receiver;
pub use sender::Sender;
