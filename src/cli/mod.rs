//! The command line: DOS switches, options and subcommands.

pub mod computer;
pub mod convert;
pub mod ports;
pub mod referee;
pub mod uci;
