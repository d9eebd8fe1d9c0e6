//! The Free Internet Chess Server and its relatives are spoken to through the line.

mod boards;
mod challenges;
mod client;
mod command;
mod game;
mod handle;
mod history;
mod lines;
mod listing;
mod login;
mod matchmaker;
mod message;
mod notice;
mod recovery;
mod room;
mod session;
mod style12;
mod survey;
mod talk;

pub use client::Fics;
pub use command::{LONGEST_TALK, MOST_ON_CLOCK};
pub use lines::{LONGEST_LINE, Lines};
pub use login::{Credentials, is_greeting};
pub use message::FicsMessage;
pub use notice::{FicsFailure, FicsNotice, FicsRefusal};
pub use session::{LOGIN_LIMIT, SILENCE_LIMIT};
