//! Lichess, played against a model of it. No test reaches the real one.

mod binary;
mod client;
mod finding;
mod playing;
mod schemas;
mod screen;
#[path = "../support/mod.rs"]
mod support;
mod trouble;
mod watching;
