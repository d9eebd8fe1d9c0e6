//! A model of Lichess, written from its API's specification. [`Model`] has no I/O, so it serves
//! machines on virtual time; [`LichessServer`] puts it on a loopback port for the real binary.

mod game;
mod host;
mod model;
mod routes;
mod server;

pub use game::{Game, ME, Pace};
pub use host::{SITE, VirtualHost};
pub use model::{Exchange, Model, Request, Response, TOKEN, Topic};
pub use routes::answer;
pub use server::{LichessServer, browse};
