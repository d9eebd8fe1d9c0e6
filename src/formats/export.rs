//! Writes a record in any format, and says what that format could not hold.

use jiff::civil::DateTime;

use super::{
    Format, GameRecord, GameResult, Item, MAX_GAME_BYTES, ParsedGame, chx, javachess, pgn,
    sav::{SavedGame, TAG_FIELD},
};
use crate::chess::{ByColor, Color, Position, Role};

/// A part of a game that is left out, while the game itself is written.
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
}

/// Why a game is not written at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportRefusal {
    #[error("a game that starts from a set-up")]
    SetUp,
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

/// `None` where the entry's own faults already say why nothing is written. The lines of a book
/// still need their count above them. `now` dates a saved game.
pub fn export(
    entry: &ParsedGame,
    format: Format,
    now: DateTime,
) -> Option<Result<Exported, ExportRefusal>> {
    let record =
        entry.record.as_ref().filter(|it| it.foreign.is_none() || format == Format::Pgn)?;
    let text = |text: String, losses| Ok(Exported { bytes: text.into_bytes(), losses });
    let lost = |kinds: &[Loss]| kinds.iter().copied().filter(|loss| loss.is_in(record)).collect();
    Some(match format {
        Format::Pgn => {
            let mut pgn = String::with_capacity(400 + 8 * record.items.len());
            pgn::write(record, &mut pgn);
            text(pgn, Vec::new())
        }
        Format::Fen | Format::Position if !entry.is_sound() => return None,
        Format::Fen => text(record.final_position().fen() + "\n", Vec::new()),
        Format::Position => {
            let position = record.final_position();
            let mut losses: Vec<Loss> = lost(&[Loss::Moves, Loss::Tags, Loss::Comments]);
            losses.extend(counts_moves(&position).then_some(Loss::Counters));
            text(javachess::write_position(&position), losses)
        }
        Format::Chx if opens_en_passant(record) => Err(ExportRefusal::EnPassant),
        Format::Chx => text(
            chx::write(record),
            lost(&[Loss::Nags, Loss::Variations, Loss::Counters, Loss::Rights]),
        ),
        Format::Book if !record.start.repeats(&Position::default()) => Err(ExportRefusal::SetUp),
        Format::Book
            if record.legal_moves().any(|it| it.promotion.is_some_and(|to| to != Role::Queen)) =>
        {
            Err(ExportRefusal::UnderPromotion)
        }
        Format::Book => text(
            javachess::write_book_line(record.legal_moves()),
            lost(&[Loss::Tags, Loss::Result, Loss::Comments, Loss::Nags, Loss::Variations]),
        ),
        Format::Sav => match to_save(record, now).write() {
            bytes if bytes.len() > MAX_GAME_BYTES => Err(ExportRefusal::TooLarge),
            bytes => Ok(Exported {
                bytes,
                losses: lost(&[Loss::Comments, Loss::Nags, Loss::Variations]),
            }),
        },
        Format::Prn => Err(ExportRefusal::InputOnly),
    })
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
