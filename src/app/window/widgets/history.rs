//! This module draws the moves of a game, a pair to a row.

use super::{Area, Painter, Spot, Style, fit};
use crate::chess::{Color, Game, Legality, Position};

/// The moves' spots form this group. The index is the number of plies up to and with that move.
pub const MOVE: &str = "move";

/// Highlights the move that leads to the position after `shown` plies, and keeps it in sight.
pub fn draw_history(painter: &mut Painter, area: Area, game: &Game, shown: usize) {
    let plies = game.plies();
    draw_moves(painter, area, game.start(), plies.len(), shown, |index| {
        (&plies[index].name, matches!(plies[index].legality, Legality::Illegal(_)))
    });
}

/// Returns how many rows would show every move.
pub fn history_rows(game: &Game) -> usize {
    (game.plies().len() + usize::from(game.start().turn() == Color::Black)).div_ceil(2)
}

/// Works like `draw_history`. `ply` gives a move's name, and whether it is illegal.
fn draw_moves<'a>(
    painter: &mut Painter,
    area: Area,
    start: &Position,
    plies: usize,
    shown: usize,
    ply: impl Fn(usize) -> (&'a str, bool),
) {
    if plies == 0 {
        return;
    }
    let skipped = usize::from(start.turn() == Color::Black);
    let pairs = (plies + skipped).div_ceil(2);
    let current = (shown + skipped).saturating_sub(1) / 2;
    let first = current.saturating_sub(area.rows / 2).min(pairs.saturating_sub(area.rows));
    let columns = area.columns.saturating_sub(5) / 2;
    for (row, pair) in area.each_row().zip(first..pairs) {
        let number = start.move_number() as usize + pair;
        let mut rest = painter.text(row, &format!("{number:>3}."), Style::Quiet);
        for half in [2 * pair, 2 * pair + 1] {
            let Some(index) = half.checked_sub(skipped) else {
                rest = painter.text(rest, &fit(" ...", columns), Style::Plain);
                continue;
            };
            if index >= plies {
                break;
            }
            let (name, illegal) = ply(index);
            let mark = if illegal { "*" } else { "" };
            let style = if index + 1 == shown { Style::Chosen } else { Style::Plain };
            let text = fit(&format!(" {name}{mark}"), columns);
            rest = painter.link(rest, &text, style, Spot::Item(MOVE, index + 1));
        }
    }
}
