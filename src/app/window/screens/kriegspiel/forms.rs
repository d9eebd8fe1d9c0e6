//! These dialogs come before a game is shown.

use crate::{
    app::window::widgets::Dialog,
    chess::{Color, color_name},
    kriegspiel::{Envelope, Passing, Rules},
};

const PASSINGS: [(Passing, &str); 2] =
    [(Passing::OneMachine, "At this machine"), (Passing::ByFile, "By sending the file")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Password,
    Again,
    Rules,
    Passing,
}

pub fn set_up() -> Dialog<Asked> {
    Dialog::form("New game")
        .columns(58)
        .choice(Asked::Passing, "Play", PASSINGS.map(|(_, name)| name), 0)
        .choice(Asked::Rules, "Rules", Rules::ALL.map(Rules::name), 0)
        .text("")
        .text("wild16:   failed tries are private; pawn tries are called.")
        .text("berkeley: both hear each \"No\"; you may ask \"Any?\".")
        .submit_or_cancel("Start")
}

pub fn read_set_up(form: &Dialog<Asked>) -> (Rules, Passing) {
    (Rules::ALL[form.chosen(Asked::Rules)], PASSINGS[form.chosen(Asked::Passing)].0)
}

pub fn older_copy(name: &str) -> Dialog<Asked> {
    Dialog::form("").yes_or_no(&format!(
        "{name} is an older copy: this game was seen here with tries or moves that it lacks. \
         If you play on from it, your opponent is told. Open it anyway?"
    ))
}

pub fn password(envelope: &Envelope) -> Dialog<Asked> {
    let side = color_name(envelope.turn().unwrap_or(Color::White));
    let opened_before = " Black's side was opened before. If you play Black and never chose a \
                         password, someone else did: ask for a new game.";
    let text = format!("{side} to move.{}", if envelope.plies() == 1 { opened_before } else { "" });
    Dialog::form("Your password")
        .text(&text)
        .text("")
        .secret(Asked::Password, "Password")
        .submit_or_cancel("Open")
}

pub fn new_password(side: Color) -> Dialog<Asked> {
    let text = side.fold_wb(
        "You play White. Choose a password, and keep it: it cannot be recovered.",
        "You play Black, and are the first to open this side. Choose a password, and keep it: it \
         cannot be recovered.\n\nIf you play White, cancel, and send the file.",
    );
    let form = Dialog::form(&format!("{}'s password", color_name(side))).text(text).text("");
    form.secret(Asked::Password, "Password").secret(Asked::Again, "Again").submit_or_cancel("OK")
}
