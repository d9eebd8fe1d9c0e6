//! ZMODEM follows Chuck Forsberg's specification of 1988. The `zmodem2` crate writes the frames of
//! an upload, and opens each file of a download.
//!
//! That crate's sender cannot turn back from every state, as a noisy line demands. So ours keeps
//! its own place in the file, and recovers by bringing a fresh machine to that place. The crate's
//! receiver holds no packet over 1K, so `data` reads a file's packets.

mod data;
mod header;
mod receiver;
mod sender;

pub use data::MAX_PACKET_BYTES;
pub use header::{HeaderScanner, ZRINIT, ZRQINIT};
pub use receiver::Receiver;
pub use sender::Sender;
