//! A line has arrived: whose it is, where it goes, and why it does nothing when it does nothing.

use std::time::Duration;

use super::{Table, session::Session};
use crate::conference::{
    Call, Content, Heard, Line, MAX_SEALED, Message, Packet, Peer, Speaker, Verdict, holds_command,
};

/// How long an echo of our test line is waited for, beside its time on the wire.
const ECHO_WAIT: Duration = Duration::from_millis(1500);
const ECHOES: &str =
    "The line returns all we send. Is it a modem that has not dialed, or a loopback plug?";

impl Table {
    pub fn hear(&mut self, now: Duration, line: &Line) {
        self.step(now, |table| {
            if !table.io.is_direct() || table.is_from_far_end(line) {
                table.take_line(line);
            }
        });
    }

    fn is_from_far_end(&mut self, line: &Line) -> bool {
        let io = &mut self.io;
        match io.echo.judge(io.now, &line.text) {
            Verdict::Theirs => return true,
            Verdict::Unsure if !holds_command(&line.text) => return true,
            Verdict::Ours | Verdict::TheirProbe => {}
            Verdict::Proven => io.explain(ECHOES),
            // A classic line carries no test, but a peer cannot make our own move.
            Verdict::Unsure if io.classic => match io.last_message {
                Some(Message::Move(_)) => {
                    io.echo.confirm();
                    io.explain(ECHOES);
                }
                Some(Message::Start(_) | Message::Waiting) => {
                    io.explain("The line returns what we send (an echo), or both sides are doing the same.");
                    return io.last_message == Some(Message::Waiting);
                }
                _ => return true,
            },
            Verdict::Unsure => {
                let until = io.after_sending(2 * MAX_SEALED) + ECHO_WAIT;
                if let Some(probe) = io.echo.hold(line, until, &mut self.rng) {
                    io.send_line(&probe);
                }
            }
        }
        false
    }

    pub(super) fn take_line(&mut self, line: &Line) {
        let Heard { speaker, content } = self.reader.read(self.io.now, line);
        let speaker = speaker.as_ref();
        if !self.io.is_direct() && self.is_room_echo(speaker, &content, line) {
            return;
        }
        let is_talk = matches!(content, Content::Blank | Content::Talk | Content::Obstructed);
        if speaker.is_some() || (self.io.is_direct() && !is_talk) {
            self.note_heard(speaker);
        }
        match content {
            Content::Blank => {}
            Content::Talk => self.show(line),
            Content::Obstructed => {
                self.show(line);
                self.explain_obstructed(speaker, line);
            }
            _ if speaker.is_none() && !self.io.is_direct() => {
                self.io.explain("A command came with no ID, so it did not act. Without a service in between, use --line direct.");
            }
            Content::Message(message) => self.hear_message(speaker, &message),
            Content::BadStart { offers_checked } => self.hear_start(speaker, None, offers_checked),
            Content::Sealed(text) if !self.io.classic && self.hear_sealed(speaker, &text) => {}
            Content::Sealed(_) => self.explain_unreadable(speaker),
            Content::Garbled => {
                if !self.live_session().is_some_and(|session| {
                    session.state.is_checked() && session.is_opponent(speaker)
                }) {
                    self.show(line);
                }
                self.explain_unreadable(speaker);
            }
        }
    }

    fn is_room_echo(&self, speaker: Option<&Speaker>, content: &Content, line: &Line) -> bool {
        let repeats = self.io.echo.repeats(self.io.now, &line.text);
        let Some(speaker) = speaker else { return repeats };
        // The service may know us by an ID that we were not told.
        let is_start = matches!(content, Content::Message(Message::Start(_)));
        speaker.answers_to(&self.io.id) || (repeats && is_start && !self.knows(Some(speaker)))
    }

    fn show(&mut self, line: &Line) {
        self.io.talk(line.text.trim_end().to_owned());
    }

    fn note_heard(&mut self, speaker: Option<&Speaker>) {
        speaker.inspect(|speaker| self.lobby.note(speaker));
        if self.knows(speaker) {
            self.io.held = false;
        }
        if let Some(offer) = self.offer.as_mut().filter(|offer| offer.to.admits(speaker)) {
            offer.muted = false;
        }
        if let Some(session) = self.session.as_mut().filter(|session| session.is_opponent(speaker))
        {
            session.last_heard = Some(self.io.now);
            session.delivery.muted = false;
            session.delivery.lost &= session.state.is_checked();
        }
    }

    pub(super) fn hear_message(&mut self, speaker: Option<&Speaker>, message: &Message) {
        match message {
            Message::Waiting => return self.hear_waiting(speaker),
            Message::Start(start) => {
                return self.hear_start(speaker, Some(start.clone()), start.offers_checked);
            }
            _ => {}
        }
        if self.open_offer().is_some_and(|offer| offer.to.admits(speaker)) {
            return self.hear_answer(speaker, message);
        }
        let exits = *message == Message::Exit;
        if let Some(open) = self
            .invitation
            .take_if(|open| exits && open.terms.is_none() && open.from.admits(speaker))
        {
            self.io.notice(format!("{} has withdrawn the offer.", open.from.name()));
        }
        let idle = self.live_session().is_none() && self.offer.is_none();
        let awaits_another = self.lobby.awaited.as_ref().is_some_and(|peer| !peer.admits(speaker));
        let for_us = idle && !awaits_another && self.knows(speaker);
        let session = self.session.as_mut().filter(|session| session.is_opponent(speaker));
        match (session, message) {
            (_, Message::Game) if for_us => self.io.reply(Message::Exit),
            (None, Message::Move(_)) if for_us => {
                self.io.explain("A move came, but no game is on. Start one, or resume it.")
            }
            (None, _) => self.explain_other_id(speaker),
            (Some(session), _) if !session.state.is_checked() => {
                session.hear_plain(&mut self.io, message)
            }
            // The first plies of a game may have been sent plain before it turned checked.
            (Some(session), _) if session.is_live() && session.state.plies() > 1 => {
                self.io.explain("A command without its check was ignored.");
            }
            _ => {}
        }
    }

    /// Takes a line of checked play, and says whether its check was right.
    fn hear_sealed(&mut self, speaker: Option<&Speaker>, text: &str) -> bool {
        let mut sessions = self.session.iter().chain(&self.shelf);
        if let Some((id, packet)) =
            sessions.find_map(|session| Some((session.state.id(), session.open(text)?)))
        {
            return self.with_session(&id, |session, io| session.hear_packet(io, speaker, packet));
        }
        if let Some(call) = Call::open(text, speaker) {
            self.hear_call(speaker, call);
            return true;
        }
        if let Some(open) = self.invitation.as_mut().filter(|open| open.from.admits(speaker))
            && let Some(Packet::Part(index, part)) =
                open.key(false).and_then(|key| Packet::open(text, &key))
        {
            open.take_part(&mut self.io, index, &part);
            return true;
        }
        self.hear_offer_packet(speaker, text)
    }

    fn explain_unreadable(&mut self, speaker: Option<&Speaker>) {
        match self.live_session().filter(|session| session.is_opponent(speaker)) {
            Some(session) if session.state.is_checked() => {
                self.io.explain("Line noise: a damaged line was ignored.")
            }
            Some(session) => {
                let text = format!(
                    "A command from {} cannot be read. Ask them to Resend.",
                    session.them()
                );
                self.io.explain(text);
            }
            None => {}
        }
    }

    fn explain_obstructed(&mut self, speaker: Option<&Speaker>, line: &Line) {
        let text = line.text.to_lowercase();
        let peer = self.opponent_peer().or(self.awaited());
        let named = peer.is_some_and(|peer| {
            *peer != Peer::Anyone && text.contains(&peer.name().to_lowercase())
        });
        if named || speaker.is_none() {
            self.io.explain("A command did not act: other text stands before it. Turn the service's prompt off, and ask for a Resend.");
        }
    }

    /// Says who is heard, when we wait for someone else. In a room, a game's neighbours are left out.
    pub(super) fn explain_other_id(&mut self, speaker: Option<&Speaker>) {
        let Some(speaker) = speaker else { return };
        let session = self.live_session();
        let Some(peer) =
            self.opponent_peer().or(self.awaited()).filter(|peer| !peer.admits(Some(speaker)))
        else {
            return;
        };
        let (heard, wanted) = (speaker.name(), peer.name());
        let plain_cable = |session: &Session| self.io.is_direct() && !session.state.is_checked();
        if speaker.answers_to(wanted) {
            self.io.explain(format!(
                "A command came from another {wanted}, or with a new handle. It did not act."
            ));
        } else if session.is_none() {
            self.io.explain(format!(
                "Commands come from {heard}, not {wanted}. To play {heard}, give that ID."
            ));
        } else if session.is_some_and(plain_cable) {
            self.io.explain(format!("Commands come from {heard}, but the game is with {wanted}."));
        }
    }
}
