//! The board stays on a terminal's screen, with the players and the moves beside it.

use super::grid::{GuestGrid, NORMAL, Rendition};
use crate::{
    app::text::view::{GameView, Standing, clock_face},
    chess::{Color, Piece, color_name},
    conference::Charset,
};

/// The board takes the rows above this one.
pub const PROMPT_ROW: usize = 18;

const BOARD_LEFT: usize = 2;
const FILES_ROW: usize = 17;
const PANEL_LEFT: usize = 45;
const CLOCK_LEFT: usize = 70;
const NAME_CHARS: usize = 18;
const FIRST_MOVE_ROW: usize = 3;
const MOVE_ROWS: usize = 11;

// One pen draws both kinds of square with block characters, which keeps the first board short.
const CYAN_ON_BLUE: Rendition = "36;44";
const BLUE_ON_CYAN: Rendition = "34;46";
const CYAN_ON_BLACK: Rendition = "36;40";
const BLUE_ON_BLACK: Rendition = "34;40";
const BLACK_ON_WHITE: Rendition = "30;47";
const WHITE_ON_BLACK: Rendition = "37;40";
const REVERSE: Rendition = "7";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The board is in colour and code page 437.
    Ansi,
    /// The board is in colour and ASCII, which seven bits can carry.
    Color,
    /// The board is in ASCII and reverse video.
    Vt100,
    /// Only lines of 40 columns are sent.
    Plain,
}

impl Style {
    pub fn charset(self) -> Charset {
        if self == Self::Ansi { Charset::Cp437 } else { Charset::Ascii }
    }
}

pub fn draw(view: &GameView, style: Style, grid: &mut GuestGrid) {
    let square_width = if style == Style::Vt100 { 4 } else { 5 };
    for row in 0..8 {
        grid.put(2 * row + 1, 0, &view.square_at(row, 0).rank().to_string(), NORMAL);
        for column in 0..8 {
            let square = view.square_at(row, column);
            let (y, x) = (2 * row + 1, BOARD_LEFT + column * square_width);
            match style {
                Style::Ansi => draw_block_square(y, x, square.is_light(), grid),
                Style::Color => draw_blank_square(y, x, square.is_light(), grid),
                Style::Vt100 | Style::Plain => draw_ruled_square(y, x, square.is_light(), grid),
            }
            if let Some(piece) = view.game.position().board().piece_at(square) {
                let (text, pen) = look_of(piece, style);
                grid.put(y, x + 1, &text, pen);
            }
            grid.put(FILES_ROW, x + 2, &square.file().to_string(), NORMAL);
        }
    }
    draw_player(1, !view.bottom, view, style, grid);
    draw_player(15, view.bottom, view, style, grid);
    draw_moves(view, grid);
    if view.standing != Standing::OthersMove {
        grid.put(FILES_ROW, PANEL_LEFT, &view.status(), NORMAL);
    }
}

/// A square takes half of the row above its piece, and half of the row below.
fn draw_block_square(y: usize, x: usize, is_light: bool, grid: &mut GuestGrid) {
    let (upper, lower) = ("▀▀▀▀▀", "▄▄▄▄▄");
    let edge = if is_light { CYAN_ON_BLACK } else { BLUE_ON_BLACK };
    if y == 1 {
        grid.put(0, x, lower, edge);
    }
    grid.put(y, x, if is_light { "█████" } else { "     " }, CYAN_ON_BLUE);
    if y == 15 {
        grid.put(y + 1, x, upper, edge);
    } else {
        grid.put(y + 1, x, if is_light { upper } else { lower }, CYAN_ON_BLUE);
    }
}

fn draw_blank_square(y: usize, x: usize, is_light: bool, grid: &mut GuestGrid) {
    for row in [y - 1, y] {
        grid.put(row, x, "     ", if is_light { BLUE_ON_CYAN } else { CYAN_ON_BLUE });
    }
}

fn draw_ruled_square(y: usize, x: usize, is_light: bool, grid: &mut GuestGrid) {
    grid.put(y - 1, x, "+---+", NORMAL);
    grid.put(y, x, if is_light { "|   |" } else { "|:::|" }, NORMAL);
    grid.put(y + 1, x, "+---+", NORMAL);
}

fn look_of(piece: Piece, style: Style) -> (String, Rendition) {
    let letter = piece.role.upper_char();
    match (style, piece.color) {
        (Style::Ansi | Style::Color, Color::White) => (format!(" {letter} "), BLACK_ON_WHITE),
        (Style::Ansi | Style::Color, Color::Black) => (format!(" {letter} "), WHITE_ON_BLACK),
        (_, Color::White) => (format!(" {letter} "), REVERSE),
        (_, Color::Black) => (format!("*{letter}*"), NORMAL),
    }
}

fn draw_player(row: usize, side: Color, view: &GameView, style: Style, grid: &mut GuestGrid) {
    let name: String = style.charset().fit(&view.names[side]).chars().take(NAME_CHARS).collect();
    grid.put(row, PANEL_LEFT, &format!("{}: {name}", color_name(side)), NORMAL);
    if let Some(clocks) = view.clocks {
        grid.put(row, CLOCK_LEFT, &format!("{:>8}", clock_face(clocks.left[side])), NORMAL);
    }
}

/// The list goes round instead of scrolling, so that a move changes at most two of its rows.
fn draw_moves(view: &GameView, grid: &mut GuestGrid) {
    let pairs = view.move_pairs(|ply| view.game.plies()[ply].name.clone(), " ");
    for (index, pair) in pairs.iter().enumerate().rev().take(MOVE_ROWS - 1) {
        grid.put(FIRST_MOVE_ROW + index % MOVE_ROWS, PANEL_LEFT, pair, NORMAL);
    }
}
