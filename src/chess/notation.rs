//! This module reads moves as people write them: short and long algebraic, in the usual spellings.

use shakmaty::{Bitboard, CastlingSide, Chess, File, Position as _, Rank, Role, Square, attacks};

use super::{Move, Position, reach, square_from_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("that is not a move")]
    NotAMove,
    #[error("no piece can make that move")]
    Impossible,
    #[error("more than one piece can make that move")]
    Ambiguous,
}

/// This is a move as parsed, before any position has said what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenMove {
    Castle(CastlingSide),
    Normal {
        /// There is none when both squares are given without a letter. Whatever stands there moves.
        role: Option<Role>,
        from_file: Option<File>,
        from_rank: Option<Rank>,
        to: Square,
        promotion: Option<Role>,
    },
    /// A pawn's capture is given by its two files alone, as `ed`.
    Files {
        from: File,
        to: File,
        promotion: Option<Role>,
    },
}

impl WrittenMove {
    /// Reads ASCII with English piece letters. Signs of capture and check are not verified.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<Self> {
        let mut text = text;
        while let [rest @ .., b'+' | b'#' | b'!' | b'?'] = text {
            text = rest;
        }
        if matches!(text.first(), Some(b'O' | b'o' | b'0')) {
            return Self::parse_castling(text);
        }
        Self::parse_normal(text).or_else(|| Self::parse_files(text))
    }

    #[inline(always)]
    fn parse_normal(text: &[u8]) -> Option<Self> {
        let (text, promotion) = match text {
            [rest @ .., b'(', letter, b')'] | [rest @ .., b'=' | b'/', letter] => {
                (rest, Some(promoted_role(*letter)?))
            }
            [rest @ .., letter] if !letter.is_ascii_digit() => {
                (rest, Some(promoted_role(*letter)?))
            }
            _ => (text, None),
        };
        let (mut text, to) = text.split_last_chunk::<2>()?;
        let to = Square::from_ascii(to).ok()?;
        let mut role =
            take(&mut text, |c| if c.is_ascii_uppercase() { Role::from_char(c) } else { None });
        let mut from_file = take(&mut text, File::from_char);
        let from_rank = take(&mut text, Rank::from_char);
        if role.is_none() && (from_file.is_none() || from_rank.is_none()) {
            role = Some(Role::Pawn);
        }
        // A pawn with no file given goes straight ahead.
        if role == Some(Role::Pawn) && from_file.is_none() {
            from_file = Some(to.file());
        }
        let mv = Self::Normal { role, from_file, from_rank, to, promotion };
        matches!(text, [] | [b'x' | b'X' | b'-' | b':']).then_some(mv)
    }

    fn parse_files(mut text: &[u8]) -> Option<Self> {
        let from = take(&mut text, File::from_char)?;
        if let [b'x' | b':', rest @ ..] = text {
            text = rest;
        }
        let to = take(&mut text, File::from_char).filter(|to| to.distance(from) == 1)?;
        let promotion = match text {
            [] => None,
            [b'=', letter] | [letter @ b'A'..=b'Z'] => Some(promoted_role(*letter)?),
            _ => return None,
        };
        Some(Self::Files { from, to, promotion })
    }

    fn parse_castling(text: &[u8]) -> Option<Self> {
        let rings = text.iter().filter(|byte| b"Oo0".contains(byte)).count();
        let dashes = text.iter().filter(|byte| **byte == b'-').count();
        let well_formed = rings + dashes == text.len() && (dashes == 0 || dashes + 1 == rings);
        (well_formed && matches!(rings, 2 | 3))
            .then_some(Self::Castle(CastlingSide::from_king_side(rings == 2)))
    }

    /// Returns the one legal move that this names. A promotion without a piece is to a queen.
    #[inline(always)]
    pub fn find_legal(self, chess: &Chess) -> Result<shakmaty::Move, NotationError> {
        match self {
            Self::Castle(side) => only(chess.castling_moves(side)),
            Self::Files { .. } => only(self.on_each_rank().flat_map(|mv| mv.find_legal(chess))),
            Self::Normal { role, from_file, from_rank, to, promotion } => {
                let from =
                    from_file.zip(from_rank).map(|(file, rank)| Square::from_coords(file, rank));
                let role = role.or_else(|| chess.board().role_at(from?));
                let role = role.ok_or(NotationError::Impossible)?;
                if let (Role::King, Some(from)) = (role, from) {
                    let mut castles =
                        CastlingSide::ALL.into_iter().flat_map(|side| chess.castling_moves(side));
                    if let Some(legal) = castles.find(|it| Move::from(*it) == Move::new(from, to)) {
                        return Ok(legal);
                    }
                }
                if role == Role::Pawn && chess.maybe_ep_square() == Some(to) {
                    return only(chess.en_passant_moves().into_iter().filter(|legal| {
                        promotion.is_none() && legal.from().is_some_and(|from| self.starts_at(from))
                    }));
                }
                let among = from_file.map_or(Bitboard::FULL, Bitboard::from_file)
                    & from_rank.map_or(Bitboard::FULL, Bitboard::from_rank);
                let origins = reach::legal_origins(chess, role, among, to).into_iter();
                only(origins.filter_map(|from| reach::move_from(chess, role, from, to, promotion)))
            }
        }
    }

    /// Returns the move that the writer meant, legal or not: a legal one if there is one, else that of
    /// the only piece that could get there, else that of the only piece of the kind.
    pub fn find_meant(self, position: &Position) -> Result<Move, NotationError> {
        let (role, to, promotion) = match self {
            Self::Castle(side) => {
                return match position.rules().map(|chess| self.find_legal(chess)) {
                    Ok(Ok(legal)) => Ok(legal.into()),
                    _ => Ok(Move::castle(position.turn(), side)),
                };
            }
            Self::Normal { role, to, promotion, .. } => (role, to, promotion),
            Self::Files { .. } => {
                let captures = || self.on_each_rank().flat_map(|mv| mv.find_meant(position));
                let legal = || captures().filter(|mv| position.legal_move(*mv).is_some());
                return match only(legal()) {
                    Err(NotationError::Impossible) => {
                        only(captures().filter(|mv| position.obstacle(*mv).is_none()))
                    }
                    found => found,
                };
            }
        };
        match position.rules().map(|chess| self.find_legal(chess)) {
            Ok(Ok(legal)) => return Ok(Move { promotion, ..legal.into() }),
            Ok(Err(NotationError::Ambiguous)) => return Err(NotationError::Ambiguous),
            _ => {}
        }
        let board = position.board();
        let own = board.by_color(position.turn());
        let pieces = role.map_or(own, |role| own & board.by_role(role));
        let moves = || {
            let starts = pieces.into_iter().filter(|from| self.starts_at(*from));
            starts.map(|from| Move { from, to, promotion })
        };
        let in_line = |mv: &Move| {
            let reach = |piece| attacks::attacks(mv.from, piece, Bitboard::EMPTY);
            board.piece_at(mv.from).is_some_and(|piece| reach(piece).contains(to))
        };
        match only(moves().filter(|mv| position.obstacle(*mv).is_none())) {
            Err(NotationError::Impossible) => only(moves().filter(in_line))
                .or_else(|_| only(moves()))
                .map_err(|_| NotationError::Impossible),
            found => found,
        }
    }

    /// Returns the eight captures that two files could stand for.
    fn on_each_rank(self) -> impl Iterator<Item = Self> {
        Rank::ALL.into_iter().filter_map(move |rank| {
            let Self::Files { from, to, promotion } = self else { return None };
            let (role, to) = (Some(Role::Pawn), Square::from_coords(to, rank));
            Some(Self::Normal { role, from_file: Some(from), from_rank: None, to, promotion })
        })
    }

    fn starts_at(self, from: Square) -> bool {
        let Self::Normal { from_file, from_rank, .. } = self else { return false };
        from_file.is_none_or(|file| file == from.file())
            && from_rank.is_none_or(|rank| rank == from.rank())
    }
}

impl From<Move> for WrittenMove {
    fn from(Move { from, to, promotion }: Move) -> Self {
        let (from_file, from_rank) = (Some(from.file()), Some(from.rank()));
        Self::Normal { role: None, from_file, from_rank, to, promotion }
    }
}

/// Reads what a player types at the move prompt. The move may be illegal, and has a promotion
/// piece only if one was typed.
pub fn read_typed_move(text: &str, position: &Position) -> Result<Move, NotationError> {
    if let [from, to] = text.split_whitespace().collect::<Vec<_>>()[..]
        && let (Some(from), Some(to)) = (numbered_square(from), numbered_square(to))
    {
        return Ok(Move::new(from, to));
    }
    let text = text.to_owned().replace(['\u{2010}', '\u{2013}', '\u{2014}', '\u{2212}'], "-");
    let text: String = text.split_whitespace().filter(|word| *word != "e.p.").collect();
    let lower = text.to_ascii_lowercase();
    // Among lower-case files a capital B is a bishop, as in B4xe3.
    let is_bishop = text.starts_with('B') && text.contains(|c| ('a'..='h').contains(&c));
    if !is_bishop && let Ok(mv) = lower.replace(['-', 'x', '=', '+', '#'], "").parse() {
        return Ok(mv);
    }
    let mut capitalized = lower.clone().into_bytes();
    if let Some(first) = capitalized.first_mut() {
        first.make_ascii_uppercase();
    }
    let find = |text: &[u8]| Some(WrittenMove::parse(text)?.find_meant(position));
    match (find(&capitalized), find(lower.as_bytes())) {
        // Letter case matters only where it tells a bishop from a pawn on the b file.
        (Some(bishop), Some(pawn)) if text.starts_with('b') => {
            pawn_or_bishop(pawn, bishop, position)
        }
        (Some(found), _) | (None, Some(found)) => found,
        (None, None) => Err(NotationError::NotAMove),
    }
}

/// A small b names the pawn if one stands ready to capture, unless only the bishop's move is legal.
fn pawn_or_bishop(
    pawn: Result<Move, NotationError>,
    bishop: Result<Move, NotationError>,
    position: &Position,
) -> Result<Move, NotationError> {
    let is_legal = |mv: Move| position.legal_move(mv).is_some();
    let is_diagonal = |mv: Move| mv.from.distance(mv.to) == 1 && mv.from.file() != mv.to.file();
    match pawn {
        Ok(mv) if is_diagonal(mv) && (is_legal(mv) || !bishop.is_ok_and(is_legal)) => pawn,
        Ok(mv) if is_legal(mv) && !bishop.is_ok_and(is_legal) => pawn,
        _ if bishop == Err(NotationError::Impossible) => pawn,
        _ => bishop,
    }
}

/// Javachess gives a square as two digits.
fn numbered_square(word: &str) -> Option<Square> {
    if word.len() == 2 { square_from_number(word.parse().ok()?) } else { None }
}

fn promoted_role(letter: u8) -> Option<Role> {
    Role::from_char(char::from(letter)).filter(|role| !matches!(role, Role::Pawn | Role::King))
}

/// Takes the first character off the text, if `read` makes something of it.
fn take<T>(text: &mut &[u8], read: impl FnOnce(char) -> Option<T>) -> Option<T> {
    let (first, rest) = text.split_first()?;
    let value = read(char::from(*first))?;
    *text = rest;
    Some(value)
}

fn only<T>(moves: impl IntoIterator<Item = T>) -> Result<T, NotationError> {
    let mut moves = moves.into_iter();
    match (moves.next(), moves.next()) {
        (Some(found), None) => Ok(found),
        (None, _) => Err(NotationError::Impossible),
        (Some(_), Some(_)) => Err(NotationError::Ambiguous),
    }
}
