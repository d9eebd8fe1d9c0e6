//! The engine, from its search to its UCI command.

mod play;
