//! All input and output: window, sound, ports, sockets, disk and threads.

pub mod convert;
pub mod disk;
pub mod line;
pub mod outside_engine;
pub mod sound;
