//! A game on a line or against the computer keeps itself in a `.ksg` file in the home folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{
    command::KriegspielError,
    file::{self, GameFile},
    our_end::StoredEnd,
    services::Services,
};
use crate::{
    app::core::{home::Home, resumable::LineSettings},
    chess::Color,
    conference::{GameId, LineKind, Peer, Speaker, color_letter},
    kriegspiel::{Envelope, KsgError, LiveSummary},
    pc::{disk::Claim, serial::Framing},
};

/// This is the body of the file.
#[derive(Serialize, Deserialize)]
pub struct StoredGame {
    pub end: StoredEnd,
    pub our_id: String,
    pub opponent: StoredOpponent,
    /// The user has said no to resuming it, and is not asked again at the start.
    pub is_declined: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredOpponent {
    Computer { level: u8, seed: u64 },
    Line { far_end: StoredPeer, behind: Option<String>, line: Option<StoredLine> },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredPeer {
    Anyone,
    Named(String),
    Locked { id: Option<String>, handle: Option<String>, shortened: bool },
}

impl StoredPeer {
    pub fn of(peer: &Peer) -> Self {
        match peer.clone() {
            Peer::Anyone => Self::Anyone,
            Peer::Named(name) => Self::Named(name),
            Peer::Locked(Speaker { id, handle, shortened }) => {
                Self::Locked { id, handle, shortened }
            }
        }
    }

    pub fn restore(self) -> Peer {
        match self {
            Self::Anyone => Peer::Anyone,
            Self::Named(name) => Peer::Named(name),
            Self::Locked { id, handle, shortened } => {
                Peer::Locked(Speaker { id, handle, shortened })
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredLine {
    address: String,
    framing: String,
    is_conference: bool,
}

impl StoredLine {
    pub fn of(line: &LineSettings) -> Self {
        Self {
            address: line.address.to_string(),
            framing: line.framing.to_string(),
            is_conference: line.kind == LineKind::Conference,
        }
    }

    pub fn restore(self) -> Option<LineSettings> {
        let kind = if self.is_conference { LineKind::Conference } else { LineKind::Direct };
        let (address, framing) = (self.address.parse().ok()?, Framing::parse(&self.framing)?);
        Some(LineSettings { address, framing, kind })
    }
}

impl StoredGame {
    pub fn read(envelope: &Envelope) -> Result<Self, KsgError> {
        serde_json::from_slice(&envelope.live_body()?).or(Err(KsgError::Damaged))
    }
}

/// No other copy of the program plays on in the file while this is held.
pub struct LiveFile {
    path: PathBuf,
    claim: Option<Claim>,
}

impl LiveFile {
    /// Two copies may share a home, so the name has the side too.
    pub fn path_of(home: &Home, id: GameId, side: Color) -> PathBuf {
        home.folder.join(format!("KS-{id}-{}.{}", color_letter(side), file::EXTENSION))
    }

    /// The file is made by the first `write`.
    pub fn new(home: &Home, id: GameId, side: Color) -> Self {
        Self { path: Self::path_of(home, id, side), claim: None }
    }

    /// It is read once it is claimed, since another copy may have written it until then.
    pub fn open(home: &Home, path: &Path) -> Result<(Self, StoredGame), KriegspielError> {
        let mut opened = Self { path: path.to_owned(), claim: None };
        opened.claim(home)?;
        let file = GameFile::read(home, path)?;
        let envelope = file.envelope().and_then(|envelope| envelope.ok_or(KsgError::Cut));
        let stored = envelope.and_then(|envelope| StoredGame::read(&envelope));
        Ok((opened, stored.map_err(|error| file.blame(error))?))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(
        &mut self,
        summary: LiveSummary,
        game: &StoredGame,
        services: &mut Services,
    ) -> Result<(), KriegspielError> {
        self.claim(&services.home)?;
        let body = serde_json::to_vec(game).expect("plain data always has a JSON form");
        let bytes = Envelope::write_live(summary, body, &mut services.entropy);
        let bytes = bytes.map_err(|error| file::blame(&self.path, error))?;
        Ok(services.home.write(&self.path, &bytes)?)
    }

    /// This is for a game that never began.
    pub fn remove(&self, home: &Home) {
        if let Err(error) = home.disk.remove(&self.path) {
            log::debug!("kriegspiel: no file of a game that never began is removed: {error}");
        }
    }

    fn claim(&mut self, home: &Home) -> Result<(), KriegspielError> {
        if self.claim.is_none() {
            match home.disk.claim(&self.path) {
                Ok(None) => return Err(KriegspielError::InUse { name: file::name_of(&self.path) }),
                Ok(claim) => self.claim = claim,
                // A folder that takes no lock may still take the game.
                Err(error) => log::debug!("kriegspiel: the game is not claimed: {error}"),
            }
        }
        Ok(())
    }
}
