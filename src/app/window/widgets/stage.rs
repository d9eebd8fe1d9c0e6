//! The stage says where things stand on the screen, from the adapter's metrics.

use embedded_graphics::{mono_font::MonoFont, prelude::*, primitives::Rectangle};

use super::Area;
use crate::{
    app::window::art,
    chess::{Color, Square},
    pc::{
        text::{TEXT_COLUMNS, TextMode},
        video::Adapter,
    },
};

pub(super) fn font(adapter: Adapter) -> &'static MonoFont<'static> {
    match adapter {
        Adapter::Hercules => &ibm437::IBM437_9X14_REGULAR,
        Adapter::Cga | Adapter::Ega => &ibm437::IBM437_8X8_BOLD,
    }
}

pub const LEAST_PANE_COLUMNS: usize = 27;
/// This is the thickness of the line around the board.
pub(super) const BORDER: Size = Size::new(2, 1);

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// The whole screen's cells touch, and make 80 columns.
    pub screen: Area,
    pub top_bar: Area,
    pub bottom_bar: Area,
    /// The body lies between the bars.
    pub body: Area,
    pub board: Rectangle,
    /// The board has its letters and numbers beside it.
    pub has_legend: bool,
    /// At least one row lies below the board and its legend.
    pub under_board: Area,
    /// The pane lies to the right of the board, and has at least 20 rows.
    pub pane: Area,
    /// A bar takes these pixels above and below its text, if the adapter can spare them.
    pub(super) bar_padding: u32,
}

impl Stage {
    pub fn new(adapter: Adapter, has_legend: bool) -> Self {
        let (size, glyph) = (adapter.size(), font(adapter).character_size);
        // The 8 by 8 letters fill their cell, and would touch those of the next row.
        let leading = match adapter {
            Adapter::Hercules => 0,
            Adapter::Cga => 1,
            Adapter::Ega => 2,
        };
        let cell = glyph + Size::new(0, leading);
        let area = |x: u32, y: u32, right: u32, bottom: u32| Area {
            origin: Point::new(x as i32, y as i32),
            columns: ((right - x) / cell.width) as usize,
            rows: ((bottom - y) / cell.height) as usize,
            cell,
        };
        let board_size = art::square_size(adapter) * 8;
        // The two bars, the legend and one row of text must fit beside the board's height.
        let spare = size.height - board_size.height - 4 * cell.height;
        let bar_padding = u32::from(spare >= 8);
        let gap = 2 + spare / 10;
        let bar = cell.height + 2 * bar_padding;
        let (top, bottom) = (bar + gap, size.height - bar);
        let below = top + board_size.height;
        let under = (below + gap + cell.height + bar_padding).min(bottom - cell.height - 1);
        // Without a legend the pane gains its column, and the board stands in the middle of its room.
        let (left, drop) =
            if has_legend { (cell.width + 5, 0) } else { (cell.width / 2, cell.height / 2) };
        let right = left + board_size.width;
        Self {
            screen: Area {
                cell: glyph,
                rows: (size.height / glyph.height) as usize,
                ..area(0, 0, size.width, size.height)
            },
            top_bar: area(0, bar_padding, size.width, bar),
            bottom_bar: area(0, bottom + bar_padding, size.width, size.height),
            body: area(0, top - 1, size.width, bottom),
            board: Rectangle::new(Point::new(left as i32, (top + drop) as i32), board_size),
            has_legend,
            under_board: area(left, under, right, bottom),
            pane: area(right + cell.width, top - 1, size.width - cell.width / 2, bottom),
            bar_padding,
        }
    }

    /// In a text mode everything stands on the grid of cells, and there is no board.
    pub fn for_text(mode: TextMode) -> Self {
        let cell = mode.cell_size();
        let screen = Area { origin: Point::zero(), columns: TEXT_COLUMNS, rows: mode.rows(), cell };
        let body = screen.inset(0, 1);
        Self {
            screen,
            top_bar: screen.row(0),
            bottom_bar: screen.row(screen.rows - 1),
            body,
            board: Rectangle::zero(),
            has_legend: false,
            under_board: body.row(body.rows - 1),
            pane: body.centered(TEXT_COLUMNS / 2, body.rows * 2 / 3),
            bar_padding: 0,
        }
    }

    /// Returns where a square is when that side is nearest to the user.
    pub fn place_of(&self, square: Square, bottom: Color) -> Rectangle {
        let Rectangle { top_left, size } = self.board;
        let seen = bottom.fold_wb(square.flip_vertical(), square.flip_horizontal());
        let steps = Size::new(seen.file().into(), seen.rank().into());
        Rectangle::new(top_left + (size / 8).component_mul(steps), size / 8)
    }

    pub(super) fn between_bars(&self) -> Rectangle {
        let padding = self.bar_padding as i32;
        let top = self.top_bar.origin.y + self.top_bar.cell.height as i32 + padding;
        let height = self.bottom_bar.origin.y - padding - top;
        Rectangle::new(
            Point::new(0, top),
            Size::new(self.body.rectangle().size.width, height as u32),
        )
    }

    /// Returns the fewest squares in the middle of the board that hold a panel of this size.
    pub(super) fn middle_squares(&self, size: Size) -> Option<Rectangle> {
        let Size { width, height } = self.squares_for(size);
        let count = Size::new(width.next_multiple_of(2), height.next_multiple_of(2));
        let margin = Size::new_equal(8).saturating_sub(count) / 2;
        (width <= 8 && height <= 8).then(|| self.squares(margin, count))
    }

    /// Returns the place of a pull-down of this size, whose title begins at `x`. It covers whole
    /// squares, and leaves the pane in sight.
    pub fn pull_down(&self, x: i32, size: Size) -> Rectangle {
        let count = self.squares_for(size).component_min(Size::new_equal(8));
        let file = (x - self.board.top_left.x).max(0) as u32 / (self.board.size.width / 8);
        let squares = self.squares(Size::new(file.min(8 - count.width), 0), count);
        let top = self.between_bars().top_left.y;
        let down_to_squares = (squares.top_left.y - top) as u32 + squares.size.height;
        // One that is longer than the board goes on to the bottom bar.
        let is_long = size.height > down_to_squares;
        let height = if is_long { self.between_bars().size.height } else { down_to_squares };
        Rectangle::new(Point::new(squares.top_left.x, top), Size::new(squares.size.width, height))
    }

    fn squares_for(&self, size: Size) -> Size {
        let square = self.board.size / 8;
        Size::new(size.width.div_ceil(square.width), size.height.div_ceil(square.height))
    }

    /// Returns a block of squares, with the board's border wherever the block reaches that.
    fn squares(&self, skipped: Size, count: Size) -> Rectangle {
        let square = self.board.size / 8;
        let end = skipped + count;
        let border =
            |across: bool, down: bool| BORDER.component_mul(Size::new(across.into(), down.into()));
        let before = border(skipped.width == 0, skipped.height == 0);
        let after = border(end.width == 8, end.height == 8);
        Rectangle::new(
            self.board.top_left + square.component_mul(skipped) - before,
            square.component_mul(count) + before + after,
        )
    }
}
