//! Cuts a stream of any size into the text of each game, without reading the moves.

use std::{
    io::{self, Read},
    ops::Range,
    path::Path,
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{
    Fault, Format, GameParser, MAX_GAME_BYTES, ReadOptions, Severity, chx,
    fault::excerpt,
    fen, javachess, pgn, prn, sav,
    scan::{Lookahead, blank_length, first_line},
    text::{self, Encoding},
};

/// How much of a file is looked at to tell its encoding and format.
const HEAD_BYTES: u64 = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is not text, nor a saved CCHESS game; if it is an archive, unpack it first")]
    NotText,
    #[error("it holds no games or positions in a known format")]
    UnknownFormat,
}

#[derive(Clone, Debug)]
pub struct GameText {
    pub(super) bytes: Vec<u8>,
    pub line: u64,
    /// Where it lies in the file, for `GameParser::parse_span`.
    pub span: Range<u64>,
}

#[derive(Clone, Debug)]
pub enum Chunk {
    Game(GameText),
    /// Something about the text between games, or about the whole file.
    Remark(Fault),
}

/// What comes next in a file, and its length.
pub(super) enum Cut {
    Game(usize),
    Prose(usize),
    /// Text that the format itself says to skip.
    Comment(usize),
    /// A book's count of its lines.
    Count(usize, u64),
}

pub struct Splitter<R> {
    window: Lookahead<R>,
    parser: GameParser,
    games: u64,
    /// The number of games that the file says it has, and the line that says so.
    declared: Option<(u64, u64)>,
    /// Up to this offset, text between games needs no word, or no further one.
    quiet_until: u64,
    ended: bool,
}

impl<R: Read> Splitter<R> {
    /// The format is that of the options, else of the name's extension, else of the content.
    pub fn new(mut reader: R, name: &Path, options: ReadOptions) -> Result<Self, OpenError> {
        let mut head = Vec::new();
        reader.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let format = options.format.or_else(|| Format::of_path(name));
        let format = format.or_else(|| sav::is_meant(&head).then_some(Format::Sav));
        let is_text = format != Some(Format::Sav);
        let utf16 = text::utf16_of(&head).filter(|_| is_text).or(match options.encoding {
            Some(Encoding::Standard(set)) if is_text && [UTF_16LE, UTF_16BE].contains(&set) => {
                Some(set)
            }
            _ => None,
        });
        let window = Lookahead::new(&head, reader, utf16);
        if is_text && !is_plain_text(window.view()) {
            return Err(OpenError::NotText);
        }
        let format = format.or_else(|| Format::of_text(&text::decode(window.view())));
        let format = format.ok_or(OpenError::UnknownFormat)?;
        let encoding = utf16.map(|_| Encoding::Standard(UTF_8)).or(options.encoding);
        let encoding = encoding.unwrap_or(Encoding::Guess(format.origin()));
        let parser = GameParser {
            format,
            encoding,
            utf16,
            letters: options.letters,
            repair: options.repair,
        };
        Ok(Self { window, parser, games: 0, declared: None, quiet_until: 0, ended: false })
    }

    pub fn parser(&self) -> GameParser {
        self.parser
    }

    /// How many bytes of the stream have been split.
    pub fn progress(&self) -> u64 {
        self.window.offset
    }

    fn cut(&self) -> Cut {
        let (view, is_first) = (self.window.view(), self.games == 0);
        match self.parser.format {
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
            if self.window.view().is_empty() {
                self.ended = true;
                return Ok(self.closing_fault().map(Chunk::Remark));
            }
            let (line, offset) = (self.window.line, self.window.offset);
            match self.cut() {
                Cut::Game(length) if length > MAX_GAME_BYTES => {
                    self.games += 1;
                    self.skip_game()?;
                    let message = "this game is over the limit of 1 MiB and was left out; \
                        shorten it, or mend what keeps it from ending";
                    return Ok(Some(Chunk::Remark(Fault::new(line, Severity::Fault, message))));
                }
                Cut::Game(length) => {
                    let bytes = self.window.view()[..length].to_vec();
                    self.window.advance(length);
                    self.games += 1;
                    self.quiet_until = 0;
                    let span = offset..self.window.offset;
                    return Ok(Some(Chunk::Game(GameText { bytes, line, span })));
                }
                Cut::Comment(length) => self.window.advance(length),
                Cut::Count(length, games) => {
                    self.declared = Some((games, line));
                    self.window.advance(length);
                }
                Cut::Prose(length) => {
                    let remark = self.remark_on(&self.window.view()[..length]);
                    self.window.advance(length);
                    if let Some(message) = remark {
                        self.quiet_until = offset + HEAD_BYTES;
                        return Ok(Some(Chunk::Remark(Fault::new(line, Severity::Note, message))));
                    }
                }
            }
        }
    }

    /// A title above the data is ordinary, and so is a rule between games. Other text gets a word.
    fn remark_on(&self, prose: &[u8]) -> Option<String> {
        let is_title = self.games == 0
            && self.window.offset < HEAD_BYTES
            && !prose.trim_ascii_end().ends_with(b"\"]");
        let says_something = prose.iter().any(u8::is_ascii_alphanumeric);
        (says_something && !is_title && self.window.offset >= self.quiet_until).then(|| {
            let text = excerpt(&self.parser.encoding.decode(prose));
            format!("text that is part of no game was left out, from \"{text}\" on")
        })
    }

    fn skip_blanks(&mut self) -> io::Result<()> {
        loop {
            self.window.fill()?;
            match blank_length(self.window.view()) {
                blanks @ 1.. if self.parser.format != Format::Sav => self.window.advance(blanks),
                _ => return Ok(()),
            }
        }
    }

    /// Passes over a game that is too long, to the next line that can begin one.
    fn skip_game(&mut self) -> io::Result<()> {
        let begins: fn(&[u8]) -> bool = match self.parser.format {
            Format::Pgn => pgn::can_begin_game,
            Format::Prn => prn::can_begin_game,
            Format::Fen | Format::Book => |_| true,
            Format::Chx | Format::Sav | Format::Position => {
                self.ended = true;
                return Ok(());
            }
        };
        self.window.advance(MAX_GAME_BYTES);
        let mut in_header = self.parser.format == Format::Pgn;
        loop {
            self.window.fill()?;
            let length = first_line(self.window.view()).len();
            if length > MAX_GAME_BYTES {
                self.window.advance(MAX_GAME_BYTES);
                continue;
            }
            self.window.advance(length);
            self.skip_blanks()?;
            let next = self.window.view();
            let is_event = pgn::tag_name(next) == Some(b"Event");
            if next.is_empty() || is_event || (begins(next) && !in_header) {
                return Ok(());
            }
            in_header &= next.starts_with(b"[");
        }
    }

    fn closing_fault(&self) -> Option<Fault> {
        let (games, format) = (self.games, self.parser.format);
        let (line, message) = match self.declared {
            Some((declared, _)) if declared == games => return None,
            Some((declared, line)) => (
                line,
                format!("the book counts {declared} lines but has {games}; correct the count"),
            ),
            None if games == 0 => (1, format!("it holds nothing in the format \"{format}\"")),
            None if format == Format::Book => {
                (1, format!("the book does not count its lines; put {games} above them"))
            }
            None => return None,
        };
        Some(Fault::new(line, Severity::Fault, message))
    }
}

impl<R: Read> Iterator for Splitter<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        if self.ended {
            return None;
        }
        self.advance().unwrap_or_else(|error| {
            self.ended = true;
            let message = format!("the rest of the file cannot be read: {error}");
            Some(Chunk::Remark(Fault::new(self.window.line, Severity::Fault, message)))
        })
    }
}

/// A stray zero byte is forgiven, and so is the padding that old disks left after a file's end.
fn is_plain_text(head: &[u8]) -> bool {
    let end = head.iter().rposition(|byte| !matches!(byte, 0 | 0x1a)).map_or(0, |last| last + 1);
    let controls = head[..end].iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19)).count();
    (end > 0 || head.len() < 2) && controls <= 2 + end / 50
}
