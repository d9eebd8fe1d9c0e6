//! This module asks the server for its lists, which it does not send by itself, and fills the room
//! from them.

use std::time::Duration;

use super::{
    command::FicsCommand, handle::Handle, message::FicsMessage, room::FicsRoom,
    session::FicsSession,
};
use crate::play::remote::RemoteContext;

/// Between two surveys we wait this long, and longer for each row, so that a busy server's lists
/// take a small part of the line.
const PAUSE: Duration = Duration::from_secs(3);
const PAUSE_A_ROW: Duration = Duration::from_millis(100);
/// During a game the pause is this much longer, and only lists that take under half a second of the
/// line are asked for.
const PAUSE_IN_GAME: Duration = Duration::from_secs(25);
const MOST_ROWS_IN_GAME: usize = 60;
/// A survey whose end we do not recognize is over when no row has come for this long.
const QUIET: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Offline,
    /// The answers to our settings come before those of the first survey.
    First {
        heard_at: Duration,
    },
    Running {
        heard_at: Duration,
    },
    DueAt(Duration),
}

#[derive(Debug, Default)]
pub struct Survey {
    stage: Stage,
    room: FicsRoom,
}

impl Survey {
    pub fn room(&self) -> &FicsRoom {
        &self.room
    }

    pub fn room_mut(&mut self) -> &mut FicsRoom {
        &mut self.room
    }

    /// Says whether we know the server well enough to ask it for a game.
    pub fn is_settled(&self) -> bool {
        matches!(self.stage, Stage::Running { .. } | Stage::DueAt(_))
    }

    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::First { .. } | Stage::Running { .. })
    }

    /// Returns when this one is given up, or the next is due.
    pub fn deadline(&self) -> Option<Duration> {
        match self.stage {
            Stage::Offline => None,
            Stage::First { heard_at } | Stage::Running { heard_at } => Some(heard_at + QUIET),
            Stage::DueAt(at) => Some(at),
        }
    }

    /// Brings the next survey forward.
    pub fn hurry(&mut self, now: Duration) {
        if let Stage::DueAt(at) = &mut self.stage {
            *at = now.min(*at);
        }
    }

    /// Returns when the next survey may be made during a game. Long lists would hold up the moves.
    pub fn due_in_game(&self) -> Option<Duration> {
        match self.stage {
            Stage::DueAt(at) if self.room.rows() <= MOST_ROWS_IN_GAME => Some(at + PAUSE_IN_GAME),
            _ => None,
        }
    }

    /// The histories of `opponents` are asked for too, to learn how our games with them ended.
    pub fn begin(
        &mut self,
        cx: &mut RemoteContext,
        session: &mut FicsSession,
        opponents: Vec<Handle>,
    ) {
        let Some(us) = session.identity() else { return };
        let has_account = !us.is_guest;
        self.set_stage(match self.stage {
            Stage::Offline => Stage::First { heard_at: cx.now },
            Stage::DueAt(_) => Stage::Running { heard_at: cx.now },
            Stage::First { .. } | Stage::Running { .. } => return,
        });
        self.room.begin_lists();
        session.stop_quoting();
        for opponent in opponents {
            session.send(cx, &FicsCommand::History(opponent));
        }
        if has_account {
            session.send(cx, &FicsCommand::Fixed("stored"));
        }
        // Only `who` ends in a line that we know on every server, so it comes last.
        for list in ["sought", "games", "who"] {
            session.send(cx, &FicsCommand::Fixed(list));
        }
    }

    pub fn end(&mut self, now: Duration) {
        self.room.end_lists();
        self.set_stage(Stage::DueAt(now + PAUSE + PAUSE_A_ROW * self.room.rows() as u32));
    }

    /// Takes news of seeks at any time, and the rows of other lists only when it has asked.
    pub fn hear(&mut self, message: FicsMessage, us: Option<&Handle>, now: Duration) {
        let (is_asked_for, room) = (self.is_running(), &mut self.room);
        match message {
            FicsMessage::SeekPosted(seek) => return room.add_posted_seek(seek),
            FicsMessage::SeeksRemoved(gone) => {
                return room.remove_seeks(|it| gone.contains(&it.number));
            }
            FicsMessage::SeeksCleared => return room.remove_seeks(|_| true),
            FicsMessage::AdjournedWith(opponents) => return room.add_adjourned(opponents),
            FicsMessage::NoStoredList => room.note_no_stored_list(),
            FicsMessage::SeekRow(seek) => room.add_listed_seek(seek),
            FicsMessage::GameRow(number, Some(game)) if is_asked_for => room.add_game(number, game),
            FicsMessage::PlayerRow(players) if is_asked_for => room.add_players(players),
            FicsMessage::StoredRow(players) if is_asked_for => {
                for opponent in players.into_iter().filter(|player| Some(player) != us) {
                    room.add_stored(opponent);
                }
            }
            FicsMessage::HistoryBegins(player) if is_asked_for => room.begin_history(player),
            FicsMessage::HistoryRow(game) if is_asked_for => room.add_past_game(game),
            FicsMessage::GameRow(..) | FicsMessage::ListFrame => {}
            _ => return,
        }
        if let Stage::First { heard_at } | Stage::Running { heard_at } = &mut self.stage {
            *heard_at = now;
        }
    }

    fn set_stage(&mut self, stage: Stage) {
        log::debug!("FICS survey: {:?} -> {stage:?}", self.stage);
        self.stage = stage;
    }
}
