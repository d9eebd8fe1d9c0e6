//! Draws all text and frames into video memory, and remembers the text and what can be clicked.

use embedded_graphics::{
    geometry::{AnchorPoint, AnchorX, AnchorY},
    prelude::*,
    primitives::{Line, PrimitiveStyle, Rectangle},
};

use super::{
    Area, Spot, Stage, glyphs,
    stage::font,
    text::cells,
    text_mode::{self, HighBit},
    width, wrap,
};
use crate::{
    ansi::Row,
    chess::Square,
    pc::{
        input::Key,
        text::TextMode,
        video::{Adapter, Ink, Video},
    },
};

/// A style says what text is for. In one bit of colour the last three are inverse, and the rest alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    /// This is for labels, rules and hints.
    Quiet,
    Notice,
    Bar,
    Chosen,
    Alarm,
}

/// This is what a drawn screen holds besides its pixels.
#[derive(Debug, Default)]
pub struct Painted {
    runs: Vec<Run>,
    spots: Vec<(Rectangle, Spot)>,
    squares: Vec<(Point, Square)>,
    has_cursor: bool,
}

#[derive(Debug)]
struct Run {
    area: Area,
    /// A cell is `None` where something was drawn over it.
    text: Vec<Option<char>>,
    paper: Ink,
    /// This is the colour of the screen or the panel that it stands on.
    background: Ink,
    /// It goes on from the run before, either straight after it or wrapped.
    continues: bool,
}

impl Painted {
    /// Returns the lines of text that can be seen. A wrapped line counts as one.
    pub fn lines(&self) -> Vec<String> {
        let mut all = String::new();
        for run in &self.runs {
            if !run.continues {
                all.push('\n');
            }
            all.extend(run.text.iter().map(|cell| cell.unwrap_or('\n')));
        }
        all.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
    }

    /// Says whether the screen that has the keyboard shows a text cursor.
    pub fn has_cursor(&self) -> bool {
        self.has_cursor
    }

    pub fn spot_at(&self, point: Point) -> Spot {
        let hit = self.spots.iter().rev().find(|(area, _)| area.contains(point));
        hit.map_or(Spot::Nothing, |(_, spot)| *spot)
    }

    /// Finds a square even while a dialog has the mouse.
    pub fn middle_of(&self, square: Square) -> Option<Point> {
        self.squares.iter().rev().find(|(_, known)| *known == square).map(|(middle, _)| *middle)
    }

    /// Returns the middle of where this text is shown.
    pub fn locate(&self, text: &str) -> Option<Point> {
        let wanted: Vec<Option<char>> = text.chars().map(Some).collect();
        self.runs.iter().rev().find_map(|run| {
            let column = run.text.windows(wanted.len().max(1)).position(|here| here == wanted)?;
            Some(run.area.part(column, 0, wanted.len(), 1).rectangle().center())
        })
    }
}

pub struct Painter<'a> {
    video: &'a mut Video,
    pub stage: Stage,
    /// This is the background of the panel being drawn.
    paper: Ink,
    painted: Painted,
}

impl<'a> Painter<'a> {
    pub fn new(video: &'a mut Video) -> Self {
        video.set_graphics_mode();
        let stage = Stage::new(video.adapter());
        Self { video, stage, paper: Ink::BLACK, painted: Painted::default() }
    }

    pub fn finish(self) -> Painted {
        self.painted
    }

    pub fn adapter(&self) -> Adapter {
        self.video.adapter()
    }

    /// Switches the card to text. What is drawn from now on is made of characters.
    pub fn enter_text_mode(&mut self, mode: TextMode) {
        self.video.set_text_mode(mode);
        self.stage = Stage::for_text(mode);
    }

    /// Fills the screen from its top, in a text mode.
    pub fn terminal_rows(&mut self, rows: &[Row], high_bit: HighBit) {
        let (adapter, paper) = (self.adapter(), Ink::BLACK);
        let Some(screen) = self.video.text_mut() else { return };
        screen.set_blink_enabled(high_bit == HighBit::Blinks);
        for (area, row) in self.stage.screen.each_row().zip(rows) {
            let cells =
                row.map(|cell| (cell.glyph, text_mode::attribute_of(adapter, cell, high_bit)));
            text_mode::write(screen, area, cells);
            let text = row.iter().map(|cell| Some(cell.glyph)).collect();
            self.painted.runs.push(Run { area, text, paper, background: paper, continues: false });
        }
    }

    fn is_text_mode(&self) -> bool {
        self.video.text().is_some()
    }

    fn has_color(&self) -> bool {
        self.adapter().has_color() || (self.is_text_mode() && self.adapter() == Adapter::Cga)
    }

    /// In a text mode, fills the cells of the area with one character.
    fn fill_cells(&mut self, area: Area, glyph: char, ink: Ink, paper: Ink) {
        let attribute = text_mode::attribute_of_inks(self.adapter(), ink, paper);
        let Some(screen) = self.video.text_mut() else { return };
        for row in area.each_row() {
            text_mode::write(screen, row, std::iter::repeat((glyph, attribute)));
        }
    }

    /// Returns the cells that a rectangle on a text mode's grid covers.
    fn cells_under(&self, area: Rectangle) -> Area {
        let cell = self.stage.screen.cell;
        let Size { width, height } = area.size.component_div(cell);
        Area { origin: area.top_left, columns: width as usize, rows: height as usize, cell }
    }

    fn box_of_strokes(&mut self, area: Area) {
        let Rectangle { top_left, size } = area.rectangle();
        // Upright strokes are two pixels wide, since every adapter's pixels are tall.
        for step in [0, 1] {
            let margin = area.cell / 2 - Size::new(3, 2) + Size::new(4, 2) * step;
            let stroke = Rectangle::new(top_left + margin, size.saturating_sub(margin * 2));
            self.frame(stroke, self.inks(Style::Strong).0);
        }
    }

    fn box_of_characters(&mut self, area: Area) {
        let (ink, paper) = self.inks(Style::Strong);
        let (right, bottom) = (area.columns.saturating_sub(1), area.rows.saturating_sub(1));
        for (column, row, columns, rows, glyph) in [
            (0, 0, area.columns, 1, '═'),
            (0, bottom, area.columns, 1, '═'),
            (0, 0, 1, area.rows, '║'),
            (right, 0, 1, area.rows, '║'),
            (0, 0, 1, 1, '╔'),
            (right, 0, 1, 1, '╗'),
            (0, bottom, 1, 1, '╚'),
            (right, bottom, 1, 1, '╝'),
        ] {
            self.fill_cells(area.part(column, row, columns, rows), glyph, ink, paper);
        }
    }

    /// Only pictures are drawn straight into this. Text goes through the painter.
    pub fn video(&mut self) -> &mut Video {
        self.video
    }

    pub fn spot(&mut self, area: Rectangle, spot: Spot) {
        self.painted.spots.push((area, spot));
        if let Spot::Square(square) = spot {
            self.painted.squares.push((area.center(), square));
        }
    }

    /// Nothing drawn so far can be clicked any more.
    pub fn begin_layer(&mut self) {
        self.painted.spots.clear();
        self.painted.has_cursor = false;
        if let Some(screen) = self.video.text_mut() {
            screen.set_cursor(None);
        }
        self.paper = Ink::BLACK;
    }

    /// Draws on the area's first row, cut to its width, and returns the rest of that row.
    pub fn text(&mut self, area: Area, text: &str, style: Style) -> Area {
        let (ink, paper) = self.inks(style);
        // Capitals fill an 8 by 8 cell to its top, where inverse text needs an edge.
        if paper != self.paper && self.adapter() == Adapter::Cga {
            let Rectangle { top_left, size } = area.part(0, 0, width(text), 1).rectangle();
            let edge = Rectangle::new(
                top_left - Size::new(0, 1),
                Size::new(size.width, size.height.min(1)),
            );
            let Ok(()) = self.video.fill_solid(&edge, paper);
        }
        self.colored_text(area, text, ink, paper)
    }

    pub fn colored_text(&mut self, area: Area, text: &str, ink: Ink, paper: Ink) -> Area {
        let mut rest = area.row(0);
        let area = rest.take_left(width(text));
        if area.rows == 0 || area.columns == 0 {
            return rest;
        }
        let Ok(()) = self.video.fill_solid(&area.rectangle(), paper);
        self.fill_cells(area, ' ', ink, paper);
        // One blank may hang beyond the edge, so that wrapped pieces join up again.
        let shown = |(column, c): &(usize, char)| *column < area.columns || *c == ' ';
        let cells = cells(text).enumerate();
        let text: Vec<char> = cells.take(area.columns + 1).filter(shown).map(|(_, c)| c).collect();
        for (column, character) in text.iter().enumerate().filter(|(_, c)| **c != ' ') {
            let cell = area.part(column, 0, 1, 1);
            if self.is_text_mode() {
                self.fill_cells(cell, *character, ink, paper);
            } else {
                self.glyph(cell.rectangle(), *character, ink);
            }
        }
        let end_of = |run: &Run| run.area.part(run.area.columns, 0, 0, 1).origin;
        let continues = self.painted.runs.last().is_some_and(|last| end_of(last) == area.origin);
        let text = text.into_iter().map(Some).collect();
        self.painted.runs.push(Run { area, text, paper, background: self.paper, continues });
        rest
    }

    /// Draws a clock's figures at twice their size, at the right end of two rows, and returns what
    /// is left of those. In [`Painted::lines`] it goes on from the text that was drawn last.
    pub fn large_figures(&mut self, mut rows: Area, text: &str, style: Style) -> Area {
        let (ink, paper) = self.inks(style);
        let columns_of = |c: char| if c.is_ascii_digit() { 2 } else { 1 };
        let area = rows.take_right(text.chars().map(columns_of).sum::<usize>() + 1);
        let Ok(()) = self.video.fill_solid(&area.rectangle(), paper);
        let cell = area.cell;
        // Figures have no descenders, so these offsets centre them.
        let top = if self.adapter() == Adapter::Ega { 3 } else { 1 };
        let mut corner = area.origin + Size::new(cell.width / 2, top);
        for c in text.chars() {
            let width = cell.width * columns_of(c) as u32;
            let origin = corner - Size::new(cell.width - width / 2, 0);
            glyphs::draw_doubled(self.video, origin, c, ink);
            corner += Size::new(width, 0);
        }
        let text = format!(" {text}").chars().map(Some).collect();
        let area = Area { rows: 1, cell: cell + cell.y_axis(), ..area };
        self.painted.runs.push(Run { area, text, paper, background: self.paper, continues: true });
        rows
    }

    pub fn centered_text(&mut self, area: Area, text: &str, style: Style) {
        self.text(area.row(0).centered(width(text), 1), text, style);
    }

    /// Draws at the right end of the area's first row, and returns what is left of that row.
    pub fn right_text(&mut self, area: Area, text: &str, style: Style) -> Area {
        let mut rest = area.row(0);
        self.text(rest.take_right(width(text)), text, style);
        rest
    }

    /// Draws text that can be clicked.
    pub fn link(&mut self, area: Area, text: &str, style: Style, spot: Spot) -> Area {
        self.spot(area.part(0, 0, width(text), 1).rectangle(), spot);
        self.text(area, text, style)
    }

    /// Wraps the text, and returns the rows that are left below it.
    pub fn paragraph(&mut self, mut area: Area, text: &str, style: Style) -> Area {
        for line in text.split('\n') {
            let pieces = wrap(line, area.columns);
            self.pieces(area.take_top(pieces.len()), &pieces, 0, style);
        }
        area
    }

    /// Draws the pieces of one wrapped line, a row each, all but the first indented.
    pub fn pieces(&mut self, area: Area, pieces: &[&str], indent: usize, style: Style) {
        let first = self.painted.runs.len();
        for (number, (mut row, piece)) in area.each_row().zip(pieces).enumerate() {
            row.take_left(if number > 0 { indent } else { 0 });
            self.text(row, piece, style);
        }
        for run in self.painted.runs.iter_mut().skip(first + 1) {
            run.continues = true;
        }
    }

    /// Draws the text cursor in the area's first cell.
    pub fn cursor(&mut self, area: Area) {
        self.painted.has_cursor = true;
        if let Some(screen) = self.video.text_mut() {
            return screen.set_cursor(screen.mode().cell_at(area.origin));
        }
        let (cell, font) = (area.part(0, 0, 1, 1).rectangle(), font(self.adapter()));
        let baseline = cell.resized(font.character_size, AnchorPoint::Center).top_left
            + Size::new(0, font.baseline - 1);
        let underline = Rectangle::new(baseline, Size::new(cell.size.width, 2));
        let Ok(()) = self.video.fill_solid(&underline, self.inks(Style::Strong).0);
    }

    /// Paints over whatever is there. A letter that it would cut goes whole.
    pub fn fill(&mut self, area: Rectangle, ink: Ink) {
        let touches = |other: Rectangle| !other.intersection(&area).is_zero_sized();
        for run in self.painted.runs.iter_mut().filter(|run| touches(run.area.rectangle())) {
            for (column, cell) in run.text.iter_mut().enumerate() {
                let place = run.area.part(column, 0, 1, 1).rectangle();
                if cell.is_some() && touches(place) {
                    *cell = None;
                    let Ok(()) = self.video.fill_solid(&place, run.paper);
                }
            }
        }
        let Ok(()) = self.video.fill_solid(&area, ink);
        let cells = self.cells_under(area);
        self.fill_cells(cells, ' ', self.inks(Style::Plain).0, ink);
        self.spot(area, Spot::Nothing);
    }

    /// Fills one of the stage's two bars.
    pub fn bar(&mut self, bar: Area) {
        let padding = Size::new(0, self.stage.bar_padding);
        let Rectangle { top_left, size } = bar.rectangle();
        self.fill(Rectangle::new(top_left - padding, size + padding * 2), self.inks(Style::Bar).1);
    }

    /// Draws a row of keys and what they do, each of which can be clicked.
    pub fn key_hints(&mut self, mut row: Area, hints: &[(Key, &str)], style: Style) -> Area {
        for (key, does) in hints {
            row = self.link(row, &format!(" {key} {does} "), style, Spot::Key(*key));
        }
        row
    }

    /// Draws a line through the middle of a row, with a title on it.
    pub fn rule(&mut self, row: Area, title: &str) {
        let line = row.row(0).rectangle().resized_height(1, AnchorY::Center);
        let Ok(()) = self.video.fill_solid(&line, self.inks(Style::Quiet).0);
        self.fill_cells(row.row(0), '─', self.inks(Style::Quiet).0, self.paper);
        if !title.is_empty() {
            self.text(row.inset(1, 0), &format!(" {title} "), Style::Quiet);
        }
    }

    /// Draws a framed box over whatever is there, and returns its inside.
    pub fn panel(&mut self, area: Area, title: &str) -> Area {
        self.paper = if self.has_color() { Ink::BLUE } else { Ink::BLACK };
        let outside = area.rectangle();
        // CGA's capitals fill their cell to its top, and must not touch what lies behind.
        let is_tight = self.adapter() == Adapter::Cga && !self.is_text_mode();
        let margin = Size::new(0, u32::from(is_tight && !title.is_empty()));
        let covered = Rectangle::new(outside.top_left - margin, outside.size + margin);
        if self.is_text_mode() {
            self.fill(covered, self.paper);
            self.box_of_characters(area);
        } else {
            self.erase_text_under(outside);
            self.fill(covered, self.paper);
            self.box_of_strokes(area);
        }
        if !title.is_empty() {
            self.centered_text(area.inset(1, 0), &format!(" {title} "), Style::Strong);
        }
        area.inset(1, 1)
    }

    /// Ends a panel, for drawing on the plain screen again.
    pub fn end_panel(&mut self) {
        self.paper = Ink::BLACK;
    }

    /// A text mode has no thin frame, and shades the area instead.
    pub fn frame(&mut self, area: Rectangle, ink: Ink) {
        if self.is_text_mode() {
            return self.fill_cells(self.cells_under(area), '░', ink, self.paper);
        }
        for side in [
            area.resized_height(1, AnchorY::Top),
            area.resized_height(1, AnchorY::Bottom),
            area.resized_width(2, AnchorX::Left),
            area.resized_width(2, AnchorX::Right),
        ] {
            let Ok(()) = self.video.fill_solid(&side, ink);
        }
    }

    /// Returns the ink and the paper.
    pub fn inks(&self, style: Style) -> (Ink, Ink) {
        match (style, self.has_color()) {
            (Style::Bar | Style::Chosen | Style::Alarm, false) => (Ink::BLACK, Ink::WHITE),
            (Style::Plain | Style::Quiet, false) => (Ink::LIGHT_GRAY, Ink::BLACK),
            (_, false) => (Ink::WHITE, Ink::BLACK),
            (Style::Plain, true) => (Ink::LIGHT_GRAY, self.paper),
            (Style::Strong, true) => (Ink::WHITE, self.paper),
            (Style::Quiet, true) if self.paper == Ink::BLUE => (Ink::LIGHT_CYAN, self.paper),
            (Style::Quiet, true) => (Ink::CYAN, self.paper),
            (Style::Notice, true) => (Ink::YELLOW, self.paper),
            (Style::Bar, true) => (Ink::WHITE, Ink::BLUE),
            (Style::Chosen, true) => (Ink::BLACK, Ink::LIGHT_GRAY),
            (Style::Alarm, true) => (Ink::WHITE, Ink::RED),
        }
    }

    /// Returns the style that stands out on a bar.
    pub fn on_bar(&self) -> Style {
        if self.has_color() { Style::Chosen } else { Style::Strong }
    }

    /// Takes away each run of text that a panel would cut, so that no part of a word is left.
    fn erase_text_under(&mut self, panel: Rectangle) {
        let edge = Size::new(0, u32::from(self.adapter() == Adapter::Cga));
        for run in &mut self.painted.runs {
            let place = run.area.rectangle();
            let is_whole = run.text.iter().all(Option::is_some);
            if is_whole && !place.intersection(&panel).is_zero_sized() {
                run.text.fill(None);
                let edge = if run.paper == run.background { Size::zero() } else { edge };
                let place = Rectangle::new(place.top_left - edge, place.size + edge);
                let Ok(()) = self.video.fill_solid(&place, run.background);
            }
        }
    }

    fn glyph(&mut self, cell: Rectangle, character: char, ink: Ink) {
        let cell = cell.resized(font(self.adapter()).character_size, AnchorPoint::Center);
        glyphs::draw(self.video, cell.top_left, character, ink);
        // Code page 437 has no Danish slashed O, which NICBASE's files are full of.
        if matches!(character, 'ø' | 'Ø') {
            let baseline = font(self.adapter()).baseline as i32;
            let top = if character == 'ø' { baseline / 3 } else { 0 };
            let stroke = Line::new(Point::new(0, baseline + 1), Point::new(6, top));
            let Ok(()) = stroke
                .translate(cell.top_left)
                .into_styled(PrimitiveStyle::with_stroke(ink, 1))
                .draw(self.video);
        }
    }
}
