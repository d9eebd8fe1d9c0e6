//! The cover blanks the screen between two turns at one machine.

use std::time::Duration;

use super::{open_game::OpenGame, parts, turn::TurnScreen};
use crate::{
    app::window::{
        screen::{Context, Flow, Screen},
        shared::WindowView,
        sound::Sound,
        viewpoint::Shown,
        widgets::{Answer, Dialog, Input, Painter},
    },
    chess::color_name,
    pc::input::Code,
};

/// This is longer than a keyboard waits before it repeats a key that is held.
const PAUSE_BETWEEN_PLAYERS: Duration = Duration::from_secs(1);

pub struct Cover {
    game: OpenGame,
    heading: String,
    dialog: Dialog,
    /// An Enter that follows closely on this one comes from the player who is leaving.
    last_enter: Option<Duration>,
}

impl Cover {
    /// `handed_over` is the time at which the other player gave up the screen, if one just did.
    pub fn new(game: OpenGame, handed_over: Option<Duration>) -> Self {
        let (mover, other) = (color_name(game.turn()), color_name(!game.turn()));
        let heading = format!("{mover} to move");
        let text =
            format!("{other}, look away. {mover}, press Space when only you can see the screen.");
        let dialog = Dialog::new(&heading)
            .columns(40)
            .text(&text)
            .submit_button("Show my board")
            .cancel_button("Leave");
        Self { game, heading, dialog, last_enter: handed_over }
    }
}

impl Screen for Cover {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        parts::draw_bars(painter, &self.game.file().name(), parts::DIALOG_HINTS);
        self.dialog.draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if input.plain() == Some(Code::Enter)
            && self.last_enter.is_some_and(|last| cx.now() < last + PAUSE_BETWEEN_PLAYERS)
        {
            self.last_enter = Some(cx.now());
            return Flow::Stay;
        }
        match self.dialog.input(input) {
            Some(Answer::Cancelled) => self.game.origin().show(cx, None),
            Some(Answer::Submitted) => {
                cx.sound(Sound::OurTurn);
                cx.open(TurnScreen::new(self.game.clone(), self.game.turn()));
                Flow::Close
            }
            _ => Flow::Stay,
        }
    }

    fn shown(&self, _view: &WindowView) -> Option<Shown> {
        Some(parts::nothing_shown())
    }

    fn title(&self, _view: &WindowView) -> Option<String> {
        Some(self.heading.clone())
    }
}
