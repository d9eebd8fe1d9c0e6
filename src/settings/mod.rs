//! `CCHESS.DFT`, the dialing directory and the macros are TOML that a person can edit.

mod defaults;
pub mod directory;
mod document;
mod field;
pub mod macros;
mod tidy;

pub use defaults::{Settings, Way};
pub use document::{SettingsError, Stored};
pub use field::{InvalidValue, StoredKey};
