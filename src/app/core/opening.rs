//! The command line decides what the program does first.

use super::{
    computer::{ComputerConfig, ComputerSeat},
    config::{Config, Meeting, Opening},
    next_game::{Against, NewGame},
    resumable::Resumable,
};
use crate::{chess::Game, conference::Peer, engine::Level, play::Seat};

/// Returns the game that begins at once, with no opponent to be met on a line.
pub fn first_game(config: &Config) -> Option<NewGame> {
    let (against, game) = match &config.opening {
        Opening::Computer(game) if !config.is_unattended() => (Against::Computer, game),
        Opening::Hotseat(game) => (Against::Friend, game),
        Opening::Demo(game) => (Against::DemoCable, game),
        _ => return None,
    };
    Some(NewGame { against, game: game.clone() })
}

/// Says whether this run is one that the game could go on in. The start dialog lists the others.
pub fn is_worth_offering(game: &Resumable, config: &Config, our_id: &str) -> bool {
    let snapshot = game.snapshot();
    let same_start = |asked: &Game| asked.start() == snapshot.game.start();
    match &config.opening {
        _ if config.guest => false,
        Opening::Computer(_) if config.is_unattended() => {
            game.is_on_a_line_as(Seat::Engine, our_id) && !snapshot.is_adjourned()
        }
        Opening::Board if config.line.is_some() => game.is_on_a_line_as(Seat::Person, our_id),
        Opening::Board => !snapshot.is_adjourned() || config.scripted,
        Opening::Computer(asked) => game.opponent() == Seat::Engine && same_start(asked),
        Opening::Hotseat(asked) => game.opponent() == Seat::Person && same_start(asked),
        Opening::Demo(_) | Opening::File(_) | Opening::Kriegspiel(_) => false,
    }
}

/// Seats the computer, which awaits opponents by itself if it is left unattended.
pub fn seat_computer(config: &Config, level: Level, seed: u64) -> ComputerSeat {
    let awaits = match &config.meeting {
        _ if !config.is_unattended() => None,
        Some(Meeting::Start(_) | Meeting::Seek(_) | Meeting::Watch(_)) => None,
        Some(Meeting::Await(peer)) => Some(peer.clone()),
        None => Some(Peer::Anyone),
    };
    ComputerSeat::new(ComputerConfig {
        engine: config.engine.clone(),
        level,
        takes_its_time: !config.headless && !config.scripted,
        awaits,
        seed,
    })
}
