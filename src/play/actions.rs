//! What a player at this machine may do in a game, and doing it.

use super::{
    Action, Refusal, Seat,
    io::Io,
    session::Session,
    snapshot::{Mode, Takeback},
};
use crate::{
    chess::{Color, Ending, Legality, Move},
    conference::{Digest, Event, Message},
};

impl Session {
    pub fn allows(&self, io: &Io, color: Color, action: Action) -> Result<(), Refusal> {
        let state = &self.state;
        require(state.seats[color] != Seat::Line, Refusal::NotYourSide)?;
        let undoes = matches!(action, Action::Reject | Action::Takeback(_));
        require(self.is_live() || (undoes && self.can_reopen()), Refusal::NoGame)?;
        let on_turn = || {
            require(state.turn() == color, Refusal::NotYourTurn)?;
            require(
                state.takeback.is_none_or(|takeback| takeback.asker != color),
                Refusal::Unanswered,
            )
        };
        match action {
            Action::Move(mv) => {
                on_turn().and_then(|()| Ok(state.game.position().after(mv).map(drop)?))
            }
            Action::OfferDraw => {
                if io.classic {
                    on_turn()?;
                }
                let claims = on_turn().is_ok() && self.can_claim();
                require(claims || state.draw_offer.is_none(), Refusal::Unanswered)
            }
            Action::ClaimDrawWith(mv) => {
                on_turn()?;
                let claimable = state.judged && state.game.claimable_draw_with(mv).is_some();
                require(claimable, Refusal::NoClaim)
            }
            Action::ClaimDraw => on_turn().and(require(self.can_claim(), Refusal::NoClaim)),
            Action::Resign if io.classic => on_turn(),
            Action::Reject => on_turn().and(self.allows_takeback(color, 1)),
            Action::Takeback(plies) => self.allows_takeback(color, plies),
            _ => Ok(()),
        }
    }

    /// Carries out an action that [`Self::allows`].
    pub fn act(&mut self, io: &mut Io, color: Color, action: Action) {
        match action {
            Action::Move(mv) => self.make_move(io, mv),
            Action::ClaimDrawWith(mv) => self.claim_with(io, mv),
            Action::OfferDraw if self.allows(io, color, Action::ClaimDraw).is_err() => {
                self.offer_draw(io, color);
                self.tell(Event::Draw);
            }
            Action::OfferDraw | Action::ClaimDraw => {
                self.state.game.claimable_draw().into_iter().for_each(|draw| self.end(draw));
                self.tell(Event::Claim);
            }
            Action::Resign => {
                let outcome = self.state.game.forfeit(color, Ending::Resignation);
                if outcome.winner.is_none() && self.state.judged && self.state.plain().is_none() {
                    // Every version scores FLAG as a draw here, and RESIGN as a loss.
                    self.end(outcome);
                    self.tell(Event::Flag);
                } else {
                    self.resign(color);
                    self.tell(Event::Resign);
                }
            }
            Action::Exit => {
                self.exit(io, color);
                self.tell(Event::Exit);
            }
            Action::Adjourn => {
                self.pause();
                io.notice("The game is adjourned.");
            }
            Action::Reject => self.go_back(io, color, 1),
            Action::Takeback(plies) => self.go_back(io, color, plies),
            Action::Rematch | Action::Resend | Action::Resume => {}
        }
    }

    pub fn make_move(&mut self, io: &mut Io, mv: Move) {
        if self.state.is_checked() && self.state.game.automatic_draw_with(mv).is_some() {
            return self.claim_with(io, mv);
        }
        self.decline_requests(io);
        self.send_move(io, mv);
    }

    /// Only the side to move may send CLAIM. So it goes before the move if it can, and else an
    /// offer goes, which the opponent's program turns into the claim.
    fn claim_with(&mut self, io: &mut Io, mv: Move) {
        let mover = self.state.turn();
        self.decline_requests(io);
        if let Some(draw) = self.state.game.claimable_draw() {
            self.end(draw);
            self.tell(Event::Claim);
        } else if self.state.draw_offer.is_none() {
            self.offer_draw(io, mover);
            self.tell(Event::Draw);
        }
        self.send_move(io, mv);
    }

    /// Ends the game if an offer has become a claim, or if a draw needs no claim.
    pub fn claim_if_due(&mut self) {
        let state = &self.state;
        let may_send = state.turn() == self.us() && state.takeback.is_none();
        if !state.judged || !self.is_live() || (state.is_checked() && !may_send) {
            return;
        }
        let due = self.claim_ply == Some(state.plies()) || state.game.automatic_draw().is_some();
        if due
            && self.last_move_is_legal()
            && let Some(draw) = state.game.claimable_draw()
        {
            self.end(draw);
            self.tell(Event::Claim);
        }
    }

    /// A move declines whatever the opponent has asked.
    fn decline_requests(&mut self, io: &mut Io) {
        let mover = self.state.turn();
        self.answer_takeback(io, false);
        if self.state.draw_offer == Some(!mover) {
            self.answer_draw(io, mover, false);
        }
    }

    fn send_move(&mut self, io: &mut Io, mv: Move) {
        if let Ok(mv) = self.play(io, mv) {
            self.tell(Event::Move(mv, self.position_digest()));
        }
    }

    fn position_digest(&self) -> Digest {
        Digest::of(&self.state.game.position().fen())
    }

    pub fn answer_draw(&mut self, io: &mut Io, color: Color, yes: bool) {
        self.settle_draw(io, color, yes);
        self.tell(if yes { Event::OkDraw } else { Event::NoDraw });
    }

    /// Answers the opponent's request, if there is one.
    pub fn answer_takeback(&mut self, io: &mut Io, yes: bool) {
        let us = self.us();
        if let Some(takeback) = self.state.takeback.take_if(|takeback| takeback.asker != us) {
            if yes {
                self.take_back(io, takeback.keep);
            }
            self.tell(if yes { Event::OkBack } else { Event::NoBack });
        }
    }

    pub fn pause(&mut self) {
        let us = self.us();
        self.state.paused[us] = true;
        self.tell(Event::Pause);
    }

    pub fn go_on(&mut self) {
        let us = self.us();
        self.state.paused[us] = false;
        self.resume_asked = false;
        self.delivery.disowned = false;
        self.tell(Event::Go);
    }

    /// Queues what we did for the opponent, in the words that they know.
    pub fn tell(&mut self, event: Event) {
        self.dirty = true;
        match self.state.mode {
            Mode::Local => {}
            Mode::Checked(_) => self.queue(event),
            Mode::Plain(_) => self.unsent.extend(match event {
                Event::Move(mv, _) => Some(Message::Move(mv)),
                Event::Reject => Some(Message::Reject),
                Event::Draw | Event::Claim => Some(Message::Draw),
                Event::OkDraw => Some(Message::OkDraw),
                Event::NoDraw => Some(Message::NoDraw),
                Event::Resign => Some(Message::Resign),
                Event::Exit | Event::Pause => Some(Message::Exit),
                _ => None,
            }),
        }
    }

    pub fn last_move_is_legal(&self) -> bool {
        self.state.game.plies().last().is_some_and(|ply| ply.legality == Legality::Legal)
    }

    /// Whether only the board has ended the game, so that a takeback would let it go on.
    pub fn ended_by_board(&self) -> bool {
        let state = &self.state;
        state.verdict.is_none() && state.closed.is_none() && state.board_outcome().is_some()
    }

    fn can_reopen(&self) -> bool {
        self.ended_by_board() && (self.state.is_local() || !self.last_move_is_legal())
    }

    fn can_claim(&self) -> bool {
        self.state.judged && self.state.game.claimable_draw().is_some()
    }

    fn allows_takeback(&self, color: Color, plies: usize) -> Result<(), Refusal> {
        let state = &self.state;
        let floor = state.plain().map_or(0, |plain| plain.floor);
        require(
            (1..=state.plies().saturating_sub(floor)).contains(&plies),
            Refusal::NothingToTakeBack,
        )?;
        let is_reject = plies == 1 && state.turn() == color;
        match state.mode {
            Mode::Local => Ok(()),
            Mode::Plain(plain) => {
                require(is_reject, Refusal::NotChecked)?;
                require(plain.they_rejected != Some(state.plies()), Refusal::JustRejected)
            }
            Mode::Checked(_) => {
                require(is_reject || self.is_live(), Refusal::NoGame)?;
                require(state.takeback.is_none(), Refusal::Unanswered)
            }
        }
    }

    fn go_back(&mut self, io: &mut Io, color: Color, plies: usize) {
        let keep = self.state.plies().saturating_sub(plies);
        let rejects_illegal =
            plies == 1 && self.state.turn() == color && !self.last_move_is_legal();
        if self.state.is_checked() && !rejects_illegal {
            self.state.takeback = Some(Takeback { asker: color, keep });
            self.replay.clear();
            io.notice(format!("Asking {} for a takeback.", self.them()));
            return self.tell(Event::Back(keep));
        }
        if let Mode::Plain(plain) = &mut self.state.mode {
            plain.we_rejected = self.state.game.moves().last();
        }
        self.take_back(io, keep);
        self.tell(Event::Reject);
    }
}

pub(super) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}
