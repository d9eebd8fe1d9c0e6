//! This module changes the computer's engine, on request and for a game that is resumed.

use std::path::PathBuf;

use super::{
    computer::{ComputerNotice, ComputerSeat},
    preferences::Preferences,
    resumable::{Resumable, SavedEngine},
};
use crate::play::Seat;

/// Seats a UCI program, or else our own engine.
pub fn set_engine(
    program: Option<PathBuf>,
    seat: &mut ComputerSeat,
    preferences: &mut Preferences,
) {
    seat.set_engine(preferences.config().engines.opponent(program.as_deref()));
    preferences.set_engine_program(program);
}

/// Gives a game its own level, and its own engine unless `--engine` names one.
pub fn restore(
    game: &Resumable,
    seat: &mut ComputerSeat,
    preferences: &mut Preferences,
) -> Result<(), ComputerNotice> {
    if let (Some(level), Seat::Engine) = (game.level(), game.opponent()) {
        seat.set_level(level);
    }
    let program = match (preferences.named_engine(), game.engine()) {
        (Some(_), _) | (None, None) => return Ok(()),
        (None, Some(SavedEngine::BuiltIn)) => None,
        (None, Some(SavedEngine::Program(program))) => {
            let installed = preferences.installed_engine(program);
            Some(installed.ok_or_else(|| ComputerNotice::NotInstalled(program.to_owned()))?)
        }
    };
    if program != preferences.config().engine_program {
        set_engine(program, seat, preferences);
    }
    Ok(())
}
