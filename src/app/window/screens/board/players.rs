//! Draws the two players, each with their clock and the pieces that they have captured.

use crate::{
    app::window::{
        art,
        shared::WindowView,
        widgets::{Area, Painter, Style, clock_face, clock_style, fit, width},
    },
    chess::{Color, Role, color_name, material_lead},
    pc::video::Ink,
    play::{Clocks, Phase},
};

const LABEL_COLUMNS: usize = 6;
/// A player has a row for their name, and two for a clock.
const ROWS_WITH_CLOCK: usize = 3;
const CAPTURABLE: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Draws them at the top of the pane, the far side first, and takes their rows from it.
pub fn draw(painter: &mut Painter, pane: &mut Area, view: &WindowView) {
    let core = &view.core;
    let clocks = if core.games.offered().is_none() { core.games.clocks(core.now) } else { None };
    let near = view.viewpoint.side_shown(core);
    for color in [!near, near] {
        draw_name(painter, pane.take_top(1), color, view);
        let mut below = pane.take_top(if clocks.is_some() { ROWS_WITH_CLOCK - 1 } else { 1 });
        if let Some(clocks) = &clocks {
            below = draw_clock(painter, below, color, clocks);
        }
        below.take_left(2);
        draw_captured(painter, below, color, view);
    }
}

/// Draws them again, if they have clocks, over a picture that has them as they were.
pub fn redraw(painter: &mut Painter, view: &WindowView) {
    if view.core.games.clocks(view.core.now).is_some() && view.core.games.offered().is_none() {
        let mut rows =
            painter.stage.pane.part(0, 0, painter.stage.pane.columns, 2 * ROWS_WITH_CLOCK);
        painter.fill(rows.rectangle(), Ink::BLACK);
        draw(painter, &mut rows, view);
    }
}

pub fn name_of(color: Color, view: &WindowView) -> String {
    let name =
        view.core.games.names().map(|names| names[color].clone()).filter(|name| !name.is_empty());
    name.unwrap_or_else(|| color_name(color).to_owned())
}

/// Two players with one login name, or with none, have the same ID.
fn distinct_name_of(color: Color, view: &WindowView) -> String {
    let name = name_of(color, view);
    let is_ours = view.core.gameplay.user() == Some(color);
    if is_ours && name == name_of(!color, view) { format!("{name} (you)") } else { name }
}

fn draw_name(painter: &mut Painter, mut row: Area, color: Color, view: &WindowView) {
    let games = view.core.games;
    let goes_on = view.core.in_game() || games.phase() == Phase::Watching;
    let to_move = goes_on && games.game().position().turn() == color;
    row = painter.text(row, if to_move { "► " } else { "  " }, Style::Notice);
    let name = distinct_name_of(color, view);
    if name == color_name(color) || games.offered().is_some() {
        painter.text(row, color_name(color), Style::Quiet);
        return;
    }
    // A rating or a long name takes the place of the colour, which the board tells too.
    if let Some(rating) = games.details().and_then(|details| details.ratings[color]) {
        row = painter.text(row, &fit(&rating.to_string(), LABEL_COLUMNS), Style::Quiet);
    } else if LABEL_COLUMNS + width(&name) <= row.columns {
        row = painter.text(row, &fit(color_name(color), LABEL_COLUMNS), Style::Quiet);
    }
    painter.text(row, &fit(&name, row.columns), if to_move { Style::Strong } else { Style::Plain });
}

fn draw_clock(painter: &mut Painter, rows: Area, color: Color, clocks: &Clocks) -> Area {
    painter.large_figures(rows, &clock_face(clocks.left[color]), clock_style(clocks, color))
}

/// Several pieces of a kind are one picture and their number. The side that is ahead has its lead.
fn draw_captured(painter: &mut Painter, mut area: Area, color: Color, view: &WindowView) {
    let (game, plies) = (view.core.game(), view.viewpoint.plies_shown(&view.core));
    let captured = game.captured_by(color, plies);
    let mut row = area.take_top(1);
    for role in CAPTURABLE {
        if captured[role] == 0 {
            continue;
        }
        let count = if captured[role] > 1 { format!("{} ", captured[role]) } else { String::new() };
        if row.columns < 2 + count.len() {
            row = area.take_top(1);
        }
        if row.rows > 0 {
            art::draw_captured(painter.video(), row.take_left(2).origin, role);
            row = painter.text(row, &count, Style::Plain);
        }
    }
    let lead = material_lead(color, game.position_after(plies).board());
    if lead > 0 {
        let text = format!(" +{lead}");
        painter.text(if row.columns < text.len() { area } else { row }, &text, Style::Notice);
    }
}
