//! A front end shows Kriegspiel from these. None holds anything that its viewer may not know.

use std::path::Path;

use super::{
    command::{KriegspielError, Wish},
    file,
};
use crate::{
    app::core::home::Home,
    chess::{ByColor, Color},
    formats::{GameRecord, Item},
    kriegspiel::{Act, KriegspielView, Passing, RefereeCall, RefereedGame},
    play::{
        Clocks, Phase,
        kriegspiel::{KriegspielTerms, Reach},
    },
};

pub enum Scene<'a> {
    /// No game is open, though there may be a question.
    Blank,
    /// A new file needs its rules, and its way of passing.
    SetUp,
    Password {
        turn: Color,
        plies: usize,
        problem: Option<&'a KriegspielError>,
    },
    /// The side to move has no password yet.
    NewPassword {
        side: Color,
        problem: Option<&'a KriegspielError>,
    },
    /// A job is working on a password.
    Working,
    Waiting(Wait<'a>),
    /// At one machine, nothing is shown until this side has sat down.
    Cover(Color),
    Playing(Table<'a>),
    Over(Finished<'a>),
}

impl Scene<'_> {
    /// A game on a line is not over until the whole board can be shown, or surely cannot.
    pub fn phase(&self) -> Phase {
        match self {
            Self::Waiting(Wait::Awaiting(_)) => Phase::Awaiting,
            Self::Waiting(_) => Phase::Starting,
            Self::Playing(table) if table.is_fetching => Phase::TheirTurn,
            Self::Playing(table) if table.view.outcome.is_some() => Phase::Over,
            Self::Playing(table) if table.view.is_to_move() => Phase::OurTurn,
            Self::Playing(_) => Phase::TheirTurn,
            Self::Over(_) => Phase::Over,
            _ => Phase::Idle,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineState {
    Down,
    AtLogon,
    Open,
}

/// A game on the line has yet to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait<'a> {
    Awaiting(&'a Wish),
    Offering {
        to: Option<&'a str>,
        color: Color,
        terms: KriegspielTerms,
        is_considered: bool,
        reach: Reach,
    },
    /// We have said yes to this referee.
    Joining(&'a str),
}

/// This is one player's place at a game.
pub struct Table<'a> {
    pub side: Color,
    pub view: &'a KriegspielView,
    pub passing: Passing,
    pub path: &'a Path,
    pub names: Option<ByColor<String>>,
    pub clocks: Option<Clocks>,
    /// The game has ended, and the opponent's moves are on their way.
    pub is_fetching: bool,
    pub advice: Vec<Advice<'a>>,
}

impl Table<'_> {
    /// An offer counts as answered once an act of ours is with the referee.
    pub fn has_draw_to_answer(&self) -> bool {
        let is_answered = self.advice.iter().any(|advice| matches!(advice, Advice::Unanswered(_)));
        self.view.is_to_move() && self.view.draw_is_offered && !is_answered
    }
}

/// A finished game has no secrets.
pub struct Finished<'a> {
    pub table: Table<'a>,
    pub game: &'a RefereedGame,
}

impl Finished<'_> {
    /// The date is that of the file's last change, as in My games.
    pub fn record(&self, home: &Home) -> Option<GameRecord> {
        let mut record = record_of(self.game, self.table.names.as_ref())?;
        if let Some(date) = file::last_changed(home, self.table.path) {
            record.set_date(date);
        }
        Some(record)
    }
}

/// Returns a finished game's score sheet, with the failed tries as comments.
pub fn record_of(game: &RefereedGame, names: Option<&ByColor<String>>) -> Option<GameRecord> {
    let mut sheet = GameRecord::from_game(game.finished_game()?);
    let comment = |ply| game.comment(ply).map(|text| Item::Comment(text.into()));
    let moves = std::mem::take(&mut sheet.items).into_iter().enumerate();
    sheet.items.extend(moves.flat_map(|(ply, mv)| [Some(mv), comment(ply)]).flatten());
    sheet.items.extend(comment(game.plies()));
    sheet.result = game.outcome().into();
    // Not the Variant tag: other programs would then refuse the moves, which are plain chess.
    sheet.set_tag("Event", &format!("Kriegspiel, {} rules", game.rules().name()));
    if let Some(names) = names {
        sheet.set_tag("White", &names.white);
        sheet.set_tag("Black", &names.black);
    }
    Some(sheet)
}

/// This says how things stand, or what to do next. A bare string is the name of the other end.
#[derive(Clone, Copy, Debug)]
pub enum Advice<'a> {
    FirstTry,
    MoveWithOffer,
    HandOver(Color),
    SendFile(&'a Path, Color),
    SendEnd(&'a Path),
    /// The file now holds something other than this game or its next moves.
    NotTheReply(&'a Path),
    FileIsGone(&'a Path),
    /// An older state of the game has replaced the file.
    FileLacksOurMove(&'a Path),
    FileLacksTheirMove(&'a Path, Color),
    /// This text goes with our next move.
    HeldMessage(&'a str),
    OlderCopiesUnnoticed(&'a KriegspielError),
    /// The game stands still until it can be saved.
    Unsaved(&'a KriegspielError),
    Unanswered(Act),
    Unreachable(&'a str, Reach),
    LineDown,
    /// The line is up, but may be at a logon prompt.
    LogOn,
    Fetching(&'a str),
    EndUndelivered(&'a str),
    AuditAgrees,
    /// This referee's calls do not fit the moves, after that many of them.
    AuditDiffers(&'a str, usize),
}

impl Advice<'_> {
    /// Returns what a player who is to move may need to be told.
    pub(super) fn on_turn(view: &KriegspielView) -> Option<Self> {
        if !view.is_to_move() {
            None
        } else if view.calls.last().is_some_and(|heard| heard.call == RefereeCall::OffersDraw) {
            Some(Self::MoveWithOffer)
        } else {
            (view.moves().next().is_none() && !view.draw_is_offered).then_some(Self::FirstTry)
        }
    }
}

/// A question is answered with `KriegspielCommand::Answer`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KriegspielQuestion {
    OlderCopy {
        name: String,
    },
    /// This player awaits a game too. Shall we offer ours?
    Greeting {
        name: String,
        color: Color,
        terms: KriegspielTerms,
    },
    /// `from` referees, and is also the opponent unless another is named.
    Offer {
        from: String,
        opponent: Option<String>,
        color: Color,
        terms: KriegspielTerms,
    },
    Resume {
        opponent: String,
        move_number: u32,
    },
    /// The other end seems to be back under another ID.
    NewId {
        new: String,
        old: String,
    },
    Draw {
        from: Color,
    },
}
