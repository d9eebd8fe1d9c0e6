//! A passed game goes from hand to hand, at one machine or by file. A change is on the disk before
//! anyone sees its result, so that neither leaving nor a full disk gives a free try.

use std::path::PathBuf;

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
}

impl PassedGame {
    pub fn new(file: GameFile, game: KriegspielFile, side: Color, home: &Home) -> Self {
        Self {
            is_older: load_seen(home).is_ok_and(|seen| seen.knows_more_than(&game)),
            is_covered: game.passing() == Passing::OneMachine,
            view: game.record().view(side),
            warning: None,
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

    pub fn act(&mut self, act: Act, services: &mut Services) -> Result<(), KriegspielError> {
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
        } else if has_failed && self.game.passing() == Passing::ByFile {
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
        let side = self.side;
        self.change(services, |record| {
            for (square, role) in edits {
                record.guess(side, *square, *role)?;
            }
            Ok(())
        })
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
        Ok(())
    }

    fn next_step(&self) -> Option<Advice<'_>> {
        let is_by_file = self.game.passing() == Passing::ByFile;
        if self.view.outcome.is_some() {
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
