//! This is the terminal, which the manual calls the CRT side (F1).

mod keyboard;

use crate::{
    ansi::{COLUMNS, Cell},
    app::{
        core::{TerminalCommand, connection::LinkState},
        window::{
            presence::Ticket,
            route::Route,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            status_line::draw_lights,
            widgets::{Area, Input, Painter, Spot, Stage, Style},
        },
    },
    pc::{
        input::{Code, Key},
        video::{Adapter, Ink},
    },
};

/// What a BBS takes for granted.
const FEWEST_ROWS: u32 = 24;
/// The sixteen colours from dark to light, as their places in that order.
const LIGHTNESS: [u8; 16] = [0, 1, 6, 8, 2, 3, 5, 11, 4, 7, 12, 13, 9, 10, 14, 15];

/// All the rows above the status line.
pub fn area(adapter: Adapter) -> Area {
    let Stage { screen, bottom_bar, .. } = Stage::for_terminal(adapter);
    let (room, cell) = (bottom_bar.origin.y as u32, screen.cell.height);
    let rows = (room / cell).max(FEWEST_ROWS);
    // Hercules is two scan lines short of that, and gives up the blank ones above the first row.
    let mut area = screen.part(0, 0, COLUMNS, rows as usize);
    area.origin.y -= (rows * cell).saturating_sub(room) as i32;
    area
}

pub fn show(cx: &mut Context) {
    if let Some(ticket) = cx.shared.terminal_screen.open() {
        cx.open(TerminalScreen(ticket));
    }
}

struct TerminalScreen(Ticket);

impl Screen for TerminalScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let (area, has_color) = (area(painter.adapter()), painter.adapter().has_color());
        painter.stage = Stage::for_terminal(painter.adapter());
        draw_bar(painter, view);
        let inks = |cell: &Cell| {
            if has_color { (Ink(cell.ink.0), Ink(cell.paper.0)) } else { in_one_bit(cell) }
        };
        for (mut row, cells) in area.each_row().zip(view.core.connection.terminal().rows()) {
            for run in cells.chunk_by(|left, right| inks(left) == inks(right)) {
                let text: String = run.iter().map(|cell| cell.glyph).collect();
                let (ink, paper) = inks(&run[0]);
                row = painter.colored_text(row, &text, ink, paper);
            }
        }
        if let Some((column, row)) = view.core.connection.terminal().cursor() {
            painter.cursor(area.part(column, row, 1, 1));
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match input {
            Input::Key(key) => match keyboard::text_of(*key) {
                Some(text) => cx.command(TerminalCommand::Type(text)),
                None => return Flow::Pass,
            },
            Input::Paste(text) => cx.command(TerminalCommand::Type(text.clone())),
            Input::Scroll(..0) => cx.go(Route::Scrollback),
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, _cx: &mut Context) -> Flow {
        if self.0.is_valid() { Flow::Stay } else { Flow::Close }
    }
}

/// Dark on light where the colours are, so that a menu's bar can be seen; else light on dark.
fn in_one_bit(cell: &Cell) -> (Ink, Ink) {
    let lightness = |ink: Ink| LIGHTNESS[usize::from(ink.0 & 15)];
    match (Ink(cell.ink.0), Ink(cell.paper.0)) {
        (Ink::BLACK, Ink::BLACK) => (Ink::BLACK, Ink::BLACK),
        (ink, paper) if lightness(paper) > lightness(ink) || paper == Ink::LIGHT_GRAY => {
            (Ink::BLACK, Ink::WHITE)
        }
        _ => (Ink::WHITE, Ink::BLACK),
    }
}

fn draw_bar(painter: &mut Painter, view: &WindowView) {
    let bar = draw_lights(painter, view);
    let (board, style) = match () {
        () if view.core.question().is_some() => (" F1 Question ", painter.on_bar()),
        () if view.core.is_users_turn() => (" F1 Your move ", painter.on_bar()),
        () => (" F1 Board ", Style::Bar),
    };
    let bar = painter.link(bar, board, style, Spot::Key(Key::plain(Code::F(1))));
    let hints = [(Key::plain(Code::F(10)), "Help"), (Key::alt('d'), "Dial")];
    let bar = painter.key_hints(bar, &hints, Style::Bar);
    let line = match view.core.connection.state() {
        LinkState::Closed => "No line".to_owned(),
        LinkState::Up => view.core.connection.framing().to_string(),
        LinkState::Opening | LinkState::Waiting => "Waiting".to_owned(),
        LinkState::Down { .. } => "DOWN".to_owned(),
    };
    let bar = painter.link(bar, &format!("│ {line} "), Style::Bar, Spot::Key(Key::alt('p')));
    let transcript = view.core.connection.transcript();
    let flags = [
        view.core.settings.echo.then_some("Echo"),
        view.core.connection.masks_parity().then_some("Mask"),
        transcript.is_on().then_some(if transcript.is_held() { "Hold" } else { "Log" }),
    ];
    painter.text(bar, &flags.into_iter().flatten().collect::<Vec<_>>().join(" "), Style::Bar);
}
