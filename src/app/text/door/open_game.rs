//! This is the game that a caller has open. Its file is the game, and each change is written at
//! once.

use std::time::Duration;

use super::store::{GameName, Member, Store, StoredGame};
use crate::{
    app::core::home::FileError,
    chess::{ByColor, Color, Game},
    play::{self, GameState, Games, Seat},
};

pub struct DoorGame {
    name: GameName,
    /// This is what the file held when it was last read or written.
    stored: StoredGame,
    /// It holds this one game, and plays it as a game on one machine.
    games: Games,
}

impl DoorGame {
    /// The seed names the game.
    pub fn create(
        now: Duration,
        players: ByColor<(Member, Seat)>,
        seed: u64,
        store: &Store,
    ) -> Result<Self, FileError> {
        let mut games = no_games(seed);
        let names = players.as_ref().map(|(member, _)| member.alias.clone());
        let seats = players.as_ref().map(|(_, seat)| *seat);
        let begun = games.start_local(now, Game::default(), seats, names, None);
        let snapshot = begun.ok().and(games.snapshot(now)).expect("no other game is in the way");
        let name = GameName { players: players.map(|(member, _)| member.key), id: snapshot.id() };
        let stored = StoredGame { snapshot, talk: ByColor::default() };
        store.write(&name, &stored)?;
        Ok(Self { name, stored, games })
    }

    pub fn open(now: Duration, name: GameName, store: &Store) -> Result<Self, FileError> {
        let stored = store.read(&name)?;
        Ok(Self { games: holding(&stored, now), name, stored })
    }

    pub fn name(&self) -> &GameName {
        &self.name
    }

    pub fn state(&self) -> Option<&GameState> {
        self.games.shown()
    }

    pub fn games(&self) -> &Games {
        &self.games
    }

    /// Call `save` afterwards.
    pub fn games_mut(&mut self) -> &mut Games {
        &mut self.games
    }

    pub fn talk_of(&self, side: Color) -> &str {
        &self.stored.talk[side]
    }

    /// Takes in what the other player has done on another node.
    pub fn reload(&mut self, now: Duration, store: &Store) -> Result<(), FileError> {
        let stored = store.read(&self.name)?;
        if stored != self.stored {
            (self.games, self.stored) = (holding(&stored, now), stored);
        }
        Ok(())
    }

    pub fn say(&mut self, side: Color, text: &str, store: &Store) -> Result<(), FileError> {
        text.clone_into(&mut self.stored.talk[side]);
        store.write(&self.name, &self.stored)
    }

    /// Writes the game if it has changed.
    pub fn save(&mut self, now: Duration, store: &Store) -> Result<(), FileError> {
        // The caller is told of the game by what it has become, so its notices are not needed.
        while self.games.poll().is_some() {}
        match self.games.snapshot(now) {
            Some(snapshot) if snapshot != self.stored.snapshot => {
                self.stored.snapshot = snapshot;
                store.write(&self.name, &self.stored)
            }
            _ => Ok(()),
        }
    }
}

fn no_games(seed: u64) -> Games {
    Games::new(play::GamesConfig { id: String::new(), classic: false, auto_await: false, seed })
}

fn holding(stored: &StoredGame, now: Duration) -> Games {
    let mut games = no_games(0);
    if let Err(refusal) = games.resume(now, stored.snapshot.clone()) {
        log::debug!("door: the game does not go on: {refusal:?}");
    }
    games
}
