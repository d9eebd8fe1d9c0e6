//! This module notes how far each game had got when it was last seen here, so that an older copy is
//! noticed.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use super::{Envelope, KriegspielFile};
use crate::chess::Color;

const VERSION: i64 = 1;

/// Each message reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeenError {
    #[error("is from a later CCHESS")]
    Later,
    #[error("is damaged")]
    Damaged,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Mark {
    plies: usize,
    /// This is a hash of every act so far, under the game's key. A count would tell of hidden tries.
    fingerprint: String,
    /// This says which side is played here, in a game that is passed by file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    plays_white: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    version: i64,
    /// The key is a game's ID.
    games: BTreeMap<String, Mark>,
}

impl Default for Seen {
    fn default() -> Self {
        Self { version: VERSION, games: BTreeMap::new() }
    }
}

impl Seen {
    pub fn read(file: &[u8]) -> Result<Self, SeenError> {
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let table: toml::Table = text.parse().or(Err(SeenError::Damaged))?;
        match table.get("version").and_then(toml::Value::as_integer) {
            Some(VERSION) => table.try_into().or(Err(SeenError::Damaged)),
            Some(later) if later > VERSION => Err(SeenError::Later),
            _ => Err(SeenError::Damaged),
        }
    }

    pub fn write(&self) -> String {
        toml::to_string(self).expect("plain data always has a TOML form")
    }

    /// Returns whether a later turn of this game was seen here. It needs no password.
    pub fn is_past(&self, envelope: &Envelope) -> bool {
        self.games.get(&envelope.header().id).is_some_and(|mark| mark.plies > envelope.plies())
    }

    /// Returns whether this copy lacks anything that was seen here, if only one failed try.
    pub fn knows_more_than(&self, game: &KriegspielFile) -> bool {
        let Some(mark) = self.games.get(game.id()) else { return false };
        !fingerprints(game).contains(&mark.fingerprint)
    }

    pub fn note(&mut self, game: &KriegspielFile) {
        let fingerprint = fingerprints(game).pop().unwrap_or_default();
        let plays_white = self.games.get(game.id()).and_then(|mark| mark.plays_white);
        let mark = Mark { plies: game.record().plies(), fingerprint, plays_white };
        self.games.insert(game.id().to_owned(), mark);
    }

    /// Notes the side that is played here, in a game that has been noted. The first one counts.
    pub fn note_side(&mut self, game: &KriegspielFile, side: Color) {
        if let Some(mark) = self.games.get_mut(game.id()) {
            mark.plays_white.get_or_insert(side.is_white());
        }
    }

    pub fn side_in(&self, envelope: &Envelope) -> Option<Color> {
        self.games.get(&envelope.header().id)?.plays_white.map(Color::from_white)
    }
}

/// Returns one fingerprint for the start of the game, and one after each act.
fn fingerprints(game: &KriegspielFile) -> Vec<String> {
    let finish = |hash: &Blake2s256| BASE64_STANDARD.encode(hash.clone().finalize());
    let mut hash = Blake2s256::new_with_prefix("seen").chain_update(game.key().0);
    let mut fingerprints = vec![finish(&hash)];
    for act in game.record().acts() {
        hash.update(format!("{act} "));
        fingerprints.push(finish(&hash));
    }
    fingerprints
}
