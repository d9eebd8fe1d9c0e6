//! The lines that open a game or call for one: START, and checked play's HELLO, NEW, RESUME and NO.

use super::{
    Output, Table,
    invitation::{Invitation, Stage},
    offer::Offer,
    session::Session,
    snapshot::snapshot_id,
};
use crate::{
    chess::{Color, Game},
    conference::{Call, GameId, Message, Packet, Peer, Speaker, Start, Terms},
};

impl Table {
    /// `None` is a START that cannot be read.
    pub(super) fn hear_start(
        &mut self,
        speaker: Option<&Speaker>,
        start: Option<Start>,
        offers_checked: bool,
    ) {
        let offers_checked = offers_checked && !self.io.classic;
        let Some(from) = self.welcome(speaker) else { return self.explain_unwelcome(speaker) };
        if self.open_offer().is_some() {
            if self.io.classic || (start.is_none() && !offers_checked) {
                return self.io.explain("Both are starting. One must cancel, and Await opponent.");
            }
            self.io.explain("Both are starting, so one offer is picked.");
            if offers_checked {
                return self.io.call(Call::Hello);
            }
            // A peer that does not play checked knows no tie-break, so its offer is the one.
            self.withdraw();
        }
        if let Some(session) = self
            .session
            .as_mut()
            .filter(|session| session.is_live() && session.is_opponent(speaker))
        {
            // It may be a late copy. If it is not, NEW will follow.
            if session.state.is_checked() && offers_checked {
                return self.io.call(Call::Hello);
            }
            if start.as_ref().is_none_or(|start| session.hear_start_again(&mut self.io, start)) {
                return;
            }
        }
        self.invite(from, speaker, start, offers_checked);
    }

    pub(super) fn hear_call(&mut self, speaker: Option<&Speaker>, call: Call) {
        match call {
            Call::Hello => self.hear_hello(speaker),
            Call::New(terms) => self.hear_new(speaker, terms),
            Call::Resume(id, sender) => self.hear_resume(speaker, id, !sender),
            Call::No(id) => self.hear_no(speaker, id),
        }
    }

    /// Who the speaker would be as our opponent, if they may offer us a game now.
    fn welcome(&self, speaker: Option<&Speaker>) -> Option<Peer> {
        let attended = self.session.as_ref().is_some_and(Session::is_attended);
        let last = self
            .lobby
            .last
            .as_ref()
            .filter(|peer| self.lobby.awaited.is_none() && **peer != Peer::Anyone);
        let others = [self.awaited(), last]
            .into_iter()
            .flatten()
            .filter(|_| !attended && self.offer.is_none());
        let mut peers = self.opponent_peer().into_iter().chain(others);
        Some(peers.find(|peer| peer.admits(speaker))?.locked_to(speaker))
    }

    fn explain_unwelcome(&mut self, speaker: Option<&Speaker>) {
        let playing = self.live_session().is_some();
        let name = Peer::Anyone.locked_to(speaker).name().to_owned();
        if self.io.is_direct() && playing {
            self.io.explain(format!("{name} offers a game. End this one first."));
        } else if self.io.is_direct() && self.awaited().is_none() && self.offer.is_none() {
            self.io.explain(format!("{name} offers a game. Choose Await opponent to see it."));
        } else {
            self.explain_other_id(speaker);
        }
    }

    fn hear_hello(&mut self, speaker: Option<&Speaker>) {
        if let Some(offer) = &mut self.offer {
            if offer.to.admits(speaker) {
                offer.confirm(&self.io, speaker);
            } else {
                self.explain_other_id(speaker);
            }
            return;
        }
        let session = self.session.as_ref().filter(|session| session.is_opponent(speaker));
        self.offer = session.and_then(Offer::upgrading);
        let busy =
            self.offer.is_some() || self.invitation.is_some() || self.live_session().is_some();
        if !busy && self.knows(speaker) {
            // They are taking up an offer that is no longer open.
            self.io.reply(Message::Exit);
        }
    }

    fn hear_new(&mut self, speaker: Option<&Speaker>, terms: Terms) {
        let id = snapshot_id(terms.id, !terms.sender);
        if self.with_session(&id, |session, io| session.hear_resume(io, speaker)) {
            return;
        }
        if let Some(open) = self.invitation.as_ref().filter(|open| open.terms == Some(terms)) {
            return open
                .key(true)
                .into_iter()
                .for_each(|key| self.io.packet(&Packet::Ack(0), &key));
        }
        let begun_plain = self.session.as_ref().is_some_and(Session::may_turn_checked);
        let (now, asked) = (self.io.now, self.invitation.is_some() || begun_plain);
        let refused = self.refused.iter_mut().find(|old| {
            let crossed = old.id.is_none() && old.until > now && !asked;
            old.from.admits(speaker) && (old.id == Some(terms.id) || crossed)
        });
        if let Some(refused) = refused {
            refused.id = Some(terms.id);
            return self.io.call(Call::No(terms.id));
        }
        let Some(mut open) = self.invitation_for(speaker, terms) else { return };
        open.take_terms(&mut self.io, terms);
        if open.stage != Stage::Accepted && open.download.is_none() {
            open.key(true).into_iter().for_each(|key| self.io.packet(&Packet::Ack(0), &key));
        }
        self.lobby.greeting = None;
        self.invitation = Some(open);
    }

    /// The invitation that a NEW confirms or begins, with whatever the user has agreed to so far.
    fn invitation_for(&mut self, speaker: Option<&Speaker>, terms: Terms) -> Option<Invitation> {
        let direct = self.io.is_direct();
        // On a direct line NEW's check covers its ID, and START's sum does not.
        let unsure = self.session.as_ref().filter(|session| {
            let invited = session.state.plain().is_some_and(|plain| !plain.we_started);
            invited && session.may_turn_checked() && (direct || session.is_opponent(speaker))
        });
        let begun_plain = unsure.filter(|_| self.offer.is_none()).map(|session| {
            let base = session
                .state
                .game
                .position_after(session.state.plain().map_or(0, |plain| plain.floor));
            (session.state.opponent.locked_to(speaker), (Game::new(base.clone()), session.us()))
        });
        let (from, mut agreed) = match (begun_plain, self.welcome(speaker)) {
            (Some((from, game)), _) => (from, Some(game)),
            (None, Some(from)) => (from, None),
            (None, None) => {
                self.explain_unwelcome(speaker);
                return None;
            }
        };
        if let Some(offer) = &mut self.offer {
            // Both are starting, and the lower ID is the offer.
            if offer.id <= terms.id {
                offer.confirm(&self.io, speaker);
                return None;
            }
            let ours = offer.terms();
            let mirrored = Terms { id: terms.id, sender: !ours.sender, ..ours } == terms;
            agreed = (mirrored || offer.casual).then(|| (offer.setup.game.clone(), !terms.sender));
            self.lobby.defaults.seat = offer.setup.seat;
            self.offer = None;
        }
        match &self.invitation {
            Some(open) if open.terms.is_some() && !direct && !open.from.admits(speaker) => None,
            Some(open)
                if open.terms.is_none()
                    && agreed.is_none()
                    && (direct || open.from.admits(speaker)) =>
            {
                let mut open = self.invitation.take()?;
                open.from = from;
                open.stage =
                    if open.stage == Stage::Accepted { Stage::Accepted } else { Stage::Ask };
                Some(open)
            }
            _ => {
                let mut open = Invitation::new(
                    &self.io,
                    from,
                    if agreed.is_some() { Stage::Accepted } else { Stage::Ask },
                );
                open.game = agreed;
                Some(open)
            }
        }
    }

    fn hear_resume(&mut self, speaker: Option<&Speaker>, game: GameId, our_color: Color) {
        let id = snapshot_id(game, our_color);
        let is_own = |session: &Session| session.state.game_id == game;
        if self.with_session(&id, |session, io| session.hear_resume(io, speaker)) {
            return;
        }
        let being_asked = self.proposal.as_ref().is_some_and(is_own);
        let offered = self.offer.as_ref().is_some_and(|offer| offer.id == game);
        if self
            .session
            .as_ref()
            .is_some_and(|session| is_own(session) && session.may_turn_checked())
        {
            self.hear_hello(speaker);
        } else if !being_asked && !offered && !self.session.iter().chain(&self.shelf).any(is_own) {
            self.lobby.caller = Some((id.clone(), game)).filter(|_| self.knows(speaker));
            self.io.outputs.push_back(Output::Wanted(id));
        }
    }

    fn hear_no(&mut self, speaker: Option<&Speaker>, id: GameId) {
        if self.offer.as_ref().is_some_and(|offer| offer.id == id && offer.to.admits(speaker)) {
            return self.hear_refusal();
        }
        let withdrawn = |open: &mut Invitation| {
            open.terms.is_some_and(|terms| terms.id == id) && open.from.admits(speaker)
        };
        if let Some(open) = self.invitation.take_if(withdrawn) {
            self.io.notice(format!("{} has withdrawn the offer.", open.from.name()));
        }
        for color in Color::ALL {
            self.with_session(&snapshot_id(id, color), |session, io| {
                if session.is_opponent(speaker) {
                    session.hear_no(io);
                }
            });
        }
    }
}
