//! The handshake leads from awaiting or offering to a game, by WAITING, START, HELLO, NEW and NO.

mod addressee;
mod invitation;
mod invitations;
mod offer;
mod refusals;
mod waiting;

use std::time::Duration;

use invitations::Invitations;
pub(super) use offer::{GameOffer, OfferPurpose};
pub(super) use waiting::Waiting;

use super::{
    contact::Retries,
    outbox::Outbox,
    sessions::{Agreement, Sessions},
};
use crate::{
    chess::{Color, Game},
    conference::{
        GameId, HandshakePacket, Message, Packet, Peer, Proposal, Record, Retry, Speaker,
    },
    play::{
        event::{PlayNotice, Question, Topic},
        game::TimeControl,
        lobby::{Setup, Terms},
        open_games::OpenGames,
        remote::{Intent, Profile, RemoteContext},
    },
};

#[derive(Debug)]
pub(super) struct Handshake {
    waiting: Waiting,
    offer: Option<GameOffer>,
    invitations: Invitations,
}

impl Handshake {
    pub fn new(auto_await: bool) -> Self {
        Self { waiting: Waiting::new(auto_await), offer: None, invitations: Invitations::default() }
    }

    pub fn invitations_mut(&mut self) -> &mut Invitations {
        &mut self.invitations
    }

    pub fn waiting(&self) -> &Waiting {
        &self.waiting
    }

    pub fn offer(&self) -> Option<&GameOffer> {
        self.offer.as_ref()
    }

    /// Returns the offer that the user knows of.
    pub fn open_offer(&self) -> Option<&GameOffer> {
        self.offer().filter(|offer| !offer.is_upgrade())
    }

    /// Returns our offer, if it is for this speaker.
    pub fn offer_to(&mut self, speaker: Option<&Speaker>) -> Option<&mut GameOffer> {
        self.offer.as_mut().filter(|offer| offer.to().admits(speaker))
    }

    /// Says whether no game is offered, by us or to us.
    pub fn is_idle(&self) -> bool {
        self.offer.is_none() && self.invitations.open().is_none_or(|open| open.is_unconfirmed())
    }

    /// Returns what the room is told that we are waiting for.
    pub fn seek(&self, profile: &Profile) -> Option<Terms> {
        match (self.open_offer(), self.waiting.chosen()) {
            (Some(offer), _) if *offer.to() == Peer::Anyone => Some(offer.setup().terms()),
            (None, Some(_)) => {
                let usual = Terms { color: None, ..profile.defaults.terms() };
                Some(self.waiting.seek().cloned().unwrap_or(usual))
            }
            _ => None,
        }
    }

    /// Says WAITING again if we await anyone, for someone who was not here the first time.
    pub fn greet_newcomer(&mut self) {
        if self.waiting.chosen() == Some(&Peer::Anyone) {
            self.waiting.announce_again();
        }
    }

    pub fn intent(&self, outbox: &Outbox) -> Intent<'_> {
        match (self.open_offer(), self.invitations.open(), self.waiting.awaited(outbox)) {
            (Some(offer), ..) => Intent::Starting(offer.to(), Some(offer.setup())),
            (_, Some(invitation), _) if invitation.is_accepted() => {
                Intent::Starting(invitation.from(), None)
            }
            (.., Some(peer)) if outbox.is_up() || self.waiting.chosen().is_some() => {
                Intent::Awaiting(peer)
            }
            _ => Intent::None,
        }
    }

    pub fn await_opponent(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        peer: Peer,
        seek: Option<Terms>,
    ) {
        self.withdraw(outbox);
        cx.out.notice(PlayNotice::Awaiting(peer.particular_name()));
        self.waiting.choose(Some(peer), seek);
        self.waiting.announce_again();
    }

    pub fn stop_awaiting(&mut self) {
        self.waiting.choose(None, None);
    }

    pub fn make_offer(&mut self, cx: &mut RemoteContext, outbox: &mut Outbox, offer: GameOffer) {
        self.withdraw(outbox);
        self.invitations.refuse(outbox);
        cx.out.notice(PlayNotice::Offering(offer.to().particular_name()));
        self.waiting.end_greeting();
        self.waiting.set_last(offer.to().clone());
        self.offer = Some(offer);
    }

    /// Stops starting or, if we are not starting, awaiting.
    pub fn cancel(&mut self, outbox: &mut Outbox) {
        if self.is_idle() {
            self.stop_awaiting();
        }
        self.withdraw(outbox);
        self.invitations.refuse(outbox);
    }

    pub fn withdraw(&mut self, outbox: &mut Outbox) {
        if let Some(offer) = self.offer.take()
            && (offer.is_checked() || outbox.is_room())
            && outbox.is_open()
        {
            outbox.call_to(offer.to().name(), HandshakePacket::No(offer.id()));
        }
    }

    /// A game has begun or been resumed, with this peer or elsewhere, in place of all that was offered.
    pub fn leave_for_game(&mut self, outbox: &mut Outbox, opponent: Option<Peer>) {
        self.withdraw(outbox);
        self.invitations.clear();
        self.waiting.end_greeting();
        if self.waiting.seek().is_some() {
            self.stop_awaiting();
        }
        if let Some(opponent) = opponent {
            self.waiting.set_last(opponent);
        }
    }

    pub fn line_up(&mut self) {
        self.waiting.announce_again();
        self.retry_at_once();
    }

    pub fn line_down(&mut self) {
        self.waiting.end_greeting();
    }

    pub fn retry_at_once(&mut self) {
        if let Some(offer) = &mut self.offer {
            offer.retry_at_once();
        }
    }

    pub fn peer_left(&mut self, speaker: &Speaker) {
        self.invitations.drop_from(speaker);
        if let Some(offer) = &mut self.offer
            && offer.to().names(speaker)
        {
            offer.set_retries(Retries::Suspended);
        }
    }

    pub fn peer_renamed(&mut self, old: &Speaker, new: &Speaker) {
        self.waiting.rename(old, new);
        if let Some(offer) = &mut self.offer {
            offer.rename(old, new);
        }
        if let Some(invitation) = self.invitations.open_mut() {
            invitation.rename(old, new);
        }
    }

    pub fn hear_waiting(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        speaker: Option<&Speaker>,
    ) {
        self.waiting.hear(cx, outbox, speaker, self.invitations.open().is_none());
    }

    /// The opponent of a plain game that we started has said HELLO, so it is offered again, checked.
    pub fn offer_upgrade(&mut self, games: &OpenGames, sessions: &Sessions) {
        if let Some((session, plain, game)) = sessions.upgradable(games)
            && plain.state().we_started
        {
            let (mut history, color) = (game.game().clone(), game.color());
            history.truncate(plain.state().floor);
            let clock = plain.state().offered_clock;
            let setup = Setup { game: history, color, clock, seat: game.seats()[color] };
            let to = session.opponent().clone();
            self.offer = Some(GameOffer::new(session.id(), to, setup, OfferPurpose::Upgrade));
        }
    }

    /// Takes a NEW from someone who is welcome. The user may have `agreed` to a game and a colour.
    pub fn hear_new(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        (from, speaker): (Peer, Option<&Speaker>),
        new: Proposal,
        mut agreed: Option<(Game, Color)>,
    ) {
        let mut seat = cx.profile.defaults.seat;
        if let Some(offer) = &mut self.offer {
            // Both are starting, and the lower ID is the offer.
            if offer.id() <= new.id {
                return offer.confirm(cx.now, speaker);
            }
            agreed = offer.agrees_with(new);
            seat = offer.setup().seat;
            self.offer = None;
        }
        if agreed.is_none() && cx.games.playing().is_none() && self.is_sought(new) {
            agreed = Some((Game::default(), !new.sender));
        }
        self.invitations.hear_new(cx, outbox, (from, speaker), new, (seat, agreed));
    }

    /// Takes a NO that refuses our offer or withdraws theirs.
    pub fn hear_no(&mut self, cx: &mut RemoteContext, speaker: Option<&Speaker>, id: GameId) {
        if self.offer_to(speaker).is_some_and(|offer| offer.id() == id) {
            self.hear_refusal(cx);
        } else {
            self.invitations.hear_withdrawal(cx, speaker, Some(id));
        }
    }

    /// Takes one of the manual's messages from the peer to whom our offer is open, and says whether
    /// it has begun the game.
    pub fn hear_answer(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        sessions: &mut Sessions,
        speaker: Option<&Speaker>,
        message: &Message,
    ) -> bool {
        let Some(offer) = &self.offer else { return false };
        let accepts = match message {
            Message::Game => true,
            // In a room, a stranger's MOVE belongs to another game.
            Message::Move(_) | Message::Castle(_) => {
                outbox.is_direct() || *offer.to() != Peer::Anyone
            }
            _ => false,
        };
        if *message == Message::Reject {
            self.hear_refusal(cx);
        } else if accepts
            && !offer.is_checked()
            && let Some(offer) = self.offer.take()
        {
            let agreement = offer.into_agreement(speaker);
            self.leave_for_game(outbox, Some(agreement.opponent.clone()));
            sessions.begin_plain(cx, outbox, agreement, !cx.profile.classic, Retry::default());
            return true;
        }
        false
    }

    /// Takes the text if it is a packet about an offered game, and says whether it was.
    pub fn hear_packet(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        sessions: &mut Sessions,
        speaker: Option<&Speaker>,
        text: &str,
    ) -> bool {
        if let Some(open) = self.invitations.open_mut()
            && open.from().admits(speaker)
            && open.hear_part(cx.out, text)
        {
            return true;
        }
        let Some(offer) = self.offer_to(speaker) else { return false };
        let Some(packet) = offer.open(text) else { return false };
        if !matches!(packet, Packet::Event(..)) {
            offer.hear_packet(outbox, cx.out, &packet);
        } else if let Some(offer) = self.offer.take() {
            let agreement = offer.into_agreement(speaker);
            self.leave_for_game(outbox, Some(agreement.opponent.clone()));
            sessions.begin_checked(cx, outbox, agreement);
            sessions
                .serve_shown(cx, outbox, |session, cx| session.hear_packet(cx, speaker, packet));
        }
        true
    }

    /// Returns the question about a game that we are offered.
    pub fn question(&self, profile: &Profile) -> Option<Question> {
        let topic = self.invitations.open()?.topic()?;
        Some(Question::new(topic, profile.defaults.color, profile.defaults.seat))
    }

    pub fn greeting(&self, profile: &Profile) -> Option<Question> {
        let Setup { color, clock, seat, .. } = profile.defaults;
        let name = self.waiting.greeting()?.name().to_owned();
        Some(Question::new(Topic::Greeting { name, color, clock }, color, seat))
    }

    pub fn offered(&self, games: &OpenGames) -> Option<(&Game, Color)> {
        let open = self.invitations.open().filter(|open| !open.is_unconfirmed())?;
        if open.is_asking() || games.playing().is_none() { open.game() } else { None }
    }

    pub fn answer(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        topic: &Topic,
        yes: bool,
    ) {
        match topic {
            Topic::Greeting { .. } => {
                if let Some(peer) = self.waiting.end_greeting()
                    && yes
                {
                    let (id, setup) = (GameId::random(cx.rng), cx.profile.defaults.clone());
                    self.make_offer(
                        cx,
                        outbox,
                        GameOffer::new(id, peer, setup, OfferPurpose::Casual),
                    );
                }
            }
            Topic::Game { .. } | Topic::Unreadable { .. } if !yes => {
                self.invitations.refuse(outbox)
            }
            _ => {
                let board = cx.games.shown().map_or(cx.games.board(), |game| game.game());
                if let Some(invitation) = self.invitations.open_mut() {
                    invitation.agree(board, yes);
                }
            }
        }
    }

    /// Begins the game that we are offered, once the user has accepted it and its terms are sure.
    pub fn advance_invitation(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        sessions: &mut Sessions,
    ) {
        let Some((open, setup)) = self.invitations.advance(cx, outbox) else { return };
        let (proposal, offers_checked, hello) =
            (open.proposal(), open.offers_checked(), open.hello());
        let id = proposal.map_or_else(|| GameId::random(cx.rng), |proposal| proposal.id);
        let agreement = Agreement { id, opponent: open.from().clone(), setup, we_started: false };
        self.leave_for_game(outbox, Some(agreement.opponent.clone()));
        match proposal {
            Some(_) => sessions.begin_checked(cx, outbox, agreement),
            None => sessions.begin_plain(cx, outbox, agreement, offers_checked, hello),
        }
    }

    /// Repeats our offer, or says that we are waiting.
    pub fn advance_offer(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        sessions: &Sessions,
    ) {
        if self.offer().is_some_and(GameOffer::is_upgrade)
            && sessions.upgradable(cx.games).is_none()
        {
            self.offer = None;
        }
        if let Some(offer) = &mut self.offer {
            offer.advance(outbox, cx.out);
        }
        if self.invitations.open().is_some() {
            self.waiting.end_greeting();
        }
        if self.waiting.seek().is_some() {
            outbox.enter_room();
        }
        let is_free = cx.games.playing().is_none() && self.is_idle();
        self.waiting.advance(outbox, is_free);
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        let offer = self.offer.as_ref().and_then(|offer| offer.deadline(outbox));
        offer.into_iter().chain(self.invitations.deadline(outbox)).min()
    }

    fn is_sought(&self, new: Proposal) -> bool {
        self.waiting.seek().is_some_and(|seek| {
            seek.color != Some(new.sender)
                && seek.pace.clock() == new.clock.map(TimeControl::from)
                && new.record == Record::of(&Game::default()).digest()
        })
    }

    fn hear_refusal(&mut self, cx: &mut RemoteContext) {
        if let Some(offer) = self.offer.take() {
            cx.out.warn(PlayNotice::GameRefused(offer.to().name().to_owned()));
        }
    }
}
