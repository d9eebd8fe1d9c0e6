//! The word `kriegspiel` lists, opens and begins games.

use std::path::{Path, PathBuf};

use super::read_rules;
use crate::{
    app::{
        core::{
            Core, Opening, View,
            kriegspiel::{KriegspielCommand, Wish, listing},
        },
        text::{
            front_end::{Outcome, TextError, command, terms::TypedTerms},
            reply::Reply,
            vocabulary,
        },
    },
    conference::Peer,
    kriegspiel::KriegspielLevel,
    play::kriegspiel::KriegspielTerms,
};

const WORDS: &str = "\
kriegspiel computer 3 black berkeley 5+3   level, colour, rules and clock are optional
kriegspiel play NAME, kriegspiel await     on the line, on the same terms
kriegspiel referee NICK                    through a referee in the channel
kriegspiel new NAME                        by file, or at this machine
kriegspiel 2, open FILE.ksg                a game of the list, or any other";

/// Opens the file that the command line names, or lists the games of its folder.
pub fn welcome(path: Option<&Path>, core: &mut Core) -> Outcome {
    match path {
        Some(path) if !core.view().home().disk.is_folder(path) => open(path, core),
        _ if core.view().kriegspiel().is_open() => Ok(Vec::new()),
        _ => list(&core.view()),
    }
}

pub fn open(path: &Path, core: &mut Core) -> Outcome {
    command(KriegspielCommand::Open(path.to_owned()), core)
}

/// Takes what follows the word.
pub fn obey(words: &str, core: &mut Core) -> Outcome {
    let view = core.view();
    let (word, rest) = vocabulary::split(words);
    if word.is_empty() {
        return list(&view);
    } else if word == "new" {
        let create = KriegspielCommand::Create { folder: folder(&view), name: rest.to_owned() };
        return command(create, core);
    } else if let Ok(number) = word.parse::<usize>() {
        let games = listing::list(view.home(), &folder(&view))?;
        let game = number.checked_sub(1).and_then(|index| games.get(index));
        return open(&game.ok_or(TextError::NotListed("KRIEGSPIEL"))?.path, core);
    }
    let rules = rest.split_whitespace().find_map(read_rules);
    let others: Vec<&str> = rest.split_whitespace().filter(|it| read_rules(it).is_none()).collect();
    let others = others.join(" ");
    let (name, typed) = TypedTerms::split_off(&others)?;
    let choices = typed.over(view.gameplay.next_game().choices());
    let rules = rules.unwrap_or(view.config.kriegspiel.rules);
    let (terms, color) = (KriegspielTerms { rules, clock: choices.clock }, choices.color);
    let wish = |opponent: &str, referee: Option<&str>| Wish {
        opponent: if opponent.is_empty() { Peer::Anyone } else { Peer::named(opponent) },
        terms,
        color,
        referee: referee.map(str::to_owned),
    };
    let wanted = match (word.as_str(), name) {
        ("computer", "") => {
            KriegspielCommand::PlayComputer { terms, color, level: KriegspielLevel::default() }
        }
        ("computer", level) => {
            let level = level.parse().map_err(TextError::BadKriegspielLevel)?;
            KriegspielCommand::PlayComputer { terms, color, level }
        }
        ("play", name) => KriegspielCommand::Offer(wish(name, None)),
        ("await", name) => KriegspielCommand::Await(wish(name, None)),
        ("referee", names) if !names.is_empty() => {
            let (referee, opponent) = names.split_once(' ').unwrap_or((names, ""));
            let wish = wish(opponent, Some(referee));
            if typed.has_color() {
                KriegspielCommand::Offer(wish)
            } else {
                KriegspielCommand::Await(wish)
            }
        }
        _ => return Ok(Reply::lines(WORDS).collect()),
    };
    command(wanted, core)
}

fn list(core: &View) -> Outcome {
    let mut replies = Vec::new();
    for (index, game) in listing::list(core.home(), &folder(core))?.into_iter().enumerate() {
        let name = game.path.file_name().unwrap_or_default().to_string_lossy();
        let state = game.state.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        replies.push(Reply::Line(format!("{}. {name}: {state}", index + 1)));
    }
    replies.extend(Reply::lines(WORDS));
    Ok(replies)
}

fn folder(core: &View) -> PathBuf {
    match &core.config.opening {
        Opening::Kriegspiel(Some(path)) if core.home().disk.is_folder(path) => path.clone(),
        Opening::Kriegspiel(None)
            if core.config.line.is_none() && core.config.kriegspiel.computer.is_none() =>
        {
            ".".into()
        }
        _ => core.home().folder.clone(),
    }
}
