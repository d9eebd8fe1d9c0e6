//! The CRT side (F1).

use super::{keyboard, replay};
use crate::{
    ansi::{COLUMNS, Cell},
    app::{
        Context, Flow, LinkState, Screen, desk,
        screen::Ticket,
        status_line::draw_lights,
        ui::{Area, Input, Painter, Spot, Stage, Style},
    },
    pc::{
        input::{Code, Key},
        video::{Adapter, Ink},
    },
    play::Action,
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
    if let Some(ticket) = cx.terminal.crt_screen.open() {
        cx.open(CrtScreen(ticket));
    }
}

/// In 1987 a game could not go on behind the CRT side.
pub fn would_end_game(cx: &Context) -> bool {
    cx.config.classic && cx.desk.in_game() && !cx.terminal.is_on_crt()
}

pub fn switch(cx: &mut Context) {
    if cx.terminal.is_on_crt() {
        cx.terminal.crt_screen.close();
    } else if would_end_game(cx) {
        cx.complain("F1 is inhibited during a game. Commands has a switch that ends the game.");
    } else {
        show(cx);
    }
}

pub fn end_game_and_switch(cx: &mut Context) {
    desk::act(Action::Exit, cx);
    desk::settle(cx);
    cx.talk.unread = None;
    switch(cx);
}

struct CrtScreen(Ticket);

impl Screen for CrtScreen {
    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let (area, has_color) = (area(painter.adapter()), painter.adapter().has_color());
        painter.stage = Stage::for_terminal(painter.adapter());
        draw_bar(painter, cx);
        let inks = |cell: &Cell| {
            if has_color { (Ink(cell.ink.0), Ink(cell.paper.0)) } else { in_one_bit(cell) }
        };
        for (mut row, cells) in area.each_row().zip(cx.connection.terminal().rows()) {
            for run in cells.chunk_by(|left, right| inks(left) == inks(right)) {
                let text: String = run.iter().map(|cell| cell.glyph).collect();
                let (ink, paper) = inks(&run[0]);
                row = painter.colored_text(row, &text, ink, paper);
            }
        }
        if let Some((column, row)) = cx.connection.terminal().cursor() {
            painter.cursor(area.part(column, row, 1, 1));
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match input {
            Input::Key(key) => match keyboard::text_of(*key) {
                Some(text) => type_text(&text, cx),
                None => return Flow::Pass,
            },
            Input::Paste(text) => type_text(text, cx),
            Input::Scroll(..0) => replay::look_back(cx),
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, _cx: &mut Context) -> Flow {
        self.0.flow()
    }
}

fn type_text(text: &str, cx: &mut Context) {
    if let Err(error) = cx.connection.type_text(text) {
        cx.complain(error);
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

fn draw_bar(painter: &mut Painter, cx: &Context) {
    let bar = draw_lights(painter, cx);
    let (board, style) = match () {
        () if cx.desk.question().is_some() => (" F1 Question ", painter.on_bar()),
        () if cx.desk.is_users_turn() => (" F1 Your move ", painter.on_bar()),
        () => (" F1 Board ", Style::Bar),
    };
    let bar = painter.link(bar, board, style, Spot::Key(Key::plain(Code::F(1))));
    let hints = [(Key::plain(Code::F(10)), "Help"), (Key::alt('d'), "Dial")];
    let bar = painter.key_hints(bar, &hints, Style::Bar);
    let line = match cx.connection.state() {
        LinkState::Closed => "No line".to_owned(),
        LinkState::Up => cx.connection.framing().to_string(),
        LinkState::Opening | LinkState::Waiting => "Waiting".to_owned(),
        LinkState::Down { .. } => "DOWN".to_owned(),
    };
    let bar = painter.link(bar, &format!("│ {line} "), Style::Bar, Spot::Key(Key::alt('p')));
    let transcript = cx.connection.transcript();
    let flags = [
        cx.settings.echo.then_some("Echo"),
        cx.connection.masks_parity().then_some("Mask"),
        transcript.is_on().then_some(if transcript.is_held() { "Hold" } else { "Log" }),
    ];
    painter.text(bar, &flags.into_iter().flatten().collect::<Vec<_>>().join(" "), Style::Bar);
}
