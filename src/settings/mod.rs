//! `CCHESS.DFT`, the dialing directory and the macros are TOML that a person can edit.

mod defaults;
pub mod directory;
mod document;
mod error;
mod field;
pub mod macros;
mod tidy;

pub use defaults::{Settings, Way};
pub use document::Stored;
pub use error::{InvalidValue, SettingsError};
pub use field::StoredKey;
