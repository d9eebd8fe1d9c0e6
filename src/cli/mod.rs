//! The command line: DOS switches, options and subcommands.
