//! The bottom line shows the port, its settings, its state and the modem lights.

use super::{
    shared::WindowView,
    widgets::{Area, Painter, Style, fit, width, wrap},
};
use crate::{app::core::connection::LinkState, conference::LineKind, link::Address};

const LONGEST_LABEL: usize = 28;

pub fn draw_status_line(painter: &mut Painter, view: &WindowView) {
    let line = view.core.connection;
    if line.state() == LinkState::Closed {
        let bar = painter.stage.bottom_bar;
        painter.bar(bar);
        painter.text(bar, &describe_local_game(view), Style::Bar);
        return;
    }
    let bar = draw_lights(painter, view);
    let state = match (line.state(), line.kind()) {
        (LinkState::Closed, _) => "",
        (LinkState::Opening, _) => "opening",
        (LinkState::Waiting, _) => "waiting",
        (LinkState::Up, _) if view.core.preferences.expects_guest() => "guest",
        (LinkState::Up, _) if line.has_server() => "server",
        (LinkState::Up, LineKind::Direct) => "direct",
        (LinkState::Up, LineKind::Conference) => "conference",
        (LinkState::Down { retrying: true }, _) => "DOWN, retrying",
        (LinkState::Down { retrying: false }, _) => "DOWN",
    };
    let label = line.address().map_or_else(|| "Demo cable".to_owned(), |address| address.label());
    let label = fit(&label, width(&label).min(LONGEST_LABEL));
    let text = match line.address() {
        // No speed, framing or ID of ours has a part in it.
        Some(Address::Lichess) => format!(" {label} │ HTTP │ {state}"),
        _ => format!(" {label} │ {} │ {state} │ {}", line.framing(), view.core.id()),
    };
    painter.text(bar, &text, Style::Bar);
}

fn describe_local_game(view: &WindowView) -> String {
    let core = &view.core;
    if !core.is_local() {
        return " No line".to_owned();
    }
    let level = core.gameplay.computer().level();
    let against = if core.is_hotseat() {
        "Both sides are played here".to_owned()
    } else {
        format!("Against the computer │ level {}, {}", level.number(), level.name())
    };
    match core.games.clocks(core.now) {
        Some(clocks) => format!(" {against} │ clock {}", clocks.control),
        None => format!(" {against} │ no clock"),
    }
}

/// Draws the bottom bar with the modem lights, and returns the rest of it.
pub fn draw_lights(painter: &mut Painter, view: &WindowView) -> Area {
    let mut bar = painter.stage.bottom_bar;
    painter.bar(bar);
    let mut lights = bar.take_right(15);
    let (port, link) = (view.core.connection.port(), view.core.connection.link());
    for (name, lit) in
        [("TX", port.transmit_light()), ("RX", port.receive_light()), ("CD", link.has_carrier())]
    {
        let style = if lit { painter.on_bar() } else { Style::Bar };
        lights = painter.text(lights, &format!(" {name} "), style);
        lights.take_left(1);
    }
    bar
}

/// Draws a notice in place of the bottom bar, and as far up as it needs.
pub fn draw_notice(painter: &mut Painter, notice: &str) {
    let bar = painter.stage.bottom_bar;
    let pieces = wrap(notice, bar.columns - 2);
    let mut area = Area { rows: pieces.len().min(painter.stage.body.rows), ..bar };
    area.origin.y -= (area.rows as i32 - 1) * bar.cell.height as i32;
    painter.bar(area);
    painter.pieces(area.inset(1, 0), &pieces, 0, Style::Bar);
}
