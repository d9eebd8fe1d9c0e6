//! The protocol of one game can reach these things.

use super::outbox::Outbox;
use crate::play::{
    event::{Cue, PlayNotice},
    game::GameState,
    output::Outputs,
    save::Snapshot,
};

/// A game that is not shown is still served, but tells the user nothing.
pub(super) struct GameContext<'a> {
    pub game: &'a mut GameState,
    pub outbox: &'a mut Outbox,
    out: &'a mut Outputs,
    is_shown: bool,
}

impl<'a> GameContext<'a> {
    pub fn new(
        game: &'a mut GameState,
        outbox: &'a mut Outbox,
        out: &'a mut Outputs,
        is_shown: bool,
    ) -> Self {
        Self { game, outbox, out, is_shown }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn opponent_name(&self) -> String {
        self.game.opponent_name().to_owned()
    }

    pub fn notice(&mut self, notice: impl Into<PlayNotice>) {
        if self.is_shown {
            self.out.notice(notice);
        }
    }

    pub fn warn(&mut self, notice: impl Into<PlayNotice>) {
        if self.is_shown {
            self.out.warn(notice);
        }
    }

    pub fn explain(&mut self, notice: impl Into<PlayNotice>) {
        if self.is_shown {
            self.out.explain(notice);
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        if self.is_shown {
            self.out.cue(cue);
        }
    }

    pub fn cue_turn(&mut self) {
        if self.game.is_persons_turn() {
            self.cue(Cue::OurTurn);
        }
    }

    pub fn announce_return(&mut self) {
        self.notice(PlayNotice::Returned(self.opponent_name()));
        self.cue_turn();
    }

    pub fn save(&mut self, snapshot: Snapshot) {
        self.out.save(snapshot);
    }
}
