//! Finds the files that the command line's words stand for.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::Destination;
use crate::formats::Format;

const STANDARD_INPUT: &str = "stdin";

pub struct Input {
    /// As messages show it.
    pub path: PathBuf,
    source: Source,
}

enum Source {
    Standard,
    Named,
    InFolder,
    /// A folder that gave no files, and why.
    Failed(io::Error),
}

pub fn find(words: &[PathBuf], destination: &Destination) -> Vec<Input> {
    let output_folder = match destination {
        Destination::Folder(folder) => fs::canonicalize(folder).ok(),
        _ => None,
    };
    let mut inputs = Vec::new();
    for path in words.iter().flat_map(|word| expand(word)) {
        if path.as_os_str() == "-" {
            inputs.push(Input { path: STANDARD_INPUT.into(), source: Source::Standard });
        } else if path.is_dir() {
            let known = inputs.len();
            walk(&path, output_folder.as_deref(), &mut inputs);
            if inputs.len() == known {
                inputs.push(Input {
                    path,
                    source: Source::Failed(io::Error::other("the folder is empty")),
                });
            }
        } else {
            inputs.push(Input { path, source: Source::Named });
        }
    }
    inputs
}

/// Wildcards that the shell has left, and names in the wrong letter case, as DOS allowed.
fn expand(word: &Path) -> Vec<PathBuf> {
    let pattern = word.to_str().filter(|_| word.as_os_str() != "-" && !word.exists());
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let matches = pattern.and_then(|pattern| glob::glob_with(pattern, options).ok());
    let mut found: Vec<PathBuf> = matches.into_iter().flatten().flatten().collect();
    if found.is_empty() {
        found.push(in_other_case(word).unwrap_or_else(|| word.to_owned()));
    }
    found
}

fn in_other_case(path: &Path) -> Option<PathBuf> {
    let name = path.file_name().filter(|name| *name != "-" && !path.exists())?;
    let neighbours = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.flatten();
    let mut twins = neighbours.map(|it| it.file_name()).filter(|it| it.eq_ignore_ascii_case(name));
    twins.next().filter(|_| twins.next().is_none()).map(|twin| path.with_file_name(twin))
}

/// Adds the files of a folder and its subfolders by name, but for hidden ones and our own output.
fn walk(folder: &Path, output_folder: Option<&Path>, inputs: &mut Vec<Input>) {
    let mut entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => entries,
        Err(error) => {
            return inputs.push(Input { path: folder.into(), source: Source::Failed(error) });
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
            inputs.push(Input { path, source: Source::InFolder });
        }
    }
}

impl Input {
    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        match &self.source {
            Source::Standard => Ok(Box::new(io::stdin().lock())),
            Source::Named | Source::InFolder => Ok(Box::new(File::open(&self.path)?)),
            Source::Failed(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }

    /// `None` for standard input.
    pub fn size(&self) -> Option<u64> {
        let size = || fs::metadata(&self.path).map_or(0, |facts| facts.len());
        (!matches!(self.source, Source::Standard)).then(size)
    }

    /// The file itself, whatever link or redirection leads to it.
    pub fn real_path(&self) -> Option<PathBuf> {
        let standard = matches!(self.source, Source::Standard);
        let path = if standard { Path::new("/dev/stdin") } else { &self.path };
        fs::canonicalize(path).ok().filter(|real| real.is_file())
    }

    /// Whether it only happens to lie in a folder, and nothing says that it holds games.
    pub fn is_bystander(&self) -> bool {
        matches!(self.source, Source::InFolder) && Format::of_path(&self.path).is_none()
    }
}
