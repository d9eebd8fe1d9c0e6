//! This 80-column terminal behaves as ANSI.SYS does, with the additions that BBSes rely on.

use std::ops::Range;

use super::{
    cell::{COLUMNS, Row},
    grid::{Grid, Shift},
    music::{self, MAX_MUSIC_CHARS, MusicNote, MusicPlayer, SHIFT_OUT},
    parser::{AnsiToken, Parameters, Parser},
    pen::Pen,
};

const TAB_STOP: usize = 8;
/// We answer as a VT100 without options does.
const IDENTITY: &str = "\x1B[?1;0c";
/// Code page 437 has these pictures for the codes below the blank.
const LOW_GLYPHS: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const SHIFT_IN: char = '\x0F';

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    Bell,
    /// This is to be sent back.
    Reply(String),
    Music(Vec<MusicNote>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerminalOptions {
    pub rows: usize,
    /// A status line stands below the rows. A program that addresses it gets it, until it clears
    /// the screen.
    pub has_status_row: bool,
    /// A control character that has no job is one of code page 437's pictures.
    pub shows_controls: bool,
    pub suppresses_blank_lines: bool,
}

impl TerminalOptions {
    pub fn with_rows(rows: usize) -> Self {
        Self { rows, has_status_row: false, shows_controls: true, suppresses_blank_lines: false }
    }
}

/// The far end sets these.
#[derive(Clone, Copy, Debug)]
struct Modes {
    pen: Pen,
    saved_cursor: (usize, usize),
    wraps: bool,
    shows_cursor: bool,
    has_ice_colors: bool,
    /// In DoorWay mode, a NUL makes a picture of the character after it.
    is_doorway: bool,
    player: MusicPlayer,
}

impl Default for Modes {
    fn default() -> Self {
        Self {
            pen: Pen::default(),
            saved_cursor: (0, 0),
            wraps: true,
            shows_cursor: true,
            has_ice_colors: false,
            is_doorway: false,
            player: MusicPlayer::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LineEnds {
    /// Another CCHESS ends its lines with CR alone, and a Unix program with LF alone. Until the far
    /// end shows that it drives a terminal, either begins a new line.
    Loose,
    Exact,
}

#[derive(Debug)]
enum Reading {
    Text,
    /// This character is dropped if it comes next.
    Skipping(char),
    Literal,
    /// `ESC [ M` also deletes a line, so only the Ctrl-N at its end shows that this was music.
    MaybeMusic {
        introducer: char,
        text: String,
    },
}

#[derive(Debug)]
pub struct Terminal {
    options: TerminalOptions,
    parser: Parser,
    reading: Reading,
    grid: Grid,
    modes: Modes,
    line_ends: LineEnds,
    has_had_sequence: bool,
    previous: char,
    last_printed: char,
}

impl Terminal {
    pub fn new(rows: usize) -> Self {
        Self {
            options: TerminalOptions::with_rows(rows),
            parser: Parser::default(),
            reading: Reading::Text,
            grid: Grid::new(rows),
            modes: Modes::default(),
            line_ends: LineEnds::Loose,
            has_had_sequence: false,
            previous: ' ',
            last_printed: ' ',
        }
    }

    pub fn set_options(&mut self, options: TerminalOptions) {
        if options.rows != self.options.rows {
            self.grid.resize(options.rows);
        }
        self.options = options;
    }

    /// Returns the rows of the screen, with the status row while the far end has that.
    pub fn rows(&self) -> &[Row] {
        self.grid.rows()
    }

    /// Returns the numbers of the rows that have left the screen and are kept. The screen's own
    /// rows have the numbers that follow.
    pub fn scrollback(&self) -> Range<usize> {
        self.grid.scrollback().start()..self.grid.scrollback().end()
    }

    /// Returns a row of the scrollback or of the screen.
    pub fn numbered_row(&self, number: usize) -> Option<Row> {
        match number.checked_sub(self.scrollback().end) {
            Some(index) => self.rows().get(index).copied(),
            None => self.grid.scrollback().get(number),
        }
    }

    /// Returns its column and row, unless it is hidden.
    pub fn cursor(&self) -> Option<(usize, usize)> {
        self.modes.shows_cursor.then_some(self.grid.cursor())
    }

    /// Says whether the far end has asked for bright backgrounds in place of blinking.
    pub fn has_ice_colors(&self) -> bool {
        self.modes.has_ice_colors
    }

    /// Says whether the far end of this call draws with ANSI sequences, as a BBS does.
    pub fn is_drawn_on(&self) -> bool {
        self.has_had_sequence
    }

    /// Also undoes whatever modes line noise has set.
    pub fn clear(&mut self) {
        self.reset_modes();
        self.clear_screen();
    }

    /// Forgets the last caller's modes and habits, but not the text, and begins a fresh row.
    pub fn begin_call(&mut self) {
        self.reset_modes();
        self.grid.resize(self.options.rows);
        self.line_ends = LineEnds::Loose;
        self.has_had_sequence = false;
        if !self.grid.is_row_blank() {
            self.new_line();
        }
        // The LF of the modem's CONNECT is not the new far end's.
        if std::mem::replace(&mut self.previous, ' ') == '\r' {
            self.reading = Reading::Skipping('\n');
        }
    }

    /// Shows text of our own, such as local echo, even in the middle of a received sequence.
    pub fn show(&mut self, text: &str) {
        for next in text.chars() {
            match next {
                '\r' => self.new_line(),
                '\x08' => {
                    let column = self.grid.cursor().0.saturating_sub(1);
                    self.grid.move_to_column(column);
                    self.grid.put(self.modes.pen.blank());
                }
                _ if next.is_control() => {}
                _ => self.print(next),
            }
        }
    }

    /// Takes what turned out to be no text off the cursor's row.
    pub fn erase_row(&mut self) {
        self.erase_line(2);
        self.grid.move_to_column(0);
    }

    /// Says whether text is held back because it may be music.
    pub fn is_undecided(&self) -> bool {
        matches!(self.reading, Reading::MaybeMusic { .. })
    }

    /// What was held back is no music after all, as a pause or another character has shown.
    pub fn decide(&mut self) {
        if let Reading::MaybeMusic { introducer, text } = &mut self.reading {
            let (introducer, text) = (*introducer, std::mem::take(text));
            self.reading = Reading::Text;
            if introducer == 'M' {
                self.grid.shift_rows(1, Shift::Back, self.modes.pen.blank());
            }
            self.show(&text);
        }
    }

    pub fn receive(&mut self, next: char) -> Option<Response> {
        match &mut self.reading {
            Reading::MaybeMusic { introducer, text } if next == SHIFT_OUT => {
                let notes = self.modes.player.play(*introducer, text);
                // Senders add a Shift In for the sake of terminals that play no music.
                self.reading = Reading::Skipping(SHIFT_IN);
                return Some(Response::Music(notes));
            }
            Reading::MaybeMusic { text, .. }
                if music::can_be_music(next) && text.len() < MAX_MUSIC_CHARS =>
            {
                text.push(next);
                return None;
            }
            _ => self.decide(),
        }
        match std::mem::replace(&mut self.reading, Reading::Text) {
            Reading::Skipping(skipped) if next == skipped => {}
            Reading::Literal => self.print(glyph_of(next)),
            _ if next == '\0' && self.modes.is_doorway => self.reading = Reading::Literal,
            _ => return self.parse(next),
        }
        None
    }

    fn parse(&mut self, next: char) -> Option<Response> {
        let token = self.parser.push(next)?;
        let previous = std::mem::replace(&mut self.previous, next);
        match (token, music::introducer(token)) {
            (_, Some(introducer)) => {
                self.reading = Reading::MaybeMusic { introducer, text: String::new() };
            }
            (AnsiToken::Print(glyph), _) => self.print(glyph),
            (AnsiToken::Control('\x07'), _) => return Some(Response::Bell),
            (AnsiToken::Control(control), _) => self.control(control, previous),
            (AnsiToken::Escape(last), _) => self.escape(last),
            (AnsiToken::Sequence(parameters, last), _) => {
                self.line_ends = LineEnds::Exact;
                self.has_had_sequence = true;
                match parameters.mark() {
                    Some(mark) => self.set_private_modes(mark, &parameters, last),
                    None if matches!(last, 'c' | 'n') => return self.answer(&parameters, last),
                    None => self.sequence(&parameters, last),
                }
            }
        }
        None
    }

    fn print(&mut self, glyph: char) {
        self.last_printed = glyph;
        self.grid.put(self.modes.pen.cell(glyph));
        // ANSI.SYS wraps at once, not at the next character, and BBS art is drawn for that.
        let column = self.grid.cursor().0 + 1;
        if column == COLUMNS && self.modes.wraps {
            self.grid.move_to_column(0);
            self.grid.index(self.modes.pen.blank());
        } else {
            self.grid.move_to_column(column);
        }
    }

    fn control(&mut self, control: char, previous: char) {
        let column = self.grid.cursor().0;
        match control {
            '\r' | '\n' if self.line_ends == LineEnds::Loose => match (previous, control) {
                ('\r', '\n') | ('\n', '\r') => self.line_ends = LineEnds::Exact,
                _ => self.new_line(),
            },
            '\r' => self.grid.move_to_column(0),
            '\n' => self.line_feed(),
            '\x08' => self.grid.move_to_column(column.saturating_sub(1)),
            '\t' => self.grid.move_to_column((column / TAB_STOP + 1) * TAB_STOP),
            '\x0C' => self.clear_screen(),
            _ if self.options.shows_controls => self.print(glyph_of(control)),
            _ => {}
        }
    }

    fn escape(&mut self, last: char) {
        match last {
            '7' => self.modes.saved_cursor = self.grid.cursor(),
            '8' => self.grid.move_to(self.modes.saved_cursor.0, self.modes.saved_cursor.1),
            'D' => self.grid.index(self.modes.pen.blank()),
            'E' => self.new_line(),
            'M' => self.grid.reverse_index(self.modes.pen.blank()),
            'c' => self.clear(),
            _ => {}
        }
    }

    fn set_private_modes(&mut self, mark: char, parameters: &Parameters, last: char) {
        let is_set = match last {
            'h' => true,
            'l' => false,
            _ => return,
        };
        for mode in parameters.all() {
            match (mark, mode) {
                ('?' | '=', 7) => self.modes.wraps = is_set,
                ('?', 25) => self.modes.shows_cursor = is_set,
                ('?', 33) => self.modes.has_ice_colors = is_set,
                ('=', 255) => self.modes.is_doorway = is_set,
                _ => {}
            }
        }
    }

    fn answer(&self, parameters: &Parameters, last: char) -> Option<Response> {
        let (column, row) = self.grid.cursor();
        Some(Response::Reply(match (parameters.first(), last) {
            (0, 'c') => IDENTITY.into(),
            (5, 'n') => "\x1B[0n".into(),
            (6, 'n') => format!("\x1B[{};{}R", row + 1, column + 1),
            // BBSes ask for the screen's size so.
            (255, 'n') => format!("\x1B[{};{COLUMNS}R", self.rows().len()),
            _ => return None,
        }))
    }

    fn sequence(&mut self, parameters: &Parameters, last: char) {
        let (column, row) = self.grid.cursor();
        let (count, blank) = (parameters.count(0), self.modes.pen.blank());
        match last {
            'A' => self.grid.move_to(column, row.saturating_sub(count)),
            'B' => self.grid.move_to(column, row + count),
            'C' => self.grid.move_to_column(column + count),
            'D' => self.grid.move_to_column(column.saturating_sub(count)),
            'E' => self.grid.move_to(0, row + count),
            'F' => self.grid.move_to(0, row.saturating_sub(count)),
            'G' | '`' => self.grid.move_to_column(count - 1),
            'Z' => {
                self.grid.move_to_column(column.div_ceil(TAB_STOP).saturating_sub(count) * TAB_STOP)
            }
            'H' | 'f' | 'd' => {
                self.make_room_for(count);
                let column = if last == 'd' { column } else { parameters.count(1) - 1 };
                self.grid.move_to(column, count - 1);
            }
            'J' => self.erase_screen(parameters.first()),
            'K' => self.erase_line(parameters.first()),
            'X' => self.grid.erase_cells(column..column + count, blank),
            '@' => self.grid.shift_cells(count, Shift::Forward, blank),
            'P' => self.grid.shift_cells(count, Shift::Back, blank),
            'L' => self.grid.shift_rows(count, Shift::Forward, blank),
            'M' => self.grid.shift_rows(count, Shift::Back, blank),
            'S' => self.grid.scroll(count, Shift::Back, blank),
            'T' => self.grid.scroll(count, Shift::Forward, blank),
            'b' => {
                for _ in 0..count.min(COLUMNS * self.rows().len()) {
                    self.print(self.last_printed);
                }
            }
            'm' => self.modes.pen.select(parameters.all()),
            't' => self.modes.pen.select_true_color(parameters.all()),
            'r' => {
                let bottom = match parameters.all().get(1) {
                    None | Some(0) => usize::MAX,
                    Some(&bottom) => bottom.into(),
                };
                self.make_room_for(bottom);
                self.grid.set_region(count - 1..bottom);
            }
            's' => self.escape('7'),
            'u' => self.escape('8'),
            _ => {}
        }
    }

    /// A row far beyond the screen only probes its size, and so does not take the status row.
    fn make_room_for(&mut self, row_number: usize) {
        let is_status_row = self.options.has_status_row && row_number == self.options.rows + 1;
        if is_status_row && self.rows().len() < row_number {
            self.grid.add_row();
        }
    }

    fn reset_modes(&mut self) {
        self.parser = Parser::default();
        self.reading = Reading::Text;
        self.modes = Modes::default();
        self.grid.reset_region();
    }

    fn new_line(&mut self) {
        self.grid.move_to_column(0);
        self.line_feed();
    }

    fn line_feed(&mut self) {
        if !(self.options.suppresses_blank_lines && self.grid.is_row_blank()) {
            self.grid.index(self.modes.pen.blank());
        }
    }

    fn erase_line(&mut self, part: u16) {
        let column = self.grid.cursor().0;
        let columns = match part {
            0 => column..COLUMNS,
            1 => 0..column + 1,
            _ => 0..COLUMNS,
        };
        self.grid.erase_cells(columns, self.modes.pen.blank());
    }

    fn erase_screen(&mut self, part: u16) {
        let row = self.grid.cursor().1;
        let rows = match part {
            0 => row + 1..self.rows().len(),
            1 => 0..row,
            2 => return self.clear_screen(),
            _ => return,
        };
        self.erase_line(part);
        self.grid.erase_rows(rows, self.modes.pen.blank());
    }

    fn clear_screen(&mut self) {
        self.grid.clear(self.modes.pen.blank());
        self.grid.resize(self.options.rows);
    }
}

fn glyph_of(character: char) -> char {
    match character {
        '\x7F' => '⌂',
        '\0'..' ' => LOW_GLYPHS.chars().nth(character as usize).unwrap_or(' '),
        _ if character.is_control() => ' ',
        _ => character,
    }
}
