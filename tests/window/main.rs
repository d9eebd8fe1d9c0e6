//! The real window under Xvfb, with xdotool's keys and clicks.
#![cfg(target_os = "linux")]

mod desk;
mod game;
mod input;
mod picture;
mod resizing;
#[path = "../support/mod.rs"]
mod support;
mod trouble;
mod user;
