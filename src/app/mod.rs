//! The application is a core that plays, and the front ends through which a person sees it.

pub mod core;
pub mod text;
pub mod window;

pub use self::core::{
    Config, LineWords, Meeting, Opening,
    connection::{Incoming, LinkRequest, LinkState, Named, charset_of},
    home::Home,
};

pub const NAME: &str = concat!("CCHESS ", env!("CARGO_PKG_VERSION"));
/// The manual's section XIV asks that the author be named at exit.
pub const CREDIT: &str =
    "CCHESS was written in 1987 by R. Scott McGinnis, CABER Software, Chicago.";
