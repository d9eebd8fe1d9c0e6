//! CHESSRP3's move files have a counter, White's move, Black's move and a comment on each line.

mod read;
mod write;

pub use read::read;
pub use write::write;

use super::{movetext, scan::lines};

/// The dummy stands in the place of a move, to split a pair over two records or to let Black begin.
const DUMMY: &str = "K";

fn is_dummy(word: &str) -> bool {
    word.eq_ignore_ascii_case(DUMMY) || ["...", "..", "…"].contains(&word)
}

/// Tells whether the text has CHESSRP3's marks, or records that PGN would number differently.
pub fn is_meant(text: &str) -> bool {
    let is_number = |word: &str| word.trim_end_matches('.').parse::<u32>().is_ok();
    let records = || {
        let lines = text.lines().map(|line| line.split_whitespace().take(4).collect::<Vec<_>>());
        lines.filter(|words| {
            matches!(words[..], [counter, white, ..] if is_number(counter) && (is_dummy(white) || movetext::is_move(white)))
        })
    };
    let is_marked =
        |line: &str| line.starts_with('>') || (line.starts_with('*') && line.trim().len() > 1);
    let runs_on = |words: Vec<&str>| words.get(3).is_some_and(|fourth| is_number(fourth));
    text.lines().any(|line| line.trim() == "$")
        || (records().next().is_some_and(|first| !runs_on(first))
            && (text.lines().any(is_marked) || records().all(|words| !words[0].ends_with('.'))))
}

/// A set-up that follows moves begins another game.
pub fn game_length(bytes: &[u8]) -> usize {
    let (mut in_set_up, mut has_moves) = (false, false);
    let is_move =
        |word: &[u8]| word == DUMMY.as_bytes() || movetext::is_move(&String::from_utf8_lossy(word));
    for (at, line) in lines(bytes) {
        if line[0] == b'$' {
            if has_moves {
                return at;
            }
            in_set_up = !in_set_up;
        } else if !in_set_up && line[0].is_ascii_digit() {
            let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            has_moves |= words.nth(1).is_some_and(is_move);
        }
    }
    bytes.len()
}
