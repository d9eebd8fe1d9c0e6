//! Tokens are the words of a game, as the reader of any format hands them over.

use shakmaty::Chess;

use super::{Letters, spelling};
use crate::{
    chess::{Legality, NotationError, Position, WrittenMove},
    formats::{
        Item, MoveNumber,
        fault::{excerpt, offset},
        problem::{BadMove, MoveError},
    },
};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// This is a slice of the game's text, so it also gives the token's place.
    pub text: &'a str,
    pub kind: TokenKind<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind<'a> {
    Number(u64),
    /// A word is anything that stands where a move should.
    Word,
    Written(WrittenMove),
    /// The writer has passed on purpose, as with `--`.
    Pass,
    /// One side has moved twice running.
    Missing,
    Comment(&'a str),
    Nag(u8),
    VariationStart,
    VariationEnd,
    /// Reading must stop at this text.
    Junk(MoveError),
}

impl Token<'_> {
    pub(super) fn readings(&self, letters: Letters) -> [Option<WrittenMove>; 2] {
        match self.kind {
            TokenKind::Word => spelling::readings(self.text, letters),
            TokenKind::Written(written) => [Some(written), None],
            _ => [None, None],
        }
    }

    /// Returns the one legal move that the token can mean, and the reading that gave it.
    /// It is inlined with what it calls, since handing back such small values stalls the CPU.
    #[inline(always)]
    pub(super) fn resolve(
        &self,
        letters: Letters,
        chess: &Chess,
    ) -> Result<(WrittenMove, shakmaty::Move), NotationError> {
        let find = |written: WrittenMove| Ok((written, written.find_legal(chess)?));
        // Nearly every word is a clean English move, which has one reading.
        if let (TokenKind::Word, Letters::English) = (self.kind, letters)
            && let Some(written) = WrittenMove::parse(self.text.as_bytes())
        {
            return find(written);
        }
        match self.readings(letters) {
            [None, None] => Err(NotationError::NotAMove),
            [Some(only), None] | [None, Some(only)] => find(only),
            [Some(first), Some(second)] => match (find(first), find(second)) {
                (Ok((_, one)), Ok((_, other))) if one != other => Err(NotationError::Ambiguous),
                (Err(NotationError::Impossible), second) => second,
                (first, _) => first,
            },
        }
    }

    /// Returns the token with its move number, as `19...Bxd5`.
    pub(super) fn label(&self, turn: MoveNumber) -> String {
        match self.kind {
            TokenKind::Word => format!("{turn}{}", excerpt(self.text)),
            _ => format!("{turn} \"{}\"", excerpt(self.text)),
        }
    }

    /// Says why the token cannot be played in the position.
    pub(super) fn as_bad_move(&self, letters: Letters, position: &Position) -> Box<BadMove> {
        Box::new(BadMove {
            label: self.label(MoveNumber::of(position)),
            error: self.error(letters, position),
            in_variation: false,
            repairs: Vec::new(),
        })
    }

    fn error(&self, letters: Letters, position: &Position) -> MoveError {
        let written = self.readings(letters).into_iter().flatten().next();
        let (written, chess) = match (self.kind, written, position.rules()) {
            (TokenKind::Junk(error), ..) => return error,
            (TokenKind::Missing, ..) => return MoveError::Missing(MoveNumber::of(position)),
            (TokenKind::Pass, _, Ok(_)) => return MoveError::PassInCheck,
            (TokenKind::Pass, _, Err(why)) | (_, Some(_), Err(why)) => {
                return MoveError::OutsideRules(why);
            }
            (_, None, _) => return MoveError::NotAMove,
            (_, Some(written), Ok(chess)) => (written, chess),
        };
        if self.resolve(letters, chess) == Err(NotationError::Ambiguous) {
            return MoveError::Ambiguous;
        }
        match (written.find_meant(position).map(|mv| position.legality(mv)), written) {
            (Ok(Legality::Illegal(why)), _) => MoveError::Illegal(why),
            (_, WrittenMove::Normal { role: Some(role), to, .. }) => {
                MoveError::Unreachable(role, to)
            }
            _ => MoveError::Impossible,
        }
    }
}

/// Returns the tokens' own text as a comment. They are slices of `text`.
pub(super) fn unread(tokens: &[Token<'_>], turn: MoveNumber, text: &str) -> Item {
    let mut written = "";
    if let (Some(first), Some(last)) = (tokens.first(), tokens.last()) {
        let mut end = offset(last.text, text) + last.text.len();
        if last.kind == TokenKind::Word {
            // A word's token leaves out its signs of check and mate.
            let after = text.get(end..).unwrap_or_default();
            end += after.len() - after.trim_start_matches(spelling::CHECK_SIGNS).len();
        }
        written = text.get(offset(first.text, text)..end).unwrap_or_default();
    }
    Item::Comment(format!("Not read: {turn} {written}").into())
}

/// Returns the position after a pass, unless the side to move is in check.
pub(super) fn after_pass(chess: &Chess) -> Option<Chess> {
    Position::from(chess.clone()).passed().rules().ok().cloned()
}
