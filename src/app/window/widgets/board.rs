//! This module draws the board, and lets the mouse pick a move on it.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Area, Input, Painter, Spot, Style, stage::BORDER};
use crate::{
    app::window::art::{self, Look, Mark},
    chess::{Board, Color, File, Game, Move, Rank, Square},
};

pub struct BoardView<'a> {
    pub board: &'a Board,
    /// Kriegspiel's guessed pieces are shown on squares that are empty.
    pub guesses: Option<&'a Board>,
    /// This side is nearest to the user.
    pub bottom: Color,
    pub marks: Vec<(Square, Mark)>,
    /// The piece of this square is being dragged, and the mouse is at this point.
    pub dragged: Option<(Square, Point)>,
}

impl<'a> BoardView<'a> {
    pub fn new(board: &'a Board, bottom: Color) -> Self {
        Self { board, guesses: None, bottom, marks: Vec::new(), dragged: None }
    }

    /// Shows the position after that many plies, with the last move and a check marked.
    pub fn of_game(game: &'a Game, plies: usize, bottom: Color) -> Self {
        let position = game.position_after(plies);
        let last = plies.checked_sub(1).and_then(|last| game.plies().get(last));
        let moved = last.into_iter().flat_map(|ply| [ply.mv.from, ply.mv.to]);
        let mut view = Self::new(position.board(), bottom);
        view.marks.extend(moved.map(|square| (square, Mark::LastMove)));
        view.marks.extend(position.checked_king().map(|king| (king, Mark::Check)));
        view
    }

    /// Draw it after the rest of the screen, so that a dragged piece passes over that.
    pub fn draw(&self, painter: &mut Painter) {
        let Rectangle { top_left, size } = painter.stage.board;
        let ink = painter.inks(Style::Plain).0;
        painter.frame(Rectangle::new(top_left - BORDER, size + BORDER * 2), ink);
        if painter.stage.has_legend {
            self.draw_legend(painter);
        }
        // The marks that fill their square hide the last move's, and go under the others.
        let mut marks = self.marks.clone();
        marks.sort_by_key(|(_, mark)| match mark {
            Mark::LastMove => 0,
            Mark::Selected | Mark::Check | Mark::Premove => 1,
            _ => 2,
        });
        // A piece leaves its square only once the mouse has.
        let lifted = self.dragged.filter(|(from, at)| !self.place_of(painter, *from).contains(*at));
        for square in Square::ALL {
            let place = self.place_of(painter, square);
            painter.spot(place, Spot::Square(square));
            art::draw_square(painter.video(), place.top_left, square);
            for (_, mark) in marks.iter().filter(|(marked, _)| *marked == square) {
                art::draw_mark(painter.video(), place.top_left, *mark);
            }
            if lifted.is_none_or(|(from, _)| from != square) {
                self.draw_piece(painter, square, place.top_left);
            }
        }
        if let Some((from, at)) = lifted {
            self.draw_piece(painter, from, at - size / 16);
        }
    }

    fn draw_piece(&self, painter: &mut Painter, square: Square, top_left: Point) {
        let real = self.board.piece_at(square).map(|piece| (piece, Look::Real));
        let guess = || self.guesses?.piece_at(square).map(|piece| (piece, Look::Guess));
        if let Some((piece, look)) = real.or_else(guess) {
            art::draw_piece(painter.video(), top_left, piece, look);
        }
    }

    pub fn place_of(&self, painter: &Painter, square: Square) -> Rectangle {
        painter.stage.place_of(square, self.bottom)
    }

    fn draw_legend(&self, painter: &mut Painter) {
        let (board, cell) = (painter.stage.board, painter.stage.screen.cell);
        let below = board.top_left.y + board.size.height as i32 + 2;
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let middle =
                self.place_of(painter, Square::from_coords(file, rank)).center() - cell / 2;
            let labels = [
                (Point::new(board.top_left.x - cell.width as i32 - 3, middle.y + 1), rank.char()),
                (Point::new(middle.x + 1, below), file.char()),
            ];
            for (origin, label) in labels {
                painter.text(
                    Area { origin, columns: 1, rows: 1, cell },
                    &label.to_string(),
                    Style::Quiet,
                );
            }
        }
    }
}

/// This turns two clicks, or a drag, into a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picker {
    from: Option<Square>,
    button_down: bool,
}

impl Picker {
    pub fn selected(&self) -> Option<Square> {
        self.from
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// `movable` says which squares hold a piece that may be picked up. A click on another of
    /// those changes the choice, but a drag may end on one.
    pub fn input(&mut self, input: &Input, movable: impl Fn(Square) -> bool) -> Option<Move> {
        let from = self.from.filter(|from| movable(*from));
        match *input {
            Input::Press(Spot::Square(square)) if movable(square) && from != Some(square) => {
                *self = Self { from: Some(square), button_down: true };
                None
            }
            Input::Press(Spot::Square(square)) if from == Some(square) => {
                self.button_down = true;
                None
            }
            Input::Release(Spot::Square(square)) if self.button_down && from != Some(square) => {
                self.clear();
                Some(Move::new(from?, square))
            }
            Input::Press(Spot::Square(square)) => {
                self.clear();
                Some(Move::new(from?, square))
            }
            Input::Release(_) => {
                self.button_down = false;
                None
            }
            Input::RightClick(_) => {
                self.clear();
                None
            }
            _ => None,
        }
    }

    /// Shows the choice so far on the board.
    pub fn show(&self, view: &mut BoardView, pointer: Option<Point>) {
        view.marks.extend(self.from.map(|from| (from, Mark::Selected)));
        if self.button_down {
            view.dragged = self.from.zip(pointer);
        }
    }
}
