//! This module finds engines' programs on this machine. None is run to find out what it is.

use std::{
    collections::HashSet,
    env, fs, io,
    path::{self, Path, PathBuf},
};

/// Packages put engines here, and these are not on every user's search path.
const PACKAGE_FOLDERS: [&str; 4] =
    ["/usr/games", "/usr/local/games", "/usr/local/bin", "/opt/homebrew/bin"];

/// These programs speak UCI when they are started with no arguments.
const KNOWN_ENGINES: [&str; 12] = [
    "stockfish",
    "lc0",
    "ethereal-chess",
    "ethereal",
    "berserk",
    "rubichess",
    "texel",
    "fairy-stockfish",
    "toga2",
    "glaurung",
    "fruit",
    "gnuchessu",
];

/// Lists every program in the user's own folder of engines, and then the known engines that are
/// in the usual places. A program with two names is listed once.
pub fn installed(own_folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(own_folder).into_iter().flatten().flatten();
    let mut programs: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    programs.retain(|path| is_program(path));
    programs.sort();
    let folders = usual_folders();
    programs.extend(KNOWN_ENGINES.iter().filter_map(|name| find_in(&folders, Path::new(name))));

    let mut seen = HashSet::new();
    programs.retain(|path| path.canonicalize().is_ok_and(|real| seen.insert(real)));
    programs
}

/// Returns a program's absolute path. A bare name is looked for in the current folder first.
pub(super) fn locate(program: &Path) -> io::Result<PathBuf> {
    let mut folders = vec![PathBuf::from(".")];
    if program.parent() == Some(Path::new("")) {
        folders.extend(usual_folders());
    }
    path::absolute(find_in(&folders, program).as_deref().unwrap_or(program))
}

fn usual_folders() -> Vec<PathBuf> {
    let [games, others @ ..] = PACKAGE_FOLDERS.map(PathBuf::from);
    let mut folders = vec![games];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.extend(others);
    folders
}

fn find_in(folders: &[PathBuf], name: &Path) -> Option<PathBuf> {
    let names = [name.to_owned(), name.with_added_extension(env::consts::EXE_EXTENSION)];
    let mut paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.find(|path| is_program(path))
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(windows)]
fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && ["exe", "bat", "cmd"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}
