//! This module sends the room's own lines to the part that they are for.

use super::{handshake::Handshake, outbox::Outbox, room::Room, sessions::Sessions};
use crate::{
    conference::{Bulletin, News, Proposal, RoomCall, Speaker},
    play::{event::PeerNotice, remote::RemoteContext},
};

/// It lives for one line of a speaker in a conference.
pub(super) struct RoomRouter<'a, 'b> {
    pub cx: &'a mut RemoteContext<'b>,
    pub outbox: &'a mut Outbox,
    pub sessions: &'a Sessions,
    pub handshake: &'a mut Handshake,
    pub room: &'a mut Room,
    pub speaker: &'a Speaker,
}

/// This says what a line of checked play has turned out to be.
pub(super) enum RoomLine {
    /// It was the room's own, and has been dealt with.
    Taken,
    /// It offers this game, and is known to be for us.
    Challenge(Proposal),
    Other,
}

impl RoomRouter<'_, '_> {
    pub fn hear_sealed(&mut self, text: &str) -> RoomLine {
        let name = self.speaker.name();
        if let Some(bulletin) = Bulletin::open(text) {
            self.hear_bulletin(&bulletin);
            return RoomLine::Taken;
        }
        let Some(call) = RoomCall::open(text) else {
            self.room.overhear(self.cx, self.outbox, self.speaker, text);
            let addressee = self.handshake.invitations_mut().addressee_mut();
            return addressee
                .overhear(self.cx.now, self.speaker, text)
                .map_or(RoomLine::Other, RoomLine::Challenge);
        };
        self.outbox.note_current(name);
        match call {
            RoomCall::Who(activity) => {
                self.room.members_mut().set_activity(name, activity);
                self.answer();
            }
            RoomCall::Here(activity) => self.room.members_mut().set_activity(name, activity),
            RoomCall::Show(id, offset) => {
                self.room.show(self.cx, self.outbox, self.sessions, id, offset)
            }
            RoomCall::Ask(proposal, to) if self.outbox.is_our_name(&to) => {
                return RoomLine::Challenge(proposal);
            }
            RoomCall::Ask(proposal, to) => {
                self.handshake.invitations_mut().hear_for_other(
                    self.cx.now,
                    self.speaker,
                    proposal.id,
                );
                if self.handshake.waiting().chosen().is_some_and(|peer| peer.names(self.speaker)) {
                    self.cx.out.explain(PeerNotice::OffersAnother { from: name.to_owned(), to });
                }
            }
        }
        RoomLine::Taken
    }

    /// The speaker has said WAITING. One who has just come is told what we are doing.
    pub fn hear_waiting(&mut self, is_newcomer: bool) {
        self.room.members_mut().set_waiting(self.speaker.name());
        if !is_newcomer || self.outbox.is_current(self.speaker.name()) {
            return;
        }
        let session = self.sessions.live(self.cx.games);
        if session
            .is_some_and(|session| session.is_checked() && !session.is_opponent(Some(self.speaker)))
        {
            self.outbox.enter_room();
        }
        if self.outbox.is_room() {
            self.answer();
        } else if !self.outbox.is_classic() {
            self.handshake.greet_newcomer();
        }
    }

    fn hear_bulletin(&mut self, bulletin: &Bulletin) {
        let was_current = self.outbox.is_current(self.speaker.name());
        self.outbox.note_current(self.speaker.name());
        self.room.hear_bulletin(self.cx, self.speaker, bulletin);
        // An opponent who is back does not know that we read private lines.
        let is_ours =
            self.sessions.live(self.cx.games).is_some_and(|session| session.id() == bulletin.id);
        if is_ours && !was_current && matches!(bulletin.news, News::Playing { .. }) {
            self.answer();
        }
    }

    fn answer(&mut self) {
        self.room.answer(
            self.cx,
            self.outbox,
            (self.sessions, self.handshake),
            self.speaker.name(),
        );
    }
}
