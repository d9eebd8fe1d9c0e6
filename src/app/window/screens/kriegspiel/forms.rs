//! These dialogs come before a game is shown.

use crate::{
    app::window::widgets::Dialog,
    chess::{Color, color_name},
    kriegspiel::{Passing, Rules},
};

const PASSINGS: [(Passing, &str); 2] =
    [(Passing::OneMachine, "At this machine"), (Passing::ByFile, "By sending the file")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnlockField {
    Password,
    Again,
    Rules,
    Passing,
}

pub fn set_up() -> Dialog<UnlockField> {
    let form = Dialog::form("New game")
        .columns(58)
        .choice(UnlockField::Passing, "Play", PASSINGS.map(|(_, name)| name), 0)
        .choice(UnlockField::Rules, "Rules", Rules::ALL.map(Rules::name), 0);
    explain_rules(form).submit_or_cancel("Start")
}

pub fn explain_rules<K: PartialEq>(form: Dialog<K>) -> Dialog<K> {
    form.text("")
        .text("wild16:   failed tries are private; pawn tries are called.")
        .text("berkeley: both hear each \"No\"; you may ask \"Any?\".")
}

pub fn read_set_up(form: &Dialog<UnlockField>) -> (Rules, Passing) {
    (Rules::ALL[form.chosen(UnlockField::Rules)], PASSINGS[form.chosen(UnlockField::Passing)].0)
}

pub fn password(turn: Color, plies: usize) -> Dialog<UnlockField> {
    let side = color_name(turn);
    let opened_before = " Black's side was opened before. If you play Black and never chose a \
                         password, someone else did: ask for a new game.";
    let text = format!("{side} to move.{}", if plies == 1 { opened_before } else { "" });
    Dialog::form("Your password")
        .text(&text)
        .text("")
        .secret(UnlockField::Password, "Password")
        .submit_or_cancel("Open")
}

pub fn new_password(side: Color) -> Dialog<UnlockField> {
    let text = side.fold_wb(
        "You play White. Choose a password, and keep it: it cannot be recovered.",
        "You play Black, and are the first to open this side. Choose a password, and keep it: it \
         cannot be recovered.\n\nIf you play White, cancel, and send the file.",
    );
    let form = Dialog::form(&format!("{}'s password", color_name(side))).text(text).text("");
    form.secret(UnlockField::Password, "Password")
        .secret(UnlockField::Again, "Again")
        .submit_or_cancel("OK")
}
