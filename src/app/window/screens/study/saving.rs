//! The open game is saved in a job, since its file may be large. The user can go on meanwhile.

use super::{open_game::OpenGame, popup::Departure};
use crate::{
    app::{
        core::library::{Destination, GameTable, Location, SaveFailure, Study, Written},
        window::{
            message::{ScreenError, ScreenNotice},
            screen::Context,
        },
    },
    formats::GameRecord,
    pc::job::Task,
};

/// Work that nobody could be asked about is added to this file of the home.
const RESCUE_FILE: &str = "UNSAVED.PGN";

pub struct Saving {
    task: Task<Result<Written, SaveFailure>>,
    destination: Destination,
    /// This is the game as it is being saved, and the study's version at that time.
    record: GameRecord,
    version: u64,
    /// The user has asked to go here, and does so once the game is saved.
    departure: Option<Departure>,
}

impl Saving {
    pub fn start(destination: Destination, study: &Study, cx: &mut Context) -> Self {
        let record = study.to_record();
        let task = cx.spawn({
            let (destination, record) = (destination.clone(), record.clone());
            let home = cx.home().clone();
            move |worker| worker.report(destination.write(&record, &home))
        });
        Self { task, destination, record, version: study.version(), departure: None }
    }

    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    pub fn departure(&self) -> Option<Departure> {
        self.departure
    }

    pub fn depart_afterwards(&mut self, departure: Departure) {
        self.departure = Some(departure);
    }

    /// Returns the result once there is one. The game and the table then know where the game is.
    pub fn poll(
        &self,
        game: &mut OpenGame,
        table: &mut GameTable,
    ) -> Option<Result<(), SaveFailure>> {
        let record = || self.record.clone();
        match self.task.poll()? {
            Ok(Written::InPlace(saved)) => table.note_replaced(game.index(), record(), &saved),
            Ok(Written::AtEnd(span)) => {
                table.relocate(game.index(), record(), Location::File(span))
            }
            Err(failure) => return Some(Err(failure)),
        }
        game.study_mut().mark_saved(self.version);
        Some(Ok(()))
    }
}

/// Saves at once, because the screen is closing and perhaps the program too.
pub fn rescue(study: &mut Study, cx: &mut Context) {
    let destination = Destination::EndOf(cx.home().resolve(RESCUE_FILE));
    match destination.write(&study.to_record(), cx.home()) {
        Ok(_) => {
            study.mark_saved(study.version());
            cx.notice(ScreenNotice::StudyRescued { name: RESCUE_FILE.to_owned() });
        }
        Err(failure) => cx.complain(ScreenError::StudyUnsaved(failure)),
    }
}
