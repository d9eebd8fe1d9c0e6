//! Lichess is reached through its Board API. The server referees, and the host does the HTTP.
//!
//! [`Lichess`] is the remote. It hands each request and each line to the part that it concerns:
//! `account`, `matchmaking`, `our_games` or `spectator`. They all send through `traffic`.

mod account;
mod client;
mod http;
mod matchmaking;
mod messages;
mod names;
mod notice;
mod our_games;
mod paces;
mod played;
mod reports;
mod requests;
mod spectator;
mod traffic;
mod watched;

pub use client::Lichess;
pub use http::{FromHost, HttpReply, HttpRequest, Method, RequestId, ToHost, TokenSource};
pub use notice::{
    Condition, LichessNotice, LichessQuestion, LichessRefusal, RequestFailure, ServerEnding,
    TvChannel,
};
pub use our_games::is_timed_game_of_ours;
