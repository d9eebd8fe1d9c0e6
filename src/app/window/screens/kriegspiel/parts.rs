//! Kriegspiel's screens have these parts in common. All are drawn from a `KriegspielView`.

use std::path::Path;

use crate::{
    app::{
        NAME,
        core::kriegspiel::Table,
        window::{
            art::Mark,
            shared::WindowView,
            viewpoint::Shown,
            widgets::{Area, BoardView, Painter, Stage, Style, clock_face, clock_style, fit},
        },
    },
    chess::{Board, Color, Ending, Outcome, Position, color_name},
    kriegspiel::{KriegspielView, Passing},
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
pub fn board(view: &KriegspielView, bottom: Color) -> BoardView<'_> {
    let pieces = view.position.board();
    let mut board = BoardView::new(pieces, bottom);
    board.guesses = Some(&view.guesses);
    if let Some(called) = view.announcement() {
        let is_mate = called.end.is_some_and(|end| end.ending == Ending::Checkmate);
        if (is_mate || !called.checks.is_empty())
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

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn caption(table: &Table) -> String {
    let rules = format!("{} rules", table.view.rules.name());
    if table.passing.is_live() { rules } else { format!("{}   {rules}", file_name(table.path)) }
}

pub fn heading(table: &Table) -> String {
    match table.view.outcome {
        Some(outcome) => format!("Game over: {}", Outcome::score(Some(outcome))),
        None if table.view.is_to_move() => format!("{}: your turn", color_name(table.side)),
        None => format!("{}: waiting", color_name(table.side)),
    }
}

/// Returns the hints that apply.
pub fn hints(all: &[(Code, &'static str, bool)]) -> Vec<(Key, &'static str)> {
    all.iter()
        .filter(|(.., applies)| *applies)
        .map(|(code, does, _)| (Key::plain(*code), *does))
        .collect()
}

pub fn draw_talk(painter: &mut Painter, mut area: Area, view: &WindowView) {
    painter.rule(area.take_top(1), "Talk");
    // A line that is still arriving may be a try of the opponent's.
    view.talk.draw(painter, area, "", view.core.id());
}

/// These are the parts of the pane beside the board, from the top down.
pub struct Panes {
    heading: Area,
    players: Area,
    pub calls: Area,
    talk: Area,
    rule: Area,
    pub foot: Area,
}

impl Panes {
    pub fn new(stage: Stage, table: &Table) -> Self {
        let mut pane = stage.pane;
        let heading = pane.take_top(1);
        let players = pane.take_top(if table.names.is_some() { 2 } else { 0 });
        let (foot, rule) = (pane.take_bottom(1), pane.take_bottom(1));
        let talk = pane.take_bottom(if table.passing == Passing::Line { pane.rows / 3 } else { 0 });
        Self { heading, players, calls: pane, talk, rule, foot }
    }

    pub fn rows_above_calls(&self) -> usize {
        self.heading.rows + self.players.rows
    }

    /// Draws all but the calls and the foot.
    pub fn draw(&self, painter: &mut Painter, heading: &str, table: &Table, view: &WindowView) {
        draw_heading(painter, self.heading, heading);
        for (row, side) in self.players.each_row().zip([!table.side, table.side]) {
            draw_player(painter, row, side, table);
        }
        if self.talk.rows > 0 {
            draw_talk(painter, self.talk, view);
        }
        painter.rule(self.rule, "");
    }
}

fn draw_player(painter: &mut Painter, mut row: Area, side: Color, table: &Table) {
    let to_move = table.view.outcome.is_none() && table.view.position.turn() == side;
    row = painter.text(row, if to_move { "► " } else { "  " }, Style::Notice);
    if let Some(clocks) = &table.clocks {
        row = painter.right_text(
            row,
            &format!(" {} ", clock_face(clocks.left[side])),
            clock_style(clocks, side),
        );
    }
    let name = table.names.as_ref().map_or(color_name(side), |names| &names[side]);
    painter.text(row, &fit(name, row.columns), if to_move { Style::Strong } else { Style::Plain });
}

/// The result is given with the phase that says so, and not before.
pub fn shown(view: &KriegspielView, phase: Phase) -> Shown {
    let result = Outcome::score(if phase == Phase::Over { view.outcome } else { None }).to_owned();
    Shown { phase, fen: view.position.fen(), moves: view.moves().collect(), result }
}

pub fn nothing_shown() -> Shown {
    let fen = Position::from_board(Board::empty(), Color::White).fen();
    Shown { phase: Phase::Idle, fen, moves: Vec::new(), result: Outcome::score(None).to_owned() }
}
