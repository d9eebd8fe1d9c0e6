//! The panel that is shown while a call is being placed, and the one for a call that failed.

use super::{directory, phone};
use crate::{
    app::{
        Context, Flow, Screen, Sound,
        core::connection::{CallCommand, Purpose},
        options,
        screen::Ticket,
        ui::{Answer, Dialog, Input, Painter},
    },
    hayes::Failure,
};

pub fn open(cx: &mut Context) {
    if let Some(ticket) = cx.call_progress.open() {
        cx.open(ProgressScreen(ticket));
    }
}

pub fn show_failure(purpose: &Purpose, failure: Failure, can_redial: bool, cx: &mut Context) {
    let buttons: &[_] =
        if can_redial { &["Redial", "Directory", "Close"] } else { &["Parameters", "Close"] };
    let dialog = Dialog::new(&purpose.to_string()).text(&failure.to_string()).buttons(buttons);
    cx.sound(Sound::Error);
    cx.show(dialog, |answer, _, cx| {
        match answer {
            Answer::Button("Redial") => phone::redial(cx),
            Answer::Button("Directory") => directory::open(cx),
            _ => options::parameters(cx),
        }
        Ok(())
    });
}

struct ProgressScreen(Ticket);

fn dialog(cx: &Context) -> Option<Dialog> {
    let (purpose, stage) = cx.connection.progress()?;
    let dialog = Dialog::new(&purpose.to_string()).columns(56).text(&stage.to_string());
    Some(dialog.buttons(&["Cancel"]))
}

impl Screen for ProgressScreen {
    fn draw(&self, painter: &mut Painter, cx: &Context) {
        if let Some(dialog) = dialog(cx) {
            dialog.draw(painter);
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if let Some(mut dialog) = dialog(cx)
            && dialog.input(input) == Some(Answer::Cancelled)
        {
            cx.call(CallCommand::Cancel);
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if cx.connection.progress().is_some() { self.0.flow() } else { Flow::Close }
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
