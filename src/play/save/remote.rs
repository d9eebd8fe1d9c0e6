//! A game has the field `play.remote` if a server or a guest's remote played it.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    chess::ByColor,
    play::game::{Arbiter, Clocks, Details, Status, TimeControl},
};

pub(super) const VERSION: u32 = 1;

/// Each pair is White's and Black's.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct StoredRemote {
    pub version: u32,
    name: String,
    server_referees: bool,
    clocks: Option<StoredClocks>,
    ratings: [Option<u16>; 2],
    rated: bool,
    days_per_move: Option<u8>,
    reason: Option<String>,
    tags: BTreeMap<String, String>,
    notes: BTreeMap<String, String>,
}

/// A server's time control may be one that `play.clock` cannot hold.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct StoredClocks {
    base_ms: u32,
    increment_ms: u32,
    left_ms: [u32; 2],
}

impl StoredRemote {
    pub fn of(name: &str, status: &Status, details: &Details) -> Self {
        let ms = |time: Duration| u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        let Details { ratings, rated, days_per_move, reason, tags, notes, .. } = details.clone();
        Self {
            version: VERSION,
            name: name.to_owned(),
            server_referees: status.referee == Arbiter::Server,
            clocks: status.clocks.map(|clocks| StoredClocks {
                base_ms: ms(clocks.control.base),
                increment_ms: ms(clocks.control.increment),
                left_ms: [ms(clocks.left.white), ms(clocks.left.black)],
            }),
            ratings: [ratings.white, ratings.black],
            rated,
            days_per_move,
            reason,
            tags,
            notes,
        }
    }

    pub fn referee(&self) -> Arbiter {
        if self.server_referees { Arbiter::Server } else { Arbiter::Here }
    }

    pub fn clocks(&self) -> Option<Clocks> {
        let time = |ms: u32| Duration::from_millis(ms.into());
        let StoredClocks { base_ms, increment_ms, left_ms: [white, black] } =
            *self.clocks.as_ref()?;
        let control = TimeControl { base: time(base_ms), increment: time(increment_ms) };
        Some(Clocks::reading(Duration::ZERO, control, ByColor { white, black }.map(time), None))
    }

    pub fn into_details(self) -> Details {
        let Self {
            name, ratings: [white, black], rated, days_per_move, reason, tags, notes, ..
        } = self;
        let ratings = ByColor { white, black };
        Details { ratings, rated, days_per_move, reason, tags, notes, ..Details::of_remote(&name) }
    }
}
