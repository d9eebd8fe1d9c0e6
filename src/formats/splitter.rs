//! This module cuts a stream of any size into the text of each game, without reading the moves.

use std::{
    io::{self, Read},
    path::Path,
};

use super::{
    Chunk, Fault, Format, GameParser, MAX_GAME_BYTES, Problem, ReadOptions, chx,
    fault::excerpt,
    fen, javachess,
    lookahead::Lookahead,
    pgn, prn, sav,
    scan::{Cut, GameText, blank_length, first_line},
    text::{self, Encoding},
};

/// This much of a file is looked at to tell its encoding and format.
const HEAD_BYTES: u64 = 64 << 10;
/// A `.ksg` file begins with this. Its Base64 could pass for FEN.
const KRIEGSPIEL_SIGN: &[u8] = b"CCHESS Kriegspiel game, version ";

pub struct Splitter<R> {
    input: Lookahead<R>,
    parser: GameParser,
    games: u64,
    /// The file says that it has this number of games, and does so on this line.
    declared: Option<(u64, u64)>,
    /// Up to this offset, text between games needs no note, or no further one.
    quiet_until: u64,
    ended: bool,
}

impl<R: Read> Splitter<R> {
    /// The format is that of the options, else of the name's extension, else of the content.
    pub fn new(mut reader: R, name: &Path, options: ReadOptions) -> Result<Self, Problem> {
        let mut head = Vec::new();
        reader.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let format = options.format.or_else(|| Format::of_path(name));
        let format = format.or_else(|| sav::is_meant(&head).then_some(Format::Sav));
        let is_text = format != Some(Format::Sav);
        let mut utf16 = None;
        if is_text {
            utf16 = text::utf16_of(&head).or(options.encoding.and_then(Encoding::as_utf16));
        }
        let input = Lookahead::new(&head, reader, utf16);
        if is_text && !is_plain_text(input.view()) {
            return Err(Problem::NotText);
        }
        if format.is_none() && memchr::memmem::find(input.view(), KRIEGSPIEL_SIGN).is_some() {
            return Err(Problem::Kriegspiel);
        }
        let format = format.or_else(|| Format::of_text(&text::decode(input.view())));
        let format = format.ok_or(Problem::UnknownFormat)?;
        let encoding = utf16.map(Encoding::Standard).or(options.encoding);
        let encoding = encoding.unwrap_or(Encoding::Guess(format.origin()));
        let parser = GameParser::new(format, encoding, options);
        Ok(Self { input, parser, games: 0, declared: None, quiet_until: 0, ended: false })
    }

    pub fn parser(&self) -> GameParser {
        self.parser
    }

    /// Returns how many bytes of the stream have been split.
    pub fn progress(&self) -> u64 {
        self.input.offset()
    }

    fn cut(&self) -> Cut {
        let (view, is_first) = (self.input.view(), self.games == 0);
        match self.parser.format() {
            Format::Pgn => pgn::cut(view),
            Format::Prn => prn::cut(view),
            Format::Chx => Cut::Game(chx::game_length(view)),
            Format::Fen => fen::cut(view, is_first),
            Format::Book => javachess::cut_book(view, is_first && self.declared.is_none()),
            Format::Sav | Format::Position => Cut::Game(view.len()),
        }
    }

    fn advance(&mut self) -> io::Result<Option<Chunk>> {
        loop {
            self.skip_blanks()?;
            if self.input.view().is_empty() {
                self.ended = true;
                return Ok(self.closing_fault().map(Chunk::Remark));
            }
            let (line, offset) = (self.input.line(), self.input.offset());
            match self.cut() {
                Cut::Game(length) if length > MAX_GAME_BYTES => {
                    self.games += 1;
                    self.skip_game()?;
                    return Ok(Some(Chunk::Remark(Fault::new(line, Problem::TooLong))));
                }
                Cut::Game(length) => {
                    let bytes = self.input.view()[..length].to_vec();
                    self.input.advance(length);
                    self.games += 1;
                    self.quiet_until = 0;
                    let span = offset..self.input.offset();
                    return Ok(Some(Chunk::Game(GameText { bytes, line, span })));
                }
                Cut::Comment(length) => self.input.advance(length),
                Cut::Count(length, games) => {
                    self.declared = Some((games, line));
                    self.input.advance(length);
                }
                Cut::Prose(length) => {
                    let remark = self.remark_on(&self.input.view()[..length]);
                    self.input.advance(length);
                    if let Some(problem) = remark {
                        self.quiet_until = offset + HEAD_BYTES;
                        return Ok(Some(Chunk::Remark(Fault::new(line, problem))));
                    }
                }
            }
        }
    }

    /// A title above the data is ordinary, and so is a rule between games. Other text gets a note.
    fn remark_on(&self, prose: &[u8]) -> Option<Problem> {
        if !prose.iter().any(u8::is_ascii_alphanumeric) || self.input.offset() < self.quiet_until {
            return None;
        }
        let text = self.parser.chunk_encoding().decode(prose);
        let is_title = self.games == 0
            && self.input.offset() < HEAD_BYTES
            && !text.trim_end().ends_with("\"]")
            && fen::find_in(&text).is_none();
        if is_title { None } else { Some(Problem::StrayText(excerpt(&text))) }
    }

    fn skip_blanks(&mut self) -> io::Result<()> {
        loop {
            self.input.fill()?;
            match blank_length(self.input.view()) {
                blanks @ 1.. if self.parser.format() != Format::Sav => self.input.advance(blanks),
                _ => return Ok(()),
            }
        }
    }

    /// Passes over a game that is too long, to the next line that can begin one.
    fn skip_game(&mut self) -> io::Result<()> {
        let begins: fn(&[u8]) -> bool = match self.parser.format() {
            Format::Pgn => pgn::can_begin_game,
            Format::Prn => prn::can_begin_game,
            Format::Fen | Format::Book => |_| true,
            Format::Chx | Format::Sav | Format::Position => {
                self.ended = true;
                return Ok(());
            }
        };
        self.input.advance(MAX_GAME_BYTES);
        let mut in_header = self.parser.format() == Format::Pgn;
        loop {
            self.input.fill()?;
            let length = first_line(self.input.view()).len();
            if length > MAX_GAME_BYTES {
                self.input.advance(MAX_GAME_BYTES);
                continue;
            }
            self.input.advance(length);
            self.skip_blanks()?;
            let next = self.input.view();
            let is_event = pgn::tag_name(next) == Some(b"Event");
            if next.is_empty() || is_event || (begins(next) && !in_header) {
                return Ok(());
            }
            in_header &= next.starts_with(b"[");
        }
    }

    fn closing_fault(&self) -> Option<Fault> {
        let (found, format) = (self.games, self.parser.format());
        match self.declared {
            Some((declared, _)) if declared == found => None,
            Some((declared, line)) => {
                Some(Fault::new(line, Problem::WrongCount { declared, found }))
            }
            None if found == 0 => Some(Fault::new(1, Problem::Empty(format.extension()))),
            None if format == Format::Book => Some(Fault::new(1, Problem::NoCount(found))),
            None => None,
        }
    }
}

impl<R: Read> Iterator for Splitter<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        if self.ended {
            return None;
        }
        match self.advance() {
            Ok(chunk) => chunk,
            Err(error) => {
                self.ended = true;
                let problem = Problem::RestUnreadable(error.to_string());
                Some(Chunk::Remark(Fault::new(self.input.line(), problem)))
            }
        }
    }
}

/// A stray zero byte is forgiven, and so is the padding that old disks left after a file's end.
fn is_plain_text(head: &[u8]) -> bool {
    let end = head.iter().rposition(|byte| !matches!(byte, 0 | 0x1a)).map_or(0, |last| last + 1);
    let controls = head[..end].iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19)).count();
    (end > 0 || head.len() < 2) && controls <= 2 + end / 50
}
