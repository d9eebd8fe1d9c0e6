//! The terminal side: what the program COM-AND did for the original (the manual's section V).

pub(super) mod about;
pub(super) mod debug;
pub(super) mod files;
mod keyboard;
pub(super) mod macros;
pub(super) mod record;
pub(super) mod replay;
pub(super) mod screen;

use super::{Context, Opening, screen::Presence};
use crate::settings::macros::Macros;

#[derive(Default)]
pub struct CrtSide {
    crt_screen: Presence,
    exit_query: Presence,
    macros: Macros,
}

impl CrtSide {
    pub fn is_on_crt(&self) -> bool {
        self.crt_screen.is_open()
    }
}

/// With `/P` another program is the terminal, and only the keys of section VI are ours.
pub(super) fn is_loaded(cx: &Context) -> bool {
    !cx.config.is_piggyback()
}

pub(super) fn start(cx: &mut Context) {
    if is_loaded(cx)
        && let Err(error) = macros::load(cx)
    {
        cx.warn(&error);
    }
    let config = &cx.config;
    let has_errand = config.line.is_some() || !matches!(config.opening, Opening::Board);
    if cx.settings.advert && !has_errand && !config.scripted && !config.headless {
        cx.open(about::TitleScreen);
    }
    if cx.config.debug {
        cx.notice("Debug mode: F9 shows the line's bytes and the UART's registers.");
    }
}

pub(super) fn clear(cx: &mut Context) {
    if cx.terminal.is_on_crt() { cx.connection.clear_terminal() } else { cx.talk.clear() }
}

pub(super) fn toggle_echo(cx: &mut Context) {
    cx.settings.echo ^= true;
    cx.notice(if cx.settings.echo {
        "Echo is on (half duplex)."
    } else {
        "Echo is off (full duplex)."
    });
}

pub(super) fn toggle_blank_lines(cx: &mut Context) {
    cx.settings.suppress_blank_lines ^= true;
    let on = cx.settings.suppress_blank_lines;
    cx.notice(if on { "Blank lines are suppressed." } else { "Blank lines are shown." });
}

pub(super) fn toggle_parity_mask(cx: &mut Context) {
    let on = !cx.connection.masks_parity();
    cx.connection.set_masks_parity(on);
    cx.notice(if on {
        "Parity mask is on: the high bit is dropped."
    } else {
        "Parity mask is off."
    });
}
