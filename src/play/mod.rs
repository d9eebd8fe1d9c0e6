//! The lobby and the game in hand, for any pairing of seats: a person, an engine or the line.
//!
//! There is one [`Table`] to a machine. It is a state machine on time that is passed in:
//!
//! | | Methods of [`Table`] |
//! |---|---|
//! | The line | `set_id`, `set_line`, `line_up`, `line_down`, `carrier_lost`, `peer_joined`, `peer_left`, `peer_renamed`, `hear` |
//! | The lobby | `set_board`, `set_defaults`, `start_local`, `await_opponent`, `start`, `cancel`, `can_begin` |
//! | Kept games | `resume`, `ask_to_resume`, `recall`, `game_ids`, `forget`, `close` |
//! | The players | `can`, `act`, `answer`, `say` |
//! | Time | `advance`, `deadline` |
//! | Results | `poll` until it is empty, after any of the above |
//! | The screen | `phase`, `question`, `game`, `offered`, `outcome`, `names`, `seats`, `color`, `to_move`, `clocks`, `delivered`, `speakers`, `opponent`, `last_heard`, `snapshot` |
//!
//! The line counts as down until `line_up`. Outputs must be carried out in order: a
//! [`Output::Save`] is on the disk before the [`Output::Send`] after it goes out.

mod actions;
mod api;
mod calls;
mod checked;
mod clock;
mod delivery;
mod fields;
mod hearing;
mod invitation;
mod io;
mod lobby;
mod offer;
mod plain;
mod queries;
mod questions;
mod session;
mod shelf;
mod snapshot;
mod table;
mod timekeeping;

pub use api::{Action, Config, Cue, Output, Phase, Question, QuestionKind, Refusal, Seat, Setup};
pub use clock::{Clocks, TimeControl};
pub use fields::FieldError;
pub use snapshot::Snapshot;
pub use table::Table;
