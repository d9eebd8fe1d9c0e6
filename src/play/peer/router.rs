//! A line has arrived: where it goes, and why it does nothing when it does nothing.

use super::{
    contact::Retries,
    handshake::Handshake,
    outbox::Outbox,
    room::Room,
    room_router::{RoomLine, RoomRouter},
    session::Session,
    sessions::Sessions,
};
use crate::{
    chess::{Color, Game},
    conference::{
        self, Content, GameId, HandshakePacket, Line, Message, Peer, Proposal, Speaker, Start,
    },
    play::{event::PeerNotice, game::GameKey, remote::RemoteContext},
};

/// It lives for one line, and borrows the parts that the line may be for.
pub(super) struct Router<'a, 'b> {
    pub cx: &'a mut RemoteContext<'b>,
    pub outbox: &'a mut Outbox,
    pub sessions: &'a mut Sessions,
    pub handshake: &'a mut Handshake,
    pub room: &'a mut Room,
    /// This is `None` for a bare line.
    pub speaker: Option<&'a Speaker>,
    /// This is the line without its speaker.
    pub said: &'a str,
}

/// Whom an offer is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Receiver {
    Us,
    Unnamed,
}

impl<'b> Router<'_, 'b> {
    pub fn route(&mut self, line: &Line, content: Content) {
        let is_direct = self.outbox.is_direct();
        if !is_direct && self.is_room_echo(line, &content) {
            if let Some(speaker) = self.speaker {
                self.outbox.note_shown_as(speaker);
            }
            return;
        }
        let is_talk = matches!(content, Content::Blank | Content::Talk | Content::Obstructed);
        if self.speaker.is_some() || (is_direct && !is_talk) {
            self.note_heard();
        }
        self.note_member(line, &content);
        match content {
            Content::Blank => {}
            Content::Talk => self.show(line),
            // A damaged line of the other protocol is no talk, and it will come again.
            Content::Obstructed | Content::Garbled if self.outbox.is_engaged() => {}
            Content::Obstructed => {
                self.show(line);
                self.explain_obstructed(line);
            }
            _ if self.speaker.is_none() && !is_direct => self.explain(PeerNotice::CommandWithoutId),
            Content::Message(message) => self.hear_message(&message),
            Content::BadStart { offers_checked } => self.hear_start(None, offers_checked),
            Content::Sealed(text) => {
                if self.outbox.is_classic() {
                    self.explain_unreadable();
                } else if !self.hear_sealed(&text) {
                    self.explain_unreadable();
                    self.cx.out.pass_on(self.speaker.cloned(), text);
                }
            }
            Content::Garbled => {
                if !self.opponents_session().is_some_and(Session::is_checked) {
                    self.show(line);
                }
                self.explain_unreadable();
            }
        }
    }

    fn is_room_echo(&self, line: &Line, content: &Content) -> bool {
        // IRC returns nothing, and anyone's START may be the same as ours.
        let repeats =
            !self.outbox.is_channel() && self.outbox.echo().repeats(self.cx.now, &line.text);
        let Some(speaker) = self.speaker else { return repeats };
        // The service may know us by an ID that we were not told.
        let is_start = matches!(content, Content::Message(Message::Start(_)));
        speaker.answers_to(&self.cx.profile.id) || (repeats && is_start && !self.knows_speaker())
    }

    /// Lists the speaker, unless the line may be a BBS's prompt or menu, such as `Password: ****`.
    fn note_member(&mut self, line: &Line, content: &Content) {
        let Some(name) = self.speaker.map(Speaker::name) else { return };
        let is_newcomer = !self.room.members().contains(name);
        let is_person = match content {
            Content::Blank => false,
            Content::Talk | Content::Obstructed if self.outbox.is_channel() => false,
            Content::Talk | Content::Obstructed => {
                self.outbox.is_room() || conference::is_plainly_talk(&line.text, name)
            }
            _ => true,
        };
        if is_person || !is_newcomer {
            self.room.members_mut().note(name);
        }
        let is_waiting = *content == Content::Message(Message::Waiting);
        let is_bystander =
            self.handshake.waiting().is_untouched() && self.sessions.iter().next().is_none();
        if is_bystander && (is_waiting || matches!(content, Content::Sealed(_))) {
            // Others play here, so any logon is behind us and we can ask who they are.
            self.outbox.enter_room();
        }
        if is_waiting && let Some(mut router) = self.room_router() {
            router.hear_waiting(is_newcomer);
        } else if is_waiting {
            self.room.members_mut().set_waiting(name);
        }
    }

    fn room_router(&mut self) -> Option<RoomRouter<'_, 'b>> {
        if self.outbox.is_direct() {
            return None;
        }
        let Self { cx, outbox, sessions, handshake, room, speaker, .. } = self;
        Some(RoomRouter { cx, outbox, sessions, handshake, room, speaker: (*speaker)? })
    }

    fn note_heard(&mut self) {
        if self.knows_speaker() {
            self.outbox.leave_logon();
        }
        if let Some(offer) = self.handshake.offer_to(self.speaker) {
            offer.set_retries(Retries::Running);
        }
        if self.is_shown_opponent() {
            self.sessions.serve_shown(self.cx, self.outbox, Session::note_heard);
        }
    }

    fn hear_message(&mut self, message: &Message) {
        let speaker = self.speaker;
        match message {
            Message::Waiting => return self.hear_waiting(),
            Message::Start(start) => {
                return self.hear_start(Some(start.clone()), start.offers_checked);
            }
            _ => {}
        }
        if self.handshake.open_offer().is_some_and(|offer| offer.to().admits(speaker))
            && !self.handshake.hear_answer(self.cx, self.outbox, self.sessions, speaker, message)
        {
            return;
        }
        if *message == Message::Exit {
            self.handshake.invitations_mut().hear_withdrawal(self.cx, speaker, None);
        }
        if let (Message::Game | Message::Move(_), Some(speaker)) = (message, speaker)
            && !self.outbox.is_direct()
        {
            self.room.overhear_play(self.cx, speaker);
            if *message == Message::Game {
                self.handshake.invitations_mut().hear_taken(self.cx, speaker);
            }
        }
        let is_idle = self.cx.games.playing().is_none() && self.handshake.offer().is_none();
        let awaits_another =
            self.handshake.waiting().chosen().is_some_and(|it| !it.admits(speaker));
        let is_for_us =
            is_idle && !awaits_another && self.knows_speaker() && !self.outbox.is_room();
        match message {
            Message::Game if is_for_us => self.outbox.reply(Message::Exit),
            _ if self.is_shown_opponent() => self.hear_in_game(message),
            Message::Move(_) if is_for_us => self.explain(PeerNotice::MoveWithoutGame),
            _ => self.explain_other_id(),
        }
    }

    fn hear_in_game(&mut self, message: &Message) {
        self.sessions.serve_shown(self.cx, self.outbox, |session, cx| match session.plain_mut() {
            Some(plain) => plain.hear(cx, message),
            // The first plies of a game may have been sent plain before it turned checked.
            None if cx.game.is_live() && cx.game.plies() > 1 => {
                cx.explain(PeerNotice::CommandUnchecked)
            }
            None => {}
        });
    }

    fn hear_waiting(&mut self) {
        let name = self.speaker_name();
        if let Some(offer) = self.handshake.offer_to(self.speaker) {
            offer.start_again(self.outbox);
        } else if self.opponents_session().is_some() {
            self.sessions
                .serve_shown(self.cx, self.outbox, |session, cx| session.hear_waiting(cx, name));
        } else if self.cx.games.playing().is_some() {
            self.explain(PeerNotice::IsWaiting(name));
        } else {
            self.handshake.hear_waiting(self.cx, self.outbox, self.speaker);
        }
    }

    /// `None` is a START that cannot be read.
    fn hear_start(&mut self, start: Option<Start>, offers_checked: bool) {
        let offers_checked = offers_checked && !self.outbox.is_classic();
        let Some(from) = self.welcome() else { return self.explain_unwelcome() };
        if self.handshake.open_offer().is_some() {
            if self.outbox.is_classic() || (start.is_none() && !offers_checked) {
                return self.explain(PeerNotice::BothStarting);
            }
            self.explain(PeerNotice::OneOfferPicked);
            if offers_checked {
                return self.outbox.call(HandshakePacket::Hello);
            }
            // A peer that does not play checked knows no tie-break, so its offer is the one.
            self.handshake.withdraw(self.outbox);
        }
        if let Some(session) = self.opponents_session() {
            // It may be a late copy. If it is not, NEW will follow.
            if session.is_checked() && offers_checked {
                return self.outbox.call(HandshakePacket::Hello);
            }
            let Some(start) = &start else { return };
            let is_repeat = self.sessions.serve_shown(self.cx, self.outbox, |session, cx| {
                session.plain_mut().is_some_and(|plain| plain.hear_start_again(cx, start))
            });
            if is_repeat == Some(true) {
                return;
            }
        }
        self.handshake.invitations_mut().hear_start(
            self.cx,
            self.outbox,
            (from, self.speaker),
            start,
            offers_checked,
        );
    }

    /// Takes a line of checked play, and says whether its check was right.
    fn hear_sealed(&mut self, text: &str) -> bool {
        let speaker = self.speaker;
        match self.room_router().map(|mut router| router.hear_sealed(text)) {
            Some(RoomLine::Taken) => return true,
            Some(RoomLine::Challenge(proposal)) => {
                self.hear_new(proposal, Receiver::Us);
                return true;
            }
            Some(RoomLine::Other) | None => {}
        }
        if let Some((key, packet)) = self.sessions.open(self.cx.games, text) {
            self.sessions.serve(self.cx, self.outbox, &key, |session, cx| {
                session.hear_packet(cx, speaker, packet);
            });
            return true;
        }
        match HandshakePacket::open(text, speaker) {
            Some(HandshakePacket::Hello) => self.hear_hello(),
            Some(HandshakePacket::New(proposal)) => self.hear_new(proposal, Receiver::Unnamed),
            Some(HandshakePacket::Resume(id, sender)) => self.hear_resume(id, !sender),
            Some(HandshakePacket::No(id)) => self.hear_no(id),
            None => {
                return self.handshake.hear_packet(
                    self.cx,
                    self.outbox,
                    self.sessions,
                    speaker,
                    text,
                );
            }
        }
        true
    }

    fn hear_hello(&mut self) {
        if let Some(speaker) = self.speaker {
            self.handshake.invitations_mut().addressee_mut().note_hello(self.cx.now, speaker);
        }
        if let Some(offer) = self.handshake.offer_to(self.speaker) {
            return offer.confirm(self.cx.now, self.speaker);
        } else if let Some(offer) = self.handshake.offer() {
            // A bystander has taken up our START, so the room is told whom that is for.
            if !self.outbox.is_room() && (offer.is_checked() || offer.ask(self.outbox)) {
                return self.outbox.enter_room();
            }
            return self.explain_other_id();
        }
        if self.is_shown_opponent() {
            self.handshake.offer_upgrade(self.cx.games, self.sessions);
        }
        let is_idle = self.handshake.is_idle() && self.cx.games.playing().is_none();
        if is_idle && self.knows_speaker() && !self.outbox.is_room() {
            // They are taking up an offer that is no longer open.
            self.outbox.reply(Message::Exit);
        }
    }

    fn hear_new(&mut self, new: Proposal, receiver: Receiver) {
        let speaker = self.speaker;
        let begun_plain = self.sessions.upgradable(self.cx.games).is_some();
        if self.give_sign_of_life(&GameKey::of_side(new.id, !new.sender))
            || self.handshake.invitations_mut().answer_repeated_new(
                self.outbox,
                speaker,
                new,
                begun_plain,
            )
        {
            return;
        }
        let is_named = receiver == Receiver::Us;
        let is_free = !self.cx.games.is_busy() && self.handshake.offer().is_none();
        let (from, agreed) = match (self.accepted_as_plain(), self.welcome()) {
            (Some((from, game, color)), _) => (from, Some((game, color))),
            (None, Some(from)) if is_named || self.is_for_us(new) => (from, None),
            (None, Some(_)) => return,
            // An idle player is asked too, if they are named.
            (None, None) if is_named && is_free && self.handshake.waiting().chosen().is_none() => {
                (Peer::Anyone.locked_to(speaker), None)
            }
            (None, None) if is_named && self.cx.games.is_busy() => {
                return self.explain(PeerNotice::OffersDuringGame(self.speaker_name()));
            }
            (None, None) if is_named => {
                return self.explain(PeerNotice::OffersUnawaited(self.speaker_name()));
            }
            (None, None) => return self.explain_unwelcome(),
        };
        self.handshake.hear_new(self.cx, self.outbox, (from, speaker), new, agreed);
    }

    /// Says whether a NEW, which names nobody, is surely for us.
    fn is_for_us(&mut self, new: Proposal) -> bool {
        let Some(speaker) = self.speaker else { return true };
        let is_known = self.knows_speaker();
        self.outbox.is_direct()
            || self.handshake.invitations_mut().is_for_us(self.outbox, speaker, new, is_known)
    }

    /// Returns the speaker's offer that we took up with a plain GAME, because its NEW was late.
    fn accepted_as_plain(&self) -> Option<(Peer, Game, Color)> {
        let (session, plain, game) = self.sessions.upgradable(self.cx.games)?;
        let is_theirs = self.outbox.is_direct() || session.is_opponent(self.speaker);
        if !is_theirs || plain.state().we_started || self.handshake.offer().is_some() {
            return None;
        }
        let from = session.opponent().locked_to(self.speaker);
        Some((from, Game::new(plain.base(game).clone()), game.color()))
    }

    fn hear_resume(&mut self, id: GameId, our_color: Color) {
        let key = GameKey::of_side(id, our_color);
        if self.give_sign_of_life(&key) {
            return;
        }
        let is_offered = self.handshake.offer().is_some_and(|offer| offer.id() == id);
        if self.sessions.upgradable(self.cx.games).is_some_and(|(session, ..)| session.id() == id) {
            self.hear_hello();
        } else if !is_offered && self.sessions.iter().all(|session| session.id() != id) {
            self.sessions.note_called_for(&key, id, self.knows_speaker());
            self.cx.out.want(&key);
        }
    }

    /// Answers for the checked game with that key, and says whether we have it open.
    fn give_sign_of_life(&mut self, key: &GameKey) -> bool {
        let (is_open, speaker) = (self.sessions.serves(self.cx.games, key), self.speaker);
        if is_open {
            self.sessions
                .serve(self.cx, self.outbox, key, |session, cx| session.hear_resume(cx, speaker));
        }
        is_open
    }

    fn hear_no(&mut self, id: GameId) {
        let speaker = self.speaker;
        self.handshake.hear_no(self.cx, speaker, id);
        for key in Color::ALL.map(|color| GameKey::of_side(id, color)) {
            if self.sessions.serves(self.cx.games, &key) {
                self.sessions.serve(self.cx, self.outbox, &key, |session, cx| {
                    if session.is_opponent(speaker)
                        && let Some(checked) = session.checked_mut()
                    {
                        checked.hear_no(cx);
                    }
                });
            }
        }
    }

    /// Returns who the speaker would be as our opponent, if they may offer us a game now.
    fn welcome(&self) -> Option<Peer> {
        let is_free = !self.cx.games.is_busy() && self.handshake.offer().is_none();
        let peer = match self.opponent() {
            Some(opponent) if opponent.admits(self.speaker) => opponent,
            _ if is_free => self.handshake.waiting().welcomes(self.outbox, self.speaker)?,
            _ => return None,
        };
        Some(peer.locked_to(self.speaker))
    }

    /// Whom the live game is with, or else whom we are offering one.
    fn opponent(&self) -> Option<&Peer> {
        let playing = self.sessions.live(self.cx.games).map(Session::opponent);
        playing.or(self.handshake.offer().map(|offer| offer.to()))
    }

    /// Returns whose commands we are listening for.
    fn expected(&self) -> Option<&Peer> {
        self.opponent().or(self.handshake.waiting().awaited(self.outbox))
    }

    /// Returns the session of the live game, if the speaker is its opponent.
    fn opponents_session(&self) -> Option<&Session> {
        self.sessions.live(self.cx.games).filter(|session| session.is_opponent(self.speaker))
    }

    fn is_shown_opponent(&self) -> bool {
        self.sessions
            .shown(self.cx.games)
            .is_some_and(|(session, _)| session.is_opponent(self.speaker))
    }

    fn knows_speaker(&self) -> bool {
        self.handshake.waiting().knows(self.outbox, self.speaker)
    }

    fn speaker_name(&self) -> String {
        Peer::Anyone.locked_to(self.speaker).name().to_owned()
    }

    fn show(&mut self, line: &Line) {
        let is_chat = !self.outbox.is_direct() && !self.room.is_channel();
        self.cx.out.talk(match self.speaker.map(Speaker::name) {
            Some(name) if is_chat && self.room.members().contains(name) => {
                conference::chat_talk(name, self.said)
            }
            _ => line.text.trim_end().to_owned(),
        });
    }

    fn explain(&mut self, notice: PeerNotice) {
        self.cx.out.explain(notice);
    }

    fn explain_unwelcome(&mut self) {
        if self.outbox.is_direct() && self.cx.games.playing().is_some() {
            self.explain(PeerNotice::OffersDuringGame(self.speaker_name()));
        } else if self.outbox.is_direct() && self.expected().is_none() {
            self.explain(PeerNotice::OffersUnawaited(self.speaker_name()));
        } else {
            self.explain_other_id();
        }
    }

    fn explain_unreadable(&mut self) {
        match self.opponents_session() {
            Some(session) if session.is_checked() => self.explain(PeerNotice::DamagedLine),
            Some(session) => {
                self.explain(PeerNotice::CommandUnreadable(session.opponent().name().to_owned()));
            }
            None => {}
        }
    }

    fn explain_obstructed(&mut self, line: &Line) {
        let name = self.expected().and_then(Peer::particular_name);
        let is_named =
            name.is_some_and(|name| line.text.to_lowercase().contains(&name.to_lowercase()));
        if is_named || self.speaker.is_none() {
            self.explain(PeerNotice::CommandObstructed);
        }
    }

    /// Says who is heard, when we wait for someone else. In a room, a game's neighbours are left out.
    fn explain_other_id(&mut self) {
        let (Some(speaker), Some(peer)) = (self.speaker, self.expected()) else { return };
        if peer.admits(Some(speaker)) {
            return;
        }
        let (heard, wanted) = (speaker.name().to_owned(), peer.name().to_owned());
        let is_plain =
            self.sessions.live(self.cx.games).is_some_and(|session| !session.is_checked());
        if speaker.answers_to(&wanted) {
            self.explain(PeerNotice::Namesake(wanted));
        } else if self.cx.games.playing().is_none() && !self.outbox.is_room() {
            self.explain(PeerNotice::NotWhomWeAwait { heard, wanted });
        } else if is_plain && self.outbox.is_direct() {
            self.explain(PeerNotice::NotOurOpponent { heard, wanted });
        }
    }
}
