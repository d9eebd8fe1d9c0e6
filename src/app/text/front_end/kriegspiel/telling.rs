//! This module puts Kriegspiel's scenes into lines, and says each thing once.

use std::{mem, path::PathBuf};

use crate::{
    app::{
        core::{
            home::Home,
            kriegspiel::{Advice, Kriegspiel, Scene, Table},
        },
        text::{
            narrator::Narrator,
            plain_board,
            reply::Reply,
            view::{GameView, Standing},
            vocabulary::Query,
        },
    },
    chess::{Board, Color, Game, color_name},
    formats,
    kriegspiel::{Heard, RefereeCall, Viewer},
};

/// This many empty lines push one player's board off the screen before the other sits down.
const COVER_LINES: usize = 100;
/// This many of the earlier calls are repeated when a game is opened.
const RECENT_CALLS: usize = 6;
const FIRST_TRY: &str = "Type a try like d2-d4. HELP lists the words.";

/// The user has been told of this side of this game.
struct Followed {
    place: (PathBuf, Color),
    calls: usize,
    guesses: Board,
    is_revealed: bool,
}

#[derive(Default)]
pub struct Telling {
    followed: Option<Followed>,
    /// These lines said how things stood at the last poll.
    standing: Vec<String>,
    was_open: bool,
    has_told_how_to_try: bool,
}

impl Telling {
    /// The next poll says again how things stand.
    pub fn remind(&mut self) {
        self.standing.clear();
    }

    pub fn poll(&mut self, kriegspiel: &Kriegspiel, narrator: &Narrator) -> Vec<Reply> {
        let scene = kriegspiel.scene();
        let mut lines = match &scene {
            Scene::Playing(table) => self.follow(table, None, narrator),
            Scene::Over(over) => self.follow(&over.table, over.game.finished_game(), narrator),
            Scene::Cover(_) if self.followed.take().is_some() => vec![String::new(); COVER_LINES],
            _ => {
                self.followed = None;
                Vec::new()
            }
        };
        if mem::replace(&mut self.was_open, kriegspiel.is_open()) && !self.was_open {
            lines.push("Kriegspiel is closed. KRIEGSPIEL lists its games.".to_owned());
        }
        let mut standing = standing(&scene);
        if self.has_told_how_to_try {
            standing.retain(|line| line != FIRST_TRY);
        }
        self.has_told_how_to_try |= standing.iter().any(|line| line == FIRST_TRY);
        standing.extend(kriegspiel.question().map(|it| format!("{it} Type yes or no.")));
        lines.extend(standing.iter().filter(|line| !self.standing.contains(line)).cloned());
        self.standing = standing;
        lines.into_iter().map(Reply::Line).collect()
    }

    /// Tells the new calls, and shows the board when the turn comes to the user.
    fn follow(&mut self, table: &Table, whole: Option<&Game>, narrator: &Narrator) -> Vec<String> {
        let (view, place) = (table.view, (table.path.to_owned(), table.side));
        let mut lines = Vec::new();
        let before =
            self.followed.take().filter(|it| it.place == place && it.calls <= view.calls.len());
        let known = match &before {
            Some(before) => before.calls,
            None => {
                let against =
                    table.names.as_ref().map(|names| format!(" against {}", names[!table.side]));
                lines.push(format!(
                    "Kriegspiel, by {} rules. You play {}{}.",
                    view.rules.name(),
                    color_name(table.side),
                    against.unwrap_or_default()
                ));
                view.calls.len().saturating_sub(RECENT_CALLS)
            }
        };
        let news = &view.calls[known..];
        lines.extend(news.iter().map(Heard::to_string));
        let has_moved = news.iter().any(|heard| matches!(heard.call, RefereeCall::Moved(..)));
        if has_moved {
            self.remind();
        }
        let shows_board = before.is_none_or(|before| {
            (has_moved && view.is_to_move())
                || before.is_revealed != whole.is_some()
                || (news.is_empty() && before.guesses != view.guesses)
        });
        if shows_board && !narrator.speaks_in_words() {
            lines.extend(board(table, whole, narrator));
        }
        let (calls, guesses) = (view.calls.len(), view.guesses.clone());
        self.followed = Some(Followed { place, calls, guesses, is_revealed: whole.is_some() });
        lines
    }
}

/// Answers a question about the game with no more than the user may know.
pub fn answer(query: Query, scene: &Scene, home: &Home, narrator: &mut Narrator) -> Vec<Reply> {
    let (table, over) = match scene {
        Scene::Playing(table) => (table, None),
        Scene::Over(over) => (&over.table, Some(over)),
        _ => return narrator.answer(query, None),
    };
    let whole = over.and_then(|over| over.game.finished_game());
    let review = over.and_then(|over| over.game.review(Viewer::Referee, usize::MAX));
    let calls = &review.as_ref().unwrap_or(table.view).calls;
    let own = Game::new(table.view.position.clone());
    let lines = match query {
        Query::Moves | Query::Last if calls.is_empty() => {
            vec!["Nothing has been called.".to_owned()]
        }
        Query::Moves => {
            calls.iter().map(|heard| format!("{}. {heard}", heard.ply / 2 + 1)).collect()
        }
        Query::Last => calls.last().map(Heard::to_string).into_iter().collect(),
        Query::Pgn => match over.and_then(|over| over.record(home)) {
            Some(record) => {
                formats::to_pgn(&record).trim_end().lines().map(str::to_owned).collect()
            }
            None => vec!["The moves are secret until the game is over.".to_owned()],
        },
        Query::Board | Query::Flip => {
            // The narrator keeps which way up the board is.
            narrator.answer(query, Some(&game_view(table, &own)));
            board(table, whole, narrator).into_iter().chain([turn(table)]).collect()
        }
        _ => return narrator.answer(query, Some(&game_view(table, whole.unwrap_or(&own)))),
    };
    lines.into_iter().map(Reply::Line).collect()
}

pub fn game_view<'a>(table: &Table, game: &'a Game) -> GameView<'a> {
    let mut view =
        GameView { bottom: table.side, clocks: table.clocks, ..GameView::of_moves(game) };
    if let Some(names) = &table.names {
        view.names.clone_from(names);
    }
    if table.view.outcome.is_some() {
        view.standing = Standing::Over(table.view.outcome);
    }
    view
}

fn board(table: &Table, whole: Option<&Game>, narrator: &Narrator) -> Vec<String> {
    let own = Game::new(table.view.position.clone());
    let view = narrator.oriented(game_view(table, whole.unwrap_or(&own)));
    match whole {
        Some(_) => plain_board::lines(&view),
        None => plain_board::lines_with_guesses(&view, &table.view.guesses),
    }
}

fn turn(table: &Table) -> String {
    match table.view.outcome {
        Some(outcome) => format!("{outcome}."),
        None if table.view.is_to_move() => "Your move.".to_owned(),
        None => format!("{} to move.", color_name(!table.side)),
    }
}

/// Says how things stand, and what to type.
fn standing(scene: &Scene) -> Vec<String> {
    let (problem, line) = match scene {
        Scene::Blank | Scene::Working => return Vec::new(),
        Scene::Playing(table) => return table_standing(table),
        Scene::Over(over) => {
            let next = "CALLS, PGN, SAVE FILE and REPLAY give the whole game, and LEAVE closes it.";
            return table_standing(&over.table).into_iter().chain([next.to_owned()]).collect();
        }
        Scene::SetUp => (
            None,
            "Type FILE to play by sending the file, or HERE to play at this machine. Add BERKELEY \
             for those rules."
                .to_owned(),
        ),
        Scene::Password { turn, plies, problem } => (
            *problem,
            format!(
                "{} is to make move {}. Type your password, or an empty line to leave.",
                color_name(*turn),
                plies / 2 + 1
            ),
        ),
        Scene::NewPassword { side, problem } => {
            let warning = side.fold_wb("", " If you play White, leave and send the file.");
            let side = color_name(*side);
            (
                *problem,
                format!("Choose {side}'s password, or type an empty line to leave.{warning}"),
            )
        }
        Scene::Waiting(wait) => (None, wait.to_string()),
        Scene::Cover(side) => {
            (None, format!("{}: press Enter to see your board.", color_name(*side)))
        }
    };
    problem.map(ToString::to_string).into_iter().chain([line]).collect()
}

fn table_standing(table: &Table) -> Vec<String> {
    let mut lines = vec![turn(table)];
    for advice in &table.advice {
        match advice {
            Advice::FirstTry => lines.push(FIRST_TRY.to_owned()),
            Advice::LogOn => {
                lines.push("Log on and join the conference with SEND, and then type RESEND.".into())
            }
            // The answer follows in a moment, or else other advice says why not.
            Advice::Unanswered(_) => {}
            _ => lines.push(advice.to_string()),
        }
    }
    lines
}
