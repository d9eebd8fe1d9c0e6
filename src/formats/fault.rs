//! What a reader has to say about its input.

/// More than this about one game would bury the first, which is the one that matters.
const MAX_PER_GAME: usize = 20;
const MAX_QUOTED_CHARS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing, but the game is whole.
    Note,
    /// A move was changed, as the user asked.
    Repaired,
    Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// Counted from 1.
    pub line: u64,
    pub severity: Severity,
    /// What is wrong, and the likely cure.
    pub message: String,
    /// The one changed move that would make the whole game legal, as `19...Nxd5`.
    pub repair: Option<String>,
}

impl Fault {
    pub fn new(line: u64, severity: Severity, message: impl Into<String>) -> Self {
        Self { line, severity, message: message.into(), repair: None }
    }
}

/// Collects the faults of one game's text, which are placed by their offset in it.
pub(super) struct Faults<'a> {
    pub text: &'a str,
    first_line: u64,
    list: Vec<Fault>,
}

impl<'a> Faults<'a> {
    pub fn new(text: &'a str, first_line: u64) -> Self {
        Self { text, first_line, list: Vec::new() }
    }

    /// `place` is a slice of the text.
    pub fn offset_of(&self, place: &str) -> usize {
        offset(place, self.text)
    }

    pub fn add(&mut self, place: &str, mut fault: Fault) {
        let first_of_its_weight = self.list.iter().all(|other| other.severity != fault.severity);
        if self.list.len() < MAX_PER_GAME || first_of_its_weight {
            let before = &self.text.as_bytes()[..self.offset_of(place)];
            fault.line = self.first_line + memchr::memchr_iter(b'\n', before).count() as u64;
            if self.list.len() + 1 == MAX_PER_GAME {
                fault.message += " (no more is listed for this game)";
            }
            self.list.push(fault);
        }
    }

    pub fn fault(&mut self, place: &str, message: impl Into<String>) {
        self.add(place, Fault::new(0, Severity::Fault, message));
    }

    pub fn note(&mut self, place: &str, message: impl Into<String>) {
        self.add(place, Fault::new(0, Severity::Note, message));
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn finish(mut self) -> Vec<Fault> {
        self.list.sort_by_key(|fault| fault.line);
        self.list
    }
}

/// The offset in `text` of a slice of it.
pub(super) fn offset(place: &str, text: &str) -> usize {
    place.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// The start of some input, made safe to show on one line of a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    if chars.next().is_some() {
        shown += "...";
    }
    shown
}
