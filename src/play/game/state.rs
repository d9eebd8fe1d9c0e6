//! This is the state of one open game.

use std::time::Duration;

use super::{
    action::Change,
    clock::Clocks,
    details::Details,
    key::GameKey,
    report::Report,
    status::{Arbiter, Closed, Offer, Offers, Seat, Status, Takeback, side_played_here},
    timer::Timer,
};
use crate::chess::{ByColor, Color, Ending, Game, Legality, Move, Outcome, Unmovable};

/// This says whether the opponent is there, as far as is known. Only a server's clocks run without
/// them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    Present,
    /// An engine is starting or has failed.
    Delayed,
    /// They have not been heard since something came between us.
    Away,
    /// Their program says that it has no such game.
    Disowned,
}

/// Its methods do as they are told. [`rules::allows`](super::rules::allows) says what is allowed.
#[derive(Clone, Debug)]
pub struct GameState {
    key: GameKey,
    game: Game,
    names: ByColor<String>,
    seats: ByColor<Seat>,
    status: Status,
    details: Details,
    /// The outcome is asked for often, so it is worked out when the game changes.
    outcome: Option<Outcome>,
    announced: Option<Outcome>,
    attendance: Attendance,
    delivered: Option<bool>,
    last_heard: Option<Duration>,
    /// An offer of a draw is a claim of the position after this many plies.
    claim_ply: Option<usize>,
    timer: Timer,
    changes: Vec<Change>,
    unsaved: bool,
}

impl GameState {
    pub fn new(
        key: GameKey,
        game: Game,
        names: ByColor<String>,
        seats: ByColor<Seat>,
        status: Status,
        details: Details,
    ) -> Self {
        Self {
            outcome: status.outcome(&game),
            key,
            game,
            names,
            seats,
            status,
            details,
            announced: None,
            attendance: Attendance::Present,
            delivered: None,
            last_heard: None,
            claim_ply: None,
            timer: Timer::default(),
            changes: Vec::new(),
            unsaved: true,
        }
    }

    pub fn reported(report: Report) -> Self {
        let (seats, status) = (report.seats(), report.status());
        Self::new(report.key, report.game, report.names, seats, status, report.details)
    }

    pub fn key(&self) -> &GameKey {
        &self.key
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn names(&self) -> &ByColor<String> {
        &self.names
    }

    pub fn seats(&self) -> ByColor<Seat> {
        self.seats
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn offers(&self) -> Offers {
        self.status.offers
    }

    pub fn details(&self) -> &Details {
        &self.details
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn attendance(&self) -> Attendance {
        self.attendance
    }

    /// Says whether the opponent has acknowledged all that we did, if the remote can tell.
    pub fn delivered(&self) -> Option<bool> {
        self.delivered
    }

    pub fn last_heard(&self) -> Option<Duration> {
        self.last_heard
    }

    /// Returns the side that is played here. It is White if both or neither are.
    pub fn color(&self) -> Color {
        side_played_here(self.seats)
    }

    pub fn opponent_name(&self) -> &str {
        &self.names[!self.color()]
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn plies(&self) -> usize {
        self.game.plies().len()
    }

    pub fn clocks(&self, now: Duration) -> Option<Clocks> {
        Some(self.status.clocks?.at(now))
    }

    pub fn is_local(&self) -> bool {
        self.seats.iter().all(|seat| *seat != Seat::Line)
    }

    pub fn is_watched(&self) -> bool {
        self.seats.iter().all(|seat| *seat == Seat::Line)
    }

    pub fn is_over(&self) -> bool {
        self.status.closed.is_some() || self.outcome.is_some()
    }

    /// Says whether our side has put it aside on purpose.
    pub fn is_adjourned(&self) -> bool {
        self.status.paused[self.color()]
    }

    /// Says whether moves can be made.
    pub fn is_live(&self) -> bool {
        !self.is_over() && !self.is_adjourned() && self.attendance != Attendance::Disowned
    }

    /// Says whether it is live and the opponent is there.
    pub fn is_attended(&self) -> bool {
        self.is_live() && self.attendance != Attendance::Away && !self.status.paused[!self.color()]
    }

    /// Says whether only the board has ended it, so that a takeback would let it go on.
    pub fn is_ended_by_board(&self) -> bool {
        self.outcome.is_some() && self.status.verdict.is_none() && self.status.closed.is_none()
    }

    /// Says whether this side has asked for a takeback, and so must not move.
    pub fn awaits_takeback(&self, color: Color) -> bool {
        self.status.referee != Arbiter::Server
            && self.status.offers.offerer(Offer::Takeback) == Some(color)
    }

    /// Says whether a person at this machine has to move.
    pub fn is_persons_turn(&self) -> bool {
        self.is_live() && self.seats[self.turn()] == Seat::Person
    }

    pub fn last_move_is_legal(&self) -> bool {
        self.game.plies().last().is_some_and(|ply| ply.legality == Legality::Legal)
    }

    /// Returns the draw that an offer has claimed, or that needs no claim.
    pub fn due_draw(&self) -> Option<Outcome> {
        let is_judged = matches!(self.status.referee, Arbiter::Here | Arbiter::Players);
        if !is_judged || !self.is_live() || !self.last_move_is_legal() {
            return None;
        }
        let is_due = self.claim_ply == Some(self.plies()) || self.game.automatic_draw().is_some();
        if is_due { self.game.claimable_draw() } else { None }
    }

    /// Plays a move for the side whose turn it is, and gives it with its promotion filled in.
    pub fn play(&mut self, mv: Move) -> Result<Move, Unmovable> {
        let color = self.turn();
        let played = self.game.play(mv)?.mv;
        self.note_move(self.plies() - 1);
        if self.status.offers.draw == Some(color) {
            self.claim_ply = Some(self.plies());
        }
        if let Some(clocks) = &mut self.status.clocks {
            clocks.press(color);
        }
        self.judge();
        Ok(played)
    }

    /// Goes back until `keep` plies are left.
    pub fn take_back(&mut self, keep: usize) {
        if let Some(gone @ [first, ..]) = self.game.plies().get(keep..) {
            self.changes.push(Change::TakenBack { first: first.name.clone(), plies: gone.len() });
        }
        self.game.truncate(keep);
        self.claim_ply = None;
        self.judge();
    }

    pub fn offer_draw(&mut self, color: Color) {
        self.status.offers.draw = Some(color);
        self.claim_ply = Some(self.plies() + usize::from(self.turn() == color));
        self.record(Change::Offered(color, Offer::Draw));
    }

    pub fn ask_takeback(&mut self, takeback: Takeback) {
        self.status.offers.takeback = Some(takeback);
        self.record(Change::Offered(takeback.asker, Offer::Takeback));
    }

    /// Has `color` decline the other side's offer, and says whether there was one.
    pub fn decline(&mut self, color: Color, offer: Offer) -> bool {
        let stands = self.status.offers.offerer(offer) == Some(!color);
        if stands {
            self.status.offers.remove(offer);
            self.record(Change::Declined(color, offer));
        }
        stands
    }

    /// Removes an offer without a word, because it is accepted or has lapsed.
    pub fn remove_offer(&mut self, offer: Offer) {
        self.status.offers.remove(offer);
        self.unsaved = true;
    }

    /// Gives the game a result, in place of any earlier one.
    pub fn end(&mut self, verdict: Outcome) {
        self.status.verdict = Some(verdict);
        self.judge();
    }

    pub fn exit(&mut self, color: Color) {
        if !self.is_over() {
            self.record(Change::Exited(color));
        }
        self.close(self.status.closed.unwrap_or(Closed::Exited));
    }

    pub fn close(&mut self, closed: Closed) {
        log::debug!("game {}: closed, {closed:?}", self.key);
        if closed == Closed::Aborted && !self.is_over() {
            self.changes.push(Change::Aborted);
        }
        self.status.closed = Some(closed);
        self.unsaved = true;
    }

    pub fn adjourn(&mut self, color: Color) {
        if !self.status.paused[color] && !self.is_over() {
            self.record(Change::Adjourned(color));
        }
        self.status.paused[color] = true;
        self.unsaved = true;
    }

    pub fn go_on(&mut self, color: Color) {
        log::debug!("game {}: {color} goes on", self.key);
        self.status.paused[color] = false;
        self.unsaved = true;
    }

    /// Takes the game as its server has it, and records how that differs from what we had.
    pub fn replace(&mut self, report: Report) {
        let (old, new) = (self.status, report.status());
        let kept = self.game.plies_shared_with(&report.game);
        let went_back = kept < self.plies();
        if went_back {
            self.take_back(kept);
        }
        self.unsaved |= (&self.game, &self.names, &self.details)
            != (&report.game, &report.names, &report.details)
            || (old.verdict, old.closed, old.paused) != (new.verdict, new.closed, new.paused);
        (self.seats, self.status) = (report.seats(), new);
        (self.game, self.names, self.details) = (report.game, report.names, report.details);
        self.outcome = new.outcome(&self.game);
        for ply in kept..self.plies() {
            self.note_move(ply);
        }
        for offer in Offer::ALL {
            let refused = self.is_live() && !(went_back && offer == Offer::Takeback);
            match (old.offers.offerer(offer), new.offers.offerer(offer)) {
                (before, Some(color)) if before != Some(color) => {
                    self.record(Change::Offered(color, offer));
                }
                (Some(color), None) if refused => self.record(Change::Declined(!color, offer)),
                _ => {}
            }
        }
        if self.is_adjourned() && old.paused != new.paused {
            self.record(Change::Adjourned(self.color()));
        }
        if new.closed.is_some() && old.closed.is_none() {
            self.record(Change::Aborted);
        }
        self.set_attendance(Attendance::Present);
    }

    pub fn set_attendance(&mut self, attendance: Attendance) {
        if self.attendance != attendance {
            log::debug!("game {}: {:?} -> {attendance:?}", self.key, self.attendance);
            self.attendance = attendance;
        }
    }

    /// Marks the opponent as away, unless worse is known.
    pub fn lose_opponent(&mut self) {
        if self.attendance != Attendance::Disowned {
            self.set_attendance(Attendance::Away);
        }
    }

    /// Sets whether the opponent has all that we did. Their clock stands until they have.
    pub fn set_delivered(&mut self, delivered: bool) {
        self.delivered = Some(delivered);
    }

    pub fn note_heard(&mut self, now: Duration) {
        self.last_heard = Some(now);
    }

    pub fn rename(&mut self, color: Color, name: &str) {
        name.clone_into(&mut self.names[color]);
        self.unsaved = true;
    }

    /// Corrects a clock that is kept somewhere else.
    pub fn set_time_left(&mut self, color: Color, left: Duration) {
        if let Some(clocks) = &mut self.status.clocks {
            clocks.left[color] = left;
        }
    }

    /// Brings the clocks up to `now`. A flag may fall.
    pub fn advance(&mut self, now: Duration) {
        let Some(clocks) = self.clocks(now) else { return };
        self.status.clocks = Some(clocks);
        if let Some(color) = self.clock_to_run() {
            if self.timer.became_low(&clocks, color) {
                self.changes.push(Change::TimeLow(color));
            }
            if self.times(color) {
                self.unsaved |= now >= self.timer.save_at();
                if clocks.left[color].is_zero() {
                    self.record(Change::FlagFell(color));
                    self.end(self.game.forfeit(color, Ending::Time));
                }
            }
        }
        let running = self.clock_to_run();
        if let Some(clocks) = &mut self.status.clocks {
            clocks.running = running;
        }
    }

    /// Returns when `advance` next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        let clocks = self.status.clocks?;
        let color = clocks.running?;
        let warning = self.timer.warning_at(&clocks, color);
        if !self.times(color) {
            return warning;
        }
        let flag = clocks.when_down_to(Duration::ZERO);
        [warning, flag, Some(self.timer.save_at())].into_iter().flatten().min()
    }

    /// Returns what has happened since the last call.
    pub fn take_changes(&mut self) -> Vec<Change> {
        if self.announced != self.outcome {
            self.announced = self.outcome;
            if let Some(outcome) = self.outcome {
                log::debug!("game {}: {outcome:?}", self.key);
                self.changes.push(Change::Ended(outcome));
            }
        }
        std::mem::take(&mut self.changes)
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub fn mark_unsaved(&mut self) {
        self.unsaved = true;
    }

    pub fn mark_saved(&mut self, now: Duration) {
        self.unsaved = false;
        self.timer.note_saved(now);
    }

    fn record(&mut self, change: Change) {
        log::debug!("game {}: {change:?}", self.key);
        self.changes.push(change);
        self.unsaved = true;
    }

    fn note_move(&mut self, index: usize) {
        let (ply, color) = (&self.game.plies()[index], self.game.position_after(index).turn());
        let (mv, name, legality) = (ply.mv, ply.name.clone(), ply.legality);
        self.record(Change::Moved { color, mv, name, legality });
    }

    /// Follows every change of the board or the verdict.
    fn judge(&mut self) {
        self.outcome = self.status.outcome(&self.game);
        self.unsaved = true;
    }

    /// Says whether it is for this program to say that a side's time is up.
    fn times(&self, color: Color) -> bool {
        match self.status.referee {
            Arbiter::Here => true,
            Arbiter::Server => false,
            Arbiter::Nobody | Arbiter::Players => self.seats[color] != Seat::Line,
        }
    }

    fn clock_to_run(&self) -> Option<Color> {
        let turn = self.turn();
        let runs = if self.status.referee == Arbiter::Server {
            self.is_live() && self.status.clocks?.running.is_some()
        } else {
            let has_moved = self.plies() >= 2;
            let is_unaware = self.seats[turn] == Seat::Line && self.delivered == Some(false);
            let is_there = self.is_attended() && self.attendance == Attendance::Present;
            is_there && has_moved && !is_unaware && !self.awaits_takeback(turn)
        };
        runs.then_some(turn)
    }
}
