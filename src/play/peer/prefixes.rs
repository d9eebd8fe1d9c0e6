//! This module finds out how an unknown room names its speakers: from our own echo, or by asking
//! the user.

use crate::{
    conference::{Content, Heard, Line, Peer, PrefixForm, Reader},
    play::{
        event::{Cue, PeerNotice, Topic},
        game::Seat,
        remote::RemoteContext,
    },
};

use super::outbox::Outbox;

/// The user is asked about no more names than this on one call.
const MAX_QUESTIONS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Prefixes {
    reader: Reader,
    state: State,
    refused: Vec<String>,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Unproven,
    Asking {
        line: Line,
        name: String,
        form: PrefixForm,
    },
    /// A command has been read rightly, so any other text before one is the speaker's own.
    Proven,
}

impl Prefixes {
    pub fn form(&self) -> Option<&PrefixForm> {
        self.reader.form()
    }

    /// Begins afresh, with the form that is kept for this room if there is one.
    pub fn set_form(&mut self, form: Option<PrefixForm>) {
        *self = Self::default();
        self.reader.set_form(form);
    }

    /// Reads a line, unless it raises the question who said it. We listen for `expected`.
    pub fn read(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &Outbox,
        line: &Line,
        expected: Option<&Peer>,
    ) -> Option<Heard> {
        let heard = self.reader.read(cx.now, line);
        let is_command =
            !matches!(heard.content, Content::Blank | Content::Talk | Content::Garbled);
        if !is_command
            || outbox.is_direct()
            || outbox.is_channel()
            || matches!(self.state, State::Proven)
        {
            return Some(heard);
        }
        let is_clean = heard.content != Content::Obstructed;
        let our_id = &cx.profile.id;
        if is_clean
            && let Some(speaker) = &heard.speaker
            && (speaker.answers_to(our_id) || expected.is_some_and(|peer| peer.names(speaker)))
        {
            self.set_state(State::Proven);
            return Some(heard);
        }
        // Someone whom we can read might quote our line, so that is not taken for our echo.
        if (is_clean || heard.speaker.is_none())
            && outbox.echo().repeats(cx.now, &line.text)
            && let Some(form) = PrefixForm::learn(&line.text, our_id)
        {
            self.adopt(cx, form);
            return None;
        }
        // The computer says yes to anything, so it is not asked about a line that has a speaker.
        let mut names = Vec::new();
        if heard.speaker.is_none() || cx.profile.defaults.seat == Seat::Person {
            names.extend(expected.and_then(Peer::particular_name));
        }
        if heard.speaker.is_none() {
            names.extend(PrefixForm::candidates(&line.text).map(str::to_owned));
        }
        let guess = names.iter().find_map(|name| Some((name, self.form_with(line, name, our_id)?)));
        match (guess, &self.state) {
            (Some((name, form)), State::Unproven) => {
                self.set_state(State::Asking { line: line.clone(), name: name.to_owned(), form });
                cx.out.cue(Cue::Question);
                None
            }
            (Some(_), _) => None,
            (None, _) => Some(heard),
        }
    }

    /// Returns the line without its speaker.
    pub fn said<'a>(&self, line: &'a Line) -> &'a str {
        self.reader.split(&line.text).1
    }

    pub fn topic(&self) -> Option<Topic> {
        let State::Asking { line, name, .. } = &self.state else { return None };
        Some(Topic::Speaker { name: name.clone(), line: line.text.trim().to_owned() })
    }

    /// Takes the user's answer, and gives the line back to be read again.
    pub fn answer(&mut self, cx: &mut RemoteContext, yes: bool) -> Option<Line> {
        let State::Asking { line, name, form } = std::mem::take(&mut self.state) else {
            return None;
        };
        if yes {
            self.adopt(cx, form);
        } else {
            self.refused.push(name);
        }
        Some(line)
    }

    fn form_with(&self, line: &Line, name: &str, our_id: &str) -> Option<PrefixForm> {
        let mut ruled_out = self.refused.iter().map(String::as_str).chain([our_id]);
        if self.refused.len() >= MAX_QUESTIONS || ruled_out.any(|it| it.eq_ignore_ascii_case(name))
        {
            return None;
        }
        PrefixForm::learn(&line.text, name)
    }

    fn adopt(&mut self, cx: &mut RemoteContext, form: PrefixForm) {
        cx.out.notice(PeerNotice::PrefixLearned);
        self.reader.set_form(Some(form));
        self.set_state(State::Proven);
    }

    fn set_state(&mut self, state: State) {
        log::debug!("peer: the room's prefix is {state:?}");
        self.state = state;
    }
}
