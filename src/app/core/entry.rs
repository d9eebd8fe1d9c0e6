//! This decides what a typed line or a picked move is meant to do. A front end then asks the user
//! whatever is left to ask, and gives the command.

use super::{
    command::{Command, GameCommand},
    view::View,
    words::{self, Meaning, Word},
};
use crate::{
    chess::{Illegal, Legality, Move, NotationError},
    play::{Action, GameState, Phase, Question, Refusal},
};

/// This says for whom a line was typed, as far as the user has shown it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryTarget {
    Board,
    Opponent,
    /// The line was begun off turn or between games, so only its text can tell.
    Either,
}

#[derive(Clone, Debug)]
pub struct Typed {
    pub text: String,
    pub addressee: EntryTarget,
    /// This question was open when the line was begun, so the line can answer no other.
    pub question: Option<Question>,
}

pub enum EntryMeaning {
    Do(Command),
    /// The word may have been meant for the opponent, so the user is asked before the game ends.
    Confirm(Action),
    /// The move has yet to be judged by [`objection`], and may lack the piece that it promotes to.
    Move(Move),
    /// The front end knows which position the user is looking at.
    TakeBack,
    /// The front end asks for a file's name.
    Save,
}

/// This is why a line did nothing. Each holds the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryError {
    OffTurn(String),
    GameOver(String),
    /// The board shows a game that the user has yet to accept or resume.
    Unanswered(String),
    NoGame(String),
    NotAMove(String),
    UnclearMove(String, NotationError),
    /// The user may want to send it as talk after all.
    MayBeTalk(String),
}

/// A move that is against the rules may be meant all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    pub move_name: String,
    pub reason: Illegal,
}

pub fn interpret(typed: &Typed, view: &View) -> Result<EntryMeaning, EntryError> {
    let talk = Ok(EntryMeaning::Do(Command::Say(typed.text.clone())));
    let is_watching = view.games.shown().is_some_and(GameState::is_watched);
    if is_watching && Word::read(typed.text.trim()) == Some(Word::Exit) {
        return Ok(EntryMeaning::Do(Action::Exit.into()));
    } else if typed.addressee == EntryTarget::Opponent {
        return talk;
    }
    let may_answer = typed.question.is_some() && typed.question == view.question();
    let line = typed.text.trim().to_owned();
    let ahead = view.premove_position();
    match words::meaning(&line, ahead.as_ref().unwrap_or(view.games.game().position())) {
        Meaning::Word(word @ (Word::Yes | Word::No)) if may_answer => {
            Ok(EntryMeaning::Do(Command::Answer(word == Word::Yes)))
        }
        Meaning::Move(mv) if ahead.is_some() => {
            Ok(EntryMeaning::Do(GameCommand::Premove(mv).into()))
        }
        Meaning::FailedMove(error) if ahead.is_some() && error != NotationError::NotAMove => {
            Err(EntryError::UnclearMove(line, error))
        }
        Meaning::Move(_) | Meaning::ClaimWith(_) | Meaning::FailedMove(_)
            if !view.is_users_turn() =>
        {
            Err(untimely(line, view))
        }
        _ if typed.addressee == EntryTarget::Either && !view.in_game() => talk,
        Meaning::Word(word) if let Some(intent) = intent_of(word, typed.addressee) => Ok(intent),
        Meaning::ClaimWith(mv) => Ok(EntryMeaning::Do(Action::ClaimDrawWith(mv).into())),
        Meaning::Move(mv) => Ok(EntryMeaning::Move(mv)),
        Meaning::FailedMove(NotationError::NotAMove) => Err(EntryError::NotAMove(line)),
        Meaning::FailedMove(error) => Err(EntryError::UnclearMove(line, error)),
        Meaning::Sentence if may_talk(view) => talk,
        _ if typed.addressee == EntryTarget::Either => talk,
        _ if !view.config.classic && view.has_line() => Err(EntryError::MayBeTalk(line)),
        _ => Err(EntryError::NotAMove(line)),
    }
}

/// Says whether a line that is typed for the board can be talk at all.
pub fn may_talk(view: &View) -> bool {
    !view.is_local() && !view.config.classic
}

/// Judges a move on the present board. It fails if the move cannot even be made against the rules.
pub fn objection(mv: Move, view: &View) -> Result<Option<Objection>, Refusal> {
    let position = view.games.game().position();
    position.after(mv).map_err(Refusal::Unmovable)?;
    match position.legality(mv) {
        // A server takes no illegal move, so there is nothing to ask.
        Legality::Illegal(reason) if view.games.has_server_game() && !view.is_local() => {
            Err(Refusal::Illegal(reason))
        }
        Legality::Illegal(reason) if !view.config.classic => {
            Ok(Some(Objection { move_name: position.name_of(mv), reason }))
        }
        _ => Ok(None),
    }
}

/// Says why a move cannot be played now.
fn untimely(line: String, view: &View) -> EntryError {
    match view.games.phase() {
        Phase::OurTurn | Phase::TheirTurn => EntryError::OffTurn(line),
        _ if view.games.offered().is_some() => EntryError::Unanswered(line),
        Phase::Over => EntryError::GameOver(line),
        _ => EntryError::NoGame(line),
    }
}

/// Returns what a word does in any game, if that needs nothing but the word.
pub fn action_of(word: Word) -> Option<Action> {
    Some(match word {
        Word::Yes | Word::No | Word::Save | Word::Hint | Word::Takeback(None) => return None,
        Word::Takeback(Some(plies)) => Action::Takeback(plies),
        Word::Draw => Action::OfferDraw,
        Word::Claim => Action::ClaimDraw,
        Word::Reject => Action::Reject,
        Word::Resend => Action::Resend,
        Word::Resign => Action::Resign,
        Word::Exit => Action::Exit,
        Word::Adjourn => Action::Adjourn,
    })
}

fn intent_of(word: Word, addressee: EntryTarget) -> Option<EntryMeaning> {
    let action = match word {
        Word::Save => return Some(EntryMeaning::Save),
        Word::Hint => return Some(EntryMeaning::Do(GameCommand::Hint.into())),
        Word::Takeback(None) => return Some(EntryMeaning::TakeBack),
        _ => action_of(word)?,
    };
    if addressee == EntryTarget::Either && matches!(action, Action::Resign | Action::Exit) {
        return Some(EntryMeaning::Confirm(action));
    }
    Some(EntryMeaning::Do(action.into()))
}
