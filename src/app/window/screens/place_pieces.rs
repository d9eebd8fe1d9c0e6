//! This screen sets up a position by hand.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::{
    app::{
        NAME,
        core::GameCommand,
        window::{
            art::{self, Look, Mark},
            message::ScreenError,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            viewpoint::Shown,
            widgets::{Area, BoardView, Field, Input, Painter, Spot, Style},
        },
    },
    chess::{Board, Color, Game, Move, Piece, Position, Role, Square, color_name},
    formats,
    pc::input::{Code, Key},
};

const TRAY: &str = "tray";
const TRAY_COLUMNS: usize = 3;
const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
/// This leaves room for a Javachess position.
const LONGEST_ENTRY: usize = 1000;
const CLEAR: Key = Key::plain(Code::F(2));
const INITIAL: Key = Key::plain(Code::F(3));
const TURN: Key = Key::plain(Code::F(4));
const DONE: Key = Key::plain(Code::Esc);
const HOW: &str = "Click a piece, then squares. The right button takes one off.\n\
    Or type WKe1, BPe7, xe4, e2e4, or paste a FEN.";

#[derive(Clone, Copy)]
enum Grip {
    Tray,
    Piece(Square),
}

struct PlacePieces {
    position: Position,
    in_hand: Piece,
    /// The mouse button went down here, and has yet to come up.
    grip: Option<Grip>,
    entry: Field,
    error: Option<ScreenError>,
}

pub fn open(cx: &mut Context) {
    let position = cx.view().viewpoint.position(&cx.core()).clone();
    let entry = Field::default().with_limit(LONGEST_ENTRY);
    cx.open(PlacePieces { position, in_hand: Color::White.king(), grip: None, entry, error: None });
}

fn tray_piece(index: usize) -> Piece {
    ROLES[index % ROLES.len()].of(Color::from_white(index < ROLES.len()))
}

impl PlacePieces {
    fn edit(&mut self, change: impl FnOnce(&mut Board)) {
        let mut board = self.position.board().clone();
        change(&mut board);
        self.position = Position::from_board(board, self.position.turn());
    }

    fn set_turn(&mut self, turn: Color) {
        self.position = Position::from_board(self.position.board().clone(), turn);
    }

    /// Takes all of the line, or none of it.
    fn enter(&mut self, text: &str) -> Result<(), ScreenError> {
        let before = self.position.clone();
        let Some(unknown) = text.split([' ', ',']).find(|word| self.apply(word).is_none()) else {
            return Ok(());
        };
        self.position = before;
        let is_position = text.contains('/') || text.split_whitespace().count() > 6;
        self.position = formats::read_position(text).map_err(|fault| match is_position {
            true => ScreenError::BadPosition(fault),
            false => ScreenError::BadPlacement(unknown.to_owned()),
        })?;
        Ok(())
    }

    fn apply(&mut self, word: &str) -> Option<()> {
        let lower = word.to_ascii_lowercase();
        match lower.as_str() {
            "" => {}
            "clear" => self.edit(|board| *board = Board::empty()),
            "reset" => self.position = Position::default(),
            "white" | "black" => self.set_turn(Color::from_white(lower == "white")),
            _ if let Ok(Move { from, to, .. }) = lower.parse() => {
                self.move_piece(from, to)?;
            }
            _ => {
                let (letters, square) = lower.as_bytes().split_last_chunk::<2>()?;
                let square = Square::from_ascii(square).ok()?;
                let piece = match *letters {
                    [b'x' | b'-'] => None,
                    // One letter is as in FEN: capitals are White.
                    [_] => Some(Piece::from_char(word.chars().next()?)?),
                    [color, role] => {
                        Some(Role::from_char(role.into())?.of(Color::from_char(color.into())?))
                    }
                    _ => return None,
                };
                self.put(square, piece);
            }
        }
        Some(())
    }

    fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.edit(|board| match piece {
            Some(piece) => board.set_piece_at(square, piece),
            None => board.discard_piece_at(square),
        });
    }

    /// Returns `None` if there is no piece to move.
    fn move_piece(&mut self, from: Square, to: Square) -> Option<()> {
        let piece = self.position.board().piece_at(from)?;
        self.put(from, None);
        self.put(to, Some(piece));
        Some(())
    }

    /// Only now is it known whether a press on a piece was a click or the start of a drag.
    fn release(&mut self, spot: Spot) {
        let (Some(grip), Spot::Square(square)) = (self.grip.take(), spot) else { return };
        match grip {
            Grip::Piece(from) if from != square => {
                self.move_piece(from, square);
            }
            Grip::Piece(_) if self.position.board().piece_at(square) == Some(self.in_hand) => {
                self.put(square, None);
            }
            Grip::Piece(_) | Grip::Tray => self.put(square, Some(self.in_hand)),
        }
    }

    fn finish(&self, cx: &mut Context) -> Flow {
        cx.viewpoint_mut().look_at_latest();
        cx.command(GameCommand::SetBoard(Box::new(Game::new(self.position.clone()))));
        Flow::Close
    }

    /// Returns the rows that are left below it.
    fn draw_tray(&self, painter: &mut Painter, mut pane: Area) -> Area {
        let size = art::square_size(painter.adapter());
        let whole = size.component_mul(Size::new(TRAY_COLUMNS as u32, 4));
        let left = (pane.rectangle().size.width - whole.width) / 2;
        let corner = pane.origin + Size::new(left, 1);
        for index in 0..2 * ROLES.len() {
            let steps = Size::new((index % TRAY_COLUMNS) as u32, (index / TRAY_COLUMNS) as u32);
            let place = Rectangle::new(corner + size.component_mul(steps), size);
            painter.spot(place, Spot::Item(TRAY, index));
            art::draw_square(
                painter.video(),
                place.top_left,
                if index % 2 == 0 { Square::A8 } else { Square::A1 },
            );
            if tray_piece(index) == self.in_hand {
                art::draw_mark(painter.video(), place.top_left, Mark::Selected);
            }
            art::draw_piece(painter.video(), place.top_left, tray_piece(index), Look::Real);
        }
        let ink = painter.inks(Style::Plain).0;
        let tray = Rectangle::new(corner - Size::new(2, 1), whole + Size::new(4, 2));
        painter.frame(tray, ink);
        painter.picture(tray);
        pane.take_top((whole.height + 4).div_ceil(pane.cell.height) as usize);
        pane
    }
}

impl Screen for PlacePieces {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let stage = painter.stage;
        painter.bar(stage.top_bar);
        painter.text(stage.top_bar, &format!(" {NAME}    Place pieces"), Style::Bar);
        painter.bar(stage.bottom_bar);
        let turn = format!("{} to move", color_name(self.position.turn()));
        let keys = [
            (DONE, "Done"),
            (CLEAR, "Clear the board"),
            (INITIAL, "Initial position"),
            (TURN, &turn),
        ];
        painter.key_hints(stage.bottom_bar, &keys, Style::Bar);

        let mut pane = self.draw_tray(painter, stage.pane);
        pane = painter.paragraph(pane, HOW, Style::Plain);
        pane.take_top(1);
        let oddity = self.position.rules().err().map(|why| format!("Not yet by the rules: {why}."));
        if let Some(warning) = &self.error.as_ref().map(ToString::to_string).or(oddity) {
            painter.paragraph(pane, warning, Style::Notice);
        }
        let row = painter.text(stage.under_board, "Place: ", Style::Notice);
        self.entry.draw(painter, row, true);
        let mut board = BoardView::new(self.position.board(), view.viewpoint.bottom());
        if let Some(Grip::Piece(from)) = self.grip {
            board.dragged = view.pointer.map(|at| (from, at));
        }
        board.draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if matches!(input, Input::Key(_) | Input::Press(_)) {
            self.error = None;
        }
        match *input {
            Input::Key(DONE) => return self.finish(cx),
            Input::Key(CLEAR) => self.edit(|board| *board = Board::empty()),
            Input::Key(INITIAL) => self.position = Position::default(),
            Input::Key(TURN) => self.set_turn(!self.position.turn()),
            Input::Key(Key(_, Code::Enter)) if self.entry.is_empty() => return self.finish(cx),
            Input::Key(Key(_, Code::Enter)) => {
                let text = self.entry.take();
                if let Err(error) = self.enter(&text) {
                    self.error = Some(error);
                    cx.sound(Sound::Error);
                }
            }
            Input::Press(Spot::Item(TRAY, index)) => {
                (self.in_hand, self.grip) = (tray_piece(index), Some(Grip::Tray));
            }
            Input::Press(Spot::Square(square)) => match self.position.board().piece_at(square) {
                Some(_) => self.grip = Some(Grip::Piece(square)),
                None => self.put(square, Some(self.in_hand)),
            },
            Input::Release(spot) => self.release(spot),
            Input::RightClick(Spot::Square(square)) => self.put(square, None),
            // Javachess's comments end with their lines, which a field would join.
            Input::Paste(ref text) if let Ok(position) = formats::read_position(text) => {
                self.position = position
            }
            _ => {
                self.entry.input(input);
            }
        }
        Flow::Stay
    }

    fn shown(&self, view: &WindowView) -> Option<Shown> {
        Some(Shown {
            fen: self.position.fen(),
            moves: Vec::new(),
            result: "*".into(),
            ..view.viewpoint.shown(&view.core)
        })
    }
}
