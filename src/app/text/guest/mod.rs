//! A guest is an opponent who has no chess program. This program is the referee.
//!
//! A [`Dialogue`] is all that is said to and by one guest, in lines, and knows no terminal. The
//! remote joins it to a terminal on a direct line.

mod dialogue;
mod remote;

pub use dialogue::{Dialogue, Understanding};
pub use remote::new_remote;
