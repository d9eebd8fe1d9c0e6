//! The emulated PC: the only devices that the application sees.

pub mod com;
pub mod disk;
pub mod input;
pub mod job;
pub mod monitor;
pub mod mouse;
pub mod ram_disk;
pub mod serial;
pub mod speaker;
pub mod sprite;
pub mod timer;
pub mod uart;
pub mod video;
