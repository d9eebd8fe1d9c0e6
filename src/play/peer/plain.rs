//! A plain game uses the manual's messages alone.

use std::time::Duration;

use super::{
    actions::{self, Dialect},
    game_context::GameContext,
    outbox::Outbox,
};
use crate::{
    chess::{Ending, Move, Outcome, Position},
    conference::{HandshakePacket, Message, PeerEvent, Retry, Start},
    play::{
        event::{Cue, PeerNotice, Question, Refusal, Topic},
        game::{Action, GameState, Offer},
        save::PlainState,
    },
};

/// A peer that has played this many plies without taking up HELLO did not mean its offer.
const HELLO_PLIES: usize = 12;
/// Nor is HELLO said more often than this to one that says nothing.
pub(super) const HELLO_TRIES: u32 = 24;

#[derive(Debug)]
pub(super) struct Plain {
    state: PlainState,
    /// HELLO is repeated while the game may yet turn into a checked one.
    hello: Retry,
    /// A second REJECT came when the game had this many plies, and the user is asked about it.
    second_reject: Option<usize>,
}

impl Plain {
    pub fn new(state: PlainState, hello: Retry) -> Self {
        Self { state, hello, second_reject: None }
    }

    pub fn state(&self) -> PlainState {
        self.state
    }

    /// Returns the position that START showed.
    pub fn base<'a>(&self, game: &'a GameState) -> &'a Position {
        game.game().position_after(self.state.floor)
    }

    /// Says whether the game began with an offer of checked play that can still be taken up.
    pub fn may_turn_checked(&self, game: &GameState) -> bool {
        // The starter listens for longer than the other side calls.
        let plies = if self.state.we_started { 2 * HELLO_PLIES } else { HELLO_PLIES };
        let abandoned = game.status().closed.is_some() || game.is_adjourned();
        self.state.offered_checked && !abandoned && game.plies() < self.state.floor + plies
    }

    /// Returns our last move, if the opponent has yet to answer it.
    pub fn unanswered_move(&self, game: &GameState) -> Option<Move> {
        let is_ours = game.plies() > self.state.floor && game.turn() != game.color();
        if is_ours { game.game().moves().last() } else { None }
    }

    /// Adds the limits of the manual's messages to what the rules allow.
    pub fn allows(&self, game: &GameState, action: Action) -> Result<(), Refusal> {
        let plies = match action {
            Action::Reject => 1,
            Action::Takeback(plies) => plies,
            _ => return Ok(()),
        };
        if game.plies() < self.state.floor + plies {
            Err(Refusal::NothingToTakeBack)
        } else if plies != 1 || game.turn() != game.color() {
            Err(Refusal::NotChecked)
        } else if self.state.they_rejected == Some(game.plies()) {
            Err(Refusal::JustRejected)
        } else {
            Ok(())
        }
    }

    pub fn act(&mut self, cx: &mut GameContext, action: Action) {
        let last_move = cx.game.game().moves().last();
        for event in actions::perform(cx.game, action, Dialect::Plain) {
            match event {
                PeerEvent::Reject => self.state.we_rejected = last_move,
                PeerEvent::Move(..) => self.second_reject = None,
                _ => {}
            }
            self.tell(cx, event);
        }
    }

    /// HELLO goes before each message, since a copy of this program would act on that.
    pub fn send(&mut self, cx: &mut GameContext, message: Message) {
        if self.hello_due(cx.game, cx.outbox).is_some() {
            self.say_hello(cx.outbox);
        }
        cx.outbox.send(message);
    }

    /// Takes one of the opponent's messages.
    pub fn hear(&mut self, cx: &mut GameContext, message: &Message) {
        let them = !cx.game.color();
        let drawn = cx.game.status().verdict.filter(|verdict| verdict.winner.is_none());
        let agreed = drawn == Some(Outcome::draw(Ending::Agreement));
        match message {
            // An opponent who does not check moves has the last word on a mating one.
            Message::Reject if cx.game.is_live() || cx.game.is_ended_by_board() => {
                self.hear_reject(cx);
            }
            Message::Draw if agreed => cx.outbox.reply(Message::OkDraw),
            // Our claim went out as an offer, and it stands.
            Message::NoDraw if drawn.is_some() && !agreed => cx.outbox.reply(Message::Exit),
            _ if !cx.game.is_live() => {}
            Message::Move(mv) => self.hear_move(cx, *mv),
            Message::Castle(side) => self.hear_move(cx, Move::castle(them, *side)),
            Message::Draw if cx.game.offers().draw.is_none() => cx.game.offer_draw(them),
            Message::Draw if cx.game.offers().draw != Some(them) => {
                actions::accept(cx.game, Offer::Draw);
                self.send(cx, Message::OkDraw);
            }
            Message::OkDraw => actions::hear_answer(cx.game, Offer::Draw, true),
            Message::NoDraw => actions::hear_answer(cx.game, Offer::Draw, false),
            Message::Resign => actions::end(cx.game, Outcome::win(!them, Ending::Resignation)),
            Message::Exit => cx.game.exit(them),
            _ => {}
        }
    }

    /// Answers a repeat of the START that we accepted, and says whether it was one.
    pub fn hear_start_again(&mut self, cx: &mut GameContext, start: &Start) -> bool {
        let (base, us) = (self.base(cx.game), cx.game.color());
        let is_same =
            start.board == *base.board() && start.first == base.turn() && start.sender != us;
        let our_plies = usize::from(base.turn() == us);
        let they_moved =
            cx.game.plies() > self.state.floor + our_plies || self.state.we_rejected.is_some();
        if self.state.we_started || !is_same || they_moved {
            return false;
        }
        if self.hello_due(cx.game, cx.outbox).is_some() {
            cx.outbox.call(HandshakePacket::Hello);
        }
        cx.outbox.reply(Message::Game);
        for mv in cx.game.game().moves().skip(self.state.floor) {
            cx.outbox.reply(Message::Move(mv));
        }
        true
    }

    pub fn question(&self, game: &GameState) -> Option<Question> {
        if self.second_reject != Some(game.plies()) || !(game.is_live() || game.is_ended_by_board())
        {
            return None;
        }
        let (from, last) = (game.opponent_name().to_owned(), game.game().plies().last()?);
        Some(Question::in_game(Topic::Reject { from, last: last.name.clone() }, game))
    }

    pub fn answer_second_reject(&mut self, cx: &mut GameContext, yes: bool) {
        self.second_reject = None;
        if yes {
            self.obey_reject(cx);
        }
    }

    pub fn hello_due(&self, game: &GameState, outbox: &Outbox) -> Option<Duration> {
        let calls = !self.state.we_started && self.hello.tries() < HELLO_TRIES;
        (calls && self.may_turn_checked(game) && outbox.is_open()).then(|| self.hello.due())
    }

    pub fn say_hello(&mut self, outbox: &mut Outbox) {
        outbox.call(HandshakePacket::Hello);
        outbox.tried(&mut self.hello);
    }

    pub fn claim_if_due(&mut self, cx: &mut GameContext) {
        if cx.game.due_draw().is_some()
            && let Some(claim) = actions::claim(cx.game)
        {
            self.tell(cx, claim);
        }
    }

    /// Sends what we did in the manual's words, if it has any for that.
    fn tell(&mut self, cx: &mut GameContext, event: PeerEvent) {
        let message = match event {
            PeerEvent::Move(mv, _) => Message::Move(mv),
            PeerEvent::Reject => Message::Reject,
            PeerEvent::Draw | PeerEvent::Claim => Message::Draw,
            PeerEvent::OkDraw => Message::OkDraw,
            PeerEvent::NoDraw => Message::NoDraw,
            PeerEvent::Resign => Message::Resign,
            PeerEvent::Exit | PeerEvent::Pause => Message::Exit,
            _ => return,
        };
        self.send(cx, message);
    }

    fn hear_move(&mut self, cx: &mut GameContext, mv: Move) {
        if self.hello.tries() >= HELLO_TRIES {
            self.hello = Retry::default();
        }
        let (from, us) = (cx.opponent_name(), cx.game.color());
        let our_turn = cx.game.turn() == us;
        let their_last = cx.game.game().plies().iter().rev().nth(usize::from(!our_turn));
        let is_repeat = their_last.is_some_and(|ply| (ply.mv.from, ply.mv.to) == (mv.from, mv.to));
        if our_turn {
            if !is_repeat {
                cx.explain(PeerNotice::MoveOutOfTurn { from, mv });
            }
            return;
        }
        match cx.game.play(mv) {
            Err(_) if is_repeat => cx.explain(PeerNotice::MoveRepeated { from, mv }),
            Err(why) => cx.explain(PeerNotice::MoveImpossible { from, mv, why }),
            Ok(played) => {
                if self.state.we_rejected == Some(played) {
                    cx.notice(PeerNotice::RejectedMoveAgain { from, mv });
                }
                if cx.game.offers().draw == Some(us) {
                    cx.game.remove_offer(Offer::Draw);
                }
                self.state.we_rejected = None;
                self.state.they_rejected = None;
                self.second_reject = None;
            }
        }
    }

    fn hear_reject(&mut self, cx: &mut GameContext) {
        let plies = cx.game.plies();
        if plies <= self.state.floor {
            cx.explain(PeerNotice::RejectBeforeMove(cx.opponent_name()));
        } else if self.state.they_rejected.is_some() {
            // It may be only a Resend of the first.
            if self.second_reject != Some(plies) {
                self.second_reject = Some(plies);
                cx.cue(Cue::Question);
            }
        } else if cx.game.turn() == cx.game.color() {
            cx.explain(PeerNotice::RejectOutOfTurn(cx.opponent_name()));
        } else {
            self.obey_reject(cx);
        }
    }

    fn obey_reject(&mut self, cx: &mut GameContext) {
        let keep = cx.game.plies().saturating_sub(1);
        self.state.they_rejected = Some(keep);
        if let Some(Message::Move(_)) = cx.outbox.last_message() {
            cx.outbox.set_last_message(None);
        }
        cx.warn(PeerNotice::Rejected(cx.opponent_name()));
        cx.game.take_back(keep);
    }
}
