//! This module turns the words of a game, in any format, into its moves. Every move is checked.

mod as_written;
mod language;
mod letters;
mod repair;
mod spelling;
mod token;
mod walk;

pub use letters::Letters;
pub use spelling::{CHECK_SIGNS, begins_moves, is_move, looks_like_move};
pub use token::{Token, TokenKind};
use walk::{Stuck, Walk};

use super::{GameRecord, MoveNumber, Problem, fault::Faults};

#[derive(Clone, Copy, Debug)]
pub struct MoveOptions {
    /// Without these, each game's words tell its language.
    pub letters: Option<Letters>,
    pub repairs: Repairs,
    /// This plays on after an illegal move, where otherwise the rest becomes a comment.
    pub plays_illegal_moves: bool,
}

/// This says what is done about the one small change that would make a game legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repairs {
    /// The start position is in doubt, so a right move could look like a misprint.
    None,
    Suggest,
    Make,
}

/// Appends the moves and notes to the record, whose start is set. Text that cannot be played
/// becomes a comment.
pub fn read(
    tokens: &[Token<'_>],
    record: &mut GameRecord,
    options: MoveOptions,
    faults: &mut Faults<'_>,
) {
    let text = faults.text();
    let Ok(start) = record.start.rules().cloned() else {
        let letters = options.letters.unwrap_or_else(|| language::likeliest(tokens));
        as_written::play(tokens, record.start.clone(), letters, record, faults);
        return;
    };
    let (letters, mut walk) = match options.letters {
        Some(letters) => (letters, Walk::through(tokens, &start, letters, text)),
        None => language::walk(tokens, &start, faults),
    };
    let mut candidates = Vec::new();
    if walk.stuck.is_some() && options.repairs != Repairs::None {
        candidates = repair::candidates(tokens, &start, letters);
    }
    if let ([only], Repairs::Make) = (&candidates[..], options.repairs) {
        let comment = format!("Repaired: {}", only.repair);
        walk = Walk::through(&only.apply(tokens, &comment), &start, letters, text);
        faults.add(tokens[only.index].text, Problem::Repaired(only.repair.clone()));
        candidates.clear();
    }
    for (offset, problem) in walk.problems {
        faults.add(&text[offset..], problem);
    }
    if record.items.is_empty() {
        record.items = walk.items;
    } else {
        record.items.append(&mut walk.items);
    }

    let Some(Stuck { index, position }) = walk.stuck else { return };
    let Some(rest @ [token, ..]) = tokens.get(index..) else { return };
    let mut bad_move = token.as_bad_move(letters, &position);
    bad_move.repairs = candidates.into_iter().map(|candidate| candidate.repair).collect();
    faults.add(token.text, Problem::BadMove(bad_move));
    if options.plays_illegal_moves {
        as_written::play(rest, position, letters, record, faults);
    } else {
        record.items.push(token::unread(rest, MoveNumber::of(&position), text));
    }
}
