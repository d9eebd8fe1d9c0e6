//! The moves of a game, a pair to a row.

use super::{Area, Painter, Spot, Style, fit};
use crate::chess::{Color, Game, Legality};

/// The group of the moves' spots. The index is the number of plies up to and with that move.
pub const MOVE: &str = "move";

/// Highlights the move that leads to the position after `shown` plies, and keeps it in sight.
pub fn draw_history(painter: &mut Painter, area: Area, game: &Game, shown: usize) {
    let skipped = usize::from(game.start().turn() == Color::Black);
    let pairs = (game.plies().len() + skipped).div_ceil(2);
    let current = (shown + skipped).saturating_sub(1) / 2;
    let first = current.saturating_sub(area.rows / 2).min(pairs.saturating_sub(area.rows));
    let columns = area.columns.saturating_sub(5) / 2;
    for (row, pair) in area.each_row().zip(first..pairs).filter(|_| !game.plies().is_empty()) {
        let number = game.start().move_number() as usize + pair;
        let mut rest = painter.text(row, &format!("{number:>3}."), Style::Quiet);
        for half in [2 * pair, 2 * pair + 1] {
            let Some(index) = half.checked_sub(skipped) else {
                rest = painter.text(rest, &fit(" ...", columns), Style::Plain);
                continue;
            };
            let Some(ply) = game.plies().get(index) else { break };
            let mark = if matches!(ply.legality, Legality::Illegal(_)) { "‼" } else { "" };
            let style = if index + 1 == shown { Style::Chosen } else { Style::Plain };
            let text = fit(&format!(" {}{mark}", ply.name), columns);
            rest = painter.link(rest, &text, style, Spot::Item(MOVE, index + 1));
        }
    }
}
