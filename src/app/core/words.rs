//! A line that a player types is a word of the prompt, a move, or something else.

use crate::chess::{self, Move, NotationError, Position};

/// No move or word of the prompt takes this many words to write.
const WORDS_IN_A_SENTENCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Draw,
    Claim,
    Reject,
    /// The number of plies may follow the word.
    Takeback(Option<usize>),
    Resend,
    Resign,
    Save,
    Exit,
    Adjourn,
    Hint,
    Yes,
    No,
}

/// Each word has its usual spelling first. Letter case does not matter.
pub const WORDS: [(Word, &[&str]); 12] = [
    (Word::Draw, &["DRAW"]),
    (Word::Claim, &["CLAIM"]),
    (Word::Reject, &["REJECT"]),
    (Word::Takeback(None), &["TAKEBACK", "UNDO"]),
    (Word::Resend, &["RESEND"]),
    (Word::Resign, &["RESIGN"]),
    (Word::Save, &["SAVE"]),
    (Word::Exit, &["EXIT"]),
    (Word::Adjourn, &["ADJOURN"]),
    (Word::Hint, &["HINT"]),
    (Word::Yes, &["YES", "Y"]),
    (Word::No, &["NO", "N"]),
];

impl Word {
    pub fn read(line: &str) -> Option<Self> {
        let mut parts = line.split_whitespace();
        let first = parts.next()?;
        let (word, _) = WORDS.iter().find(|(_, spellings)| {
            spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(first))
        })?;
        match (word, parts.next(), parts.next()) {
            (_, None, _) => Some(*word),
            (Self::Takeback(_), Some(plies), None) => {
                Some(Self::Takeback(Some(plies.parse().ok()?)))
            }
            _ => None,
        }
    }
}

/// Reads a line as the answer to a yes-or-no question.
pub fn yes_or_no(line: &str) -> Option<bool> {
    match Word::read(line)? {
        Word::Yes => Some(true),
        Word::No => Some(false),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Word(Word),
    /// The move may be illegal.
    Move(Move),
    /// A move after `CLAIM` or `DRAW` is made, and claims the draw that it brings about.
    ClaimWith(Move),
    /// The line was plainly meant as a move, but names none in this position.
    FailedMove(NotationError),
    /// The line is plainly talk.
    Sentence,
    /// The line may be a short remark, or a misspelt word.
    Unclear,
}

pub fn meaning(line: &str, position: &Position) -> Meaning {
    if let Some(word) = Word::read(line) {
        return Meaning::Word(word);
    }
    if let Some((first, rest)) = line.trim().split_once(' ')
        && matches!(Word::read(first), Some(Word::Claim | Word::Draw))
        && let Ok(mv) = chess::read_typed_move(rest.trim(), position)
    {
        return Meaning::ClaimWith(mv);
    }
    let parts: Vec<&str> = line.split_whitespace().collect();
    match chess::read_typed_move(line, position) {
        Ok(mv) => Meaning::Move(mv),
        // IRC and chats have commands such as `/names`, which are never misspelt moves.
        Err(_) if line.trim_start().starts_with('/') => Meaning::Sentence,
        Err(error) if resembles_move(line) => Meaning::FailedMove(error),
        Err(_) if parts.len() < WORDS_IN_A_SENTENCE => Meaning::Unclear,
        // "Pawn to e4" is more likely a newcomer's move than a remark.
        Err(_) if parts.iter().any(|part| resembles_move(part)) => Meaning::Unclear,
        Err(_) => Meaning::Sentence,
    }
}

/// Such text has a file followed by a digit, and nothing that no move is written with.
fn resembles_move(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let has_square =
        text.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'0'..=b'9']));
    has_square && text.chars().all(|c| c.is_ascii_digit() || "abcdefghkqrnpx=+#!?:- ".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_a_word_a_move_or_talk() {
        for (line, expected) in [
            (" Resign ", Meaning::Word(Word::Resign)),
            ("undo 3", Meaning::Word(Word::Takeback(Some(3)))),
            ("n", Meaning::Word(Word::No)),
            ("Nf3", Meaning::Move("g1f3".parse().unwrap())),
            ("claim Nf3", Meaning::ClaimWith("g1f3".parse().unwrap())),
            ("e2 e9", Meaning::FailedMove(NotationError::NotAMove)),
            ("Nf33", Meaning::FailedMove(NotationError::NotAMove)),
            ("you must be joking", Meaning::Sentence),
            ("/nick anna", Meaning::Sentence),
            ("no thanks", Meaning::Unclear),
            ("draw?", Meaning::Unclear),
            ("undo that", Meaning::Unclear),
            ("pawn to e4", Meaning::Unclear),
            ("gr8", Meaning::Unclear),
            ("ed", Meaning::Unclear),
        ] {
            assert_eq!(meaning(line, &Position::default()), expected, "{line}");
        }
    }

    #[test]
    fn the_manual_lists_exactly_these_words() {
        let manual = include_str!("../../../docs/playing.md");
        let rows = manual.lines().skip_while(|row| !row.starts_with("| At the prompt |"));
        let mut listed = Vec::new();
        for row in rows.take_while(|row| row.starts_with('|')) {
            let first_cell = row.split('|').nth(1).unwrap();
            for example in first_cell.split('`').skip(1).step_by(2) {
                let meaning = meaning(example, &Position::default());
                assert!(matches!(meaning, Meaning::Word(_) | Meaning::ClaimWith(_)), "{example}");
                if !example.contains(' ') {
                    listed.push(example);
                }
            }
        }
        let taken: Vec<&str> =
            WORDS.iter().flat_map(|(_, spellings)| *spellings).copied().collect();
        assert_eq!(listed, taken);
    }
}
