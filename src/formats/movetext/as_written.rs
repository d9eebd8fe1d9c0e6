//! This module plays moves as their writer meant them, where the rules forbid them or do not apply.

use super::{Letters, Token, TokenKind, token::unread};
use crate::{
    chess::{Legality, Position},
    formats::{GameRecord, Item, MoveNumber, Problem, fault::Faults},
};

/// Only the first move that breaks the rules is a fault, since the others may follow from it.
pub fn play(
    tokens: &[Token<'_>],
    mut position: Position,
    letters: Letters,
    record: &mut GameRecord,
    faults: &mut Faults<'_>,
) {
    let mut reported = position.rules().is_ok();
    for (index, token) in tokens.iter().enumerate() {
        let meant = match token.kind {
            TokenKind::Number(_) | TokenKind::Nag(_) => continue,
            TokenKind::Comment(text) => {
                record.comment(text);
                continue;
            }
            TokenKind::Pass | TokenKind::Missing => Some((None, position.passed())),
            _ => token.readings(letters).into_iter().flatten().find_map(|written| {
                let mv = position.complete(written.find_meant(&position).ok()?);
                Some((Some(mv), position.after(mv).ok()?))
            }),
        };
        if !reported || (meant.is_none() && index > 0) {
            faults.add(token.text, Problem::BadMove(token.as_bad_move(letters, &position)));
            reported = true;
        }
        let Some((mv, next)) = meant else {
            record.items.push(unread(&tokens[index..], MoveNumber::of(&position), faults.text()));
            return;
        };
        let legality = mv.map(|mv| position.legality(mv));
        let name = match (mv, legality) {
            (None, _) => "--".into(),
            (Some(mv), Some(Legality::Legal)) => position.name_of(mv).into(),
            _ => token.text.into(),
        };
        let illegal = matches!(legality, None | Some(Legality::Illegal(_)));
        record.items.push(Item::Unchecked { mv, name, illegal });
        position = next;
    }
}
