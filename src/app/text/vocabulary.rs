//! Every reader can type these words, beside those of the move prompt.

use super::error::TextError;
use super::spoken;
use crate::{
    app::core::entry::Objection,
    chess::{Color, File, Legality, Move, Position, Rank, Role, Square},
    play::Refusal,
};

/// Each line is shorter than 40 columns.
pub const HELP: &str = "\
Move like e4, e2e4 or knight to f3.
board, flip   show or turn the board
moves, last   all moves, or the last
clock         the time left
pieces        also: pieces knights,
              pieces black, pieces e
fen, pgn      the position, the game
words         moves in words, on or off
say TEXT      talk to your opponent
draw, claim, takeback, abort, resign
yes, no       answer a question
quit          leave; the game is kept";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextCommand {
    Empty,
    Query(Query),
    Say(String),
    /// It holds whatever follows the word, which may be nothing.
    Play(String),
    Rematch,
    Abort,
    Help,
    Quit,
    /// The line is for the move prompt. A move in words has been turned into notation.
    Prompt(String),
}

/// These words change no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Board,
    Flip,
    /// Without `on` or `off` it switches over.
    Words(Option<bool>),
    Moves,
    Last,
    Clock,
    Pieces(Selection),
    Fen,
    Pgn,
}

/// A piece is listed if it fits all that is given here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub color: Option<Color>,
    pub role: Option<Role>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
}

/// Returns a line's first word in small letters, and the rest as it was typed.
pub fn split(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim_start())
}

pub fn read(line: &str) -> TextCommand {
    let (word, rest) = split(line);
    let lower = rest.to_lowercase();
    match (word.as_str(), lower.as_str()) {
        ("", _) => TextCommand::Empty,
        ("board", "") => TextCommand::Query(Query::Board),
        ("flip", "") => TextCommand::Query(Query::Flip),
        ("words", "") => TextCommand::Query(Query::Words(None)),
        ("words", "on" | "off") => TextCommand::Query(Query::Words(Some(lower == "on"))),
        ("moves", "") => TextCommand::Query(Query::Moves),
        ("last", "") => TextCommand::Query(Query::Last),
        ("clock" | "clocks", "") => TextCommand::Query(Query::Clock),
        ("pieces", which) if let Some(selection) = read_selection(which) => {
            TextCommand::Query(Query::Pieces(selection))
        }
        ("fen", "") => TextCommand::Query(Query::Fen),
        ("pgn", "") => TextCommand::Query(Query::Pgn),
        ("say", text) if !text.is_empty() => TextCommand::Say(rest.to_owned()),
        ("play", _) => TextCommand::Play(rest.to_owned()),
        ("rematch", "") => TextCommand::Rematch,
        ("abort", "") => TextCommand::Abort,
        ("help" | "?", "") => TextCommand::Help,
        ("quit", "") => TextCommand::Quit,
        _ => TextCommand::Prompt(spoken::read(line).unwrap_or_else(|| line.trim().to_owned())),
    }
}

pub fn read_color(word: &str) -> Option<Color> {
    word.to_lowercase().parse().ok()
}

/// A lone `b` is the file, since the bishops can be asked for by name.
fn read_selection(words: &str) -> Option<Selection> {
    let mut selection = Selection::default();
    for word in words.split_whitespace() {
        match word.as_bytes() {
            b"on" | b"file" | b"rank" => {}
            [file @ b'a'..=b'h'] => selection.file = File::from_char(char::from(*file)),
            [rank @ b'1'..=b'8'] => selection.rank = Rank::from_char(char::from(*rank)),
            [letter] => selection.role = Some(Role::from_char(char::from(*letter))?),
            _ if let Ok(square) = word.parse::<Square>() => {
                (selection.file, selection.rank) = (Some(square.file()), Some(square.rank()));
            }
            _ if let Some(color) = read_color(word) => selection.color = Some(color),
            _ => selection.role = Some(spoken::role_named(word)?),
        }
    }
    Some(selection)
}

/// Gives the reason why a move is wrong. In text, such a move is never played.
pub fn check_move(position: &Position, mv: Move) -> Result<(), TextError> {
    if let Err(why) = position.after(mv) {
        return Err(Refusal::Unmovable(why).into());
    }
    match position.legality(mv) {
        Legality::Illegal(reason) => {
            Err(TextError::Illegal(Objection { move_name: position.name_of(mv), reason }))
        }
        Legality::Legal | Legality::Unknown => Ok(()),
    }
}
