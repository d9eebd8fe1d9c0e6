//! This module writes a record in any format, and says what that format could not hold.

use jiff::civil::DateTime;

use super::{
    Format, GameRecord, GameResult, Item, MAX_GAME_BYTES, ParsedGame, chx, fen, javachess, pgn,
    sav::{SavedGame, TAG_FIELD},
};
use crate::chess::{ByColor, Color, Move, Position, Role};

/// A loss is a part of a game that is left out, while the game itself is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Loss {
    #[error("moves")]
    Moves,
    #[error("tags")]
    Tags,
    #[error("results")]
    Result,
    #[error("comments")]
    Comments,
    #[error("annotation signs")]
    Nags,
    #[error("variations")]
    Variations,
    #[error("a position's move counters")]
    Counters,
    #[error("a set-up's castling and en passant rights")]
    Rights,
    #[error("castling rights of Chess960")]
    Chess960Rights,
}

/// This says why a game is not written at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportRefusal {
    #[error("a game that starts from a set-up")]
    SetUp,
    #[error("a game of Chess960")]
    Chess960,
    #[error("a game with a pass")]
    Pass,
    #[error("a promotion to anything but a queen")]
    UnderPromotion,
    #[error("a set-up whose first move captures en passant")]
    EnPassant,
    #[error("a game of over 1 MiB")]
    TooLarge,
    #[error("anything, since it is for input only")]
    InputOnly,
}

#[derive(Debug, Default)]
pub struct Exported {
    pub bytes: Vec<u8>,
    pub losses: Vec<Loss>,
}

/// Returns `None` where the game's own faults already say why nothing is written. The lines of a
/// book still need their count above them. `now` dates a saved game.
pub fn export(
    game: &ParsedGame,
    format: Format,
    now: DateTime,
) -> Option<Result<Exported, ExportRefusal>> {
    let record = game.record.as_ref()?;
    let is_written = match format {
        Format::Pgn => true,
        Format::Fen | Format::Position => game.is_sound(),
        _ => record.other_variant.is_none(),
    };
    if is_written { Some(write(record, format, now)) } else { None }
}

fn write(record: &GameRecord, format: Format, now: DateTime) -> Result<Exported, ExportRefusal> {
    if let Some(refusal) = refusal(record, format) {
        return Err(refusal);
    }
    let lost = |kinds: &[Loss]| -> Vec<Loss> {
        kinds.iter().copied().filter(|loss| loss.is_in(record)).collect()
    };
    let (bytes, losses) = match format {
        Format::Pgn => (pgn::to_pgn(record).into_bytes(), Vec::new()),
        Format::Fen => {
            let line = fen::write_alone(&record.final_position(), record) + "\n";
            (line.into_bytes(), Vec::new())
        }
        Format::Position => {
            let position = record.final_position();
            let mut losses = lost(&[Loss::Moves, Loss::Tags, Loss::Comments]);
            if counts_moves(&position) {
                losses.push(Loss::Counters);
            }
            if position.is_chess960() {
                losses.push(Loss::Chess960Rights);
            }
            (javachess::write_position(&position.with_standard_castling()).into_bytes(), losses)
        }
        Format::Chx => (
            chx::write(record).into_bytes(),
            lost(&[Loss::Nags, Loss::Variations, Loss::Counters, Loss::Rights]),
        ),
        Format::Book => (
            javachess::write_book_line(record.legal_moves()).into_bytes(),
            lost(&[Loss::Tags, Loss::Result, Loss::Comments, Loss::Nags, Loss::Variations]),
        ),
        Format::Sav => {
            let bytes = to_save(record, now).write();
            if bytes.len() > MAX_GAME_BYTES {
                return Err(ExportRefusal::TooLarge);
            }
            (bytes, lost(&[Loss::Comments, Loss::Nags, Loss::Variations]))
        }
        Format::Prn => return Err(ExportRefusal::InputOnly),
    };
    Ok(Exported { bytes, losses })
}

fn refusal(record: &GameRecord, format: Format) -> Option<ExportRefusal> {
    let under_promotes = |mv: Move| mv.promotion.is_some_and(|role| role != Role::Queen);
    match format {
        Format::Pgn | Format::Fen | Format::Position | Format::Prn => None,
        _ if record.start.is_chess960() => Some(ExportRefusal::Chess960),
        _ if record.has_pass() => Some(ExportRefusal::Pass),
        Format::Chx if opens_en_passant(record) => Some(ExportRefusal::EnPassant),
        Format::Book if !record.start.repeats(&Position::default()) => Some(ExportRefusal::SetUp),
        Format::Book if record.legal_moves().any(under_promotes) => {
            Some(ExportRefusal::UnderPromotion)
        }
        Format::Chx | Format::Book | Format::Sav => None,
    }
}

impl Loss {
    fn is_in(self, record: &GameRecord) -> bool {
        let has = |kind: fn(&Item) -> bool| record.items.iter().any(kind);
        let start = &record.start;
        match self {
            Self::Moves => has(Item::is_move),
            Self::Tags => record.known_tags().next().is_some(),
            Self::Result => record.result != GameResult::Open,
            Self::Comments => has(|item| matches!(item, Item::Comment(_))),
            Self::Nags => has(|item| matches!(item, Item::Nag(_))),
            Self::Variations => has(|item| *item == Item::VariationStart),
            Self::Counters => counts_moves(start),
            Self::Chess960Rights => start.is_chess960(),
            Self::Rights => {
                !start.repeats(&Position::from_board(start.board().clone(), start.turn()))
            }
        }
    }
}

fn counts_moves(position: &Position) -> bool {
    position.move_number() > 1 || position.setup().halfmoves > 0
}

fn opens_en_passant(record: &GameRecord) -> bool {
    let first = record.legal_moves().next().and_then(|mv| record.start.legal_move(mv));
    first.is_some_and(|legal| legal.is_en_passant())
}

fn to_save(record: &GameRecord, now: DateTime) -> SavedGame {
    let name = |tag| record.tag(tag).unwrap_or_default().to_owned();
    let others = record.known_tags().filter(|(tag, _)| !["White", "Black", "Date"].contains(tag));
    // The date of the conversion must not come back as that of the game.
    let date = ("Date", record.tag("Date").unwrap_or("????.??.??"));
    let fields =
        others.chain([date]).map(|(tag, value)| (format!("{TAG_FIELD}{tag}"), value.into()));
    SavedGame {
        names: ByColor { white: name("White"), black: name("Black") },
        result: record.result,
        fields: fields.collect(),
        ..SavedGame::new(record.to_game(), Color::White, now)
    }
}
