//! These words are for the line itself: calls, and logging on to a service.

use std::time::Duration;

use super::{Outcome, TextError, command};
use crate::{
    app::{
        core::{
            Core, TerminalCommand, View,
            connection::{CallCommand, Number, Target},
        },
        text::reply::Reply,
    },
    hayes::ModemProfile,
    link::Address,
};

/// A line that stays unended this long is a prompt.
const PROMPT_PAUSE: Duration = Duration::from_millis(700);

/// Any other word gives `None`.
pub fn obey(word: &str, rest: &str, core: &mut Core) -> Option<Outcome> {
    Some(match (word, rest) {
        ("dial", number) if !number.is_empty() => dial(number, core),
        ("redial", "") => command(CallCommand::Redial, core),
        ("answer", "") => command(CallCommand::Answer, core),
        ("hangup", "") => command(CallCommand::HangUp, core),
        ("send", text) => command(TerminalCommand::Type(format!("{text}\r")), core),
        ("screen", "") => Ok(screen(&core.view())),
        _ => return None,
    })
}

fn dial(number: &str, core: &mut Core) -> Outcome {
    let view = core.view();
    let (target, framing) = if number.contains("://") {
        let address = Address::connect(number).map_err(TextError::BadAddress)?;
        let framing = crate::app::core::connection::usual_framing(&address);
        (Target::Link(address), framing)
    } else {
        (
            Target::Modem(ModemProfile::new(view.settings).dial_command(number)),
            view.connection.framing(),
        )
    };
    let name = match &target {
        Target::Link(address) => address.label(),
        Target::Modem(_) => number.to_owned(),
    };
    let number = Number { name, target, framing, is_utf8: false, logon: None };
    if view.connection.would_hang_up_for(&number) {
        return Err(TextError::CallIsUp);
    }
    command(CallCommand::Dial(number), core)
}

/// Returns what the terminal side shows, without its blank rows.
fn screen(core: &View) -> Vec<Reply> {
    let mut replies = Vec::new();
    for row in core.connection.terminal().rows() {
        let text: String = row.iter().map(|cell| cell.glyph).collect();
        if !text.trim().is_empty() {
            replies.push(Reply::line(text.trim_end()));
        }
    }
    if replies.is_empty() {
        replies.push(Reply::line("The screen is blank."));
    }
    replies
}

/// A service's prompt has no line end, so it is written once it has stopped growing.
#[derive(Debug, Default)]
pub struct PromptWatch {
    text: String,
    due: Option<Duration>,
}

impl PromptWatch {
    pub fn poll(&mut self, core: &View) -> Option<Reply> {
        let arriving = core.connection.arriving();
        if arriving != self.text {
            self.due =
                if arriving.trim().is_empty() { None } else { Some(core.now + PROMPT_PAUSE) };
            self.text = arriving;
        }
        if core.now < self.due? {
            return None;
        }
        self.due = None;
        Some(Reply::line(&self.text))
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.due
    }
}
