//! The command line: DOS switches, options and subcommands.

pub mod ports;
pub mod referee;
pub mod uci;
