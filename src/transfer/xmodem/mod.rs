//! XMODEM has checksums, CRCs and 1K blocks, and YMODEM adds a block with each file's name, by
//! Chuck Forsberg's "XMODEM/YMODEM Protocol Reference". The `xmodem-proto` crate reads and writes
//! the blocks.
//!
//! That crate's state machine is not used. It needs the host's clock, holds a whole file in memory,
//! gives none of a download that is cut, and cannot receive an empty file.

mod receiver;
mod sender;

pub use receiver::Receiver;
pub use sender::Sender;
