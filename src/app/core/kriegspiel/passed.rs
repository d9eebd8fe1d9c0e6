//! A passed game goes from hand to hand, at one machine or by file. A change is on the disk before
//! anyone sees its result, so that neither leaving nor a full disk gives a free try.
//!
//! A shared folder has no locks, and may lag by minutes. So only the player whose turn it is writes
//! the game's file, and all else goes to the player's own copy.

use std::{path::PathBuf, time::Duration};

use super::{
    command::{GuessEdits, KriegspielError},
    file::GameFile,
    own_copy,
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
    /// This says why older copies cannot be noticed, or made good, at present.
    warning: Option<KriegspielError>,
    next_look: Duration,
    /// At this many looks in a row, the file has held something that is not this game.
    strange_looks: u32,
    /// At this many there has been no file.
    vain_looks: u32,
    /// The file lacks a move or the end, and has this side to move.
    gone_back_to: Option<Color>,
}

impl PassedGame {
    /// The game goes on from the player's own copy, if that has more than the file.
    pub fn new(file: GameFile, game: KriegspielFile, side: Color, services: &Services) -> Self {
        let home = &services.home;
        let own = own_copy::read(home, game.id(), side).and_then(|it| game.open_other_state(&it));
        let game = own.and_then(|own| own.joined_with(&game, side)).unwrap_or(game);
        Self {
            is_older: load_seen(home).is_ok_and(|seen| seen.knows_more_than(&game)),
            is_covered: game.passing() == Passing::OneMachine,
            view: game.record().view(side),
            warning: None,
            next_look: services.now + LOOK_EVERY,
            strange_looks: 0,
            vain_looks: 0,
            gone_back_to: turn_if_behind(&file, &game),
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
                .chain(self.held_messages())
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
            // No move can follow the end, so none can be lost to this.
            if self.view.outcome.is_some()
                && self.gone_back_to == Some(self.side)
                && let Err(error) = self.save(services)
            {
                log::debug!("kriegspiel: the file stays without the end: {error:?}");
            }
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
            // A message that came with a failed try would tell the opponent of it.
            if record.would_end_turn(act) {
                record.release_messages();
            }
            if is_older {
                record.act(Act::UseOlderCopy)?;
            }
            record.act(act)
        })?;
        self.is_older = false;
        self.remember(services);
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
        self.change_aside(services, |record| {
            for (square, role) in edits {
                record.guess(side, *square, *role)?;
            }
            Ok(())
        })
    }

    pub fn say(&mut self, text: &str, services: &mut Services) -> Result<(), KriegspielError> {
        if !self.is_by_file() {
            return Err(KriegspielError::NotNow);
        }
        self.take_up_changes(services);
        let side = self.side;
        self.change_aside(services, |record| record.say(side, text))
    }

    /// Puts our move back into a file that has lost it. By that file it is our turn. A file that
    /// is gone is written anew.
    pub fn resend(&mut self, services: &mut Services) -> Result<(), KriegspielError> {
        self.take_up_changes(services);
        let lacks_our_move = self.gone_back_to == Some(self.side) && self.strange_looks == 0;
        if !lacks_our_move && self.vain_looks == 0 {
            return Err(KriegspielError::NothingToResend);
        }
        self.save(services)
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

    /// Notes in the home folder how far the game has got.
    pub fn remember(&mut self, services: &mut Services) {
        if self.is_older {
            return;
        }
        let home = &services.home;
        let noted = load_seen(home).and_then(|mut seen| {
            seen.note(&self.game);
            if self.game.passing() == Passing::ByFile && self.view.outcome.is_none() {
                seen.note_side(&self.game, self.side);
            }
            Ok(home.write(&seen_path(home), seen.write().as_bytes())?)
        });
        let kept = if self.is_by_file() { self.keep(&self.game, services) } else { Ok(()) };
        self.warning = noted.and(kept).err();
    }

    fn keep(&self, game: &KriegspielFile, services: &mut Services) -> Result<(), KriegspielError> {
        let bytes = game.write(&mut services.entropy).map_err(|error| self.file.blame(error))?;
        Ok(services.home.write(&own_copy::path(&services.home, game.id(), self.side), &bytes)?)
    }

    fn is_by_file(&self) -> bool {
        self.game.passing() == Passing::ByFile
    }

    /// Goes on from the file, if the opponent has added to it. An older one takes nothing back.
    fn take_up_changes(&mut self, services: &mut Services) {
        if !self.is_by_file() {
            return;
        }
        let is_there = services.home.has(&self.file.path);
        self.vain_looks = if is_there { 0 } else { self.vain_looks.saturating_add(1) };
        let Some(file) = self.file.changed(&services.home) else {
            self.strange_looks = 0;
            return;
        };
        let envelope = file.envelope().ok().flatten();
        let found = envelope.and_then(|it| self.game.open_other_state(&it));
        let Some(game) = found.and_then(|it| self.game.joined_with(&it, self.side)) else {
            self.strange_looks = self.strange_looks.saturating_add(1);
            return;
        };
        let before = std::mem::replace(&mut self.view, game.record().view(self.side));
        self.is_older = load_seen(&services.home).is_ok_and(|seen| seen.knows_more_than(&game));
        self.gone_back_to = turn_if_behind(&file, &game);
        (self.file, self.game, self.strange_looks) = (file, game, 0);
        self.remember(services);
        if self.view.outcome != before.outcome {
            services.cue(Cue::GameEnd);
        } else if self.view.is_to_move() && !before.is_to_move() {
            services.cue(Cue::OurTurn);
        }
    }

    /// Makes a change that is no act. By file it stays in the own copy until our next try.
    fn change_aside(
        &mut self,
        services: &mut Services,
        change: impl FnOnce(&mut RefereedGame) -> Result<(), ActError>,
    ) -> Result<(), KriegspielError> {
        if !self.is_by_file() {
            return self.change(services, change);
        }
        let mut game = self.game.clone();
        change(game.record_mut())?;
        self.keep(&game, services).map_err(|why| KriegspielError::NotSaved(Box::new(why)))?;
        self.view = game.record().view(self.side);
        self.game = game;
        Ok(())
    }

    /// Makes a change, and writes the game's file.
    fn change(
        &mut self,
        services: &mut Services,
        change: impl FnOnce(&mut RefereedGame) -> Result<(), ActError>,
    ) -> Result<(), KriegspielError> {
        let mut game = self.game.clone();
        change(game.record_mut())?;
        let bytes = game.without_held_messages().write(&mut services.entropy);
        let bytes = bytes.map_err(|error| self.file.blame(error))?;
        let replaced = self.file.replace(&services.home, bytes);
        replaced.map_err(|why| KriegspielError::NotSaved(Box::new(why)))?;
        self.view = game.record().view(self.side);
        self.game = game;
        (self.gone_back_to, self.vain_looks) = (None, 0);
        Ok(())
    }

    fn held_messages(&self) -> impl Iterator<Item = Advice<'_>> {
        let is_going_on = self.view.outcome.is_none();
        let texts = is_going_on.then(|| self.game.record().held_texts(self.side));
        texts.into_iter().flatten().map(Advice::HeldMessage)
    }

    fn next_step(&self) -> Option<Advice<'_>> {
        let is_by_file = self.is_by_file();
        if self.strange_looks >= PATIENT_LOOKS {
            Some(Advice::NotTheReply(&self.file.path))
        } else if self.vain_looks >= PATIENT_LOOKS && !self.view.is_to_move() {
            Some(Advice::FileIsGone(&self.file.path))
        } else if self.view.outcome.is_some() {
            is_by_file.then_some(Advice::SendEnd(&self.file.path))
        } else if self.view.is_to_move() {
            Advice::on_turn(&self.view)
        } else if self.gone_back_to == Some(self.side) {
            Some(Advice::FileLacksOurMove(&self.file.path))
        } else if self.gone_back_to.is_some() {
            Some(Advice::FileLacksTheirMove(&self.file.path, !self.side))
        } else if is_by_file {
            Some(Advice::SendFile(&self.file.path, !self.side))
        } else {
            Some(Advice::HandOver(!self.side))
        }
    }
}

/// Returns whose turn the file has, if it lacks a move of the game, or its end.
fn turn_if_behind(file: &GameFile, game: &KriegspielFile) -> Option<Color> {
    let (envelope, record) = (file.envelope().ok()??, game.record());
    if envelope.plies() < record.plies() || record.outcome().is_some() {
        envelope.turn()
    } else {
        None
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
