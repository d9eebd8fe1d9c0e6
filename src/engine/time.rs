//! This module decides how long to think about one move.

use std::time::Duration;

/// A game without a time control's end is assumed to last this many more moves.
const MOVES_LEFT: u32 = 24;
/// This is kept back for the move's way to the other clock.
const OVERHEAD: Duration = Duration::from_millis(50);
/// This keeps the arithmetic far from overflow.
const LONGEST_CLOCK: Duration = Duration::from_secs(365 * 24 * 3600);

/// This is the clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLeft {
    pub remaining: Duration,
    pub increment: Duration,
    /// More time is added after this many moves, if ever.
    pub moves_to_go: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// An ordinary move should take this long. Without it, the search uses all of `limit`.
    pub aim: Option<Duration>,
    /// The search is cut off here.
    pub limit: Duration,
}

impl Budget {
    pub const fn exactly(limit: Duration) -> Self {
        Self { aim: None, limit }
    }

    /// Allows no more than `limit`, and less for an obvious move.
    pub fn within(limit: Duration) -> Self {
        Self { aim: Some(limit), limit }
    }

    /// Returns the tighter of the two.
    pub fn min(self, other: Self) -> Self {
        let aim = self.aim.into_iter().chain(other.aim).min();
        Self { aim, limit: self.limit.min(other.limit) }
    }
}

impl From<TimeLeft> for Budget {
    fn from(time_left: TimeLeft) -> Self {
        let remaining = time_left.remaining.min(LONGEST_CLOCK);
        let usable = remaining.saturating_sub(OVERHEAD).max(remaining / 8);
        let moves =
            time_left.moves_to_go.map_or(MOVES_LEFT, |moves| moves.clamp(1, 2 * MOVES_LEFT));
        let share = usable / moves + time_left.increment.min(LONGEST_CLOCK) * 3 / 4;
        let limit = (share * 3).min(if moves == 1 { usable * 4 / 5 } else { usable / 2 });
        Self { aim: Some(share.min(limit)), limit }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_budget_reaches_the_flag() {
        let times = [1, 30, 51, 1_000, 300_000, u64::MAX].map(Duration::from_millis);
        for remaining in times {
            for increment in times {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let budget = Budget::from(TimeLeft { remaining, increment, moves_to_go });
                    assert!(budget.limit < remaining && budget.aim <= Some(budget.limit));
                }
            }
        }
    }

    #[test]
    fn a_long_game_without_increment_never_runs_out() {
        let mut time_left = TimeLeft { remaining: Duration::from_secs(60), ..TimeLeft::default() };
        for _ in 0..100 {
            time_left.remaining -= Budget::from(time_left).aim.unwrap();
        }
        assert!(time_left.remaining > Duration::from_millis(500));
    }
}
