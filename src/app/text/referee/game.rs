//! A hosted game joins a referee's end to its two players and to the channel.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::outbox::{PrivateWire, RefereeOutbox};
use crate::{
    chess::{ByColor, Color},
    conference::{GameId, SealKey},
    kriegspiel::{Act, ActError, Heard, RefereeCall, RefereedGame},
    link::same_name,
    play::kriegspiel::{FarLine, KriegspielTerms, Reach, RefereeEnd, StoredReferee},
};

/// A game rests after this long without a word from a player. Nobody is then called any more.
pub(super) const REST_AFTER: Duration = Duration::from_secs(10 * 60);
/// A copy of the program has this long to take its seat.
const JOINING_LIMIT: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Client {
    /// They read and type words, in any IRC client.
    Person,
    /// It is a copy of this program.
    Program,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Player {
    pub nick: String,
    pub client: Client,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    white: Player,
    black: Player,
    game: StoredReferee,
}

/// This says how far the game has been told.
#[derive(Clone, Copy, Default)]
struct Told {
    has_begun: bool,
    own_calls: ByColor<usize>,
    public_calls: usize,
}

pub(super) struct HostedGame {
    end: RefereeEnd,
    players: ByColor<Player>,
    /// A copy that has come back under a spare nick is reached by that.
    spare_nicks: ByColor<Option<String>>,
    /// Each player is thought to be listening until then.
    listens_until: ByColor<Duration>,
    /// It is `None` for a game that nobody has taken up since the referee started.
    played_at: Option<Duration>,
    told: Told,
}

/// The referee says these of one game. Their English is in `wording`.
pub(super) enum GameSaying<'a> {
    CalledOff(&'a str),
    GameBegun(&'a HostedGame),
    YourGame(&'a HostedGame, Color),
    PublicCalls(&'a HostedGame, &'a [Heard]),
    OwnCalls(&'a HostedGame, Color, &'a [Heard], Duration),
    Standing(&'a HostedGame, Color, Duration),
    OpponentLeft(&'a str),
}

impl HostedGame {
    pub fn new(
        now: Duration,
        id: GameId,
        players: ByColor<Player>,
        terms: KriegspielTerms,
    ) -> Self {
        let mut end = RefereeEnd::new(id, terms);
        for side in Color::ALL {
            if players[side].client == Client::Program {
                let [to, opponent] = [side, !side].map(|side| Some(players[side].nick.clone()));
                end.invite(side, to, opponent);
            }
        }
        let listens_until = ByColor::new_with(|_| now + REST_AFTER);
        Self { listens_until, played_at: Some(now), ..Self::resting(end, players) }
    }

    fn resting(end: RefereeEnd, players: ByColor<Player>) -> Self {
        let (spare_nicks, listens_until, told) = Default::default();
        Self { end, players, spare_nicks, listens_until, played_at: None, told }
    }

    /// Returns `None` for a damaged game.
    pub fn restore(StoredGame { white, black, game }: StoredGame) -> Option<Self> {
        let mut game = Self::resting(RefereeEnd::restore(&game)?, ByColor { white, black });
        game.told = game.all_told();
        Some(game)
    }

    pub fn stored(&self, now: Duration) -> Option<StoredGame> {
        let ByColor { white, black } = self.players.clone();
        Some(StoredGame { white, black, game: self.end.stored(now)? })
    }

    pub fn end(&self) -> &RefereeEnd {
        &self.end
    }

    pub fn players(&self) -> &ByColor<Player> {
        &self.players
    }

    pub fn side_of(&self, nick: &str) -> Option<Color> {
        Color::ALL.into_iter().find(|side| {
            same_name(&self.players[*side].nick, nick) || same_name(self.address(*side), nick)
        })
    }

    pub fn is_over(&self) -> bool {
        self.end.game().outcome().is_some()
    }

    pub fn rests(&self, now: Duration) -> bool {
        self.played_at.is_none_or(|at| now >= at + REST_AFTER)
    }

    pub fn is_called_off(&self, now: Duration) -> bool {
        let has_gone = |side| matches!(self.end.reach(side), Reach::Refused | Reach::Left);
        let is_late = self.played_at.is_some_and(|at| now >= at + JOINING_LIMIT);
        !self.end.has_begun() && (is_late || Color::ALL.into_iter().any(has_gone))
    }

    pub fn call_off(&self, outbox: &mut RefereeOutbox) {
        for side in Color::ALL {
            let nick = self.address(side);
            match self.players[side].client {
                Client::Person => {
                    outbox.tell(nick, &GameSaying::CalledOff(&self.players[!side].nick))
                }
                Client::Program => {
                    outbox.send_sealed(nick, &self.end.farewell(side).seal(&SealKey::default()));
                }
            }
        }
    }

    pub fn act(&mut self, now: Duration, side: Color, act: Act) -> Result<(), ActError> {
        self.listens_until[side] = now + REST_AFTER;
        self.end.act(now, side, act)
    }

    /// Takes a line from the copy that plays that side, and says whether it was about this game.
    pub fn hear(&mut self, now: Duration, side: Color, nick: &str, line: &FarLine) -> bool {
        let is_ours = self.end.hear(now, side, line);
        if is_ours {
            self.listens_until[side] = now + REST_AFTER;
            self.spare_nicks[side] = Some(nick.to_owned());
        }
        is_ours
    }

    pub fn rename(&mut self, side: Color, nick: &str) {
        nick.clone_into(&mut self.players[side].nick);
        self.spare_nicks[side] = None;
    }

    /// That player is in the channel again, or we are, and may have missed something.
    pub fn welcome_back(&mut self, now: Duration, side: Color, outbox: &mut RefereeOutbox) {
        self.listens_until[side] = now + REST_AFTER;
        self.spare_nicks[side] = None;
        self.end.look_for(now, side);
        if self.players[side].client == Client::Person && !self.end.is_unsaved() {
            outbox.tell(self.address(side), &GameSaying::Standing(self, side, now));
        }
    }

    pub fn see_off(&mut self, now: Duration, side: Color, nick: &str, outbox: &mut RefereeOutbox) {
        if !same_name(nick, self.address(side)) {
            return;
        }
        self.listens_until[side] = Duration::ZERO;
        self.end.look_for(now, side);
        if self.players[!side].client == Client::Person && !self.is_over() {
            outbox.tell(self.address(!side), &GameSaying::OpponentLeft(&self.players[side].nick));
        }
    }

    pub fn advance(&mut self, now: Duration) {
        self.end.advance(now);
    }

    /// Tells everyone what is new. Nothing is told before it is on the disk.
    pub fn mark_saved(&mut self, now: Duration, outbox: &mut RefereeOutbox) {
        self.end.mark_saved();
        let all = self.all_told();
        let told = std::mem::replace(&mut self.told, all);
        if !told.has_begun || told.own_calls != all.own_calls {
            self.played_at = Some(now);
        }
        // The player to move has the most need of the news, and the channel the least.
        let mover = self.end.game().turn();
        for side in [mover, !mover] {
            let calls = &self.end.game().view(side).calls[told.own_calls[side]..];
            if self.players[side].client == Client::Program {
                continue;
            }
            if !told.has_begun {
                outbox.tell(self.address(side), &GameSaying::YourGame(self, side));
            }
            if !calls.is_empty() {
                outbox.tell(self.address(side), &GameSaying::OwnCalls(self, side, calls, now));
            }
        }
        self.transmit(now, outbox);
        if !told.has_begun {
            outbox.announce(&GameSaying::GameBegun(self));
        }
        let public = public_calls(self.end.game());
        if told.public_calls < public.len() {
            outbox.announce(&GameSaying::PublicCalls(self, &public[told.public_calls..]));
        }
    }

    /// Sends what is due to the copies of the program.
    pub fn transmit(&mut self, now: Duration, outbox: &mut RefereeOutbox) {
        for side in Color::ALL {
            let (nick, is_open) = (self.address(side).to_owned(), self.is_open(now, side, outbox));
            self.end.transmit(now, side, &mut PrivateWire { outbox, nick: &nick, now, is_open });
        }
    }

    pub fn deadline(&self, now: Duration, outbox: &RefereeOutbox) -> Option<Duration> {
        let open = Color::ALL.into_iter().filter(|side| self.is_open(now, *side, outbox));
        open.filter_map(|side| self.end.retry_due(side)).chain(self.end.deadline()).min()
    }

    /// Nothing is said again while it still waits to be said, or to someone who is not there.
    fn is_open(&self, now: Duration, side: Color, outbox: &RefereeOutbox) -> bool {
        let has_news = self.listens_until[side] > Duration::ZERO && !self.rests(now);
        (now < self.listens_until[side] || has_news) && outbox.is_idle_for(self.address(side))
    }

    fn address(&self, side: Color) -> &str {
        self.spare_nicks[side].as_ref().unwrap_or(&self.players[side].nick)
    }

    fn all_told(&self) -> Told {
        let game = self.end.game();
        let own_calls = ByColor::new_with(|side| game.view(side).calls.len());
        Told { has_begun: true, own_calls, public_calls: public_calls(game).len() }
    }
}

/// Returns what each player has heard of the other, which is all that the channel may hear.
fn public_calls(game: &RefereedGame) -> Vec<Heard> {
    let of_opponent =
        |side| game.view(side).calls.into_iter().filter(move |heard| heard.by != side);
    let mut calls: Vec<Heard> = Color::ALL.into_iter().flat_map(of_opponent).collect();
    // Only a resignation can come out of turn, and nothing follows it.
    calls.sort_by_key(|heard| (heard.ply, heard.call == RefereeCall::Resigns));
    calls
}
