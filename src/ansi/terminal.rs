//! An 80-column terminal that behaves as ANSI.SYS does, with the additions that BBSes rely on.

use std::ops::Range;

use super::{
    cell::{COLUMNS, Pen, Row, shift},
    parser::{Parameters, Parser, Token},
};

const TAB_STOP: usize = 8;
/// We answer as a VT100 without options does.
const IDENTITY: &str = "\x1B[?1;0c";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    Bell,
    /// This is to be sent back.
    Reply(String),
}

#[derive(Debug)]
pub struct Terminal {
    parser: Parser,
    rows: Vec<Row>,
    column: usize,
    row: usize,
    saved: (usize, usize),
    pen: Pen,
    scrolling: Range<usize>,
    wraps: bool,
    cursor_shown: bool,
    /// Another CCHESS ends its lines with CR alone, and a Unix program with LF alone. Until the
    /// far end shows that it drives a terminal, either begins a new line.
    driven: bool,
    previous: char,
    suppress_blank_lines: bool,
    /// The last call ended on a CR, whose LF is not the new far end's.
    skips_line_feed: bool,
}

impl Terminal {
    pub fn new(rows: usize) -> Self {
        let rows = rows.max(1);
        Self {
            parser: Parser::default(),
            rows: vec![[Pen::default().cell(' '); COLUMNS]; rows],
            column: 0,
            row: 0,
            saved: (0, 0),
            pen: Pen::default(),
            scrolling: 0..rows,
            wraps: true,
            cursor_shown: true,
            driven: false,
            previous: ' ',
            suppress_blank_lines: false,
            skips_line_feed: false,
        }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Returns its column and row, unless it is hidden.
    pub fn cursor(&self) -> Option<(usize, usize)> {
        self.cursor_shown.then_some((self.column, self.row))
    }

    pub fn set_suppresses_blank_lines(&mut self, suppresses: bool) {
        self.suppress_blank_lines = suppresses;
    }

    /// Keeps the cursor's line in view.
    pub fn resize(&mut self, rows: usize) {
        let rows = rows.max(1);
        if rows != self.rows.len() {
            self.row -= self.rows.drain(..(self.row + 1).saturating_sub(rows)).len();
            self.rows.resize(rows, [Pen::default().cell(' '); COLUMNS]);
            self.scrolling = 0..rows;
        }
    }

    /// Also undoes whatever modes line noise has set.
    pub fn clear(&mut self) {
        let Self { driven, suppress_blank_lines, .. } = *self;
        *self = Self { driven, suppress_blank_lines, ..Self::new(self.rows.len()) };
    }

    /// Forgets the last caller's modes and habits, but not the text, and begins a fresh row.
    pub fn begin_call(&mut self) {
        let Self { column, row, suppress_blank_lines, .. } = *self;
        let skips_line_feed = self.previous == '\r';
        let (fresh, rows) = (Self::new(self.rows.len()), std::mem::take(&mut self.rows));
        *self = Self { rows, column, row, suppress_blank_lines, skips_line_feed, ..fresh };
        if !self.is_row_blank() {
            self.new_line();
        }
    }

    /// Shows text of our own, such as local echo, even in the middle of a received sequence.
    pub fn show(&mut self, text: &str) {
        for next in text.chars() {
            match next {
                '\r' => self.new_line(),
                '\x08' => {
                    self.column = self.column.saturating_sub(1);
                    self.erase(self.column..self.column + 1);
                }
                _ if next.is_control() => {}
                _ => self.print(next),
            }
        }
    }

    pub fn receive(&mut self, next: char) -> Option<Response> {
        if std::mem::take(&mut self.skips_line_feed) && next == '\n' {
            return None;
        }
        let token = self.parser.push(next)?;
        let previous = std::mem::replace(&mut self.previous, next);
        match token {
            Token::Print(glyph) => self.print(glyph),
            Token::Control('\x07') => return Some(Response::Bell),
            Token::Control(control) => self.control(control, previous),
            Token::Escape(last) => self.escape(last),
            Token::Sequence(parameters, last) => {
                self.driven = true;
                return self.sequence(&parameters, last).map(Response::Reply);
            }
        }
        None
    }

    fn print(&mut self, glyph: char) {
        self.rows[self.row][self.column] = self.pen.cell(glyph);
        // ANSI.SYS wraps at once, not at the next character, and BBS art is drawn for that.
        if self.column + 1 < COLUMNS {
            self.column += 1;
        } else if self.wraps {
            self.column = 0;
            self.index();
        }
    }

    fn control(&mut self, control: char, previous: char) {
        match control {
            '\r' | '\n' if !self.driven => {
                self.driven = matches!((previous, control), ('\r', '\n') | ('\n', '\r'));
                if !self.driven {
                    self.new_line();
                }
            }
            '\r' => self.column = 0,
            '\n' => self.line_feed(),
            '\x08' => self.column = self.column.saturating_sub(1),
            '\t' => self.go((self.column / TAB_STOP + 1) * TAB_STOP, self.row),
            '\x0C' => self.erase_screen(2),
            _ => {}
        }
    }

    fn escape(&mut self, last: char) {
        match last {
            '7' => self.saved = (self.column, self.row),
            '8' => self.go(self.saved.0, self.saved.1),
            'D' => self.index(),
            'E' => self.new_line(),
            'M' if self.row == self.scrolling.start => self.scroll(self.row, 1, false),
            'M' => self.row = self.row.saturating_sub(1),
            'c' => self.clear(),
            _ => {}
        }
    }

    fn sequence(&mut self, parameters: &Parameters, last: char) -> Option<String> {
        let Self { column, row, .. } = *self;
        let (first, count, blank) = (parameters.first(), parameters.count(0), self.pen.cell(' '));
        match (parameters.mark(), last) {
            (Some('?' | '='), 'h' | 'l') if first == 7 => self.wraps = last == 'h',
            (Some('?'), 'h' | 'l') if first == 25 => self.cursor_shown = last == 'h',
            (Some(_), _) => {}
            (_, 'A') => self.go(column, row.saturating_sub(count)),
            (_, 'B') => self.go(column, row + count),
            (_, 'C') => self.go(column + count, row),
            (_, 'D') => self.go(column.saturating_sub(count), row),
            (_, 'E') => self.go(0, row + count),
            (_, 'F') => self.go(0, row.saturating_sub(count)),
            (_, 'G') => self.go(count - 1, row),
            (_, 'd') => self.go(column, count - 1),
            (_, 'H' | 'f') => self.go(parameters.count(1) - 1, count - 1),
            (_, 'J') => self.erase_screen(first),
            (_, 'K') => self.erase_line(first),
            (_, 'X') => self.erase(column..column + count),
            (_, '@' | 'P') => {
                shift(&mut self.rows[row], column..COLUMNS, count, last == 'P', blank)
            }
            (_, 'L' | 'M') if self.scrolling.contains(&row) => self.scroll(row, count, last == 'M'),
            (_, 'S' | 'T') => self.scroll(self.scrolling.start, count, last == 'S'),
            (_, 'm') => self.pen.select(parameters.all()),
            (_, 'r') => self.set_scrolling(count - 1, parameters.all().get(1).copied()),
            (_, 's') => self.escape('7'),
            (_, 'u') => self.escape('8'),
            (_, 'c') if first == 0 => return Some(IDENTITY.into()),
            (_, 'n') if first == 5 => return Some("\x1B[0n".into()),
            (_, 'n') if first == 6 => return Some(format!("\x1B[{};{}R", row + 1, column + 1)),
            // BBSes ask for the screen's size so.
            (_, 'n') if first == 255 => {
                return Some(format!("\x1B[{};{COLUMNS}R", self.rows.len()));
            }
            _ => {}
        }
        None
    }

    fn go(&mut self, column: usize, row: usize) {
        (self.column, self.row) = (column.min(COLUMNS - 1), row.min(self.rows.len() - 1));
    }

    fn is_row_blank(&self) -> bool {
        self.rows[self.row].iter().all(|cell| cell.glyph == ' ')
    }

    fn new_line(&mut self) {
        self.column = 0;
        self.line_feed();
    }

    fn line_feed(&mut self) {
        if !self.suppress_blank_lines || !self.is_row_blank() {
            self.index();
        }
    }

    fn index(&mut self) {
        if self.row + 1 == self.scrolling.end {
            self.scroll(self.scrolling.start, 1, true);
        } else {
            self.go(self.column, self.row + 1);
        }
    }

    fn scroll(&mut self, top: usize, lines: usize, up: bool) {
        shift(&mut self.rows, top..self.scrolling.end, lines, up, [self.pen.cell(' '); COLUMNS]);
    }

    fn set_scrolling(&mut self, top: usize, bottom: Option<u16>) {
        let bottom = bottom.filter(|row| *row > 0).map_or(usize::MAX, usize::from);
        let region = top..bottom.min(self.rows.len());
        if region.len() > 1 {
            self.scrolling = region;
            self.go(0, 0);
        }
    }

    fn erase(&mut self, columns: Range<usize>) {
        self.rows[self.row][columns.start..columns.end.min(COLUMNS)].fill(self.pen.cell(' '));
    }

    fn erase_line(&mut self, part: u16) {
        match part {
            0 => self.erase(self.column..COLUMNS),
            1 => self.erase(0..self.column + 1),
            _ => self.erase(0..COLUMNS),
        }
    }

    fn erase_screen(&mut self, part: u16) {
        let rows = match part {
            0 => self.row + 1..self.rows.len(),
            1 => 0..self.row,
            2 => 0..self.rows.len(),
            _ => return,
        };
        self.erase_line(part);
        self.rows[rows].fill([self.pen.cell(' '); COLUMNS]);
        // Unlike a VT100, ANSI.SYS also homes the cursor.
        if part == 2 {
            self.go(0, 0);
        }
    }
}
