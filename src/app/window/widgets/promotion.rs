//! This module asks what a pawn is promoted to.

use super::{Dialog, NoFields};
use crate::chess::Role;

pub const PIECES: [(&str, Role); 4] = [
    ("Queen", Role::Queen),
    ("Rook", Role::Rook),
    ("Bishop", Role::Bishop),
    ("kNight", Role::Knight),
];

pub type PromotionDialog = Dialog<NoFields, Role>;

pub fn dialog() -> PromotionDialog {
    let dialog = Dialog::new("").beside_board().text("Promote the pawn to:");
    dialog.buttons(&PIECES.map(|(name, role)| (role, name))).cancel_button("Cancel")
}
