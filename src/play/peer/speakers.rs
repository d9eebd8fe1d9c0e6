//! The IDs that have been heard on the line.

use std::collections::VecDeque;

use crate::conference::Speaker;

const MAX_SPEAKERS: usize = 32;

/// The latest comes first.
#[derive(Debug, Default)]
pub(super) struct Speakers(VecDeque<String>);

impl Speakers {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn note(&mut self, speaker: &Speaker) {
        self.forget(speaker.name());
        self.0.truncate(MAX_SPEAKERS - 1);
        self.0.push_front(speaker.name().to_owned());
    }

    pub fn forget(&mut self, id: &str) {
        self.0.retain(|name| !Speaker::with_id(name).answers_to(id));
    }
}
