//! A transfer needs only the PC's disk.

#[path = "../../src/pc/disk.rs"]
pub mod disk;
#[path = "../../src/pc/ram_disk.rs"]
pub mod ram_disk;
