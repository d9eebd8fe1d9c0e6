//! Draws all text and frames into video memory, and remembers the text and what can be clicked.

use embedded_graphics::{
    geometry::{AnchorX, AnchorY},
    prelude::*,
    primitives::{Line, PrimitiveStyle, Rectangle},
};

use super::{
    Area, Painted, Spot, Stage, glyphs,
    stage::font,
    text::cells,
    text_mode::{self, HighBit},
    width, wrap,
};
use crate::{
    ansi::Row,
    pc::{
        input::Key,
        sprite::SpriteRow,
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

pub struct Painter<'a> {
    video: &'a mut Video,
    pub stage: Stage,
    /// This is the background of the panel being drawn.
    paper: Ink,
    /// A dialog has taken the place of all that was drawn before it.
    is_cleared: bool,
    /// The cursor of a graphics mode is drawn last, since a dialog may yet take the keyboard.
    cursor: Option<(Rectangle, Ink)>,
    /// These are drawn at the end of a panel, since on CGA the next row's text would erase them.
    underlines: Vec<Rectangle>,
    /// These places on the bars tell of keys.
    key_hints: Vec<Rectangle>,
    painted: Painted,
}

impl<'a> Painter<'a> {
    pub fn new(video: &'a mut Video, stage: Stage) -> Self {
        video.set_graphics_mode();
        Self::over(video, stage)
    }

    /// Draws on the picture that is there.
    pub fn over(video: &'a mut Video, stage: Stage) -> Self {
        Self {
            video,
            stage,
            paper: Ink::BLACK,
            is_cleared: false,
            cursor: None,
            underlines: Vec::new(),
            key_hints: Vec::new(),
            painted: Painted::default(),
        }
    }

    pub fn finish(self) -> Painted {
        if let Some((place, ink)) = self.cursor {
            let Ok(()) = self.video.fill_solid(&place, ink);
        }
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
        let adapter = self.adapter();
        let Some(screen) = self.video.text_mut() else { return };
        screen.set_blink_enabled(high_bit == HighBit::Blinks);
        for (area, row) in self.stage.screen.each_row().zip(rows) {
            let cells =
                row.map(|cell| (cell.glyph, text_mode::attribute_of(adapter, cell, high_bit)));
            text_mode::write(screen, area, cells);
            self.painted.add_run(area, row.iter().map(|cell| cell.glyph).collect());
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

    fn box_of_strokes(&mut self, Rectangle { top_left, size }: Rectangle) {
        // Upright strokes are two pixels wide, since every adapter's pixels are tall.
        for step in [0, 1] {
            let margin = self.stage.body.cell / 2 - Size::new(3, 2) + Size::new(4, 2) * step;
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
        self.painted.add_spot(area, spot);
    }

    /// Notes a picture, which no panel may then cut.
    pub fn picture(&mut self, place: Rectangle) {
        self.painted.add_picture(place);
    }

    /// Nothing drawn so far can be clicked any more.
    pub fn begin_layer(&mut self) {
        self.painted.begin_layer();
        self.cursor = None;
        if let Some(screen) = self.video.text_mut() {
            screen.set_cursor(None);
        }
        self.paper = Ink::BLACK;
    }

    /// Draws on the area's first row, cut to its width, and returns the rest of that row.
    pub fn text(&mut self, area: Area, text: &str, style: Style) -> Area {
        let (ink, paper) = self.inks(style);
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
        let mut text = cells(text);
        text.truncate(area.columns + usize::from(text.get(area.columns) == Some(&' ')));
        for (column, character) in text.iter().enumerate().filter(|(_, c)| **c != ' ') {
            let cell = area.part(column, 0, 1, 1);
            if self.is_text_mode() {
                self.fill_cells(cell, *character, ink, paper);
            } else {
                self.glyph(cell, *character, ink);
            }
        }
        self.painted.add_run(area, text);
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
        let top = match self.adapter() {
            Adapter::Hercules => 1,
            Adapter::Cga => 2,
            Adapter::Ega => 3,
        };
        let mut corner = area.origin + Size::new(cell.width / 2, top);
        for c in text.chars() {
            let width = cell.width * columns_of(c) as u32;
            let origin = corner - Size::new(cell.width - width / 2, 0);
            glyphs::draw_doubled(self.video, origin, c, ink);
            corner += Size::new(width, 0);
        }
        let area = Area { rows: 1, cell: cell + cell.y_axis(), ..area };
        self.painted.add_run(area, format!(" {text}").chars().collect());
        self.painted.join_runs_from(self.painted.run_count() - 1);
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
        let first = self.painted.run_count();
        for (number, (mut row, piece)) in area.each_row().zip(pieces).enumerate() {
            row.take_left(if number > 0 { indent } else { 0 });
            self.text(row, piece, style);
        }
        self.painted.join_runs_from(first + 1);
    }

    /// Underlines the text of this row of a panel. A text mode cannot.
    pub fn underline(&mut self, row: Area) {
        // On CGA the only free line is the first of the next row.
        let line = row.rectangle().resized_height(1, AnchorY::Bottom);
        self.underlines
            .push(line.translate(Point::new(0, (self.adapter() == Adapter::Cga).into())));
    }

    /// Swaps light and dark in these cells of a one-bit adapter's graphics.
    pub fn invert(&mut self, row: Area) {
        let flip = SpriteRow { opaque: 0, planes: [!(u64::MAX >> row.cell.width); 4] };
        for column in 0..row.columns {
            let cell = row.part(column, 0, 1, 1);
            self.video.blit(cell.origin, (0..cell.cell.height).map(|_| flip));
        }
    }

    /// Draws the text cursor in the area's first cell.
    pub fn cursor(&mut self, area: Area) {
        self.painted.add_cursor();
        if let Some(screen) = self.video.text_mut() {
            return screen.set_cursor(screen.mode().cell_at(area.origin));
        }
        let baseline = self.glyph_origin(area) + Size::new(0, font(self.adapter()).baseline - 1);
        let underline = Rectangle::new(baseline, Size::new(area.cell.width, 2));
        self.cursor = Some((underline, self.inks(Style::Strong).0));
    }

    /// Paints over whatever is there. Text that it would cut goes whole.
    pub fn fill(&mut self, area: Rectangle, ink: Ink) {
        for text in self.painted.take_text_under(area) {
            self.paint(text.rectangle(), self.paper);
        }
        self.cursor.take_if(|(place, _)| area.contains(place.top_left));
        self.paint(area, ink);
        self.spot(area, Spot::Nothing);
    }

    fn paint(&mut self, area: Rectangle, ink: Ink) {
        let Ok(()) = self.video.fill_solid(&area, ink);
        self.fill_cells(
            Area::within(area, self.stage.screen.cell),
            ' ',
            self.inks(Style::Plain).0,
            ink,
        );
    }

    /// Blanks the place, and all of any text or picture that reaches into it.
    fn erase(&mut self, place: Rectangle) {
        self.paper = Ink::BLACK;
        for picture in self.painted.take_pictures_under(place) {
            self.fill(picture, Ink::BLACK);
        }
        self.fill(place, Ink::BLACK);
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
            let text = format!(" {key} {does} ");
            if style == Style::Bar {
                self.key_hints.push(row.part(0, 0, width(&text), 1).rectangle());
            }
            row = self.link(row, &text, style, Spot::Key(*key));
        }
        row
    }

    /// Takes the hints off the bars, since their keys do nothing while a dialog is open.
    pub fn withdraw_key_hints(&mut self) {
        for place in std::mem::take(&mut self.key_hints) {
            self.fill(place, self.inks(Style::Bar).1);
        }
    }

    /// Draws a line through the middle of a row, with a title on it.
    pub fn rule(&mut self, row: Area, title: &str) {
        let line = row.row(0).rectangle().resized_height(1, AnchorY::Center);
        let Ok(()) = self.video.fill_solid(&line, self.inks(Style::Quiet).0);
        self.fill_cells(row.row(0), '─', self.inks(Style::Quiet).0, self.paper);
        self.picture(row.row(0).rectangle());
        if !title.is_empty() {
            self.text(row.inset(1, 0), &format!(" {title} "), Style::Quiet);
        }
    }

    /// Draws a framed box over whatever is there, and returns its inside.
    pub fn panel(&mut self, place: Rectangle, title: &str) -> Area {
        self.erase(place);
        self.painted.add_panel(place);
        self.paper = if self.has_color() { Ink::BLUE } else { Ink::BLACK };
        self.paint(place, self.paper);
        let area = Area::within(place, self.stage.body.cell);
        if self.is_text_mode() {
            self.box_of_characters(area);
        } else {
            self.box_of_strokes(place);
        }
        if !title.is_empty() {
            let top = Area { origin: Point::new(area.origin.x, place.top_left.y), ..area };
            self.centered_text(top.inset(1, 0), &format!(" {title} "), Style::Strong);
        }
        area.inset(1, 1)
    }

    /// Draws a panel in the middle, and returns an inside of that many cells if there is room.
    /// A small one covers whole squares of the board. Any other has the screen to itself, or in a
    /// text mode its rows.
    pub fn centered_panel(&mut self, columns: usize, rows: usize, title: &str) -> Area {
        let stage = self.stage;
        let outside = stage.body.centered(columns + 2, rows + 2).rectangle();
        let place = if self.is_text_mode() {
            self.erase(stage.body.centered(stage.body.columns, rows + 2).rectangle());
            outside
        } else if self.painted.has_board()
            && !self.is_cleared
            && let Some(squares) = stage.middle_squares(outside.size)
        {
            squares
        } else {
            self.erase(stage.between_bars());
            self.is_cleared = true;
            Rectangle::with_center(stage.between_bars().center(), outside.size)
        };
        let inside = self.panel(place, title);
        let cells = inside.part(0, 0, columns, rows).rectangle().size;
        Area::within(Rectangle::with_center(place.center(), cells), inside.cell)
    }

    /// Says whether a dialog has taken the place of the screen under it.
    pub fn is_cleared(&self) -> bool {
        self.is_cleared
    }

    /// Ends a panel, for drawing on the plain screen again.
    pub fn end_panel(&mut self) {
        for line in std::mem::take(&mut self.underlines) {
            let Ok(()) = self.video.fill_solid(&line, self.inks(Style::Quiet).0);
        }
        self.paper = Ink::BLACK;
    }

    /// A text mode has no thin frame, and shades the area instead.
    pub fn frame(&mut self, area: Rectangle, ink: Ink) {
        if self.is_text_mode() {
            return self.fill_cells(
                Area::within(area, self.stage.screen.cell),
                '░',
                ink,
                self.paper,
            );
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

    /// Returns where the area's first letter stands. A row's spare lines go mostly above it.
    fn glyph_origin(&self, area: Area) -> Point {
        let spare = area.cell.saturating_sub(font(self.adapter()).character_size);
        area.origin + Size::new(0, spare.height.div_ceil(2))
    }

    fn glyph(&mut self, cell: Area, character: char, ink: Ink) {
        let origin = self.glyph_origin(cell);
        glyphs::draw(self.video, origin, character, ink);
        // Code page 437 has no Danish slashed O, which NICBASE's files are full of.
        if matches!(character, 'ø' | 'Ø') {
            let baseline = font(self.adapter()).baseline as i32;
            let top = if character == 'ø' { baseline / 3 } else { 0 };
            let stroke = Line::new(Point::new(0, baseline + 1), Point::new(6, top));
            let Ok(()) = stroke
                .translate(origin)
                .into_styled(PrimitiveStyle::with_stroke(ink, 1))
                .draw(self.video);
        }
    }
}
