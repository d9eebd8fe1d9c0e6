//! This module finds the home folder.

use std::path::{Path, PathBuf};

use super::error::WorkError;
use crate::settings::{Settings, Stored};

pub(super) fn home_folder(given: Option<&Path>) -> Result<PathBuf, WorkError> {
    let folder = match given {
        Some(folder) => folder.to_owned(),
        None if Path::new(Settings::FILE).is_file() => PathBuf::from("."),
        None => directories::BaseDirs::new().ok_or(WorkError::NoHome)?.data_dir().join("cchess"),
    };
    if folder.exists() && !folder.is_dir() {
        return Err(WorkError::HomeIsNoFolder(folder));
    }
    Ok(std::path::absolute(&folder).unwrap_or(folder))
}
