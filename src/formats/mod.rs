//! Game and position files, read and written through one model of a game.
