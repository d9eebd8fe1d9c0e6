//! Plays a game's tokens by the rules, through all of its variations.

use shakmaty::{
    Chess, Position as _, Role,
    san::{San, SanPlus, Suffix},
};

use super::{Letters, Token, TokenKind, offset, unread};
use crate::{
    chess::{Position, WrittenMove},
    formats::{Fault, Item, MoveNumber, Severity},
};

const MAX_DEPTH: usize = 64;
/// `Faults` keeps fewer still; this only saves the work of wording them.
const MAX_FAULTS: usize = 64;

/// Where the main line could go no further.
pub struct Stuck {
    pub index: usize,
    pub position: Position,
}

pub struct Walk {
    pub items: Vec<Item>,
    /// All but that of being stuck, each with its offset in the text.
    pub faults: Vec<(usize, Fault)>,
    pub stuck: Option<Stuck>,
}

#[derive(Clone)]
struct Line {
    now: Chess,
    /// The position before the line's last move, from which a variation starts.
    before: Option<Chess>,
    /// The index of its `Item::VariationStart`.
    opened_at: usize,
    takes_nag: bool,
}

struct Walker<'a> {
    walk: Walk,
    line: Line,
    outer: Vec<Line>,
    letters: Letters,
    text: &'a str,
    /// How far the text's move numbers are ahead of the position's. A set-up leaves that open.
    renumbering: Option<u64>,
}

impl Walk {
    pub fn through(tokens: &[Token<'_>], start: &Chess, letters: Letters, text: &str) -> Self {
        let walk =
            Self { items: Vec::with_capacity(tokens.len()), faults: Vec::new(), stuck: None };
        let renumbering = (*start == Chess::default()).then_some(0);
        let line = Line::new(start.clone(), 0);
        let mut walker = Walker { walk, line, outer: Vec::new(), letters, text, renumbering };
        let mut index = 0;
        while index < tokens.len() && walker.walk.stuck.is_none() {
            index += walker.take(tokens, index);
        }
        if let (Some(last), false) = (tokens.last(), walker.outer.is_empty()) {
            walker.say(last, Severity::Fault, |_| "a variation is never closed; add its )".into());
        }
        while walker.close() {}
        walker.walk
    }

    pub fn is_flawless(&self) -> bool {
        self.stuck.is_none() && self.faults.is_empty()
    }
}

impl Line {
    fn new(now: Chess, opened_at: usize) -> Self {
        Self { now, before: None, opened_at, takes_nag: false }
    }

    fn turn(&self) -> MoveNumber {
        MoveNumber::new(self.now.fullmoves().get(), self.now.turn())
    }
}

impl Walker<'_> {
    /// Takes the token at `index`, and tells how many it has used.
    fn take(&mut self, tokens: &[Token<'_>], index: usize) -> usize {
        let token = &tokens[index];
        match token.kind {
            TokenKind::Number(number) => self.check_number(number, token),
            TokenKind::Comment(text) => self.walk.items.push(Item::Comment(text.into())),
            TokenKind::Nag(number) if self.line.takes_nag => {
                self.walk.items.push(Item::Nag(number))
            }
            TokenKind::Nag(_) => self.walk.items.push(Item::Comment(token.text.into())),
            TokenKind::Open => return self.open(&tokens[index..]),
            TokenKind::Close if self.close() => {}
            TokenKind::Close => self.say(token, Severity::Fault, |_| {
                "this ) closes nothing; add its ( or take it out".into()
            }),
            TokenKind::Word | TokenKind::Written(_) if self.play(token) => {}
            TokenKind::Pass if !self.outer.is_empty() && self.pass() => {}
            _ if self.outer.is_empty() => {
                self.walk.stuck = Some(Stuck { index, position: self.line.now.clone().into() });
            }
            _ => {
                self.say(token, Severity::Fault, |walker| {
                    let position = walker.line.now.clone().into();
                    format!("in a variation, {}", token.complaint(walker.letters, &position))
                });
                let rest = &tokens[index..][..until_close(&tokens[index..])];
                self.walk.items.push(unread(rest, self.line.turn(), self.text));
                return rest.len();
            }
        }
        1
    }

    fn play(&mut self, token: &Token<'_>) -> bool {
        let Ok((written, legal)) = token.resolve(self.letters, &self.line.now) else {
            return false;
        };
        if legal.is_promotion() && token.kind == TokenKind::Word && names_no_promotion(written) {
            self.say(token, Severity::Note, |walker| {
                format!(
                    "{} names no piece to promote to; a queen is taken",
                    token.label(walker.line.turn())
                )
            });
        }
        let now = &mut self.line.now;
        self.line.before = Some(now.clone());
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
        let suffix = now
            .is_check()
            .then(|| if now.legal_moves().is_empty() { Suffix::Checkmate } else { Suffix::Check });
        self.walk.items.push(Item::Move { mv: Some(legal.into()), name: SanPlus { san, suffix } });
        self.line.takes_nag = true;
        true
    }

    /// Annotators pass in a variation to show a threat.
    fn pass(&mut self) -> bool {
        let Ok(passed) = Position::from(self.line.now.clone()).passed().rules().cloned() else {
            return false;
        };
        self.line.before = Some(std::mem::replace(&mut self.line.now, passed));
        self.walk
            .items
            .push(Item::Move { mv: None, name: SanPlus { san: San::Null, suffix: None } });
        self.line.takes_nag = true;
        true
    }

    fn open(&mut self, tokens: &[Token<'_>]) -> usize {
        let why = match self.line.before.clone() {
            None => "a variation follows no move; put it after the move that it stands for",
            Some(_) if self.outer.len() == MAX_DEPTH => {
                "variations are nested beyond the limit of 64 levels; the deeper ones are kept as a comment"
            }
            Some(before) => {
                self.line.takes_nag = false;
                let inner = Line::new(before, self.walk.items.len());
                self.outer.push(std::mem::replace(&mut self.line, inner));
                self.walk.items.push(Item::VariationStart);
                return 1;
            }
        };
        self.say(&tokens[0], Severity::Fault, |_| why.into());
        let whole = &tokens[..tokens.len().min(until_close(&tokens[1..]) + 2)];
        self.walk.items.push(unread(whole, self.line.turn(), self.text));
        whole.len()
    }

    fn close(&mut self) -> bool {
        let Some(outer) = self.outer.pop() else { return false };
        let inner = std::mem::replace(&mut self.line, outer);
        if inner.before.is_some() {
            self.walk.items.push(Item::VariationEnd);
        } else {
            // Other readers refuse a variation without a move.
            self.walk.items.remove(inner.opened_at);
        }
        true
    }

    /// A number out of step is the only trace that lost lines leave, if the rest stays legal.
    fn check_number(&mut self, number: u64, token: &Token<'_>) {
        if !self.outer.is_empty() {
            return;
        }
        let turn = self.line.turn();
        let ahead = number.wrapping_sub(turn.number());
        if let Some(was) = self.renumbering.replace(ahead).filter(|was| *was != ahead) {
            let due = turn.number().wrapping_add(was);
            self.say(token, Severity::Note, |_| {
                format!(
                    "move {due} is numbered {number}; see whether moves are missing or repeated"
                )
            });
        }
    }

    fn say(
        &mut self,
        token: &Token<'_>,
        severity: Severity,
        message: impl FnOnce(&Self) -> String,
    ) {
        let faults = &self.walk.faults;
        if faults.len() < MAX_FAULTS || faults.iter().all(|(_, other)| other.severity < severity) {
            let fault = Fault::new(0, severity, message(self));
            self.walk.faults.push((offset(token.text, self.text), fault));
        }
    }
}

fn names_no_promotion(written: WrittenMove) -> bool {
    matches!(
        written,
        WrittenMove::Normal { promotion: None, .. } | WrittenMove::Files { promotion: None, .. }
    )
}

/// How many tokens are left in the variation that these are in.
fn until_close(tokens: &[Token<'_>]) -> usize {
    let mut depth = 1_usize;
    let closes = |token: &Token<'_>| {
        depth = depth + usize::from(token.kind == TokenKind::Open)
            - usize::from(token.kind == TokenKind::Close);
        depth == 0
    };
    tokens.iter().position(closes).unwrap_or(tokens.len())
}
