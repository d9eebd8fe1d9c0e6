//! A game that we have offered, until it is accepted or refused.

use std::time::Duration;

use super::{
    Setup, Snapshot, Table,
    delivery::EXPLAIN_AFTER,
    io::Io,
    session::Session,
    snapshot::{Mode, Plain},
};
use crate::conference::{
    Call, Channel, GameId, Key, Message, Packet, Peer, Record, Retry, Speaker, Start, Terms,
};

#[derive(Debug)]
pub(super) struct Offer {
    pub id: GameId,
    pub to: Peer,
    pub setup: Setup,
    /// The peer has shown that it plays checked, so NEW goes out in place of START.
    pub confirmed: bool,
    /// The user only said yes to "Play?", and any new game will do.
    pub casual: bool,
    /// It is for the plain game in hand, whose opponent has turned out to play checked.
    pub is_upgrade: bool,
    pub muted: bool,
    /// The peer has the offer, and its user is being asked.
    acknowledged: bool,
    record: Record,
    retry: Retry,
}

impl Offer {
    pub fn new(id: GameId, to: Peer, setup: Setup) -> Self {
        Self {
            id,
            to,
            record: Record::of(&setup.game),
            setup,
            confirmed: false,
            casual: false,
            is_upgrade: false,
            muted: false,
            acknowledged: false,
            retry: Retry::default(),
        }
    }

    /// The offer that a plain game began with, if it can still be taken up.
    pub fn upgrading(session: &Session) -> Option<Self> {
        let Snapshot { game, seats, game_id, opponent, .. } = &session.state;
        let plain =
            session.state.plain().filter(|plain| plain.we_started && session.may_turn_checked())?;
        let (mut game, color) = (game.clone(), session.us());
        game.truncate(plain.floor);
        let setup = Setup { game, color, clock: plain.offered_clock, seat: seats[color] };
        Some(Self {
            confirmed: true,
            is_upgrade: true,
            ..Self::new(*game_id, opponent.clone(), setup)
        })
    }

    pub fn kick(&mut self) {
        (self.retry, self.muted) = (Retry::default(), false);
    }

    /// The peer is waiting, perhaps after a restart in classic mode.
    pub fn start_again(&mut self, io: &Io) {
        self.confirmed = self.is_upgrade;
        if io.after_sending(0)
            < io.now + io.wire_time(4 * Start::LENGTH).max(Duration::from_secs(1))
        {
            self.kick();
        }
    }

    pub fn confirm(&mut self, io: &Io, speaker: Option<&Speaker>) {
        if std::mem::replace(&mut self.confirmed, true) {
            self.retry.hurry(io.now);
        } else {
            self.to = self.to.locked_to(speaker);
            self.kick();
        }
    }

    pub fn terms(&self) -> Terms {
        let clock = self.setup.clock.map(|clock| (clock.base, clock.increment));
        Terms { id: self.id, sender: self.setup.color, record: self.record.digest(), clock }
    }

    pub fn deadline(&self, io: &Io) -> Option<Duration> {
        let repeats = !io.classic || self.retry.tries() == 0;
        (repeats && io.is_open() && !self.muted).then(|| self.retry.due())
    }

    fn transmit(&mut self, io: &mut Io) {
        if self.confirmed {
            io.call(Call::New(self.terms()));
        } else {
            let position = self.setup.game.position();
            let (first, board) = (position.turn(), position.board().clone());
            io.send(Message::Start(Start {
                first,
                sender: self.setup.color,
                offers_checked: !io.classic,
                board,
            }));
        }
        if self.retry.tries() == EXPLAIN_AFTER && !self.acknowledged && !self.is_upgrade {
            io.explain("No answer yet. The other side must Await opponent, and accept.");
        }
        io.tried(&mut self.retry);
    }
}

impl Table {
    pub(super) fn make_offer(&mut self, offer: Offer) {
        self.withdraw();
        self.refuse_invitation();
        self.io.notice(match &offer.to {
            Peer::Anyone => "Offering a game.".to_owned(),
            peer => format!("Offering {} a game.", peer.name()),
        });
        self.lobby.greeting = None;
        self.lobby.last = Some(offer.to.clone());
        self.offer = Some(offer);
    }

    pub(super) fn withdraw(&mut self) {
        if let Some(offer) = self.offer.take().filter(|offer| offer.confirmed && self.io.is_open())
        {
            self.io.call(Call::No(offer.id));
        }
    }

    pub(super) fn flush_offer(&mut self) {
        let upgradable = self.session.as_ref().is_some_and(Session::may_turn_checked);
        self.offer.take_if(|offer| offer.is_upgrade && !upgradable);
        if let Some(offer) =
            self.offer.as_mut().filter(|offer| self.io.is_due(offer.deadline(&self.io)))
        {
            offer.transmit(&mut self.io);
        }
    }

    /// The offer that the user knows of.
    pub(super) fn open_offer(&self) -> Option<&Offer> {
        self.offer.as_ref().filter(|offer| !offer.is_upgrade)
    }

    /// Takes one of the manual's messages from the peer to whom our offer is open.
    pub(super) fn hear_answer(&mut self, speaker: Option<&Speaker>, message: &Message) {
        let Some(offer) = &self.offer else { return };
        // In a room, a stranger's MOVE belongs to another game.
        let meant_for_us = self.io.is_direct() || offer.to != Peer::Anyone;
        let accepts = match message {
            Message::Reject => return self.hear_refusal(),
            Message::Game => true,
            Message::Move(_) | Message::Castle(_) => meant_for_us,
            _ => false,
        };
        let Some(Offer { id, to, setup, .. }) =
            self.offer.take_if(|offer| accepts && !offer.confirmed)
        else {
            return;
        };
        let offered_clock = setup.clock;
        let plain = Plain {
            floor: setup.game.plies().len(),
            we_started: true,
            offered_checked: !self.io.classic,
            offered_clock,
            ..Plain::default()
        };
        let start = self.io.last_message.take();
        self.begin(self.line_game(id, to.locked_to(speaker), setup, Mode::Plain(plain)));
        self.io.last_message = start;
        if offered_clock.is_some() {
            self.io.notice("No clock: that needs checked play at both ends.");
        }
        self.hear_message(speaker, message);
    }

    pub(super) fn hear_refusal(&mut self) {
        if let Some(offer) = self.offer.take() {
            self.io.warn(format!("{} has refused the game.", offer.to.name()));
        }
    }

    /// Takes the text if it is a packet about our offer, and says whether it was.
    pub(super) fn hear_offer_packet(&mut self, speaker: Option<&Speaker>, text: &str) -> bool {
        let Some(offer) = self.offer.as_mut().filter(|offer| offer.to.admits(speaker)) else {
            return false;
        };
        let Some(packet) = Packet::open(text, &Key::of_game(offer.id, !offer.setup.color)) else {
            return false;
        };
        if let Packet::Event(..) = packet
            && let Some(Offer { id, to, setup, .. }) = self.offer.take()
        {
            let state =
                self.line_game(id, to.locked_to(speaker), setup, Mode::Checked(Channel::default()));
            self.begin_checked(state, None);
            if let Some(session) = &mut self.session {
                session.hear_packet(&mut self.io, speaker, packet);
            }
        } else if let Some(offer) = &mut self.offer {
            if let Packet::Want(part) = packet
                && let Some(part) = offer.record.part(part)
            {
                self.io.packet(&part, &Key::of_game(offer.id, offer.setup.color));
            }
            // NEW goes on, more slowly, in case the peer restarts or its answer is lost.
            offer.acknowledged = true;
            self.io.tried(&mut offer.retry);
        }
        true
    }
}
