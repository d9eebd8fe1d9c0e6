//! This module finds the files that the command line's words stand for.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::Destination;
use crate::formats::Format;

const STANDARD_INPUT: &str = "stdin";

pub struct InputFile {
    path: PathBuf,
    source: Source,
}

enum Source {
    Standard,
    Named,
    InFolder,
    /// A folder gave no files, for this reason.
    Failed(io::Error),
}

pub fn find(words: &[PathBuf], destination: &Destination) -> Vec<InputFile> {
    let output_folder = match destination {
        Destination::Folder(folder) => fs::canonicalize(folder).ok(),
        _ => None,
    };
    let mut inputs = Vec::new();
    for path in words.iter().flat_map(|word| expand(word)) {
        if path.as_os_str() == "-" {
            inputs.push(InputFile { path: STANDARD_INPUT.into(), source: Source::Standard });
        } else if path.is_dir() {
            let known = inputs.len();
            walk(&path, output_folder.as_deref(), &mut inputs);
            if inputs.len() == known {
                inputs.push(InputFile {
                    path,
                    source: Source::Failed(io::Error::other("the folder is empty")),
                });
            }
        } else {
            inputs.push(InputFile { path, source: Source::Named });
        }
    }
    inputs
}

/// Expands wildcards that the shell has left, and names in the wrong letter case, as DOS allowed.
fn expand(word: &Path) -> Vec<PathBuf> {
    if word.as_os_str() == "-" || word.exists() {
        return vec![word.to_owned()];
    }
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let matches = word.to_str().and_then(|pattern| glob::glob_with(pattern, options).ok());
    let mut found: Vec<PathBuf> = matches.into_iter().flatten().flatten().collect();
    if found.is_empty() {
        found.push(in_other_case(word).unwrap_or_else(|| word.to_owned()));
    }
    found
}

fn in_other_case(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?;
    let neighbours = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.flatten();
    let mut twins = neighbours.map(|it| it.file_name()).filter(|it| it.eq_ignore_ascii_case(name));
    match (twins.next(), twins.next()) {
        (Some(only), None) => Some(path.with_file_name(only)),
        _ => None,
    }
}

/// Adds the files of a folder and its subfolders by name, but for hidden ones and our own output.
fn walk(folder: &Path, output_folder: Option<&Path>, inputs: &mut Vec<InputFile>) {
    let mut entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => entries,
        Err(error) => {
            inputs.push(InputFile { path: folder.into(), source: Source::Failed(error) });
            return;
        }
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        // A link to a folder is not followed, since it could lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if output_folder.is_none() || fs::canonicalize(&path).ok().as_deref() != output_folder {
                walk(&path, output_folder, inputs);
            }
        } else if path.is_file() || !path.exists() {
            inputs.push(InputFile { path, source: Source::InFolder });
        }
    }
}

impl InputFile {
    /// Returns the path as messages show it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        match &self.source {
            Source::Standard => Ok(Box::new(io::stdin().lock())),
            Source::Named | Source::InFolder => Ok(Box::new(File::open(&self.path)?)),
            Source::Failed(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }

    /// Standard input has no size.
    pub fn size(&self) -> Option<u64> {
        match self.source {
            Source::Standard => None,
            _ => Some(fs::metadata(&self.path).map_or(0, |facts| facts.len())),
        }
    }

    /// Returns the file itself, whatever link or redirection leads to it.
    pub fn real_path(&self) -> Option<PathBuf> {
        let standard = matches!(self.source, Source::Standard);
        let path = if standard { Path::new("/dev/stdin") } else { &self.path };
        fs::canonicalize(path).ok().filter(|real| real.is_file())
    }

    /// Tells whether it only happens to lie in a folder, and nothing says that it holds games.
    pub fn is_incidental(&self) -> bool {
        matches!(self.source, Source::InFolder) && Format::of_path(&self.path).is_none()
    }
}
