//! The viewer holds one game, and knows which of its positions is shown.

use std::time::Duration;

use crate::{
    app::window::screen::Context,
    chess::Legality,
    formats::{self, GameRecord, ParsedGame, Scene, Severity},
};

/// Automatic play has these paces, in the emulated machine's milliseconds a move.
const PACES: [u32; 6] = [250, 500, 1000, 2000, 4000, 8000];
const USUAL_PACE: usize = 2;

pub struct Viewer {
    record: GameRecord,
    scenes: Vec<Scene>,
    faults: Vec<String>,
    /// The question about a misprint waits here until it is asked.
    repair_offer: Option<String>,
    ply: usize,
    /// Automatic play makes its next move at this time.
    next_move_at: Option<Duration>,
    notes_scroll: usize,
}

#[derive(Clone, Copy)]
pub struct Pace(usize);

impl Default for Pace {
    fn default() -> Self {
        Self(USUAL_PACE)
    }
}

impl Pace {
    pub fn changed(self, by: isize) -> Self {
        Self(self.0.saturating_add_signed(by).min(PACES.len() - 1))
    }

    pub fn seconds(self) -> f64 {
        f64::from(PACES[self.0]) / 1000.0
    }

    fn after(self, cx: &Context) -> Duration {
        cx.now()
            .saturating_add(cx.core().timer().delay(PACES[self.0]).max(Duration::from_millis(1)))
    }
}

impl Viewer {
    pub fn new(ParsedGame { record, faults, assumed_encoding, .. }: ParsedGame) -> Self {
        let record = record.unwrap_or_default();
        let misprint = faults.iter().find(|fault| fault.repair().is_some());
        let told = faults.iter().filter(|fault| fault.severity != Severity::Repaired);
        let told = told.chain(&assumed_encoding);
        Self {
            scenes: formats::scenes(&record),
            record,
            repair_offer: misprint.map(|fault| format!("{fault}. Make that change?")),
            faults: told.map(|fault| format!("Line {}: {fault}.", fault.line)).collect(),
            ply: 0,
            next_move_at: None,
            notes_scroll: 0,
        }
    }

    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn next_move_at(&self) -> Option<Duration> {
        self.next_move_at
    }

    pub fn notes_scroll(&self) -> usize {
        self.notes_scroll
    }

    /// Gives the question about a misprint once, and stops automatic play for it.
    pub fn take_repair_offer(&mut self) -> Option<String> {
        let offer = self.repair_offer.take()?;
        self.next_move_at = None;
        Some(offer)
    }

    pub fn last_ply(&self) -> usize {
        self.scenes.len() - 1
    }

    pub fn scene(&self) -> &Scene {
        &self.scenes[self.ply]
    }

    /// Ends automatic play.
    pub fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.last_ply());
        (self.next_move_at, self.notes_scroll) = (None, 0);
    }

    pub fn scroll_notes(&mut self, lines: isize, limit: usize) {
        self.notes_scroll = self.notes_scroll.saturating_add_signed(lines).min(limit);
    }

    /// Starts or stops automatic play. At the end of the game it starts over.
    pub fn toggle_play(&mut self, pace: Pace, cx: &Context) {
        if self.next_move_at.take().is_none() {
            self.go_to(if self.ply == self.last_ply() { 0 } else { self.ply });
            self.schedule(pace, cx);
        }
    }

    pub fn tick(&mut self, pace: Pace, cx: &Context) {
        if self.next_move_at.is_some_and(|at| at <= cx.now()) {
            self.go_to(self.ply + 1);
            self.schedule(pace, cx);
        }
    }

    fn schedule(&mut self, pace: Pace, cx: &Context) {
        self.next_move_at = (self.ply < self.last_ply()).then(|| pace.after(cx));
    }

    pub fn has_notes(&self) -> bool {
        !self.faults.is_empty() || self.scenes.iter().any(|scene| !scene.notes.is_empty())
    }

    /// Says what is wrong here: an illegal move, or at either end the game's faults.
    pub fn warnings(&self) -> Vec<String> {
        let Scene { mv, illegal, .. } = self.scene();
        let before = &self.scenes[self.ply.saturating_sub(1)].position;
        match mv.map(|mv| before.legality(mv)) {
            Some(Legality::Illegal(why)) => vec![format!("Illegal, and played as written: {why}.")],
            None if *illegal => vec!["The file has no move here.".into()],
            _ if self.ply == 0 || self.ply == self.last_ply() => self.faults.clone(),
            _ => Vec::new(),
        }
    }
}
