//! This is chess in lines of text, for three kinds of reader who share one set of words.
//!
//! | Module | Its job |
//! |---|---|
//! | `vocabulary`, `spoken` | The words that everyone can type, and moves in words |
//! | `view`, `reply` | A game as one reader sees it, and what they are told |
//! | `error` | Why a typed line did nothing |
//! | `narrator`, `reports`, `plain_board` | Announcements of moves, and answers to questions |
//! | `visitor` | The side of a stranger, for whom this program is the referee |
//! | `terminal` | A stranger's terminal: its keys, its screen and its flow control |
//! | `front_end` | `--text`, the user's own front end on the core |
//! | `guest` | `--guest`, a remote whose far end has only a terminal |
//! | `door` | `cchess door`, for the callers of a BBS |
//! | `referee` | `cchess referee --connect`, for Kriegspiel in an IRC channel |

pub mod door;
mod error;
mod front_end;
pub mod guest;
mod narrator;
mod plain_board;
pub mod referee;
mod reply;
mod reports;
mod spoken;
mod terminal;
mod view;
mod visitor;
mod vocabulary;

pub use error::TextError;
pub use front_end::TextFrontEnd;
