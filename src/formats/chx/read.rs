//! This module turns one game's records into a `GameRecord`.

use super::is_dummy;
use crate::{
    chess::{Board, Color, Piece, Position, Square},
    formats::{
        GameRecord, GameResult, Problem,
        fault::{Faults, excerpt},
        javachess,
        movetext::{self, MoveOptions, Token, TokenKind},
        pgn,
        problem::MoveError,
    },
};

/// Further tags stay comments, so that thousands of them are still read quickly.
const MAX_TAGS: usize = 64;

#[derive(Default)]
struct Reader<'a> {
    record: GameRecord,
    tokens: Vec<Token<'a>>,
    set_up: Option<Board>,
    /// This is the `$` record of a set-up that is not yet closed.
    open_set_up: Option<&'a str>,
    set_up_is_broken: bool,
    /// Who began and whose move is due are unknown before the first move.
    first: Option<Color>,
    due: Option<Color>,
    /// This is set if a dummy has stood in White's place before any move.
    white_waits: bool,
}

/// Returns `None` if the text has neither moves nor a set-up nor a title.
pub fn read(options: MoveOptions, faults: &mut Faults<'_>) -> Option<GameRecord> {
    let text = faults.text();
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let last_record = lines.iter().rposition(|line| after_counter(line).is_some_and(has_moves));
    let mut reader = Reader::default();
    for (index, line) in lines.into_iter().enumerate() {
        reader.read_line(line, last_record.is_none_or(|last| index >= last), faults);
    }
    if let Some(line) = reader.open_set_up {
        faults.add(line, Problem::UnclosedSetUp);
    }
    let Reader { mut record, tokens, set_up, first, .. } = reader;
    if last_record.is_none() && set_up.is_none() && !text.lines().any(|it| it.starts_with('>')) {
        faults.add(text, Problem::NoMoveRecords);
        return None;
    }
    let first = first.unwrap_or(Color::from_white(!reader.white_waits));
    record.start = Position::from_board(set_up.unwrap_or_default(), first);
    if reader.set_up_is_broken {
        // The moves would be played on a board that lacks a piece.
        record.comment(&format!("Not read: {text}"));
    } else {
        movetext::read(&tokens, &mut record, options, faults);
    }
    Some(record)
}

/// Returns the fields of a move record. The counter may have a dot, and then needs no space.
fn after_counter(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(|c: char| c.is_ascii_digit())?;
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    match rest.strip_prefix(['.', ')', ':']) {
        Some(_) if rest.starts_with("..") => Some(rest),
        Some(rest) => Some(rest),
        None => (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest),
    }
}

fn has_moves(fields: &str) -> bool {
    let (white, _) = next_word(fields);
    is_dummy(white) || movetext::looks_like_move(white)
}

fn next_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str, is_last: bool, faults: &mut Faults<'_>) {
        let fields = after_counter(line);
        if let Some(title) = line.strip_prefix('>') {
            match self.record.tag("Event") {
                None => self.record.set_tag("Event", title.trim()),
                Some(_) => self.comment(title),
            }
        } else if let Some(comment) = line.strip_prefix('*') {
            self.comment_or_tag(comment.trim());
        } else if let Some(words) = line.strip_prefix('$') {
            self.open_set_up = self.open_set_up.xor(Some(line));
            self.set_up.get_or_insert_with(Board::empty);
            if placement(next_word(words).0).is_some() {
                self.place_pieces(words, faults);
            } else {
                self.comment(words.trim_matches('$'));
            }
        } else if self.open_set_up.is_some() {
            self.place_pieces(line, faults);
        } else if let Some(fields) = fields.filter(|fields| has_moves(fields)) {
            self.read_moves(fields, is_last);
        } else if movetext::begins_moves(line) && GameResult::parse(line).is_none() {
            self.tokens.push(Token { text: line, kind: TokenKind::Junk(MoveError::NoCounter) });
        } else if self.due.is_some() {
            match fields.map(str::trim) {
                Some(fields) if !is_last && !fields.is_empty() => self.read_moves(fields, false),
                _ => self.comment_or_result(fields.unwrap_or(line)),
            }
        } else if fields
            .is_some_and(|fields| fields.split_whitespace().nth(1).is_some_and(movetext::is_move))
        {
            self.read_moves(fields.unwrap_or(line), is_last);
        }
        // Any other line above the first move is a heading.
    }

    fn read_moves(&mut self, fields: &'a str, is_last: bool) {
        let mut rest = fields;
        for color in Color::ALL {
            let (word, after) = next_word(rest);
            // Only the last record may go from White's move straight to its comment.
            let is_prose = color == Color::Black
                && is_last
                && !is_dummy(word)
                && !movetext::looks_like_move(word);
            if word.is_empty() || is_prose {
                break;
            }
            rest = after;
            if is_dummy(word) {
                self.white_waits |= color == Color::White && next_word(rest).0.is_empty();
                continue;
            }
            self.first.get_or_insert(color);
            let was_due = self.due.replace(!color);
            if was_due == Some(!color) {
                self.tokens.push(Token { text: &word[..0], kind: TokenKind::Missing });
            }
            let (head, nags) = pgn::split_signs(word);
            self.tokens.push(Token {
                text: if head.is_empty() { word } else { head },
                kind: TokenKind::Word,
            });
            self.annotate(word, nags);
            rest = self.read_detached_signs(rest);
        }
        self.comment_or_result(rest);
    }

    /// Reads any `e.p.`, `+` or `!?` that stands apart from its move.
    fn read_detached_signs(&mut self, mut text: &'a str) -> &'a str {
        loop {
            let (word, rest) = next_word(text);
            let (head, nags) = pgn::split_signs(word);
            let is_sign = head.is_empty() && word.starts_with(['+', '#', '!', '?']);
            if !is_sign && !pgn::marks_en_passant(head) {
                return text;
            }
            self.annotate(word, nags);
            text = rest;
        }
    }

    fn annotate(&mut self, text: &'a str, nags: Vec<u8>) {
        self.tokens.extend(nags.into_iter().map(|nag| Token { text, kind: TokenKind::Nag(nag) }));
    }

    fn place_pieces(&mut self, words: &str, faults: &mut Faults<'_>) {
        let board = self.set_up.get_or_insert_with(Board::empty);
        for word in words.split(|c: char| c.is_whitespace() || c == ',').filter(|it| !it.is_empty())
        {
            let problem = match placement(word) {
                Some((piece, square)) if !board.occupied().contains(square) => {
                    board.set_piece_at(square, piece);
                    continue;
                }
                Some(_) => Problem::SquareTaken(excerpt(word)),
                None => Problem::NotAPlacement(excerpt(word)),
            };
            self.set_up_is_broken = true;
            faults.add(word, problem);
            return;
        }
    }

    /// The writer keeps PGN's tags in comment records.
    fn comment_or_tag(&mut self, text: &'a str) {
        let may_be_tag = self.due.is_none() && self.record.tags.len() < MAX_TAGS;
        match pgn::read_quoted_tag(text) {
            Some((name, value)) if may_be_tag && name != "FEN" => match GameResult::parse(&value) {
                Some(result) if name == "Result" => self.record.result = result,
                _ => self.record.set_tag(&name, &value),
            },
            _ => self.comment(text),
        }
    }

    fn comment_or_result(&mut self, text: &'a str) {
        match GameResult::parse(text).filter(|result| *result != GameResult::Open) {
            Some(result) => self.record.result = result,
            None => self.comment(text),
        }
    }

    fn comment(&mut self, text: &'a str) {
        let text = text.trim();
        if !text.is_empty() {
            self.tokens.push(Token { text, kind: TokenKind::Comment(text) });
        }
    }
}

fn placement(word: &str) -> Option<(Piece, Square)> {
    let (piece, square) = word.split_at_checked(2)?;
    Some((javachess::piece(piece)?, square.to_ascii_lowercase().parse().ok()?))
}
