//! `cchess convert`, run as a user runs it.

mod annotate;
mod files;
#[path = "../formats/random.rs"]
mod random;
mod samples;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;

use std::{
    fs,
    io::{Seek, Write},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

struct Folder(TempDir);

#[derive(Debug)]
struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cchess"));
        command.current_dir(self.0.path()).arg("convert").args(words.split_whitespace());
        command
    }

    fn convert(&self, words: &str) -> Outcome {
        outcome(&mut self.command(words))
    }

    fn convert_input(&self, words: &str, input: &[u8]) -> Outcome {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input).unwrap();
        file.rewind().unwrap();
        outcome(self.command(words).stdin(file))
    }
}

fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The final positions that pgn-extract reaches, which must have nothing to complain of.
fn final_positions_by_pgn_extract(pgn: &Path) -> Option<Vec<String>> {
    let programs = ["pgn-extract", "/usr/games/pgn-extract"];
    let Some(program) =
        programs.iter().find(|it| Command::new(it).arg("--version").output().is_ok())
    else {
        support::skip("pgn-extract is not installed");
        return None;
    };
    let options = ["--quiet", "-F", "-C", "-V", "--nofauxep", "-w1000"];
    let read = outcome(Command::new(program).args(options).arg(pgn));
    assert_eq!(read.err, "", "{}", pgn.display());
    // A game without moves gets no closing comment, and has at most its FEN tag.
    let fens = read.out.split("[Event ").skip(1).map(|game| {
        let fen = game.split_once("{ \"").or(game.split_once("[FEN \""));
        fen.and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default().to_owned()
    });
    Some(fens.collect())
}

#[test]
fn any_number_of_threads_keeps_the_order_and_pgn_extract_agrees() {
    let games: Vec<_> = (0..1500).map(|seed| random::game(seed, 120)).collect();
    let folder =
        Folder::with(&[("in.pgn", &games.iter().map(|game| &*game.pgn).collect::<String>())]);
    let expected: Vec<&str> = games.iter().map(|game| &*game.final_fen).collect();
    for threads in ["1", "3"] {
        let run = outcome(folder.command("in.pgn --to fen").env("RAYON_NUM_THREADS", threads));
        assert_eq!(Vec::from_iter(run.out.lines()), expected);
    }
    assert_eq!(folder.convert("in.pgn -o out.pgn").code, 0);
    if let Some(positions) = final_positions_by_pgn_extract(&folder.path("out.pgn")) {
        assert_eq!(positions, expected);
    }
}

#[test]
fn pgn_extract_accepts_what_is_written_of_faulty_games() {
    let faulty = "1. e4 e5 2. Zf9 {x} (Xc6) *\n$1 1. e4 (1. e5) () ({a}) (1. d4) $2 e5 *\n\
        [White \"A]\n[FEN \"8/8\"]\n1. e4 *\n1. e4 ; a } b\n e5 (1... -- 2. d4) 2. Nf3 {open";
    let folder = Folder::with(&[("a.pgn", faulty), ("b.chx", "1 e4 e5\n2 Qd8 Nc6 }\n")]);
    assert_eq!(folder.convert("a.pgn b.chx -o out.pgn").code, 1);
    if let Some(positions) = final_positions_by_pgn_extract(&folder.path("out.pgn")) {
        assert_eq!(positions.len(), 5);
    }
}
