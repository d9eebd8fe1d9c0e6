//! This is the window's state that outlives any one screen. It holds nothing of the game.

use std::collections::VecDeque;

use embedded_graphics::geometry::Point;

use super::{
    display::Display, order::WindowOrder, presence::OpenMark, sound::Sound, talk::Talk,
    viewpoint::Viewpoint,
};
use crate::{
    app::core::{View, library::CatalogEntry},
    formats::sav::SavedGame,
    kriegspiel::Entropy,
    pc::speaker::Note,
    settings::macros::Macros,
};

pub struct Shared {
    pub display: Display,
    pub talk: Talk,
    pub viewpoint: Viewpoint,
    /// The mouse is here, for dragging.
    pub pointer: Option<Point>,
    pub macros: Macros,
    /// Kriegspiel's keys and salts come from this.
    pub entropy: Entropy,
    pub terminal_screen: OpenMark,
    pub lobby_screen: OpenMark,
    pub call_progress: OpenMark,
    pub upload_dialog: OpenMark,
    pub transfer_progress: OpenMark,
    pub exit_query: OpenMark,
    /// This is open while a studied game has changes that are not saved.
    pub unsaved_study: OpenMark,
    is_mute: bool,
    orders: VecDeque<WindowOrder>,
}

/// A screen is drawn from this, which can change nothing.
#[derive(Clone, Copy)]
pub struct WindowView<'a> {
    pub core: View<'a>,
    pub display: &'a Display,
    pub talk: &'a Talk,
    pub viewpoint: &'a Viewpoint,
    pub macros: &'a Macros,
    pub pointer: Option<Point>,
    pub is_at_terminal: bool,
}

impl Shared {
    pub fn new(core: &View) -> Self {
        let mut shared = Self {
            display: Display::new(core),
            talk: Talk::default(),
            viewpoint: Viewpoint::default(),
            pointer: None,
            macros: Macros::default(),
            entropy: Entropy::new(core.config.seed),
            terminal_screen: OpenMark::default(),
            lobby_screen: OpenMark::default(),
            call_progress: OpenMark::default(),
            upload_dialog: OpenMark::default(),
            transfer_progress: OpenMark::default(),
            exit_query: OpenMark::default(),
            unsaved_study: OpenMark::default(),
            is_mute: core.config.mute,
            orders: VecDeque::new(),
        };
        shared.plug_in_monitor(core);
        if !core.config.is_piggyback()
            && let Err(error) = shared.load_macros(core)
        {
            shared.warn(&error);
        }
        shared
    }

    pub fn view<'a>(&'a self, core: View<'a>) -> WindowView<'a> {
        WindowView {
            core,
            display: &self.display,
            talk: &self.talk,
            viewpoint: &self.viewpoint,
            macros: &self.macros,
            pointer: self.pointer,
            is_at_terminal: self.terminal_screen.is_open(),
        }
    }

    /// Makes the monitor the one that is chosen.
    pub fn plug_in_monitor(&mut self, core: &View) {
        if let Err(error) = self.display.plug_in(core) {
            self.warn(&format!("The usual monitor is used: {error}"));
        }
    }

    pub fn load_macros(&mut self, core: &View) -> Result<(), String> {
        let macros = core.home().load();
        self.macros =
            macros.map_err(|error| format!("{error}. Mend the file, and press Alt-M."))?;
        Ok(())
    }

    /// Gives a notice that also goes to standard error, for a run that nobody watches.
    pub fn warn(&mut self, text: &str) {
        self.talk.notice(text);
        self.order(WindowOrder::Warn(text.to_owned()));
    }

    pub fn sound(&mut self, sound: Sound) {
        self.play(sound.notes().to_vec());
    }

    pub fn play(&mut self, notes: Vec<Note>) {
        if !self.is_mute {
            self.order(WindowOrder::Play(notes));
        }
    }

    pub fn order(&mut self, order: WindowOrder) {
        self.orders.push_back(order);
    }

    pub fn poll_order(&mut self) -> Option<WindowOrder> {
        self.orders.pop_front()
    }
}

impl WindowView<'_> {
    /// Returns the shown game as a save or, without one, the board.
    pub fn present_game(&self) -> SavedGame {
        self.core.gameplay.present_game(self.core.now, self.viewpoint.bottom())
    }

    pub fn present_game_to_study(&self) -> CatalogEntry {
        CatalogEntry::in_memory(self.present_game().to_record(), self.viewpoint.bottom())
    }

    /// Says whether Y and N answer a dialog. In a game they may begin a move or talk.
    pub fn takes_bare_letters(&self) -> bool {
        self.core.config.classic || !self.core.in_game()
    }
}
