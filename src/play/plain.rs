//! A game in the manual's messages alone.

use std::time::Duration;

use super::{
    Cue,
    io::Io,
    session::Session,
    snapshot::{Mode, Plain},
};
use crate::{
    chess::{Ending, Move, Outcome},
    conference::{Call, Message, Retry, Start},
};

/// A peer that has played this many plies without taking up HELLO did not mean its offer.
const HELLO_PLIES: usize = 12;
/// Nor is HELLO said more often than this to one that says nothing.
pub(super) const HELLO_TRIES: u32 = 24;

impl Session {
    /// Takes one of the opponent's messages.
    pub fn hear_plain(&mut self, io: &mut Io, message: &Message) {
        let Some(plain) = self.state.plain() else { return };
        let them = !self.us();
        let drawn = self.state.verdict.filter(|verdict| verdict.winner.is_none());
        let agreed = drawn == Some(Outcome::draw(Ending::Agreement));
        match message {
            // An opponent who does not check moves has the last word on a mating one.
            Message::Reject if self.is_live() || self.ended_by_board() => {
                self.hear_reject(io, plain)
            }
            Message::Draw if agreed => io.reply(Message::OkDraw),
            // Our claim went out as an offer, and it stands.
            Message::NoDraw if drawn.is_some() && !agreed => io.reply(Message::Exit),
            _ if !self.is_live() => {}
            Message::Move(mv) => self.hear_move(io, plain, *mv),
            Message::Castle(side) => self.hear_move(io, plain, Move::castle(them, *side)),
            Message::Draw if self.state.draw_offer.is_none() => self.offer_draw(io, them),
            Message::Draw if self.state.draw_offer != Some(them) => {
                self.settle_draw(io, them, true);
                self.unsent.push(Message::OkDraw);
            }
            Message::OkDraw => self.settle_draw(io, them, true),
            Message::NoDraw => self.settle_draw(io, them, false),
            Message::Resign => self.resign(them),
            Message::Exit => self.exit(io, them),
            _ => {}
        }
    }

    /// Answers a repeat of the START that we accepted, and says whether it was one.
    pub fn hear_start_again(&mut self, io: &mut Io, start: &Start) -> bool {
        let Some(plain) = self.state.plain().filter(|plain| !plain.we_started) else {
            return false;
        };
        let base = self.state.game.position_after(plain.floor);
        let same =
            start.board == *base.board() && start.first == base.turn() && start.sender != self.us();
        let our_plies = usize::from(base.turn() == self.us());
        let they_moved =
            self.state.plies() > plain.floor + our_plies || plain.we_rejected.is_some();
        if !same || they_moved || !self.is_live() {
            return false;
        }
        if self.hello_due(io).is_some() {
            io.call(Call::Hello);
        }
        io.reply(Message::Game);
        self.state.game.moves().skip(plain.floor).for_each(|mv| io.reply(Message::Move(mv)));
        true
    }

    /// Takes back the last move, at the opponent's word.
    pub fn obey_reject(&mut self, io: &mut Io) {
        let keep = self.state.plies().saturating_sub(1);
        if let Mode::Plain(plain) = &mut self.state.mode {
            plain.they_rejected = Some(keep);
        }
        io.last_message.take_if(|message| matches!(message, Message::Move(_)));
        io.warn(format!("{} rejects the move.", self.them()));
        self.take_back(io, keep);
    }

    /// Whether the game began with an offer of checked play that can still be taken up.
    pub fn may_turn_checked(&self) -> bool {
        self.state.plain().is_some_and(|plain| {
            // The starter listens for longer than the other side calls.
            let plies = if plain.we_started { 2 * HELLO_PLIES } else { HELLO_PLIES };
            let abandoned = self.state.closed.is_some() || self.state.is_adjourned();
            plain.offered_checked && !abandoned && self.state.plies() < plain.floor + plies
        })
    }

    pub fn hello_due(&self, io: &Io) -> Option<Duration> {
        let invited = self.state.plain().is_some_and(|plain| !plain.we_started);
        let calls = invited && self.may_turn_checked() && self.hello.tries() < HELLO_TRIES;
        (calls && io.is_open() && !self.delivery.muted).then(|| self.hello.due())
    }

    /// HELLO also goes before each message, since a copy of this program would act on that.
    pub fn repeat_hello(&mut self, io: &mut Io) {
        let due = self.hello_due(io);
        if io.is_due(due) || (due.is_some() && !self.unsent.is_empty()) {
            io.call(Call::Hello);
            io.tried(&mut self.hello);
        }
    }

    fn hear_move(&mut self, io: &mut Io, plain: Plain, mv: Move) {
        if self.hello.tries() >= HELLO_TRIES {
            self.hello = Retry::default();
        }
        let name = mv.to_string().to_ascii_uppercase();
        let same = |other: Move| (other.from, other.to) == (mv.from, mv.to);
        let our_turn = self.state.turn() == self.us();
        let their_last = self.state.game.plies().iter().rev().nth(usize::from(!our_turn));
        if our_turn && their_last.is_some_and(|ply| same(ply.mv)) {
            return;
        }
        let repeated = their_last.is_some_and(|ply| same(ply.mv));
        let them = self.them().to_owned();
        if our_turn {
            return io.explain(format!("{them} sent {name} out of turn. Ignored."));
        }
        match self.play(io, mv) {
            Err(_) if repeated => {
                io.explain(format!("{them} repeats {name}. If your move was lost, Resend it."))
            }
            Err(why) => {
                io.explain(format!("{them} sent {name}, but {why}. Ignored; ask them to Resend."))
            }
            Ok(played) => {
                if plain.we_rejected == Some(played) {
                    io.notice(format!("{them} plays the rejected {name} again."));
                }
                self.state.mode =
                    Mode::Plain(Plain { we_rejected: None, they_rejected: None, ..plain });
            }
        }
    }

    fn hear_reject(&mut self, io: &mut Io, plain: Plain) {
        if self.state.plies() <= plain.floor {
            io.explain(format!("{} sent REJECT before any move. Ignored.", self.them()));
        } else if plain.they_rejected.is_some() {
            // It may be only a Resend of the first.
            if !std::mem::replace(&mut self.second_reject, true) {
                io.cue(Cue::Question);
            }
        } else if self.state.turn() == self.us() {
            io.explain(format!("{} sent REJECT out of turn. Ignored.", self.them()));
        } else {
            self.obey_reject(io);
        }
    }
}
