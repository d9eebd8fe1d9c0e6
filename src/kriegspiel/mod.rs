//! Kriegspiel: chess in which each player sees only their own pieces, and a referee sees both.
//!
//! A [`Record`] knows everything and hands out only [`View`]s, which hold what one player may know.

mod calls;
mod envelope;
mod keys;
mod record;
mod referee;
mod saved;
mod seen;
mod view;

pub use calls::{Announcement, Call, Capture, Check, Impossible, Rules, Victim};
pub use envelope::{Envelope, FileError, Passing};
pub use keys::Entropy;
pub use record::{Act, Record, Refusal};
pub use referee::{Answer, Referee};
pub use saved::SavedGame;
pub use seen::{Seen, SeenError};
pub use view::{Heard, View, Viewer};
