//! This is the terminal, which the manual calls the CRT side (F1). It is the card's text mode.

mod keyboard;
mod selection;
mod status_line;

use std::time::Duration;

use self::selection::{Place, Selection};
use crate::{
    ansi::{Cell, Color, Row},
    app::{
        core::{TerminalCommand, TerminalShape},
        window::{
            keymap,
            order::WindowRequest,
            presence::{Single, Ticket},
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{HighBit, Input, Painter},
        },
    },
    pc::{
        input::{Code, Key, Modifier},
        text::TextMode,
    },
};

const ROWS_A_NOTCH: isize = 3;

pub fn shape(view: &WindowView) -> TerminalShape {
    let has_status_row = view.core.settings.status_line;
    TerminalShape {
        rows: text_mode(view).rows() - usize::from(has_status_row),
        has_status_row,
        is_shown: view.is_at_terminal,
    }
}

pub fn show(cx: &mut Context) {
    if let Some(ticket) = cx.open_single(Single::Terminal) {
        cx.open(TerminalScreen { ticket, looking_back_from: None, marking: Marking::None });
    }
}

fn text_mode(view: &WindowView) -> TextMode {
    TextMode::new(view.display.adapter(), view.core.settings.ega_43_rows)
}

#[derive(Clone, Copy)]
enum Marking {
    None,
    /// The button went down here, and is still down.
    Dragging(Place),
    Done(Selection),
}

struct TerminalScreen {
    ticket: Ticket,
    /// While the scrollback is shown, this is the number of the top row.
    looking_back_from: Option<usize>,
    marking: Marking,
}

impl TerminalScreen {
    fn top_row(&self, view: &WindowView) -> usize {
        let kept = view.core.connection.terminal().scrollback();
        self.looking_back_from.unwrap_or(kept.end).clamp(kept.start, kept.end)
    }

    fn scroll(&mut self, rows: isize, view: &WindowView) {
        let kept = view.core.connection.terminal().scrollback();
        let top = self.top_row(view).saturating_add_signed(rows).max(kept.start);
        self.looking_back_from = (top < kept.end).then_some(top);
    }

    /// Returns how far the key scrolls. Once in the scrollback, no Shift is needed.
    fn rows_scrolled_by(&self, key: Key, view: &WindowView) -> Option<isize> {
        let page = shape(view).rows as isize - 1;
        match key {
            Key(Modifier::Shift, Code::PgUp) => Some(-page),
            Key(Modifier::Shift, Code::PgDn) => Some(page),
            _ if self.looking_back_from.is_none() => None,
            Key(Modifier::Ctrl | Modifier::Alt, _) => None,
            Key(_, Code::PgUp) => Some(-page),
            Key(_, Code::PgDn) => Some(page),
            Key(_, Code::Up) => Some(-1),
            Key(_, Code::Down) => Some(1),
            Key(_, Code::Home) => Some(isize::MIN),
            Key(_, Code::End | Code::Esc) => Some(isize::MAX),
            _ => None,
        }
    }

    fn place_of_pointer(&self, view: &WindowView) -> Option<Place> {
        let (column, row) = text_mode(view).cell_at(view.pointer?)?;
        Some((self.top_row(view) + row, column))
    }

    fn selection(&self, view: &WindowView) -> Option<Selection> {
        match self.marking {
            Marking::None => None,
            Marking::Dragging(start) => Selection::between(start, self.place_of_pointer(view)?),
            Marking::Done(selection) => Some(selection),
        }
    }

    fn copy_selection(&mut self, cx: &mut Context) {
        let Some(selection) = self.selection(&cx.view()) else {
            self.marking = Marking::None;
            return;
        };
        self.marking = Marking::Done(selection);
        cx.desktop(WindowRequest::Copy(selection.text(cx.core().connection.terminal())));
    }

    fn send(&mut self, text: String, cx: &mut Context) {
        self.looking_back_from = None;
        self.marking = Marking::None;
        cx.command(TerminalCommand::Type(text));
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Flow {
        let view = cx.view();
        if let Some(rows) = self.rows_scrolled_by(key, &view) {
            self.scroll(rows, &view);
            return Flow::Stay;
        }
        let is_ours = matches!(key.1, Code::F(_)) && keymap::is_bound(key, &view);
        match keyboard::text_of(key) {
            Some(text) if !is_ours => self.send(text, cx),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn visible_rows(&self, view: &WindowView) -> Vec<Row> {
        let (terminal, top) = (view.core.connection.terminal(), self.top_row(view));
        let selection = self.selection(view);
        let mut rows = Vec::new();
        for number in top..top + terminal.rows().len() {
            let Some(mut row) = terminal.numbered_row(number) else { break };
            for cell in &mut row[selection.map_or(0..0, |it| it.columns_in(number))] {
                *cell = highlighted(*cell);
            }
            rows.push(row);
        }
        rows
    }
}

impl Screen for TerminalScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let (terminal, rows) = (view.core.connection.terminal(), self.visible_rows(view));
        let high_bit = if terminal.has_ice_colors() || view.core.settings.ice_colors {
            HighBit::IceColors
        } else if rows.as_flattened().iter().any(|cell| cell.paper.is_bright()) {
            HighBit::Brightens
        } else {
            HighBit::Blinks
        };
        painter.enter_text_mode(text_mode(view));
        painter.terminal_rows(&rows, high_bit);

        let screen = painter.stage.screen;
        if self.looking_back_from.is_some() {
            let rows_up = terminal.scrollback().end - self.top_row(view);
            return status_line::draw_for_scrollback(painter, rows_up);
        }
        if rows.len() < screen.rows {
            status_line::draw(painter, view);
        }
        if let Some((column, row)) = terminal.cursor() {
            painter.cursor(screen.part(column, row, 1, 1));
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match input {
            Input::Key(key) => return self.press(*key, cx),
            Input::Paste(text) => self.send(text.clone(), cx),
            Input::Scroll(notches) => self.scroll(*notches as isize * ROWS_A_NOTCH, &cx.view()),
            Input::Press(_) => {
                let start = self.place_of_pointer(&cx.view());
                self.marking = start.map_or(Marking::None, Marking::Dragging);
            }
            Input::Release(_) if matches!(self.marking, Marking::Dragging(_)) => {
                self.copy_selection(cx);
            }
            Input::RightClick(_) => cx.desktop(WindowRequest::Paste),
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, _cx: &mut Context) -> Flow {
        if self.ticket.is_valid() { Flow::Stay } else { Flow::Close }
    }

    fn deadline(&self, view: &WindowView) -> Option<Duration> {
        status_line::deadline(view)
    }
}

fn highlighted(cell: Cell) -> Cell {
    let (ink, paper) = match cell.paper {
        Color::LIGHT_GRAY => (Color::LIGHT_GRAY, Color::BLACK),
        _ => (Color::BLACK, Color::LIGHT_GRAY),
    };
    Cell { ink, paper, blinks: false, ..cell }
}
