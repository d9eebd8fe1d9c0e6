//! Through its control, an engine learns of the world while it searches.

use std::time::Duration;

/// An engine is busy with one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineActivity {
    /// Its program is loading, or is getting ready for a new game.
    Starting,
    Searching,
}

/// A control is the caller's hold on a search.
pub trait Control {
    /// Returns whether the search must end now, with the best that it has found.
    fn should_stop(&self) -> bool;

    /// Returns the real time since the search was asked for.
    fn elapsed(&self) -> Duration;

    /// Returns whether nobody wants the result any more. Then `should_stop` is true as well.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// An engine that has to start before it can search says so here.
    fn announce(&self, _activity: EngineActivity) {}
}

/// This control is for a search that is bounded by depth or nodes. No time passes, and nobody
/// stops it.
pub struct Unhurried;

impl Control for Unhurried {
    fn should_stop(&self) -> bool {
        false
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}
