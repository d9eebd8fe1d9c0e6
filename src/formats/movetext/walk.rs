//! This module plays a game's tokens by the rules, through all of its variations.

use shakmaty::{
    Chess, Position as _, Role,
    san::{San, SanPlus, Suffix},
};

use super::{
    Letters, Token, TokenKind,
    token::{after_pass, unread},
};
use crate::{
    chess::{Move, Position, WrittenMove, is_check, is_mate},
    formats::{Item, MoveNumber, Problem, fault::offset},
};

const MAX_DEPTH: usize = 64;
/// `Faults` keeps fewer still. This only bounds the memory of a game that is full of them.
const MAX_PROBLEMS: usize = 64;

/// The main line could go no further than this token and position.
pub struct Stuck {
    pub index: usize,
    pub position: Position,
}

pub struct Walk {
    pub items: Vec<Item>,
    /// These are all but that of being stuck, each with its offset in the text.
    pub problems: Vec<(usize, Problem)>,
    pub stuck: Option<Stuck>,
}

/// This is the main line or a variation, as far as it has been played.
struct Branch {
    now: Chess,
    /// A variation starts from the position before the last move.
    before: Option<Chess>,
    /// The branch's `Item::VariationStart` has this index.
    opened_at: usize,
    takes_nag: bool,
}

struct Walker<'a> {
    walk: Walk,
    branch: Branch,
    outer: Vec<Branch>,
    letters: Letters,
    text: &'a str,
    /// The text's move numbers are this far ahead of the position's. A set-up leaves that open.
    renumbering: Option<u64>,
}

impl Walk {
    pub fn through(tokens: &[Token<'_>], start: &Chess, letters: Letters, text: &str) -> Self {
        let mut walker = Walker {
            walk: Self {
                items: Vec::with_capacity(tokens.len()),
                problems: Vec::new(),
                stuck: None,
            },
            branch: Branch::new(start.clone(), 0),
            outer: Vec::new(),
            letters,
            text,
            renumbering: (*start == Chess::default()).then_some(0),
        };
        let mut index = 0;
        while index < tokens.len() && walker.walk.stuck.is_none() {
            index += walker.take(tokens, index);
        }
        if let Some(last) = tokens.last()
            && !walker.outer.is_empty()
        {
            walker.report(last, Problem::UnclosedVariation);
        }
        while let Some(outer) = walker.outer.pop() {
            walker.return_to(outer);
        }
        walker.walk
    }

    pub fn is_flawless(&self) -> bool {
        self.stuck.is_none() && self.problems.is_empty()
    }
}

impl Branch {
    fn new(now: Chess, opened_at: usize) -> Self {
        Self { now, before: None, opened_at, takes_nag: false }
    }

    fn turn(&self) -> MoveNumber {
        MoveNumber::new(self.now.fullmoves().get(), self.now.turn())
    }
}

impl Walker<'_> {
    /// Takes the token at `index`, and tells how many tokens it has used.
    fn take(&mut self, tokens: &[Token<'_>], index: usize) -> usize {
        let token = &tokens[index];
        match token.kind {
            TokenKind::Number(number) => self.check_number(number, token),
            TokenKind::Comment(text) => self.walk.items.push(Item::Comment(text.into())),
            TokenKind::Nag(nag) if self.branch.takes_nag => self.walk.items.push(Item::Nag(nag)),
            TokenKind::Nag(_) => self.walk.items.push(Item::Comment(token.text.into())),
            TokenKind::VariationStart => return self.open_variation(&tokens[index..]),
            TokenKind::VariationEnd => match self.outer.pop() {
                Some(outer) => self.return_to(outer),
                None => self.report(token, Problem::StrayParenthesis),
            },
            TokenKind::Pass => match after_pass(&self.branch.now) {
                Some(passed) => {
                    self.branch.before = Some(std::mem::replace(&mut self.branch.now, passed));
                    self.add_move(None, SanPlus { san: San::Null, suffix: None });
                }
                None => return self.give_up(tokens, index),
            },
            TokenKind::Word | TokenKind::Written(_) | TokenKind::Missing | TokenKind::Junk(_) => {
                match token.resolve(self.letters, &self.branch.now) {
                    Ok((written, legal)) => self.play(token, written, legal),
                    Err(_) => return self.give_up(tokens, index),
                }
            }
        }
        1
    }

    fn play(&mut self, token: &Token<'_>, written: WrittenMove, legal: shakmaty::Move) {
        if legal.is_promotion() && token.kind == TokenKind::Word && names_no_promotion(written) {
            self.report(token, Problem::UnnamedPromotion(token.label(self.branch.turn())));
        }
        let now = &mut self.branch.now;
        self.branch.before = Some(now.clone());
        let san = match written {
            // It was found without a hint, so it needs none.
            WrittenMove::Normal {
                role: Some(role), from_file: None, from_rank: None, to, ..
            } if role != Role::Pawn => {
                let capture = legal.is_capture();
                San::Normal { role, file: None, rank: None, capture, to, promotion: None }
            }
            _ => San::from_move(now, legal),
        };
        now.play_unchecked(legal);
        let suffix = if !is_check(now) {
            None
        } else if is_mate(now) {
            Some(Suffix::Checkmate)
        } else {
            Some(Suffix::Check)
        };
        self.add_move(Some(legal.into()), SanPlus { san, suffix });
    }

    fn add_move(&mut self, mv: Option<Move>, name: SanPlus) {
        self.walk.items.push(Item::Move { mv, name });
        self.branch.takes_nag = true;
    }

    /// Ends the branch at a token that cannot be played, and tells how many tokens that has used.
    fn give_up(&mut self, tokens: &[Token<'_>], index: usize) -> usize {
        let position = Position::from(self.branch.now.clone());
        if self.outer.is_empty() {
            self.walk.stuck = Some(Stuck { index, position });
            return 1;
        }
        let mut bad_move = tokens[index].as_bad_move(self.letters, &position);
        bad_move.in_variation = true;
        self.report(&tokens[index], Problem::BadMove(bad_move));
        let rest = &tokens[index..][..variation_length(&tokens[index..])];
        self.walk.items.push(unread(rest, self.branch.turn(), self.text));
        rest.len()
    }

    fn open_variation(&mut self, tokens: &[Token<'_>]) -> usize {
        let problem = match self.branch.before.clone() {
            None => Problem::VariationWithoutMove,
            Some(_) if self.outer.len() == MAX_DEPTH => Problem::VariationsTooDeep,
            Some(before) => {
                self.branch.takes_nag = false;
                let inner = Branch::new(before, self.walk.items.len());
                self.outer.push(std::mem::replace(&mut self.branch, inner));
                self.walk.items.push(Item::VariationStart);
                return 1;
            }
        };
        self.report(&tokens[0], problem);
        let whole = &tokens[..tokens.len().min(variation_length(&tokens[1..]) + 2)];
        self.walk.items.push(unread(whole, self.branch.turn(), self.text));
        whole.len()
    }

    fn return_to(&mut self, outer: Branch) {
        let inner = std::mem::replace(&mut self.branch, outer);
        if inner.before.is_some() {
            self.walk.items.push(Item::VariationEnd);
        } else {
            // Other readers refuse a variation without a move.
            self.walk.items.remove(inner.opened_at);
        }
    }

    /// A number out of order is the only trace that lost lines leave, if the rest stays legal.
    fn check_number(&mut self, written: u64, token: &Token<'_>) {
        if !self.outer.is_empty() {
            return;
        }
        let number = self.branch.turn().number();
        let ahead = written.wrapping_sub(number);
        if let Some(was_ahead) = self.renumbering
            && was_ahead != ahead
        {
            self.report(
                token,
                Problem::Misnumbered { due: number.wrapping_add(was_ahead), written },
            );
        }
        self.renumbering = Some(ahead);
    }

    fn report(&mut self, token: &Token<'_>, problem: Problem) {
        let problems = &mut self.walk.problems;
        let is_worst = || problems.iter().all(|(_, other)| other.severity() < problem.severity());
        if problems.len() < MAX_PROBLEMS || is_worst() {
            problems.push((offset(token.text, self.text), problem));
        }
    }
}

fn names_no_promotion(written: WrittenMove) -> bool {
    matches!(
        written,
        WrittenMove::Normal { promotion: None, .. } | WrittenMove::Files { promotion: None, .. }
    )
}

/// Returns how many tokens are left in the variation that these are in.
fn variation_length(tokens: &[Token<'_>]) -> usize {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::VariationStart => depth += 1,
            TokenKind::VariationEnd if depth == 0 => return index,
            TokenKind::VariationEnd => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}
