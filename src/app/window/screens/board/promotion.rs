//! The piece that a pawn becomes is chosen at the pawn, from a column that hangs from its new square.

use crate::{
    app::{
        core::{GameCommand, entry},
        window::{
            art::{self, Look, Mark},
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{Input, Painter, Spot, Style, promotion::PIECES, step_round},
        },
    },
    chess::{Color, Move, Position, Rank, Square},
    pc::input::Code,
    play::Action,
};

const PIECE: &str = "promotion piece";

pub struct PromotionScreen {
    mv: Move,
    color: Color,
    /// The move is chosen in this position, and lapses with it. A premove lasts one move longer.
    position: Position,
    /// This is an index into `PIECES`.
    highlighted: usize,
}

impl PromotionScreen {
    pub fn new(mv: Move, position: Position) -> Self {
        let color = position.board().color_at(mv.from).unwrap_or(position.turn());
        Self { mv, color, position, highlighted: 0 }
    }

    fn promote(&self, index: usize, cx: &mut Context) -> Flow {
        let (_, role) = PIECES[index];
        let mv = Move { promotion: Some(role), ..self.mv };
        if self.is_premove() {
            cx.command(GameCommand::Premove(mv));
        } else {
            cx.act(Action::Move(mv));
        }
        Flow::Close
    }

    fn is_premove(&self) -> bool {
        self.position.turn() != self.color
    }
}

impl Screen for PromotionScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let (color, stage) = (self.color, painter.stage);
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
        let game = core.games.game();
        let is_answered = self.is_premove()
            && !game.plies().is_empty()
            && *game.position_after(game.plies().len() - 1) == self.position;
        // The opponent has moved while the piece is being chosen, so the premove is now a move.
        if is_answered
            && game.position().board().piece_at(self.mv.from) == Some(self.color.pawn())
            && matches!(entry::objection(self.mv, &core), Ok(None))
        {
            self.position = game.position().clone();
        }
        let stands = core.in_game() && *game.position() == self.position;
        if stands { Flow::Stay } else { Flow::Close }
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
