//! The computer plays from this seat. Its engine searches in a job, so nothing waits for it.

use std::{path::PathBuf, time::Duration};

use super::job_control::JobControl;
use crate::{
    chess::{Color, Game, Legality, Move, Position},
    conference::Peer,
    engine::{
        self, BestMove, EngineActivity, EngineFault, Level, MoveRequest, Score, SharedEngine,
        TimeLeft,
    },
    pc::job::{Job, Task},
    play::{Action, Games, Phase, Question, QuestionKind, Seat},
};

/// On the line, the computer waits this long for an opponent who says nothing.
const PATIENCE: Duration = Duration::from_secs(600);
const HINT_LEVEL: u8 = 7;

pub struct ComputerConfig {
    pub engine: SharedEngine,
    pub level: Level,
    /// A person is watching, so in a local game the computer takes a moment over its moves.
    pub takes_its_time: bool,
    /// Between games the computer awaits this opponent on the line.
    pub awaits: Option<Peer>,
    pub seed: u64,
}

/// This says what [`ComputerSeat::advance`] has done, or needs to have done.
pub enum ComputerEvent {
    /// It has acted, and the outputs of `Games` should be carried out now.
    Acted,
    /// This is its answer to the open question. The caller must give it to `Games`.
    Answer(bool),
    /// The host must run this job.
    Job(Job),
    Notice(ComputerNotice),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ComputerNotice {
    /// This is the name of the move that is suggested.
    Hint(String),
    NoHint(EngineFault),
    /// The engine has failed in a local game. The clock stands until it is asked again.
    NoMove(EngineFault),
    /// The engine has failed on the line, where nobody is here to ask it again.
    AdjournedOnFault(EngineFault),
    AdjournedOnSilence,
    /// The game that is resumed was played against this program.
    NotInstalled(PathBuf),
}

impl ComputerNotice {
    /// A fault deserves the error tone, and a line on standard error.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::NoHint(_) | Self::NoMove(_) | Self::AdjournedOnFault(_))
    }
}

pub struct ComputerSeat {
    engine: SharedEngine,
    level: Level,
    takes_its_time: bool,
    awaits: Option<Peer>,
    patience: Option<Duration>,
    random: fastrand::Rng,
    game_id: u64,
    state: State,
    /// The state is about the game as it stood then, and ends when the game moves on.
    subject: Game,
    /// This is the position that its last move led to, and the engine's score for that move.
    last_score: Option<(Position, Score)>,
    acted_at: Duration,
}

enum State {
    Idle,
    /// The engine is looking for the computer's move, or for a hint.
    Searching {
        task: Task<Report>,
        activity: EngineActivity,
        not_before: Duration,
    },
    /// The computer acts as soon as its pause is over and the game allows.
    Decided {
        action: Action,
        not_before: Duration,
    },
    Hinted(Move),
    /// The engine has failed, and waits to be asked again.
    Failed,
}

impl State {
    fn name(&self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Searching { .. } => "searching",
            Self::Decided { .. } => "decided",
            Self::Hinted(_) => "hinted",
            Self::Failed => "failed",
        }
    }
}

/// The engine's job sends these.
enum Report {
    Activity(EngineActivity),
    Done(Result<BestMove, EngineFault>),
}

impl ComputerSeat {
    pub fn new(config: ComputerConfig) -> Self {
        Self {
            engine: config.engine,
            level: config.level,
            takes_its_time: config.takes_its_time,
            awaits: config.awaits,
            patience: Some(PATIENCE),
            random: fastrand::Rng::with_seed(config.seed),
            game_id: 0,
            state: State::Idle,
            subject: Game::default(),
            last_score: None,
            acted_at: Duration::ZERO,
        }
    }

    pub fn engine(&self) -> &SharedEngine {
        &self.engine
    }

    /// Seats another engine, which takes over any move that is due.
    pub fn set_engine(&mut self, engine: SharedEngine) {
        self.engine = engine;
        self.enter(State::Idle);
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Lets the opponent on the line think for as long as they like, as the demo cable's user may.
    pub fn never_give_up(&mut self) {
        self.patience = None;
    }

    /// Call this when a game begins or is resumed, so that the engine is told of it.
    pub fn begin_game(&mut self) {
        self.game_id = self.random.u64(..);
        self.last_score = None;
        self.enter(State::Idle);
    }

    pub fn hint(&self) -> Option<Move> {
        match self.state {
            State::Hinted(mv) => Some(mv),
            _ => None,
        }
    }

    /// Returns what the engine is busy with. To the user, its pause is a part of its search.
    pub fn activity(&self) -> Option<EngineActivity> {
        match self.state {
            State::Searching { activity, .. } => Some(activity),
            State::Decided { .. } => Some(EngineActivity::Searching),
            State::Idle | State::Hinted(_) | State::Failed => None,
        }
    }

    pub fn can_hurry(games: &Games) -> bool {
        is_its_turn(games)
    }

    /// Has the computer move now, or try again after a fault.
    pub fn hurry(&mut self) {
        match &mut self.state {
            State::Searching { task, not_before, .. } => {
                task.hurry();
                *not_before = Duration::ZERO;
            }
            State::Decided { not_before, .. } => *not_before = Duration::ZERO,
            State::Failed => self.enter(State::Idle),
            State::Idle | State::Hinted(_) => {}
        }
    }

    pub fn can_hint(games: &Games) -> bool {
        let is_persons_turn = games.to_move().is_some_and(|(_, seat)| seat == Seat::Person);
        is_local(games) && is_persons_turn && !games.has_server_game()
    }

    /// Returns the job that looks for a hint, which the host must run.
    pub fn ask_for_hint(&mut self, games: &Games, now: Duration) -> Job {
        self.start_search(Level::new(HINT_LEVEL).unwrap_or_default(), games, now)
    }

    /// Does the next thing that is due. Call it after any change, until it returns `None`.
    pub fn advance(&mut self, games: &mut Games, now: Duration) -> Option<ComputerEvent> {
        if games.has_server_game() {
            if !matches!(self.state, State::Idle) {
                self.enter(State::Idle);
            }
            if is_its_turn(games) {
                games.stop_clock(now);
            }
            return None;
        }
        if let Some(question) = games.question()
            && question.seat == Seat::Engine
        {
            self.acted_at = now;
            return Some(ComputerEvent::Answer(self.consents(&question, games)));
        }
        // After a game that was resumed or put away, others may want to play.
        if let Some(peer) = &self.awaits
            && is_between_games(games)
            && games.await_opponent(now, peer.clone()).is_ok()
        {
            return Some(ComputerEvent::Acted);
        }
        let is_idle = matches!(self.state, State::Idle);
        if !is_idle && (!games.phase().in_game() || self.subject != *games.game()) {
            self.enter(State::Idle);
        }
        if let Some(color) = its_color(games)
            && self.gives_up_at(games).is_some_and(|limit| now >= limit)
        {
            self.acted_at = now;
            games.act(now, color, Action::Adjourn).ok()?;
            return Some(ComputerEvent::Notice(ComputerNotice::AdjournedOnSilence));
        }
        let event = self.take_turn(games, now);
        if self.is_out_of_play() && is_its_turn(games) {
            games.stop_clock(now);
        } else {
            games.start_clock(now);
        }
        event
    }

    /// Returns when `advance` next has something to do, unless a job reports first.
    pub fn deadline(&self, games: &Games, now: Duration) -> Option<Duration> {
        match self.state {
            State::Decided { not_before, .. } if now < not_before => Some(not_before),
            _ => self.gives_up_at(games),
        }
    }

    fn enter(&mut self, state: State) {
        log::debug!("computer: {} -> {}", self.state.name(), state.name());
        self.state = state;
    }

    /// An engine is not charged for the time in which it starts or lies broken.
    fn is_out_of_play(&self) -> bool {
        matches!(
            self.state,
            State::Failed | State::Searching { activity: EngineActivity::Starting, .. }
        )
    }

    fn gives_up_at(&self, games: &Games) -> Option<Duration> {
        if its_color(games).is_none() || is_local(games) || is_its_turn(games) {
            return None;
        }
        let last_event = games.last_heard().unwrap_or_default().max(self.acted_at);
        Some(last_event + self.patience?)
    }

    fn consents(&self, question: &Question, games: &Games) -> bool {
        match question.kind {
            QuestionKind::Game => {
                games.offered().is_some_and(|(game, _)| engine::playable(game).is_ok())
            }
            QuestionKind::Draw => {
                engine::accepts_draw(games.game(), question.color, self.recent_score(games.game()))
            }
            QuestionKind::Takeback
            | QuestionKind::Reject
            | QuestionKind::Resume
            | QuestionKind::NewId => true,
            QuestionKind::Greeting
            | QuestionKind::Unreadable
            | QuestionKind::PlayWhite
            | QuestionKind::Other => false,
        }
    }

    /// Returns the score of its last move, unless that move has been taken back.
    fn recent_score(&self, game: &Game) -> Option<Score> {
        let (position, score) = self.last_score.as_ref()?;
        let is_recent = game.plies().iter().rev().take(2).any(|ply| ply.after == *position);
        is_recent.then_some(*score)
    }

    fn take_turn(&mut self, games: &mut Games, now: Duration) -> Option<ComputerEvent> {
        let turn = games.game().position().turn();
        match &mut self.state {
            State::Idle if is_its_turn(games) => {
                // A stranger on the line does not get away with an illegal move.
                if !is_local(games)
                    && last_move_is_illegal(games.game())
                    && games.act(now, turn, Action::Reject).is_ok()
                {
                    return Some(ComputerEvent::Acted);
                }
                Some(ComputerEvent::Job(self.start_search(self.level, games, now)))
            }
            State::Searching { task, activity, not_before } => loop {
                match task.poll()? {
                    Report::Activity(new) => *activity = new,
                    Report::Done(result) => {
                        let not_before = *not_before;
                        return match self.decide(result, not_before, games) {
                            Some(notice) => Some(ComputerEvent::Notice(notice)),
                            None => self.take_turn(games, now),
                        };
                    }
                }
            },
            State::Decided { action, not_before } if now >= *not_before => {
                games.act(now, turn, *action).ok()?;
                self.acted_at = now;
                self.enter(State::Idle);
                Some(ComputerEvent::Acted)
            }
            _ => None,
        }
    }

    fn start_search(&mut self, level: Level, games: &Games, now: Duration) -> Job {
        let game = games.game().clone();
        let time_left = games.clocks(now).map(|clocks| TimeLeft {
            remaining: clocks.left[game.position().turn()],
            increment: clocks.control.increment,
            moves_to_go: None,
        });
        let seed = self.random.u64(..);
        let request = MoveRequest { level, time_left, seed, game_id: self.game_id };
        let mut not_before = now;
        if self.takes_its_time && is_local(games) {
            not_before += engine::pause_before_move(&game, request);
        }
        self.subject = game.clone();
        let engine = self.engine.clone();
        let (task, job) = Task::new(move |worker| {
            let mut engine = engine.lock();
            // The move may have been taken back while this job waited for the engine.
            if !worker.is_cancelled() {
                let control = JobControl::new(worker).reporting_activity(Report::Activity);
                worker.report(Report::Done(engine.best_move(&game, request, &control)));
            }
        });
        self.enter(State::Searching { task, activity: EngineActivity::Searching, not_before });
        job
    }

    /// Takes the engine's answer, and returns what the user must be told of it.
    fn decide(
        &mut self,
        result: Result<BestMove, EngineFault>,
        not_before: Duration,
        games: &Games,
    ) -> Option<ComputerNotice> {
        let (game, position) = (games.game(), games.game().position());
        let (state, notice) = match result {
            Ok(best) if is_its_turn(games) => {
                self.last_score = position.after(best.mv).ok().zip(best.score);
                let claims = games.can(position.turn(), Action::ClaimDraw).is_ok()
                    && engine::accepts_draw(game, position.turn(), best.score);
                let action = if claims { Action::ClaimDraw } else { Action::Move(best.mv) };
                (State::Decided { action, not_before }, None)
            }
            Ok(hint) => {
                (State::Hinted(hint.mv), Some(ComputerNotice::Hint(position.name_of(hint.mv))))
            }
            Err(fault) if !is_local(games) => {
                let adjourns = State::Decided { action: Action::Adjourn, not_before };
                (adjourns, Some(ComputerNotice::AdjournedOnFault(fault)))
            }
            Err(fault) if is_its_turn(games) => {
                (State::Failed, Some(ComputerNotice::NoMove(fault)))
            }
            Err(fault) => (State::Idle, Some(ComputerNotice::NoHint(fault))),
        };
        self.enter(state);
        notice
    }
}

/// Returns the computer's side, in a game that is going on.
fn its_color(games: &Games) -> Option<Color> {
    if !games.phase().in_game() {
        return None;
    }
    games.seats()?.find(|seat| *seat == Seat::Engine)
}

fn is_its_turn(games: &Games) -> bool {
    games.to_move().is_some_and(|(_, seat)| seat == Seat::Engine)
}

fn is_local(games: &Games) -> bool {
    games.seats().is_some_and(|seats| seats.iter().all(|seat| *seat != Seat::Line))
}

fn is_between_games(games: &Games) -> bool {
    match games.phase() {
        Phase::Idle => true,
        Phase::Over => games.opponent().is_none(),
        _ => false,
    }
}

fn last_move_is_illegal(game: &Game) -> bool {
    game.plies().last().is_some_and(|ply| matches!(ply.legality, Legality::Illegal(_)))
}
