//! The replay screen lists the games of a file or folder, and has one of them on the board.

mod catalog;
mod draw;
mod export;
mod finder;
mod picker;
mod viewer;

use std::{path::Path, time::Duration};

use catalog::{Indexer, Listed, file_name};
use finder::Finder;
pub use picker::pick;
use viewer::{Pace, Viewer};

use crate::{
    app::window::{
        order::WindowRequest,
        route::Route,
        screen::{Context, Flow, Screen},
        shared::WindowView,
        viewpoint::Shown,
        widgets::{Answer, Dialog, Input, MOVE, Painter, Stage},
    },
    chess::{Color, Game},
    formats,
    pc::{
        input::{Code, Key, Modifier},
        job::Task,
    },
};

const PLAY: Key = Key::char(' ');
const SLOWER: Key = Key::char('-');
const FASTER: Key = Key::char('+');
const TURN_BOARD: Key = Key::alt('v');
const COPY: Key = Key::alt('y');
const START_GAME: Key = Key::plain(Code::F(3));
const EXPORT: Key = Key::plain(Code::F(5));
const NOTES_PAGE: isize = 4;

struct Replay {
    name: String,
    games: Vec<Listed>,
    /// Each report is more games, and whether they are the last.
    indexing: Option<Task<(Vec<Listed>, bool)>>,
    finder: Finder,
    /// The pane lists the games rather than the moves.
    listing: bool,
    /// The viewer has the game with this index.
    current: usize,
    viewer: Viewer,
    question: Option<Dialog>,
    pace: Pace,
    bottom: Color,
}

/// Shows the first games at once, and lists the rest in a job.
pub fn open(path: &Path, cx: &mut Context) -> Result<(), String> {
    let mut indexer = Indexer::new(path, cx.home())?;
    let mut games = Vec::new();
    while games.is_empty() && !indexer.is_done() {
        games = indexer.next_batch();
    }
    let name = cx.home().name_of(path);
    let first =
        games.first().ok_or_else(|| format!("There are no games in {}.", path.display()))?;
    let entry = first.place.load(cx.home());
    if let ([only], Some(fault), true) = (&games[..], entry.faults.first(), indexer.is_done())
        && !only.place.is_game()
    {
        return Err(format!("Cannot replay {name}: {fault}."));
    }
    let mut indexing = None;
    if !indexer.is_done() {
        indexing = Some(cx.spawn(move |worker| {
            while !indexer.is_done() && !worker.should_stop() {
                worker.report((indexer.next_batch(), indexer.is_done()));
            }
        }));
    }
    cx.open(Replay {
        name: file_name(path),
        listing: games.len() > 1 || indexing.is_some(),
        games,
        indexing,
        finder: Finder::default(),
        current: 0,
        viewer: Viewer::new(entry),
        question: None,
        pace: Pace::default(),
        bottom: Color::White,
    });
    Ok(())
}

impl Replay {
    fn has_many(&self) -> bool {
        self.games.len() > 1 || self.indexing.is_some()
    }

    fn load(&mut self, cx: &Context) {
        self.viewer = Viewer::new(self.games[self.current].place.load(cx.home()));
    }

    /// Carries out the keys that also work beside the list, and returns whether this was one.
    fn command(&mut self, key: Key, cx: &mut Context) -> bool {
        let ply = self.viewer.ply();
        let is_text = self.listing && !self.finder.text().is_empty();
        match key {
            Key(_, Code::Left) => self.viewer.go_to(ply.saturating_sub(1)),
            Key(_, Code::Right) => self.viewer.go_to(ply + 1),
            Key(Modifier::Ctrl, code @ (Code::Home | Code::End)) => {
                self.finder.select_last(code == Code::End)
            }
            Key(_, Code::Home) => self.viewer.go_to(0),
            Key(_, Code::End) => self.viewer.go_to(usize::MAX),
            Key(_, Code::Tab) => self.listing = !self.listing && self.has_many(),
            PLAY | SLOWER | FASTER if is_text => return false,
            PLAY => {
                self.listing = false;
                self.viewer.toggle_play(self.pace, cx);
            }
            SLOWER => self.pace = self.pace.changed(1),
            FASTER => self.pace = self.pace.changed(-1),
            TURN_BOARD => self.bottom = !self.bottom,
            COPY => {
                cx.desktop(WindowRequest::Copy(formats::to_pgn(self.viewer.record())));
                cx.notice("The game is copied as PGN.");
            }
            START_GAME => {
                self.viewer.go_to(ply);
                let position = self.viewer.scene().position.with_standard_castling();
                let color = position.turn();
                cx.go(Route::NewGame { game: Box::new(Game::new(position)), color });
            }
            EXPORT => export::ask(self, cx),
            _ => return false,
        }
        true
    }

    fn input_among_moves(&mut self, input: &Input, stage: Stage) {
        let scroll = match (input, input.plain()) {
            (_, Some(Code::PgUp)) => -NOTES_PAGE,
            (_, Some(Code::PgDn)) => NOTES_PAGE,
            (Input::Scroll(notches), _) => *notches as isize,
            (_, Some(Code::Up | Code::Down)) => {
                self.finder.browse(input, draw::below_heading(stage).rows - 1);
                return;
            }
            _ if let Some(ply) = input.pressed(MOVE) => return self.viewer.go_to(ply),
            _ => return,
        };
        self.viewer.scroll_notes(scroll, draw::hidden_note_lines(&self.viewer, stage));
    }
}

impl Screen for Replay {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        draw::draw(self, painter, view);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        // The user may look through the game before answering.
        let looks_around =
            matches!(input.plain(), Some(Code::Left | Code::Right | Code::Home | Code::End));
        if !looks_around && let Some(question) = &mut self.question {
            let Some(answer) = question.input(input) else { return Flow::Stay };
            self.question = None;
            if answer == Answer::YES {
                let ply = self.viewer.ply();
                self.games[self.current].place.accept_repair();
                self.load(cx);
                self.viewer.go_to(ply);
            }
            return Flow::Stay;
        }
        let stage = Stage::new(cx.shared.display.adapter());
        match (input, input.plain()) {
            (Input::Key(key), _) if self.command(*key, cx) => {}
            (_, Some(Code::Esc)) | (Input::RightClick(_), _) => match self.listing {
                false if self.has_many() => self.listing = true,
                true if !self.finder.text().is_empty() => self.finder = Finder::default(),
                _ => return Flow::Close,
            },
            (Input::Key(_), None | Some(Code::F(_))) => return Flow::Pass,
            // Crossing the list on the way to the board must not change the game.
            (Input::Hover(_), _) => {}
            _ if self.listing => {
                self.listing =
                    self.finder.input(input, draw::below_heading(stage).rows - 1).is_none()
            }
            _ => self.input_among_moves(input, stage),
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        while let Some((more, is_last)) = self.indexing.as_ref().and_then(Task::poll) {
            self.games.extend(more);
            if is_last {
                self.indexing = None;
            }
        }
        self.finder.search(self.games.len(), |game| &self.games[game].words);
        if let Some(game) = self.finder.selected().filter(|game| *game != self.current) {
            self.current = game;
            self.load(cx);
        }
        // Not while the user only passes through the list.
        let is_watching = !self.listing || self.viewer.ply() > 0;
        if is_watching && let Some(offer) = self.viewer.take_repair_offer() {
            self.question = Some(Dialog::question(&offer).beside_board());
        }
        self.viewer.tick(self.pace, cx);
        Flow::Stay
    }

    fn deadline(&self, _view: &WindowView) -> Option<Duration> {
        self.viewer.next_move_at()
    }

    fn shown(&self, view: &WindowView) -> Option<Shown> {
        let viewer = &self.viewer;
        Some(Shown {
            phase: view.core.games.phase(),
            fen: viewer.scene().position.fen(),
            moves: viewer.scenes()[..=viewer.ply()].iter().filter_map(|scene| scene.mv).collect(),
            result: viewer.record().result.to_string(),
        })
    }

    fn question(&self, _view: &WindowView) -> Option<String> {
        self.question.as_ref()?.asks()
    }

    fn title(&self, view: &WindowView) -> Option<String> {
        // A game that waits underneath keeps the title, which says whose move it is.
        (!view.core.in_game()).then(|| self.name.clone())
    }
}
