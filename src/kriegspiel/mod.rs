//! Kriegspiel is chess in which each player sees only their own pieces, and a referee sees both.
//!
//! A [`RefereedGame`] knows everything and hands out only [`KriegspielView`]s, which hold what one player may know.

mod calls;
mod computer;
mod envelope;
mod file_error;
mod keys;
mod message;
mod notebook;
mod record;
mod referee;
mod saved;
mod seen;
mod view;

pub use calls::{Announcement, Capture, Check, Impossible, RefereeCall, Rules, Victim, dashed};
pub use computer::{Clues, KriegspielComputer, KriegspielLevel, KriegspielLevelError};
pub use envelope::{Envelope, LiveSummary, Passing};
pub use file_error::KsgError;
pub use keys::Entropy;
pub use notebook::{Audit, Nonsense, Notebook};
pub use record::{Act, ActError, RefereedGame};
pub use referee::{Referee, Ruling};
pub use saved::KriegspielFile;
pub use seen::{Seen, SeenError};
pub use view::{Heard, KriegspielView, Viewer};
