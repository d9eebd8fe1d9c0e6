//! Choosing the adapter and the monitor.

use std::path::Path;

use super::{Context, Home, ui::step_round};
use crate::pc::{monitor::Monitor, video::Adapter};

/// A built-in monitor, or else a palette file.
pub fn load_monitor(name: &str, home: &Home) -> Result<Monitor, String> {
    if let Some(monitor) = Monitor::named(name) {
        return Ok(monitor);
    }
    let places = [Path::new(name).to_owned(), home.resolve(name)];
    let Some(path) = places.iter().find(|path| home.has(path)) else {
        let mut names: Vec<&str> = Adapter::ALL.into_iter().flat_map(Monitor::names_for).collect();
        names.sort_unstable();
        names.dedup();
        return Err(format!(
            "no palette or file is called \"{name}\"; there are {}",
            names.join(", ")
        ));
    };
    Monitor::parse(&home.read_text(path)?).map_err(|error| format!("{}: {error}", path.display()))
}

fn palette_name(cx: &Context) -> String {
    let chosen = cx.config.palette.as_ref().or(cx.settings.palette.as_ref());
    chosen.map_or_else(|| Monitor::default_name_for(cx.adapter).to_owned(), Clone::clone)
}

/// Makes the monitor the one that is chosen.
pub fn plug_in(cx: &mut Context) {
    cx.monitor = load_monitor(&palette_name(cx), cx.home()).unwrap_or_else(|error| {
        cx.warn(&format!("The usual monitor is used: {error}"));
        Monitor::default_for(cx.adapter)
    });
}

pub fn next_palette(cx: &mut Context) {
    let names = Monitor::names_for(cx.adapter);
    let here = names.iter().position(|name| Monitor::named(name).as_ref() == Some(&cx.monitor));
    let next = here.map_or(0, |here| step_round(here, names.len(), true));
    cx.config.palette = None;
    cx.remember(|settings| settings.palette = (next > 0).then(|| names[next].to_owned()));
    plug_in(cx);
}

/// Each adapter comes with its own monitor.
pub fn next_adapter(cx: &mut Context) {
    let here = Adapter::ALL.iter().position(|adapter| *adapter == cx.adapter).unwrap_or(0);
    let adapter = Adapter::ALL[step_round(here, Adapter::ALL.len(), true)];
    (cx.adapter, cx.config.adapter, cx.config.palette) = (adapter, None, None);
    cx.remember(|settings| (settings.adapter, settings.palette) = (adapter, None));
    plug_in(cx);
}

/// Section V: Alt-L works "if you have an EGA".
pub fn has_ega(cx: &Context) -> bool {
    cx.config.adapter.unwrap_or(cx.settings.adapter) == Adapter::Ega
}

pub fn toggle_ega(cx: &mut Context) {
    cx.adapter = if cx.adapter == Adapter::Ega { Adapter::Cga } else { Adapter::Ega };
    plug_in(cx);
}

/// Short enough for a menu, even if the palette is a file.
pub fn palette_label(cx: &Context) -> String {
    let name = palette_name(cx);
    Path::new(&name)
        .file_stem()
        .map_or_else(String::new, |stem| stem.to_string_lossy().chars().take(20).collect())
}
