//! The finder awaits a game on the line, and holds an offer while the user thinks about it.

use std::{collections::VecDeque, time::Duration};

use super::{command::Wish, scene::KriegspielQuestion};
use crate::{
    conference::{GameId, Peer, Retry},
    play::{
        Games, Wire,
        kriegspiel::{KriegspielCall, SeatOffer},
    },
};

/// An offer is repeated at least every 30 seconds, so one that has not come for this long is gone.
const OFFER_LASTS: Duration = Duration::from_secs(100);
const MAX_REMEMBERED: usize = 32;

/// The user awaits a game, or has asked a third party for one.
#[derive(Clone)]
pub struct Awaiting {
    wish: Wish,
    /// The colour is part of what the referee is asked for.
    insists_on_color: bool,
    /// This is `None` once all has been said.
    seek: Option<Retry>,
}

impl Awaiting {
    pub fn new(wish: Wish, insists_on_color: bool) -> Self {
        Self { wish, insists_on_color, seek: Some(Retry::default()) }
    }

    /// Awaits without saying so, as after a game that fell through.
    pub fn quietly(wish: Wish) -> Self {
        Self { wish: Wish { referee: None, ..wish }, insists_on_color: false, seek: None }
    }

    pub fn wish(&self) -> &Wish {
        &self.wish
    }

    /// Returns who may make us an offer.
    pub fn expected(&self) -> Peer {
        self.wish.referee.as_deref().map_or_else(|| self.wish.opponent.clone(), Peer::named)
    }

    pub fn announce_again(&mut self) {
        self.seek = Some(Retry::default());
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.seek.map(Retry::due)
    }

    /// A referee is asked until it answers. Anyone else is told once.
    pub fn advance(&mut self, now: Duration, games: &mut Games) {
        let Wish { opponent, terms, color, referee } = &self.wish;
        let color = self.insists_on_color.then_some(*color);
        let seek =
            KriegspielCall::Seek { terms: *terms, color, opponent: opponent.particular_name() };
        let to = self.expected().particular_name();
        games.with_wire(now, to.as_deref(), |wire| {
            if let Some(retry) = &mut self.seek
                && retry.due() <= now
                && wire.is_open()
            {
                wire.send(&seek.seal(&wire.call_key()));
                wire.tried(retry);
                if referee.is_none() {
                    self.seek = None;
                }
            }
        });
    }
}

/// The user is being asked about this offer.
pub struct Invitation {
    pub from: Peer,
    pub offer: SeatOffer,
    pub lapses_at: Duration,
}

impl Invitation {
    pub fn new(now: Duration, from: Peer, offer: SeatOffer) -> Self {
        Self { from, offer, lapses_at: now + OFFER_LASTS }
    }

    pub fn question(&self) -> KriegspielQuestion {
        KriegspielQuestion::Offer {
            from: self.from.name().to_owned(),
            opponent: self.offer.opponent.clone(),
            color: self.offer.side,
            terms: self.offer.terms,
        }
    }
}

/// These are the last few games of some kind, so that a repeated line is not taken for news.
#[derive(Default)]
pub struct RecentGames(VecDeque<GameId>);

impl RecentGames {
    pub fn contains(&self, id: GameId) -> bool {
        self.0.contains(&id)
    }

    /// Says whether the game is new here.
    pub fn insert(&mut self, id: GameId) -> bool {
        let is_new = !self.contains(id);
        if is_new {
            self.0.truncate(MAX_REMEMBERED - 1);
            self.0.push_front(id);
        }
        is_new
    }
}

pub fn send_call(now: Duration, to: &Peer, call: &KriegspielCall, games: &mut Games) {
    games.with_wire(now, to.particular_name().as_deref(), |wire| {
        wire.send(&call.seal(&wire.call_key()));
    });
}
