//! This module shows replies, the board and the line that is being typed, and sends only what has
//! changed.

use std::mem;

use super::{
    grid::{self, FarScreen, GuestGrid, NORMAL},
    layout::{self, PROMPT_ROW, Style},
};
use crate::{
    app::text::{plain_board, reply::Reply, view::GameView},
    conference::Charset,
    hayes,
    play::Clocks,
};

/// Some terminals of 40 columns begin a new line after the fortieth by themselves.
const PLAIN_COLUMNS: usize = 39;
const MESSAGE_ROWS: usize = grid::ROWS - PROMPT_ROW - 1;
/// Under the board, a long line is shown in parts of this length.
const TYPED_COLUMNS: usize = 70;

#[derive(Debug)]
pub struct GuestDisplay {
    style: Style,
    mode: Mode,
    prompt: String,
    output: String,
}

#[derive(Debug)]
enum Mode {
    /// Lines scroll up the screen. The last one holds `open_line`, and has not been ended.
    Lines {
        open_line: String,
        board: BoardIs,
    },
    Board(Box<BoardScreen>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BoardIs {
    Absent,
    /// A long reply has taken its place until the reader presses Enter.
    Covered,
    Due,
}

#[derive(Debug)]
struct BoardScreen {
    screen: FarScreen,
    messages: Vec<String>,
    /// This many of the messages were there when the reader last pressed Enter.
    read: usize,
    /// The clocks are read once a move, when the game has this many plies.
    clocks: (usize, Option<Clocks>),
}

impl GuestDisplay {
    pub fn new(style: Style) -> Self {
        let mode = Mode::Lines { open_line: String::new(), board: BoardIs::Absent };
        Self { style, mode, prompt: String::new(), output: String::new() }
    }

    pub fn charset(&self) -> Charset {
        self.style.charset()
    }

    pub fn shows_board(&self) -> bool {
        matches!(self.mode, Mode::Board(_))
    }

    pub fn set_style(&mut self, style: Style) {
        self.style = style;
    }

    pub fn set_prompt(&mut self, prompt: &str) {
        prompt.clone_into(&mut self.prompt);
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        self.charset().encode(&mem::take(&mut self.output))
    }

    /// The reader has pressed Enter. If we do not echo, their terminal has shown the line.
    pub fn end_line(&mut self, typed: &str, we_echo: bool) {
        if let Mode::Board(board) = &mut self.mode {
            board.read = board.messages.len();
            if !we_echo {
                board.screen.forget_row(PROMPT_ROW);
            }
            return;
        }
        self.edit_open_line(typed);
        self.output += "\r\n";
        if let Mode::Lines { open_line, board } = &mut self.mode {
            open_line.clear();
            if *board == BoardIs::Covered {
                *board = BoardIs::Due;
            }
        }
    }

    pub fn update(&mut self, replies: &[Reply], view: Option<&GameView>, typed: &str) {
        let redraws = replies.contains(&Reply::Board);
        let wants_board = redraws
            || matches!(self.mode, Mode::Board(_) | Mode::Lines { board: BoardIs::Due, .. });
        let (Some(view), true) = (view, wants_board && self.style != Style::Plain) else {
            let rows = self.rows(replies, view, true);
            return self.print(&rows, None, typed);
        };
        let messages = self.rows(replies, None, false);
        if messages.len() > MESSAGE_ROWS {
            let mut rows = self.rows(replies, None, true);
            rows.push("Press Enter for the board.".to_owned());
            return self.print(&rows, Some(BoardIs::Covered), typed);
        }
        if redraws || !matches!(self.mode, Mode::Board(_)) {
            self.mode = Mode::Board(Box::new(BoardScreen::new(view, &mut self.output)));
        }
        if let Mode::Board(board) = &mut self.mode {
            board.add_messages(messages);
            board.draw(view, self.style, &self.prompt, typed, &mut self.output);
        }
    }

    /// Fits replies to the terminal. A board is among the rows only if there is a view of it.
    fn rows(&self, replies: &[Reply], view: Option<&GameView>, with_captions: bool) -> Vec<String> {
        let width = if self.style == Style::Plain { PLAIN_COLUMNS } else { grid::COLUMNS };
        let mut rows = Vec::new();
        for reply in replies {
            match reply {
                Reply::Caption(_) if !with_captions => {}
                Reply::Line(text) | Reply::Caption(text) => {
                    let text = hayes::break_escape(&self.charset().fit(text));
                    rows.extend(textwrap::wrap(&text, width).into_iter().map(String::from));
                }
                Reply::Board => rows.extend(view.into_iter().flat_map(plain_board::lines)),
            }
        }
        rows
    }

    fn print(&mut self, rows: &[String], board_is: Option<BoardIs>, typed: &str) {
        if matches!(self.mode, Mode::Board(_)) {
            self.output += &format!("\x1B[{};1H\r\n", grid::ROWS);
            self.mode = Mode::Lines { open_line: String::new(), board: BoardIs::Absent };
        }
        if let Mode::Lines { open_line, board } = &mut self.mode {
            *board = board_is.unwrap_or(*board);
            for row in rows {
                // A row is written over a bare prompt, but below what the reader is typing.
                match mem::take(open_line) {
                    open if open.is_empty() => {}
                    open if open == self.prompt && row.len() >= open.len() => self.output += "\r",
                    _ => self.output += "\r\n",
                }
                self.output.extend([row, "\r\n"]);
            }
        }
        self.edit_open_line(typed);
    }

    fn edit_open_line(&mut self, typed: &str) {
        let Mode::Lines { open_line, .. } = &mut self.mode else { return };
        let wanted =
            if self.prompt.is_empty() { String::new() } else { self.prompt.clone() + typed };
        let kept = open_line.chars().zip(wanted.chars()).take_while(|(a, b)| a == b).count();
        self.output += &"\x08 \x08".repeat(open_line.chars().count() - kept);
        self.output.extend(wanted.chars().skip(kept));
        *open_line = wanted;
    }
}

impl BoardScreen {
    fn new(view: &GameView, out: &mut String) -> Self {
        let clocks = (view.game.plies().len(), view.clocks);
        Self { screen: FarScreen::cleared(out), messages: Vec::new(), read: 0, clocks }
    }

    /// When the rows are full, those that have been read make way, all at once.
    fn add_messages(&mut self, rows: Vec<String>) {
        self.messages.extend(rows);
        let excess = self.messages.len().saturating_sub(MESSAGE_ROWS);
        if excess > 0 {
            self.messages.drain(..excess.max(mem::take(&mut self.read)));
        }
    }

    fn draw(&mut self, view: &GameView, style: Style, prompt: &str, typed: &str, out: &mut String) {
        let has_stopped = view.clocks.is_some_and(|clocks| clocks.running.is_none());
        if has_stopped || self.clocks.0 != view.game.plies().len() {
            self.clocks = (view.game.plies().len(), view.clocks);
        }
        let mut grid = GuestGrid::blank();
        layout::draw(&GameView { clocks: self.clocks.1, ..view.clone() }, style, &mut grid);
        let hidden = typed.chars().count().saturating_sub(1) / TYPED_COLUMNS * TYPED_COLUMNS;
        let line: String = prompt.chars().chain(typed.chars().skip(hidden)).collect();
        grid.put(PROMPT_ROW, 0, &line, NORMAL);
        for (index, message) in self.messages.iter().enumerate() {
            grid.put(PROMPT_ROW + 1 + index, 0, message, NORMAL);
        }
        self.screen.update(grid, (PROMPT_ROW, line.chars().count().min(grid::COLUMNS)), out);
    }
}
