//! Each of these is one screen, or a few that belong together. None imports another.

pub mod about;
pub mod board;
pub mod debug;
pub mod file_directory;
pub mod files;
pub mod help;
pub mod kriegspiel;
pub mod lobby;
pub mod macros;
pub mod modem;
pub mod my_games;
pub mod new_game;
pub mod options;
pub mod place_pieces;
pub mod playback;
pub mod start;
pub mod study;
pub mod terminal;
pub mod transcript;
pub mod transfer;
