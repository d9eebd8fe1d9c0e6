//! This module answers questions about a game.

use super::{
    view::{GameView, Standing, clock_face},
    vocabulary::Selection,
};
use crate::{
    chess::{Color, Piece, Role, color_name, role_name},
    formats::{self, GameRecord},
};

pub fn clocks(view: &GameView) -> String {
    let Some(clocks) = view.clocks else { return "This game has no clock.".to_owned() };
    format!("White {}, Black {}.", clock_face(clocks.left.white), clock_face(clocks.left.black))
}

/// Lists pieces by colour, from the king down.
pub fn pieces(view: &GameView, wanted: Selection) -> Vec<String> {
    let mut lines = Vec::new();
    for color in [Color::White, Color::Black] {
        let mut groups = Vec::new();
        for role in Role::ALL.into_iter().rev() {
            let mut squares = Vec::new();
            for square in view.game.position().board().by_piece(Piece { color, role }) {
                if wanted.color.is_none_or(|it| it == color)
                    && wanted.role.is_none_or(|it| it == role)
                    && wanted.file.is_none_or(|it| it == square.file())
                    && wanted.rank.is_none_or(|it| it == square.rank())
                {
                    squares.push(square.to_string());
                }
            }
            squares.sort();
            if !squares.is_empty() {
                let plural = if squares.len() > 1 { "s" } else { "" };
                groups.push(format!("{}{plural} {}", role_name(role), squares.join(", ")));
            }
        }
        if !groups.is_empty() {
            lines.push(format!("{}: {}.", color_name(color), groups.join("; ")));
        }
    }
    if lines.is_empty() {
        lines.push("There is no such piece.".to_owned());
    }
    lines
}

pub fn pgn(view: &GameView) -> String {
    let mut record = GameRecord::from_game(view.game);
    record.set_tag("White", &view.names.white);
    record.set_tag("Black", &view.names.black);
    if let Some(clocks) = view.clocks {
        record.set_tag("TimeControl", &clocks.control.to_pgn());
    }
    if let Standing::Over(outcome) = view.standing {
        record.result = outcome.into();
    }
    formats::to_pgn(&record).trim_end().to_owned()
}
