//! This is the window's state that outlives any one screen. It holds nothing of the game.

use std::collections::VecDeque;

use embedded_graphics::geometry::Point;

use super::{
    display::Display,
    message::ScreenError,
    order::WindowOrder,
    presence::{Single, Singles},
    sound::Sound,
    talk::Talk,
    viewpoint::Viewpoint,
    widgets::Stage,
};
use crate::{
    app::core::{View, library::CatalogEntry},
    formats::sav::SavedGame,
    pc::speaker::Note,
    settings::macros::Macros,
};

pub struct Shared {
    display: Display,
    talk: Talk,
    viewpoint: Viewpoint,
    /// The mouse is here, for dragging.
    pointer: Option<Point>,
    macros: Macros,
    singles: Singles,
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
            singles: Singles::default(),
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
            is_at_terminal: self.is_open(Single::Terminal),
        }
    }

    pub fn display(&self) -> &Display {
        &self.display
    }

    pub fn display_mut(&mut self) -> &mut Display {
        &mut self.display
    }

    pub fn talk_mut(&mut self) -> &mut Talk {
        &mut self.talk
    }

    pub fn viewpoint_mut(&mut self) -> &mut Viewpoint {
        &mut self.viewpoint
    }

    pub fn singles_mut(&mut self) -> &mut Singles {
        &mut self.singles
    }

    pub fn is_open(&self, single: Single) -> bool {
        self.singles.is_open(single)
    }

    pub fn move_pointer(&mut self, to: Option<Point>) {
        self.pointer = to;
    }

    /// Makes the monitor the one that is chosen.
    pub fn plug_in_monitor(&mut self, core: &View) {
        if let Err(error) = self.display.plug_in(core) {
            self.warn(&ScreenError::Monitor(error));
        }
    }

    pub fn load_macros(&mut self, core: &View) -> Result<(), ScreenError> {
        self.macros = core.home().load().map_err(ScreenError::DamagedMacros)?;
        Ok(())
    }

    pub fn store_macros(&mut self, macros: Macros, core: &View) -> Result<(), ScreenError> {
        core.home().store(&macros)?;
        self.macros = macros;
        Ok(())
    }

    /// Gives a notice that also goes to standard error, for a run that nobody watches.
    pub fn warn(&mut self, error: &ScreenError) {
        let text = error.to_string();
        self.talk.notice(&text);
        self.order(WindowOrder::Warn(text));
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
    pub fn stage(&self) -> Stage {
        Stage::new(self.display.adapter(), self.core.settings.legend)
    }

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
