//! The window is the front end that draws on the PC's video card, and takes its keys and mouse.

pub mod art;
mod display;
mod forms;
mod keymap;
mod menu;
mod message;
mod news;
mod order;
mod paste;
mod presence;
mod route;
mod router;
mod screen;
mod screens;
mod shared;
mod sound;
mod status_line;
mod talk;
mod viewpoint;
pub mod widgets;
mod wording;

use std::{collections::VecDeque, path::Path, time::Duration};

use embedded_graphics::geometry::Point;

pub use self::{
    display::{Display, load_monitor},
    message::{MonitorError, ScreenError, ScreenNotice},
    order::{WindowOrder, WindowRequest},
    viewpoint::{Shown, Viewpoint},
};
use self::{
    presence::Single,
    route::Route,
    screen::{Context, Flow, Screen, StackChange},
    screens::{
        board::{self, BoardScreen},
        terminal,
    },
    shared::{Shared, WindowView},
    widgets::{Input, Painter, Stage},
};
use super::core::{Core, Opening, TerminalCommand};
use crate::pc::input::Key;

pub struct Window {
    shared: Shared,
    board: BoardScreen,
    /// These lie on the board, the top one last.
    screens: Vec<Box<dyn Screen>>,
    changes: VecDeque<StackChange>,
}

impl Window {
    pub fn new(core: &mut Core) -> Self {
        let view = core.view();
        let mut window = Self {
            shared: Shared::new(&view),
            board: BoardScreen::default(),
            screens: Vec::new(),
            changes: VecDeque::new(),
        };
        let config = view.config;
        let has_errand = config.line.is_some() || !matches!(config.opening, Opening::Board);
        let shows_advert =
            view.settings.advert && !has_errand && !config.scripted && !config.headless;
        let is_debugging = config.debug;

        let mut cx = window.context(core);
        cx.follow_core();
        if shows_advert {
            cx.go(Route::Title);
        }
        if is_debugging {
            cx.notice(ScreenNotice::DebugMode);
        }
        window.settle(core);
        window
    }

    pub fn input(&mut self, input: &Input, core: &mut Core) {
        if matches!(input, Input::Key(_) | Input::Press(_) | Input::Answer(_)) {
            self.shared.talk_mut().mark_read();
        }
        let key: Option<Key> = if let Input::Key(key) = input { Some(*key) } else { None };
        let mut cx = Context::new(core, &mut self.shared, &mut self.changes);
        if !key.is_some_and(|key| keymap::run_anywhere(key, &mut cx)) {
            let flow = match self.screens.last_mut() {
                Some(top) => top.input(input, &mut cx),
                None => self.board.input(input, &mut cx),
            };
            match (flow, key) {
                (Flow::Close, _) => {
                    self.screens.pop();
                }
                (Flow::Pass, Some(key)) => keymap::run(key, &mut cx),
                _ => {}
            }
        }
        self.settle(core);
    }

    /// `has_cursor` says whether the top screen was drawn with a text cursor.
    pub fn paste(&mut self, text: String, has_cursor: bool, core: &mut Core) {
        // Between games the board always shows a cursor, so there only a begun line counts.
        let is_typing = if self.screens.is_empty() { self.board.is_typing() } else { has_cursor };
        let is_for_screen =
            is_typing || self.shared.is_open(Single::Terminal) || core.view().in_game();
        let board_is_in_sight = !self.screens.iter().any(|screen| screen.is_full_screen());
        if !is_for_screen && paste::open(&text, board_is_in_sight, &mut self.context(core)) {
            self.settle(core);
        } else {
            self.input(&Input::Paste(text), core);
        }
    }

    pub fn move_pointer(&mut self, to: Option<Point>) {
        self.shared.move_pointer(to);
    }

    /// Acts on the window's close button.
    pub fn close(&mut self, core: &mut Core) {
        self.context(core).go(Route::Exit);
        self.settle(core);
    }

    /// Lets the screens keep any work of theirs, however the program comes to end.
    pub fn before_exit(&mut self, core: &mut Core) {
        let mut cx = Context::new(core, &mut self.shared, &mut self.changes);
        for screen in &mut self.screens {
            screen.before_forced_close(&mut cx);
        }
    }

    pub fn open_file(&mut self, path: &Path, core: &mut Core) {
        self.context(core).go(Route::File(path.to_owned()));
        self.settle(core);
    }

    /// Tells the user what the machine or the host has done, or why it could not.
    pub fn report(&mut self, result: Result<ScreenNotice, ScreenError>, core: &mut Core) {
        self.context(core).report(result);
    }

    /// Lets the screens act on whatever has happened in the core, or to the time.
    pub fn settle(&mut self, core: &mut Core) {
        loop {
            let mut cx = Context::new(core, &mut self.shared, &mut self.changes);
            cx.follow_core();
            self.board.tick(&mut cx);
            self.screens.retain_mut(|screen| screen.tick(&mut cx) != Flow::Close);
            if self.changes.is_empty() {
                break;
            }
            self.change_stack(core);
        }
        let shape = terminal::shape(&self.view(core));
        if shape != core.view().preferences.terminal() {
            self.context(core).command(TerminalCommand::Show(shape));
        }
    }

    pub fn poll_order(&mut self) -> Option<WindowOrder> {
        self.shared.poll_order()
    }

    pub fn deadline(&self, core: &Core) -> Option<Duration> {
        let view = self.view(core);
        self.stack().filter_map(|screen| screen.deadline(&view)).min()
    }

    pub fn display(&self) -> &Display {
        self.shared.display()
    }

    pub fn stage(&self, core: &Core) -> Stage {
        self.view(core).stage()
    }

    /// Of several dialogs only the top one is drawn, since it would leave scraps of the others.
    pub fn draw(&self, painter: &mut Painter, core: &Core) {
        let view = self.view(core);
        let mut in_sight = self.in_sight();
        for screen in [in_sight.next(), in_sight.last()].into_iter().flatten() {
            painter.begin_layer();
            painter.withdraw_key_hints();
            screen.draw(painter, &view);
        }
        let hides_talk =
            painter.is_cleared() || self.screens.iter().any(|screen| screen.is_full_screen());
        if hides_talk && let Some(notice) = view.talk.unread() {
            status_line::draw_notice(painter, notice);
        }
    }

    /// Says whether the board's clocks are in sight, with nothing over them.
    pub fn can_redraw_clocks(&self, core: &Core) -> bool {
        self.screens.is_empty() && !self.board.may_cover_clocks(&self.view(core))
    }

    pub fn redraw_clocks(&self, painter: &mut Painter, core: &Core) {
        board::redraw_players(painter, &self.view(core));
    }

    /// Returns the uppermost yes-or-no question that can be seen.
    pub fn question(&self, core: &Core) -> Option<String> {
        self.in_sight().filter_map(|screen| screen.question(&self.view(core))).last()
    }

    /// Says whether the screen that has the keyboard is asking a yes-or-no question.
    pub fn takes_answer(&self, core: &Core) -> bool {
        self.stack().next_back().is_some_and(|top| top.question(&self.view(core)).is_some())
    }

    pub fn shown(&self, core: &Core) -> Shown {
        let view = self.view(core);
        let above = self.screens.iter().rev().find_map(|screen| screen.shown(&view));
        above.unwrap_or_else(|| view.viewpoint.shown(&view.core))
    }

    pub fn is_busy(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_busy())
    }

    pub fn title(&self, core: &Core) -> String {
        match self.stack().rev().find_map(|screen| screen.title(&self.view(core))) {
            Some(title) => format!("{title} - CCHESS"),
            None => "CCHESS".to_owned(),
        }
    }

    /// What a route opens goes onto the stack before whatever was asked for after that route.
    fn change_stack(&mut self, core: &mut Core) {
        for change in std::mem::take(&mut self.changes) {
            match change {
                StackChange::Open(screen) => self.screens.push(screen),
                StackChange::BackToBoard => {
                    for mut screen in std::mem::take(&mut self.screens) {
                        screen.before_forced_close(&mut self.context(core));
                    }
                }
                StackChange::LineForBoard(line) if self.screens.is_empty() => {
                    let mut cx = Context::new(core, &mut self.shared, &mut self.changes);
                    self.board.take_line(line, &mut cx);
                }
                StackChange::LineForBoard(_) => {}
                StackChange::Go(route) => {
                    router::follow(route, &mut self.context(core));
                    self.change_stack(core);
                }
            }
        }
    }

    fn in_sight(&self) -> impl Iterator<Item = &dyn Screen> {
        let covering = self.screens.iter().rposition(|screen| screen.is_full_screen());
        self.stack().skip(covering.map_or(0, |index| index + 1))
    }

    /// Returns the screens from the board up.
    fn stack(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        std::iter::once(&self.board as &dyn Screen)
            .chain(self.screens.iter().map(|screen| &**screen))
    }

    fn view<'a>(&'a self, core: &'a Core) -> WindowView<'a> {
        self.shared.view(core.view())
    }

    fn context<'a>(&'a mut self, core: &'a mut Core) -> Context<'a> {
        Context::new(core, &mut self.shared, &mut self.changes)
    }
}
