//! The command line: DOS switches, options and subcommands.
pub mod referee;
