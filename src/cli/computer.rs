//! The computer opponent that `--engine` and `--book` ask for.

use std::path::Path;

use crate::{
    engine::{Book, Computer, Thinker, WithBook},
    formats::{self, ParsedGame, Severity},
    host::{disk::RealDisk, outside_engine::OutsideEngine},
    pc::disk::Disk,
};

/// Beyond this, a book's faulty lines are only counted.
const MOST_LINES_NAMED: usize = 10;

/// The opponent, and what the player must be told of it. A missing engine is among the warnings,
/// since a game that was under way must still open. Only an unreadable book is an error.
pub fn thinker(
    engine: Option<&Path>,
    book: Option<&Path>,
) -> Result<(Box<dyn Thinker>, Vec<String>), String> {
    let mut warnings = Vec::new();
    let book = book.map(|path| read_book(path, &mut warnings)).transpose()?.flatten();
    let thinker: Box<dyn Thinker> = match engine.map(OutsideEngine::new) {
        Some(mut outside) => {
            warnings.extend(outside.start().err().map(|fault| fault.to_string()));
            Box::new(WithBook::new(book.unwrap_or_default(), outside))
        }
        None => Box::new(WithBook::new(book.unwrap_or_else(Book::built_in), Computer::default())),
    };
    Ok((thinker, warnings))
}

/// `None` if it has no line that can be used.
fn read_book(path: &Path, warnings: &mut Vec<String>) -> Result<Option<Book>, String> {
    let name = path.display();
    let bytes = RealDisk.read(path).map_err(|error| {
        format!("cannot read the book {name}: {error}; give --book a PGN file or a Javachess book")
    })?;
    let (sound, faulty): (Vec<_>, Vec<_>) =
        formats::read_all(path, &bytes).into_iter().partition(ParsedGame::is_sound);

    for entry in faulty.iter().take(MOST_LINES_NAMED) {
        let fault = entry.faults.iter().find(|fault| fault.severity == Severity::Fault);
        warnings.extend(fault.map(|fault| format!("{name}:{}: {fault}", fault.line)));
    }
    let records = sound.into_iter().filter_map(|entry| entry.record);
    let book: Book =
        records.map(|record| (record.start.clone(), record.legal_moves().collect())).collect();
    if book.is_empty() {
        warnings.push(format!("{name} has no legal line of play, so it is not used as the book"));
        return Ok(None);
    }
    match faulty.len() {
        0 => {}
        1 => warnings.push("That line of the book is left out; the others are used".to_owned()),
        count => {
            warnings.push(format!("{count} lines of the book are left out; the others are used"))
        }
    }
    Ok(Some(book))
}
