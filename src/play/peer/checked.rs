//! This module says what the opponent's events do to a checked game, and what ours are.
//!
//! Events of the two sides can cross on the line. The boards stay alike because only the side to
//! move changes them, with one exception: consent to a takeback, for which the asker waits.
//!
//! Each side times only itself, from when the opponent's move arrives, so the line's delay costs
//! nobody anything. The opponent's clock as we show it is an estimate, which each event corrects.

use std::time::Duration;

use super::{
    actions::{self, Dialect},
    delivery::Delivery,
    game_context::GameContext,
};
use crate::{
    chess::{Ending, Move, Outcome},
    conference::{Arrival, Digest, OutOfStep, Packet, PeerEvent, Record, Stamped},
    play::{
        event::{Cue, PeerNotice},
        game::{Action, Attendance, Closed, GameState, Offer, Takeback},
    },
};

/// This long after the opponent's time seems to be up, we ask whether they are there.
const OVERDUE: Duration = Duration::from_secs(5);
/// After the user has declined to resume, a GO that was on its way does not ask them again.
const DECLINED_FOR: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct Checked {
    delivery: Delivery,
    /// These are the moves of the plain game that this one began as, to be made again.
    replay: Vec<Move>,
    resumption: Resumption,
    overdue_at: Option<Duration>,
}

/// This says whether the opponent wants to go on with a game that we have put aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Resumption {
    NotWanted,
    Wanted,
    Declined { until: Duration },
}

impl Checked {
    pub fn new(delivery: Delivery) -> Self {
        Self { delivery, replay: Vec::new(), resumption: Resumption::NotWanted, overdue_at: None }
    }

    pub fn delivery(&self) -> &Delivery {
        &self.delivery
    }

    pub fn delivery_mut(&mut self) -> &mut Delivery {
        &mut self.delivery
    }

    pub fn act(&mut self, game: &mut GameState, action: Action) {
        for event in actions::perform(game, action, Dialect::Checked) {
            self.tell(game, event);
        }
    }

    /// Queues an event for the opponent.
    pub fn tell(&mut self, game: &mut GameState, event: PeerEvent) {
        if matches!(event, PeerEvent::Reject | PeerEvent::Back(_) | PeerEvent::OkBack) {
            self.replay.clear();
        }
        self.delivery.push(game, event);
    }

    pub fn replay(&mut self, cx: &mut GameContext, moves: Vec<Move>) {
        self.replay = moves;
        self.continue_replay(cx);
    }

    pub fn go_on(&mut self, game: &mut GameState) {
        self.set_resumption(Resumption::NotWanted);
        game.go_on(game.color());
        self.tell(game, PeerEvent::Go);
    }

    pub fn is_wanted_back(&self) -> bool {
        self.resumption == Resumption::Wanted
    }

    pub fn want_back(&mut self) {
        self.set_resumption(Resumption::Wanted);
    }

    pub fn decline_to_resume(&mut self, game: &mut GameState, now: Duration) {
        self.set_resumption(Resumption::Declined { until: now + DECLINED_FOR });
        self.act(game, Action::Adjourn);
    }

    /// Takes a packet of the opponent's. When the boards differ, it gives their history once that
    /// has arrived.
    pub fn hear_packet(&mut self, cx: &mut GameContext, packet: Packet) -> Option<Record> {
        let differs = cx.game.status().closed == Some(Closed::Differs);
        let in_step = match packet {
            Packet::Part(index, text) => return self.delivery.handle_part(index, &text),
            Packet::Differ(index) => {
                self.delivery.send_part(index);
                if differs { Ok(()) } else { Err(OutOfStep) }
            }
            Packet::Event(..) if differs => Err(OutOfStep),
            Packet::Event(number, stamped) => self.hear_numbered(cx, number, stamped),
            Packet::Ack(events) if !differs => self.delivery.handle_ack(cx.game, events),
            Packet::Ack(_) | Packet::Want(_) => Ok(()),
        };
        if in_step.is_err() {
            if !differs {
                cx.game.close(Closed::Differs);
                cx.warn(PeerNotice::BoardsDiffer);
            }
            self.delivery.fetch_their_history();
        }
        None
    }

    /// The opponent asks for a sign of life.
    pub fn hear_resume(&mut self, game: &mut GameState) {
        self.delivery.acknowledge();
        let is_thinking = game.is_live() && game.turn() == game.color();
        if is_thinking && game.status().clocks.is_some() && game.delivered() == Some(true) {
            self.tell(game, PeerEvent::Clock);
        }
    }

    /// The opponent's program does not have this game.
    pub fn hear_no(&mut self, cx: &mut GameContext) {
        // When we have not called, it is a late answer to something else.
        if self.delivery.has_called(cx.game) {
            if cx.game.is_live() {
                cx.warn(PeerNotice::Disowned(cx.opponent_name()));
            }
            cx.game.set_attendance(Attendance::Disowned);
        }
    }

    /// Claims a draw that has come due. Only the side to move may.
    pub fn claim_if_due(&mut self, game: &mut GameState) {
        if game.turn() == game.color()
            && game.offers().takeback.is_none()
            && game.due_draw().is_some()
            && let Some(claim) = actions::claim(game)
        {
            self.tell(game, claim);
        }
    }

    /// Only the opponent's program can say that their time is up, so we call it.
    pub fn watch_their_clock(&mut self, cx: &mut GameContext) {
        let now = cx.outbox.now();
        if !cx.outbox.is_due(their_flag_falls_at(cx.game)) {
            self.overdue_at = None;
        } else if *self.overdue_at.get_or_insert(now + OVERDUE) <= now {
            self.overdue_at = None;
            cx.explain(PeerNotice::TimeSeemsUp(cx.opponent_name()));
            cx.game.lose_opponent();
            self.delivery.retry_at_once();
        }
    }

    pub fn clock_deadline(&self, game: &GameState) -> Option<Duration> {
        let falls_at = their_flag_falls_at(game)?;
        Some(self.overdue_at.unwrap_or(falls_at))
    }

    fn hear_numbered(
        &mut self,
        cx: &mut GameContext,
        number: u32,
        Stamped { event, clock }: Stamped,
    ) -> Result<(), OutOfStep> {
        if self.delivery.handle_event(number)? == Arrival::New {
            cx.game.mark_unsaved();
            self.hear_event(cx, event, clock)?;
            if let Some(left) = clock {
                cx.game.set_time_left(!cx.game.color(), left);
            }
            self.continue_replay(cx);
        }
        self.delivery.acknowledge();
        Ok(())
    }

    fn hear_event(
        &mut self,
        cx: &mut GameContext,
        event: PeerEvent,
        clock: Option<Duration>,
    ) -> Result<(), OutOfStep> {
        let (us, them) = (cx.game.color(), !cx.game.color());
        let their_turn = cx.game.turn() == them;
        match event {
            PeerEvent::Game | PeerEvent::Clock => {}
            PeerEvent::Move(mv, digest) if their_turn => play_checked(cx.game, mv, digest)?,
            PeerEvent::Reject
                if their_turn && cx.game.plies() > 0 && !cx.game.last_move_is_legal() =>
            {
                cx.warn(PeerNotice::Rejected(cx.opponent_name()));
                cx.game.take_back(cx.game.plies() - 1);
                self.replay.clear();
            }
            PeerEvent::Claim if their_turn => drop(actions::claim(cx.game).ok_or(OutOfStep)?),
            PeerEvent::Move(..) | PeerEvent::Reject | PeerEvent::Claim => return Err(OutOfStep),
            // The offers have crossed. Each side accepts, and ends the game on the other's word.
            PeerEvent::Draw if cx.game.offers().draw == Some(us) => {
                self.tell(cx.game, PeerEvent::OkDraw)
            }
            PeerEvent::Draw => cx.game.offer_draw(them),
            PeerEvent::OkDraw => actions::hear_answer(cx.game, Offer::Draw, true),
            PeerEvent::NoDraw => actions::hear_answer(cx.game, Offer::Draw, false),
            PeerEvent::Back(keep) => self.hear_back(cx.game, keep),
            PeerEvent::OkBack => {
                actions::hear_answer(cx.game, Offer::Takeback, true);
                cx.cue_turn();
            }
            PeerEvent::NoBack => actions::hear_answer(cx.game, Offer::Takeback, false),
            PeerEvent::Resign => actions::end(cx.game, Outcome::win(us, Ending::Resignation)),
            PeerEvent::Flag => actions::hear_flag(cx.game, them, clock),
            PeerEvent::Exit => cx.game.exit(them),
            PeerEvent::Pause => {
                cx.game.adjourn(them);
                if self.is_wanted_back() {
                    self.set_resumption(Resumption::NotWanted);
                }
            }
            PeerEvent::Go => self.hear_go(cx),
        }
        let resigned = cx.game.status().verdict == Some(Outcome::draw(Ending::Resignation));
        if resigned && matches!(event, PeerEvent::Move(..) | PeerEvent::Reject | PeerEvent::OkBack)
        {
            // This has crossed our FLAG, which the opponent judges by the board as it now is.
            cx.game.end(cx.game.game().forfeit(us, Ending::Resignation));
        }
        Ok(())
    }

    fn hear_back(&mut self, game: &mut GameState, keep: usize) {
        if game.offers().takeback.is_some() || game.is_over() || keep >= game.plies() {
            self.tell(game, PeerEvent::NoBack);
        } else {
            game.ask_takeback(Takeback { asker: !game.color(), keep });
        }
    }

    fn hear_go(&mut self, cx: &mut GameContext) {
        let them = !cx.game.color();
        let was_paused = cx.game.status().paused[them];
        cx.game.go_on(them);
        if cx.game.is_over() {
            return;
        }
        match self.resumption {
            _ if !cx.game.is_adjourned() => {
                if was_paused {
                    cx.announce_return();
                }
            }
            Resumption::Declined { until } if cx.outbox.now() < until => {
                self.act(cx.game, Action::Adjourn);
            }
            _ => {
                self.want_back();
                cx.cue(Cue::Question);
            }
        }
    }

    /// Makes our next move of the plain game again, for as long as the opponent's agree with it.
    fn continue_replay(&mut self, cx: &mut GameContext) {
        if cx.game.game().moves().zip(&self.replay).any(|(played, old)| played != *old) {
            self.replay.clear();
            cx.warn(PeerNotice::MoveCorrected);
        }
        match self.replay.get(cx.game.plies()) {
            Some(mv) if cx.game.is_live() && cx.game.turn() == cx.game.color() => {
                self.act(cx.game, Action::Move(*mv));
            }
            Some(_) => {}
            None => self.replay.clear(),
        }
    }

    fn set_resumption(&mut self, resumption: Resumption) {
        if self.resumption != resumption {
            let id = self.delivery.id();
            log::debug!("peer: resuming {id}: {:?} -> {resumption:?}", self.resumption);
            self.resumption = resumption;
        }
    }
}

/// Plays the move only if it leads to the position that its sender has.
pub(super) fn play_checked(
    game: &mut GameState,
    mv: Move,
    digest: Digest,
) -> Result<(), OutOfStep> {
    match game.game().position().after(mv) {
        Ok(after) if Digest::of(&after.fen()) == digest => {
            game.play(mv).map(drop).or(Err(OutOfStep))
        }
        _ => Err(OutOfStep),
    }
}

fn their_flag_falls_at(game: &GameState) -> Option<Duration> {
    let clocks = game.status().clocks.filter(|clocks| clocks.running == Some(!game.color()))?;
    clocks.when_down_to(Duration::ZERO)
}
