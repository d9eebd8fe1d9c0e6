//! This module tells the language of a game's piece letters, by which one makes its moves legal.

use std::cmp::Reverse;

use clap::ValueEnum;
use shakmaty::Chess;

use super::{Letters, Token, TokenKind, spelling, walk::Walk};
use crate::{
    chess::{Role, WrittenMove},
    formats::{Problem, fault::Faults},
};

/// This many words tell the language of any real game.
const MAX_WORDS: usize = 400;

/// Walks through the game in the language that suits it best.
pub fn walk(tokens: &[Token<'_>], start: &Chess, faults: &mut Faults<'_>) -> (Letters, Walk) {
    let text = faults.text();
    let english = Walk::through(tokens, start, Letters::English, text);
    // A Dutch knight's move can pass for that of an English pawn.
    let may_be_dutch = words(tokens).any(|word| word.starts_with('P'));
    if english.is_flawless() && !may_be_dutch {
        return (Letters::English, english);
    }
    let mut walks: Vec<(Letters, Walk)> = better_than_english(tokens)
        .into_iter()
        .map(|letters| (letters, Walk::through(tokens, start, letters, text)))
        .collect();
    walks.push((Letters::English, english));
    let best = walks.iter().position(|(_, walk)| walk.stuck.is_none()).unwrap_or(0);
    let (taken, walk) = walks.remove(best);
    let is_rival = |other: &Walk| other.is_flawless() && other.items != walk.items;
    if let Some((other, _)) = walks.iter().find(|(_, other)| is_rival(other)) {
        let problem = Problem::AssumedLetters { taken: taken.language(), other: other.language() };
        faults.add(tokens.first().map_or(text, |token| token.text), problem);
    }
    (taken, walk)
}

/// Tells the language by the words alone, for a game whose moves cannot be checked.
pub fn likeliest(tokens: &[Token<'_>]) -> Letters {
    better_than_english(tokens).first().copied().unwrap_or(Letters::English)
}

/// Returns the languages that explain more of the words than English does, with the best first.
fn better_than_english(tokens: &[Token<'_>]) -> Vec<Letters> {
    let explained =
        |letters| words(tokens).take(MAX_WORDS).filter(|word| is_explained(word, letters)).count();
    let by_english = explained(Letters::English);
    let mut counts: Vec<(Letters, usize)> =
        Letters::value_variants().iter().map(|letters| (*letters, explained(*letters))).collect();
    counts.retain(|(_, count)| *count > by_english);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.into_iter().map(|(letters, _)| letters).collect()
}

/// A pawn is so seldom given its letter that `Pf3` speaks only for Dutch.
fn is_explained(word: &str, letters: Letters) -> bool {
    spelling::readings(word, letters).into_iter().flatten().any(|written| match written {
        WrittenMove::Normal { role: Some(Role::Pawn), .. } => !word.starts_with('P'),
        _ => true,
    })
}

fn words<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|token| matches!(token.kind, TokenKind::Word)).map(|token| token.text)
}
