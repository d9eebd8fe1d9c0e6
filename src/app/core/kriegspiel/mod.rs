//! Kriegspiel runs here with no screen: at one machine, by file, on a line and against the
//! computer. Commands go in, and a [`Scene`], perhaps a question, and events come out.
//!
//! | Part | Its job |
//! |---|---|
//! | `activity`, `begin` | Say what the user is doing, and make each kind of that |
//! | `unlock`, `passed`, `own_copy` | Open and play a game that goes from hand to hand |
//! | `live` | Plays a game through `our_end`, against an `opponent`, and keeps it in a `live_file` |
//! | `finder`, `router` | Await a game on the line, and answer the calls that no open game takes |
//! | `listing`, `words` | Read a folder of games, and a typed line, for any front end |

mod activity;
mod begin;
mod command;
mod computer;
mod file;
mod finder;
pub mod listing;
mod live;
mod live_file;
mod opponent;
mod our_end;
mod own_copy;
mod passed;
mod router;
mod scene;
mod services;
mod startup;
mod unlock;
pub mod words;

use std::{collections::VecDeque, path::Path, time::Duration};

use self::{
    activity::{Activity, Asked},
    file::GameFile,
    finder::{Invitation, send_call},
    live::LiveGame,
    router::{CallRouter, Memory},
    scene::LineState,
    services::Services,
};
pub use self::{
    command::{
        GuessEdits, KriegspielCommand, KriegspielError, KriegspielNews, KriegspielNotice,
        NameError, Wish,
    },
    file::is_game,
    scene::{Advice, Finished, KriegspielQuestion, Scene, Table, Wait, record_of},
};
pub(super) use self::{passed::SEEN_FILE, services::KriegspielEvent};
use super::{config::Config, resumable::LineSettings};
use crate::{
    conference::Speaker,
    kriegspiel::{Act, Entropy},
    play::{
        Engagement, Games, PlayNotice, Wire,
        kriegspiel::{FarLine, KriegspielCall},
    },
};

/// This many finished games are kept open, to tell their other ends what those still lack.
const MAX_FINISHING: usize = 4;

pub struct Kriegspiel {
    activity: Activity,
    asked: Option<Asked>,
    finishing: Vec<LiveGame>,
    memory: Memory,
    services: Services,
    /// Each of these is as it was at the last `settle`.
    was_open: bool,
    line: LineState,
    is_unattended: bool,
}

impl Kriegspiel {
    pub(super) fn new(config: &Config, seed: u64) -> Self {
        Self {
            activity: Activity::Nothing,
            asked: None,
            finishing: Vec::new(),
            memory: Memory::default(),
            services: Services {
                now: Duration::ZERO,
                home: config.home.clone(),
                entropy: Entropy::new(config.seed),
                random: fastrand::Rng::with_seed(seed).fork(),
                our_id: String::new(),
                line: None,
                events: VecDeque::new(),
            },
            was_open: false,
            line: LineState::Down,
            is_unattended: config.is_unattended(),
        }
    }

    /// Says whether there is anything to show.
    pub fn is_open(&self) -> bool {
        self.asked.is_some() || !matches!(self.activity, Activity::Nothing)
    }

    /// Says whether a game on the line is being played or looked for.
    pub fn is_on_line(&self) -> bool {
        self.activity.expected().is_some()
    }

    pub fn is_playing_on_line(&self) -> bool {
        self.is_on_line() && self.activity.is_playing()
    }

    /// Says whether the line is up, and past any logon.
    pub fn is_line_open(&self) -> bool {
        self.line == LineState::Open
    }

    /// Says whether the line carries tries that nobody at this machine may see or count.
    pub fn keeps_secrets(&self) -> bool {
        matches!(&self.activity, Activity::Live(game) if game.keeps_secrets())
            || matches!(&self.asked, Some(Asked::Resume(game, _)) if game.keeps_secrets())
    }

    pub fn scene(&self) -> Scene<'_> {
        self.activity.scene(self.services.now, self.line)
    }

    /// Returns the file of a game that goes from hand to hand.
    pub fn passed_file(&self) -> Option<&Path> {
        self.activity.passed_file()
    }

    pub fn question(&self) -> Option<KriegspielQuestion> {
        let own = match (&self.asked, &self.activity) {
            (Some(asked), _) => Some(asked.question()),
            (_, Activity::Unlocking(unlocking)) => unlocking.question(),
            (_, Activity::Live(game)) => game.question(),
            _ => None,
        };
        own.or_else(|| match self.scene() {
            Scene::Playing(table) if table.has_draw_to_answer() => {
                Some(KriegspielQuestion::Draw { from: !table.side })
            }
            _ => None,
        })
    }

    pub(super) fn set_whereabouts(&mut self, our_id: &str, line: Option<&LineSettings>) {
        our_id.clone_into(&mut self.services.our_id);
        self.services.line = line.cloned();
    }

    /// Does what the command line asks for, or first asks about a game that was cut off.
    pub(super) fn start_up(
        &mut self,
        config: &Config,
        games: &mut Games,
    ) -> Result<(), KriegspielError> {
        let Some(errand) = startup::errand(config) else { return Ok(()) };
        let kept = startup::kept_games(&errand, &self.services);
        let (finished, unfinished): (Vec<_>, Vec<_>) =
            kept.into_iter().partition(LiveGame::is_over);
        self.finishing.extend(finished.into_iter().take(MAX_FINISHING));
        match unfinished.into_iter().next() {
            Some(game) => self.asked = Some(Asked::Resume(Box::new(game), Some(errand))),
            None => self.handle(self.services.now, errand, games)?,
        }
        Ok(())
    }

    pub(super) fn handle(
        &mut self,
        now: Duration,
        command: KriegspielCommand,
        games: &mut Games,
    ) -> Result<(), KriegspielError> {
        self.services.now = now;
        let services = &mut self.services;
        let mut next = None;
        match (command, &mut self.activity) {
            (KriegspielCommand::Open(path), _) => self.open(&path, games)?,
            (KriegspielCommand::Create { folder, name }, _) => {
                let path = GameFile::create(&services.home, &folder, &name)?;
                self.open(&path, games)?;
            }
            (KriegspielCommand::SetUp(rules, passing), Activity::Unlocking(unlocking)) => {
                next = unlocking.set_up(rules, passing, services)?.map(Activity::from);
            }
            (KriegspielCommand::Password(password), Activity::Unlocking(unlocking)) => {
                unlocking.take_password(password, services)?;
            }
            (KriegspielCommand::PlayComputer { terms, color, level }, _) => {
                next = Some(begin::against_computer(terms, color, level, services)?);
            }
            (KriegspielCommand::Offer(wish), _) => {
                next = Some(begin::meet(wish, true, games, services)?)
            }
            (KriegspielCommand::Await(wish), _) => {
                next = Some(begin::meet(wish, false, games, services)?)
            }
            (KriegspielCommand::Answer(yes), _) => next = self.answer(yes, games)?,
            (KriegspielCommand::Act(act), Activity::Passed(game)) => game.act(act, services)?,
            (KriegspielCommand::Act(act), Activity::Live(game)) => game.act(act, services)?,
            (KriegspielCommand::Guess(edits), Activity::Passed(game)) => {
                game.guess(&edits, services)?
            }
            (KriegspielCommand::Guess(edits), Activity::Live(game)) => {
                game.guess(&edits, services)?
            }
            (KriegspielCommand::Say(text), Activity::Passed(game)) => game.say(&text, services)?,
            (KriegspielCommand::HandOver, Activity::Passed(game)) => game.hand_over()?,
            (KriegspielCommand::Uncover, Activity::Passed(game)) => game.uncover(services)?,
            (KriegspielCommand::CallAgain, Activity::Passed(game)) => game.resend(services)?,
            (KriegspielCommand::CallAgain, activity) => {
                games.with_wire(now, None, |wire| wire.leave_logon());
                activity.call_again(now);
            }
            (KriegspielCommand::Rematch, Activity::Live(game)) => {
                let rematch = game.rematch().ok_or(KriegspielError::NotNow)?;
                self.handle(now, rematch, games)?;
            }
            (KriegspielCommand::Leave, _) => self.leave(now, games),
            _ => return Err(KriegspielError::NotNow),
        }
        if let Some(next) = next {
            self.turn_to(next, games);
        }
        Ok(())
    }

    /// Closes whatever is open. A game is kept.
    pub(super) fn leave(&mut self, now: Duration, games: &mut Games) {
        self.services.now = now;
        self.turn_to(Activity::Nothing, games);
    }

    /// Takes a checked line that the conference protocol has no use for.
    pub(super) fn hear(
        &mut self,
        now: Duration,
        speaker: Option<&Speaker>,
        text: &str,
        games: &mut Games,
    ) {
        self.services.now = now;
        let line = FarLine::read(text, speaker);
        if !self.give_to_games(speaker, &line, games)
            && let FarLine::Call(call) = &line
        {
            let has_user = !self.is_unattended && !games.phase().in_game();
            let Self { activity, asked, finishing, memory, services, .. } = self;
            CallRouter { activity, asked, finishing, memory, services, games, speaker, has_user }
                .route(call.clone());
            // The call may have had a finished game opened.
            self.give_to_games(speaker, &line, games);
        }
    }

    pub(super) fn follow_room(&mut self, now: Duration, notice: &PlayNotice) {
        if let Activity::Live(game) = &mut self.activity {
            game.follow_room(now, notice);
        }
    }

    /// Does all that is due. Games are saved before anything is sent.
    pub(super) fn settle(&mut self, now: Duration, games: &mut Games) {
        self.services.now = now;
        if !self.is_open() && !self.was_open && self.finishing.is_empty() {
            return;
        }
        self.follow_line(games);
        if let Some(Asked::Invitation(held)) = &self.asked
            && held.lapses_at <= now
        {
            self.services.notify(KriegspielNotice::Withdrawn(held.from.name().to_owned()));
            self.asked = None;
        }
        if let Some(next) = self.activity.advance(self.asked.is_some(), games, &mut self.services) {
            // An offer that crossed ours is still to be answered.
            let asked = self.asked.take();
            self.turn_to(next, games);
            self.asked = asked;
        } else if self.activity.is_playing() && matches!(self.asked, Some(Asked::Invitation(_))) {
            self.asked = None;
        }
        for game in &mut self.finishing {
            game.advance(games, &mut self.services);
        }
        self.finishing.retain(LiveGame::is_finishing);
        self.finishing.drain(..self.finishing.len().saturating_sub(MAX_FINISHING));
        if self.is_open() && !self.was_open {
            self.services.events.push_front(KriegspielEvent::News(KriegspielNews::Opened));
        }
        self.was_open = self.is_open();
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let own = match &self.activity {
            Activity::Awaiting(awaiting) if self.is_line_open() && self.asked.is_none() => {
                awaiting.deadline()
            }
            Activity::Passed(game) => game.deadline(),
            Activity::Live(game) => game.deadline(self.services.now, self.is_line_open()),
            _ => None,
        };
        let lapse = if let Some(Asked::Invitation(held)) = &self.asked {
            Some(held.lapses_at)
        } else {
            None
        };
        let finishing =
            self.finishing.iter().map(|game| game.deadline(self.services.now, self.is_line_open()));
        [own, lapse].into_iter().chain(finishing).flatten().min()
    }

    pub(super) fn poll_event(&mut self) -> Option<KriegspielEvent> {
        self.services.events.pop_front()
    }

    fn open(&mut self, path: &Path, games: &mut Games) -> Result<(), KriegspielError> {
        // Our own hold on the file must end first.
        if matches!(&self.activity, Activity::Live(game) if game.path() == path) {
            self.leave(self.services.now, games);
        }
        self.finishing.retain(|game| game.path() != path);
        let opened = begin::open(path, games, &mut self.services)?;
        self.turn_to(opened, games);
        Ok(())
    }

    /// Returns the activity that the answer leads to, if it is another.
    fn answer(
        &mut self,
        yes: bool,
        games: &mut Games,
    ) -> Result<Option<Activity>, KriegspielError> {
        let (now, is_asked) = (self.services.now, self.question().is_some());
        let services = &mut self.services;
        match (self.asked.take(), &mut self.activity) {
            (Some(Asked::Invitation(held)), earlier) if yes => {
                return begin::join(held, earlier, games, services).map(Some);
            }
            (Some(Asked::Invitation(Invitation { from, offer, .. })), activity) => {
                self.memory.refused.insert(offer.id);
                send_call(now, &from, &KriegspielCall::No(offer.id, offer.side), games);
                // Else the referee would be asked for another game at once.
                if matches!(activity, Activity::Awaiting(it) if it.wish().referee.is_some()) {
                    return Ok(Some(Activity::Nothing));
                }
            }
            (Some(Asked::Greeting(wish)), _) if yes => {
                return begin::meet(wish, true, games, services).map(Some);
            }
            (Some(Asked::Greeting(_)), _) => {}
            (Some(Asked::Resume(game, _)), _) if yes => {
                return begin::resume(*game, games, services).map(Some);
            }
            (Some(Asked::Resume(mut game, errand)), _) => {
                game.set_declined(true);
                let Some(errand) = errand else {
                    self.put_away(*game, games);
                    return Ok(None);
                };
                // The user is asked once more if the opponent calls for that game.
                game.leave(games, services);
                drop(game);
                self.handle(now, errand, games)?;
            }
            _ if !is_asked => return Err(KriegspielError::NotNow),
            (None, Activity::Unlocking(unlocking)) if yes => {
                return Ok(unlocking.accept_older_copy(services)?.map(Activity::from));
            }
            (None, Activity::Unlocking(_)) => return Ok(Some(Activity::Nothing)),
            (None, Activity::Live(game)) if game.question().is_some() => {
                game.answer_new_id(yes, now)
            }
            (None, _) => {
                let act = if yes { Act::AcceptDraw } else { Act::DeclineDraw };
                self.handle(now, KriegspielCommand::Act(act), games)?;
            }
        }
        Ok(None)
    }

    fn give_to_games(
        &mut self,
        speaker: Option<&Speaker>,
        line: &FarLine,
        games: &mut Games,
    ) -> bool {
        let shown =
            if let Activity::Live(game) = &mut self.activity { Some(&mut **game) } else { None };
        let mut open = shown.into_iter().chain(&mut self.finishing);
        let is_taken = open.any(|game| game.hear((speaker, line), games, &mut self.services));
        if is_taken {
            games.with_wire(self.services.now, None, |wire| wire.leave_logon());
        }
        is_taken
    }

    fn follow_line(&mut self, games: &mut Games) {
        let engagement = if self.activity.is_playing() || self.passed_file().is_some() {
            Engagement::Busy
        } else if self.is_open() {
            Engagement::Free
        } else {
            Engagement::None
        };
        let was_line_open = self.is_line_open();
        self.line = games.with_wire(self.services.now, None, |wire| {
            wire.set_engagement(engagement);
            if wire.is_open() {
                LineState::Open
            } else if wire.is_up() {
                LineState::AtLogon
            } else {
                LineState::Down
            }
        });
        if self.is_line_open() != was_line_open && self.was_open {
            self.activity.call_again(self.services.now);
        }
    }

    fn turn_to(&mut self, next: Activity, games: &mut Games) {
        if self.activity.name() != next.name() {
            log::debug!("kriegspiel: {} -> {}", self.activity.name(), next.name());
        }
        self.asked = None;
        if let Activity::Live(game) = std::mem::replace(&mut self.activity, next) {
            self.put_away(*game, games);
        }
    }

    fn put_away(&mut self, mut game: LiveGame, games: &mut Games) {
        if game.is_finishing() {
            self.finishing.push(game);
        } else {
            self.memory.left.insert(game.end().id());
            game.leave(games, &mut self.services);
        }
    }
}
