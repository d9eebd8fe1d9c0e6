//! This module loads the opening book that `--book` names.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use crate::{
    engine::{Book, BookMove},
    formats::{
        self, ReadOptions,
        polyglot::{self, BookEntry, PolyglotError},
    },
    host::disk::RealDisk,
    pc::disk::Disk,
};

/// Beyond this many, a book's faulty lines are only counted.
const MOST_LINES_NAMED: usize = 10;

#[derive(Debug, thiserror::Error)]
#[error("cannot read the book {}: {cause}; give --book a PGN file, a Polyglot book or a Javachess book", path.display())]
pub struct UnreadableBook {
    path: PathBuf,
    cause: BookError,
}

#[derive(Debug, thiserror::Error)]
enum BookError {
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Polyglot(#[from] PolyglotError),
}

#[derive(Debug)]
pub enum BookWarning {
    FaultyLine { path: PathBuf, fault: formats::Fault },
    LinesLeftOut(usize),
    NoLegalLine(PathBuf),
}

impl fmt::Display for BookWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FaultyLine { path, fault } => {
                write!(f, "{}:{}: {fault}", path.display(), fault.line)
            }
            Self::LinesLeftOut(1) => {
                write!(f, "That line of the book is left out; the others are used")
            }
            Self::LinesLeftOut(count) => {
                write!(f, "{count} lines of the book are left out; the others are used")
            }
            Self::NoLegalLine(path) => {
                let name = path.display();
                write!(
                    f,
                    "{name} has no legal line of play, so it is not used as the book; \
                     the name of a Polyglot book must end in .bin"
                )
            }
        }
    }
}

/// Returns the book, unless it has no line that can be used, and what the player must be told.
pub fn read(path: &Path) -> Result<(Option<Book>, Vec<BookWarning>), UnreadableBook> {
    let mut warnings = Vec::new();
    let book = read_file(path, &mut warnings)
        .map_err(|cause| UnreadableBook { path: path.to_owned(), cause })?;
    if book.is_empty() {
        warnings.push(BookWarning::NoLegalLine(path.to_owned()));
        return Ok((None, warnings));
    }
    Ok((Some(book), warnings))
}

fn read_file(path: &Path, warnings: &mut Vec<BookWarning>) -> Result<Book, BookError> {
    let bytes = RealDisk.read(path)?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin")) {
        let book_move = |BookEntry { key, mv, weight }| BookMove { key, mv, weight };
        return Ok(Book::new(polyglot::read(&bytes)?.into_iter().map(book_move).collect()));
    }
    Ok(read_lines(path, &bytes, warnings))
}

fn read_lines(path: &Path, bytes: &[u8], warnings: &mut Vec<BookWarning>) -> Book {
    let mut faulty = 0;
    // The games are read one at a time, since all their records could fill the memory.
    let lines = formats::read_each(path, bytes, ReadOptions::default()).filter_map(|game| {
        if let Some(fault) = game.first_fault() {
            faulty += 1;
            if faulty <= MOST_LINES_NAMED {
                warnings.push(BookWarning::FaultyLine { path: path.into(), fault: fault.clone() });
            }
            return None;
        }
        let record = game.record?;
        Some((record.start.clone(), record.legal_moves().collect()))
    });
    let book: Book = lines.collect();
    if faulty > 0 && !book.is_empty() {
        warnings.push(BookWarning::LinesLeftOut(faulty));
    }
    book
}
