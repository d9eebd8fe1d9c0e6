//! This module finds who has said a line of the room, and whether they said it to us.

use std::time::Duration;

use crate::{
    app::core::words,
    conference::{Content, Echo, Heard, Line, PRIVATE, PrefixForm, Reader, Speaker, holds_command},
    play::Topic,
};

/// The user is asked who spoke no more often than this on one call.
const MAX_QUESTIONS: usize = 3;

/// A remark is what one person has said.
#[derive(Clone, Debug)]
pub struct Remark {
    pub speaker: Speaker,
    pub said: String,
    /// This is what they said without our name before it, or a full stop after it.
    pub text: String,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    AtTheRoom,
    AtUs,
    InPrivate,
}

pub enum Hearing {
    /// It is our own echo, or a plain message from one chess program to another.
    Nothing,
    /// Another copy has said this after `CHESS:`.
    Sealed(Speaker, String),
    /// Our own echo has shown how the room names its speakers.
    FormLearned,
    /// It is the service's own text.
    Text,
    Remark(Remark),
}

#[derive(Debug, Default)]
pub struct Listener {
    reader: Reader,
    form: Form,
    questions: usize,
}

/// This says how sure we are of the room's way of naming its speakers.
#[derive(Debug, Default)]
enum Form {
    #[default]
    Unproven,
    Asking {
        line: Line,
        topic: Topic,
        form: PrefixForm,
    },
    Proven,
}

impl Listener {
    pub fn new(form: Option<PrefixForm>) -> Self {
        let mut listener = Self::default();
        listener.reader.set_form(form);
        listener
    }

    pub fn form(&self) -> Option<&PrefixForm> {
        self.reader.form()
    }

    /// A speaker has been read rightly, so nothing more is learned.
    pub fn trust_form(&mut self) {
        if !matches!(self.form, Form::Proven) {
            self.enter(Form::Proven);
        }
    }

    pub fn hear(&mut self, now: Duration, line: &Line, our_id: &str, echo: &Echo) -> Hearing {
        let (speaker, said) = self.reader.split(&line.text);
        if speaker.as_ref().is_some_and(|speaker| speaker.answers_to(our_id)) {
            self.trust_form();
            return Hearing::Nothing;
        }
        if let Some(prefix) = echo.before_repeat(now, &line.text) {
            if prefix.trim().is_empty() {
                return Hearing::Nothing;
            } else if let Some(form) = self.form_of(prefix, speaker.as_ref(), our_id) {
                self.adopt(form);
                return Hearing::FormLearned;
            }
        }
        match speaker {
            _ if holds_command(said) => match self.reader.read(now, line) {
                Heard { speaker: Some(speaker), content: Content::Sealed(text) } => {
                    Hearing::Sealed(speaker, text)
                }
                _ => Hearing::Nothing,
            },
            _ if line.text.trim().is_empty() => Hearing::Nothing,
            Some(speaker) if !line.cut => Hearing::Remark(Remark::new(speaker, said, our_id)),
            _ => Hearing::Text,
        }
    }

    /// Opens a question, and says so, if the line looks like the guest's answer in an unknown form.
    pub fn suspect(&mut self, line: &Line, guest: &str, our_id: &str) -> bool {
        let Some((before, last)) = line.text.trim_end().rsplit_once(' ') else { return false };
        let is_answer = words::yes_or_no(last).is_some() || last.eq_ignore_ascii_case("play");
        let prefix = match before.rsplit_once(' ') {
            Some((prefix, word)) if after_name(word, our_id) == Some("") => format!("{prefix} "),
            _ => format!("{before} "),
        };
        let speaker = self.reader.split(&line.text).0;
        if is_answer
            && self.questions < MAX_QUESTIONS
            && let Some(form) = self.form_of(&prefix, speaker.as_ref(), guest)
        {
            self.questions += 1;
            let topic = Topic::Speaker { name: guest.to_owned(), line: prefix };
            self.enter(Form::Asking { line: line.clone(), topic, form });
            return true;
        }
        false
    }

    pub fn topic(&self) -> Option<Topic> {
        match &self.form {
            Form::Asking { topic, .. } => Some(topic.clone()),
            Form::Unproven | Form::Proven => None,
        }
    }

    /// Takes the user's answer. After a yes it gives the line back, to be heard again.
    pub fn answer(&mut self, yes: bool) -> Option<Line> {
        match std::mem::take(&mut self.form) {
            Form::Asking { line, form, .. } if yes => {
                self.adopt(form);
                Some(line)
            }
            _ => None,
        }
    }

    /// Someone else who can be read may be quoting `name`, which teaches nothing.
    fn form_of(&self, prefix: &str, read_as: Option<&Speaker>, name: &str) -> Option<PrefixForm> {
        let holds_name =
            |speaker: &Speaker| speaker.name().to_lowercase().contains(&name.to_lowercase());
        if matches!(self.form, Form::Unproven) && read_as.is_none_or(holds_name) {
            PrefixForm::of_prefix(prefix, name)
        } else {
            None
        }
    }

    fn adopt(&mut self, form: PrefixForm) {
        self.reader.set_form(Some(form));
        self.enter(Form::Proven);
    }

    fn enter(&mut self, form: Form) {
        log::debug!("guest: the room's prefix is {form:?}");
        self.form = form;
    }
}

impl Remark {
    fn new(speaker: Speaker, said: &str, our_id: &str) -> Self {
        let (aim, text) = match (said.strip_prefix(PRIVATE), after_name(said, our_id)) {
            (Some(text), _) => (Aim::InPrivate, after_name(text, our_id).unwrap_or(text)),
            (None, Some(text)) => (Aim::AtUs, text),
            (None, None) => (Aim::AtTheRoom, said),
        };
        let text = text.trim_end_matches(['!', '.']).to_owned();
        Self { speaker, said: said.to_owned(), text, aim }
    }
}

/// Returns what follows `ann:`, `ann,`, `@ann` or `ann`, if the text begins with that.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    const JOINTS: [char; 3] = [':', ',', ' '];
    let (first, rest) = text.trim_start_matches('@').split_at_checked(name.len())?;
    let is_whole = rest.is_empty() || rest.starts_with(JOINTS);
    (is_whole && Speaker::same_name(first, name)).then(|| rest.trim_start_matches(JOINTS))
}
