//! This module cuts movetext into tokens. No word is skipped: what is not understood is passed on
//! as it is.

use super::symbols::{NOVELTY, marks_en_passant, split_signs};
use crate::formats::{
    GameResult,
    movetext::{Token, TokenKind},
    problem::MoveError,
    scan::byte_set,
    text::is_dash,
};

pub struct Movetext<'a> {
    pub tokens: Vec<Token<'a>>,
    pub result: Option<GameResult>,
    /// This follows the result and its comments.
    pub rest: &'a str,
}

/// These bytes end a word.
static ENDS_WORD: [bool; 256] = byte_set(b" \t\n{}();,$*");

struct Lexer<'a> {
    out: Movetext<'a>,
    depth: usize,
}

pub fn lex(text: &str) -> Movetext<'_> {
    let out = Movetext { tokens: Vec::with_capacity(text.len() / 3), result: None, rest: text };
    let mut lexer = Lexer { out, depth: 0 };
    let mut begins_line = true;
    loop {
        let rest = lexer.out.rest;
        let Some(&first) = rest.as_bytes().first() else { return lexer.out };
        match first {
            b' ' | b'\t' | b'\n' | b',' | b'.' => lexer.skip(1),
            b'%' if begins_line => lexer.skip(line_length(rest)),
            b'{' => match rest.find('}') {
                Some(end) => lexer.push(end + 1, TokenKind::Comment(rest[1..end].trim())),
                None => lexer.push(rest.len(), TokenKind::Junk(MoveError::UnclosedComment)),
            },
            b';' => {
                lexer.push(line_length(rest), TokenKind::Comment(rest[1..line_length(rest)].trim()))
            }
            _ if lexer.out.result.is_some() => return lexer.out,
            b'(' if rest.starts_with(EN_PASSANT) => lexer.skip(EN_PASSANT.len()),
            b'(' => {
                lexer.depth += 1;
                lexer.push(1, TokenKind::VariationStart);
            }
            b')' => {
                lexer.depth = lexer.depth.saturating_sub(1);
                lexer.push(1, TokenKind::VariationEnd);
            }
            b'}' => lexer.push(1, TokenKind::Junk(MoveError::StrayBrace)),
            b'$' => lexer.nag(),
            b'0'..=b'9' | b'*' | 0xC2 => lexer.number_or_result(),
            _ => lexer.word(),
        }
        begins_line = first == b'\n';
    }
}

const EN_PASSANT: &str = "(e.p.)";

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

impl<'a> Lexer<'a> {
    fn skip(&mut self, length: usize) {
        self.out.rest = &self.out.rest[length..];
    }

    #[inline(always)]
    fn push(&mut self, length: usize, kind: TokenKind<'a>) {
        self.out.tokens.push(Token { text: &self.out.rest[..length], kind });
        self.skip(length);
    }

    fn nag(&mut self) {
        let number = &self.out.rest[1..][..digits(&self.out.rest[1..])];
        let wrong = TokenKind::Junk(MoveError::NotAGlyph);
        self.push(1 + number.len(), number.parse().map_or(wrong, TokenKind::Nag));
    }

    fn number_or_result(&mut self) {
        let rest = self.out.rest;
        let (number, after) = rest.split_at(digits(rest));
        // Nearly all are move numbers such as `12.`, and no result begins like that.
        if !number.starts_with('0')
            && after.starts_with('.')
            && let Ok(value) = number.parse()
        {
            return self.push(number.len(), TokenKind::Number(value));
        }
        let result = GameResult::parse_prefix(rest.as_bytes())
            .filter(|(_, length)| rest.is_char_boundary(*length));
        let is_number = after
            .as_bytes()
            .first()
            .is_none_or(|next| *next == b'.' || ENDS_WORD[usize::from(*next)]);
        match (result, number.parse()) {
            (Some((_, length)), _) if self.depth > 0 => {
                self.push(length, TokenKind::Comment(&rest[..length]))
            }
            (Some((result, length)), _) => {
                self.out.result = Some(result);
                self.skip(length);
            }
            (None, _) if matches!(number, "00" | "000" | "0000") => self.word(),
            (None, Ok(value)) if is_number || after.starts_with('…') => {
                self.push(number.len(), TokenKind::Number(value))
            }
            (None, _) => self.word(),
        }
    }

    fn word(&mut self) {
        let rest = self.out.rest;
        let bytes = rest.as_bytes();
        let mut length =
            bytes.iter().position(|byte| ENDS_WORD[usize::from(*byte)]).unwrap_or(bytes.len());
        if let [.., b'1' | b'8'] = bytes[..length]
            && let [b'(', b'A'..=b'Z', b')', after @ ..] = &bytes[length..]
        {
            // This is a promotion, as in e8(Q).
            length += 3 + after.iter().take_while(|byte| b"+#!?".contains(byte)).count();
        }
        match bytes[..length] {
            [b'A'..=b'Y' | b'a'..=b'z', .., b'1'..=b'8']
            | [b'A'..=b'Y' | b'a'..=b'z', .., b'1'..=b'8', b'+'] => {
                self.push(length, TokenKind::Word);
            }
            _ => self.unusual_word(&rest[..length]),
        }
    }

    fn unusual_word(&mut self, word: &'a str) {
        if word.starts_with('…') {
            self.skip('…'.len_utf8());
            return;
        }
        let last_kind = self.out.tokens.last().map(|token| token.kind);
        let follows_move = matches!(last_kind, Some(TokenKind::Word | TokenKind::Nag(_)));
        if follows_move && matches!(word, "N" | "TN") {
            self.push(word.len(), TokenKind::Nag(NOVELTY));
            return;
        }
        let unjudged = word.trim_end_matches(['!', '?']);
        if is_pass(unjudged) {
            self.push(unjudged.len(), TokenKind::Pass);
            return;
        }
        let (head, nags) = split_signs(word);
        let is_rule = word.chars().all(is_dash) && word.chars().count() > 2;
        if !(head.is_empty() || is_rule || marks_en_passant(head)) {
            self.out.tokens.push(Token { text: head, kind: TokenKind::Word });
        }
        for nag in nags {
            self.out.tokens.push(Token { text: &word[head.len()..], kind: TokenKind::Nag(nag) });
        }
        self.skip(word.len());
    }
}

/// PGN has no pass, so each program has its own spelling of one.
fn is_pass(word: &str) -> bool {
    let is_two_dashes = word.chars().all(is_dash) && word.chars().count() == 2;
    is_two_dashes || ["Z0", "0000", "@@@@", "<>", "null", "pass"].contains(&word)
}
