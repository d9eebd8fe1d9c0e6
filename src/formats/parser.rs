//! This module turns the text of one game into a record and its faults. It keeps no state between
//! games.

use super::{
    Fault, Format, GameRecord, Letters, MoveNumber, Problem, Severity, chx,
    fault::Faults,
    fen, javachess,
    movetext::{MoveOptions, Repairs},
    pgn, prn,
    sav::{self, SavedGame},
    scan::{Chunk, fingerprint},
    text::Encoding,
};
use crate::chess::Legality;

/// What is left as `None` is told from the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub encoding: Option<Encoding>,
    pub letters: Option<Letters>,
    /// This asks for the one small change that makes a game legal, if there is one.
    pub repair: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedGame {
    /// The game begins on this line of its file.
    pub line: u64,
    /// This holds as much of the game as could be read.
    pub record: Option<GameRecord>,
    pub faults: Vec<Fault>,
    /// This note names the character set, if that had to be guessed. It stands apart from the
    /// faults, so that it can be said once for a whole file.
    pub assumed_encoding: Option<Fault>,
}

impl ParsedGame {
    /// Returns the first fault that is more than a note or a repair.
    pub fn first_fault(&self) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.severity == Severity::Fault)
    }

    pub fn is_sound(&self) -> bool {
        self.first_fault().is_none()
    }
}

impl From<Fault> for ParsedGame {
    fn from(fault: Fault) -> Self {
        Self { line: fault.line, record: None, faults: vec![fault], assumed_encoding: None }
    }
}

impl From<GameRecord> for ParsedGame {
    fn from(record: GameRecord) -> Self {
        Self { line: 1, record: Some(record), faults: Vec::new(), assumed_encoding: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GameParser {
    format: Format,
    /// The file is in this encoding. The splitter's chunks are too, unless it is UTF-16.
    encoding: Encoding,
    moves: MoveOptions,
}

impl GameParser {
    pub(super) fn new(format: Format, encoding: Encoding, options: ReadOptions) -> Self {
        let moves = MoveOptions {
            letters: options.letters,
            repairs: if options.repair { Repairs::Make } else { Repairs::Suggest },
            // CHESSRP3 checked no legality, so its files hold illegal moves that were meant.
            plays_illegal_moves: format == Format::Chx,
        };
        Self { format, encoding, moves }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Returns a parser that also makes the one small change that makes a game legal.
    pub fn with_repair(self) -> Self {
        Self { moves: MoveOptions { repairs: Repairs::Make, ..self.moves }, ..self }
    }

    pub fn parse(&self, chunk: Chunk) -> ParsedGame {
        match chunk {
            Chunk::Game(game) => self.parse_bytes(&game.bytes, self.chunk_encoding(), game.line),
            Chunk::Remark(fault) => fault.into(),
        }
    }

    /// Parses the bytes that the file has at a chunk's span.
    pub fn parse_span(&self, bytes: &[u8], line: u64) -> ParsedGame {
        self.parse_bytes(bytes, self.encoding, line)
    }

    /// Returns for the bytes at a chunk's span what `GameText::fingerprint` does for the chunk.
    pub fn fingerprint_of_span(&self, bytes: &[u8]) -> u64 {
        match self.encoding.as_utf16() {
            Some(set) => fingerprint(set.decode_without_bom_handling(bytes).0.as_bytes()),
            None => fingerprint(bytes),
        }
    }

    pub(super) fn chunk_encoding(&self) -> Encoding {
        match self.encoding.as_utf16() {
            Some(_) => Encoding::Standard(encoding_rs::UTF_8),
            None => self.encoding,
        }
    }

    fn parse_bytes(&self, bytes: &[u8], encoding: Encoding, line: u64) -> ParsedGame {
        let text_bytes = if self.format == Format::Sav { &[] } else { bytes };
        let text = encoding.decode(text_bytes);
        let mut faults = Faults::new(&text, line);
        if !text.is_ascii()
            && let Some(at) = text.find(char::REPLACEMENT_CHARACTER)
        {
            faults.add(&text[at..], Problem::UnreadableCharacter);
        }
        let record = match self.format {
            Format::Pgn => pgn::read(self.moves, &mut faults),
            Format::Prn => Some(prn::read(self.moves, &mut faults)),
            Format::Chx => chx::read(self.moves, &mut faults),
            Format::Fen => fen::read_line(&text, &mut faults),
            Format::Position => javachess::read_position(&mut faults),
            Format::Book => Some(javachess::read_book_line(self.moves, &mut faults)),
            Format::Sav => read_save(bytes, &mut faults),
        };
        if let Some(record) = &record
            && let Err(why) = record.start.rules()
            && faults.is_empty()
        {
            faults.add(&text, Problem::OutsideRules(why));
        }
        let assumed = encoding.assumed_for(text_bytes);
        let assumed_encoding =
            assumed.map(|(name, _)| Fault::new(line, Problem::AssumedEncoding(name)));
        ParsedGame { line, record, faults: faults.finish(), assumed_encoding }
    }
}

fn read_save(bytes: &[u8], faults: &mut Faults<'_>) -> Option<GameRecord> {
    let place = faults.text();
    let saved = match SavedGame::read(bytes) {
        Ok(saved) => saved,
        Err(error) => {
            faults.add(place, Problem::BadSave(error));
            return None;
        }
    };
    let mut record = saved.to_record();
    if let Some(moves) = saved.fields.get(sav::UNPLACED_MOVES) {
        record.comment(&format!("Reached by {moves}"));
        faults.add(place, Problem::UnplacedMoves);
    }
    let mut plies = saved.game.plies().iter().enumerate();
    if let Some((index, ply)) = plies.find(|(_, ply)| ply.legality != Legality::Legal) {
        let label = format!("{}{}", MoveNumber::of(saved.game.position_after(index)), ply.name);
        let problem = match ply.legality {
            Legality::Illegal(why) => Problem::IllegalSavedMove(label, why),
            _ => Problem::UncheckedSavedMove(label),
        };
        faults.add(place, problem);
    }
    Some(record)
}
