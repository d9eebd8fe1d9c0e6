//! A passed game goes from hand to hand, at one machine or by file. A change is on the disk before
//! anyone sees its result, so that neither leaving nor a full disk gives a free try.

use std::{path::PathBuf, time::Duration};

use super::{
    command::{GuessEdits, KriegspielError},
    file::GameFile,
    scene::{Advice, Finished, Scene, Table},
    services::Services,
};
use crate::{
    app::core::home::Home,
    chess::Color,
    kriegspiel::{
        Act, ActError, KriegspielFile, KriegspielView, Passing, RefereeCall, RefereedGame, Seen,
    },
    play::Cue,
};

pub const SEEN_FILE: &str = "CCHESS.KRG";

/// The file of a game by file is read this often, in case the reply has arrived.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A file that is still being copied looks damaged, so nothing is said before this many looks.
const PATIENT_LOOKS: u32 = 3;

pub struct PassedGame {
    file: GameFile,
    game: KriegspielFile,
    /// This player has the machine.
    side: Color,
    view: KriegspielView,
    is_covered: bool,
    /// This copy lacks something seen here, and the opponent has yet to be told.
    is_older: bool,
    /// This says why older copies cannot be noticed at present.
    warning: Option<KriegspielError>,
    next_look: Duration,
    /// At this many looks in a row, the file has held something that is not this game.
    strange_looks: u32,
    has_unsaved_guesses: bool,
}

impl PassedGame {
    pub fn new(file: GameFile, game: KriegspielFile, side: Color, home: &Home) -> Self {
        Self {
            is_older: load_seen(home).is_ok_and(|seen| seen.knows_more_than(&game)),
            is_covered: game.passing() == Passing::OneMachine,
            view: game.record().view(side),
            warning: None,
            next_look: Duration::ZERO,
            strange_looks: 0,
            has_unsaved_guesses: false,
            file,
            game,
            side,
        }
    }

    pub fn file(&self) -> &GameFile {
        &self.file
    }

    pub fn is_older(&self) -> bool {
        self.is_older
    }

    pub fn scene(&self) -> Scene<'_> {
        let game = self.game.record();
        if self.is_covered && game.outcome().is_none() {
            return Scene::Cover(game.turn());
        }
        let table = Table {
            side: self.side,
            view: &self.view,
            passing: self.game.passing(),
            path: &self.file.path,
            names: None,
            clocks: None,
            is_fetching: false,
            advice: self
                .warning
                .iter()
                .map(Advice::OlderCopiesUnnoticed)
                .chain(self.next_step())
                .collect(),
        };
        if game.outcome().is_some() {
            Scene::Over(Finished { table, game })
        } else {
            Scene::Playing(table)
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.is_by_file().then_some(self.next_look)
    }

    pub fn advance(&mut self, services: &mut Services) {
        if self.deadline().is_some_and(|due| due <= services.now) {
            self.next_look = services.now + LOOK_EVERY;
            self.take_up_changes(services);
        }
    }

    pub fn act(&mut self, act: Act, services: &mut Services) -> Result<(), KriegspielError> {
        self.take_up_changes(services);
        if self.is_covered {
            return Err(KriegspielError::NotNow);
        } else if self.view.outcome.is_none() && !self.view.is_to_move() {
            return Err(ActError::NotYourTurn(!self.side).into());
        }
        let is_older = self.is_older;
        self.change(services, |record| {
            if is_older {
                record.act(Act::UseOlderCopy)?;
            }
            record.act(act)
        })?;
        self.is_older = false;
        self.note_as_seen(&services.home);
        let has_failed = matches!(
            self.view.calls.last().map(|heard| &heard.call),
            Some(RefereeCall::No(_) | RefereeCall::Impossible(..))
        );
        if self.view.outcome.is_some() {
            services.cue(Cue::GameEnd);
        } else if has_failed && self.is_by_file() {
            // At one machine the opponent is within earshot, and could count the failed tries.
            services.cue(Cue::Error);
        }
        Ok(())
    }

    pub fn guess(
        &mut self,
        edits: &GuessEdits,
        services: &mut Services,
    ) -> Result<(), KriegspielError> {
        self.take_up_changes(services);
        let side = self.side;
        let edit = |record: &mut RefereedGame| {
            for (square, role) in edits {
                record.guess(side, *square, *role)?;
            }
            Ok(())
        };
        if !self.is_by_file() || self.view.is_to_move() {
            return self.change(services, edit);
        }
        // In a folder that is slow to share its files, a write now could undo the opponent's.
        let mut record = self.game.record().clone();
        edit(&mut record)?;
        self.view = record.view(side);
        *self.game.record_mut() = record;
        self.has_unsaved_guesses = true;
        Ok(())
    }

    pub fn say(&mut self, text: &str, services: &mut Services) -> Result<(), KriegspielError> {
        if !self.is_by_file() {
            return Err(KriegspielError::NotNow);
        }
        self.take_up_changes(services);
        let side = self.side;
        self.change(services, |record| record.say(side, text))
    }

    pub fn leave(mut self, services: &mut Services) {
        if self.has_unsaved_guesses {
            self.take_up_changes(services);
            // Only guesses are lost if this fails.
            let _ = self.save(services);
        }
    }

    pub fn hand_over(&mut self) -> Result<(), KriegspielError> {
        if self.game.passing() != Passing::OneMachine {
            return Err(KriegspielError::NotNow);
        }
        self.is_covered = true;
        Ok(())
    }

    pub fn uncover(&mut self, services: &mut Services) -> Result<(), KriegspielError> {
        if !self.is_covered {
            return Err(KriegspielError::NotNow);
        }
        self.is_covered = false;
        self.side = self.game.record().turn();
        self.view = self.game.record().view(self.side);
        services.cue(Cue::OurTurn);
        Ok(())
    }

    pub fn save(&mut self, services: &mut Services) -> Result<(), KriegspielError> {
        self.change(services, |_| Ok(()))
    }

    pub fn note_as_seen(&mut self, home: &Home) {
        if self.is_older {
            return;
        }
        let noted = load_seen(home).and_then(|mut seen| {
            seen.note(&self.game);
            if self.game.passing() == Passing::ByFile && self.view.outcome.is_none() {
                seen.note_side(&self.game, self.side);
            }
            Ok(home.write(&seen_path(home), seen.write().as_bytes())?)
        });
        self.warning = noted.err();
    }

    fn is_by_file(&self) -> bool {
        self.game.passing() == Passing::ByFile
    }

    /// Goes on from the file, if the opponent has added to it.
    fn take_up_changes(&mut self, services: &mut Services) {
        if !self.is_by_file() {
            return;
        }
        let Some(file) = self.file.changed(&services.home) else {
            self.strange_looks = 0;
            return;
        };
        let envelope = file.envelope().ok().flatten();
        let Some(game) = envelope.and_then(|it| self.game.continued_in(&it, self.side)) else {
            self.strange_looks = self.strange_looks.saturating_add(1);
            return;
        };
        let before = std::mem::replace(&mut self.view, game.record().view(self.side));
        self.is_older = load_seen(&services.home).is_ok_and(|seen| seen.knows_more_than(&game));
        (self.file, self.game, self.strange_looks) = (file, game, 0);
        self.note_as_seen(&services.home);
        if self.view.outcome != before.outcome {
            services.cue(Cue::GameEnd);
        } else if self.view.is_to_move() && !before.is_to_move() {
            services.cue(Cue::OurTurn);
        }
    }

    fn change(
        &mut self,
        services: &mut Services,
        change: impl FnOnce(&mut RefereedGame) -> Result<(), ActError>,
    ) -> Result<(), KriegspielError> {
        let mut game = self.game.clone();
        change(game.record_mut())?;
        let bytes = game.write(&mut services.entropy).map_err(|error| self.file.blame(error))?;
        let replaced = self.file.replace(&services.home, bytes);
        replaced.map_err(|why| KriegspielError::NotSaved(Box::new(why)))?;
        self.view = game.record().view(self.side);
        self.game = game;
        self.has_unsaved_guesses = false;
        Ok(())
    }

    fn next_step(&self) -> Option<Advice<'_>> {
        let is_by_file = self.is_by_file();
        if self.strange_looks >= PATIENT_LOOKS {
            Some(Advice::NotTheReply(&self.file.path))
        } else if self.view.outcome.is_some() {
            is_by_file.then_some(Advice::SendEnd(&self.file.path))
        } else if self.view.is_to_move() {
            Advice::on_turn(&self.view)
        } else if is_by_file {
            Some(Advice::SendFile(&self.file.path, !self.side))
        } else {
            Some(Advice::HandOver(!self.side))
        }
    }
}

fn seen_path(home: &Home) -> PathBuf {
    home.folder.join(SEEN_FILE)
}

/// The file is read afresh each time, since another copy of the program may have added to it.
pub fn load_seen(home: &Home) -> Result<Seen, KriegspielError> {
    let path = seen_path(home);
    if !home.has(&path) {
        return Ok(Seen::default());
    }
    Seen::read(&home.read(&path)?).map_err(KriegspielError::BadSeenFile)
}
