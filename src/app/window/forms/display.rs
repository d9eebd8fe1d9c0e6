//! These choices pick the adapter and the monitor, which change as they are picked.

use super::game::GameField;
use crate::{
    app::window::{screen::Context, shared::WindowView, widgets::Dialog},
    pc::{monitor::Monitor, video::Adapter},
};

pub fn with_display(mut dialog: Dialog<GameField>, view: &WindowView) -> Dialog<GameField> {
    if !view.core.config.cga_only {
        let chosen = Adapter::ALL.iter().position(|adapter| *adapter == view.display.adapter());
        let names = Adapter::ALL.map(Adapter::name);
        dialog = dialog.choice(GameField::Adapter, "Adapter", names, chosen.unwrap_or(0));
    }
    let (monitors, chosen) = monitor_options(view);
    dialog.choice(GameField::Monitor, "Palette", monitors, chosen)
}

/// Puts in whichever adapter or monitor has just been picked, and remembers it.
pub fn follow(dialog: &mut Dialog<GameField>, cx: &mut Context) {
    let adapter = Adapter::ALL[dialog.chosen(GameField::Adapter)];
    let (monitors, in_use) = monitor_options(&cx.view());
    let picked = dialog.value(GameField::Monitor).to_owned();
    if dialog.has(GameField::Adapter) && adapter != cx.view().display.adapter() {
        cx.display_mut().choose_adapter(adapter);
        cx.remember(move |settings| (settings.adapter, settings.palette) = (adapter, None));
    } else if picked != monitors[in_use] {
        // The usual monitor comes first, and goes unnamed.
        let palette = (picked != monitors[0]).then_some(picked);
        cx.display_mut().forget_asked_palette();
        cx.remember(move |settings| settings.palette = palette.clone());
    } else {
        return;
    }
    cx.plug_in_monitor();
    let (monitors, chosen) = monitor_options(&cx.view());
    dialog.set_options(GameField::Monitor, monitors, chosen);
}

/// Returns the adapter's monitors, and which is in use. A palette file is listed while it is in use.
fn monitor_options(view: &WindowView) -> (Vec<String>, usize) {
    let names = Monitor::names_for(view.display.adapter());
    let in_use = |name: &&str| Monitor::named(name).as_ref() == Some(view.display.monitor());
    let chosen = names.iter().position(in_use);
    let mut options: Vec<String> = names.iter().map(|name| (*name).to_owned()).collect();
    if chosen.is_none() {
        options.push(view.display.palette_label(view.core.settings));
    }
    (options, chosen.unwrap_or(names.len()))
}
