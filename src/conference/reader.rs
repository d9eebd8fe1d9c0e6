//! This module tells commands from talk, and joins a START that a service has wrapped.

use std::time::Duration;

use super::{
    Line, Message, PrefixForm, Speaker, Start,
    seal::looks_sealed,
    text::{after_mark, find_mark},
};

/// A short START waits this long for its continuation.
const WRAP_WAIT: Duration = Duration::from_secs(20);
/// This many speakers may have one waiting.
const MAX_WRAPPED: usize = 8;
/// The IRC link puts this before what is said to us alone.
pub const PRIVATE: &str = "(private) ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    pub speaker: Option<Speaker>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// There is nothing to show or to do.
    Blank,
    Talk,
    /// This talk ends with a command, which something keeps from acting.
    Obstructed,
    Message(Message),
    /// This START cannot be read, at least so far.
    BadStart {
        offers_checked: bool,
    },
    /// This is what follows `CHESS:` in a line that has the shape of checked play's.
    Sealed(String),
    /// No command follows `CHESS:`.
    Garbled,
}

#[derive(Debug, Default)]
pub struct Reader {
    /// This is the room's own form, which is tried before those that we know.
    form: Option<PrefixForm>,
    wrapped: Vec<Wrapped>,
}

#[derive(Debug)]
struct Wrapped {
    speaker: Option<Speaker>,
    data: String,
    until: Duration,
}

impl Reader {
    pub fn form(&self) -> Option<&PrefixForm> {
        self.form.as_ref()
    }

    pub fn set_form(&mut self, form: Option<PrefixForm>) {
        self.form = form;
    }

    /// Returns the speaker and their words. A direct sender on a service shows its ID twice.
    pub fn split<'a>(&self, line: &'a str) -> (Option<Speaker>, &'a str) {
        let in_form = self.form.as_ref().and_then(|form| form.split(line));
        let Some((speaker, said)) = in_form.or_else(|| Speaker::split(line)) else {
            return (None, line.trim());
        };
        let again = Speaker::split(said)
            .filter(|(own, _)| said.starts_with('(') && speaker.answers_to(own.name()));
        (Some(speaker), again.map_or(said, |(_, said)| said))
    }

    pub fn read(&mut self, now: Duration, line: &Line) -> Heard {
        let (speaker, said) = self.split(&line.text);
        self.wrapped.retain(|wrapped| wrapped.until > now);
        let content = if said.is_empty() {
            Content::Blank
        } else if line.cut {
            Content::Talk
        } else if let Some(command) = after_mark(said) {
            self.command(now, speaker.as_ref(), command)
        } else if let Some(command) = said.strip_prefix(PRIVATE).and_then(after_mark)
            && looks_sealed(command)
        {
            Content::Sealed(command.to_owned())
        } else if let Some(joined) = self.join(speaker.as_ref(), said) {
            return joined;
        } else {
            let tail = find_mark(said).and_then(|at| after_mark(said.get(at..)?));
            if tail.is_some_and(is_command) { Content::Obstructed } else { Content::Talk }
        };
        Heard { speaker, content }
    }

    fn command(&mut self, now: Duration, speaker: Option<&Speaker>, text: &str) -> Content {
        self.wrapped.retain(|wrapped| wrapped.speaker.as_ref() != speaker);
        if let Some(message) = Message::parse(text) {
            return Content::Message(message);
        }
        let Some(data) = Start::data_of(text) else {
            return if looks_sealed(text) {
                Content::Sealed(text.to_owned())
            } else {
                Content::Garbled
            };
        };
        let content = bad_start(&data);
        if data.len() < Start::LENGTH {
            self.wrapped.truncate(MAX_WRAPPED - 1);
            let wrapped = Wrapped { speaker: speaker.cloned(), data, until: now + WRAP_WAIT };
            self.wrapped.insert(0, wrapped);
        }
        content
    }

    /// Takes the text as more of a short START, if it can be that.
    fn join(&mut self, speaker: Option<&Speaker>, said: &str) -> Option<Heard> {
        let fits = |wrapped: &Wrapped| {
            (speaker.is_none() || wrapped.speaker.as_ref() == speaker)
                && wrapped.data.len() + said.len() <= Start::LENGTH
        };
        let completed = |wrapped: &Wrapped| Start::parse(&format!("{}{said}", wrapped.data));
        let whole =
            self.wrapped.iter().position(|wrapped| fits(wrapped) && completed(wrapped).is_some());
        if let Some(index) = whole {
            let wrapped = self.wrapped.remove(index);
            let content = Content::Message(Message::Start(completed(&wrapped)?));
            return Some(Heard { speaker: wrapped.speaker, content });
        }
        // A middle piece is as wide as the service's lines, which keeps short talk out.
        let is_data = |c: char| c.is_ascii_hexdigit() || ".pnrqkPNRQK".contains(c);
        let wrapped = self.wrapped.iter_mut().find(|wrapped| fits(wrapped))?;
        if said.len() <= 8 || !said.chars().all(is_data) {
            return None;
        }
        wrapped.data.push_str(said);
        Some(Heard { speaker: wrapped.speaker.clone(), content: bad_start(&wrapped.data) })
    }
}

fn is_command(text: &str) -> bool {
    Message::parse(text).is_some() || Start::data_of(text).is_some() || looks_sealed(text)
}

fn bad_start(data: &str) -> Content {
    let offers_checked = matches!(data.as_bytes(), [b'1' | b'2', b'1' | b'2', b'2', ..]);
    Content::BadStart { offers_checked }
}
