//! A live game has one player here, and a referee who answers at once. Nothing that has changed is
//! shown or sent before it is on the disk.

use std::{path::Path, time::Duration};

use super::{
    command::{GuessEdits, KriegspielCommand, KriegspielError, Wish},
    file,
    finder::Awaiting,
    live_file::{LiveFile, StoredGame},
    opponent::{FarOpponent, Hearing, Opponent},
    our_end::OurEnd,
    scene::{Advice, Finished, KriegspielQuestion, LineState, Scene, Table, Wait},
    services::Services,
};
use crate::{
    app::core::home::Home,
    chess::ByColor,
    conference::{Peer, Speaker},
    kriegspiel::{Act, Audit, KriegspielView, KsgError, LiveSummary, RefereeCall},
    play::{
        Cue, Games, PlayNotice, Wire,
        kriegspiel::{FarLine, KriegspielTerms, Reach},
    },
};

/// A save that has failed is tried again after this long.
const SAVE_AGAIN: Duration = Duration::from_secs(3);

pub struct LiveGame {
    end: OurEnd,
    our_id: String,
    opponent: Opponent,
    file: LiveFile,
    /// This is the game as it was last saved, or `None` if it had not begun then.
    shown: Option<KriegspielView>,
    /// This says why the last save failed, and when the next is tried.
    failure: Option<(KriegspielError, Duration)>,
    is_declined: bool,
    is_short_of_time: bool,
    /// The user was waiting like this when they accepted the game, and does so again if it falls through.
    earlier_wait: Option<Awaiting>,
}

impl LiveGame {
    pub fn begin(
        end: OurEnd,
        opponent: Opponent,
        services: &mut Services,
    ) -> Result<Self, KriegspielError> {
        let file = LiveFile::new(&services.home, end.id(), end.side());
        let mut game = Self::with_file(end, services.our_id.clone(), opponent, file);
        game.save(services)?;
        Ok(game)
    }

    pub fn open(home: &Home, path: &Path) -> Result<Self, KriegspielError> {
        let (file, stored) = LiveFile::open(home, path)?;
        let restored = OurEnd::restore(&stored.end).zip(Opponent::restore(stored.opponent));
        let (end, opponent) = restored.ok_or_else(|| file::blame(path, KsgError::Damaged))?;
        let shown = end.has_begun().then(|| end.view());
        let game = Self::with_file(end, stored.our_id, opponent, file);
        Ok(Self { shown, is_declined: stored.is_declined, ..game })
    }

    fn with_file(end: OurEnd, our_id: String, opponent: Opponent, file: LiveFile) -> Self {
        let (shown, failure) = (None, None);
        Self {
            end,
            our_id,
            opponent,
            file,
            shown,
            failure,
            is_declined: false,
            is_short_of_time: false,
            earlier_wait: None,
        }
    }

    pub fn after_waiting(self, earlier_wait: Option<Awaiting>) -> Self {
        Self { earlier_wait, ..self }
    }

    pub fn end(&self) -> &OurEnd {
        &self.end
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn our_id(&self) -> &str {
        &self.our_id
    }

    pub fn opponent(&self) -> &Opponent {
        &self.opponent
    }

    pub fn is_declined(&self) -> bool {
        self.is_declined
    }

    pub fn is_over(&self) -> bool {
        self.shown.as_ref().is_some_and(|view| view.outcome.is_some())
    }

    /// Says whether a finished game still has something to tell the other end, or to hear from it.
    pub fn is_finishing(&self) -> bool {
        let is_reachable = matches!(self.end.reach(), Reach::Present | Reach::Silent);
        self.is_over() && !self.end.is_settled() && is_reachable
    }

    /// Says whether the opponent's tries pass through this machine, and must not be seen here.
    pub fn keeps_secrets(&self) -> bool {
        matches!((&self.end, &self.opponent), (OurEnd::Referee(..), Opponent::Line(_)))
            && self.end.has_begun()
            && !self.is_over()
    }

    pub fn scene(&self, now: Duration, line: LineState) -> Scene<'_> {
        let Some(view) = &self.shown else {
            return self.wait().map_or(Scene::Blank, Scene::Waiting);
        };
        let is_answering = self.end.reach() == Reach::Present;
        let table = Table {
            side: self.end.side(),
            view,
            passing: self.opponent.passing(),
            path: self.file.path(),
            names: Some(self.names()),
            clocks: self.end.clocks(now),
            is_fetching: self.is_over()
                && self.end.finished().is_none()
                && !self.end.is_settled()
                && is_answering,
            advice: self.advice(view, line),
        };
        match self.end.finished() {
            Some(game) if self.is_over() => Scene::Over(Finished { table, game }),
            _ => Scene::Playing(table),
        }
    }

    pub fn question(&self) -> Option<KriegspielQuestion> {
        let far = self.opponent.far()?;
        let new = far.contact.asked_about()?.name().to_owned();
        Some(KriegspielQuestion::NewId { new, old: far.peer().name().to_owned() })
    }

    pub fn resume_question(&self) -> KriegspielQuestion {
        let move_number = self.shown.as_ref().map_or(1, |view| view.position.move_number());
        KriegspielQuestion::Resume { opponent: self.opponent.name(), move_number }
    }

    /// Returns the wish for another game like this one, in which we play the same side.
    fn wish(&self) -> Option<Wish> {
        let far = self.opponent.far()?;
        let (opponent, referee) = match &far.behind {
            Some(name) => (Peer::named(name), Some(far.peer().name().to_owned())),
            None => (far.peer().clone(), None),
        };
        Some(Wish { opponent, terms: self.terms(), color: self.end.side(), referee })
    }

    /// Returns the wait that follows if the game falls through before it has begun.
    pub fn wait_instead(&self) -> Option<Awaiting> {
        let wish = self.wish()?;
        Some(match (self.earlier_wait.clone(), &self.end) {
            (Some(mut wait), _) => {
                wait.announce_again();
                wait
            }
            (None, OurEnd::Referee(..)) => Awaiting::quietly(wish),
            (None, OurEnd::Player(_)) => Awaiting::quietly(Wish { opponent: Peer::Anyone, ..wish }),
        })
    }

    pub fn rematch(&self) -> Option<KriegspielCommand> {
        let (terms, color) = (self.terms(), !self.end.side());
        match &self.opponent {
            _ if !self.is_over() => None,
            Opponent::Computer(computer) => {
                Some(KriegspielCommand::PlayComputer { terms, color, level: computer.level })
            }
            Opponent::Line(_) => Some(KriegspielCommand::Offer(Wish { color, ..self.wish()? })),
        }
    }

    pub fn act(&mut self, act: Act, services: &mut Services) -> Result<(), KriegspielError> {
        self.change(services, |end, now| Ok(end.act(now, act)?))
    }

    pub fn guess(
        &mut self,
        edits: &GuessEdits,
        services: &mut Services,
    ) -> Result<(), KriegspielError> {
        self.change(services, |end, _| {
            for (square, role) in edits {
                end.guess(*square, *role)?;
            }
            Ok(())
        })
    }

    pub fn hear(
        &mut self,
        heard: (Option<&Speaker>, &FarLine),
        games: &mut Games,
        services: &mut Services,
    ) -> bool {
        let Some(far) = self.opponent.far_mut() else { return false };
        if self.failure.is_some() {
            // It will come again. Meanwhile nothing piles up that cannot be saved.
            return self.end.clone().hear(services.now, heard.1);
        }
        let is_direct = games.with_wire(services.now, None, |wire| wire.is_direct());
        let hearing = far.hear(services.now, &mut self.end, heard, is_direct);
        match &hearing {
            Hearing::FromLatecomer(reply) => {
                games.with_wire(services.now, heard.0.map(Speaker::name), |wire| wire.send(reply));
            }
            Hearing::Taken => far.line.clone_from(&services.line),
            Hearing::FromStranger { raises_question: true } => services.cue(Cue::Question),
            _ => {}
        }
        hearing != Hearing::NotOurs
    }

    pub fn answer_new_id(&mut self, yes: bool, now: Duration) {
        if let Some(far) = self.opponent.far_mut()
            && let Some(speaker) = far.contact.settle_stranger(yes)
        {
            far.contact.set_opponent(speaker);
            self.end.look_for(now);
        }
    }

    /// Follows the other end's coming, going and change of name.
    pub fn follow_room(&mut self, now: Duration, notice: &PlayNotice) {
        let Some(far) = self.opponent.far_mut() else { return };
        let is_far_end = |id: &str| far.peer().names(&Speaker::with_id(id));
        match notice {
            PlayNotice::Joined(id) | PlayNotice::Left(id) if is_far_end(id) => self.look_for(now),
            PlayNotice::Renamed { from, to } if is_far_end(from) => {
                far.contact.set_opponent(Speaker::with_id(to))
            }
            _ => {}
        }
    }

    pub fn look_for(&mut self, now: Duration) {
        if !self.end.is_settled() {
            self.end.look_for(now);
        }
    }

    /// Does what is due, saves, and only then sends.
    pub fn advance(&mut self, games: &mut Games, services: &mut Services) {
        let now = services.now;
        self.end.advance(now);
        if let (OurEnd::Referee(end, side), Opponent::Computer(computer)) =
            (&mut self.end, &mut self.opponent)
        {
            computer.advance(end, !*side, services);
        }
        if self.end.is_unsaved() && self.failure.as_ref().is_none_or(|(_, again)| *again <= now) {
            self.failure = self.save(services).err().map(|error| (error, now + SAVE_AGAIN));
        }
        self.watch_clock(services);
        if let Some(far) = self.opponent.far()
            && self.failure.is_none()
        {
            games.with_wire(now, far.address(), |wire| self.end.transmit(now, wire));
        }
    }

    pub fn deadline(&self, now: Duration, is_line_open: bool) -> Option<Duration> {
        if let Some((_, again)) = self.failure {
            return Some(again);
        }
        let retry = if is_line_open { self.end.retry_due() } else { None };
        let warning = match self.end.clocks(now) {
            Some(clocks) if clocks.running == Some(self.end.side()) && !self.is_short_of_time => {
                clocks.when_down_to(clocks.low_mark())
            }
            _ => None,
        };
        [self.end.deadline(), retry, warning].into_iter().flatten().min()
    }

    /// Keeps the game with its clocks as they stand, and tells the other end.
    pub fn leave(&mut self, games: &mut Games, services: &mut Services) {
        if self.end.is_settled() {
            return;
        } else if !self.end.has_begun() && self.end.reach() == Reach::Refused {
            return self.file.remove(&services.home);
        }
        if let Err(error) = self.save(services) {
            log::debug!("kriegspiel: the game stays as it was last saved: {error:?}");
        }
        if let Some(far) = self.opponent.far() {
            games.with_wire(services.now, far.address(), |wire| {
                if wire.is_open() {
                    wire.send(&self.end.farewell().seal(&wire.call_key()));
                }
            });
        }
    }

    pub fn set_declined(&mut self, is_declined: bool) {
        self.is_declined = is_declined;
    }

    /// The user's change is undone if it cannot be saved.
    fn change(
        &mut self,
        services: &mut Services,
        change: impl FnOnce(&mut OurEnd, Duration) -> Result<(), KriegspielError>,
    ) -> Result<(), KriegspielError> {
        let before = self.end.clone();
        let result = change(&mut self.end, services.now).and_then(|()| {
            self.save(services).map_err(|why| KriegspielError::NotSaved(Box::new(why)))
        });
        match result {
            Ok(()) => self.failure = None,
            Err(_) => self.end = before,
        }
        result
    }

    fn save(&mut self, services: &mut Services) -> Result<(), KriegspielError> {
        let Some(end) = self.end.stored(services.now) else { return Ok(()) };
        let (view, names) = (self.end.view(), self.names());
        let summary = LiveSummary {
            id: self.end.id().to_string(),
            rules: view.rules,
            passing: self.opponent.passing(),
            plies: view.plies(),
            is_settled: self.end.is_settled(),
            players: [names.white, names.black],
        };
        let (our_id, opponent) = (self.our_id.clone(), self.opponent.stored());
        let stored = StoredGame { end, our_id, opponent, is_declined: self.is_declined };
        self.file.write(summary, &stored, services)?;
        self.end.mark_saved();
        if self.end.has_begun() {
            if let Some(cue) = cue_for(self.shown.as_ref(), &view) {
                services.cue(cue);
            }
            self.shown = Some(view);
        }
        Ok(())
    }

    fn watch_clock(&mut self, services: &mut Services) {
        let Some(clocks) = self.end.clocks(services.now) else { return };
        let is_short = clocks.left[self.end.side()] <= clocks.low_mark();
        if is_short && !self.is_short_of_time && clocks.running == Some(self.end.side()) {
            services.cue(Cue::ClockWarning);
        }
        self.is_short_of_time = is_short;
    }

    fn terms(&self) -> KriegspielTerms {
        match &self.end {
            OurEnd::Referee(end, _) => end.terms(),
            OurEnd::Player(end) => end.terms(),
        }
    }

    fn names(&self) -> ByColor<String> {
        let is_ours = |side| side == self.end.side();
        ByColor::new_with(
            |side| if is_ours(side) { self.our_id.clone() } else { self.opponent.name() },
        )
    }

    fn wait(&self) -> Option<Wait<'_>> {
        let far = self.opponent.far()?;
        Some(match &self.end {
            OurEnd::Referee(end, side) => Wait::Offering {
                to: far.address(),
                color: *side,
                terms: end.terms(),
                is_considered: end.is_considered(!*side),
                reach: end.reach(!*side),
            },
            OurEnd::Player(_) => Wait::Joining(far.peer().name()),
        })
    }

    fn advice(&self, view: &KriegspielView, line: LineState) -> Vec<Advice<'_>> {
        let mut advice = Vec::from_iter(match self.end.unanswered() {
            Some(act) => Some(Advice::Unanswered(act)),
            None => Advice::on_turn(view),
        });
        if let Some(far) = self.opponent.far() {
            advice.extend(self.line_advice(far, line));
        }
        advice.extend(self.failure.as_ref().map(|(error, _)| Advice::Unsaved(error)));
        advice
    }

    fn line_advice<'a>(&self, far: &'a FarOpponent, line: LineState) -> Option<Advice<'a>> {
        let name = far.peer().name();
        Some(match (self.end.audit(), self.end.reach()) {
            (Some(Audit::Agrees(_)), _) => Advice::AuditAgrees,
            (Some(Audit::Differs(plies)), _) => Advice::AuditDiffers(name, *plies),
            _ if self.end.is_settled() => return None,
            (_, reach) if self.end.finished().is_some() && reach != Reach::Present => {
                Advice::EndUndelivered(name)
            }
            _ if line == LineState::Down => Advice::LineDown,
            _ if line == LineState::AtLogon => Advice::LogOn,
            (_, Reach::Present) if self.is_over() && self.end.finished().is_none() => {
                Advice::Fetching(name)
            }
            (_, Reach::Present) => return None,
            (_, reach) => Advice::Unreachable(name, reach),
        })
    }
}

/// Only what the player has been told makes a sound.
fn cue_for(before: Option<&KriegspielView>, view: &KriegspielView) -> Option<Cue> {
    let Some(before) = before else { return Some(Cue::GameStart) };
    let latest = view.calls.get(before.calls.len()..)?.last()?;
    match latest.call {
        _ if view.outcome.is_some() => Some(Cue::GameEnd),
        RefereeCall::No(Some(_)) | RefereeCall::Impossible(..) => Some(Cue::Error),
        RefereeCall::Moved(None, _) => Some(Cue::OurTurn),
        _ => None,
    }
}
