//! This module writes a record as CHESSRP3's lines, which end as DOS wants them to.

use super::DUMMY;
use crate::{
    chess::{Board, Color},
    formats::{GameRecord, GameResult, Item, MoveNumber, javachess, pgn},
};

const PIECES_A_LINE: usize = 8;

pub fn write(record: &GameRecord) -> String {
    let mut lines = heading(record);
    let mut turn = MoveNumber::new(1, record.start.turn());
    let mut has_moves = false;
    // White's move waits here until it is known whether Black's shares its record.
    let mut white: Option<String> = None;
    let mut items = record
        .main_line()
        .map(|(_, item)| item)
        .filter(|it| !matches!(it, Item::Nag(_)))
        .peekable();
    while let Some(item) = items.next() {
        let name = match item {
            Item::Move { name, .. } => name.to_string(),
            Item::Unchecked { mv: Some(_), name, .. } => name.to_string(),
            Item::Unchecked { mv: None, .. } => DUMMY.into(),
            Item::Comment(text) => {
                lines.push(format!("* {}", one_line(text)));
                continue;
            }
            _ => continue,
        };
        let name = name.replace('O', "0").replace('#', "+");
        let comment = match items
            .next_if(|next| matches!(next, Item::Comment(text) if reads_as_prose(text)))
        {
            Some(Item::Comment(text)) => one_line(text),
            _ => String::new(),
        };
        let goes_on = items.peek().is_some_and(|next| next.is_move());
        let mut push = |white: &str, black: &str| {
            lines.push(format!("{:<3} {white:<7} {black:<7} {comment}", turn.number()));
        };
        match turn.color() {
            Color::White if comment.is_empty() && goes_on => white = Some(name),
            Color::White if comment.is_empty() && items.peek().is_none() => push(&name, ""),
            Color::White => push(&name, DUMMY),
            Color::Black => push(white.take().as_deref().unwrap_or(DUMMY), &name),
        }
        turn = turn.next();
        has_moves = true;
    }
    if !has_moves && turn.color() == Color::Black {
        lines.push(format!("1   {DUMMY}"));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\r\n"]).collect()
}

/// Returns the title, the other tags in comment records, and any set-up.
fn heading(record: &GameRecord) -> Vec<String> {
    let mut lines = vec![format!(">{}", one_line(record.tag("Event").unwrap_or_default()))];
    let result = (record.result != GameResult::Open).then_some(("Result", record.result.as_str()));
    for (name, value) in record.known_tags().filter(|(name, _)| *name != "Event").chain(result) {
        let mut line = String::from("* ");
        pgn::write_tag(name, value, &mut line);
        lines.push(line);
    }
    let board = record.start.board();
    if *board != Board::new() {
        let word = |(square, piece)| format!("{}{square}", javachess::piece_name(piece));
        let words: Vec<String> = board.iter().map(word).collect();
        lines.push("$".into());
        lines.extend(words.chunks(PIECES_A_LINE).map(|some| some.join(" ")));
        lines.push("$".into());
    }
    lines
}

/// Tells whether a comment can stand after a move without being taken for a sign or a result.
fn reads_as_prose(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let (head, _) = pgn::split_signs(first);
    !head.is_empty() && !pgn::marks_en_passant(head) && GameResult::parse(text).is_none()
}

fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
