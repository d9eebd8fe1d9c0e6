//! The referee's end holds the whole game, and tells each far player only what they may hear.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    call::{FarLine, KriegspielCall, KriegspielTerms, SeatOffer},
    clock::{EndClocks, StoredClocks},
    events::{
        self, ACTS_AN_EVENT, FromPlayer, FromReferee, PlayerEvent, RefereeEvent, Sender, Ticket,
    },
    link::{Link, Reach},
};
use crate::{
    chess::{Board, ByColor, Color, Role, Square},
    conference::{GameId, Packet, Stamped},
    kriegspiel::{Act, ActError, RefereedGame},
    play::{game::Clocks, wire::Wire},
};

/// A side is played by another copy of the program.
#[derive(Clone, Debug)]
struct FarPlayer {
    joining: Joining,
    link: Link<FromReferee>,
    /// Someone else has come too late, and is to be sent this line.
    to_latecomer: Option<String>,
}

#[derive(Clone, Debug)]
enum Joining {
    Invited(SeatOffer),
    /// The player has the offer, and is making up their mind.
    Considering(SeatOffer),
    Joined(Ticket),
}

impl FarPlayer {
    fn ticket(&self) -> Option<Ticket> {
        match self.joining {
            Joining::Invited(_) | Joining::Considering(_) => None,
            Joining::Joined(ticket) => Some(ticket),
        }
    }

    fn tell(&mut self, event: RefereeEvent, clock: Option<Duration>) {
        self.link.push(Stamped { event, clock });
    }
}

/// It holds both players' secrets. Each pair is White's and Black's.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredReferee {
    id: String,
    terms: String,
    acts: [String; 2],
    guesses: [String; 2],
    clocks: StoredClocks,
    far: [Option<(Ticket, String)>; 2],
}

#[derive(Clone, Debug)]
pub struct RefereeEnd {
    id: GameId,
    terms: KriegspielTerms,
    game: RefereedGame,
    clocks: EndClocks,
    far: ByColor<Option<FarPlayer>>,
    is_unsaved: bool,
}

impl RefereeEnd {
    /// Both sides are played here, through `act`, unless they are invited.
    pub fn new(id: GameId, terms: KriegspielTerms) -> Self {
        let (game, clocks) = (RefereedGame::new(terms.rules), EndClocks::new(terms.clock, None));
        Self { id, terms, game, clocks, far: ByColor::default(), is_unsaved: true }
    }

    /// Offers a side to another copy. The game begins when all who were invited have joined.
    pub fn invite(&mut self, side: Color, to: Option<String>, opponent: Option<String>) {
        let offer = SeatOffer { id: self.id, side, terms: self.terms, to, opponent };
        let joining = Joining::Invited(offer);
        self.far[side] = Some(FarPlayer { joining, link: Link::new(), to_latecomer: None });
    }

    /// Returns `None` for a damaged game. The far players are called at once.
    pub fn restore(stored: &StoredReferee) -> Option<Self> {
        let mut end = Self::new(stored.id.parse().ok()?, stored.terms.parse().ok()?);
        let mut acts = ByColor::<Vec<Act>>::default();
        for (index, side) in [Color::White, Color::Black].into_iter().enumerate() {
            acts[side] = Act::read_all(&stored.acts[index])?;
            if let Some((ticket, channel)) = &stored.far[index] {
                let (joining, link) = (Joining::Joined(*ticket), Link::restore(channel)?);
                end.far[side] = Some(FarPlayer { joining, link, to_latecomer: None });
            }
        }
        end.game = RefereedGame::replay(end.terms.rules, &acts).ok()?;
        for (side, guesses) in [Color::White, Color::Black].into_iter().zip(&stored.guesses) {
            for (square, piece) in guesses.parse::<Board>().ok()? {
                end.game.guess(side, square, Some(piece.role)).ok()?;
            }
        }
        Some(Self {
            clocks: EndClocks::new(end.terms.clock, stored.clocks),
            is_unsaved: false,
            ..end
        })
    }

    /// Returns `None` until the game has begun, since there is nothing to lose before that.
    pub fn stored(&self, now: Duration) -> Option<StoredReferee> {
        let sides = [Color::White, Color::Black];
        let far = |side: Color| {
            let far = self.far[side].as_ref()?;
            Some((far.ticket()?, far.link.stored()))
        };
        self.has_begun().then(|| StoredReferee {
            id: self.id.to_string(),
            terms: self.terms.to_string(),
            acts: sides.map(|side| Act::write_all(&self.game.acts_of(side))),
            guesses: sides.map(|side| self.game.guesses(side).to_string()),
            clocks: self.clocks.stored(now),
            far: sides.map(far),
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved && self.has_begun()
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

    pub fn game(&self) -> &RefereedGame {
        &self.game
    }

    pub fn clocks(&self, now: Duration) -> Option<Clocks> {
        self.clocks.at(now)
    }

    pub fn has_joined(&self, side: Color) -> bool {
        self.far[side].as_ref().is_none_or(|far| far.ticket().is_some())
    }

    /// Says whether the offer of that side has reached a player, who has yet to answer.
    pub fn is_considered(&self, side: Color) -> bool {
        self.far[side].as_ref().is_some_and(|far| matches!(far.joining, Joining::Considering(_)))
    }

    pub fn has_begun(&self) -> bool {
        Color::ALL.into_iter().all(|side| self.has_joined(side))
    }

    /// A side that is played here is always present.
    pub fn reach(&self, side: Color) -> Reach {
        self.far[side].as_ref().map_or(Reach::Present, |far| far.link.reach())
    }

    /// Says whether the far players have acknowledged all that they were told.
    pub fn is_delivered(&self) -> bool {
        self.far.iter().flatten().all(|far| far.link.is_delivered())
    }

    /// Carries out an act of a side that is played here, once the game has begun.
    pub fn act(&mut self, now: Duration, side: Color, act: Act) -> Result<(), ActError> {
        self.advance(now);
        if !self.has_begun() {
            return Err(ActError::NotBegun);
        }
        self.rule_on(now, side, act, None)
    }

    pub fn guess(&mut self, by: Color, square: Square, role: Option<Role>) -> Result<(), ActError> {
        self.is_unsaved = true;
        self.game.guess(by, square, role)
    }

    /// Takes a line from the player of that side, and says whether it was about this game.
    pub fn hear(&mut self, now: Duration, side: Color, line: &FarLine) -> bool {
        let ours = (self.id, side);
        let Some(far) = &mut self.far[side] else { return false };
        match *line {
            FarLine::Other(text) => {
                if !self.hear_packet(now, side, text) {
                    return false;
                }
            }
            FarLine::Call(KriegspielCall::No(id, color)) if (id, color) == ours => {
                far.link.set_reach(Reach::Refused);
            }
            FarLine::Call(KriegspielCall::Bye(id, color)) if (id, color) == ours => {
                far.link.set_reach(Reach::Left);
            }
            FarLine::Call(KriegspielCall::CallReferee(id, color)) if (id, color) == ours => {
                far.link.hear_call(now);
            }
            FarLine::Call(_) => return false,
        }
        self.set_clocks(now);
        true
    }

    /// Calls that player at once, as after a lost line. Their opponent's clock stands meanwhile.
    pub fn look_for(&mut self, now: Duration, side: Color) {
        match &mut self.far[side] {
            Some(far) if far.ticket().is_some() => far.link.look_for(),
            Some(far) => far.link.try_at_once(),
            None => {}
        }
        self.set_clocks(now);
    }

    /// Runs the clocks. Call it at `deadline`.
    pub fn advance(&mut self, now: Duration) {
        self.set_clocks(now);
        let mover = self.game.turn();
        if self.far[mover].is_some() {
            return;
        }
        self.is_unsaved |= self.clocks.take_save(now, mover);
        if self.clocks.has_fallen(now, mover)
            && let Err(refusal) = self.rule_on(now, mover, Act::LoseOnTime, None)
        {
            log::debug!("kriegspiel: no flag falls: {refusal:?}");
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let mover = self.game.turn();
        if self.far[mover].is_some() { None } else { self.clocks.deadline(mover) }
    }

    /// Returns when `transmit` next has something for that side, if the wire is open.
    pub fn retry_due(&self, side: Color) -> Option<Duration> {
        let far = self.far[side].as_ref()?;
        match far.joining {
            Joining::Joined(_) => far.link.retry_due(self.game.outcome().is_none()),
            _ if far.link.reach() == Reach::Refused => None,
            _ => Some(far.link.next_try()),
        }
    }

    /// Sends what is due to the player of that side.
    pub fn transmit(&mut self, now: Duration, side: Color, wire: &mut dyn Wire) {
        let is_due = wire.is_open() && self.retry_due(side).is_some_and(|due| due <= now);
        let Some(far) = &mut self.far[side] else { return };
        let key = events::key(self.id, side, Sender::Referee, far.ticket());
        if let Some(line) = far.to_latecomer.take() {
            wire.send(&line);
        }
        far.link.send_ack(&key, wire);
        if is_due {
            let call = match &far.joining {
                Joining::Invited(offer) | Joining::Considering(offer) => {
                    KriegspielCall::Offer(offer.clone())
                }
                Joining::Joined(_) => KriegspielCall::CallPlayer(self.id, side),
            };
            far.link.send_again(&call, &key, wire);
            self.set_clocks(now);
        }
    }

    /// Returns the call that tells a far player that we are leaving, or are withdrawing the offer.
    pub fn farewell(&self, side: Color) -> KriegspielCall {
        let call = if self.has_begun() { KriegspielCall::Bye } else { KriegspielCall::No };
        call(self.id, side)
    }

    /// Returns the line that says that the side is taken, if this one would join it a second time.
    pub fn reply_to_latecomer(&self, side: Color, line: &FarLine) -> Option<String> {
        let (held, FarLine::Other(text)) = (self.far[side].as_ref()?.ticket()?, line) else {
            return None;
        };
        match Packet::open(text, &events::key(self.id, side, Sender::Player, None))? {
            Packet::Event(1, PlayerEvent::Join(ticket)) if ticket != held => {
                let key = events::key(self.id, side, Sender::Referee, Some(ticket));
                Some(Packet::Event(1, RefereeEvent::Taken).seal(&key))
            }
            _ => None,
        }
    }

    fn hear_packet(&mut self, now: Duration, side: Color, text: &str) -> bool {
        let to_latecomer = self.reply_to_latecomer(side, &FarLine::Other(text));
        let Some(far) = &mut self.far[side] else { return false };
        let key = |ticket| events::key(self.id, side, Sender::Player, ticket);
        let open = |ticket| Packet::<FromPlayer>::open(text, &key(ticket));
        let packet = match (open(None), far.ticket()) {
            _ if to_latecomer.is_some() => {
                far.to_latecomer = to_latecomer;
                return true;
            }
            (Some(join @ Packet::Event(1, Stamped { event: PlayerEvent::Join(_), .. })), _) => join,
            (Some(Packet::Ack(0)), None) => {
                if let Joining::Invited(offer) = &far.joining {
                    far.joining = Joining::Considering(offer.clone());
                }
                return true;
            }
            (_, None) => return false,
            (_, held) => match open(held) {
                Some(packet) => packet,
                None => return false,
            },
        };
        let was_delivered = far.link.is_delivered();
        let arrival = far.link.hear_packet(now, packet);
        // Else a finished game would be taken for one whose end is still on its way.
        self.is_unsaved |=
            self.game.outcome().is_some() && far.link.is_delivered() != was_delivered;
        if let Some((number, event)) = arrival {
            self.is_unsaved = true;
            self.take_event(now, side, number, event);
        }
        true
    }

    fn take_event(&mut self, now: Duration, side: Color, number: u32, event: FromPlayer) {
        let has_begun = self.has_begun();
        let Some(far) = &mut self.far[side] else { return };
        match (event.event, far.ticket()) {
            (PlayerEvent::Join(ticket), None) => {
                far.joining = Joining::Joined(ticket);
                if self.has_begun() {
                    for far in self.far.iter_mut().flatten() {
                        far.tell(RefereeEvent::Begin, None);
                    }
                }
            }
            (PlayerEvent::Act(code), Some(ticket)) if has_begun => {
                let act = code.veiled(ticket, number).act();
                // The player's own program refuses all else, but this act may have crossed the end.
                let fits = act.is_some_and(|act| {
                    matches!(
                        self.rule_on(now, side, act, event.clock),
                        Ok(()) | Err(ActError::GameOver)
                    )
                });
                if let Some(far) = &mut self.far[side]
                    && !fits
                {
                    far.link.set_reach(Reach::OutOfStep);
                }
            }
            _ => far.link.set_reach(Reach::OutOfStep),
        }
    }

    /// `reading` is the player's clock, if they time themselves.
    fn rule_on(
        &mut self,
        now: Duration,
        by: Color,
        act: Act,
        reading: Option<Duration>,
    ) -> Result<(), ActError> {
        let plies = self.game.plies();
        self.game.act_as(by, act)?;
        self.is_unsaved = true;
        let (has_moved, is_over) = (self.game.plies() > plies, self.game.outcome().is_some());
        // A clock that was set at each try would show the opponent how many there were.
        let mut clock = None;
        if has_moved || is_over {
            self.clocks.correct(now, by, reading);
            if has_moved {
                self.clocks.press(by, plies);
            }
            clock = self.clocks.reading(now, by);
        }
        for side in Color::ALL {
            let Some(far) = &mut self.far[side] else { continue };
            if let Some(heard) = self.game.latest_call(side) {
                far.tell(RefereeEvent::Call(by, heard.call), clock);
            }
            if is_over {
                reveal(&self.game.acts_of(!side), far);
            }
        }
        self.set_clocks(now);
        Ok(())
    }

    fn set_clocks(&mut self, now: Duration) {
        let is_attended = Color::ALL.into_iter().all(|side| self.reach(side) == Reach::Present);
        let runs = is_attended && self.game.outcome().is_none();
        self.clocks.run(now, runs.then_some(self.game.turn()), self.game.plies());
    }
}

/// Sends a player the opponent's acts, so that they can check every call.
fn reveal(mut acts: &[Act], far: &mut FarPlayer) {
    while let Some((some, rest)) = acts.split_at_checked(ACTS_AN_EVENT)
        && !rest.is_empty()
    {
        far.tell(RefereeEvent::Acts { acts: some.to_vec(), is_last: false }, None);
        acts = rest;
    }
    far.tell(RefereeEvent::Acts { acts: acts.to_vec(), is_last: true }, None);
}
