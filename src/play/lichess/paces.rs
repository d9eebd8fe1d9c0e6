//! The Board API allows these time controls.

use std::time::Duration;

use super::notice::LichessRefusal;
use crate::play::{game::TimeControl, lobby::Pace};

/// Lichess sorts a clock by its base and this many increments.
const EXPECTED_MOVES: u32 = 40;
const SHORTEST_BLITZ: Duration = Duration::from_secs(180);
const SHORTEST_RAPID: Duration = Duration::from_secs(480);
const LONGEST_BASE: u64 = 10_800;
const ODD_BASES: [u64; 4] = [15, 30, 45, 90];
const LONGEST_SEEK_INCREMENT: u64 = 180;
const LONGEST_CHALLENGE_INCREMENT: u64 = 60;
const DAYS: [u8; 7] = [1, 2, 3, 5, 7, 10, 14];
/// These are Lichess's own usual clocks, in minutes and seconds, where opponents are found soonest.
const USUAL: [(u64, u64); 9] =
    [(10, 0), (10, 5), (15, 10), (30, 0), (30, 20), (3, 0), (3, 2), (5, 0), (5, 3)];

pub const COMPUTER_LEVELS: u8 = 8;
/// A seek that names no clock gets this one.
pub const DEFAULT_SEEK: Pace = minutes_and_seconds(USUAL[0]);

const fn minutes_and_seconds((minutes, seconds): (u64, u64)) -> Pace {
    clock(Duration::from_secs(minutes * 60), Duration::from_secs(seconds))
}

pub const fn clock(base: Duration, increment: Duration) -> Pace {
    Pace::Clock(TimeControl { base, increment })
}

pub fn for_seeks() -> Vec<Pace> {
    let mut paces = for_challenges();
    paces.retain(|pace| check_seek(*pace).is_ok());
    paces
}

/// These are for Lichess's computer too.
pub fn for_challenges() -> Vec<Pace> {
    let clocks = USUAL.into_iter().map(minutes_and_seconds);
    clocks.chain(DAYS.map(Pace::DaysPerMove)).chain([Pace::Untimed]).collect()
}

pub fn check_seek(pace: Pace) -> Result<(), LichessRefusal> {
    if pace == Pace::Untimed || is_shorter(pace, SHORTEST_RAPID) {
        return Err(LichessRefusal::SeekTooFast);
    }
    check_steps(pace, LONGEST_SEEK_INCREMENT)
}

pub fn check_challenge(pace: Pace) -> Result<(), LichessRefusal> {
    if is_bullet(pace) {
        return Err(LichessRefusal::ChallengeTooFast);
    }
    check_steps(pace, LONGEST_CHALLENGE_INCREMENT)
}

pub fn is_bullet(pace: Pace) -> bool {
    is_shorter(pace, SHORTEST_BLITZ)
}

fn is_shorter(pace: Pace, limit: Duration) -> bool {
    pace.clock().is_some_and(|clock| clock.base + clock.increment * EXPECTED_MOVES < limit)
}

fn check_steps(pace: Pace, longest_increment: u64) -> Result<(), LichessRefusal> {
    match pace {
        Pace::Clock(TimeControl { base, increment }) => {
            let is_whole = base.subsec_nanos() == 0 && increment.subsec_nanos() == 0;
            let base = base.as_secs();
            let is_listed = (base % 60 == 0 && base <= LONGEST_BASE) || ODD_BASES.contains(&base);
            if is_whole && is_listed && increment.as_secs() <= longest_increment {
                Ok(())
            } else {
                Err(LichessRefusal::OddClock)
            }
        }
        Pace::DaysPerMove(days) if !DAYS.contains(&days) => Err(LichessRefusal::OddDays),
        Pace::DaysPerMove(_) | Pace::Untimed => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use LichessRefusal::*;

    #[test]
    fn seeks_begin_at_rapid_and_challenges_at_blitz() {
        for (clock, seek, challenge) in [
            ("2+1", Err(SeekTooFast), Err(ChallengeTooFast)),
            ("3+0", Err(SeekTooFast), Ok(())),
            ("7+1", Err(SeekTooFast), Ok(())),
            ("8+0", Ok(()), Ok(())),
            ("1.5+10", Ok(()), Ok(())),
            ("180+61", Ok(()), Err(OddClock)),
            ("181+0", Err(OddClock), Err(OddClock)),
            ("10.5+0", Err(OddClock), Err(OddClock)),
            ("10+0.5", Err(OddClock), Err(OddClock)),
        ] {
            let pace = Pace::Clock(clock.parse().unwrap());
            assert_eq!((check_seek(pace), check_challenge(pace)), (seek, challenge), "{clock}");
        }
        assert_eq!(check_seek(Pace::DaysPerMove(4)), Err(OddDays));
    }
}
