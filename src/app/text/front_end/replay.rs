//! This module steps through the games of a file, or through the game on the board.

use std::path::{Path, PathBuf};

use super::{Outcome, TextError};
use crate::{
    app::{
        core::{home::Home, library::Annotations},
        text::{narrator::Narrator, reply::Reply, reports, view::GameView},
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
        Self::read(path, home.read(path)?, narrator).map_err(|error| TextError::Unreplayable {
            name: home.name_of(path),
            error: Box::new(error),
        })
    }

    pub fn of_game(
        game: &GameView,
        narrator: &mut Narrator,
    ) -> Result<(Self, Vec<Reply>), TextError> {
        if game.game.plies().is_empty() {
            return Err(TextError::NoMoves);
        }
        let pgn = reports::pgn(game).into_bytes();
        Self::read(Path::new("game.pgn"), pgn, narrator)
    }

    fn read(
        path: &Path,
        bytes: Vec<u8>,
        narrator: &mut Narrator,
    ) -> Result<(Self, Vec<Reply>), TextError> {
        let (record, whole, notes, shown) = Default::default();
        let mut replay = Self { path: path.to_owned(), bytes, record, whole, notes, shown };
        let first = replay.turn_to(1, narrator)?;
        let mut replies = replay.list();
        replies.extend(first);
        replies
            .push(Reply::line("NEXT or Enter makes a move, BACK takes it back, and CLOSE ends."));
        Ok((replay, replies))
    }

    pub fn view(&self) -> GameView<'_> {
        GameView { names: names(&self.record), ..GameView::of_moves(&self.shown) }
    }

    pub fn whole_game(&self) -> &Game {
        &self.whole
    }

    /// Carries out `next`, `back`, `game` or `goto`.
    pub fn obey(&mut self, word: &str, rest: &str, narrator: &mut Narrator) -> Outcome {
        let plies = match word {
            "next" => return self.next(narrator),
            "game" => {
                let number = rest.parse().map_err(|_| TextError::Usage("game 2"))?;
                return self.turn_to(number, narrator);
            }
            "back" => self.shown.plies().len().saturating_sub(1),
            _ if rest.eq_ignore_ascii_case("end") => self.whole.plies().len(),
            _ => {
                let number: u32 =
                    rest.parse().map_err(|_| TextError::Usage("goto 12, or goto end"))?;
                let is_earlier =
                    |ply: &usize| self.whole.position_after(*ply).move_number() < number;
                (0..self.whole.plies().len()).take_while(is_earlier).count()
            }
        };
        self.show_after(plies);
        let replies = narrator.begin(&self.view());
        Ok(self.with_board_and_notes(replies, narrator))
    }

    pub fn next(&mut self, narrator: &mut Narrator) -> Outcome {
        let plies = self.shown.plies().len();
        if plies == self.whole.plies().len() {
            let score = self.record.score();
            return Ok(vec![Reply::Line(format!(
                "That was the last move. The result is {score}."
            ))]);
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

/// Returns the prose of each position's comments, without commands such as `[%clk]`.
fn comments(record: &GameRecord) -> Vec<String> {
    let mut comments = vec![String::new()];
    for (_, item) in record.main_line() {
        match (item, comments.last_mut()) {
            (Item::Comment(text), Some(last)) => *last = format!("{last} {text}").trim().to_owned(),
            _ if item.is_move() => comments.push(String::new()),
            _ => {}
        }
    }
    comments.iter().map(|comment| Annotations::read([comment.as_str()]).text).collect()
}

fn title(record: &GameRecord) -> String {
    let names = names(record);
    format!("{} against {}, {}", names.white, names.black, record.score())
}

/// Looks in the current folder and in the home, and then for what `save` would have called it.
pub fn find_file(name: &str, home: &Home) -> PathBuf {
    let in_home = home.resolve(name);
    let places = [home.typed_path(name), in_home.clone(), in_home.with_added_extension("SAV")];
    places.into_iter().find(|path| home.has(path)).unwrap_or(in_home)
}
