//! The terminal's status line shows the way back to the board, the call and its time.

use std::time::Duration;

use crate::{
    app::{
        core::connection::LinkState,
        window::{
            shared::WindowView,
            status_line::draw_lights,
            widgets::{Painter, Spot, Style, fit, width},
        },
    },
    pc::input::{Code, Key, Modifier},
};

pub fn draw(painter: &mut Painter, view: &WindowView) {
    let connection = view.core.connection;
    let bar = draw_lights(painter, view);
    let (board, style) = if view.core.question().is_some() {
        (" F1 Question ", painter.on_bar())
    } else if view.core.is_users_turn() {
        (" F1 Your move ", painter.on_bar())
    } else {
        (" F1 Board ", Style::Bar)
    };
    let mut bar = painter.link(bar, board, style, Spot::Key(Key::plain(Code::F(1))));
    bar = painter.key_hints(bar, &[(Key::plain(Code::F(10)), "Help")], Style::Bar);

    let line = match connection.state() {
        LinkState::Closed => "No line".to_owned(),
        LinkState::Up => connection.framing().to_string(),
        LinkState::Opening | LinkState::Waiting => "Waiting".to_owned(),
        LinkState::Down { .. } => "DOWN".to_owned(),
    };
    let line = format!("│ {line} {}", flags(view));
    if let Some((name, began)) = connection.call() {
        let time = clock(view.core.now - began);
        let room = bar.columns.saturating_sub(width(&line) + time.len() + 4);
        let name = fit(&name, width(&name).min(room));
        bar = painter.text(bar, &format!("│ {name} {time} "), Style::Bar);
    } else {
        bar = painter.key_hints(bar, &[(Key::alt('d'), "Dial")], Style::Bar);
    }
    painter.link(bar, &line, Style::Bar, Spot::Key(Key::alt('p')));
}

/// It stands in the status line's place while the user looks `rows` back.
pub fn draw_for_scrollback(painter: &mut Painter, rows: usize) {
    let bar = painter.stage.bottom_bar;
    painter.bar(bar);
    let hints = [
        (Key::plain(Code::Esc), "Back"),
        (Key(Modifier::None, Code::PgUp), "Older"),
        (Key(Modifier::None, Code::PgDn), "Newer"),
    ];
    let rest = painter.key_hints(bar, &hints, Style::Bar);
    painter.right_text(rest, &format!("Scrollback: {rows} rows up "), Style::Bar);
}

/// Returns when the call's time next changes.
pub fn deadline(view: &WindowView) -> Option<Duration> {
    let (_, began) = view.core.connection.call()?;
    Some(began + Duration::from_secs((view.core.now - began).as_secs() + 1))
}

fn flags(view: &WindowView) -> String {
    let (connection, transcript) = (view.core.connection, view.core.connection.transcript());
    let flags = [
        (connection.echoes(), "Echo "),
        (connection.masks_parity(), "Mask "),
        (transcript.is_on(), if transcript.is_held() { "Hold " } else { "Log " }),
    ];
    flags.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)).collect()
}

fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{:02}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}
