//! The computer takes each of its turns in a job, and is given only its own clues.

use std::time::Duration;

use super::services::Services;
use crate::{
    chess::Color,
    kriegspiel::{Act, Clues, KriegspielComputer, KriegspielLevel, RefereedGame},
    pc::job::Task,
    play::kriegspiel::RefereeEnd,
};

pub struct ComputerOpponent {
    pub level: KriegspielLevel,
    pub seed: u64,
    /// It keeps what the computer has worked out so far.
    player: KriegspielComputer,
    thinking: Option<Task<(KriegspielComputer, Vec<Act>)>>,
}

impl ComputerOpponent {
    pub fn new(level: KriegspielLevel, seed: u64) -> Self {
        Self { level, seed, player: KriegspielComputer::new(level, seed), thinking: None }
    }

    pub fn advance(&mut self, end: &mut RefereeEnd, side: Color, services: &mut Services) {
        if let Some((player, acts)) = self.thinking.as_ref().and_then(Task::poll) {
            (self.player, self.thinking) = (player, None);
            carry_out(&acts, end, side, services.now);
        }
        let game = end.game();
        if game.outcome().is_some() || game.turn() != side {
            self.thinking = None;
        } else if self.thinking.is_none() {
            let (mut player, game) = (self.player.clone(), game.clone());
            self.thinking = Some(services.spawn(move |worker| {
                let acts = take_turn(&mut player, game, &|| worker.should_stop());
                worker.report((player, acts));
            }));
        }
    }
}

/// The whole turn is tried before a copy of the referee, so that its tries cost one save.
fn take_turn(
    player: &mut KriegspielComputer,
    mut game: RefereedGame,
    should_stop: &dyn Fn() -> bool,
) -> Vec<Act> {
    let (side, mut acts) = (game.turn(), Vec::new());
    while game.outcome().is_none() && game.turn() == side {
        let chosen =
            Clues::of(&game.view(side)).and_then(|clues| player.next_act(&clues, should_stop));
        match chosen {
            Some(act) if game.act(act).is_ok() => acts.push(act),
            // A turn that never ended would hold up the game for good.
            _ => return [acts, vec![Act::Resign]].concat(),
        }
    }
    acts
}

fn carry_out(acts: &[Act], end: &mut RefereeEnd, side: Color, now: Duration) {
    for act in acts {
        // The user may have resigned meanwhile, or a flag may have fallen.
        if end.act(now, side, *act).is_err() {
            return;
        }
    }
}
