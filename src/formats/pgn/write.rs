//! This module writes PGN's export format.

use super::{ROSTER, symbols::symbol_of, tags::is_in_name};
use crate::{
    chess::{Color, Position},
    formats::{GameRecord, Item, MoveNumber, fen},
};

/// The standard wants lines of fewer than 80 characters.
const MAX_LINE: usize = 79;

/// Returns the game and a blank line. PGN has no illegal moves, so from the first of them on the
/// moves stand in a comment. Nothing in it is a control code that a terminal would obey.
pub fn to_pgn(record: &GameRecord) -> String {
    if let Some(text) = &record.other_variant {
        let is_code = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        return text.trim().replace(is_code, " ") + "\n\n";
    }
    let mut out = String::with_capacity(400 + 8 * record.items.len());
    write_tags(record, &mut out);
    out.push('\n');
    let mut lines = Lines::new(&mut out, MAX_LINE);
    write_moves(&record.items, MoveNumber::of(&record.start), &mut lines);
    lines.word(|out| *out += record.result.as_str());
    out + "\n\n"
}

fn write_tags(record: &GameRecord, out: &mut String) {
    let find = |name| record.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value);
    for (name, unknown) in ROSTER {
        let value = find(name).map_or(unknown, String::as_str);
        write_tag(name, if name == "Result" { record.score() } else { value }, out);
    }
    let is_chess960 = record.start.is_chess960();
    if is_chess960 {
        write_tag("Variant", "Chess960", out);
    }
    if find("FEN").is_some() || record.start != Position::default() {
        write_tag("SetUp", "1", out);
        write_tag("FEN", &fen::write(&record.start, record), out);
    }
    for (name, value) in &record.tags {
        let is_written = match name.as_str() {
            "SetUp" | "FEN" => true,
            "Variant" => is_chess960,
            _ => ROSTER.iter().any(|(known, _)| known == name),
        };
        if !is_written {
            write_tag(name, value, out);
        }
    }
}

pub fn write_tag(name: &str, value: &str, out: &mut String) {
    out.push('[');
    // A name from a saved game can be any text.
    out.extend(name.bytes().map(|byte| if is_in_name(byte) { char::from(byte) } else { '_' }));
    *out += " \"";
    for c in value.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            _ if c.is_control() => out.push(' '),
            _ => out.push(c),
        }
    }
    *out += "\"]\n";
}

fn write_moves(items: &[Item], mut turn: MoveNumber, lines: &mut Lines<'_>) {
    let mut outer = Vec::new();
    let mut needs_number = true;
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Move { name, .. } => {
                lines.word(|out| {
                    if needs_number || turn.color() == Color::White {
                        push_number(turn.number(), out);
                        *out += turn.color().fold_wb(". ", "... ");
                    }
                    name.append_to_string(out);
                });
                turn = turn.next();
            }
            Item::Unchecked { illegal, .. } => {
                let why = if *illegal { "Illegal from here:" } else { "Outside the rules:" };
                lines.comment(&format!("{why} {}", as_prose(&items[index..], turn)));
                return;
            }
            Item::Comment(text) => lines.comment(text),
            Item::Nag(number) => lines.word(|out| {
                out.push('$');
                push_number(u64::from(*number), out);
            }),
            Item::VariationStart => {
                outer.push(turn);
                turn = turn.previous();
                lines.open('(');
            }
            Item::VariationEnd => {
                turn = outer.pop().unwrap_or(turn);
                lines.close(')');
            }
        }
        needs_number = !matches!(item, Item::Move { .. } | Item::Nag(_));
    }
}

/// Returns moves and notes on one line, for a comment.
fn as_prose(items: &[Item], mut turn: MoveNumber) -> String {
    let mut text = String::new();
    let mut lines = Lines::new(&mut text, usize::MAX);
    let mut outer = Vec::new();
    let mut needs_number = true;
    for item in items {
        let mut name = |name: &dyn std::fmt::Display| {
            let numbered = needs_number || turn.color() == Color::White;
            let number = if numbered { turn.to_string() } else { String::new() };
            lines.word(|out| *out += &format!("{number}{name}"));
            turn = turn.next();
        };
        match item {
            Item::Move { name: legal, .. } => name(legal),
            Item::Unchecked { name: written, .. } => name(written),
            Item::Comment(text) => lines.word(|out| *out += text),
            Item::Nag(number) => match symbol_of(*number) {
                Some(symbol) => lines.word(|out| *out += symbol),
                None => lines.word(|out| *out += &format!("${number}")),
            },
            Item::VariationStart => {
                outer.push(turn);
                turn = turn.previous();
                lines.open('(');
            }
            Item::VariationEnd => {
                turn = outer.pop().unwrap_or(turn);
                lines.close(')');
            }
        }
        needs_number = matches!(item, Item::Comment(_) | Item::VariationStart | Item::VariationEnd);
    }
    text
}

/// This is several times quicker than `write!`, and a third of all words are numbers.
fn push_number(number: u64, out: &mut String) {
    if number >= 10 {
        push_number(number / 10, out);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// This fills lines with words.
struct Lines<'a> {
    out: &'a mut String,
    width: usize,
    line_start: usize,
    /// The line may still be broken at the space before the last word.
    last_space: Option<usize>,
    /// This is set if the next word follows without a space.
    joined: bool,
}

impl<'a> Lines<'a> {
    fn new(out: &'a mut String, width: usize) -> Self {
        Self { line_start: out.len(), out, width, last_space: None, joined: true }
    }

    fn word(&mut self, write: impl FnOnce(&mut String)) {
        if !std::mem::take(&mut self.joined) {
            self.last_space = Some(self.out.len());
            self.out.push(' ');
        }
        write(self.out);
        if self.out.len() - self.line_start > self.width
            && let Some(space) = self.last_space.take()
        {
            // Readers skip a line that begins with a percent sign.
            let escapes = self.out[space + 1..].starts_with('%');
            self.out.replace_range(space..=space, if escapes { "\n " } else { "\n" });
            self.line_start = space + 1;
        }
    }

    fn open(&mut self, bracket: char) {
        self.word(|out| out.push(bracket));
        self.joined = true;
    }

    fn close(&mut self, bracket: char) {
        self.joined = true;
        self.word(|out| out.push(bracket));
    }

    /// PGN has no way to put a brace in a comment, so braces become round brackets.
    fn comment(&mut self, text: &str) {
        self.open('{');
        let words = text.split(|c: char| c == ' ' || c.is_control());
        let mut words = words.filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            // Other programs do not find a command such as `[%eval 0.31]` if it is broken.
            let value =
                if word.starts_with("[%") && !word.contains(']') { words.next() } else { None };
            self.word(|out| {
                push_without_braces(word, out);
                if let Some(value) = value {
                    out.push(' ');
                    push_without_braces(value, out);
                }
            });
        }
        self.close('}');
    }
}

fn push_without_braces(word: &str, out: &mut String) {
    out.extend(word.chars().map(|c| match c {
        '{' => '(',
        '}' => ')',
        _ => c,
    }));
}
