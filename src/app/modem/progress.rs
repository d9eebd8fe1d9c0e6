//! The panel that is shown while a call is being placed.

use super::{
    codes::Code,
    dialer::{Failure, Step},
    phone,
};
use crate::app::{
    Context, Flow, LinkState, Screen,
    screen::Ticket,
    ui::{Answer, Dialog, Input, Painter},
};

pub fn explain(failure: Failure) -> &'static str {
    match failure {
        Failure::NoModem => {
            "No modem answers AT, at any speed. Check its power, the port, and that the cable is a \
             straight one."
        }
        Failure::TimedOut | Failure::Refused(Code::NoAnswer) => "NO ANSWER: nobody picked up.",
        Failure::Refused(Code::Busy) => "BUSY: the other line is in use.",
        Failure::Refused(Code::NoDialtone) => "NO DIALTONE: check the modem's phone cord.",
        Failure::Refused(Code::Error) => "ERROR: the modem refused the command. Check the number.",
        Failure::Refused(_) => "NO CARRIER: no modem answered. Check the number.",
    }
}

pub struct ProgressScreen(pub Ticket);

fn dialog(cx: &Context) -> Option<Dialog> {
    let plan = cx.line.plan.as_ref()?;
    let text = match cx.line.dialer.progress() {
        None if cx.line.state == (LinkState::Down { retrying: true }) => {
            "No connection yet. Trying again...".into()
        }
        None => "Opening the line...".into(),
        Some((Step::Probing(_), _)) => {
            format!("Looking for the modem at {}...", cx.line.port.framing())
        }
        Some((Step::Initializing, _)) => "Initializing the modem...".into(),
        Some((Step::Calling, 1)) => "Waiting for a carrier...".into(),
        Some((Step::Calling, attempt)) => format!("Try {attempt}: waiting for a carrier..."),
        Some((Step::Resting(failure), _)) => format!("{} Redialing...", explain(failure)),
        Some((Step::DroppingDtr | Step::Escaping, _)) => "Hanging up...".into(),
    };
    Some(Dialog::new(&plan.title).columns(56).text(&text).buttons(&["Cancel"]))
}

impl Screen for ProgressScreen {
    fn draw(&self, painter: &mut Painter, cx: &Context) {
        dialog(cx).inspect(|dialog| dialog.draw(painter));
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if dialog(cx).and_then(|mut dialog| dialog.input(input)) == Some(Answer::Cancelled) {
            phone::cancel(cx);
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if cx.line.plan.is_some() { self.0.flow() } else { Flow::Close }
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
