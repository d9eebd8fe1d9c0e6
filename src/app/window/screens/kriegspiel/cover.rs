//! The cover blanks the screen between two turns at one machine.

use std::time::Duration;

use crate::{
    app::{
        core::kriegspiel::KriegspielCommand,
        window::{
            screen::Context,
            widgets::{Answer, Dialog, Input, Painter},
        },
    },
    chess::{Color, color_name},
    pc::input::Code,
};

/// This is longer than a keyboard waits before it repeats a key that is held.
const PAUSE_BETWEEN_PLAYERS: Duration = Duration::from_secs(1);

pub struct Cover {
    dialog: Dialog,
    /// An Enter that follows closely on this one comes from the player who is leaving.
    last_enter: Option<Duration>,
}

impl Cover {
    /// `handed_over` is the time at which the other player gave up the screen, if one just did.
    pub fn new(side: Color, handed_over: Option<Duration>) -> Self {
        let (mover, other) = (color_name(side), color_name(!side));
        let text =
            format!("{other}, look away. {mover}, press Space when only you can see the screen.");
        let dialog = Dialog::new(&format!("{mover} to move"))
            .columns(40)
            .text(&text)
            .submit_button("Show my board")
            .cancel_button("Leave");
        Self { dialog, last_enter: handed_over }
    }

    pub fn draw(&self, painter: &mut Painter) {
        self.dialog.draw(painter);
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) {
        if input.plain() == Some(Code::Enter)
            && self.last_enter.is_some_and(|last| cx.now() < last + PAUSE_BETWEEN_PLAYERS)
        {
            self.last_enter = Some(cx.now());
            return;
        }
        match self.dialog.input(input) {
            Some(Answer::Cancelled) => cx.command(KriegspielCommand::Leave),
            Some(Answer::Submitted) => cx.command(KriegspielCommand::Uncover),
            _ => {}
        }
    }
}
