//! This module tells the room what we are doing: when we arrive, when that changes, and when
//! someone asks.

use std::time::Duration;

use crate::{
    conference::{Activity, Bulletin, RoomCall},
    play::peer::outbox::Outbox,
};

/// We answer the whole room no more often than this, however many ask.
const ANSWER_EVERY: Duration = Duration::from_secs(3);
/// A change is told once it has lasted this long, so that a rematch costs the room nothing.
const SETTLING_TIME: Duration = Duration::from_secs(1);

/// This is what we have to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OwnState {
    Free(Activity),
    Playing(Bulletin),
    /// Our opponent may know only the manual's messages, or has yet to get our last event.
    Silent,
}

#[derive(Debug, Default)]
pub struct Announcer {
    arrival: Arrival,
    told: Option<OwnState>,
    due: Option<Duration>,
    last_told_at: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Arrival {
    /// We have yet to ask who is here.
    #[default]
    New,
    Greeted,
}

impl Announcer {
    /// Answers someone who asks who is here, in private where that can be done.
    pub fn answer(&mut self, outbox: &mut Outbox, asker: &str, standing: &OwnState) {
        if !outbox.reads_private_lines(asker) {
            let soonest = self.last_told_at.map_or(outbox.now(), |at| at + ANSWER_EVERY);
            self.tell_by(soonest);
        } else if let Some(line) = line_for(standing, RoomCall::Here) {
            outbox.send_to(asker, &line);
        }
    }

    pub fn advance(&mut self, outbox: &mut Outbox, standing: OwnState) {
        if !outbox.is_room() || !outbox.is_open() || standing == OwnState::Silent {
            self.due = None;
            return;
        }
        let asks = self.arrival == Arrival::New && matches!(standing, OwnState::Free(_));
        if self.told.as_ref() != Some(&standing) {
            let is_urgent = matches!(standing, OwnState::Playing(_));
            self.tell_by(outbox.now() + if is_urgent { Duration::ZERO } else { SETTLING_TIME });
        }
        if !asks && !outbox.is_due(self.due) {
            return;
        }
        if let Some(line) = line_for(&standing, if asks { RoomCall::Who } else { RoomCall::Here }) {
            outbox.send_sealed(&line);
        }
        if asks {
            self.arrival = Arrival::Greeted;
        }
        log::debug!("room: we are {standing:?}");
        self.told = Some(standing);
        self.due = None;
        self.last_told_at = Some(outbox.now());
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.due
    }

    fn tell_by(&mut self, time: Duration) {
        self.due = Some(self.due.map_or(time, |due| due.min(time)));
    }
}

fn line_for(standing: &OwnState, call: fn(Activity) -> RoomCall) -> Option<String> {
    match standing {
        OwnState::Free(activity) => Some(call(*activity).seal()),
        OwnState::Playing(bulletin) => Some(bulletin.seal()),
        OwnState::Silent => None,
    }
}
