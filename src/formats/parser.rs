//! Turns the text of one game into a record and its faults. It keeps no state between games.

use super::{
    Chunk, Fault, Format, GameRecord, Letters, Severity, chx,
    fault::Faults,
    fen, javachess, pgn, prn,
    sav::{self, SavedGame},
    text::Encoding,
};
use crate::chess::Legality;

/// What is left as `None` is told from the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub encoding: Option<Encoding>,
    pub letters: Option<Letters>,
    /// Whether to make the one small change that makes a game legal, if there is one.
    pub repair: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedGame {
    /// Where it begins in its file.
    pub line: u64,
    /// As much of the game as could be read.
    pub record: Option<GameRecord>,
    pub faults: Vec<Fault>,
}

impl ParsedGame {
    pub fn is_sound(&self) -> bool {
        self.faults.iter().all(|fault| fault.severity < Severity::Fault)
    }
}

impl From<Fault> for ParsedGame {
    fn from(fault: Fault) -> Self {
        Self { line: fault.line, record: None, faults: vec![fault] }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GameParser {
    pub(super) format: Format,
    /// That of the splitter's pieces.
    pub(super) encoding: Encoding,
    /// That of the file, where it differs.
    pub(super) utf16: Option<&'static encoding_rs::Encoding>,
    pub(super) letters: Option<Letters>,
    pub repair: bool,
}

impl GameParser {
    pub fn parse(&self, piece: Chunk) -> ParsedGame {
        match piece {
            Chunk::Game(game) => self.parse_bytes(&game.bytes, self.encoding, game.line),
            Chunk::Remark(fault) => fault.into(),
        }
    }

    /// Parses the bytes that the file has at a `GameText`'s span.
    pub fn parse_span(&self, bytes: &[u8], line: u64) -> ParsedGame {
        self.parse_bytes(bytes, self.utf16.map_or(self.encoding, Encoding::Standard), line)
    }

    fn parse_bytes(&self, bytes: &[u8], encoding: Encoding, line: u64) -> ParsedGame {
        let text = if self.format == Format::Sav { "".into() } else { encoding.decode(bytes) };
        let mut faults = Faults::new(&text, line);
        if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
            faults.note(&text[at..], "a character here is unreadable; is the encoding right?");
        }
        let record = match self.format {
            Format::Pgn => pgn::read(self, &mut faults),
            Format::Prn => Some(prn::read(self, &mut faults)),
            Format::Chx => chx::read(self, &mut faults),
            Format::Fen => fen::read_line(&text, &mut faults),
            Format::Position => javachess::read_position(&mut faults),
            Format::Book => Some(javachess::read_book_line(self, &mut faults)),
            Format::Sav => read_save(bytes, &mut faults),
        };
        if let Some(Err(why)) = record.as_ref().map(|record| record.start.rules())
            && faults.is_empty()
        {
            faults.note(&text, format!("the position is outside the rules of chess: {why}"));
        }
        ParsedGame { line, record, faults: faults.finish() }
    }
}

fn read_save(bytes: &[u8], faults: &mut Faults<'_>) -> Option<GameRecord> {
    let place = faults.text;
    let saved = SavedGame::read(bytes).map_err(|why| faults.fault(place, why.to_string())).ok()?;
    let mut record = saved.to_record();
    if let Some(moves) = saved.fields.get(sav::UNPLACED_MOVES) {
        record.comment(&format!("Reached by {moves}"));
        faults.note(
            place,
            "its moves do not lead from the usual start to its board; they are kept in a comment",
        );
    }
    let mut plies = saved.game.plies().iter().enumerate();
    if let Some((index, ply)) = plies.find(|(_, ply)| ply.legality != Legality::Legal) {
        let turn = super::MoveNumber::of(saved.game.position_after(index));
        let why = match ply.legality {
            Legality::Illegal(why) => format!("is illegal: {why}"),
            _ => "was played in a position outside the rules".into(),
        };
        faults.fault(place, format!("{turn}{} {why}; chx and sav can hold such a game", ply.name));
    }
    Some(record)
}
