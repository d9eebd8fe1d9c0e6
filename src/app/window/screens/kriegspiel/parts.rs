//! Kriegspiel's screens have these parts in common. All are drawn from a `KriegspielView`.

use crate::{
    app::{
        NAME,
        window::{
            art::Mark,
            viewpoint::Shown,
            widgets::{Area, BoardView, Painter, Style, fit},
        },
    },
    chess::{Board, Color, Outcome, Position},
    kriegspiel::{KriegspielView, Viewer},
    pc::input::{Code, Key},
    play::Phase,
};

/// These hints suit a screen that is blank but for one dialog.
pub const DIALOG_HINTS: &[(Key, &str)] =
    &[(Key::plain(Code::Tab), "Next"), (Key::plain(Code::Enter), "Choose")];

pub fn draw_bars(painter: &mut Painter, caption: &str, hints: &[(Key, &str)]) {
    let (top, bottom) = (painter.stage.top_bar, painter.stage.bottom_bar);
    painter.bar(top);
    painter.text(top, &format!(" {NAME}   Kriegspiel   {caption}"), Style::Bar);
    painter.bar(bottom);
    painter.key_hints(bottom, hints, Style::Bar);
}

/// Marks the last move that the viewer knows of, and what was called on the very last.
pub fn board(view: &KriegspielView, bottom: Color, legend: bool) -> BoardView<'_> {
    let pieces = view.position.board();
    let mut board = BoardView::new(pieces, bottom, legend);
    board.guesses = Some(&view.guesses);
    if let Some(called) = view.announcement() {
        if !called.checks.is_empty()
            && let Some(king) = pieces.king_of(view.position.turn())
        {
            board.marks.push((king, Mark::Check));
        }
        board.marks.extend(called.capture.map(|capture| (capture.square, Mark::Target)));
    }
    let moved = view.moves().next_back().into_iter().flat_map(|mv| [mv.from, mv.to]);
    board.marks.extend(moved.map(|square| (square, Mark::LastMove)));
    board
}

pub fn draw_heading(painter: &mut Painter, row: Area, text: &str) {
    painter.text(row, &fit(&format!(" {text}"), row.columns), Style::Chosen);
}

pub fn shown(view: &KriegspielView) -> Shown {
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
