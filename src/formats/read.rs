//! This module reads files that are in memory.

use std::path::Path;

use super::{Fault, ParsedGame, Problem, ReadOptions, Splitter, fault::Faults, fen, javachess};
use crate::chess::{Game, Position};

/// Reads the games one at a time. What is wrong with the file as a whole comes as a game without
/// a record.
pub fn read_each<'a>(
    name: &Path,
    bytes: &'a [u8],
    options: ReadOptions,
) -> Box<dyn Iterator<Item = ParsedGame> + 'a> {
    match Splitter::new(bytes, name, options) {
        Ok(splitter) => {
            let parser = splitter.parser();
            Box::new(splitter.map(move |chunk| parser.parse(chunk)))
        }
        Err(problem) => Box::new(std::iter::once(Fault::new(1, problem).into())),
    }
}

pub fn read_all(name: &Path, bytes: &[u8]) -> Vec<ParsedGame> {
    read_all_with(name, bytes, ReadOptions::default())
}

pub fn read_all_with(name: &Path, bytes: &[u8], options: ReadOptions) -> Vec<ParsedGame> {
    read_each(name, bytes, options).collect()
}

/// Reads a file that must hold one game or position, from which play can go on. It stops at the
/// first fault or at a second game.
pub fn read_game(name: &Path, bytes: &[u8]) -> Result<Game, Fault> {
    let mut found = None;
    for parsed in read_each(name, bytes, ReadOptions::default()) {
        if found.is_some() && parsed.record.is_some() {
            return Err(Fault::new(parsed.line, Problem::SecondGame));
        }
        if let Some(fault) = parsed.first_fault() {
            return Err(fault.clone());
        }
        let Some(record) = parsed.record else { continue };
        if record.start.is_chess960() {
            return Err(Fault::new(parsed.line, Problem::Chess960NotPlayed));
        }
        if record.has_pass() {
            return Err(Fault::new(parsed.line, Problem::PassNotPlayed));
        }
        found = Some(record.to_game());
    }
    found.ok_or(Fault::new(1, Problem::UnknownFormat))
}

/// Reads one position to play from, given as a FEN or in Javachess's words.
pub fn read_position(text: &str) -> Result<Position, Fault> {
    let mut faults = Faults::new(text, 1);
    let record = if javachess::is_position(text) {
        javachess::read_position(&mut faults)
    } else {
        let line = text.lines().find(|line| fen::is_meant(line));
        line.and_then(|line| fen::read_line(line, &mut faults))
    };
    match record {
        Some(record) => Ok(record.start.with_standard_castling()),
        None => Err(faults.finish().pop().unwrap_or(Fault::new(1, Problem::NotAPosition))),
    }
}
