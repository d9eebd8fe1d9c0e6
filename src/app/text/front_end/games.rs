//! These words begin, play, keep and resume games.

use super::{
    Outcome, TextError, command, request,
    terms::{self, TypedTerms},
};
use crate::{
    app::{
        core::{
            Against, Choices, Command, Core, GameCommand, NewGame,
            entry::{self, EntryError, EntryMeaning, EntryTarget, Typed},
            named_save, wording, words,
        },
        text::{reply::Reply, visitor, vocabulary},
    },
    chess::color_name,
    conference::Peer,
    engine::Level,
    play::{Action, Refusal, Request},
};

pub fn welcome(core: &mut Core) -> Vec<Reply> {
    let config = core.view().config;
    let (has_line, awaits_guest) = (config.line.is_some(), config.guest);
    let mut replies = Vec::new();
    if !has_line {
        replies.push(Reply::line("PLAY COMPUTER begins a game."));
    }
    if !awaits_guest && !core.unfinished_games().is_empty() {
        let advice = "RESUME goes on with your last game, and GAMES lists all that are unfinished.";
        replies.push(Reply::line(advice));
    }
    replies
}

pub fn stop_watching(core: &mut Core) -> Outcome {
    core.handle(Action::Exit)?;
    Ok(vec![Reply::line("You have stopped watching.")])
}

/// Any other word gives `None`.
pub fn obey(word: &str, rest: &str, core: &mut Core) -> Option<Outcome> {
    let choices = core.view().gameplay.next_game().choices();
    // More words than one are talk.
    let is_short = !rest.contains(' ');
    Some(match (word, rest) {
        ("color" | "colour", _) if is_short => match vocabulary::read_color(rest) {
            Some(color) => choose(Choices { color, ..choices }, core),
            None => Err(TextError::Usage("color black")),
        },
        ("clock", _) if rest.eq_ignore_ascii_case("off") => {
            choose(Choices { clock: None, ..choices }, core)
        }
        ("clock", _) if is_short && !rest.is_empty() => match rest.parse() {
            Ok(clock) => choose(Choices { clock: Some(clock), ..choices }, core),
            Err(error) => Err(TextError::BadClock(error)),
        },
        ("level", "") => Ok(vec![level_in_words(core.view().gameplay.computer().level())]),
        ("level", _) if is_short => set_level(rest, core),
        ("cancel", "") if core.view().gameplay.premove().is_some() => cancel_premove(core),
        ("now", "") => command(GameCommand::MoveNow, core),
        ("games", "") => Ok(list(core)),
        ("resume", "") if core.view().can(Action::Resume) => command(Action::Resume, core),
        ("resume", "") => resume(1, core),
        ("resume", _) => resume(rest.parse().ok()?, core),
        ("save", name) if !name.is_empty() && (is_short || name.starts_with('"')) => {
            save(name, core)
        }
        _ => return None,
    })
}

pub fn play(words: &str, core: &mut Core) -> Outcome {
    let view = core.view();
    // "Play on" may be talk, and must not put a game on the line aside.
    if view.games.can_begin().is_err() && !view.is_local() {
        return Err(Refusal::InGame.into());
    }
    let (whom, typed) = TypedTerms::split_off(words)?;
    let (word, level) = vocabulary::split(whom);
    let against = match word.as_str() {
        "computer" => Against::Computer,
        "friend" if level.is_empty() => Against::Friend,
        _ if !view.has_line() => return Err(TextError::NoLine),
        "" if terms::is_on_server(&view) => {
            return request(Request::Seek(typed.for_lobby(&view)), core);
        }
        _ if terms::is_on_server(&view) => {
            let (name, terms) = (whom.to_owned(), typed.for_lobby(&view));
            return request(Request::Challenge { name, terms }, core);
        }
        "" => Against::Line(Peer::Anyone),
        _ => Against::Line(Peer::named(whom)),
    };
    if typed.need_server() {
        return Err(Refusal::Unsupported.into());
    }
    let next = view.gameplay.next_game();
    let (game, choices) = (next.game(), typed.over(next.choices()));
    if against == Against::Computer && !level.is_empty() {
        set_level(level, core)?;
    }
    core.handle(GameCommand::Choose(choices))?;
    command(NewGame { against, game }, core)
}

/// Takes a line for the move prompt.
pub fn enter(text: String, core: &mut Core) -> Outcome {
    let view = core.view();
    if view.question().is_none() && words::yes_or_no(&text).is_some() {
        return Err(TextError::NoQuestion);
    }
    let typed = Typed { text, addressee: EntryTarget::Board, question: view.question() };
    match entry::interpret(&typed, &view) {
        Ok(EntryMeaning::Do(Command::Game(GameCommand::Premove(mv)))) => {
            core.handle(GameCommand::Premove(mv))?;
            let words = "is played on your turn, if it is legal then. CANCEL drops it.";
            Ok(vec![Reply::Line(format!("Premove: {} {words}", typed.text))])
        }
        Ok(EntryMeaning::Do(wanted)) => command(wanted, core),
        Ok(EntryMeaning::Confirm(action)) => command(action, core),
        Ok(EntryMeaning::Move(mv)) => {
            vocabulary::check_move(view.games.game().position(), mv)?;
            command(Action::Move(mv), core)
        }
        Ok(EntryMeaning::TakeBack) => command(Action::Takeback(view.plies_to_undo()), core),
        Ok(EntryMeaning::Save) => Err(TextError::NoFileToSaveIn),
        Err(EntryError::MayBeTalk(line)) => Ok(vec![visitor::not_understood(&line)]),
        Err(EntryError::NotAMove(line)) => Err(TextError::Unknown(line)),
        Err(error) => Err(TextError::Entry(error)),
    }
}

fn choose(choices: Choices, core: &mut Core) -> Outcome {
    core.handle(GameCommand::Choose(choices))?;
    let (color, pace) = (color_name(choices.color), wording::play::pace(choices.clock.into()));
    Ok(vec![Reply::Line(format!("The next game: {color}, {pace}."))])
}

fn cancel_premove(core: &mut Core) -> Outcome {
    core.handle(GameCommand::CancelPremove)?;
    Ok(vec![Reply::line("The premove is dropped.")])
}

fn set_level(number: &str, core: &mut Core) -> Outcome {
    let level = number.parse().map_err(TextError::BadLevel)?;
    core.handle(Command::SetLevel(level))?;
    Ok(vec![level_in_words(level)])
}

fn level_in_words(level: Level) -> Reply {
    Reply::Line(format!("The computer plays at level {level}, {}.", level.name()))
}

fn list(core: &mut Core) -> Vec<Reply> {
    let mut replies = Vec::new();
    for (number, game) in (1..).zip(core.unfinished_games()) {
        replies.push(Reply::Line(format!("{number}. {}", wording::archive::label(&game))));
    }
    let last = if replies.is_empty() {
        "No other game is unfinished."
    } else {
        "Type RESUME and a number."
    };
    replies.push(Reply::line(last));
    replies
}

fn resume(number: usize, core: &mut Core) -> Outcome {
    let games = core.unfinished_games();
    match number.checked_sub(1).and_then(|index| games.get(index)) {
        Some(game) => command(Command::Resume(game.snapshot().id()), core),
        None if games.is_empty() => Err(Refusal::NothingToResume.into()),
        None => Err(TextError::NotListed("GAMES")),
    }
}

fn save(name: &str, core: &Core) -> Outcome {
    let view = core.view();
    let (home, mut path) = (view.home(), view.home().resolve(name));
    if path.extension().is_none() {
        path.set_extension("SAV");
    }
    let game = view.gameplay.present_game(view.now, view.games.color());
    let name = home.name_of(&path);
    if named_save::loss_in_saving(&game, view.gameplay.restored(), &path, home).is_some() {
        return Err(TextError::WouldReplace { name });
    }
    home.write_named(&path, &game.write())?;
    Ok(vec![Reply::Line(format!("Saved as {name}."))])
}
