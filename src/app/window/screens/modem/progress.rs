//! One panel is shown while a call is being placed, and another when it has failed.

use super::{directory, phone};
use crate::{
    app::{
        core::connection::{CallCommand, Purpose},
        window::{
            presence::{Single, Ticket},
            route::Route,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            widgets::{Answer, Dialog, Input, Painter},
        },
    },
    hayes::DialFailure,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum WayOn {
    Redial,
    Directory,
    Parameters,
}

pub fn open(cx: &mut Context) {
    if let Some(ticket) = cx.open_single(Single::CallProgress) {
        cx.open(ProgressScreen(ticket));
    }
}

pub fn show_failure(purpose: &Purpose, failure: DialFailure, can_redial: bool, cx: &mut Context) {
    let buttons: &[_] = if can_redial {
        &[(WayOn::Redial, "Redial"), (WayOn::Directory, "Directory")]
    } else {
        &[(WayOn::Parameters, "Parameters")]
    };
    let dialog = Dialog::new(&purpose.to_string())
        .text(&failure.to_string())
        .buttons(buttons)
        .cancel_button("Close");
    cx.sound(Sound::Error);
    cx.show(dialog, |answer, _, cx| {
        match answer {
            Answer::Button(WayOn::Redial) => phone::redial(cx),
            Answer::Button(WayOn::Directory) => directory::open(cx),
            _ => cx.go(Route::Parameters),
        }
        Ok(())
    });
}

struct ProgressScreen(Ticket);

fn dialog(view: &WindowView) -> Option<Dialog> {
    let (purpose, stage) = view.core.connection.progress()?;
    let dialog = Dialog::new(&purpose.to_string()).columns(56).text(&stage.to_string());
    Some(dialog.cancel_button("Cancel"))
}

impl Screen for ProgressScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        if let Some(dialog) = dialog(view) {
            dialog.draw(painter);
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if let Some(mut dialog) = dialog(&cx.view())
            && dialog.input(input) == Some(Answer::Cancelled)
        {
            cx.command(CallCommand::Cancel);
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if self.0.is_valid() && cx.core().connection.progress().is_some() {
            Flow::Stay
        } else {
            Flow::Close
        }
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
