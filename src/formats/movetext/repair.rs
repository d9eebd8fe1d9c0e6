//! Looks for the misprint in a game: one move's piece letter, or the file or rank it starts from.

use shakmaty::{Chess, Position as _, san::SanPlus};

use super::{Letters, Token, TokenKind, spelling};
use crate::{
    chess::{File, Move, Rank, Role, WrittenMove},
    formats::{Fault, MoveNumber},
};

/// A search that would try more moves than this finds nothing. Real games need a few thousand.
const MAX_TRIED_MOVES: usize = 200_000;
const MAX_SUGGESTIONS: usize = 4;

pub struct Repair {
    /// That of the token to change.
    pub index: usize,
    pub turn: MoveNumber,
    pub mv: Move,
    /// As `19...Nxd5`.
    pub label: String,
}

/// The small changes, each of which makes the whole main line legal. The misprint may be a legal
/// move, well before the one that fails.
pub fn candidates(tokens: &[Token<'_>], start: &Chess, letters: Letters) -> Vec<Repair> {
    let moves = main_line(tokens);
    let mut budget = MAX_TRIED_MOVES;
    let mut repairs = Vec::new();
    let mut chess = start.clone();
    for (ply, &(index, token)) in moves.iter().enumerate() {
        let as_written = token.resolve(letters, &chess).ok().map(|(_, legal)| legal);
        let mut tried = Vec::from_iter(as_written);
        for legal in small_changes(token, letters).iter().flat_map(|it| it.find_legal(&chess)) {
            if tried.contains(&legal) {
                continue;
            }
            tried.push(legal);
            let mut trial = chess.clone();
            let name = SanPlus::from_move_and_play_unchecked(&mut trial, legal);
            let later = moves[ply + 1..].iter().take(budget).map_while(|(_, token)| {
                token.resolve(letters, &trial).ok().map(|(_, legal)| trial.play_unchecked(legal))
            });
            let reached = later.count();
            budget = budget.saturating_sub(reached + 1);
            if budget == 0 {
                return Vec::new();
            }
            if ply + 1 + reached == moves.len() {
                let turn = MoveNumber::new(chess.fullmoves().get(), chess.turn());
                repairs.push(Repair {
                    index,
                    turn,
                    mv: legal.into(),
                    label: format!("{turn}{name}"),
                });
            }
        }
        let Some(legal) = as_written else { break };
        chess.play_unchecked(legal);
    }
    repairs
}

/// Adds what the search found to the fault's message.
pub fn suggest(repairs: &[Repair], tokens: &[Token<'_>], fault: &mut Fault) {
    match repairs {
        [] => {}
        [only] => {
            let old = tokens[only.index].label(only.turn);
            let what = fault.message.rsplit_once("; ").map_or(&*fault.message, |(what, _)| what);
            fault.message =
                format!("{what}; {} in place of {old} makes the whole game legal", only.label);
            fault.repair = Some(only.label.clone());
        }
        several => {
            let nearest = several.iter().rev().take(MAX_SUGGESTIONS);
            let labels: Vec<&str> = nearest.map(|repair| repair.label.as_str()).collect();
            fault.message += &format!(" ({} would each do)", labels.join(" or "));
        }
    }
}

/// Whatever stands for a move in the main line, with its index.
fn main_line<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<(usize, &'t Token<'a>)> {
    let mut depth = 0_usize;
    let is_move = |(_, token): &(usize, &Token<'_>)| {
        match token.kind {
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth = depth.saturating_sub(1),
            TokenKind::Number(_) | TokenKind::Comment(_) | TokenKind::Nag(_) => {}
            TokenKind::Word | TokenKind::Written(_) | TokenKind::Pass | TokenKind::Junk(_) => {
                return depth == 0;
            }
        }
        false
    };
    tokens.iter().enumerate().filter(is_move).collect()
}

fn small_changes(token: &Token<'_>, letters: Letters) -> Vec<WrittenMove> {
    let written = token.readings(letters).into_iter().flatten().next();
    let mistyped =
        || spelling::with_any_letter(token.text, letters).filter(|_| token.kind == TokenKind::Word);
    let Some(WrittenMove::Normal { role, from_file, from_rank, to, promotion }) =
        written.or_else(mistyped)
    else {
        return Vec::new();
    };
    let step = |role, from_file, from_rank| WrittenMove::Normal {
        role,
        from_file,
        from_rank,
        to,
        promotion,
    };
    // A pawn's file stands where a piece has its letter.
    let is_short_pawn_move = role == Some(Role::Pawn) && from_rank.is_none();
    let hinted_file = from_file.filter(|_| !is_short_pawn_move);
    let mut changes = Vec::new();
    if role.is_some() {
        changes.extend(Role::ALL.map(|other| step(Some(other), hinted_file, from_rank)));
    }
    if written.is_some() {
        changes.extend(File::ALL.map(|file| step(role, Some(file), from_rank)));
        changes.extend(Rank::ALL.map(|rank| step(role, from_file, Some(rank))));
    }
    changes
}
