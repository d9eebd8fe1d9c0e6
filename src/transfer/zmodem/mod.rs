//! ZMODEM follows Chuck Forsberg's specification of 1988. The `zmodem2` crate reads and writes its
//! frames.
//!
//! That crate's state machines cannot turn back from every state, as a noisy line demands. So each
//! side keeps its own place in the file, and recovers by bringing a fresh machine to that place.

mod header;
mod receiver;
mod sender;

pub use header::{InvitationWatch, ZmodemStart};
pub use receiver::{MAX_BATCH_FILES, Receiver};
pub use sender::Sender;
