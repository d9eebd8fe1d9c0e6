//! From the words of a game, in any format, to its moves. Every move is checked.

mod as_written;
mod repair;
mod spelling;
mod walk;

use shakmaty::Chess;
pub use spelling::{Letters, begins_moves, is_move, looks_like_move};
use walk::{Stuck, Walk};

use super::{
    Fault, Format, GameParser, GameRecord, Item, MoveNumber, Severity,
    fault::{Faults, excerpt, offset},
};
use crate::chess::{Legality, NotationError, Position, WrittenMove, color_name, role_name};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// A slice of the game's text, which also gives its place.
    pub text: &'a str,
    pub kind: TokenKind<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind<'a> {
    Number(u64),
    /// Anything that stands where a move should.
    Word,
    Written(WrittenMove),
    Pass,
    Comment(&'a str),
    Nag(u8),
    Open,
    Close,
    /// Text at which reading must stop, and what is wrong with it.
    Junk(&'static str),
}

impl Token<'_> {
    fn readings(&self, letters: Letters) -> [Option<WrittenMove>; 2] {
        match self.kind {
            TokenKind::Word => spelling::readings(self.text, letters),
            TokenKind::Written(written) => [Some(written), None],
            _ => [None, None],
        }
    }

    /// The one legal move that the token can mean, and the reading that gave it.
    fn resolve(
        &self,
        letters: Letters,
        chess: &Chess,
    ) -> Result<(WrittenMove, shakmaty::Move), NotationError> {
        let find = |written: WrittenMove| Ok((written, written.find_legal(chess)?));
        match self.readings(letters) {
            [None, None] => Err(NotationError::NotAMove),
            [Some(only), None] | [None, Some(only)] => find(only),
            [Some(first), Some(second)] => match (find(first), find(second)) {
                (Ok(one), Ok(other)) if one.1 != other.1 => Err(NotationError::Ambiguous),
                (Err(NotationError::Impossible), other) => other,
                (one, _) => one,
            },
        }
    }

    /// As `19...Bxd5`.
    fn label(&self, turn: MoveNumber) -> String {
        match self.kind {
            TokenKind::Word => format!("{turn}{}", excerpt(self.text)),
            _ => format!("{turn} \"{}\"", excerpt(self.text)),
        }
    }

    /// Why the token cannot be played here, and the likely cure.
    fn complaint(&self, letters: Letters, position: &Position) -> String {
        let (turn, label) = (MoveNumber::of(position), self.label(MoveNumber::of(position)));
        let error = position.rules().map(|chess| self.resolve(letters, chess).err());
        let written = self.readings(letters).into_iter().flatten().next();
        match (self.kind, error, written) {
            (TokenKind::Junk(why), ..) => format!("{label} {why}"),
            (TokenKind::Pass, ..) => {
                let side = color_name(turn.color());
                format!("{side} has no move {}; put in the move that is missing", turn.number())
            }
            (_, _, None) => format!("{label} is not a move; correct it, or make it a comment"),
            (_, Err(why), _) => {
                format!("{label} cannot be checked, since {why}; correct the set-up")
            }
            (_, Ok(Some(NotationError::Ambiguous)), _) => {
                format!("{label} is ambiguous; add the file or rank that the piece starts from")
            }
            (_, _, Some(written)) => {
                let why = match written.find_meant(position).map(|mv| position.legality(mv)) {
                    Ok(Legality::Illegal(why)) => why.to_string(),
                    _ => match written {
                        WrittenMove::Normal { role: Some(role), to, .. } => {
                            format!("no such {} can reach {to}", role_name(role))
                        }
                        _ => NotationError::Impossible.to_string(),
                    },
                };
                format!("{label} is illegal: {why}; look for a misprint here or earlier")
            }
        }
    }
}

/// Appends the moves and notes to the record, whose start is set. Text that cannot be played
/// becomes a comment.
pub fn read(
    tokens: &[Token<'_>],
    record: &mut GameRecord,
    parser: &GameParser,
    faults: &mut Faults<'_>,
) {
    let Ok(start) = record.start.rules().cloned() else {
        let letters = parser.letters.unwrap_or_else(|| Letters::of(tokens));
        return as_written::play(tokens, record.start.clone(), letters, record, faults);
    };
    let walk = |tokens: &[Token<'_>], letters| Walk::through(tokens, &start, letters, faults.text);
    let mut letters = parser.letters.unwrap_or(Letters::English);
    let mut walked = walk(tokens, letters);
    if parser.letters.is_none() && !walked.is_flawless() && Letters::of(tokens) != letters {
        letters = Letters::Danish;
        walked = walk(tokens, letters);
    }
    let mut repairs = match walked.stuck {
        Some(_) => repair::candidates(tokens, &start, letters),
        None => Vec::new(),
    };
    if let ([repair], true) = (&repairs[..], parser.repair) {
        let old = tokens[repair.index];
        let change = format!("{} was changed to {}", old.label(repair.turn), repair.label);
        let comment = format!("Repaired: {change}");
        let mut mended = tokens.to_vec();
        // The move keeps its annotation sign.
        let nags =
            tokens[repair.index + 1..].iter().take_while(|it| matches!(it.kind, TokenKind::Nag(_)));
        mended[repair.index].kind = TokenKind::Written(repair.mv.into());
        mended.insert(
            repair.index + 1 + nags.count(),
            Token { kind: TokenKind::Comment(&comment), ..old },
        );
        walked = walk(&mended, letters);
        let message = format!("repaired: {change}, which makes the whole game legal");
        faults.add(old.text, Fault::new(0, Severity::Repaired, message));
        repairs.clear();
    }
    for (offset, fault) in walked.faults {
        faults.add(&faults.text[offset..], fault);
    }
    if record.items.is_empty() {
        record.items = walked.items;
    } else {
        record.items.append(&mut walked.items);
    }
    let Some(Stuck { index, position }) = walked.stuck else { return };
    let Some(rest @ [token, ..]) = tokens.get(index..) else { return };
    let mut fault = Fault::new(0, Severity::Fault, token.complaint(letters, &position));
    repair::suggest(&repairs, tokens, &mut fault);
    faults.add(token.text, fault);
    if parser.format == Format::Chx {
        as_written::play(rest, position, letters, record, faults);
    } else {
        record.items.push(unread(rest, MoveNumber::of(&position), faults.text));
    }
}

/// The tokens' own text, as a comment.
fn unread(tokens: &[Token<'_>], turn: MoveNumber, text: &str) -> Item {
    let start = tokens.first().map_or(0, |first| offset(first.text, text));
    let end = tokens.last().map_or(0, |last| offset(last.text, text) + last.text.len());
    Item::Comment(format!("Not read: {turn} {}", text.get(start..end).unwrap_or_default()).into())
}
