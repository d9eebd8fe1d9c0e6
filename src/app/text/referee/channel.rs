//! In its channel the referee hears each message, from a person or from a copy of the program.

use std::time::Duration;

use super::{
    game::{Client, GameSaying, HostedGame, Player},
    games::{HostedGames, NoGame},
    outbox::RefereeOutbox,
    request::{Request, Wishes, is_nick},
    seeks::{Seek, Seeks},
    wording::Saying,
};
use crate::{
    app::core::home::FileError,
    chess::{Color, read_typed_move},
    conference::{GameId, SealKey, Speaker},
    kriegspiel::{Act, Rules},
    link::same_name,
    play::kriegspiel::{FarLine, KriegspielCall},
};

/// Words that mean nothing get one answer in this time, so that two bots cannot talk for ever.
const HINT_EVERY: Duration = Duration::from_secs(20);

pub(super) struct RefereedChannel {
    our_nick: String,
    members: Vec<String>,
    games: HostedGames,
    seeks: Seeks,
    outbox: RefereeOutbox,
    rng: fastrand::Rng,
    hinted: Option<(String, Duration)>,
}

impl RefereedChannel {
    pub fn new(games: HostedGames, our_nick: String, seed: u64) -> Self {
        let (members, seeks, outbox, hinted) = Default::default();
        Self {
            our_nick,
            members,
            games,
            seeks,
            outbox,
            rng: fastrand::Rng::with_seed(seed),
            hinted,
        }
    }

    pub fn our_nick(&self) -> &str {
        &self.our_nick
    }

    pub fn set_our_nick(&mut self, nick: String) {
        self.our_nick = nick;
    }

    pub fn unfinished_games(&self) -> usize {
        self.games.iter().filter(|game| !game.is_over()).count()
    }

    /// We have come into the channel, for the first time or again.
    pub fn enter(&mut self) {
        (self.members, self.seeks, self.outbox) = Default::default();
        self.outbox.announce(&Saying::Greeting(&self.our_nick));
    }

    pub fn joined(&mut self, now: Duration, nick: String) {
        if self.is_member(&nick) {
            return;
        }
        for (game, side) in self.games.of(&nick) {
            game.welcome_back(now, side, &mut self.outbox);
        }
        self.members.push(nick);
    }

    pub fn left(&mut self, now: Duration, nick: &str) {
        self.members.retain(|member| !same_name(member, nick));
        self.seeks.remove(nick);
        for (game, side) in self.games.of(nick) {
            game.see_off(now, side, nick, &mut self.outbox);
        }
    }

    pub fn renamed(&mut self, now: Duration, from: &str, to: String) -> Result<(), FileError> {
        self.members.retain(|member| !same_name(member, from));
        if let Some(mut seek) = self.seeks.remove(from) {
            seek.player.nick.clone_from(&to);
            self.seeks.add(now, seek);
        }
        // Someone who gets their usual nick back is told of the game that waits under it.
        self.joined(now, to.clone());
        self.games.rename(now, from, &to)
    }

    pub fn hear_in_public(&mut self, now: Duration, nick: &str, text: &str) {
        let first_word = text.split([' ', ':', ',']).next().unwrap_or_default();
        if same_name(first_word, &self.our_nick) && self.may_hint(now, nick) {
            self.outbox.answer(nick, &Saying::Help);
        }
    }

    pub fn hear_in_private(&mut self, now: Duration, nick: &str, text: &str) {
        match text.strip_prefix("CHESS:") {
            Some(sealed) => {
                let speaker = Speaker::with_id(nick);
                self.hear_program(now, nick, &FarLine::read(sealed.trim(), Some(&speaker)));
            }
            None => self.hear_person(now, nick, Request::read(text)),
        }
    }

    pub fn advance(&mut self, now: Duration) -> Result<(), FileError> {
        self.seeks.expire(now);
        self.games.advance(now, &mut self.outbox)
    }

    pub fn poll_line(&mut self, now: Duration) -> Option<String> {
        self.outbox.poll(now)
    }

    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        let saved = self.games.iter().filter(|game| !game.end().is_unsaved());
        saved
            .filter_map(|game| game.deadline(now, &self.outbox))
            .chain(self.outbox.deadline())
            .min()
    }

    fn hear_person(&mut self, now: Duration, nick: &str, request: Request) {
        match request {
            Request::Help => self.outbox.answer(nick, &Saying::Help),
            Request::BadWish => self.outbox.answer(nick, &Saying::BadWish),
            Request::Play(wishes) => self.seek(now, nick, Client::Person, wishes),
            Request::Cancel => {
                self.seeks.remove(nick);
                self.outbox.answer(nick, &Saying::Cancelled);
            }
            Request::Games => {
                let (games, seeks) = (self.games.live(now).collect(), self.seeks.iter().collect());
                self.outbox.answer(nick, &Saying::Listing(games, seeks));
            }
            _ => match self.games.of_person(nick) {
                Some((game, side)) => {
                    if let Some(saying) = obey(now, game, side, request) {
                        self.outbox.tell(nick, &saying);
                    }
                }
                None => {
                    if self.may_hint(now, nick) {
                        self.outbox.answer(nick, &Saying::NotPlaying);
                    }
                }
            },
        }
    }

    fn hear_program(&mut self, now: Duration, nick: &str, line: &FarLine) {
        if let FarLine::Call(KriegspielCall::Seek { terms, color, opponent }) = line {
            // A copy always names rules, so the default ones are no wish.
            let rules = (terms.rules != Rules::default()).then_some(terms.rules);
            if opponent.as_deref().is_none_or(is_nick) {
                let opponent = opponent.clone();
                let wishes = Wishes { opponent, color: *color, rules, clock: terms.clock };
                self.seek(now, nick, Client::Program, wishes);
            }
            return;
        }
        if self.games.of(nick).any(|(game, side)| game.hear(now, side, nick, line)) {
            return;
        }
        let FarLine::Call(KriegspielCall::CallReferee(id, side)) = *line else { return };
        let game = self.games.iter_mut().find(|game| game.end().id() == id);
        match game {
            None if self.outbox.has_time_for(nick) => {
                let refusal = KriegspielCall::No(id, side).seal(&SealKey::default());
                self.outbox.send_sealed(nick, &refusal);
            }
            // The copy has come back under a spare nick. Without its ticket, nobody else can act.
            Some(game) if game.side_of(nick).is_none() => {
                let usual = &game.players()[side].nick;
                if !self.members.iter().any(|member| same_name(member, usual)) {
                    game.hear(now, side, nick, line);
                }
            }
            _ => {}
        }
    }

    fn seek(&mut self, now: Duration, nick: &str, client: Client, wishes: Wishes) {
        let seek = Seek { player: Player { nick: nick.to_owned(), client }, wishes };
        let is_new = self.seeks.remove(nick).as_ref() != Some(&seek);
        match (self.pair_or_list(now, &seek), client) {
            (Ok(true), _) => {}
            (Ok(false), _) => {
                if is_new {
                    self.outbox.mention(&Saying::Seeking(&seek, &self.our_nick));
                }
                if client == Client::Person {
                    self.outbox.answer(nick, &Saying::Waiting);
                }
            }
            // It asked again before our offer reached it.
            (Err(NoGame::Playing), Client::Program) => {}
            (Err(why), _) => {
                if client == Client::Person || self.may_hint(now, nick) {
                    self.outbox.answer(nick, &Saying::NoGame(why));
                }
            }
        }
    }

    /// Returns whether the seek has found an opponent.
    fn pair_or_list(&mut self, now: Duration, seek: &Seek) -> Result<bool, NoGame> {
        if !self.is_member(&seek.player.nick) {
            return Err(NoGame::NotInChannel);
        }
        self.games.admit(now, &seek.player)?;
        if let Some(earlier) = self.seeks.take_partner(seek) {
            let (players, terms) = earlier.pair_with(seek.clone());
            self.games.add(HostedGame::new(now, GameId::random(&mut self.rng), players, terms));
            Ok(true)
        } else if self.seeks.is_full() {
            Err(NoGame::TooManySeeks)
        } else {
            self.seeks.add(now, seek.clone());
            Ok(false)
        }
    }

    fn is_member(&self, nick: &str) -> bool {
        self.members.iter().any(|member| same_name(member, nick))
    }

    fn may_hint(&mut self, now: Duration, nick: &str) -> bool {
        let is_recent = |(last, at): &(String, Duration)| last == nick && now < *at + HINT_EVERY;
        let may = !self.hinted.as_ref().is_some_and(is_recent);
        if may {
            self.hinted = Some((nick.to_owned(), now));
        }
        may
    }
}

/// Carries out a player's request. The call on an act is told later, once it is saved.
fn obey<'a>(
    now: Duration,
    game: &'a mut HostedGame,
    side: Color,
    request: Request,
) -> Option<Saying<'a>> {
    if game.end().is_unsaved() {
        return Some(Saying::CannotSave);
    }
    let act = match request {
        Request::Act(act) => act,
        Request::Moves => return Some(Saying::Moves(game)),
        Request::Other(text) => {
            let view = game.end().game().view(side);
            let own =
                if view.position.turn() == side { view.position } else { view.position.passed() };
            match read_typed_move(text, &own) {
                Ok(mv) => Act::Try(mv),
                Err(why) => return Some(Saying::NotATry(why)),
            }
        }
        _ => return Some(Saying::OfGame(GameSaying::Standing(game, side, now))),
    };
    game.act(now, side, act).err().map(Saying::Refused)
}
