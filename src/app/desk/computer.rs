//! The computer in its seat. It thinks in a job, so the window never waits for it.

use std::{sync::PoisonError, time::Duration};

use crate::{
    app::{Config, Context, Meeting, Sound},
    chess::{Color, Game, Legality, Move, Position},
    conference::Peer,
    engine::{self, Control, EngineFault, Level, Score, Thought},
    pc::job::{Task, Worker},
    play::{Action, Phase, Question, QuestionKind, Seat},
    settings::Settings,
};

/// How long it waits, unattended, for an opponent who says nothing.
const PATIENCE: Duration = Duration::from_secs(600);
/// The weak levels answer at once, and the user's own move should be seen first.
const COURTESY: Duration = Duration::from_millis(300);
const HINT_LEVEL: u8 = 7;

type Reply = Result<Thought, EngineFault>;

pub struct Computer {
    pub name: String,
    pub level: Level,
    /// About the game as it stood then; it is dropped when the game moves on.
    thought: Option<(Game, State)>,
    /// With the position that its move led to.
    last_score: Option<(Position, Score)>,
    moved_at: Duration,
    not_before: Duration,
}

enum State {
    Thinking(Task<Reply>),
    /// It acts as soon as the table allows.
    Decided(Action),
    Hint(Move),
    /// It waits to be asked again.
    Failed,
}

impl Control for Worker<'_, Reply> {
    fn should_stop(&self) -> bool {
        Worker::should_stop(self)
    }

    fn elapsed(&self) -> Duration {
        Worker::elapsed(self)
    }
}

impl Computer {
    pub(super) fn new(config: &Config, settings: &Settings) -> Self {
        let level = config.level.or(Level::new(settings.level)).unwrap_or_default();
        let name = config.thinker.try_lock().map(|thinker| thinker.name()).unwrap_or_default();
        Self {
            name,
            level,
            thought: None,
            last_score: None,
            moved_at: Duration::ZERO,
            not_before: Duration::ZERO,
        }
    }

    pub fn hint(&self) -> Option<Move> {
        match self.thought {
            Some((_, State::Hint(mv))) => Some(mv),
            _ => None,
        }
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.thought, Some((_, State::Thinking(_))))
    }
}

/// The computer's side, in a game that is going on.
fn side(cx: &Context) -> Option<Color> {
    cx.desk.table.seats().filter(|_| cx.desk.in_game())?.find(|seat| *seat == Seat::Engine)
}

fn is_its_turn(cx: &Context) -> bool {
    cx.desk.table.to_move().is_some_and(|(_, seat)| seat == Seat::Engine)
}

pub fn can_hurry(cx: &Context) -> bool {
    is_its_turn(cx)
}

/// Has it move now, or try again after a fault.
pub fn hurry(cx: &mut Context) {
    match &cx.desk.computer.thought {
        Some((_, State::Thinking(task))) => task.hurry(),
        _ => cx.desk.computer.thought = None,
    }
}

pub fn can_hint(cx: &Context) -> bool {
    cx.desk.is_local() && cx.desk.is_users_turn()
}

pub fn ask_for_hint(cx: &mut Context) {
    think(Level::new(HINT_LEVEL).unwrap_or_default(), cx);
}

/// Returns whether it has done anything at the table.
pub(super) fn take_part(cx: &mut Context) -> bool {
    if let Some(question) =
        cx.desk.table.question().filter(|question| question.seat == Seat::Engine)
    {
        let yes = consents(&question, cx);
        super::answer(yes, cx);
        cx.desk.computer.moved_at = cx.now;
        return true;
    }
    let in_game = cx.desk.in_game();
    let is_off_duty = match cx.desk.table.phase() {
        Phase::Idle => true,
        Phase::Over => cx.desk.table.opponent().is_none(),
        _ => false,
    };
    if cx.config.is_unattended() && is_off_duty && returns_to_waiting(cx) {
        return true;
    }
    let desk = &mut cx.desk;
    desk.computer.thought.take_if(|(game, _)| !in_game || game != desk.table.game());
    if let (Some(color), true) = (side(cx), gives_up_at(cx).is_some_and(|limit| cx.now >= limit)) {
        cx.notice("The opponent has been silent for ten minutes, so the game is put away.");
        cx.desk.computer.moved_at = cx.now;
        return cx.desk.table.act(cx.now, color, Action::Adjourn).is_ok();
    }
    match &cx.desk.computer.thought {
        Some((_, State::Thinking(task))) => task.poll().is_some_and(|reply| use_reply(reply, cx)),
        Some((game, State::Decided(action))) if cx.now >= cx.desk.computer.not_before => {
            let done = cx.desk.table.act(cx.now, game.position().turn(), *action).is_ok();
            if done {
                (cx.desk.computer.thought, cx.desk.computer.moved_at) = (None, cx.now);
            }
            done
        }
        None if is_its_turn(cx) => {
            rejects_last_move(cx) || {
                think(cx.desk.computer.level, cx);
                false
            }
        }
        _ => false,
    }
}

pub(super) fn deadline(cx: &Context) -> Option<Duration> {
    let pause = Some(cx.desk.computer.not_before).filter(|end| cx.now < *end);
    pause.into_iter().chain(gives_up_at(cx)).min()
}

fn gives_up_at(cx: &Context) -> Option<Duration> {
    let waits = side(cx).is_some() && !cx.desk.is_local() && !is_its_turn(cx);
    // The demo cable's user may think for as long as they like.
    let last = cx.desk.table.last_heard().unwrap_or_default().max(cx.desk.computer.moved_at);
    (waits && !cx.connection.is_demo_cable()).then_some(last + PATIENCE)
}

fn consents(question: &Question, cx: &Context) -> bool {
    let table = &cx.desk.table;
    match question.kind {
        QuestionKind::Game => {
            table.offered().is_some_and(|(game, _)| engine::playable(game).is_ok())
        }
        QuestionKind::Draw => {
            let game = table.game();
            let is_recent = |position: &Position| {
                game.plies().iter().rev().take(2).any(|ply| ply.after == *position)
            };
            let last =
                cx.desk.computer.last_score.as_ref().filter(|(position, _)| is_recent(position));
            engine::accepts_draw(game, question.color, last.map(|(_, score)| *score))
        }
        QuestionKind::Takeback
        | QuestionKind::Reject
        | QuestionKind::Resume
        | QuestionKind::NewId => true,
        QuestionKind::Greeting | QuestionKind::Unreadable | QuestionKind::PlayWhite => false,
    }
}

/// After a game that was resumed or put away, others may want to play.
fn returns_to_waiting(cx: &mut Context) -> bool {
    let peer = match &cx.config.meeting {
        Some(Meeting::Start(_)) => return false,
        Some(Meeting::Await(peer)) => peer.clone(),
        None => Peer::Anyone,
    };
    cx.desk.table.await_opponent(cx.now, peer).is_ok()
}

/// A stranger on the line does not get away with an illegal move.
fn rejects_last_move(cx: &mut Context) -> bool {
    let game = cx.desk.table.game();
    let illegal =
        game.plies().last().is_some_and(|ply| matches!(ply.legality, Legality::Illegal(_)));
    let color = game.position().turn();
    illegal && !cx.desk.is_local() && cx.desk.table.act(cx.now, color, Action::Reject).is_ok()
}

fn think(level: Level, cx: &mut Context) {
    let game = cx.desk.table.game().clone();
    let clocks = cx.desk.table.clocks(cx.now).map(|clocks| engine::Clocks {
        remaining: clocks.left[game.position().turn()],
        increment: clocks.control.increment,
        moves_to_go: None,
    });
    let watched = cx.desk.is_local() && !cx.config.headless && clocks.is_none();
    cx.desk.computer.not_before = if watched { cx.now + COURTESY } else { cx.now };
    let request = engine::Request { level, clocks, seed: cx.random.u64(..) };
    let (thinker, copy) = (cx.config.thinker.clone(), game.clone());
    let task = cx.spawn(move |worker| {
        let mut thinker = thinker.lock().unwrap_or_else(PoisonError::into_inner);
        worker.report(thinker.think(&copy, request, worker));
    });
    cx.desk.computer.thought = Some((game, State::Thinking(task)));
}

fn use_reply(reply: Reply, cx: &mut Context) -> bool {
    let game = cx.desk.table.game().clone();
    let (color, its_turn) = (game.position().turn(), is_its_turn(cx));
    let state = match reply {
        Ok(thought) if its_turn => {
            cx.desk.computer.last_score = game.position().after(thought.mv).ok().zip(thought.score);
            let claims = cx.desk.table.can(color, Action::ClaimDraw).is_ok()
                && engine::accepts_draw(&game, color, thought.score);
            State::Decided(if claims { Action::ClaimDraw } else { Action::Move(thought.mv) })
        }
        Ok(hint) => {
            cx.notice(&format!("Hint: {}", game.position().name_of(hint.mv)));
            State::Hint(hint.mv)
        }
        Err(fault) => {
            let cure = if cx.desk.is_local() { ", and F3 asks again" } else { "" };
            cx.warn(&format!("No move: {fault}. The game is kept{cure}."));
            cx.sound(Sound::Error);
            // On the line nobody is here to ask it again, and others may want to play.
            if cx.desk.is_local() { State::Failed } else { State::Decided(Action::Adjourn) }
        }
    };
    cx.desk.computer.thought = Some((game, state));
    true
}
