//! What the opponent's events do to a checked game.
//!
//! Events of the two sides can cross on the line. The boards stay alike because only the side to
//! move changes them, with one exception: consent to a takeback, for which the asker waits.

use std::time::Duration;

use super::{
    Cue,
    io::Io,
    session::Session,
    snapshot::{Closed, Takeback},
};
use crate::{
    chess::{Ending, Move, Outcome},
    conference::{Digest, Download, Event, OutOfStep, Record, Stamped},
};

impl Session {
    pub fn hear_event(
        &mut self,
        io: &mut Io,
        Stamped { event, clock }: Stamped,
    ) -> Result<(), OutOfStep> {
        let them = !self.us();
        let their_turn = self.state.turn() == them;
        match event {
            Event::Game | Event::Clock => {}
            Event::Move(mv, digest) if their_turn => self.hear_checked_move(io, mv, digest)?,
            Event::Reject if their_turn && self.state.plies() > 0 && !self.last_move_is_legal() => {
                self.obey_reject(io)
            }
            Event::Claim if their_turn => {
                self.end(self.state.game.claimable_draw().ok_or(OutOfStep)?)
            }
            Event::Move(..) | Event::Reject | Event::Claim => return Err(OutOfStep),
            // The offers have crossed. Each side accepts, and ends the game on the other's word.
            Event::Draw if self.state.draw_offer == Some(!them) => self.tell(Event::OkDraw),
            Event::Draw => self.offer_draw(io, them),
            Event::OkDraw => self.settle_draw(io, them, true),
            Event::NoDraw => self.settle_draw(io, them, false),
            Event::Back(keep) => self.hear_back(io, keep),
            Event::OkBack | Event::NoBack => self.hear_back_answer(io, event == Event::OkBack),
            Event::Resign => self.resign(them),
            Event::Flag if clock == Some(Duration::ZERO) => self.flag(them),
            Event::Flag => self.end(self.state.game.forfeit(them, Ending::Resignation)),
            Event::Exit => self.exit(io, them),
            Event::Pause => {
                self.state.paused[them] = true;
                self.resume_asked = false;
                if self.is_live() {
                    io.notice(format!(
                        "{} has adjourned. The game goes on when they are back.",
                        self.them()
                    ));
                }
            }
            Event::Go => self.hear_go(io),
        }
        let resigned = self.state.verdict == Some(Outcome::draw(Ending::Resignation));
        if resigned && matches!(event, Event::Move(..) | Event::Reject | Event::OkBack) {
            // This has crossed our FLAG, which the opponent judges by the board as it now is.
            self.state.verdict = Some(self.state.game.forfeit(!them, Ending::Resignation));
        }
        if let Some((clocks, left)) = self.state.clocks.as_mut().zip(clock) {
            clocks.left[them] = left;
        }
        self.continue_replay(io);
        Ok(())
    }

    /// Makes our next move of the plain game again, for as long as the opponent's agree with it.
    pub fn continue_replay(&mut self, io: &mut Io) {
        if self.state.game.moves().zip(&self.replay).any(|(played, old)| played != *old) {
            self.replay.clear();
            io.warn("Line noise had changed a move. The board is now right.");
        }
        match self.replay.get(self.state.plies()) {
            Some(mv) if self.is_live() && self.state.turn() == self.us() => self.make_move(io, *mv),
            Some(_) => {}
            None => self.replay.clear(),
        }
    }

    /// Stops play, and fetches the opponent's history so that both are kept.
    pub fn differ(&mut self, io: &mut Io) {
        if self.state.closed.replace(Closed::Differs) != Some(Closed::Differs) {
            self.dirty = true;
            io.warn("The boards differ, so play has stopped. Both histories are being kept.");
        }
        self.delivery.download.get_or_insert_with(Download::default);
    }

    pub fn keep_their_history(&mut self, io: &mut Io, record: &Record) {
        let Some(game) = record.game() else {
            return io.warn(format!("{}'s history cannot be read. Ours is kept.", self.them()));
        };
        let alike =
            game.moves().zip(self.state.game.moves()).take_while(|(one, other)| one == other);
        let number = game.position_after(alike.count()).move_number();
        io.notice(format!(
            "The histories part at move {number}. Restart either saved game to go on."
        ));
        io.save(super::Snapshot {
            game,
            closed: Some(Closed::Theirs),
            verdict: None,
            ..self.snapshot(io.now)
        });
    }

    pub fn decline_resume(&mut self, io: &Io) {
        /// The opponent's GO may still be on its way, and is not to raise the question again.
        const QUIET: Duration = Duration::from_secs(10);
        self.resume_asked = false;
        self.resume_declined_until = io.now + QUIET;
        self.pause();
    }

    fn hear_checked_move(
        &mut self,
        io: &mut Io,
        mv: Move,
        digest: Digest,
    ) -> Result<(), OutOfStep> {
        let after = self.state.game.position().after(mv).map_err(|_| OutOfStep)?;
        if Digest::of(&after.fen()) != digest {
            return Err(OutOfStep);
        }
        self.play(io, mv).map(drop).map_err(|_| OutOfStep)
    }

    fn hear_back(&mut self, io: &mut Io, keep: usize) {
        if self.state.takeback.is_some() || self.state.is_over() || keep >= self.state.plies() {
            self.tell(Event::NoBack);
        } else {
            self.state.takeback = Some(Takeback { asker: !self.us(), keep });
            io.cue(Cue::Question);
        }
    }

    fn hear_back_answer(&mut self, io: &mut Io, agreed: bool) {
        let us = self.us();
        match self.state.takeback.take_if(|takeback| takeback.asker == us) {
            Some(takeback) if agreed => self.take_back(io, takeback.keep),
            Some(_) => io.notice(format!("{} declines the takeback.", self.them())),
            None => return,
        }
        self.cue_turn(io);
    }

    fn hear_go(&mut self, io: &mut Io) {
        let them = !self.us();
        let was_paused = std::mem::take(&mut self.state.paused[them]);
        if self.state.is_over() {
            return;
        }
        if !self.state.is_adjourned() {
            if was_paused {
                self.announce_return(io);
            }
        } else if io.now < self.resume_declined_until {
            self.pause();
        } else {
            self.resume_asked = true;
            io.cue(Cue::Question);
        }
    }

    pub fn announce_return(&self, io: &mut Io) {
        io.notice(format!("{} is there. The game goes on.", self.them()));
        self.cue_turn(io);
    }
}
