//! The piece that a pawn becomes is chosen at the pawn, from a column that hangs from its new square.

use crate::{
    app::window::{
        art::{self, Look, Mark},
        screen::{Context, Flow, Screen},
        shared::WindowView,
        widgets::{Input, Painter, Spot, Style, promotion::PIECES, step_round},
    },
    chess::{Move, Position, Rank, Square},
    pc::input::Code,
    play::Action,
};

const PIECE: &str = "promotion piece";

pub struct PromotionScreen {
    mv: Move,
    /// The move is meant for this position, and lapses with it.
    position: Position,
    /// This is an index into `PIECES`.
    highlighted: usize,
}

impl PromotionScreen {
    pub fn new(mv: Move, position: Position) -> Self {
        Self { mv, position, highlighted: 0 }
    }

    fn promote(&self, index: usize, cx: &mut Context) -> Flow {
        let (_, role) = PIECES[index];
        cx.act(Action::Move(Move { promotion: Some(role), ..self.mv }));
        Flow::Close
    }
}

impl Screen for PromotionScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let (color, stage) = (self.position.turn(), painter.stage);
        let mut row = stage.under_board.row(0);
        painter.fill(row.rectangle(), painter.inks(Style::Plain).1);
        row = painter.text(row, "Promote to:", Style::Notice);
        for (index, (name, role)) in PIECES.into_iter().enumerate() {
            let is_highlighted = index == self.highlighted;
            let style = if is_highlighted { Style::Chosen } else { Style::Strong };
            row.take_left(1);
            row = painter.link(row, &format!(" {name} "), style, Spot::Item(PIECE, index));

            let rank = color.relative_rank(Rank::ALL[7 - index]);
            let square = Square::from_coords(self.mv.to.file(), rank);
            let place = stage.place_of(square, view.viewpoint.side_shown(&view.core));
            let mark = if is_highlighted { Mark::Selected } else { Mark::Premove };
            art::draw_mark(painter.video(), place.top_left, mark);
            art::draw_piece(painter.video(), place.top_left, role.of(color), Look::Real);
            painter.spot(place, Spot::Item(PIECE, index));
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if let Some(index) = input.pressed(PIECE) {
            return self.promote(index, cx);
        }
        match (input, input.plain()) {
            (Input::Press(_) | Input::RightClick(_), _)
            | (_, Some(Code::Esc | Code::Backspace)) => {
                return Flow::Close;
            }
            (_, Some(Code::Enter | Code::Char(' '))) => return self.promote(self.highlighted, cx),
            (_, Some(Code::Char(letter))) => {
                let letter = letter.to_ascii_lowercase();
                if let Some(index) = PIECES.iter().position(|(_, role)| role.char() == letter) {
                    return self.promote(index, cx);
                }
            }
            (_, Some(code @ (Code::Tab | Code::Right | Code::Down | Code::Left | Code::Up))) => {
                let forward = !matches!(code, Code::Left | Code::Up);
                self.highlighted = step_round(self.highlighted, PIECES.len(), forward);
            }
            _ => self.highlighted = input.hovered(PIECE).unwrap_or(self.highlighted),
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let core = cx.core();
        let stands = core.in_game() && *core.games.game().position() == self.position;
        if stands { Flow::Stay } else { Flow::Close }
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
