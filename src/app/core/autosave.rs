//! The autosave keeps the open games in the archive, and gives them back in their newest state.

use std::time::Duration;

use super::{
    archive::{Archive, ArchiveNotice, ArchiveStage, ArchivedGame, OpenError},
    home::Home,
    resumable::{Resumable, Surroundings},
};
use crate::{
    chess::Game,
    formats::sav::SavedGame,
    play::{FieldError, Games, Snapshot},
};

/// Only the latest unfinished games are listed, so that a start stays quick.
const MOST_LISTED: usize = 50;

pub struct Autosave {
    archive: Archive,
    /// This game is on the board. Other copies of the program keep off it.
    in_hand: Option<String>,
    /// The user is being asked about this game, so other copies keep off it too.
    offered: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResumeError {
    Open(OpenError),
    Unplayable { id: String, error: FieldError },
}

impl Autosave {
    pub fn new(home: Home) -> Self {
        Self { archive: Archive::new(home), in_hand: None, offered: None }
    }

    /// Stores a snapshot that `Games` has put out. A game that is not `resumable` counts as
    /// finished.
    pub fn save(
        &mut self,
        now: Duration,
        snapshot: Snapshot,
        games: &Games,
        surroundings: &Surroundings,
        resumable: bool,
    ) {
        let id = snapshot.id();
        let stage = if snapshot.is_local() && snapshot.game == Game::default() {
            ArchiveStage::Blank
        } else if snapshot.is_unfinished() && resumable {
            ArchiveStage::Unfinished
        } else {
            ArchiveStage::Finished
        };
        self.set_in_hand(games.snapshot(now).map(|in_hand| in_hand.id()));
        let saved = match self.archive.latest(&id) {
            Some(earlier) if self.in_hand.as_ref() != Some(&id) => {
                Resumable::put_aside(snapshot, surroundings.time, &earlier.saved).to_save()
            }
            _ => self.to_save(snapshot, surroundings),
        };
        self.archive.store(now, ArchivedGame { id, stage, saved });
    }

    /// Returns the shown game as it would be stored, for saving it by name.
    pub fn to_save(&self, snapshot: Snapshot, surroundings: &Surroundings) -> SavedGame {
        let earlier = self.archive.latest(&snapshot.id()).map(|game| &game.saved);
        Resumable::in_hand(snapshot, surroundings, earlier).to_save()
    }

    /// Returns the games that can go on here, the latest first, and what is wrong with any others.
    pub fn unfinished(&mut self, games: &Games) -> (Vec<Resumable>, Vec<ResumeError>) {
        let (mut resumable, mut errors) = (Vec::new(), Vec::new());
        for game in self.archive.list(ArchiveStage::Unfinished, MOST_LISTED) {
            let is_playing = games.phase().in_game() && self.in_hand.as_ref() == Some(&game.id);
            if is_playing || self.archive.is_open_elsewhere(&game.id) {
                continue;
            }
            match read(&game) {
                Ok(game) if game.snapshot().is_unfinished() => resumable.push(game),
                Ok(_) => {}
                Err(error) => errors.push(error),
            }
        }
        (resumable, errors)
    }

    /// Fails if another copy of the program has the game open.
    pub fn check_free(&self, id: &str) -> Result<(), ResumeError> {
        if self.archive.is_open_elsewhere(id) {
            return Err(ResumeError::Open(OpenError::Elsewhere));
        }
        Ok(())
    }

    /// Gives the newest state of a game, for `Games` to resume. `Games` drops its own.
    pub fn open(
        &mut self,
        now: Duration,
        id: &str,
        games: &mut Games,
    ) -> Result<Resumable, ResumeError> {
        let game = self.read_afresh(now, id, games)?;
        self.set_in_hand(Some(id.to_owned()));
        Ok(game)
    }

    /// Has `Games` ask whether to go on with a game.
    pub fn offer(&mut self, now: Duration, id: &str, games: &mut Games) -> Result<(), ResumeError> {
        self.withdraw_offer(games);
        let game = self.read_afresh(now, id, games)?;
        games.ask_to_resume(now, game.snapshot().clone());
        self.offered = Some(id.to_owned());
        Ok(())
    }

    /// Call it when `Games` has had the answer. It gives the game that was offered, if one was.
    pub fn settle_offer(&mut self, now: Duration, yes: bool) -> Option<Resumable> {
        let id = self.offered.take()?;
        let mut game = self.archive.latest(&id)?.clone();
        let answered = read(&game).ok();
        if yes {
            self.set_in_hand(Some(id));
        } else {
            Resumable::mark_declined(&mut game.saved);
            self.archive.store(now, game);
            self.release(&id);
        }
        answered
    }

    /// Closes the question unanswered, because the user has turned to another game.
    pub fn withdraw_offer(&mut self, games: &mut Games) {
        if let Some(id) = self.offered.take() {
            games.forget(&id);
            self.release(&id);
        }
    }

    /// Answers `Games` when an opponent has called for a game, finished or not.
    pub fn recall(&mut self, now: Duration, id: &str, games: &mut Games) {
        let snapshot = match self.archive.fetch(now, id) {
            Some(game) if game.stage == ArchiveStage::Finished || self.check_free(id).is_ok() => {
                read(&game).ok().map(|game| game.snapshot().clone())
            }
            _ => None,
        };
        games.recall(now, id, snapshot);
    }

    /// Has `Games` drop each game that another copy has taken further. Call it, with all outputs
    /// carried out, before `Games` acts on a game that is not being played.
    pub fn drop_outdated(&mut self, games: &mut Games) {
        for id in self.archive.outdated(games.game_ids()) {
            self.drop_game(&id, games);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.archive.deadline()
    }

    pub fn advance(&mut self, now: Duration) {
        self.archive.advance(now);
    }

    /// Tries any failed save again, and says whether ending now would lose nothing.
    pub fn flush(&mut self, now: Duration) -> bool {
        self.archive.flush(now)
    }

    pub fn close(&mut self, now: Duration) {
        self.archive.close(now);
    }

    /// A game that the notice calls overtaken is dropped from the open games.
    pub fn poll_notice(&mut self, games: &mut Games) -> Option<ArchiveNotice> {
        let notice = self.archive.poll_notice()?;
        if let ArchiveNotice::Overtaken(id) = &notice {
            self.drop_game(id, games);
        }
        Some(notice)
    }

    fn read_afresh(
        &mut self,
        now: Duration,
        id: &str,
        games: &mut Games,
    ) -> Result<Resumable, ResumeError> {
        let game = self.archive.open(now, id).map_err(ResumeError::Open)?;
        games.forget(id);
        let game = read(&game);
        if game.is_err() {
            self.release(id);
        }
        game
    }

    fn drop_game(&mut self, id: &str, games: &mut Games) {
        log::debug!("autosave: {id} is outdated, and is dropped from memory");
        games.forget(id);
        self.in_hand.take_if(|held| held == id);
        self.offered.take_if(|held| held == id);
        self.release(id);
    }

    fn set_in_hand(&mut self, id: Option<String>) {
        if let Some(id) = &id {
            self.archive.hold(id);
        }
        if let Some(old) = std::mem::replace(&mut self.in_hand, id) {
            self.release(&old);
        }
    }

    /// Lets other copies have the game, unless it is still shown or offered.
    fn release(&mut self, id: &str) {
        if self.in_hand.as_deref() != Some(id) && self.offered.as_deref() != Some(id) {
            self.archive.release(id);
        }
    }
}

fn read(game: &ArchivedGame) -> Result<Resumable, ResumeError> {
    Resumable::read(game).map_err(|error| ResumeError::Unplayable { id: game.id.clone(), error })
}
