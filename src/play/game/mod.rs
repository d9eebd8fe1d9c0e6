//! This module holds one game, whoever plays it and wherever: its state, the actions of its players
//! and its clocks.
//!
//! Nothing here knows a wire. A [`GameState`] is changed through [`rules::apply`] where this
//! program is the referee, and through [`GameState::replace`] where a server is. Either way it
//! records each [`Change`], for whoever has to tell the players.

mod action;
mod clock;
mod details;
mod key;
mod report;
pub mod rules;
mod state;
mod status;
mod timer;

pub use action::{Action, Change, Forbidden};
pub use clock::{Clocks, TimeControl, TimeControlError};
pub use details::Details;
pub use key::GameKey;
pub use report::{Progress, Report};
pub use state::{Attendance, GameState};
pub use status::{Arbiter, Closed, Offer, Offers, Seat, Status, Takeback, side_played_here};
