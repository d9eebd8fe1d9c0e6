//! `CCHESS.SAV` has the layout of the manual's appendix D, then a trailer for what that cannot
//! hold.

use std::{collections::BTreeMap, mem, ops::Range};

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::{GameRecord, GameResult, MAX_GAME_BYTES};
use crate::chess::{
    Board, ByColor, Color, Game, Move, Position, Role, square_from_number, square_number,
};

const MAGIC: &[u8] = b"CCHESS";
/// This is version 1, revision 1, since the layout is still that of 1987.
const LAYOUT_VERSION: u16 = 0x0101;
const VERSION_AT: usize = 6;
const STAMP: Range<usize> = 8..26;
const STAMP_FORM: &str = "%m/%d/%Y%H:%M:%S";
const OUR_COLOR_AT: usize = 26;
const TO_MOVE_AT: usize = 27;
const HAS_TRAILER_AT: usize = 28;
const SQUARES: Range<usize> = 76..204;
const LOG_AT: usize = 206;
/// The log's length is counted in bytes, in 16 bits. The trailer has every move.
const MAX_LOGGED_MOVES: usize = u16::MAX as usize / 2;
/// A square's low byte, less one, is an index into these.
const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

const TRAILER_MAGIC: &[u8] = b"MORE";
const TRAILER_VERSION: u16 = 1;
static CHECKSUM: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);

/// This field has the moves of a file without a trailer, if they do not lead from the usual
/// start to its board. The game then starts at that board.
pub const UNPLACED_MOVES: &str = "unplaced-moves";
/// This begins the name of a field that holds a PGN tag.
pub(super) const TAG_FIELD: &str = "tag.";
/// This field has a word for each ply: the milliseconds that its player had left, or a dash.
const MOVE_CLOCKS: &str = "play.move-clocks";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub game: Game,
    pub our_color: Color,
    pub saved_at: DateTime,
    /// A name that is unknown is empty.
    pub names: ByColor<String>,
    pub result: GameResult,
    /// These hold whatever else the saver needs again, such as clocks.
    pub fields: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SavError {
    #[error("it is not a saved CCHESS game")]
    NotASave,
    #[error("it was saved by a later version of CCHESS; open it with that version")]
    LaterVersion,
    #[error("it is cut short; use another copy of it")]
    Cut,
    #[error("it is damaged (bad {0}); use another copy of it")]
    Damaged(&'static str),
    #[error("it is over the limit of 1 MiB for one game")]
    TooLarge,
}

#[derive(Serialize, Deserialize)]
struct Trailer {
    start: String,
    moves: String,
    white: String,
    black: String,
    result: String,
    fields: BTreeMap<String, String>,
}

impl SavedGame {
    /// Returns a game without names or further fields, and with the result that its board shows.
    pub fn new(game: Game, our_color: Color, saved_at: DateTime) -> Self {
        let result = game.position().outcome().into();
        Self {
            game,
            our_color,
            saved_at,
            names: ByColor::default(),
            result,
            fields: BTreeMap::new(),
        }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, SavError> {
        if !bytes.starts_with(MAGIC) {
            return Err(if MAGIC.starts_with(bytes) { SavError::Cut } else { SavError::NotASave });
        }
        if bytes.len() > MAX_GAME_BYTES {
            return Err(SavError::TooLarge);
        }
        if u16::from_le_bytes(array(bytes, VERSION_AT)?) >> 8 > LAYOUT_VERSION >> 8 {
            return Err(SavError::LaterVersion);
        }
        let log_end = LOG_AT + usize::from(u16::from_le_bytes(array(bytes, SQUARES.end)?));
        let log = bytes.get(LOG_AT..log_end).ok_or(SavError::Cut)?;
        let trailer = match bytes[HAS_TRAILER_AT] {
            0 => None,
            1 => Some(Trailer::read(bytes, log_end)?),
            _ => return Err(SavError::Damaged("header")),
        };
        let saved_at = DateTime::strptime(STAMP_FORM, &bytes[STAMP]);
        let saved_at = saved_at.map_err(|_| SavError::Damaged("date"))?;
        let mut saved = Self::new(Game::default(), color(bytes[OUR_COLOR_AT])?, saved_at);
        match trailer {
            Some(trailer) => saved.restore(trailer).ok_or(SavError::Damaged("trailer"))?,
            None => saved.retrace(read_board(&bytes[SQUARES])?, color(bytes[TO_MOVE_AT])?, log)?,
        }
        Ok(saved)
    }

    fn restore(&mut self, trailer: Trailer) -> Option<()> {
        let moves: Result<Vec<Move>, _> =
            trailer.moves.split_whitespace().map(str::parse).collect();
        self.game = Game::from_moves(Position::from_fen(&trailer.start).ok()?, moves.ok()?).ok()?;
        self.names = ByColor { white: trailer.white, black: trailer.black };
        self.result = GameResult::parse(&trailer.result)?;
        self.fields = trailer.fields;
        Some(())
    }

    /// The layout alone names no start position, so the log counts only if it leads from the
    /// usual one to the board.
    fn retrace(&mut self, board: Board, to_move: Color, log: &[u8]) -> Result<(), SavError> {
        let mv = |pair: &[u8]| match *pair {
            [from, to] => Some(Move::new(square_from_number(from)?, square_from_number(to)?)),
            _ => None,
        };
        let moves: Option<Vec<Move>> = log.chunks(2).map(mv).collect();
        let moves = moves.ok_or(SavError::Damaged("move log"))?;
        let first = if moves.len().is_multiple_of(2) { to_move } else { !to_move };
        match Game::from_moves(Position::from_board(Board::new(), first), moves.iter().copied()) {
            Ok(game) if *game.position().board() == board => self.game = game,
            _ => {
                self.game = Game::new(Position::from_board(board, to_move));
                if !moves.is_empty() {
                    self.fields.insert(UNPLACED_MOVES.into(), in_words(moves.into_iter()));
                }
            }
        }
        self.result = self.game.position().outcome().into();
        Ok(())
    }

    pub fn write(&self) -> Vec<u8> {
        let position = self.game.position();
        let stamp = if self.saved_at.year() < 0 { DateTime::default() } else { self.saved_at };
        let mut bytes = [MAGIC, &LAYOUT_VERSION.to_le_bytes()].concat();
        bytes.extend(stamp.strftime(STAMP_FORM).to_string().bytes());
        bytes.extend([self.our_color.fold_wb(0, 1), position.turn().fold_wb(0, 1), 1]);
        bytes.resize(SQUARES.end, 0);
        for (square, piece) in position.board().iter() {
            let at = SQUARES.start + 2 * usize::from(square_number(square));
            let index = ROLES.iter().position(|role| *role == piece.role);
            bytes[at] = index.map_or(0, |index| index as u8 + 1);
            bytes[at + 1] = piece.color.fold_wb(0, 1);
        }
        let moves: Vec<Move> = self.game.moves().collect();
        let logged = moves.iter().take(MAX_LOGGED_MOVES);
        let log: Vec<u8> = logged.flat_map(|mv| [mv.from, mv.to].map(square_number)).collect();
        bytes.extend((log.len() as u16).to_le_bytes());
        bytes.extend(log);
        let trailer = Trailer {
            start: self.game.start().fen(),
            moves: in_words(moves.into_iter()),
            white: self.names.white.clone(),
            black: self.names.black.clone(),
            result: self.result.to_string(),
            fields: self.fields.clone(),
        };
        trailer.append_to(&mut bytes);
        bytes
    }

    /// Returns the game with its names, date, result and clocks, ready for `to_pgn`.
    pub fn to_record(&self) -> GameRecord {
        let mut record = GameRecord { result: self.result, ..GameRecord::from_game(&self.game) };
        record.set_date(self.saved_at.date());
        record.set_tag("White", &self.names.white);
        record.set_tag("Black", &self.names.black);
        for (field, value) in &self.fields {
            if let Some(name) = field.strip_prefix(TAG_FIELD) {
                record.set_tag(name, value);
            }
        }
        if let Some(clocks) = self.fields.get(MOVE_CLOCKS) {
            let mut clocks = clocks.split(' ');
            for mv in mem::take(&mut record.items) {
                record.items.push(mv);
                if let Some(Ok(milliseconds)) = clocks.next().map(str::parse) {
                    record.comment(&clock_command(milliseconds));
                }
            }
        }
        record
    }
}

impl Trailer {
    /// Appends its mark, version and length, that much JSON, and the checksum of the whole file so far.
    fn append_to(&self, bytes: &mut Vec<u8>) {
        let json = serde_json::to_vec(self).expect("strings and a map of strings are always JSON");
        bytes.extend(TRAILER_MAGIC);
        bytes.extend(TRAILER_VERSION.to_le_bytes());
        bytes.extend((json.len() as u32).to_le_bytes());
        bytes.extend(json);
        bytes.extend(CHECKSUM.checksum(bytes).to_le_bytes());
    }

    fn read(bytes: &[u8], at: usize) -> Result<Self, SavError> {
        if array::<4>(bytes, at)? != TRAILER_MAGIC {
            return Err(SavError::Damaged("trailer"));
        }
        if u16::from_le_bytes(array(bytes, at + 4)?) > TRAILER_VERSION {
            return Err(SavError::LaterVersion);
        }
        let json_at = at + 10;
        let end = json_at.saturating_add(u32::from_le_bytes(array(bytes, at + 6)?) as usize);
        if u32::from_le_bytes(array(bytes, end)?) != CHECKSUM.checksum(&bytes[..end]) {
            return Err(SavError::Damaged("checksum"));
        }
        serde_json::from_slice(&bytes[json_at..end]).map_err(|_| SavError::Damaged("trailer"))
    }
}

/// Tells whether the bytes begin as a save does, and not as a text about CCHESS.
pub(super) fn is_meant(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) && bytes.iter().take(SQUARES.start).any(|byte| *byte < b'\t')
}

fn array<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], SavError> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(SavError::Cut)
}

fn color(byte: u8) -> Result<Color, SavError> {
    match byte {
        0 => Ok(Color::White),
        1 => Ok(Color::Black),
        _ => Err(SavError::Damaged("colour")),
    }
}

fn read_board(squares: &[u8]) -> Result<Board, SavError> {
    let mut board = Board::empty();
    let numbered = (0..).map_while(square_from_number).zip(squares.as_chunks().0);
    for (square, &[role, side]) in numbered.filter(|(_, codes)| codes[0] != 0) {
        let role = ROLES.get(usize::from(role) - 1).ok_or(SavError::Damaged("piece"))?;
        board.set_piece_at(square, role.of(color(side)?));
    }
    Ok(board)
}

/// Returns PGN's form of a clock, such as `[%clk 0:04:58.5]`.
fn clock_command(milliseconds: u64) -> String {
    let (seconds, tenths) = (milliseconds / 1000, milliseconds % 1000 / 100);
    let fraction = if tenths == 0 { String::new() } else { format!(".{tenths}") };
    format!("[%clk {}:{:02}:{:02}{fraction}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn in_words(moves: impl Iterator<Item = Move>) -> String {
    let mut words = String::new();
    for mv in moves {
        mv.spell(&mut words);
        words.push(' ');
    }
    words.pop();
    words
}
