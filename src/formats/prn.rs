//! NICBASE 3 print files have labelled fields and then the moves, for game after game.

use super::{
    GameRecord, Problem,
    fault::{Faults, excerpt, offset},
    movetext::{self, MoveOptions},
    pgn,
    scan::{Cut, first_line, lines},
    text,
};

/// These fields stand above the moves, and so can begin a game.
const LEADING: [&str; 5] = ["Keycode", "Source", "White", "Black", "Place"];
const OTHERS: [&str; 6] = ["Round", "Year", "Title", "Elo", "Info", "Annotator"];

/// Returns the label that begins these bytes, in either case, and its length with the colon.
fn label(bytes: &[u8]) -> Option<(&'static str, usize)> {
    let length = bytes.iter().take(10).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let mut known = LEADING.into_iter().chain(OTHERS);
    let name = known.find(|name| name.as_bytes().eq_ignore_ascii_case(&bytes[..length]))?;
    match bytes[length..] {
        [b':', ..] => Some((name, length + 1)),
        [b' ', b':', ..] => Some((name, length + 2)),
        _ => None,
    }
}

fn leading(line: &[u8]) -> Option<usize> {
    let (name, _) = label(line)?;
    LEADING.iter().position(|known| *known == name)
}

pub fn can_begin_game(line: &[u8]) -> bool {
    leading(line).is_some()
}

pub fn names_a_player(line: &str) -> bool {
    matches!(label(line.as_bytes()), Some(("White" | "Black", _)))
}

pub fn cut(bytes: &[u8]) -> Cut {
    let line = first_line(bytes);
    if !can_begin_game(line) && !movetext::begins_moves(&text::decode(line)) {
        return Cut::Prose(line.len());
    }
    let mut seen = [false; LEADING.len()];
    for (at, line) in lines(bytes) {
        match leading(line) {
            Some(field) if seen[field] => return Cut::Game(at),
            Some(field) => seen[field] = true,
            // After the moves, any leading field is the next game's.
            None if line[0].is_ascii_digit() => seen.fill(true),
            None => {}
        }
    }
    Cut::Game(bytes.len())
}

/// Finds the first label that begins a word. In the prose of `Info`, only `Annotator` counts.
fn next_label(text: &str, in_info: bool) -> Option<(&str, &'static str, &str)> {
    let bytes = text.as_bytes();
    let starts = (0..bytes.len()).filter(|at| *at == 0 || bytes[at - 1].is_ascii_whitespace());
    let mut labels = starts.filter_map(|at| Some((at, label(&bytes[at..])?)));
    let (at, (name, length)) = labels.find(|(_, (name, _))| !in_info || *name == "Annotator")?;
    Some((&text[..at], name, &text[at + length..]))
}

pub fn read(options: MoveOptions, faults: &mut Faults<'_>) -> GameRecord {
    let mut game =
        Reader { record: GameRecord::default(), player: None, has_moves: false, options };
    let (mut field, mut rest) = (None, faults.text());
    loop {
        let next = next_label(rest, field == Some("Info"));
        let text = next.map_or(rest, |(before, ..)| before);
        // A field's value ends with its line.
        let line_length = text.find('\n').unwrap_or(text.len());
        let value_length = if field.is_some() { line_length } else { 0 };
        let (value, below) = text.split_at(value_length);
        if let Some(name) = field {
            game.set(name, value.trim(), faults);
        }
        game.read_lines(below, field == Some("Info"), faults);
        let Some((_, name, after)) = next else { break };
        (field, rest) = (Some(name), after);
    }
    if !game.has_moves {
        faults.add(faults.text(), Problem::NoMoves);
    }
    game.record
}

struct Reader {
    record: GameRecord,
    /// A title or rating would belong to this player.
    player: Option<&'static str>,
    has_moves: bool,
    options: MoveOptions,
}

/// NICBASE prints ø and Ø as the bytes that code page 437 shows as ¢ and ¥.
fn danish(text: &str) -> String {
    text.replace('¢', "ø").replace('¥', "Ø")
}

impl Reader {
    fn set(&mut self, field: &'static str, value: &str, faults: &mut Faults<'_>) {
        let text = danish(value);
        let is_year = value.len() == 4 && value.bytes().all(|byte| byte.is_ascii_digit());
        let (tag, text) = match (field, self.player) {
            ("White" | "Black", _) => {
                self.player = Some(field);
                let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
                (field.to_owned(), parts.collect::<Vec<_>>().join(", "))
            }
            _ if matches!(value, "" | "?") => return,
            ("Title" | "Elo", Some(player)) => (format!("{player}{field}"), text),
            ("Keycode", _) => ("NIC".into(), text),
            ("Place", _) => ("Site".into(), text),
            ("Year", _) if is_year => ("Date".into(), text + ".??.??"),
            ("Year", _) => {
                faults.add(value, Problem::NotAYear(excerpt(value)));
                (field.into(), text)
            }
            ("Info", _) => {
                self.record.comment(&text);
                return;
            }
            _ => (field.into(), text),
        };
        if self.record.tag(&tag).is_some() {
            self.record.comment(&format!("{field}: {text}"));
        } else {
            self.record.set_tag(&tag, &text);
        }
    }

    /// Reads lines that have no label: the moves, and any prose around them.
    fn read_lines(&mut self, text: &str, in_info: bool, faults: &mut Faults<'_>) {
        let is_numbered = |line: &&str| line.trim_start().starts_with("1.");
        let first = text.lines().find(|line| movetext::begins_moves(line) || is_numbered(line));
        let start = first.map_or(text.len(), |line| offset(line, text));
        let (prose, moves) = text.split_at(start);
        self.keep(prose);
        if moves.is_empty() || (self.has_moves && in_info) {
            self.keep(moves);
            return;
        }
        if self.has_moves {
            faults.add(moves, Problem::MovesAfterEnd);
            self.keep(moves);
            return;
        }
        self.has_moves = true;
        let movetext = pgn::lex(moves);
        movetext::read(&movetext.tokens, &mut self.record, self.options, faults);
        match movetext.result {
            Some(result) => self.record.result = result,
            None => faults.add(&moves[moves.trim_end().len()..], Problem::NoResult),
        }
        self.read_lines(movetext.rest, false, faults);
    }

    fn keep(&mut self, prose: &str) {
        if prose.contains(char::is_alphanumeric) {
            self.record.comment(&danish(prose));
        }
    }
}
