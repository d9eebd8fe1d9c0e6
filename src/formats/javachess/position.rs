//! A position file has the side to move, the pieces, castling and en passant.

use shakmaty::{Bitboard, Setup};

use super::{square, words};
use crate::{
    chess::{Color, Piece, Position, Rank, Role, Square, square_number},
    formats::{
        GameRecord, Problem,
        fault::{Faults, excerpt},
        problem::PositionField,
    },
};

/// These are the rooks of the four castling flags, in the order that the program reads them. Its notes put
/// Black first.
const CASTLING_ROOKS: [Square; 4] = [Square::H1, Square::H8, Square::A1, Square::A8];

fn color(word: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| word.eq_ignore_ascii_case(color.fold_wb("WHITE", "BLACK")))
}

fn flag(word: &str) -> Option<bool> {
    word.to_ascii_lowercase().parse().ok()
}

/// Reads `WK` or `BP`.
pub fn piece(word: &str) -> Option<Piece> {
    let [color, role] = *word.as_bytes() else { return None };
    let color = Color::from_char(char::from(color.to_ascii_lowercase()))?;
    Some(Role::from_char(char::from(role))?.of(color))
}

pub fn piece_name(piece: Piece) -> String {
    [piece.color.fold_wb('W', 'B'), piece.role.upper_char()].into_iter().collect()
}

/// Returns the words of a position, without any title above them.
fn position_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let begins = |(side, count): (&str, &str)| color(side).is_some() && count.parse::<u8>().is_ok();
    let title = words(text).zip(words(text).skip(1)).position(begins);
    words(text).skip(title.unwrap_or(0))
}

pub fn is_position(text: &str) -> bool {
    let mut words = position_words(text);
    words.next().and_then(color).is_some()
        && words.take(3).any(|word| piece(word).is_some() || flag(word).is_some())
}

pub fn read_position(faults: &mut Faults<'_>) -> Option<GameRecord> {
    let text = faults.text();
    let mut reader = Reader { words: position_words(text), last: text, faults };
    let mut setup = Setup::empty();
    setup.turn = reader.next(PositionField::Turn, color)?;
    let count = reader.next(PositionField::Count, |word| word.parse::<u8>().ok())?;
    for number in 1..=count {
        let piece = reader.next(PositionField::Piece { number, count }, piece)?;
        let free = |word: &str| square(word).filter(|at| !setup.board.occupied().contains(*at));
        let square = reader.next(PositionField::Square, free)?;
        setup.board.set_piece_at(square, piece);
    }
    for rook in CASTLING_ROOKS {
        let allowed = reader.next(PositionField::Castling { count }, flag)?;
        setup.castling_rights.set(rook, allowed);
    }
    let passed_rank = setup.turn.relative_rank(Rank::Sixth);
    let wanted = PositionField::EnPassant(passed_rank);
    setup.ep_square = reader.next(wanted, |word| match word.parse().ok()? {
        0 => Some(None),
        bit => Bitboard(bit)
            .flip_vertical()
            .single_square()
            .filter(|at| at.rank() == passed_rank)
            .map(Some),
    })?;
    if let Some(extra) = reader.words.next() {
        reader.faults.add(extra, Problem::AfterPosition(excerpt(extra)));
    }
    let start = Position::from_setup(setup.clone());
    if start.setup().castling_rights != setup.castling_rights {
        reader.faults.add(reader.last, Problem::DroppedRight);
    }
    Some(GameRecord { start, ..GameRecord::default() })
}

pub fn write_position(position: &Position) -> String {
    let Setup { board, turn, castling_rights, ep_square, .. } = position.setup();
    let mut lines =
        vec![turn.fold_wb("WHITE", "BLACK").into(), board.occupied().count().to_string()];
    lines.extend(
        board
            .iter()
            .map(|(square, piece)| format!("{} {}", piece_name(piece), square_number(square))),
    );
    lines.extend(
        CASTLING_ROOKS.map(|rook| castling_rights.contains(rook).to_string().to_uppercase()),
    );
    lines.push(ep_square.map_or(0, |passed| 1_u64 << square_number(passed)).to_string());
    lines.join("\n") + "\n"
}

struct Reader<'a, 'f, 't, I> {
    words: I,
    last: &'a str,
    faults: &'f mut Faults<'t>,
}

impl<'a, I: Iterator<Item = &'a str>> Reader<'a, '_, '_, I> {
    fn next<T>(
        &mut self,
        wanted: PositionField,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let Some(word) = self.words.next() else {
            self.faults.add(self.last, Problem::MissingField(wanted));
            return None;
        };
        self.last = word;
        let value = read(word);
        if value.is_none() {
            self.faults.add(word, Problem::WrongField { found: excerpt(word), wanted });
        }
        value
    }
}
