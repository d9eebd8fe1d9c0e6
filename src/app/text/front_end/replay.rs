//! This module steps through the games of a file.

use std::path::{Path, PathBuf};

use super::{Outcome, TextError};
use crate::{
    app::{
        core::home::Home,
        text::{narrator::Narrator, reply::Reply, view::GameView},
    },
    chess::{ByColor, Game, color_name},
    formats::{self, GameRecord, Item, ReadOptions},
};

const MAX_LISTED: usize = 20;

pub struct Replay {
    path: PathBuf,
    bytes: Vec<u8>,
    record: GameRecord,
    whole: Game,
    /// Each is for the position after that many plies.
    notes: Vec<String>,
    shown: Game,
}

impl Replay {
    pub fn open(
        path: &Path,
        home: &Home,
        narrator: &mut Narrator,
    ) -> Result<(Self, Vec<Reply>), TextError> {
        let bytes = home.read(path)?;
        let (record, whole, notes, shown) = Default::default();
        let mut replay = Self { path: path.to_owned(), bytes, record, whole, notes, shown };
        let first = replay.turn_to(1, narrator);
        let first = first.map_err(|error| TextError::Unreplayable {
            name: home.name_of(path),
            error: Box::new(error),
        })?;
        let mut replies = replay.list();
        replies.extend(first);
        replies.push(Reply::line("NEXT or Enter makes a move, and BACK takes it back."));
        Ok((replay, replies))
    }

    pub fn view(&self) -> GameView<'_> {
        GameView { names: names(&self.record), ..GameView::of_moves(&self.shown) }
    }

    pub fn whole_game(&self) -> &Game {
        &self.whole
    }

    /// Any other word gives `None`.
    pub fn obey(&mut self, word: &str, rest: &str, narrator: &mut Narrator) -> Option<Outcome> {
        let plies = match (word, rest) {
            ("next", "") => return Some(self.next(narrator)),
            ("game", _) => return Some(self.turn_to(rest.parse().ok()?, narrator)),
            ("back", "") => self.shown.plies().len().saturating_sub(1),
            ("goto", "end") => self.whole.plies().len(),
            ("goto", _) => {
                let number: u32 = rest.parse().ok()?;
                let is_earlier =
                    |ply: &usize| self.whole.position_after(*ply).move_number() < number;
                (0..self.whole.plies().len()).take_while(is_earlier).count()
            }
            _ => return None,
        };
        self.show_after(plies);
        let replies = narrator.begin(&self.view());
        Some(Ok(self.with_board_and_notes(replies, narrator)))
    }

    pub fn next(&mut self, narrator: &mut Narrator) -> Outcome {
        let plies = self.shown.plies().len();
        if plies == self.whole.plies().len() {
            return Err(TextError::PastLastMove { result: self.record.score().to_owned() });
        }
        self.show_after(plies + 1);
        let replies = narrator.follow(&self.view());
        Ok(self.with_board_and_notes(replies, narrator))
    }

    fn show_after(&mut self, plies: usize) {
        self.shown.clone_from(&self.whole);
        self.shown.truncate(plies);
    }

    fn with_board_and_notes(&self, mut replies: Vec<Reply>, narrator: &Narrator) -> Vec<Reply> {
        if let Some(notes) = self.notes.get(self.shown.plies().len())
            && !notes.is_empty()
        {
            replies.push(Reply::line(notes));
        }
        if !narrator.speaks_in_words() {
            replies.push(Reply::Board);
        }
        replies
    }

    fn turn_to(&mut self, number: usize, narrator: &mut Narrator) -> Outcome {
        let mut games = formats::read_each(&self.path, &self.bytes, ReadOptions::default());
        let parsed = number.checked_sub(1).and_then(|index| games.nth(index));
        drop(games);
        let parsed = parsed.ok_or(TextError::NoSuchGameInFile(number))?;
        let fault = parsed.first_fault().cloned().map(TextError::BadGame);
        let Some(record) = parsed.record else {
            return Err(fault.unwrap_or(TextError::NoSuchGameInFile(number)));
        };
        self.notes = comments(&record);
        let mut replies = vec![Reply::Line(format!("Game {number}: {}", title(&record)))];
        replies.extend(fault.map(Reply::line));
        (self.whole, self.record) = (record.to_game(), record);
        self.show_after(0);
        replies.extend(narrator.begin(&self.view()));
        Ok(self.with_board_and_notes(replies, narrator))
    }

    /// A file with only one game needs no list.
    fn list(&self) -> Vec<Reply> {
        let games = formats::read_each(&self.path, &self.bytes, ReadOptions::default());
        let mut replies = Vec::new();
        for (number, parsed) in (1..=MAX_LISTED).zip(games) {
            let title = parsed.record.as_ref().map_or("unreadable".to_owned(), title);
            replies.push(Reply::Line(format!("{number}. {title}")));
        }
        match replies.len() {
            0 | 1 => replies.clear(),
            MAX_LISTED => replies.push(Reply::line("GAME and a number opens any, listed or not.")),
            _ => replies.push(Reply::line("GAME and a number opens another.")),
        }
        replies
    }
}

fn names(record: &GameRecord) -> ByColor<String> {
    ByColor::new_with(|side| record.tag(color_name(side)).unwrap_or(color_name(side)).to_owned())
}

fn comments(record: &GameRecord) -> Vec<String> {
    let mut comments = vec![String::new()];
    for (_, item) in record.main_line() {
        match (item, comments.last_mut()) {
            (Item::Comment(text), Some(last)) => *last = format!("{last} {text}").trim().to_owned(),
            _ if item.is_move() => comments.push(String::new()),
            _ => {}
        }
    }
    comments
}

fn title(record: &GameRecord) -> String {
    let names = names(record);
    format!("{} against {}, {}", names.white, names.black, record.score())
}
