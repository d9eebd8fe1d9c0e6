//! This module asks what a pawn is promoted to.

use super::{Answer, Dialog};
use crate::chess::Role;

pub const PIECES: [(&str, Role); 4] = [
    ("Queen", Role::Queen),
    ("Rook", Role::Rook),
    ("Bishop", Role::Bishop),
    ("kNight", Role::Knight),
];

pub fn dialog() -> Dialog {
    let buttons = [PIECES.map(|(name, _)| name).as_slice(), &["Cancel"]].concat();
    Dialog::new("").beside_board().text("Promote the pawn to:").buttons(&buttons)
}

pub fn chosen(answer: Answer) -> Option<Role> {
    PIECES.iter().find(|(name, _)| answer == Answer::Button(name)).map(|(_, role)| *role)
}
