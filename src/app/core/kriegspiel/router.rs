//! A call has come that no open game has taken. This module answers it, or has the user asked.

use super::{
    activity::{Activity, Asked},
    command::{KriegspielError, KriegspielNotice, Wish},
    finder::{Invitation, RecentGames, send_call},
    live::LiveGame,
    live_file::LiveFile,
    our_end::OurEnd,
    services::Services,
};
use crate::{
    chess::Color,
    conference::{GameId, Peer, Speaker},
    play::{
        Cue, Games, Wire,
        kriegspiel::{KriegspielCall, PlayerEnd, SeatOffer},
    },
};

/// These games must not be asked about again in this run.
#[derive(Default)]
pub struct Memory {
    pub refused: RecentGames,
    pub left: RecentGames,
    explained: RecentGames,
}

/// It lives for one call, and borrows the parts that the call may be for.
pub struct CallRouter<'a> {
    pub activity: &'a mut Activity,
    pub asked: &'a mut Option<Asked>,
    pub finishing: &'a mut Vec<LiveGame>,
    pub memory: &'a mut Memory,
    pub services: &'a mut Services,
    pub games: &'a mut Games,
    pub speaker: Option<&'a Speaker>,
    /// A person is at the machine, and plays no game of chess.
    pub has_user: bool,
}

impl CallRouter<'_> {
    pub fn route(&mut self, call: KriegspielCall) {
        match call {
            KriegspielCall::Seek { opponent, .. } if self.means_us(opponent.as_deref()) => {
                self.hear_seek()
            }
            KriegspielCall::Offer(offer) => self.hear_offer(offer),
            KriegspielCall::No(id, _) => self.hear_withdrawal(id),
            KriegspielCall::CallPlayer(id, side) => self.hear_call(id, side, side),
            KriegspielCall::CallReferee(id, side) => self.hear_call(id, side, !side),
            KriegspielCall::Seek { .. } | KriegspielCall::Bye(..) => {}
        }
    }

    fn hear_seek(&mut self) {
        let (is_expected, opponent) = (self.is_expected(), self.sender());
        if is_expected {
            self.games.with_wire(self.services.now, None, |wire| wire.leave_logon());
        }
        match self.activity {
            Activity::Live(game) if is_expected && !game.end().is_settled() => {
                game.look_for(self.services.now)
            }
            Activity::Awaiting(awaiting)
                if is_expected && self.asked.is_none() && awaiting.wish().referee.is_none() =>
            {
                let greeting = Asked::Greeting(Wish { opponent, ..awaiting.wish().clone() });
                self.ask(greeting);
            }
            _ => {}
        }
    }

    fn hear_offer(&mut self, offer: SeatOffer) {
        let (id, side, name) = (offer.id, offer.side, self.sender().name().to_owned());
        let is_direct = self.games.with_wire(self.services.now, None, |wire| wire.is_direct());
        let is_named = offer.to.is_some() || is_direct;
        if self.is_open_here(id) {
            return;
        } else if !self.means_us(offer.to.as_deref()) {
            if let Some(to) = offer.to
                && (is_direct || self.knows_speaker())
            {
                self.explain(id, KriegspielNotice::OffersAnother { from: name, to });
            }
            return;
        } else if self.memory.refused.contains(id) {
            return self.reply(&KriegspielCall::No(id, side));
        } else if self.has_file(id, side) {
            return self.hear_call(id, side, side);
        }
        if self.activity.is_playing() && self.knows_speaker() {
            // Our opponent may have declined to resume by mistake, and is asked again.
            self.activity.call_again(self.services.now);
            return self.explain(id, KriegspielNotice::OffersAnew(name));
        }
        let is_welcome = match &*self.activity {
            Activity::Awaiting(_) => self.is_expected(),
            // When offers cross, the game that sorts first is the one.
            Activity::Live(game) if !game.end().has_begun() => {
                matches!(game.end(), OurEnd::Referee(..))
                    && self.is_expected()
                    && id < game.end().id()
            }
            activity if is_named && !(activity.is_free() && self.has_user) => {
                self.explain(id, KriegspielNotice::OffersDuringGame(name));
                return self.reply(&KriegspielCall::No(id, side));
            }
            _ => is_named,
        };
        if is_welcome {
            self.consider(offer);
        }
    }

    fn consider(&mut self, offer: SeatOffer) {
        let (now, from, line) = (self.services.now, self.sender(), PlayerEnd::considering(&offer));
        let to = from.particular_name();
        match self.asked {
            Some(Asked::Invitation(held)) if held.offer.id == offer.id => {
                *held = Invitation::new(now, held.from.clone(), offer);
            }
            Some(Asked::Invitation(held)) if !held.from.admits(self.speaker) => return,
            // A sender who has restarted makes a new offer, and no longer knows the old one.
            None | Some(Asked::Greeting(_) | Asked::Invitation(_)) => {
                self.ask(Asked::Invitation(Invitation::new(now, from, offer)))
            }
            Some(_) => return,
        }
        self.games.with_wire(now, to.as_deref(), |wire| wire.send(&line));
    }

    fn hear_withdrawal(&mut self, id: GameId) {
        if let Some(Asked::Invitation(held)) = self.asked
            && held.offer.id == id
            && held.from.admits(self.speaker)
        {
            self.services.notify(KriegspielNotice::Withdrawn(held.from.name().to_owned()));
            self.memory.refused.insert(id);
            *self.asked = None;
        }
    }

    /// The other end of a game looks for us. `side` names the game, and we play `ours` in it.
    fn hear_call(&mut self, id: GameId, side: Color, ours: Color) {
        if self.is_open_here(id) {
            return;
        } else if !self.has_file(id, ours) {
            let is_private =
                self.games.with_wire(self.services.now, None, |wire| wire.is_private());
            if is_private || self.knows_speaker() {
                self.reply(&KriegspielCall::No(id, side));
            }
            return;
        }
        let home = &self.services.home;
        let mut game = match LiveGame::open(home, &LiveFile::path_of(home, id, ours)) {
            Ok(game) => game,
            Err(KriegspielError::InUse { .. }) => return,
            Err(error) => return self.explain(id, KriegspielNotice::NotResumed(error)),
        };
        let is_offering =
            matches!(&*self.activity, Activity::Live(open) if !open.end().has_begun());
        let is_free = self.has_user && (self.activity.is_free() || is_offering);
        if game.is_over() {
            game.look_for(self.services.now);
            self.finishing.push(game);
        } else if !is_free || self.memory.left.contains(id) {
            self.explain(id, KriegspielNotice::WaitsToGoOn(game.opponent().name()));
            self.reply(&KriegspielCall::Bye(id, side));
        } else if matches!(self.asked, None | Some(Asked::Greeting(_))) {
            self.ask(Asked::Resume(Box::new(game), None));
        }
    }

    fn is_open_here(&self, id: GameId) -> bool {
        matches!(&*self.activity, Activity::Live(game) if game.end().id() == id)
            || matches!(&*self.asked, Some(Asked::Resume(game, _)) if game.end().id() == id)
            || self.finishing.iter().any(|game| game.end().id() == id)
    }

    fn has_file(&self, id: GameId, side: Color) -> bool {
        let home = &self.services.home;
        home.has(&LiveFile::path_of(home, id, side))
    }

    /// `None` is anyone.
    fn means_us(&mut self, name: Option<&str>) -> bool {
        let now = self.services.now;
        name.is_none_or(|name| self.games.with_wire(now, None, |wire| wire.is_our_name(name)))
    }

    fn is_expected(&self) -> bool {
        self.activity.expected().is_some_and(|peer| peer.admits(self.speaker))
    }

    fn knows_speaker(&self) -> bool {
        self.activity
            .expected()
            .zip(self.speaker)
            .is_some_and(|(peer, speaker)| peer.names(speaker))
    }

    fn sender(&self) -> Peer {
        Peer::Anyone.locked_to(self.speaker)
    }

    fn ask(&mut self, asked: Asked) {
        *self.asked = Some(asked);
        self.services.cue(Cue::Question);
    }

    fn reply(&mut self, call: &KriegspielCall) {
        send_call(self.services.now, &self.sender(), call, self.games);
    }

    fn explain(&mut self, id: GameId, notice: KriegspielNotice) {
        if self.memory.explained.insert(id) {
            self.services.notify(notice);
        }
    }
}
