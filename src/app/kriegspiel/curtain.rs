//! The blank screen between two turns at one machine.

use super::{scene, session::Session, table::Table};
use crate::{
    app::{
        Context, Flow, Screen, Shown, Sound,
        ui::{Answer, Dialog, Input, Painter},
    },
    chess::color_name,
};

pub struct Curtain {
    session: Session,
    heading: String,
    dialog: Dialog,
}

impl Curtain {
    pub fn new(session: Session) -> Self {
        let (mover, other) = (color_name(session.turn()), color_name(!session.turn()));
        let heading = format!("{mover} to move");
        let text =
            format!("{other}, look away. {mover}, press Enter when only you can see the screen.");
        let dialog =
            Dialog::new(&heading).columns(40).text(&text).buttons(&["Show my board", "Leave"]);
        Self { session, heading, dialog }
    }
}

impl Screen for Curtain {
    fn draw(&self, painter: &mut Painter, _cx: &Context) {
        scene::draw_bars(painter, &self.session.file.name(), scene::DIALOG_HINTS);
        self.dialog.draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match self.dialog.input(input) {
            Some(Answer::Cancelled | Answer::Button("Leave")) => self.session.place.show(cx, None),
            Some(Answer::Button(_)) => {
                cx.sound(Sound::OurTurn);
                cx.open(Table::new(self.session.clone(), self.session.turn()));
                Flow::Close
            }
            _ => Flow::Stay,
        }
    }

    fn shown(&self, _cx: &Context) -> Option<Shown> {
        Some(scene::nothing_shown())
    }

    fn title(&self, _cx: &Context) -> Option<String> {
        Some(self.heading.clone())
    }
}
