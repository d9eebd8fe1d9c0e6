//! Kriegspiel in lines of text. While a game is open, it takes the user's lines.

mod begin;
mod telling;

use std::mem;

use self::telling::{Telling, answer};
pub use self::{
    begin::{obey as obey_word, open, welcome},
    telling::game_view,
};
use super::{Outcome, TextError, calls, command};
use crate::{
    app::{
        core::{
            Command, Core, View,
            kriegspiel::{
                Advice, KriegspielCommand, Scene, Table,
                words::{self, KriegspielEntry},
            },
            words::yes_or_no,
        },
        text::{
            narrator::Narrator,
            reply::Reply,
            vocabulary::{self, TextCommand},
        },
    },
    chess::{Move, Role},
    formats,
    kriegspiel::{Act, Passing, Rules},
};

const HELP: &str = "\
Try a move like e2e4, Nf3 or knight to f3, until the referee finds one legal.
board, flip, pieces, fen    your own pieces; ? marks a guess
calls, last                 all that the referee said, or the latest call
guess Nf6, guess f6-d5      place or move a guessed enemy piece
guess -f6, guess all, guess none
any                         ask whether a pawn can capture (berkeley)
draw, yes, no, resign       offer a draw, answer, or give up
say TEXT                    talk on a line; by file, it goes with your next move
clock, resend               the time left; call the other end again
pgn, save FILE, replay, rematch      once the game is over
leave, quit                 close the game, or the program; the game is kept";

/// The front end itself has asked for the next line.
#[derive(Default)]
enum Asked {
    #[default]
    Nothing,
    Resignation,
    Promotion(Move),
    /// The new password is to be typed once more.
    Password(String),
}

#[derive(Default)]
pub struct TextKriegspiel {
    telling: Telling,
    asked: Asked,
}

impl TextKriegspiel {
    /// Returns all that has happened since the last call.
    pub fn poll(&mut self, core: &View, narrator: &Narrator) -> Vec<Reply> {
        self.telling.poll(core.kriegspiel(), narrator)
    }

    pub fn hear(&mut self, line: &str, core: &mut Core, narrator: &mut Narrator) -> Outcome {
        let asked = mem::take(&mut self.asked);
        if wants_password(&core.view()) {
            return self.take_password(asked, line, core);
        }
        match (asked, yes_or_no(line), read_promotion(line)) {
            (Asked::Resignation, Some(true), _) => return act(Act::Resign, core),
            (Asked::Resignation, Some(false), _) => return Ok(self.remind()),
            (Asked::Promotion(mv), _, Some(role)) => {
                return act(Act::Try(Move { promotion: Some(role), ..mv }), core);
            }
            (_, Some(yes), _) if core.view().kriegspiel().question().is_some() => {
                return command(KriegspielCommand::Answer(yes), core);
            }
            _ => {}
        }
        let (word, rest) = vocabulary::split(line);
        let view = core.view();
        match (vocabulary::read(line), view.kriegspiel().scene()) {
            (TextCommand::Help, _) => Ok(Reply::lines(HELP).collect()),
            (TextCommand::Quit, _) => command(Command::Quit, core),
            _ if matches!((word.as_str(), rest), ("leave" | "exit" | "cancel", "")) => {
                command(KriegspielCommand::Leave, core)
            }
            (TextCommand::Empty, Scene::Cover(_)) => command(KriegspielCommand::Uncover, core),
            (TextCommand::Empty, Scene::Playing(table))
                if table.passing == Passing::OneMachine && !table.view.is_to_move() =>
            {
                command(KriegspielCommand::HandOver, core)
            }
            (TextCommand::Empty, _) => Ok(self.remind()),
            (_, Scene::SetUp) => command(read_set_up(line)?, core),
            (TextCommand::Query(query), scene) => Ok(answer(query, &scene, view.home(), narrator)),
            (_, scene) if (word.as_str(), rest) == ("calls", "") => {
                Ok(answer(vocabulary::Query::Moves, &scene, view.home(), narrator))
            }
            (TextCommand::Rematch, _) => command(KriegspielCommand::Rematch, core),
            (_, Scene::Over(finished)) if word == "save" => {
                if rest.is_empty() {
                    return Err(TextError::Usage("save game.pgn"));
                }
                let pgn = finished.record(view.home()).map(|record| formats::to_pgn(&record));
                save(rest, &pgn.unwrap_or_default(), &view)
            }
            (typed, _) => match calls::obey(&word, rest, core) {
                Some(outcome) => outcome,
                None => self.enter(typed, line, core),
            },
        }
    }

    /// Takes a line for the move prompt.
    fn enter(&mut self, typed: TextCommand, line: &str, core: &mut Core) -> Outcome {
        let read = |table: &Table| match &typed {
            TextCommand::Prompt(notation) => words::read(notation, table, false),
            _ => words::read(line, table, false),
        };
        let entry = match (core.view().kriegspiel().scene(), &typed) {
            (Scene::Playing(table), _) => read(&table)?,
            (Scene::Over(finished), _) => read(&finished.table)?,
            (Scene::Waiting(_), TextCommand::Say(text)) => KriegspielEntry::Talk(text.clone()),
            (Scene::Waiting(_), _) if line.trim().eq_ignore_ascii_case("resend") => {
                KriegspielEntry::Command(KriegspielCommand::CallAgain)
            }
            _ => KriegspielEntry::Nothing,
        };
        match entry {
            KriegspielEntry::Command(wanted) => command(wanted, core),
            KriegspielEntry::Talk(text) => command(Command::Say(text), core),
            KriegspielEntry::Resign => {
                self.asked = Asked::Resignation;
                Ok(vec![Reply::line("Resign this game? Type yes or no.")])
            }
            KriegspielEntry::Promotion(mv) => {
                self.asked = Asked::Promotion(mv);
                Ok(vec![Reply::line(
                    "Promote to a queen, rook, bishop or knight? Type Q, R, B or N.",
                )])
            }
            KriegspielEntry::Nothing | KriegspielEntry::Help => Ok(self.remind()),
        }
    }

    /// Any word may be a password, so it is an empty line that leaves.
    fn take_password(&mut self, asked: Asked, line: &str, core: &mut Core) -> Outcome {
        let is_new = matches!(core.view().kriegspiel().scene(), Scene::NewPassword { .. });
        match asked {
            _ if line.is_empty() => command(KriegspielCommand::Leave, core),
            Asked::Password(first) if first != line => Err(TextError::PasswordsDiffer),
            Asked::Nothing if is_new => {
                self.asked = Asked::Password(line.to_owned());
                Ok(vec![Reply::line("Type it once more.")])
            }
            _ => {
                self.telling.remind();
                command(KriegspielCommand::Password(line.to_owned()), core)
            }
        }
    }

    fn remind(&mut self) -> Vec<Reply> {
        self.telling.remind();
        Vec::new()
    }
}

pub fn wants_password(core: &View) -> bool {
    matches!(core.kriegspiel().scene(), Scene::Password { .. } | Scene::NewPassword { .. })
}

/// Says whether a password is being worked on, or the computer or a far referee is to answer.
pub fn is_busy(core: &View) -> bool {
    match core.kriegspiel().scene() {
        Scene::Working => true,
        Scene::Playing(table) => {
            let has = |wanted: fn(&Advice) -> bool| table.advice.iter().any(wanted);
            let is_thinking = table.passing == Passing::Computer && !table.view.is_to_move();
            let is_stuck = has(|it| {
                matches!(
                    it,
                    Advice::Unsaved(_) | Advice::Unreachable(..) | Advice::LineDown | Advice::LogOn
                )
            });
            !is_stuck && (is_thinking || has(|it| matches!(it, Advice::Unanswered(_))))
        }
        _ => false,
    }
}

fn act(act: Act, core: &mut Core) -> Outcome {
    command(KriegspielCommand::Act(act), core)
}

fn read_promotion(line: &str) -> Option<Role> {
    match line.trim().to_lowercase().as_str() {
        "q" | "queen" => Some(Role::Queen),
        "r" | "rook" => Some(Role::Rook),
        "b" | "bishop" => Some(Role::Bishop),
        "n" | "knight" => Some(Role::Knight),
        _ => None,
    }
}

fn read_rules(word: &str) -> Option<Rules> {
    Rules::ALL.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(word))
}

fn read_set_up(line: &str) -> Result<KriegspielCommand, TextError> {
    let (way, rest) = vocabulary::split(line);
    let rules = if rest.is_empty() { Some(Rules::default()) } else { read_rules(rest) };
    match (way.as_str(), rules) {
        ("here", Some(rules)) => Ok(KriegspielCommand::SetUp(rules, Passing::OneMachine)),
        ("file", Some(rules)) => Ok(KriegspielCommand::SetUp(rules, Passing::ByFile)),
        _ => Err(TextError::Usage("file, here, or file berkeley")),
    }
}

fn save(name: &str, pgn: &str, core: &View) -> Outcome {
    let home = core.home();
    let mut path = home.resolve(name);
    if path.extension().is_none() {
        path.set_extension("pgn");
    }
    if home.has(&path) {
        return Err(TextError::WouldReplace { name: home.name_of(&path) });
    }
    home.write_named(&path, pgn.as_bytes())?;
    Ok(vec![Reply::Line(format!("Saved as {}.", home.name_of(&path)))])
}
