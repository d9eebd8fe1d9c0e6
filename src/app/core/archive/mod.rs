//! The archive keeps a file for every game, of any kind, in a home that several copies may share.
//!
//! An older state of a game never replaces a newer one. A game is read afresh whenever it is
//! opened, and is written only if the disk has nothing newer than the state that ours came from.
//! Moves that a write would drop get a file of their own, and a write that fails is tried again.

mod checkout;
mod folders;
mod game;
mod notice;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::PathBuf,
    time::Duration,
};

pub use checkout::CORRECTION_PLIES;
use checkout::Checkout;
use folders::{Folders, Occupant};
pub use game::{ArchiveStage, ArchivedGame, ID, continues, covers};
pub use notice::{ArchiveNotice, DiskFailure, OpenError, ReadError};

use super::home::Home;

const RETRY_EVERY: Duration = Duration::from_secs(5);

pub struct Archive {
    folders: Folders,
    checkouts: BTreeMap<String, Checkout>,
    /// These games are open here, and other copies must keep off them.
    held: BTreeSet<String>,
    /// These files of each game were listed under other names, such as `ID (copy).SAV`.
    strays: BTreeMap<String, BTreeMap<PathBuf, ArchiveStage>>,
    saving: Saving,
    notices: VecDeque<ArchiveNotice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Saving {
    UpToDate,
    /// Another copy has a game that we have yet to write.
    Waiting {
        retry_at: Duration,
    },
    Failing {
        retry_at: Duration,
    },
}

impl Archive {
    pub fn new(home: Home) -> Self {
        Self {
            folders: Folders::new(home),
            checkouts: BTreeMap::new(),
            held: BTreeSet::new(),
            strays: BTreeMap::new(),
            saving: Saving::UpToDate,
            notices: VecDeque::new(),
        }
    }

    /// Returns the games at that stage, each in its newest state and the latest first. Only the
    /// latest `limit` files are read. The list is for choosing from: `open` gives the state to go
    /// on with.
    pub fn list(&mut self, stage: ArchiveStage, limit: usize) -> Vec<ArchivedGame> {
        let unwritten = self.checkouts.values().filter_map(Checkout::unwritten);
        let mut ids: Vec<String> = unwritten.map(|game| game.id.clone()).collect();
        for path in self.folders.list(stage).into_iter().take(limit) {
            let id = match self.folders.read(&path, stage) {
                Ok(game) => game.id,
                Err(error) => {
                    self.notices.push_back(ArchiveNotice::Unreadable(path, error));
                    continue;
                }
            };
            if path != self.folders.path(stage, &id) {
                self.strays.entry(id.clone()).or_default().insert(path, stage);
            }
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        let newest = |id: &String| self.unwritten(id).or_else(|| newest_of(self.stored(id)));
        let mut games: Vec<ArchivedGame> = ids.iter().filter_map(newest).collect();
        games.retain(|game| game.stage == stage);
        games.sort_by_key(|game| Reverse(game.saved.saved_at));
        games
    }

    /// Gives the newest state of a game, and holds the game until `release`.
    pub fn open(&mut self, now: Duration, id: &str) -> Result<ArchivedGame, OpenError> {
        if !self.checkouts.entry(id.to_owned()).or_default().claim(id, &self.folders) {
            return Err(OpenError::Elsewhere);
        }
        self.hold(id);
        let game = self.fetch(now, id);
        if game.is_none() {
            self.release(id);
        }
        game.ok_or(OpenError::Missing)
    }

    /// Gives the newest state of a game without holding it. What is stored next must come from it.
    pub fn fetch(&mut self, now: Duration, id: &str) -> Option<ArchivedGame> {
        self.write_waiting(now);
        if let Some(ours) = self.unwritten(id) {
            return Some(ours);
        }
        let stored = self.stored(id);
        let highest = stored.iter().filter_map(ArchivedGame::revision).max().unwrap_or(0);
        let newest = newest_of(stored)?;
        // The caller now gets the newer state, and must not drop that.
        self.notices.retain(|notice| !matches!(notice, ArchiveNotice::Overtaken(it) if it == id));
        self.checkouts.entry(id.to_owned()).or_default().rebase(newest.clone(), highest);
        Some(newest)
    }

    /// Keeps other copies off the game, from its next save on.
    pub fn hold(&mut self, id: &str) {
        self.held.insert(id.to_owned());
    }

    /// Other copies may open the game, as soon as it is written.
    pub fn release(&mut self, id: &str) {
        self.held.remove(id);
        self.release_claims();
    }

    pub fn is_open_elsewhere(&self, id: &str) -> bool {
        !self.checkouts.get(id).is_some_and(Checkout::is_claimed)
            && matches!(self.folders.claim(id), Ok(None))
    }

    /// Returns the state that was last stored, opened or fetched here.
    pub fn latest(&self, id: &str) -> Option<&ArchivedGame> {
        self.checkouts.get(id)?.latest()
    }

    /// Saves the next state of a game that is new, or that came from `open` or `fetch`.
    pub fn store(&mut self, now: Duration, game: ArchivedGame) {
        if game.stage == ArchiveStage::Blank && self.latest(&game.id).is_none() {
            return;
        }
        self.checkouts.entry(game.id.clone()).or_default().update(game);
        self.write_waiting(now);
    }

    /// Takes the IDs of all the games that the caller has in memory, and gives those of which the
    /// disk has a newer state. The archive stops tracking other games once they are over.
    pub fn outdated(&mut self, mut in_memory: Vec<String>) -> Vec<String> {
        self.checkouts.retain(|id, checkout| {
            let goes_on =
                checkout.latest().is_some_and(|game| game.stage == ArchiveStage::Unfinished);
            goes_on || !checkout.is_written() || in_memory.contains(id) || self.held.contains(id)
        });
        in_memory.retain(|id| match self.checkouts.get(id) {
            Some(checkout) if !checkout.is_claimed() => {
                let occupants = self.folders.occupants(id, None).unwrap_or_default();
                let mut games = occupants.iter().filter_map(Occupant::game);
                games.any(|game| checkout.is_overtaken_by(game))
            }
            _ => false,
        });
        in_memory
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self.saving {
            Saving::UpToDate => None,
            Saving::Waiting { retry_at } | Saving::Failing { retry_at } => Some(retry_at),
        }
    }

    pub fn advance(&mut self, now: Duration) {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.write_waiting(now);
        }
    }

    /// Tries once more to write what is waiting, and says whether ending now would lose nothing.
    pub fn flush(&mut self, now: Duration) -> bool {
        self.write_waiting(now);
        self.checkouts.values().all(|checkout| checkout.at_risk().next().is_none())
    }

    /// The program is ending. What still cannot be written is handed over in notices.
    pub fn close(&mut self, now: Duration) {
        self.write_waiting(now);
        for game in self.checkouts.values().flat_map(Checkout::at_risk) {
            self.notices.push_back(ArchiveNotice::NotSaved(Box::new(game.saved.clone())));
        }
    }

    pub fn poll_notice(&mut self) -> Option<ArchiveNotice> {
        self.notices.pop_front()
    }

    fn unwritten(&self, id: &str) -> Option<ArchivedGame> {
        self.checkouts.get(id)?.unwritten().cloned()
    }

    /// Returns every state of the game that is on the disk, those under its own names first.
    fn stored(&self, id: &str) -> Vec<ArchivedGame> {
        let own = [ArchiveStage::Unfinished, ArchiveStage::Finished]
            .map(|stage| (self.folders.path(stage, id), stage));
        let strays = self.strays.get(id).cloned().unwrap_or_default();
        let files = own.into_iter().chain(strays);
        let games = files.filter_map(|(path, stage)| self.folders.read(&path, stage).ok());
        games.filter(|game| game.id == id).collect()
    }

    fn write_waiting(&mut self, now: Duration) {
        let mut failure = None;
        for (id, checkout) in &mut self.checkouts {
            if !checkout.is_written()
                && let Err(error) = checkout.write(id, &self.folders, &mut self.notices)
            {
                failure = Some(error);
            }
        }
        self.release_claims();
        let retry_at = now + RETRY_EVERY;
        let saving = match failure {
            Some(_) => Saving::Failing { retry_at },
            None if self.checkouts.values().all(Checkout::is_written) => Saving::UpToDate,
            None => Saving::Waiting { retry_at },
        };
        match (matches!(self.saving, Saving::Failing { .. }), failure) {
            (false, Some(failure)) => self.notices.push_back(ArchiveNotice::SaveFailed(failure)),
            (true, None) => self.notices.push_back(ArchiveNotice::SavingAgain),
            _ => {}
        }
        if saving != self.saving {
            log::debug!("archive: {:?} -> {saving:?}", self.saving);
            self.saving = saving;
        }
    }

    /// A game with an unwritten state stays claimed, so that nobody goes on from the older one.
    fn release_claims(&mut self) {
        for (id, checkout) in &mut self.checkouts {
            if !self.held.contains(id) && checkout.unwritten().is_none() {
                checkout.release();
            }
        }
    }
}

/// Of equals, it gives the first.
fn newest_of(states: Vec<ArchivedGame>) -> Option<ArchivedGame> {
    states.into_iter().reduce(|best, next| if next.is_newer_than(&best) { next } else { best })
}
