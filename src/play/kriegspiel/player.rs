//! The player's end sends acts to a referee on another machine, and checks its calls at the end.

use std::{collections::VecDeque, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    call::{FarLine, KriegspielCall, KriegspielTerms, SeatOffer},
    clock::{EndClocks, StoredClocks},
    events::{self, ActCode, FromPlayer, FromReferee, PlayerEvent, RefereeEvent, Sender, Ticket},
    link::{Link, Reach},
};
use crate::{
    chess::{Board, Color, Role, Square},
    conference::{GameId, Packet, Stamped, color_letter, side_of_game},
    kriegspiel::{Act, ActError, Audit, KriegspielView, Nonsense, Notebook, RefereeCall},
    play::{game::Clocks, wire::Wire},
};

/// This many acts can wait for the referee's answer.
const MAX_PENDING: usize = 32;

#[derive(Clone, Debug)]
enum Progress {
    Joining,
    Playing,
    /// The game is over, and these of the opponent's acts have come.
    Fetching(Vec<Act>),
    Audited(Vec<Act>, Audit),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredPlayer {
    side: String,
    terms: String,
    ticket: Ticket,
    /// The referee has sent these events, but for their numbers and clocks.
    told: Vec<String>,
    acts: String,
    pending: String,
    sent: u32,
    guesses: String,
    clocks: StoredClocks,
    channel: String,
}

#[derive(Clone, Debug)]
pub struct PlayerEnd {
    id: GameId,
    side: Color,
    terms: KriegspielTerms,
    ticket: Ticket,
    progress: Progress,
    notebook: Notebook,
    /// The first is with the referee. The others go if it is still our turn after its answer.
    pending: VecDeque<Act>,
    /// This many events have been given to the link.
    sent: u32,
    clocks: EndClocks,
    link: Link<FromPlayer>,
    is_unsaved: bool,
}

impl PlayerEnd {
    /// Takes up an offer. The ticket is any random number.
    pub fn join(offer: &SeatOffer, ticket: u32) -> Self {
        let mut end = Self::new(offer.id, offer.side, offer.terms, Ticket(ticket));
        end.send(PlayerEvent::Join(end.ticket), None);
        end
    }

    /// Returns the line that tells the referee that its offer has come, and is being considered.
    pub fn considering(offer: &SeatOffer) -> String {
        Packet::<FromPlayer>::Ack(0).seal(&events::key(offer.id, offer.side, Sender::Player, None))
    }

    fn new(id: GameId, side: Color, terms: KriegspielTerms, ticket: Ticket) -> Self {
        Self {
            id,
            side,
            terms,
            ticket,
            progress: Progress::Joining,
            notebook: Notebook::new(terms.rules, side),
            pending: VecDeque::new(),
            sent: 0,
            clocks: EndClocks::new(terms.clock, None),
            link: Link::new(),
            is_unsaved: true,
        }
    }

    /// Returns `None` for a damaged game. The referee is called at once.
    pub fn restore(stored: &StoredPlayer) -> Option<Self> {
        let (id, side) = side_of_game(&stored.side)?;
        let mut end = Self::new(id, side, stored.terms.parse().ok()?, stored.ticket);
        let mut acts = Act::read_all(&stored.acts)?.into_iter();
        for event in &stored.told {
            let event = event.parse().ok()?;
            let is_answer = matches!(event, RefereeEvent::Call(by, _) if by == side);
            end.note(event, if is_answer { acts.next() } else { None }).ok()?;
        }
        for (square, piece) in stored.guesses.parse::<Board>().ok()? {
            end.notebook.guess(square, Some(piece.role)).ok()?;
        }
        Some(Self {
            pending: Act::read_all(&stored.pending)?.into(),
            sent: stored.sent,
            clocks: EndClocks::new(end.terms.clock, stored.clocks),
            link: Link::restore(&stored.channel)?,
            is_unsaved: false,
            ..end
        })
    }

    pub fn stored(&self, now: Duration) -> StoredPlayer {
        let mut told = Vec::from_iter(self.has_begun().then_some(RefereeEvent::Begin));
        let calls = self.view().calls.iter();
        told.extend(calls.map(|heard| RefereeEvent::Call(heard.by, heard.call.clone())));
        if let Progress::Fetching(acts) | Progress::Audited(acts, _) = &self.progress {
            let is_last = self.audit().is_some();
            if is_last || !acts.is_empty() {
                told.push(RefereeEvent::Acts { acts: acts.clone(), is_last });
            }
        }
        StoredPlayer {
            side: format!("{}{}", self.id, color_letter(self.side)),
            terms: self.terms.to_string(),
            ticket: self.ticket,
            told: told.iter().map(ToString::to_string).collect(),
            acts: Act::write_all(self.notebook.acts()),
            pending: Act::write_all(&Vec::from(self.pending.clone())),
            sent: self.sent,
            guesses: self.view().guesses.to_string(),
            clocks: self.clocks.stored(now),
            channel: self.link.stored(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub fn mark_saved(&mut self) {
        self.is_unsaved = false;
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn terms(&self) -> KriegspielTerms {
        self.terms
    }

    pub fn side(&self) -> Color {
        self.side
    }

    pub fn view(&self) -> &KriegspielView {
        self.notebook.view()
    }

    pub fn clocks(&self, now: Duration) -> Option<Clocks> {
        self.clocks.at(now)
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.progress, Progress::Joining)
    }

    pub fn reach(&self) -> Reach {
        self.link.reach()
    }

    /// Returns the act whose answer has yet to come.
    pub fn unanswered(&self) -> Option<Act> {
        self.pending.front().copied()
    }

    /// Returns `None` until the game is over, and all of the opponent's acts have come.
    pub fn audit(&self) -> Option<&Audit> {
        if let Progress::Audited(_, audit) = &self.progress { Some(audit) } else { None }
    }

    pub fn act(&mut self, now: Duration, act: Act) -> Result<(), ActError> {
        self.advance(now);
        if !self.has_begun() {
            return Err(ActError::NotBegun);
        }
        self.notebook.allows(act)?;
        if self.pending.contains(&act) {
            return Err(ActError::Repeated);
        } else if self.pending.len() >= MAX_PENDING {
            return Err(ActError::Unanswered);
        }
        self.queue(now, act);
        Ok(())
    }

    pub fn guess(&mut self, square: Square, role: Option<Role>) -> Result<(), ActError> {
        self.is_unsaved = true;
        self.notebook.guess(square, role)
    }

    /// Takes a line from the referee, and says whether it was about this game.
    pub fn hear(&mut self, now: Duration, line: &FarLine) -> bool {
        let is_ours = |id: &GameId, side: &Color| (*id, *side) == (self.id, self.side);
        match line {
            FarLine::Other(text) => {
                let key = events::key(self.id, self.side, Sender::Referee, Some(self.ticket));
                let Some(packet) = Packet::<FromReferee>::open(text, &key) else { return false };
                if let Some((_, event)) = self.link.hear_packet(now, packet) {
                    self.take_event(now, event);
                }
            }
            FarLine::Call(KriegspielCall::Offer(offer)) if is_ours(&offer.id, &offer.side) => {
                self.link.hear(now);
            }
            FarLine::Call(KriegspielCall::No(id, side)) if is_ours(id, side) => {
                self.link.set_reach(Reach::Refused);
            }
            FarLine::Call(KriegspielCall::Bye(id, side)) if is_ours(id, side) => {
                self.link.set_reach(Reach::Left);
            }
            FarLine::Call(KriegspielCall::CallPlayer(id, side)) if is_ours(id, side) => {
                self.link.hear_call(now);
            }
            FarLine::Call(_) => return false,
        }
        self.set_clocks(now);
        true
    }

    /// Calls the referee at once, as after a lost line. The clocks stand meanwhile.
    pub fn look_for(&mut self, now: Duration) {
        self.link.look_for();
        self.set_clocks(now);
    }

    /// Runs the clocks. Call it at `deadline`.
    pub fn advance(&mut self, now: Duration) {
        self.is_unsaved |= self.clocks.take_save(now, self.side);
        if self.clocks.has_fallen(now, self.side) {
            self.queue(now, Act::LoseOnTime);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.clocks.deadline(self.side)
    }

    /// Returns when `transmit` next has something to send, if the wire is open.
    pub fn retry_due(&self) -> Option<Duration> {
        self.link.retry_due(self.audit().is_none())
    }

    pub fn transmit(&mut self, now: Duration, wire: &mut dyn Wire) {
        let key = |ticket| events::key(self.id, self.side, Sender::Player, ticket);
        self.link.send_ack(&key(Some(self.ticket)), wire);
        if wire.is_open() && self.retry_due().is_some_and(|due| due <= now) {
            // The referee learns the ticket from the first event.
            let is_first = matches!(self.link.next_event(), Some((1, _)));
            let key = key(if is_first { None } else { Some(self.ticket) });
            self.link.send_again(&KriegspielCall::CallReferee(self.id, self.side), &key, wire);
            self.set_clocks(now);
        }
    }

    /// Returns the call that tells the referee that we are leaving.
    pub fn farewell(&self) -> KriegspielCall {
        KriegspielCall::Bye(self.id, self.side)
    }

    fn queue(&mut self, now: Duration, act: Act) {
        self.pending.push_back(act);
        if self.pending.len() == 1 {
            self.submit(now, act);
        }
        self.is_unsaved = true;
        self.set_clocks(now);
    }

    fn submit(&mut self, now: Duration, act: Act) {
        let code = ActCode::of(act).veiled(self.ticket, self.sent + 1);
        self.send(PlayerEvent::Act(code), self.clocks.reading(now, self.side));
    }

    fn send(&mut self, event: PlayerEvent, clock: Option<Duration>) {
        self.sent += 1;
        self.link.push(Stamped { event, clock });
    }

    fn take_event(&mut self, now: Duration, Stamped { event, clock }: FromReferee) {
        let by = match event {
            RefereeEvent::Taken if !self.has_begun() => return self.link.set_reach(Reach::Refused),
            RefereeEvent::Call(by, _) => Some(by),
            _ => None,
        };
        let is_answer = by == Some(self.side);
        if self.note(event, if is_answer { self.unanswered() } else { None }).is_err() {
            return self.link.set_reach(Reach::OutOfStep);
        }
        self.is_unsaved = true;
        if let Some(by) = by
            && clock.is_some()
        {
            self.clocks.correct(now, by, clock);
        }
        if self.view().outcome.is_some() {
            self.pending.clear();
        } else if is_answer {
            self.pending.pop_front();
            self.pending.retain(|act| self.notebook.allows(*act).is_ok());
            if let Some(next) = self.unanswered() {
                self.submit(now, next);
            }
        }
    }

    /// `answered` is our act, if the event is the call on that.
    fn note(&mut self, event: RefereeEvent, answered: Option<Act>) -> Result<(), Nonsense> {
        match (event, &mut self.progress) {
            (RefereeEvent::Begin, Progress::Joining) => self.progress = Progress::Playing,
            (RefereeEvent::Call(by, call), Progress::Playing) => {
                self.note_call(by, call, answered)?;
            }
            (RefereeEvent::Acts { acts, is_last }, Progress::Fetching(so_far)) => {
                so_far.extend(acts);
                if is_last {
                    let audit = self.notebook.audit(so_far);
                    self.progress = Progress::Audited(std::mem::take(so_far), audit);
                }
            }
            _ => return Err(Nonsense),
        }
        Ok(())
    }

    fn note_call(
        &mut self,
        by: Color,
        call: RefereeCall,
        answered: Option<Act>,
    ) -> Result<(), Nonsense> {
        if by == self.side {
            self.notebook.note_answer(answered.ok_or(Nonsense)?, call)?;
        } else {
            self.notebook.note_news(call)?;
        }
        if self.view().outcome.is_some() {
            self.progress = Progress::Fetching(Vec::new());
        }
        Ok(())
    }

    /// Our clock stands while an act is with the referee, so the line's delay costs nothing.
    fn set_clocks(&mut self, now: Duration) {
        let runs = matches!(self.progress, Progress::Playing)
            && self.reach() == Reach::Present
            && self.pending.is_empty();
        let view = self.notebook.view();
        self.clocks.run(now, runs.then_some(view.position.turn()), view.plies());
    }
}
