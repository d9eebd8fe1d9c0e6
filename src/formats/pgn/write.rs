//! PGN's export format.

use super::ROSTER;
use crate::{
    chess::{Color, Position},
    formats::{GameRecord, Item, record::MoveNumber},
};

/// The standard wants lines of fewer than 80 characters.
const MAX_LINE: usize = 79;

/// Returns the game in the export format.
pub fn to_pgn(record: &GameRecord) -> String {
    let mut text = String::with_capacity(400 + 8 * record.items.len());
    write(record, &mut text);
    text
}

/// Appends the game and a blank line. PGN has no illegal moves, so from the first of them on the
/// moves stand in a comment.
pub fn write(record: &GameRecord, out: &mut String) {
    if let Some(text) = &record.foreign {
        out.extend([text.trim(), "\n\n"]);
        return;
    }
    write_tags(record, out);
    out.push('\n');
    let mut lines = Lines::new(out, MAX_LINE);
    write_moves(&record.items, MoveNumber::of(&record.start), &mut lines);
    lines.word(|out| *out += record.result.as_str());
    *out += "\n\n";
}

fn write_tags(record: &GameRecord, out: &mut String) {
    let find = |name| record.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value);
    for (name, unknown) in ROSTER {
        let value = find(name).map_or(unknown, String::as_str);
        write_tag(name, if name == "Result" { record.result.as_str() } else { value }, out);
    }
    if find("FEN").is_some() || record.start != Position::default() {
        write_tag("SetUp", "1", out);
        write_tag("FEN", &record.start.fen(), out);
    }
    for (name, value) in &record.tags {
        if !ROSTER.iter().any(|(known, _)| known == name) && name != "SetUp" && name != "FEN" {
            write_tag(name, value, out);
        }
    }
}

pub fn write_tag(name: &str, value: &str, out: &mut String) {
    out.extend(["[", name, " \""]);
    if value.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        *out += value;
    } else {
        for c in value.chars() {
            out.extend(matches!(c, '"' | '\\').then_some('\\'));
            out.push(if c.is_control() { ' ' } else { c });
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
                turn.0 += 1;
            }
            Item::Unchecked { illegal, .. } => {
                let why = if *illegal { "Illegal from here:" } else { "Outside the rules:" };
                return lines.comment(&format!("{why} {}", as_prose(&items[index..], turn)));
            }
            Item::Comment(text) => lines.comment(text),
            Item::Nag(number) => lines.word(|out| {
                out.push('$');
                push_number(u64::from(*number), out);
            }),
            Item::VariationStart => {
                outer.push(turn);
                turn.0 = turn.0.saturating_sub(1);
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

/// Moves and notes on one line, for a comment or a reader.
pub fn as_prose(items: &[Item], mut turn: MoveNumber) -> String {
    let mut text = String::new();
    let mut lines = Lines::new(&mut text, usize::MAX);
    let mut outer = Vec::new();
    let mut needs_number = true;
    for item in items {
        let mut name = |name: &dyn std::fmt::Display| {
            let numbered = needs_number || turn.color() == Color::White;
            let number = if numbered { turn.to_string() } else { String::new() };
            lines.word(|out| *out += &format!("{number}{name}"));
            turn.0 += 1;
        };
        match item {
            Item::Move { name: legal, .. } => name(legal),
            Item::Unchecked { name: written, .. } => name(written),
            Item::Comment(text) => lines.word(|out| *out += text),
            Item::Nag(number) => match super::symbol_of(*number) {
                Some(symbol) => lines.word(|out| *out += symbol),
                None => lines.word(|out| *out += &format!("${number}")),
            },
            Item::VariationStart => {
                outer.push(turn);
                turn.0 = turn.0.saturating_sub(1);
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

/// Several times quicker than `write!`, and a third of all words are numbers.
fn push_number(number: u64, out: &mut String) {
    if number >= 10 {
        push_number(number / 10, out);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// Fills lines with words.
struct Lines<'a> {
    out: &'a mut String,
    width: usize,
    line_start: usize,
    /// The space before the last word, where the line may still be broken.
    last_space: Option<usize>,
    /// Whether the next word follows without a space.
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
        for word in text.split(|c: char| c == ' ' || c.is_control()).filter(|it| !it.is_empty()) {
            if word.contains(['{', '}']) {
                self.word(|out| *out += &word.replace('{', "(").replace('}', ")"));
            } else {
                self.word(|out| *out += word);
            }
        }
        self.close('}');
    }
}
