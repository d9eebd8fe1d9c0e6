//! This module looks for the misprint in a game: one move's piece letter, or the file or rank it
//! starts from.

use shakmaty::{Chess, Position as _, san::SanPlus};

use super::{Letters, Token, TokenKind, spelling, token::after_pass};
use crate::{
    chess::{File, Move, Rank, Role, WrittenMove},
    formats::{MoveNumber, problem::Repair},
};

/// A search that would try more moves than this finds nothing. Real games need a few thousand.
const MAX_TRIED_MOVES: usize = 200_000;

pub struct Candidate {
    /// The token at this index is the one to change.
    pub index: usize,
    pub mv: Move,
    pub repair: Repair,
}

impl Candidate {
    /// Returns the tokens with the move changed, and with the comment after it and its signs.
    pub fn apply<'a>(&self, tokens: &[Token<'a>], comment: &'a str) -> Vec<Token<'a>> {
        let later = tokens[self.index + 1..].iter();
        let signs = later.take_while(|token| matches!(token.kind, TokenKind::Nag(_))).count();
        let mut mended = tokens.to_vec();
        mended[self.index].kind = TokenKind::Written(self.mv.into());
        let comment = Token { text: tokens[self.index].text, kind: TokenKind::Comment(comment) };
        mended.insert(self.index + 1 + signs, comment);
        mended
    }
}

/// Returns the small changes, each of which makes the whole main line legal. The misprint may be a
/// legal move, well before the one that fails.
pub fn candidates(tokens: &[Token<'_>], start: &Chess, letters: Letters) -> Vec<Candidate> {
    let moves = main_line(tokens);
    let mut budget = MAX_TRIED_MOVES;
    let mut candidates = Vec::new();
    let mut chess = start.clone();
    for (ply, &(index, token)) in moves.iter().enumerate() {
        let later = &moves[ply + 1..];
        for legal in other_moves(token, letters, &chess) {
            let mut trial = chess.clone();
            let name = SanPlus::from_move_and_play_unchecked(&mut trial, legal);
            let mut reached = 0;
            while reached < later.len() && play(later[reached].1, letters, &mut trial) {
                reached += 1;
            }
            budget = budget.saturating_sub(reached + 1);
            if budget == 0 {
                return Vec::new();
            }
            if reached == later.len() {
                let turn = MoveNumber::new(chess.fullmoves().get(), chess.turn());
                let repair = Repair { old: token.label(turn), new: format!("{turn}{name}") };
                candidates.push(Candidate { index, mv: legal.into(), repair });
            }
        }
        if !play(token, letters, &mut chess) {
            break;
        }
    }
    candidates
}

/// Plays the token's move or pass, and tells whether it was legal.
fn play(token: &Token<'_>, letters: Letters, chess: &mut Chess) -> bool {
    if let Ok((_, legal)) = token.resolve(letters, chess) {
        chess.play_unchecked(legal);
    } else if token.kind == TokenKind::Pass
        && let Some(passed) = after_pass(chess)
    {
        *chess = passed;
    } else {
        return false;
    }
    true
}

/// Returns whatever stands for a move in the main line, with its index.
fn main_line<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<(usize, &'t Token<'a>)> {
    let mut moves = Vec::new();
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::VariationStart => depth += 1,
            TokenKind::VariationEnd => depth = depth.saturating_sub(1),
            TokenKind::Number(_) | TokenKind::Comment(_) | TokenKind::Nag(_) => {}
            _ if depth == 0 => moves.push((index, token)),
            _ => {}
        }
    }
    moves
}

/// Returns the legal moves that differ from the token's by one small change.
fn other_moves(token: &Token<'_>, letters: Letters, chess: &Chess) -> Vec<shakmaty::Move> {
    let as_written = token.resolve(letters, chess).ok().map(|(_, legal)| legal);
    let mut moves = Vec::new();
    for changed in small_changes(token, letters) {
        if let Ok(legal) = changed.find_legal(chess)
            && Some(legal) != as_written
            && !moves.contains(&legal)
        {
            moves.push(legal);
        }
    }
    moves
}

fn small_changes(token: &Token<'_>, letters: Letters) -> Vec<WrittenMove> {
    let written = token.readings(letters).into_iter().flatten().next();
    let meant = match written {
        None if token.kind == TokenKind::Word => spelling::with_any_letter(token.text),
        _ => written,
    };
    let Some(WrittenMove::Normal { role, from_file, from_rank, to, promotion }) = meant else {
        return Vec::new();
    };
    let changed = |role, from_file, from_rank| WrittenMove::Normal {
        role,
        from_file,
        from_rank,
        to,
        promotion,
    };
    let mut changes = Vec::new();
    if role.is_some() {
        // A pawn's file stands where a piece has its letter.
        let is_short_pawn_move = role == Some(Role::Pawn) && from_rank.is_none();
        let hinted_file = if is_short_pawn_move { None } else { from_file };
        changes.extend(Role::ALL.map(|other| changed(Some(other), hinted_file, from_rank)));
    }
    if written.is_some() {
        changes.extend(File::ALL.map(|file| changed(role, Some(file), from_rank)));
        changes.extend(Rank::ALL.map(|rank| changed(role, from_file, Some(rank))));
    }
    changes
}
