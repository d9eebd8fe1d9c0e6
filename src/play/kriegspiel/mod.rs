//! Kriegspiel over a line has two kinds of end. `docs/protocol.md` specifies what passes between.
//!
//! A [`RefereeEnd`] holds the whole game. Each of its sides is played here, or is invited and then
//! played by a [`PlayerEnd`], which holds only what that player may know. So the referee may be one
//! of the players' programs, or a third party.
//!
//! Both are state machines on time that is passed in. After any change, store an end that
//! `is_unsaved`, and only then let it `transmit`.

mod call;
mod clock;
mod events;
mod link;
mod player;
mod referee;

pub use call::{FarLine, KriegspielCall, KriegspielTerms, SeatOffer};
pub use link::Reach;
pub use player::{PlayerEnd, StoredPlayer};
pub use referee::{RefereeEnd, StoredReferee};
