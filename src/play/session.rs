//! One game in hand, and what happens to it whoever causes that.

use std::time::Duration;

use super::{
    Cue, Seat, Snapshot,
    delivery::Delivery,
    io::Io,
    snapshot::{Closed, Mode},
    timekeeping::Timekeeping,
};
use crate::{
    chess::{Color, Ending, Legality, Move, Outcome, Unmovable},
    conference::{Message, Retry, Speaker},
};

#[derive(Debug)]
pub(super) struct Session {
    pub state: Snapshot,
    pub delivery: Delivery,
    pub time: Timekeeping,
    /// The state has changed since it was saved.
    pub dirty: bool,
    /// The manual's messages, waiting for the save that must go before them.
    pub unsent: Vec<Message>,
    /// HELLO, while a plain game may yet turn into a checked one.
    pub hello: Retry,
    /// That plain game's moves, to be made again in the checked one.
    pub replay: Vec<Move>,
    pub second_reject: bool,
    /// An offer of a draw is a claim of the position after this many plies.
    pub claim_ply: Option<usize>,
    /// The opponent wants to go on with a game that we have adjourned.
    pub resume_asked: bool,
    pub resume_declined_until: Duration,
    pub last_heard: Option<Duration>,
    announced: Option<Outcome>,
}

impl Session {
    pub fn new(state: Snapshot) -> Self {
        Self {
            state,
            delivery: Delivery::default(),
            time: Timekeeping::default(),
            dirty: true,
            unsent: Vec::new(),
            hello: Retry::default(),
            replay: Vec::new(),
            second_reject: false,
            claim_ply: None,
            resume_asked: false,
            resume_declined_until: Duration::ZERO,
            last_heard: None,
            announced: None,
        }
    }

    /// Our side of a game over the line.
    pub fn us(&self) -> Color {
        self.state.color()
    }

    pub fn them(&self) -> &str {
        self.state.opponent_name()
    }

    pub fn is_opponent(&self, speaker: Option<&Speaker>) -> bool {
        !self.state.is_local() && self.state.opponent.admits(speaker)
    }

    pub fn is_live(&self) -> bool {
        !self.state.is_adjourned() && !self.delivery.disowned && !self.state.is_over()
    }

    /// Whether the game is in progress and the opponent is there, as far as is known.
    pub fn is_attended(&self) -> bool {
        self.is_live() && !self.delivery.lost && !self.state.paused[!self.us()]
    }

    pub fn set_opponent(&mut self, speaker: Speaker) {
        let them = !self.us();
        self.state.opponent = self.state.opponent.locked_to(Some(&speaker));
        self.state.names[them] = speaker.name().to_owned();
        self.dirty = true;
    }

    /// Plays a move for the side whose turn it is, and gives it with its promotion filled in.
    pub fn play(&mut self, io: &mut Io, mv: Move) -> Result<Move, Unmovable> {
        let mover = self.state.turn();
        let ply = self.state.game.play(mv)?.clone();
        self.dirty = true;
        self.second_reject = false;
        if self.state.draw_offer == Some(mover) {
            self.claim_ply = Some(self.state.plies());
        } else if !self.state.is_checked() {
            // In checked play only NODRAW declines, since a move may have crossed the offer.
            self.state.draw_offer = None;
        }
        if let Some(clocks) = &mut self.state.clocks {
            clocks.press(mover);
        }
        let from_line = self.state.seats[mover] == Seat::Line;
        if let (Legality::Illegal(why), true) = (ply.legality, from_line && self.state.judged) {
            io.warn(format!("{} is illegal: {why}. You may REJECT it.", ply.name));
        } else if from_line || self.state.seats[mover] == Seat::Engine {
            self.cue_turn(io);
        }
        Ok(ply.mv)
    }

    pub fn take_back(&mut self, io: &mut Io, keep: usize) {
        let gone = self.state.game.plies().get(keep..).unwrap_or_default();
        match gone {
            [] => {}
            [ply] => io.notice(format!("{} is taken back.", ply.name)),
            [ply, ..] => io.notice(format!("Taken back to before {}.", ply.name)),
        }
        self.state.game.truncate(keep);
        self.replay.clear();
        self.claim_ply = None;
        self.dirty = true;
    }

    pub fn cue_turn(&self, io: &mut Io) {
        if self.is_live() && self.state.seats[self.state.turn()] == Seat::Person {
            io.cue(Cue::OurTurn);
        }
    }

    /// Two endings can cross on the line, so both sides keep the one that comes first here.
    pub fn end(&mut self, outcome: Outcome) {
        const ORDER: [Ending; 5] = [
            Ending::Time,
            Ending::Repetition,
            Ending::FiftyMoves,
            Ending::Agreement,
            Ending::Resignation,
        ];
        let rank = |outcome: &Outcome| {
            // A resignation that draws has travelled as FLAG.
            let flagged = *outcome == Outcome::draw(Ending::Resignation);
            let ending = if flagged { Ending::Time } else { outcome.ending };
            (
                ORDER.iter().position(|listed| *listed == ending),
                outcome.winner == Some(Color::White),
                outcome.winner.is_none(),
            )
        };
        self.state.verdict = self.state.verdict.into_iter().chain([outcome]).min_by_key(rank);
        self.dirty = true;
    }

    pub fn resign(&mut self, color: Color) {
        self.end(Outcome::win(!color, Ending::Resignation));
    }

    /// `color` answers the other side's offer of a draw, if there is one.
    pub fn settle_draw(&mut self, io: &mut Io, color: Color, agreed: bool) {
        if self.state.draw_offer.take_if(|offerer| *offerer != color).is_none() {
            return;
        }
        self.dirty = true;
        if agreed {
            self.end(Outcome::draw(Ending::Agreement));
        } else if self.state.seats[color] != Seat::Person {
            io.notice(format!("{} declines the draw.", self.state.names[color]));
        }
    }

    pub fn offer_draw(&mut self, io: &mut Io, color: Color) {
        self.state.draw_offer = Some(color);
        self.claim_ply = Some(self.state.plies() + usize::from(self.state.turn() == color));
        self.dirty = true;
        if self.state.seats[color] == Seat::Line {
            io.cue(Cue::Question);
        } else {
            io.notice("Draw offered.");
        }
    }

    pub fn exit(&mut self, io: &mut Io, color: Color) {
        if !self.state.is_over() {
            io.notice(format!("{} has ended the game.", self.state.names[color]));
            io.cue(Cue::GameEnd);
        }
        self.state.closed.get_or_insert(Closed::Exited);
        self.dirty = true;
    }

    /// Saves, and only then sends.
    pub fn flush(&mut self, io: &mut Io) {
        self.claim_if_due();
        self.keep_time(io);
        let outcome = self.state.outcome();
        if std::mem::replace(&mut self.announced, outcome) != outcome
            && let Some(outcome) = outcome
        {
            io.notice(format!("{outcome}."));
            io.cue(Cue::GameEnd);
        }
        if std::mem::take(&mut self.dirty) {
            self.time.saved_at = io.now;
            io.save(self.snapshot(io.now));
        }
        self.repeat_hello(io);
        self.unsent.drain(..).for_each(|message| io.send(message));
        self.transmit(io);
    }

    /// The state now, with its clocks stopped.
    pub fn snapshot(&self, now: Duration) -> Snapshot {
        let clocks = self.state.clocks.map(|clocks| clocks.at(now).stopped());
        Snapshot { clocks, ..self.state.clone() }
    }

    pub fn deadline(&self, io: &Io) -> Option<Duration> {
        let line = match self.state.mode {
            Mode::Local => None,
            Mode::Plain(_) => self.hello_due(io),
            Mode::Checked(_) => self.retry_due(io),
        };
        line.into_iter().chain(self.clock_deadline()).min()
    }
}
