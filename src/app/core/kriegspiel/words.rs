//! A line that a Kriegspiel player types is a try, a guess, a word of the prompt, or talk.

use super::{
    command::{GuessEdits, KriegspielCommand, KriegspielError},
    scene::Table,
};
use crate::{
    app::core::words::yes_or_no,
    chess::{Board, Move, NotationError, Role, Square, read_typed_move},
    kriegspiel::{Act, ActError, KriegspielView, Passing, Viewer},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KriegspielEntry {
    Nothing,
    Command(KriegspielCommand),
    /// The front end asks for the piece.
    Promotion(Move),
    /// The front end asks whether that is meant.
    Resign,
    Help,
    Talk(String),
}

/// With `is_asked`, yes and no answer the open question.
pub fn read(line: &str, table: &Table, is_asked: bool) -> Result<KriegspielEntry, KriegspielError> {
    let (line, view) = (line.trim(), table.view);
    let (word, can_talk) = (line.to_lowercase(), table.passing == Passing::Line);
    let command = match word.as_str() {
        _ if is_asked && yes_or_no(line).is_some() => {
            KriegspielCommand::Answer(yes_or_no(line) == Some(true))
        }
        "" if table.passing == Passing::OneMachine && !view.is_to_move() => {
            KriegspielCommand::HandOver
        }
        "" => return Ok(KriegspielEntry::Nothing),
        "exit" | "leave" | "quit" => KriegspielCommand::Leave,
        "help" | "?" => return Ok(KriegspielEntry::Help),
        "any" | "any?" => KriegspielCommand::Act(Act::AskAny),
        "draw" => KriegspielCommand::Act(Act::OfferDraw),
        _ if word.split(' ').next() == Some("save") && word.split(' ').count() <= 2 => {
            return Err(KriegspielError::SavesItself);
        }
        "resend" if can_talk || table.passing == Passing::ByFile => KriegspielCommand::CallAgain,
        "resign" if table.passing.is_live() && view.outcome.is_none() => {
            return Ok(KriegspielEntry::Resign);
        }
        "resign" => return require_turn(view).map(|()| KriegspielEntry::Resign),
        _ if word.starts_with("guess") => {
            KriegspielCommand::Guess(read_guess(&word["guess".len()..], view)?)
        }
        _ if table.passing == Passing::ByFile && word.starts_with("say ") => {
            KriegspielCommand::Say(line.split_once(' ').unwrap_or_default().1.to_owned())
        }
        _ if can_talk && word.starts_with("say ") => {
            return Ok(KriegspielEntry::Talk(
                line.split_once(' ').unwrap_or_default().1.to_owned(),
            ));
        }
        _ => return read_try(line, view, can_talk),
    };
    Ok(KriegspielEntry::Command(command))
}

/// Returns the entry for a try that was typed or clicked.
pub fn try_entry(mv: Move, view: &KriegspielView) -> KriegspielEntry {
    let promotes = view.position.is_promotion(mv) && mv.from.distance(mv.to) == 1;
    if promotes && mv.promotion.is_none() {
        KriegspielEntry::Promotion(mv)
    } else {
        KriegspielEntry::Command(KriegspielCommand::Act(Act::Try(mv)))
    }
}

/// Nothing that names a square goes out as talk unasked, since a slip would give a move away.
fn read_try(
    line: &str,
    view: &KriegspielView,
    can_talk: bool,
) -> Result<KriegspielEntry, KriegspielError> {
    let read = read_typed_move(line, &view.position);
    if can_talk && read == Err(NotationError::NotAMove) {
        let lower = line.to_ascii_lowercase();
        let names_square =
            lower.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'0'..=b'9']));
        return if names_square {
            Err(KriegspielError::MayBeATry)
        } else {
            Ok(KriegspielEntry::Talk(line.to_owned()))
        };
    }
    require_turn(view)?;
    let mv = read.map_err(|why| KriegspielError::NotATry { line: line.to_owned(), why })?;
    Ok(try_entry(mv, view))
}

fn require_turn(view: &KriegspielView) -> Result<(), KriegspielError> {
    match view.outcome {
        Some(_) => Err(ActError::GameOver.into()),
        None if view.is_to_move() => Ok(()),
        None => Err(ActError::NotYourTurn(view.position.turn()).into()),
    }
}

/// Reads what follows the word "guess", in lower case.
fn read_guess(text: &str, view: &KriegspielView) -> Result<GuessEdits, KriegspielError> {
    let square = |name: &str| name.parse::<Square>().or(Err(KriegspielError::BadGuess));
    let text: String = text.split_whitespace().collect();
    if let Ok(mv) = text.replace('-', "").parse() {
        return slide_guess(mv, view);
    }
    Ok(match (text.as_str(), text.split_at_checked(1)) {
        ("all", _) => guess_all(view),
        ("none", _) => guess_none(view),
        (_, Some(("-", name))) => vec![(square(name)?, None)],
        (_, Some((letter, name))) if name.len() == 2 => {
            let role = letter.chars().next().and_then(Role::from_char);
            vec![(square(name)?, Some(role.ok_or(KriegspielError::BadGuess)?))]
        }
        (name, _) => vec![(square(name)?, Some(Role::Pawn))],
    })
}

pub fn slide_guess(
    Move { from, to, .. }: Move,
    view: &KriegspielView,
) -> Result<GuessEdits, KriegspielError> {
    let role = view.guesses.role_at(from).ok_or(KriegspielError::NoGuess(from))?;
    Ok(vec![(from, None), (to, Some(role))])
}

pub fn guess_none(view: &KriegspielView) -> GuessEdits {
    view.guesses.occupied().into_iter().map(|square| (square, None)).collect()
}

/// Puts the enemy's whole army on those of its home squares that are empty.
pub fn guess_all(view: &KriegspielView) -> GuessEdits {
    let mut edits = guess_none(view);
    for (square, piece) in Board::new() {
        let is_empty = !view.position.board().occupied().contains(square);
        if is_empty && view.viewer == Viewer::Player(!piece.color) {
            edits.push((square, Some(piece.role)));
        }
    }
    edits
}
