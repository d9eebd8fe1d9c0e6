//! These words are for the line itself: calls, and logging on to a service.

use std::{mem, time::Duration};

use super::{Outcome, TextError, command};
use crate::{
    app::{
        core::{
            Command, Core, TerminalCommand, View,
            connection::{CallCommand, CallStage, Number, usual_framing},
        },
        text::reply::Reply,
    },
    link::Address,
    pc::serial::Framing,
    settings::{
        Settings,
        directory::{Directory, DirectoryEntry},
    },
};

/// A line that stays unended this long is a prompt.
const PROMPT_PAUSE: Duration = Duration::from_millis(700);

/// Any other word gives `None`.
pub fn obey(word: &str, rest: &str, core: &mut Core) -> Option<Outcome> {
    let is_calling = core.view().connection.progress().is_some();
    Some(match (word, rest) {
        ("dial", "") => list_directory(&core.view()),
        ("dial", whom) => dial(whom, core),
        ("redial", "") => redial(core),
        ("answer", "") => command(CallCommand::Answer, core),
        ("cancel" | "hangup", "") if is_calling => give_up_call(core),
        ("hangup", "") => command(CallCommand::HangUp, core),
        ("speed", _) if !rest.starts_with(char::is_alphabetic) => set_framing(rest, core),
        ("send", text) => command(TerminalCommand::Type(format!("{text}\r")), core),
        ("screen", "") => Ok(screen(&core.view())),
        _ => return None,
    })
}

fn list_directory(core: &View) -> Outcome {
    let mut replies = Vec::new();
    for (slot, entry) in core.home().load::<Directory>()?.entries {
        let row = format!("{}, {}, {}", entry.name, entry.number, entry.framing);
        replies.push(Reply::Line(format!("#{slot} {}", row.trim_start_matches(", "))));
    }
    replies.push(Reply::line(if replies.is_empty() {
        "The dialing directory is empty. DIAL takes a telephone number or a URL."
    } else {
        "DIAL takes a name, a place such as #1, a telephone number or a URL."
    }));
    Ok(replies)
}

fn dial(whom: &str, core: &mut Core) -> Outcome {
    let view = core.view();
    let listed = find_in_directory(whom, &view)?;
    let entry = match &listed {
        Some(entry) => entry.clone(),
        None => unlisted(whom, &view)?,
    };
    let mut number = Number::of_entry(&entry, view.settings).map_err(TextError::BadAddress)?;
    if let Some(script) = &entry.script {
        number.logon = Some(view.home().read_text(&view.home().resolve(script))?);
    }
    if view.connection.would_hang_up_for(&number) {
        return Err(TextError::CallIsUp);
    }
    if listed.is_some() {
        let settings = Settings { echo: entry.echo, ..view.settings.clone() };
        core.handle(Command::UseSettings(Box::new(settings)))?;
    }
    command(CallCommand::Dial(number), core)
}

fn find_in_directory(whom: &str, core: &View) -> Result<Option<DirectoryEntry>, TextError> {
    let mut entries = core.home().load::<Directory>()?.entries;
    match whom.strip_prefix('#').map(str::parse) {
        Some(Ok(slot)) => entries.remove(&slot).map(Some).ok_or(TextError::NotListed("DIAL")),
        _ => Ok(entries.into_values().find(|entry| entry.name.eq_ignore_ascii_case(whom))),
    }
}

fn unlisted(number: &str, core: &View) -> Result<DirectoryEntry, TextError> {
    let mut entry = DirectoryEntry { number: number.to_owned(), ..DirectoryEntry::default() };
    if entry.is_url() {
        let address = Address::connect(number).map_err(TextError::BadAddress)?;
        (entry.name, entry.framing) = (address.label(), usual_framing(&address));
    } else if number.contains(|c: char| c.is_ascii_digit()) {
        entry.framing = core.connection.framing();
    } else {
        return Err(TextError::Usage("dial 555-0100, or dial telnet://HOST:PORT"));
    }
    Ok(entry)
}

fn redial(core: &mut Core) -> Outcome {
    let line = core.view().connection;
    if line.phone().last_number().is_some_and(|number| line.would_hang_up_for(number)) {
        return Err(TextError::CallIsUp);
    }
    command(CallCommand::Redial, core)
}

fn give_up_call(core: &mut Core) -> Outcome {
    core.handle(CallCommand::Cancel)?;
    Ok(vec![Reply::line("The call is given up.")])
}

/// A speed alone keeps the bits and the parity, and no text at all changes nothing.
fn set_framing(text: &str, core: &mut Core) -> Outcome {
    if !core.view().has_line() {
        return Err(TextError::NoLine);
    }
    if !text.is_empty() {
        let framing = match text.parse() {
            Ok(speed) if Framing::is_speed(speed) => {
                Framing { speed, ..core.view().connection.framing() }
            }
            _ => Framing::parse(text).ok_or(TextError::Usage("speed 2400, or speed 2400 8N1"))?,
        };
        core.handle(CallCommand::SetFraming(framing))?;
    }
    Ok(vec![Reply::Line(format!("The line is at {}.", core.view().connection.framing()))])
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

/// The window shows a call's progress in a dialog, and here each stage gets a line.
#[derive(Debug, Default)]
pub struct CallWatch {
    told: Option<CallStage>,
}

impl CallWatch {
    pub fn poll(&mut self, core: &View) -> Option<Reply> {
        let progress = core.connection.progress();
        let before = mem::replace(&mut self.told, progress.map(|(_, stage)| stage));
        let (purpose, stage) = progress?;
        match before {
            None => Some(Reply::Line(format!("{purpose}: {stage} CANCEL gives up."))),
            Some(before) if before.to_string() != stage.to_string() => Some(Reply::line(stage)),
            Some(_) => None,
        }
    }
}
