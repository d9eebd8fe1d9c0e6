//! This is the English for what both chess servers have in common.

use std::fmt;

use crate::app::core::stake::Stake;

impl fmt::Display for Stake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Forfeit => "Leaving forfeits your game on FICS.",
            Self::AdjournmentOrForfeit => "If you leave, FICS adjourns your game or calls it lost.",
            Self::RunningClock => "If you leave, your clock on Lichess runs on, and you may lose.",
        })
    }
}
