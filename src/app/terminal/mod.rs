//! The terminal side: what the program COM-AND did for the original (the manual's section V).

pub(super) mod about;
mod ansi;
pub mod crt;
pub(super) mod debug;
mod decoder;
pub(super) mod doctor;
pub(super) mod files;
mod grid;
mod keyboard;
pub(super) mod macros;
pub(super) mod record;
pub(super) mod replay;
pub(super) mod screen;

use std::time::Duration;

use crt::{Crt, Response};
use decoder::Decoder;
use doctor::Diagnosis;
use record::Record;

use super::{Context, LinkState, Opening, Sound, modem::phone, screen::Presence};
use crate::{
    conference::{self, LineKind},
    link::Address,
    pc::{serial::Framing, video::Adapter},
    settings::macros::Macros,
};

/// What outlasts any one link.
pub struct Terminal {
    crt: Crt,
    crt_screen: Presence,
    exit_query: Presence,
    decoder: Decoder,
    /// The line being typed on the CRT side.
    typed: String,
    macros: Macros,
    pub record: Record,
}

impl Terminal {
    pub fn new(adapter: Adapter) -> Self {
        Self {
            crt: Crt::new(screen::area(adapter).rows),
            crt_screen: Presence::default(),
            exit_query: Presence::default(),
            decoder: Decoder::default(),
            typed: String::new(),
            macros: Macros::default(),
            record: Record::new(),
        }
    }

    pub fn is_on_crt(&self) -> bool {
        self.crt_screen.is_open()
    }

    /// There is someone new at the far end.
    pub fn begin_call(&mut self) {
        self.crt.begin_call();
    }
}

/// With `/P` another program is the terminal, and only the keys of section VI are ours.
pub(super) fn is_loaded(cx: &Context) -> bool {
    !cx.config.is_piggyback()
}

pub(super) fn start(cx: &mut Context) {
    if is_loaded(cx) {
        macros::load(cx).unwrap_or_else(|error| cx.warn(&error));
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

/// Every byte from the line, and the line that it ends, whichever side is shown.
pub(super) fn receive(byte: u8, line: Option<&conference::Line>, cx: &mut Context) {
    if let Some(line) = line {
        record::heard(&line.text, cx);
    }
    let next = cx.terminal.decoder.push(cx.line.charset(), byte);
    match next.and_then(|next| cx.terminal.crt.receive(next)) {
        Some(Response::Bell) => cx.sound(Sound::Bell),
        // A far end that floods us with queries and reads no answers needs none.
        Some(Response::Reply(reply)) if answers_queries(cx) => drop(cx.line.send_text(&reply)),
        _ => {}
    }
    let framing = cx.line.port.framing();
    let diagnosis = cx.line.doctor.handle_received(cx.now, byte, framing);
    explain(diagnosis, cx);
    phone::receive(byte, cx);
}

/// A BBS asks as soon as it answers, perhaps before the user has pressed F1. At other times an
/// answer would land in the middle of our talk or our moves.
fn answers_queries(cx: &Context) -> bool {
    let at_a_logon = cx.line.kind == LineKind::Conference && is_loaded(cx) && !cx.desk.in_game();
    !matches!(cx.line.address, Some(Address::Irc(_))) && (cx.terminal.is_on_crt() || at_a_logon)
}

pub(super) fn settle(cx: &mut Context) {
    cx.terminal.crt.resize(screen::area(cx.adapter).rows);
    cx.terminal.crt.suppress_blank_lines = cx.settings.suppress_blank_lines;
    phone::settle(cx);
    macros::send_what_is_due(cx);
    let diagnosis = cx.line.doctor.advance(cx.now, cx.line.port.framing());
    explain(diagnosis, cx);
    record::flush(cx);
}

pub(super) fn deadline(cx: &Context) -> Option<Duration> {
    let line = &cx.line;
    [line.dialer.deadline(), line.doctor.deadline(), line.macros.deadline()]
        .into_iter()
        .flatten()
        .min()
}

fn explain(diagnosis: Option<Diagnosis>, cx: &mut Context) {
    let line = &cx.line;
    let (Some(diagnosis), Some(address)) = (diagnosis, &line.address) else { return };
    // The dialer tries wrong speeds on purpose, and reports for itself.
    if line.state == LinkState::Up && line.dialer.progress().is_none() {
        let text = advice(diagnosis, address, line.port.framing());
        text.inspect(|text| cx.notice(text));
    }
}

fn advice(diagnosis: Diagnosis, address: &Address, ours: Framing) -> Option<String> {
    let place = address.label();
    Some(match (diagnosis, address) {
        (Diagnosis::NothingHeard, Address::Serial { .. }) => format!(
            "Nothing heard on {place}. Is the other end running, on a null-modem cable, at {ours}?"
        ),
        (Diagnosis::NothingHeard, Address::Irc(_)) => {
            format!("Nothing heard in {place} yet. Is your opponent in this channel?")
        }
        (Diagnosis::NothingHeard, _) => {
            "Nothing heard, although the line is open. Is CCHESS or a service at the other end?"
                .into()
        }
        (_, Address::Irc(_)) => return None,
        (Diagnosis::WrongSpeed, _) => format!(
            "Garbage on the line: it looks like the wrong speed or parity. We use {ours}; Alt-P \
             changes that."
        ),
        (Diagnosis::SevenBits(parity), _) => format!(
            "Garbage on the line: it looks like the wrong parity. We use {ours}, and the other end \
             seems to use {}; Alt-P changes ours.",
            Framing { data_bits: 7, parity, ..ours }
        ),
    })
}

pub(super) fn clear(cx: &mut Context) {
    if cx.terminal.is_on_crt() { cx.terminal.crt.clear() } else { cx.talk.clear() }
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
    cx.line.masks_parity ^= true;
    let on = cx.line.masks_parity;
    cx.notice(if on {
        "Parity mask is on: the high bit is dropped."
    } else {
        "Parity mask is off."
    });
}
