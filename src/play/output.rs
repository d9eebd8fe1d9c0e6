//! The open games ask these things of the rest of the program.

use std::{collections::VecDeque, time::Duration};

use super::{
    event::{Cue, PlayNotice},
    game::GameKey,
    save::Snapshot,
};
use crate::conference::Speaker;

/// An explanation is not given again this soon.
const EXPLAINED_FOR: Duration = Duration::from_secs(60);
/// Nor are more than this many given in that time.
const MAX_EXPLAINED: usize = 16;

/// Outputs must be carried out in order, so that a game is on the disk before it is on the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// This replaces the stored snapshot that has the same [`Snapshot::id`].
    Save(Box<Snapshot>),
    /// This sends one line, through
    /// [`Charset::encode_line`](crate::conference::Charset::encode_line).
    Send(String),
    /// It sends these bytes as they are.
    Bytes(Vec<u8>),
    /// This ends a call that has come in. The line goes on waiting for the next.
    HangUp,
    /// It shows this text on the terminal side, as if it had come over the line.
    Console(String),
    /// This shows a line in the talk pane. It begins with its speaker.
    Talk(String),
    Notice(PlayNotice),
    Cue(Cue),
    /// This asks for the stored game with this [`Snapshot::id`]. Answer with `Games::recall`.
    Wanted(String),
    /// The conference has no use for this checked line, which may be another protocol's.
    Unclaimed(Option<Speaker>, String),
}

/// These outputs have yet to be polled.
#[derive(Debug, Default)]
pub struct Outputs {
    now: Duration,
    ready: VecDeque<Output>,
    /// What is to be sent waits here until every game that has changed is saved.
    unsent: Vec<Output>,
    explained: VecDeque<(PlayNotice, Duration)>,
}

impl Outputs {
    pub fn send_line(&mut self, line: String) {
        self.unsent.push(Output::Send(line));
    }

    pub fn send_bytes(&mut self, bytes: Vec<u8>) {
        self.unsent.push(Output::Bytes(bytes));
    }

    pub fn hang_up(&mut self) {
        self.unsent.push(Output::HangUp);
    }

    pub fn console(&mut self, text: String) {
        self.ready.push_back(Output::Console(text));
    }

    pub fn talk(&mut self, line: String) {
        self.ready.push_back(Output::Talk(line));
    }

    pub fn notice(&mut self, notice: impl Into<PlayNotice>) {
        self.ready.push_back(Output::Notice(notice.into()));
    }

    /// Gives a notice with the error tone.
    pub fn warn(&mut self, notice: impl Into<PlayNotice>) {
        self.notice(notice);
        self.cue(Cue::Error);
    }

    /// Gives a notice whose cause may come again and again, unless it was given lately.
    pub fn explain(&mut self, notice: impl Into<PlayNotice>) {
        let notice = notice.into();
        self.explained.retain(|(_, until)| *until > self.now);
        let is_known = self.explained.iter().any(|(explained, _)| *explained == notice);
        if !is_known && self.explained.len() < MAX_EXPLAINED {
            self.explained.push_back((notice.clone(), self.now + EXPLAINED_FOR));
            self.notice(notice);
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        self.ready.push_back(Output::Cue(cue));
    }

    /// Asks the archive for a game. If it is there, it is opened and the remote sees it next.
    pub fn want(&mut self, key: &GameKey) {
        self.ready.push_back(Output::Wanted(key.to_string()));
    }

    /// `text` is what follows `CHESS:`.
    pub(super) fn pass_on(&mut self, speaker: Option<Speaker>, text: String) {
        self.ready.push_back(Output::Unclaimed(speaker, text));
    }

    pub(super) fn save(&mut self, snapshot: Snapshot) {
        self.ready.push_back(Output::Save(Box::new(snapshot)));
    }

    pub(super) fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Call it once every game that has changed is saved.
    pub(super) fn release_unsent(&mut self) {
        self.ready.extend(self.unsent.drain(..));
    }

    pub(super) fn poll(&mut self) -> Option<Output> {
        self.ready.pop_front()
    }
}
