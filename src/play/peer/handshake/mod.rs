//! From awaiting or offering to the beginning of a game: WAITING, START, HELLO, NEW and NO.

mod invitation;
mod offer;
mod refusals;
mod waiting;

use std::time::Duration;

use invitation::Invitation;
pub(super) use offer::{GameOffer, Purpose};
use refusals::Refusals;
pub(super) use waiting::Waiting;

use super::{
    contact::Retries,
    outbox::Outbox,
    sessions::{Agreement, Sessions},
};
use crate::{
    chess::{Color, Game},
    conference::{Call, GameId, Message, Packet, Peer, Proposal, Retry, Speaker, Start},
    play::{
        event::{Cue, Notice, PeerNotice, Question, Topic},
        lobby::Setup,
        open_games::OpenGames,
        remote::{Context, Intent, Profile},
    },
};

#[derive(Debug)]
pub(super) struct Handshake {
    waiting: Waiting,
    offer: Option<GameOffer>,
    invitation: Option<Invitation>,
    refusals: Refusals,
}

impl Handshake {
    pub fn new(auto_await: bool) -> Self {
        let (waiting, refusals) = (Waiting::new(auto_await), Refusals::default());
        Self { waiting, offer: None, invitation: None, refusals }
    }

    pub fn waiting(&self) -> &Waiting {
        &self.waiting
    }

    pub fn offer(&self) -> Option<&GameOffer> {
        self.offer.as_ref()
    }

    /// The offer that the user knows of.
    pub fn open_offer(&self) -> Option<&GameOffer> {
        self.offer().filter(|offer| !offer.is_upgrade())
    }

    /// Our offer, if it is for this speaker.
    pub fn offer_to(&mut self, speaker: Option<&Speaker>) -> Option<&mut GameOffer> {
        self.offer.as_mut().filter(|offer| offer.to().admits(speaker))
    }

    /// Whether no game is offered, by us or to us.
    pub fn is_idle(&self) -> bool {
        self.offer.is_none() && self.invitation.is_none()
    }

    pub fn intent(&self, outbox: &Outbox) -> Intent<'_> {
        match (self.open_offer(), &self.invitation, self.waiting.awaited(outbox)) {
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

    pub fn await_opponent(&mut self, cx: &mut Context, outbox: &mut Outbox, peer: Peer) {
        self.withdraw(outbox);
        cx.out.notice(Notice::Awaiting(peer.particular_name()));
        self.waiting.choose(Some(peer));
        self.waiting.announce_again();
    }

    pub fn stop_awaiting(&mut self) {
        self.waiting.choose(None);
    }

    pub fn make_offer(&mut self, cx: &mut Context, outbox: &mut Outbox, offer: GameOffer) {
        self.withdraw(outbox);
        self.refuse(outbox);
        cx.out.notice(Notice::Offering(offer.to().particular_name()));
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
        self.refuse(outbox);
    }

    pub fn withdraw(&mut self, outbox: &mut Outbox) {
        if let Some(offer) = self.offer.take()
            && offer.is_checked()
            && outbox.is_open()
        {
            outbox.call(Call::No(offer.id()));
        }
    }

    /// A game has begun or been resumed, with this peer or elsewhere, in place of all that was offered.
    pub fn leave_for_game(&mut self, outbox: &mut Outbox, opponent: Option<Peer>) {
        self.withdraw(outbox);
        self.invitation = None;
        self.waiting.end_greeting();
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
        self.invitation.take_if(|invitation| invitation.from().admits(Some(speaker)));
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
        if let Some(invitation) = &mut self.invitation {
            invitation.rename(old, new);
        }
    }

    pub fn hear_waiting(
        &mut self,
        cx: &mut Context,
        outbox: &mut Outbox,
        speaker: Option<&Speaker>,
    ) {
        self.waiting.hear(cx, outbox, speaker, self.invitation.is_none());
    }

    /// Takes a START from someone who is welcome. `None` is one that cannot be read.
    pub fn hear_start(
        &mut self,
        cx: &mut Context,
        outbox: &mut Outbox,
        (from, speaker): (Peer, Option<&Speaker>),
        start: Option<Start>,
        offers_checked: bool,
    ) {
        if self.refusals.has_start(cx.now, speaker, start.as_ref()) {
            self.invitation.take_if(|open| open.game().is_none() && open.proposal().is_none());
            return outbox.reply(Message::Reject);
        }
        let mut hello = Retry::default();
        if let Some(open) = &mut self.invitation {
            let is_same_peer = open.from().admits(speaker);
            if !is_same_peer && !outbox.is_direct() {
                return;
            } else if start.is_none() || (is_same_peer && open.start() == start.as_ref()) {
                return open.hear_start_again(outbox, offers_checked);
            } else if open.start().is_none() && open.proposal().is_none() {
                hello = open.hello();
            }
        }
        if start.is_some() {
            cx.out.cue(Cue::Question);
        }
        let seat = cx.profile.defaults.seat;
        self.waiting.end_greeting();
        self.invitation =
            Some(Invitation::from_start(outbox, from, seat, start, offers_checked, hello));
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
            self.offer = Some(GameOffer::new(session.id(), to, setup, Purpose::Upgrade));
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
        match &self.invitation {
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
            outbox.call(Call::No(new.id));
        }
        is_refused
    }

    /// Takes a NEW from someone who is welcome. The user may have `agreed` to a game and a colour.
    pub fn hear_new(
        &mut self,
        cx: &mut Context,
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
        // On a direct line NEW's check covers its sender's ID, and START's sum does not.
        let is_theirs = |open: &Invitation| outbox.is_direct() || open.from().admits(speaker);
        let mut invitation = match self.invitation.take() {
            Some(open) if open.proposal().is_some() && !is_theirs(&open) => {
                self.invitation = Some(open);
                return;
            }
            Some(open) if open.proposal().is_none() && is_theirs(&open) && agreed.is_none() => open,
            _ => Invitation::without_start(from.clone(), seat, agreed),
        };
        invitation.hear_new(outbox, cx.out, from, new);
        self.waiting.end_greeting();
        self.invitation = Some(invitation);
    }

    /// Takes a NO that refuses our offer or withdraws theirs.
    pub fn hear_no(&mut self, cx: &mut Context, speaker: Option<&Speaker>, id: GameId) {
        if self.offer_to(speaker).is_some_and(|offer| offer.id() == id) {
            self.hear_refusal(cx);
        } else {
            self.hear_withdrawal(cx, speaker, Some(id));
        }
    }

    /// Drops the speaker's invitation to this game, or with `None` to a plain one.
    pub fn hear_withdrawal(
        &mut self,
        cx: &mut Context,
        speaker: Option<&Speaker>,
        id: Option<GameId>,
    ) {
        if let Some(open) = &self.invitation
            && open.from().admits(speaker)
            && open.proposal().map(|proposal| proposal.id) == id
        {
            cx.out.notice(Notice::OfferWithdrawn(open.from().name().to_owned()));
            self.invitation = None;
        }
    }

    /// Takes one of the manual's messages from the peer to whom our offer is open, and says whether
    /// it has begun the game.
    pub fn hear_answer(
        &mut self,
        cx: &mut Context,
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
        cx: &mut Context,
        outbox: &mut Outbox,
        sessions: &mut Sessions,
        speaker: Option<&Speaker>,
        text: &str,
    ) -> bool {
        if let Some(open) = &mut self.invitation
            && open.from().admits(speaker)
            && open.hear_part(cx.out, text)
        {
            return true;
        }
        let Some(offer) = self.offer_to(speaker) else { return false };
        let Some(packet) = offer.open(text) else { return false };
        if !matches!(packet, Packet::Event(..)) {
            offer.hear_packet(outbox, &packet);
        } else if let Some(offer) = self.offer.take() {
            let agreement = offer.into_agreement(speaker);
            self.leave_for_game(outbox, Some(agreement.opponent.clone()));
            sessions.begin_checked(cx, outbox, agreement);
            sessions
                .serve_shown(cx, outbox, |session, cx| session.hear_packet(cx, speaker, packet));
        }
        true
    }

    /// The question about a game that we are offered.
    pub fn question(&self, profile: &Profile) -> Option<Question> {
        let topic = self.invitation.as_ref()?.topic()?;
        Some(Question::new(topic, profile.defaults.color, profile.defaults.seat))
    }

    pub fn greeting(&self, profile: &Profile) -> Option<Question> {
        let Setup { color, clock, seat, .. } = profile.defaults;
        let name = self.waiting.greeting()?.name().to_owned();
        Some(Question::new(Topic::Greeting { name, color, clock }, color, seat))
    }

    pub fn offered(&self, games: &OpenGames) -> Option<(&Game, Color)> {
        self.invitation
            .as_ref()
            .filter(|open| open.is_asking() || games.playing().is_none())?
            .game()
    }

    pub fn answer(&mut self, cx: &mut Context, outbox: &mut Outbox, topic: &Topic, yes: bool) {
        match topic {
            Topic::Greeting { .. } => {
                if let Some(peer) = self.waiting.end_greeting()
                    && yes
                {
                    let (id, setup) = (GameId::random(cx.rng), cx.profile.defaults.clone());
                    self.make_offer(cx, outbox, GameOffer::new(id, peer, setup, Purpose::Casual));
                }
            }
            Topic::Game { .. } | Topic::Unreadable { .. } if !yes => self.refuse(outbox),
            _ => {
                let board = cx.games.shown().map_or(cx.games.board(), |game| game.game());
                if let Some(invitation) = &mut self.invitation {
                    invitation.agree(board, yes);
                }
            }
        }
    }

    /// Begins the game that we are offered, once the user has accepted it and its terms are sure.
    pub fn advance_invitation(
        &mut self,
        cx: &mut Context,
        outbox: &mut Outbox,
        sessions: &mut Sessions,
    ) {
        let Some(open) = &mut self.invitation else { return };
        let Some(setup) = open.accepted_setup(cx.now) else {
            open.advance(outbox, cx.out);
            if open.has_failed() {
                cx.out.explain(PeerNotice::FetchFailed(open.from().name().to_owned()));
                self.refuse(outbox);
            }
            return;
        };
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
    pub fn advance_offer(&mut self, cx: &mut Context, outbox: &mut Outbox, sessions: &Sessions) {
        if self.offer().is_some_and(GameOffer::is_upgrade)
            && sessions.upgradable(cx.games).is_none()
        {
            self.offer = None;
        }
        if let Some(offer) = &mut self.offer {
            offer.advance(outbox, cx.out);
        }
        let is_free = cx.games.playing().is_none() && self.is_idle();
        self.waiting.advance(outbox, is_free);
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        let offer = self.offer.as_ref().and_then(|offer| offer.deadline(outbox));
        let invitation =
            self.invitation.as_ref().and_then(|invitation| invitation.deadline(outbox));
        offer.into_iter().chain(invitation).min()
    }

    fn refuse(&mut self, outbox: &mut Outbox) {
        if let Some(invitation) = self.invitation.take() {
            self.refusals.refuse(outbox, &invitation);
        }
    }

    fn hear_refusal(&mut self, cx: &mut Context) {
        if let Some(offer) = self.offer.take() {
            cx.out.warn(Notice::GameRefused(offer.to().name().to_owned()));
        }
    }
}
