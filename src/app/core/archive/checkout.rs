//! A checkout is one game that this copy of the program has in memory, and guards its writing.

use std::collections::VecDeque;

use super::{
    folders::{Folders, Occupant, Written},
    game::{ArchiveStage, ArchivedGame, continues, covers},
    notice::{ArchiveNotice, DiskFailure},
};
use crate::pc::disk::Claim;

/// Taking back a move and its answer is a correction. What goes back further is set aside first.
pub const CORRECTION_PLIES: usize = 2;

#[derive(Default)]
pub struct Checkout {
    /// Ours comes from this stored state, the last one that we read or wrote.
    base: Option<ArchivedGame>,
    unwritten: Option<ArchivedGame>,
    last_written: Option<Written>,
    /// This is the highest revision that the game is known to have had.
    revision: u64,
    takeback: Takeback,
    /// These states have moves that the game no longer has, and wait for files of their own.
    dropped: VecDeque<Occupant>,
    claim: Option<Claim>,
}

/// Several short takebacks in a row count as one long one.
#[derive(Default)]
enum Takeback {
    #[default]
    None,
    From(Box<ArchivedGame>),
    SetAside,
}

impl Checkout {
    /// Returns our latest state, written or not.
    pub fn latest(&self) -> Option<&ArchivedGame> {
        self.unwritten.as_ref().or(self.base.as_ref())
    }

    pub fn unwritten(&self) -> Option<&ArchivedGame> {
        self.unwritten.as_ref()
    }

    pub fn is_written(&self) -> bool {
        self.unwritten.is_none() && self.dropped.is_empty()
    }

    /// Returns the states whose moves or result would be lost if the program ended now.
    pub fn at_risk(&self) -> impl Iterator<Item = &ArchivedGame> {
        let unwritten = self.unwritten.iter().filter(|game| !self.base_covers(game));
        self.dropped.iter().filter_map(Occupant::game).chain(unwritten)
    }

    pub fn is_claimed(&self) -> bool {
        self.claim.is_some()
    }

    /// Returns false if another copy of the program has the game.
    pub fn claim(&mut self, id: &str, folders: &Folders) -> bool {
        if self.claim.is_none() {
            match folders.claim(id) {
                Ok(Some(claim)) => self.claim = Some(claim),
                Ok(None) => return false,
                // Where nothing can be locked, the comparison in `write` is the only guard.
                Err(_) => {}
            }
        }
        true
    }

    pub fn release(&mut self) {
        self.claim = None;
    }

    /// Goes on from a stored state.
    pub fn rebase(&mut self, stored: ArchivedGame, highest_revision: u64) {
        self.revision = self.revision.max(highest_revision);
        self.base = Some(stored);
        self.takeback = Takeback::None;
    }

    pub fn is_overtaken_by(&self, stored: &ArchivedGame) -> bool {
        self.base.as_ref().is_none_or(|base| stored.overtakes(base))
    }

    /// Takes the game's next state, to be written by `write`.
    pub fn update(&mut self, mut game: ArchivedGame) {
        self.revision = self.revision.saturating_add(1);
        game.stamp(self.revision);
        self.watch_takeback(&game);
        self.unwritten = Some(game);
    }

    /// Writes what is waiting. While another copy has the game, our state goes on waiting.
    pub fn write(
        &mut self,
        id: &str,
        folders: &Folders,
        notices: &mut VecDeque<ArchiveNotice>,
    ) -> Result<(), DiskFailure> {
        let may_write = self.claim(id, folders);
        let occupants = folders.occupants(id, self.last_written.as_ref())?;
        if let Some(newer) =
            occupants.iter().filter_map(Occupant::game).find(|game| self.is_overtaken_by(game))
        {
            self.give_way_to(newer, notices);
        }
        while let Some(dropped) = self.dropped.front() {
            notices.push_back(ArchiveNotice::MovesKept(folders.set_aside(id, dropped)?));
            self.dropped.pop_front();
        }
        let (Some(game), true) = (&self.unwritten, may_write) else { return Ok(()) };
        for occupant in &occupants {
            let is_covered =
                |old: &ArchivedGame| self.base_covers(old) || covers(&game.saved, &old.saved);
            if !occupant.game().is_some_and(is_covered) {
                notices.push_back(ArchiveNotice::MovesKept(folders.set_aside(id, occupant)?));
            }
        }
        self.last_written = Some(folders.write(game)?);
        self.base = self.unwritten.take();
        Ok(())
    }

    /// Withdraws our unwritten state, and keeps any moves that only it has.
    fn give_way_to(&mut self, newer: &ArchivedGame, notices: &mut VecDeque<ArchiveNotice>) {
        let Some(ours) = self.unwritten.take() else { return };
        log::debug!("archive: {} is overtaken by revision {:?}", ours.id, newer.revision());
        notices.push_back(ArchiveNotice::Overtaken(ours.id.clone()));
        if !self.base_covers(&ours) && !covers(&newer.saved, &ours.saved) {
            self.dropped.push_back(Occupant::Game(Box::new(ours)));
        }
    }

    fn base_covers(&self, game: &ArchivedGame) -> bool {
        let is_covered = |base: &ArchivedGame| covers(&base.saved, &game.saved);
        game.stage == ArchiveStage::Blank || self.base.as_ref().is_some_and(is_covered)
    }

    fn watch_takeback(&mut self, next: &ArchivedGame) {
        let Some(last) = self.latest() else { return };
        let (before, after) = (&last.saved.game, &next.saved.game);
        if continues(after, before) {
            if after.plies().len() > before.plies().len() {
                self.takeback = Takeback::None;
            }
            return;
        }
        let longest = match &self.takeback {
            Takeback::None => Box::new(last.clone()),
            Takeback::From(longest) => longest.clone(),
            Takeback::SetAside => return,
        };
        let moves = longest.saved.game.moves().zip(after.moves());
        let shared = moves.take_while(|(old, new)| old == new).count();
        self.takeback = if longest.saved.game.plies().len() - shared > CORRECTION_PLIES {
            self.dropped.push_back(Occupant::Game(longest));
            Takeback::SetAside
        } else if shared < after.plies().len() {
            Takeback::None
        } else {
            Takeback::From(longest)
        };
    }
}
