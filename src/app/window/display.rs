//! The display is the adapter and the monitor that the user has chosen.

use std::path::Path;

use super::{message::MonitorError, widgets::step_round};
use crate::{
    app::core::{View, home::Home},
    pc::{monitor::Monitor, video::Adapter},
    settings::Settings,
};

pub struct Display {
    /// This card is in the slot. An EGA can also run as a CGA.
    card: Adapter,
    adapter: Adapter,
    monitor: Monitor,
    /// The command line's palette comes before the settings', until the user picks another.
    asked_palette: Option<String>,
}

/// Loads a built-in monitor, or else a palette file.
pub fn load_monitor(name: &str, home: &Home) -> Result<Monitor, MonitorError> {
    if let Some(monitor) = Monitor::named(name) {
        return Ok(monitor);
    }
    let places = [Path::new(name).to_owned(), home.resolve(name)];
    let Some(path) = places.into_iter().find(|path| home.has(path)) else {
        return Err(MonitorError::Unknown(name.to_owned()));
    };
    let text = home.read_text(&path).map_err(MonitorError::File)?;
    Monitor::parse(&text).map_err(|error| MonitorError::BadPalette { path, error })
}

impl Display {
    pub fn new(core: &View) -> Self {
        let card = core.config.adapter.unwrap_or(core.settings.adapter);
        let asked_palette = core.config.palette.clone();
        Self { card, adapter: card, monitor: Monitor::default_for(card), asked_palette }
    }

    pub fn adapter(&self) -> Adapter {
        self.adapter
    }

    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// By the manual's section V, Alt-L works "if you have an EGA".
    pub fn has_ega(&self) -> bool {
        self.card == Adapter::Ega
    }

    /// Returns a name that is short enough for a menu, even if the palette is a file.
    pub fn palette_label(&self, settings: &Settings) -> String {
        let stem = Path::new(self.palette_name(settings)).file_stem().unwrap_or_default();
        stem.to_string_lossy().chars().take(20).collect()
    }

    /// Makes the monitor the one that is chosen or, failing that, the adapter's usual one.
    pub(super) fn plug_in(&mut self, core: &View) -> Result<(), MonitorError> {
        self.monitor = Monitor::default_for(self.adapter);
        self.monitor = load_monitor(self.palette_name(core.settings), core.home())?;
        Ok(())
    }

    /// Returns the palette to put in the settings, which is `None` for the usual one.
    pub(super) fn next_palette(&mut self) -> Option<&'static str> {
        let names = Monitor::names_for(self.adapter);
        let here =
            names.iter().position(|name| Monitor::named(name).as_ref() == Some(&self.monitor));
        let next = here.map_or(0, |here| step_round(here, names.len(), true));
        self.asked_palette = None;
        (next > 0).then_some(names[next])
    }

    pub(super) fn next_adapter(&mut self) -> Adapter {
        let here = Adapter::ALL.iter().position(|adapter| *adapter == self.adapter).unwrap_or(0);
        self.choose_adapter(Adapter::ALL[step_round(here, Adapter::ALL.len(), true)]);
        self.adapter
    }

    pub(super) fn choose_adapter(&mut self, adapter: Adapter) {
        (self.card, self.adapter) = (adapter, adapter);
        self.forget_asked_palette();
    }

    /// From now on the settings name the monitor, and not the command line.
    pub(super) fn forget_asked_palette(&mut self) {
        self.asked_palette = None;
    }

    pub(super) fn toggle_ega(&mut self) {
        self.adapter = if self.adapter == Adapter::Ega { Adapter::Cga } else { Adapter::Ega };
    }

    fn palette_name<'a>(&'a self, settings: &'a Settings) -> &'a str {
        let chosen = self.asked_palette.as_deref().or(settings.palette.as_deref());
        chosen.unwrap_or(Monitor::default_name_for(self.adapter))
    }
}
