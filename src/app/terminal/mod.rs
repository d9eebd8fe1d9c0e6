//! The CRT side: what COM-AND did for the original.

mod ansi;
pub mod crt;
pub mod doctor;
mod grid;
