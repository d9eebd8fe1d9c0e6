//! This module plays and watches games, against any kind of opponent.
//!
//! There is one [`Games`] to a machine. It is a state machine on time that is passed in: call one
//! of its methods, and then [`Games::poll`] until there are no more outputs.
//!
//! | Module | Its job |
//! |---|---|
//! | `game` | One game: its state, its players' actions and its clocks |
//! | `lobby` | Players, seeks, challenges and games, from any source |
//! | `event` | Notices, questions, cues and refusals, as data |
//! | `save` | What is stored of a game |
//! | `output` | What the rest of the program is asked to do, in a safe order |
//! | `open_games` | The games in memory, and which is shown |
//! | `remote` | The seam that every kind of far opponent implements |
//! | `peer` | The conference protocol, which is one such remote |
//! | `lichess` | Lichess's Board API, which is another |
//! | `kriegspiel` | The referee's and the player's end of a game of Kriegspiel on a `wire` |
//! | `games` | The facade, which joins all of these |

mod event;
pub mod fics;
mod game;
mod games;
pub mod kriegspiel;
pub mod lichess;
mod lobby;
mod open_games;
mod output;
mod peer;
mod remote;
mod save;
mod wire;

pub use event::{Cue, PeerNotice, PlayNotice, Question, QuestionKind, Refusal, Topic};
pub use game::{
    Action, Arbiter, Attendance, Change, Clocks, Closed, Details, GameKey, GameState, Offer,
    Offers, Progress, Report, Seat, Status, Takeback, TimeControl, TimeControlError, rules,
};
pub use games::{Games, GamesConfig, Phase};
pub use lobby::{
    Entry, Listing, Lobby, LobbyOptions, Pace, Player, Presence, Request, Setup, Terms,
};
pub use open_games::OpenGames;
pub use output::Output;
pub use peer::{Contact, Members};
pub use remote::{Intent, LinkChange, Profile, Remote, RemoteContext, RoomChange, Venue};
pub use save::{FieldError, Snapshot};
pub use wire::{Engagement, Wire};
