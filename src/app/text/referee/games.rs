//! These are all the games that the referee keeps, each saved before anyone hears of it.

use std::time::Duration;

use super::{
    game::{Client, HostedGame, Player},
    outbox::RefereeOutbox,
    store::GameStore,
};
use crate::{app::core::home::FileError, chess::Color};

/// More games than this would be too slow at one line in two seconds. Those that rest do not count.
pub(super) const MAX_GAMES: usize = 4;
/// A copy of the program may have this many unfinished games. A person has one.
pub(super) const MAX_GAMES_EACH: usize = 3;
pub(super) const MAX_KEPT: usize = 500;

/// This says why someone cannot have a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoGame {
    NotInChannel,
    Playing,
    TooManyUnfinished,
    Busy,
    Full,
    TooManySeeks,
}

pub(super) struct HostedGames {
    games: Vec<HostedGame>,
    store: GameStore,
}

impl HostedGames {
    pub fn new(games: Vec<HostedGame>, store: GameStore) -> Self {
        Self { games, store }
    }

    pub fn iter(&self) -> impl Iterator<Item = &HostedGame> {
        self.games.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut HostedGame> {
        self.games.iter_mut()
    }

    pub fn live(&self, now: Duration) -> impl Iterator<Item = &HostedGame> {
        self.iter().filter(move |game| !game.is_over() && !game.rests(now))
    }

    /// Returns each game of that nick, with their side in it.
    pub fn of(&mut self, nick: &str) -> impl Iterator<Item = (&mut HostedGame, Color)> {
        self.iter_mut().filter_map(move |game| game.side_of(nick).map(|side| (game, side)))
    }

    /// Returns the game that a person's words are about: their unfinished one, or else their last.
    pub fn of_person(&mut self, nick: &str) -> Option<(&mut HostedGame, Color)> {
        let own =
            self.of(nick).filter(|(game, side)| game.players()[*side].client == Client::Person);
        own.max_by_key(|(game, _)| !game.is_over())
    }

    pub fn admit(&self, now: Duration, player: &Player) -> Result<(), NoGame> {
        let mut unfinished = 0;
        for game in self.iter().filter(|game| !game.is_over()) {
            let Some(side) = game.side_of(&player.nick) else { continue };
            let by_words = [player, &game.players()[side]].map(|it| it.client == Client::Person);
            if !game.end().has_begun() || by_words == [true, true] {
                return Err(NoGame::Playing);
            }
            unfinished += 1;
        }
        if unfinished >= MAX_GAMES_EACH {
            Err(NoGame::TooManyUnfinished)
        } else if self.live(now).count() >= MAX_GAMES {
            Err(NoGame::Busy)
        } else if self.games.len() >= MAX_KEPT {
            Err(NoGame::Full)
        } else {
            Ok(())
        }
    }

    pub fn add(&mut self, game: HostedGame) {
        self.games.push(game);
    }

    pub fn rename(&mut self, now: Duration, from: &str, to: &str) -> Result<(), FileError> {
        let mut saved = Ok(());
        for game in &mut self.games {
            if let Some(side) = game.side_of(from)
                && game.side_of(to) != Some(!side)
            {
                game.rename(side, to);
                saved = saved.and(self.store.save(now, game));
            }
        }
        saved
    }

    /// Runs the clocks, saves what has changed, and then tells it. A game that cannot be saved
    /// stays silent.
    pub fn advance(&mut self, now: Duration, outbox: &mut RefereeOutbox) -> Result<(), FileError> {
        self.games.retain(|game| {
            let is_called_off = game.is_called_off(now);
            if is_called_off {
                game.call_off(outbox);
            }
            let is_told = !game.end().is_unsaved() && game.end().is_delivered();
            let is_done = game.is_over() && is_told && game.rests(now);
            if is_done {
                self.store.remove(game);
            }
            !is_called_off && !is_done
        });
        let mut saved = Ok(());
        for game in &mut self.games {
            game.advance(now);
            if game.end().is_unsaved() {
                if let Err(error) = self.store.save(now, game) {
                    saved = Err(error);
                    continue;
                }
                game.mark_saved(now, outbox);
            }
            game.transmit(now, outbox);
        }
        saved
    }
}
