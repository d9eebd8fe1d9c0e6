//! The chess application: screens, menus, dialogs and the terminal side.

pub mod art;
mod board;
mod command;
mod config;
mod context;
pub mod core;
mod desk;
mod kriegspiel;
mod line;
mod modem;
mod monitor;
mod opening;
mod options;
mod place_pieces;
mod replay;
mod request;
mod screen;
mod sound;
mod start;
mod status_line;
mod talk;
mod terminal;
pub mod ui;

use std::{path::Path, time::Duration};

use board::BoardScreen;
pub use config::{Config, LineWords, Meeting, Opening};
pub use context::Context;
use context::StackChange;
pub use desk::files::read_game;
pub use monitor::load_monitor;
pub use request::{Order, Request, WindowRequest};
use screen::{Flow, Screen, Shown};
use sound::Sound;
use ui::{Input, Painter};

pub use self::core::{
    connection::{Incoming, LinkRequest, LinkState, Named, charset_of},
    home::Home,
    tail::Tail,
};
use crate::{
    pc::com::ComPort,
    settings::{Settings, Stored},
};

const NAME: &str = concat!("CCHESS ", env!("CARGO_PKG_VERSION"));
/// The manual's section XIV asks that the author be named at exit.
pub const CREDIT: &str =
    "CCHESS was written in 1987 by R. Scott McGinnis, CABER Software, Chicago.";

/// Writing a new `CCHESS.DFT` waits for the disk, so it comes after the first frame.
const SETTLING_IN: Duration = Duration::from_millis(300);

pub struct App {
    pub cx: Context,
    board: BoardScreen,
    /// What lies on the board, the top one last.
    screens: Vec<Box<dyn Screen>>,
    create_settings_at: Option<Duration>,
}

impl App {
    pub fn new(config: Config) -> Self {
        let settings = config.home.load::<Settings>();
        let is_new = !config.home.has(&config.home.folder.join(Settings::FILE));
        let create_settings_at =
            is_new.then_some(if config.headless { Duration::ZERO } else { SETTLING_IN });
        let mut cx = Context::new(config, settings.clone().unwrap_or_default());
        if let Err(error) = settings {
            cx.warn(&format!(
                "{}. The file is left as it is, and the defaults are used for this run.",
                error.trim_end_matches('.')
            ));
        }
        std::mem::take(&mut cx.config.warnings).iter().for_each(|warning| cx.warn(warning));
        monitor::plug_in(&mut cx);
        opening::open(&mut cx);
        terminal::start(&mut cx);
        let mut app =
            Self { cx, board: BoardScreen::default(), screens: Vec::new(), create_settings_at };
        app.settle();
        app
    }

    /// Returns the bytes that have come in through the UART.
    pub fn advance(&mut self, now: Duration, port: &mut ComPort) -> Vec<u8> {
        self.cx.now = now;
        if self.create_settings_at.take_if(|at| *at <= now).is_some() {
            self.cx.remember(|_| ());
        }
        let arrived = self.cx.connection.advance(now, port);
        line::settle(&mut self.cx);
        self.cx.desk.table.advance(now);
        self.settle();
        arrived
    }

    /// Hands the UART what the connection has queued for it.
    pub fn flush(&mut self, port: &mut ComPort) {
        self.cx.connection.flush(port);
        while line::settle(&mut self.cx) {
            self.settle();
            self.cx.connection.flush(port);
        }
    }

    pub fn input(&mut self, input: &Input) {
        let key = if let Input::Key(key) = input { Some(*key) } else { None };
        if matches!(input, Input::Key(_) | Input::Press(_) | Input::Answer(_)) {
            self.cx.talk.unread = None;
        }
        if !key.is_some_and(|key| command::run_anywhere(key, &mut self.cx)) {
            let top = self
                .screens
                .last_mut()
                .map_or(&mut self.board as &mut dyn Screen, |top| &mut **top);
            match (top.input(input, &mut self.cx), key) {
                (Flow::Close, _) => drop(self.screens.pop()),
                (Flow::Pass, Some(key)) => command::run(key, &mut self.cx),
                _ => {}
            }
        }
        self.settle();
    }

    /// The window's close button.
    pub fn close(&mut self) {
        terminal::about::exit(&mut self.cx);
        self.settle();
    }

    pub fn hear_of_link(&mut self, news: Incoming) {
        self.cx.connection.handle_incoming(news);
        line::settle(&mut self.cx);
        self.settle();
    }

    pub fn open_file(&mut self, path: &Path) {
        opening::open_file(path, &mut self.cx);
        self.settle();
    }

    pub fn deadline(&self) -> Option<Duration> {
        let cx = &self.cx;
        let own = [cx.connection.deadline(), desk::deadline(cx), self.create_settings_at];
        self.stack().map(|screen| screen.deadline(cx)).chain(own).flatten().min()
    }

    pub fn draw(&self, painter: &mut Painter) {
        for screen in self.in_sight() {
            painter.begin_layer();
            screen.draw(painter, &self.cx);
        }
        if self.screens.iter().any(|screen| screen.is_full_screen())
            && let Some(notice) = &self.cx.talk.unread
        {
            status_line::draw_notice(painter, notice);
        }
    }

    /// Returns the uppermost yes-or-no question that can be seen.
    pub fn question(&self) -> Option<String> {
        self.in_sight().filter_map(|screen| screen.question(&self.cx)).last()
    }

    /// Returns whether the screen that has the keyboard is asking a yes-or-no question.
    pub fn takes_answer(&self) -> bool {
        self.stack().next_back().is_some_and(|top| top.question(&self.cx).is_some())
    }

    fn in_sight(&self) -> impl Iterator<Item = &dyn Screen> {
        let covering = self.screens.iter().rposition(|screen| screen.is_full_screen());
        self.stack().skip(covering.map_or(0, |index| index + 1))
    }

    pub fn shown(&self) -> Shown {
        let above = self.screens.iter().rev().find_map(|screen| screen.shown(&self.cx));
        above.unwrap_or_else(|| self.cx.desk.shown())
    }

    pub fn is_busy(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_busy())
    }

    pub fn title(&self) -> String {
        let title = self.stack().rev().find_map(|screen| screen.title(&self.cx));
        title.map_or_else(|| "CCHESS".to_owned(), |title| format!("{title} - CCHESS"))
    }

    /// From the board up.
    fn stack(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        std::iter::once(&self.board as &dyn Screen)
            .chain(self.screens.iter().map(|screen| &**screen))
    }

    /// Lets the game and the screens act on whatever has just happened.
    fn settle(&mut self) {
        loop {
            desk::settle(&mut self.cx);
            terminal::record::flush(&mut self.cx);
            self.board.tick(&mut self.cx);
            self.screens.retain_mut(|screen| screen.tick(&mut self.cx) != Flow::Close);
            if self.cx.stack_changes.is_empty() {
                desk::settle(&mut self.cx);
                return line::configure(&mut self.cx);
            }
            while let Some(change) = self.cx.stack_changes.pop_front() {
                match change {
                    StackChange::Open(screen) => self.screens.push(screen),
                    StackChange::BackToBoard => self.screens.clear(),
                }
            }
        }
    }
}
