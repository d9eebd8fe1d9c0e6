//! The study screen has two pages: a table of games, and a board on which one of them is studied.

mod analyst;
mod arrows;
mod autoplay;
mod bars;
mod board_page;
mod commands;
mod export;
mod finder;
mod game_list;
mod graph;
mod move_entry;
mod notation;
mod open_game;
mod pane;
mod picker;
mod popup;
mod saving;

use std::{path::Path, time::Duration};

pub use self::picker::pick;
use self::{
    analyst::Analyst,
    board_page::BoardPage,
    commands::{Page, StudyCommand},
    game_list::GameList,
    open_game::OpenGame,
    popup::{Departure, Popup, PopupAnswer},
    saving::Saving,
};
use crate::{
    app::{
        core::library::{CatalogEntry, Destination, Indexer, Location, NodeId, Row, file_name},
        window::{
            message::{ScreenError, ScreenNotice},
            presence::{Single, Ticket},
            route::Route,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            viewpoint::Shown,
            widgets::{Input, Painter},
        },
    },
    chess::Game,
    pc::input::{Code, Key},
};

struct StudyScreen {
    title: String,
    games: GameList,
    board: BoardPage,
    page: Page,
    /// The board follows the table's selection when that changes from this row.
    followed: Option<Row>,
    popup: Option<Popup>,
    saving: Option<Saving>,
    /// While this is held, the program asks before it ends.
    unsaved: Option<Ticket>,
}

/// Shows the first games of a file or folder at once, and lists the rest in a job.
pub fn open(path: &Path, cx: &mut Context) -> Result<(), ScreenError> {
    let home = cx.home().clone();
    let mut indexer =
        Indexer::new(path, &home.disk).map_err(|error| home.explain("list", path, &error))?;
    let mut games = Vec::new();
    while games.is_empty() && !indexer.is_done() {
        games = indexer.next_batch();
    }
    let mut indexing = None;
    if !indexer.is_done() {
        indexing = Some(cx.spawn(move |worker| {
            while !indexer.is_done() && !worker.should_stop() {
                worker.report((indexer.next_batch(), indexer.is_done()));
            }
        }));
    } else if let [only] = &games[..]
        && let Location::Unreadable { fault, .. } = only.location()
    {
        return Err(ScreenError::Unreplayable { name: home.name_of(path), fault: fault.clone() });
    }
    let games = GameList::new(games, indexing, home.disk.is_folder(path));
    let screen = StudyScreen::new(file_name(path), games, cx);
    cx.open(screen.ok_or_else(|| ScreenError::NoGamesIn(path.to_owned()))?);
    Ok(())
}

pub fn open_games(title: String, games: Vec<CatalogEntry>, cx: &mut Context) {
    match StudyScreen::new(title, GameList::new(games, None, false), cx) {
        Some(screen) => cx.open(screen),
        None => cx.complain(ScreenError::NoGamesToShow),
    }
}

pub fn open_table(title: String, games: Vec<CatalogEntry>, cx: &mut Context) {
    if let Some(screen) = StudyScreen::new(title, GameList::new(games, None, false).of_user(), cx) {
        cx.open(screen);
    }
}

/// Opens the game that is on the playing board, and begins its review.
pub fn review_present_game(cx: &mut Context) {
    let games = GameList::new(vec![cx.view().present_game_to_study()], None, false);
    if let Some(mut screen) = StudyScreen::new("This game".to_owned(), games, cx) {
        screen.run(StudyCommand::Review, cx);
        cx.open(screen);
    }
}

impl StudyScreen {
    fn new(title: String, games: GameList, cx: &Context) -> Option<Self> {
        let first = games.table().entries().first()?;
        let game = OpenGame::new(0, first.location().load(&*cx.home().disk));
        Some(Self {
            title,
            board: BoardPage::new(game, first.side(), Analyst::new(&cx.core())),
            page: if games.has_many() { Page::Table } else { Page::Board },
            followed: games.selected(),
            games,
            popup: None,
            saving: None,
            unsaved: None,
        })
    }

    /// A game also stays on the board while it is being saved.
    fn has_unsaved_work(&self) -> bool {
        self.board.study().has_unsaved_work() || self.saving.is_some()
    }

    fn load(&mut self, row: Row, cx: &Context) {
        let entries = self.games.table().entries();
        let (old, new) = (&entries[self.board.game().index()], &entries[row.game]);
        let mut game = OpenGame::new(row.game, new.location().load(&*cx.home().disk));
        game.study_mut().go_to_ply(row.ply);
        // Among the games of a file, the board stays as the user has turned it.
        let has_own_side =
            matches!(new.location(), Location::Memory(_)) || new.side() != old.side();
        self.board.replace_game(game, has_own_side.then_some(new.side()));
    }

    /// Goes there, but asks first if that would lose work.
    fn depart(&mut self, departure: Departure, cx: &mut Context) -> Flow {
        let selected = self.games.selected().map(|row| row.game);
        let stays = selected.is_none_or(|game| game == self.board.game().index());
        let entry = selected.map(|game| &self.games.table().entries()[game]);
        if departure == Departure::SelectedGame
            && let Some(file) = entry.and_then(CatalogEntry::file_to_play)
        {
            cx.go(Route::File(file.to_owned()));
        } else if departure == Departure::SelectedGame && stays {
            self.page = Page::Board;
        } else if let Some(saving) = &mut self.saving {
            saving.depart_afterwards(departure);
        } else if self.has_unsaved_work() {
            self.board.pause();
            self.popup = Some(Popup::leave(departure));
        } else {
            return self.leave(departure, cx);
        }
        Flow::Stay
    }

    fn leave(&mut self, departure: Departure, cx: &mut Context) -> Flow {
        match (departure, self.games.selected()) {
            (Departure::Close, _) => return Flow::Close,
            (Departure::SelectedGame, None) => {}
            (Departure::SelectedGame, Some(row)) => {
                self.load(row, cx);
                self.page = Page::Board;
            }
        }
        Flow::Stay
    }

    fn run(&mut self, command: StudyCommand, cx: &mut Context) -> Flow {
        match command {
            StudyCommand::SwitchPage if self.page == Page::Table => {
                return self.depart(Departure::SelectedGame, cx);
            }
            StudyCommand::SwitchPage => self.show_table(),
            StudyCommand::FirstGame => self.games.select_last(false),
            StudyCommand::LastGame => self.games.select_last(true),
            StudyCommand::FindPosition => {
                self.games.find_position(self.board.study().node().position());
                self.board.pause();
                self.page = Page::Table;
            }
            StudyCommand::ChoosePlayer => self.games.choose_next_player(),
            StudyCommand::SortByNext => self.games.sort_by_next_column(),
            StudyCommand::Reverse => self.games.reverse(),
            StudyCommand::Save | StudyCommand::Export if self.saving.is_some() => {
                cx.complain(ScreenError::StillSaving);
            }
            StudyCommand::Save => self.save(cx),
            StudyCommand::StartGame => {
                self.board.pause();
                let position = self.board.study().node().position().with_standard_castling();
                let color = position.turn();
                cx.go(Route::NewGame { game: Box::new(Game::new(position)), color });
            }
            StudyCommand::Export => export::ask(&self.games, self.board.game(), cx),
            StudyCommand::Help => self.popup = Some(Popup::Help(self.page)),
            _ => {
                if matches!(command, StudyCommand::AutoPlay | StudyCommand::Review) {
                    self.page = Page::Board;
                }
                if let Some(popup) = self.board.run(command, cx) {
                    self.board.pause();
                    self.popup = Some(popup);
                }
            }
        }
        Flow::Stay
    }

    fn show_table(&mut self) {
        if self.games.has_many() {
            self.board.pause();
            self.page = Page::Table;
        }
    }

    fn save(&mut self, cx: &mut Context) {
        if self.games.is_indexing() {
            cx.complain(ScreenError::StillListing);
            return;
        }
        match self.games.table().entries()[self.board.game().index()].location().in_pgn() {
            Some(_) if !self.has_unsaved_work() => cx.notice(ScreenNotice::NothingToSave),
            Some(span) => self.save_to(Destination::InPlace(span.clone()), cx),
            None => self.popup = Some(Popup::save_as(None, cx.home())),
        }
    }

    fn save_to(&mut self, destination: Destination, cx: &mut Context) {
        self.saving = Some(Saving::start(destination, self.board.study(), cx));
    }

    /// Acts on a save that has ended. After a failure, the user is asked for another file.
    fn follow_saving(&mut self, cx: &mut Context) -> Flow {
        let Some(saving) = self.saving.take() else { return Flow::Stay };
        match saving.poll(self.board.game_mut(), self.games.table_mut()) {
            None => self.saving = Some(saving),
            Some(Ok(())) => {
                let name = cx.home().name_of(saving.destination().path());
                cx.notice(ScreenNotice::StudySaved { name });
                if let Some(departure) = saving.departure() {
                    return self.depart(departure, cx);
                }
            }
            Some(Err(failure)) => {
                cx.sound(Sound::Error);
                self.games.select(self.board.game().index());
                self.popup = Some(Popup::save_as(Some(&failure), cx.home()));
            }
        }
        Flow::Stay
    }

    fn answer_popup(&mut self, mut popup: Popup, input: &Input, cx: &mut Context) -> Flow {
        let command = match input {
            Input::Key(key) => StudyCommand::of_key(*key, self.page),
            _ => None,
        };
        let reply = match (&popup, command) {
            (Popup::Repair(_), Some(command)) if command.only_looks() => {
                self.board.run(command, cx);
                None
            }
            (Popup::Leave(_, departure), Some(StudyCommand::Save)) => {
                Some(PopupAnswer::SaveAndLeave(*departure))
            }
            _ => popup.input(input),
        };
        match reply {
            None => self.popup = Some(popup),
            Some(PopupAnswer::Cancelled) => {}
            Some(PopupAnswer::Key(key)) => return self.input(&Input::Key(key), cx),
            Some(PopupAnswer::Repair) => {
                let (game, ply) = (self.board.game().index(), self.board.study().ply());
                self.games.table_mut().accept_repair(game);
                self.load(Row { game, ply }, cx);
            }
            Some(PopupAnswer::Leave(departure)) => return self.leave(departure, cx),
            Some(PopupAnswer::SaveAndLeave(departure)) => {
                self.save(cx);
                match &mut self.saving {
                    Some(saving) => saving.depart_afterwards(departure),
                    None => self.games.select(self.board.game().index()),
                }
            }
            Some(PopupAnswer::Stay) => self.games.select(self.board.game().index()),
            Some(PopupAnswer::Comment(text)) => {
                self.board.edit(|study| study.set_comment(&text), cx)
            }
            Some(PopupAnswer::Sign(nag)) => self.board.edit(|study| study.toggle_sign(nag), cx),
            Some(PopupAnswer::Move(mv)) => self.board.edit(|study| study.play(mv), cx),
            Some(PopupAnswer::Engine(program)) => {
                self.board.analyst_mut().choose_engine(program, cx);
            }
            Some(PopupAnswer::SaveAs(name)) => {
                self.save_to(Destination::EndOf(cx.home().resolve(&name)), cx)
            }
        }
        Flow::Stay
    }

    /// Undoes one thing: a move that is begun, a review, the board, the search, the screen.
    fn go_back(&mut self, cx: &mut Context) -> Flow {
        match self.page {
            Page::Board if self.board.cancel() => {}
            Page::Board if self.games.has_many() => self.show_table(),
            Page::Table if self.games.is_narrowed() => self.games.show_all(),
            Page::Table if !self.games.has_many() => self.page = Page::Board,
            _ => return self.depart(Departure::Close, cx),
        }
        Flow::Stay
    }

    /// Returns the key's command, unless the key belongs to text that is being typed.
    fn command_for(&self, key: Key) -> Option<StudyCommand> {
        let is_typing = match self.page {
            Page::Table => self.games.has_words(),
            Page::Board => self.board.is_typing(),
        };
        if is_typing && key.typed().is_some() { None } else { StudyCommand::of_key(key, self.page) }
    }

    /// Loads the selected game. In the table, one with unsaved work stays until another is opened.
    fn follow_selection(&mut self, cx: &mut Context) {
        let selected = self.games.selected();
        let has_changed = std::mem::replace(&mut self.followed, selected) != selected;
        let (true, Some(row)) = (has_changed, selected) else { return };
        if !self.has_unsaved_work() {
            if row.game != self.board.game().index() || row.ply > 0 {
                self.load(row, cx);
            }
        } else if self.page == Page::Board && self.popup.is_none() {
            self.depart(Departure::SelectedGame, cx);
        }
    }
}

impl Screen for StudyScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let is_saving = self.saving.is_some();
        bars::draw_top(painter, &self.title, &self.games, self.board.game(), is_saving);
        bars::draw_bottom(painter, self.page, self.games.has_many());
        match self.page {
            Page::Board => self.board.draw(painter, view),
            Page::Table => {
                let mut body = painter.stage.body;
                let preview = body.take_bottom(game_list::ROWS_BELOW);
                self.games.draw(painter, body);
                if self.games.selected().is_some_and(|row| row.game == self.board.game().index()) {
                    bars::draw_preview(painter, preview, self.board.study());
                }
            }
        }
        if let Some(popup) = &self.popup {
            popup.draw(painter);
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if let Some(popup) = self.popup.take() {
            return self.answer_popup(popup, input, cx);
        }
        let stage = cx.stage();
        match (input, input.plain(), self.page) {
            (Input::Key(key), ..) if let Some(command) = self.command_for(*key) => {
                return self.run(command, cx);
            }
            (_, Some(Code::Esc), _) | (Input::RightClick(_), _, Page::Table) => {
                return self.go_back(cx);
            }
            (Input::Key(_), None | Some(Code::F(_)), _) | (Input::Paste(_), _, Page::Board) => {
                return Flow::Pass;
            }
            // Crossing the table with the mouse must not change the game.
            (Input::Hover(_), ..) => {}
            (_, _, Page::Table) | (_, Some(Code::Up | Code::Down), Page::Board) => {
                if self.games.input(input, stage) {
                    self.follow_selection(cx);
                    return self.depart(Departure::SelectedGame, cx);
                }
            }
            (_, _, Page::Board) => self.popup = self.board.input(input, cx),
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if self.follow_saving(cx) == Flow::Close {
            return Flow::Close;
        }
        self.games.advance();
        self.follow_selection(cx);
        // The question waits while the user only passes through the table.
        let is_watching = self.page == Page::Board || self.board.study().cursor() != NodeId::ROOT;
        if is_watching
            && self.popup.is_none()
            && let Some(offer) = self.board.game_mut().take_repair_offer()
        {
            self.board.pause();
            self.popup = Some(Popup::repair(&offer));
        }
        self.board.tick(cx);
        if !self.has_unsaved_work() {
            self.unsaved = None;
        } else if self.unsaved.is_none() {
            self.unsaved = cx.open_single(Single::UnsavedStudy);
        }
        Flow::Stay
    }

    fn before_forced_close(&mut self, cx: &mut Context) {
        if self.board.study().has_unsaved_work() {
            saving::rescue(self.board.game_mut().study_mut(), cx);
        }
    }

    fn is_busy(&self) -> bool {
        self.saving.is_some()
    }

    fn deadline(&self, view: &WindowView) -> Option<Duration> {
        if self.games.table().is_searching() {
            return Some(view.core.now);
        }
        self.board.autoplay().next_move_at()
    }

    fn shown(&self, view: &WindowView) -> Option<Shown> {
        let study = self.board.study();
        Some(Shown {
            phase: view.core.games.phase(),
            fen: study.node().position().fen(),
            moves: study.moves_so_far(),
            result: study.header().result.to_string(),
        })
    }

    fn question(&self, _view: &WindowView) -> Option<String> {
        self.popup.as_ref()?.question()
    }

    fn title(&self, view: &WindowView) -> Option<String> {
        // A game that waits underneath keeps the title, which says whose move it is.
        if view.core.in_game() { None } else { Some(self.title.clone()) }
    }
}
