//! What Kriegspiel's screens have in common. All of it is drawn from a `View`.

use std::cell::Cell;

use crate::{
    app::{
        NAME, Shown,
        art::Mark,
        ui::{Area, BoardView, Input, Painter, Spot, Style, fit, wrap},
    },
    chess::{Board, Color, Outcome, Position},
    kriegspiel::{View, Viewer},
    pc::input::{Code, Key},
    play::Phase,
};

/// Of a call's further rows.
const INDENT: usize = 1;
const ROWS_A_PAGE: isize = 10;
const ROWS_A_NOTCH: isize = 3;

/// For a screen that is blank but for one dialog.
pub const DIALOG_HINTS: &[(Key, &str)] =
    &[(Key::plain(Code::Tab), "Next"), (Key::plain(Code::Enter), "Choose")];

pub fn draw_bars(painter: &mut Painter, caption: &str, hints: &[(Key, &str)]) {
    let (top, bottom) = (painter.stage.top_bar, painter.stage.bottom_bar);
    painter.bar(top);
    painter.text(top, &format!(" {NAME}   Kriegspiel   {caption}"), Style::Bar);
    painter.bar(bottom);
    painter.key_hints(bottom, hints, Style::Bar);
}

/// With the last move that the viewer knows of, and what was called on the very last.
pub fn board(view: &View, bottom: Color, legend: bool) -> BoardView<'_> {
    let pieces = view.position.board();
    let mut board = BoardView::new(pieces, bottom, legend);
    board.guesses = Some(&view.guesses);
    if let Some(called) = view.announcement() {
        let king = pieces.king_of(view.position.turn()).filter(|_| !called.checks.is_empty());
        board.marks.extend(king.map(|king| (king, Mark::Check)));
        board.marks.extend(called.capture.map(|capture| (capture.square, Mark::Target)));
    }
    let moved = view.moves().next_back().into_iter().flat_map(|mv| [mv.from, mv.to]);
    board.marks.extend(moved.map(|square| (square, Mark::LastMove)));
    board
}

pub fn draw_heading(painter: &mut Painter, row: Area, text: &str) {
    painter.text(row, &fit(&format!(" {text}"), row.columns), Style::Chosen);
}

pub fn shown(view: &View) -> Shown {
    let phase = match view.viewer {
        _ if view.outcome.is_some() => Phase::Over,
        Viewer::Player(_) if view.is_to_move() => Phase::OurTurn,
        _ => Phase::TheirTurn,
    };
    let result = Outcome::score(view.outcome).to_owned();
    Shown { phase, fen: view.position.fen(), moves: view.moves().collect(), result }
}

pub fn nothing_shown() -> Shown {
    let fen = Position::from_board(Board::empty(), Color::White).fen();
    Shown { phase: Phase::Idle, fen, moves: Vec::new(), result: Outcome::score(None).to_owned() }
}

/// The referee's window: the calls so far, the latest at the bottom.
#[derive(Default)]
pub struct CallWindow {
    /// How many rows it is scrolled back. Drawing finds the limit.
    back: Cell<usize>,
}

impl CallWindow {
    /// Returns whether the input scrolled it. Any other key or click brings the latest call back.
    pub fn input(&mut self, input: &Input) -> bool {
        let rows = match (input, input.plain()) {
            (_, Some(Code::PgUp)) => ROWS_A_PAGE,
            (_, Some(Code::PgDn)) => -ROWS_A_PAGE,
            (Input::Scroll(notches), _) => *notches as isize * -ROWS_A_NOTCH,
            (Input::Hover(_) | Input::Release(_), _) => return false,
            _ => {
                self.back.set(0);
                return false;
            }
        };
        self.back.set(self.back.get().saturating_add_signed(rows));
        true
    }

    /// `notices` follow the calls.
    pub fn draw(&self, painter: &mut Painter, mut area: Area, view: &View, notices: &[String]) {
        let rule = area.take_top(1);
        painter.rule(rule, "Referee");
        let lines = lines(view, notices);
        let wrapped: Vec<_> = lines
            .iter()
            .map(|(text, style)| (wrap(text, area.columns.saturating_sub(INDENT)), *style))
            .collect();
        let hidden =
            wrapped.iter().map(|(pieces, _)| pieces.len()).sum::<usize>().saturating_sub(area.rows);
        self.back.set(self.back.get().min(hidden));
        if hidden > 0 {
            let mut arrows = rule.part(rule.columns.saturating_sub(7), 0, 6, 1);
            for (arrow, code) in [(" ▲ ", Code::PgUp), (" ▼ ", Code::PgDn)] {
                arrows = painter.link(arrows, arrow, Style::Quiet, Spot::Key(Key::plain(code)));
            }
        }
        let mut skipped = hidden - self.back.get();
        for (pieces, style) in wrapped {
            let visible = &pieces[skipped.min(pieces.len())..];
            skipped -= pieces.len() - visible.len();
            painter.pieces(area.take_top(visible.len()), visible, INDENT, style);
        }
    }
}

fn lines(view: &View, notices: &[String]) -> Vec<(String, Style)> {
    let latest = view.calls.last().map_or(0, |heard| heard.ply);
    let mut lines = Vec::new();
    for turn in view.calls.chunk_by(|a, b| a.ply / 2 == b.ply / 2) {
        lines.push((format!("── Move {}", turn[0].ply / 2 + 1), Style::Quiet));
        lines.extend(turn.iter().map(|heard| {
            (heard.to_string(), if heard.ply == latest { Style::Strong } else { Style::Plain })
        }));
    }
    for notice in notices {
        lines.extend((!lines.is_empty()).then(|| (String::new(), Style::Plain)));
        lines.push((notice.clone(), Style::Notice));
    }
    lines
}
