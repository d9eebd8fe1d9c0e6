//! The bottom line: the port, its settings, its state and the modem lights.

use super::{
    Context, LinkState,
    ui::{Painter, Style, fit, width},
};
use crate::conference::LineKind;

const LONGEST_LABEL: usize = 28;

pub fn draw_status_line(painter: &mut Painter, cx: &Context) {
    let line = &cx.line;
    let mut bar = painter.stage.bottom_bar;
    painter.bar(bar);
    let mut lights = bar.take_right(15);
    for (name, lit) in line.lights() {
        let style = if lit { painter.on_bar() } else { Style::Bar };
        lights = painter.text(lights, &format!(" {name} "), style);
        lights.take_left(1);
    }
    let state = match (&line.state, line.kind) {
        (LinkState::Closed, _) => "",
        (LinkState::Opening, _) => "opening",
        (LinkState::Waiting, _) => "waiting",
        (LinkState::Up, LineKind::Direct) => "direct",
        (LinkState::Up, LineKind::Conference) => "conference",
        (LinkState::Down { retrying: true }, _) => "DOWN, retrying",
        (LinkState::Down { retrying: false }, _) => "DOWN",
    };
    let label =
        line.address.as_ref().map_or_else(|| "Demo cable".to_owned(), |address| address.label());
    let label = fit(&label, width(&label).min(LONGEST_LABEL));
    let text = match line.state {
        LinkState::Closed => " No line".to_owned(),
        _ => format!(" {label} │ {} │ {state} │ {}", line.port.framing(), cx.id),
    };
    painter.text(bar, &text, Style::Bar);
}
