//! An offer that comes to us is open, refused, or for someone else.

use std::time::Duration;

use super::{addressee::Addressee, invitation::Invitation, refusals::Refusals};
use crate::{
    chess::{Color, Game},
    conference::{GameId, HandshakePacket, Message, Peer, Proposal, Retry, Speaker, Start},
    play::{
        event::{Cue, PeerNotice, PlayNotice},
        game::Seat,
        lobby::Setup,
        peer::outbox::Outbox,
        remote::RemoteContext,
    },
};

#[derive(Debug, Default)]
pub struct Invitations {
    open: Option<Invitation>,
    refusals: Refusals,
    addressee: Addressee,
}

impl Invitations {
    pub fn open(&self) -> Option<&Invitation> {
        self.open.as_ref()
    }

    pub fn open_mut(&mut self) -> Option<&mut Invitation> {
        self.open.as_mut()
    }

    pub fn addressee_mut(&mut self) -> &mut Addressee {
        &mut self.addressee
    }

    pub fn clear(&mut self) {
        self.open = None;
    }

    pub fn refuse(&mut self, outbox: &mut Outbox) {
        // An offer that the user has not seen may be for someone else.
        if let Some(invitation) = self.open.take()
            && !invitation.is_unconfirmed()
        {
            self.refusals.refuse(outbox, &invitation);
        }
    }

    pub fn drop_from(&mut self, speaker: &Speaker) {
        self.open.take_if(|open| open.from().admits(Some(speaker)));
    }

    /// Takes a START from someone who is welcome. `None` is one that cannot be read.
    pub fn hear_start(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        (from, speaker): (Peer, Option<&Speaker>),
        start: Option<Start>,
        offers_checked: bool,
    ) {
        if speaker.is_some_and(|speaker| self.addressee.is_start_for_other(cx.now, speaker)) {
            return;
        }
        if self.refusals.has_start(cx.now, speaker, start.as_ref()) {
            self.open.take_if(|open| open.game().is_none() && open.proposal().is_none());
            return outbox.reply(Message::Reject);
        }
        let mut hello = Retry::default();
        if let Some(open) = &mut self.open {
            let is_same_peer = open.from().admits(speaker);
            let is_named = open.start().is_none() && open.proposal().is_some() && outbox.is_room();
            if !is_same_peer && !outbox.is_direct() {
                if !open.is_unconfirmed() {
                    return;
                }
            } else if start.is_none()
                || is_named
                || (is_same_peer && open.start() == start.as_ref())
            {
                return open.hear_start_again(outbox, offers_checked);
            } else if open.start().is_none() && open.proposal().is_none() {
                hello = open.hello();
            }
        }
        let seat = cx.profile.defaults.seat;
        let invitation = Invitation::from_start(outbox, from, seat, start, offers_checked, hello);
        if invitation.is_asking() {
            cx.out.cue(Cue::Question);
        }
        self.open = Some(invitation);
    }

    /// Says whether a NEW, which names nobody, is surely for us. If it may be, we begin to find
    /// out. A starter who is `known` is one whom we await in particular, or have just played.
    pub fn is_for_us(
        &mut self,
        outbox: &Outbox,
        starter: &Speaker,
        new: Proposal,
        known: bool,
    ) -> bool {
        if self.addressee.is_game_for_other(new.id) || self.addressee.is_probing(new.id) {
            return false;
        }
        let said_hello =
            self.open().is_some_and(|open| open.from().names(starter) && open.proposal().is_none());
        // In a busy room a rival's HELLO may have come long before a NEW that was not lost.
        if !outbox.is_room() && !self.addressee.has_rivals(outbox.now(), starter) {
            return true;
        }
        if said_hello || known {
            self.addressee.begin_probe(outbox, starter, new);
            if let Some(open) = self.open.as_mut().filter(|open| open.from().names(starter)) {
                open.await_confirmation();
            }
        }
        false
    }

    /// The speaker has named someone else as the receiver of this game.
    pub fn hear_for_other(&mut self, now: Duration, starter: &Speaker, id: GameId) {
        self.addressee.note_for_other(now, starter, id);
        self.drop_from(starter);
    }

    /// Someone else has said GAME, so a plain offer is no longer open.
    pub fn hear_taken(&mut self, cx: &mut RemoteContext, taker: &Speaker) {
        if let Some(open) = &self.open
            && open.proposal().is_none()
            && !open.from().admits(Some(taker))
        {
            if !open.is_unconfirmed() {
                let (from, by) = (open.from().name().to_owned(), taker.name().to_owned());
                cx.out.notice(PeerNotice::OfferTaken { from, by });
            }
            self.open = None;
        }
    }

    /// Answers a NEW that we have answered before, and says whether it was one. It may have
    /// crossed a REJECT, unless it belongs to a game that has `begun_plain`.
    pub fn answer_repeated_new(
        &mut self,
        outbox: &mut Outbox,
        speaker: Option<&Speaker>,
        new: Proposal,
        begun_plain: bool,
    ) -> bool {
        match &self.open {
            Some(open) if open.proposal() == Some(new) => {
                open.acknowledge(outbox);
                return true;
            }
            None if !begun_plain && !self.refusals.has_game(speaker, new.id) => {
                self.refusals.note_crossed(outbox.now(), speaker, new.id);
            }
            _ => {}
        }
        let is_refused = self.refusals.has_game(speaker, new.id);
        if is_refused {
            outbox.call_to(speaker.map_or("", Speaker::name), HandshakePacket::No(new.id));
        }
        is_refused
    }

    /// Takes a NEW that is for us. The user may have `agreed` to a game and a colour already.
    pub fn hear_new(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        (from, speaker): (Peer, Option<&Speaker>),
        new: Proposal,
        (seat, agreed): (Seat, Option<(Game, Color)>),
    ) {
        // On a direct line NEW's check covers its sender's ID, and START's sum does not.
        let is_theirs = |open: &Invitation| outbox.is_direct() || open.from().admits(speaker);
        let mut invitation = match self.open.take() {
            Some(open) if open.proposal().is_some() && !is_theirs(&open) => {
                self.open = Some(open);
                return;
            }
            Some(open) if open.proposal().is_none() && is_theirs(&open) && agreed.is_none() => open,
            _ => Invitation::without_start(from.clone(), seat, agreed),
        };
        invitation.hear_new(outbox, cx.out, from, new);
        self.open = Some(invitation);
    }

    /// Drops the speaker's invitation to this game, or with `None` to a plain one.
    pub fn hear_withdrawal(
        &mut self,
        cx: &mut RemoteContext,
        speaker: Option<&Speaker>,
        id: Option<GameId>,
    ) {
        if let Some(open) = &self.open
            && open.from().admits(speaker)
            && open.proposal().map(|proposal| proposal.id) == id
        {
            if !open.is_unconfirmed() {
                cx.out.notice(PlayNotice::OfferWithdrawn(open.from().name().to_owned()));
            }
            self.open = None;
        }
    }

    /// Sends what is due. Gives the invitation and its game once that can begin.
    pub fn advance(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
    ) -> Option<(Invitation, Setup)> {
        if let Some(starter) = self.addressee.advance(outbox) {
            self.open.take_if(|open| open.is_unconfirmed() && open.from().names(&starter));
        }
        let open = self.open.as_mut()?;
        if let Some(setup) = open.accepted_setup(cx.now) {
            return Some((self.open.take()?, setup));
        }
        open.advance(outbox, cx.out);
        if open.has_failed() || open.has_timed_out() {
            cx.out.explain(PeerNotice::FetchFailed(open.from().name().to_owned()));
        }
        if open.has_failed() {
            self.refuse(outbox);
        } else if open.has_timed_out() || open.has_lapsed() {
            // The starter's next NEW begins it afresh.
            self.open = None;
        }
        None
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        let open = self.open.as_ref().and_then(|open| open.deadline(outbox));
        open.into_iter().chain(self.addressee.deadline()).min()
    }
}
