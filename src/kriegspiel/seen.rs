//! How far each game had got when it was last seen here, so that an older copy is noticed.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use super::{Envelope, SavedGame};

const VERSION: i64 = 1;

/// Each reads on from the file's name.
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
    /// Of every act so far, under the game's key. A count would tell of hidden tries.
    fingerprint: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    version: i64,
    /// By game ID.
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

    /// Whether a later turn of this game was seen here. It needs no password.
    pub fn is_past(&self, envelope: &Envelope) -> bool {
        self.games.get(&envelope.header.id).is_some_and(|mark| mark.plies > envelope.plies())
    }

    /// Whether this copy lacks anything that was seen here, if only one failed try.
    pub fn knows_more_than(&self, game: &SavedGame) -> bool {
        let Some(mark) = self.games.get(&game.id) else { return false };
        !fingerprints(game).any(|fingerprint| fingerprint == mark.fingerprint)
    }

    pub fn note(&mut self, game: &SavedGame) {
        let fingerprint = fingerprints(game).last().unwrap_or_default();
        self.games.insert(game.id.clone(), Mark { plies: game.record.plies(), fingerprint });
    }
}

/// One for the start of the game, and one after each act.
fn fingerprints(game: &SavedGame) -> impl Iterator<Item = String> {
    let acts = game.record.entries.iter().map(|(act, _)| format!("{act} "));
    let keyed = Blake2s256::new_with_prefix("seen").chain_update(game.key.0);
    std::iter::once(String::new()).chain(acts).scan(keyed, |hash, act| {
        hash.update(act);
        Some(BASE64_STANDARD.encode(hash.clone().finalize()))
    })
}
