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

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// The whole screen's cells touch, and make 80 columns.
    pub screen: Area,
    pub top_bar: Area,
    pub bottom_bar: Area,
    /// The body lies between the bars.
    pub body: Area,
    pub board: Rectangle,
    /// At least one row lies below the board and its legend.
    pub under_board: Area,
    /// The pane lies to the right of the board, and has at least 27 columns by 22 rows.
    pub pane: Area,
    /// A bar takes these pixels above and below its text, if the adapter can spare them.
    pub(super) bar_padding: u32,
}

impl Stage {
    pub fn new(adapter: Adapter) -> Self {
        let (size, glyph) = (adapter.size(), font(adapter).character_size);
        // EGA has lines to spare, and its small letters are easier to read with space between rows.
        let cell = glyph + Size::new(0, if adapter == Adapter::Ega { 2 } else { 0 });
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
        let left = 2 * cell.width;
        let (right, below) = (left + board_size.width, top + board_size.height);
        let under = (below + gap + cell.height + bar_padding).min(bottom - cell.height);
        Self {
            screen: Area {
                cell: glyph,
                rows: (size.height / glyph.height) as usize,
                ..area(0, 0, size.width, size.height)
            },
            top_bar: area(0, bar_padding, size.width, bar),
            bottom_bar: area(0, bottom + bar_padding, size.width, size.height),
            body: area(0, top, size.width, bottom),
            board: Rectangle::new(Point::new(left as i32, top as i32), board_size),
            under_board: area(left, under, right, bottom),
            pane: area(right + cell.width, top, size.width, bottom),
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

    /// Returns the first pixel under the top bar, where pull-downs hang.
    pub fn below_top_bar(&self) -> Point {
        self.top_bar.origin + Size::new(0, self.top_bar.cell.height + self.bar_padding + 2)
    }
}
