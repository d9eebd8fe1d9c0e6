//! The matchmaker finds a game by seeks and challenges, and knows what the user is waiting for.

use super::{
    challenges::{Challenge, ChallengeDirection, Challenges},
    command::{Bid, FicsCommand, Which},
    handle::Handle,
    listing::{self, Pairing},
    notice::{FicsNotice, FicsRefusal},
    room::{FicsRoom, ListingRow},
    session::{FicsSession, SERVER},
};
use crate::{
    chess::Game,
    conference::Peer,
    play::{
        event::{Cue, PlayNotice, Refusal},
        lobby::{Lobby, LobbyOptions, Request, Terms},
        remote::{Intent, RemoteContext},
    },
};

/// The dialogs offer these, as minutes and seconds added a move. The last is no clock.
const CLOCKS: [(u16, u16); 12] = [
    (1, 0),
    (2, 1),
    (3, 0),
    (3, 2),
    (5, 0),
    (5, 3),
    (10, 0),
    (10, 5),
    (15, 10),
    (30, 0),
    (45, 45),
    (0, 0),
];

/// A plan is what the user wants and the server does not keep for us.
#[derive(Clone, Debug, Default)]
enum Plan {
    #[default]
    None,
    Await(Peer),
    /// It has yet to be posted.
    Seek(Bid),
    /// The command is sent each time that the player turns up, until they answer.
    Challenge {
        peer: Peer,
        handle: Handle,
        command: FicsCommand,
        attempt: Attempt,
    },
    Watch {
        handle: Handle,
        attempt: Attempt,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attempt {
    NotMade,
    Made,
    /// The player was away or busy when we last looked.
    Missed,
}

#[derive(Debug, Default)]
pub struct Matchmaker {
    plan: Plan,
    challenges: Challenges,
    /// We have declined this player's variant, which the server is about to announce once more.
    declined: Option<Handle>,
    is_on_lasker: bool,
}

impl Matchmaker {
    pub fn intent(&self, room: &FicsRoom, us: Option<&Handle>) -> Intent<'_> {
        if let Some(challenge) = self.challenges.iter(ChallengeDirection::Sent).last() {
            return Intent::Starting(&challenge.peer, None);
        }
        match &self.plan {
            Plan::Challenge { peer, .. } => Intent::Starting(peer, None),
            Plan::Await(peer) => Intent::Awaiting(peer),
            Plan::Seek(_) => Intent::Awaiting(&Peer::Anyone),
            _ if us.is_some_and(|us| room.seek_of(us).is_some()) => Intent::Awaiting(&Peer::Anyone),
            Plan::None | Plan::Watch { .. } => Intent::None,
        }
    }

    pub fn lobby(&self, room: &FicsRoom, session: &FicsSession) -> Lobby {
        let mut lobby = Lobby { name: SERVER.into(), ..Lobby::default() };
        let Some(us) = session.identity() else { return lobby };
        let logged_in = FicsNotice::LoggedIn { name: us.handle.to_string(), is_guest: us.is_guest };
        lobby.topic = Some(logged_in.to_string());
        lobby.players = room.players(&us.handle);
        for direction in [ChallengeDirection::Received, ChallengeDirection::Sent] {
            lobby.entries.extend(self.challenges.iter(direction).filter_map(Challenge::entry));
        }
        lobby.entries.extend(room.entries(&us.handle));
        let paces = CLOCKS.map(|(minutes, increment)| listing::pace(minutes, increment));
        lobby.options = LobbyOptions {
            seek: paces.into(),
            challenge: paces.into(),
            can_rate: !us.is_guest,
            ..LobbyOptions::default()
        };
        lobby
    }

    /// Returns the challenge that the user should be asked about. The lobby has all of them.
    pub fn challenge_to_ask_about(&self) -> Option<&Challenge> {
        self.challenges.iter(ChallengeDirection::Received).find(|challenge| match &self.plan {
            Plan::Await(Peer::Named(name)) => name.eq_ignore_ascii_case(&challenge.other.name),
            _ => true,
        })
    }

    /// Takes a request that can wait until we are logged in. It then goes out with `pursue`.
    pub fn plan(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal> {
        let plan = match request {
            Request::Start(_, setup) if setup.game != Game::default() => {
                return Err(FicsRefusal::Position.into());
            }
            Request::Start(Peer::Anyone, setup) => Plan::Seek(bid(&setup.terms())?),
            Request::Start(peer, setup) => {
                let handle = handle(peer.name())?;
                let command = FicsCommand::Match(handle.clone(), bid(&setup.terms())?);
                Plan::Challenge { peer, handle, command, attempt: Attempt::NotMade }
            }
            Request::Await(Peer::Anyone) => {
                cx.out.notice(PlayNotice::Awaiting(None));
                Plan::Await(Peer::Anyone)
            }
            Request::Await(peer) => {
                let name = handle(peer.name())?.to_string();
                cx.out.notice(PlayNotice::Awaiting(Some(name.clone())));
                Plan::Await(Peer::Named(name))
            }
            Request::Seek(terms) => Plan::Seek(bid(&terms)?),
            Request::Watch { name } => {
                Plan::Watch { handle: handle(&name)?, attempt: Attempt::NotMade }
            }
            _ => return Err(Refusal::Unsupported),
        };
        self.set_plan(plan);
        Ok(())
    }

    pub fn plan_to_resume(&mut self, opponent: Handle) {
        let (peer, command) =
            (Peer::named(opponent.as_str()), FicsCommand::Resume(opponent.clone()));
        self.set_plan(Plan::Challenge {
            peer,
            handle: opponent,
            command,
            attempt: Attempt::NotMade,
        });
    }

    /// Sends what the plan has yet to try.
    pub fn pursue(&mut self, cx: &mut RemoteContext, session: &mut FicsSession, room: &FicsRoom) {
        match &mut self.plan {
            Plan::Seek(bid) => {
                let has_both = self.is_on_lasker;
                let seek =
                    if has_both { FicsCommand::SeekWithBothClocks } else { FicsCommand::Seek };
                session.ask(cx, &seek(*bid));
                self.set_plan(Plan::None);
            }
            Plan::Challenge { handle, command, attempt: attempt @ Attempt::NotMade, .. } => {
                *attempt = if room.is_free(handle) { Attempt::Made } else { Attempt::Missed };
                session.ask(cx, command);
            }
            Plan::Watch { handle, attempt: attempt @ Attempt::NotMade } => {
                *attempt = Attempt::Made;
                session.ask(cx, &FicsCommand::ObservePlayer(handle.clone()));
            }
            _ => {}
        }
    }

    /// Tries again what has failed, now that the lists are fresh and no game is on.
    pub fn retry(&mut self, cx: &mut RemoteContext, session: &mut FicsSession, room: &FicsRoom) {
        let is_unanswered = self.challenges.iter(ChallengeDirection::Sent).next().is_some();
        match &mut self.plan {
            Plan::Challenge { attempt: Attempt::NotMade, .. } => {}
            Plan::Challenge { handle, attempt, .. } if !room.is_free(handle) => {
                *attempt = Attempt::Missed;
            }
            Plan::Challenge { attempt: attempt @ Attempt::Missed, .. } if !is_unanswered => {
                *attempt = Attempt::NotMade;
            }
            // FatICS does not list who is playing.
            Plan::Watch { handle, attempt: Attempt::Made } => {
                session.send(cx, &FicsCommand::ObservePlayer(handle.clone()));
            }
            _ => {}
        }
    }

    pub fn challenge(
        &mut self,
        cx: &mut RemoteContext,
        session: &mut FicsSession,
        name: &str,
        terms: &Terms,
    ) -> Result<(), Refusal> {
        session.ask(cx, &FicsCommand::Match(handle(name)?, bid(terms)?));
        self.set_plan(Plan::None);
        Ok(())
    }

    /// Takes up a row of the lobby.
    pub fn choose(
        &mut self,
        cx: &mut RemoteContext,
        session: &mut FicsSession,
        room: &FicsRoom,
        row: ListingRow,
    ) -> Result<(), Refusal> {
        let playable = |terms: &Terms| match &terms.variant {
            Some(variant) => Err(Refusal::from(FicsRefusal::Variant(variant.clone()))),
            None => Ok(()),
        };
        let command = match row {
            ListingRow::Seek(number) => {
                playable(&room.seek(number).ok_or(Refusal::Gone)?.terms)?;
                FicsCommand::Play(number)
            }
            ListingRow::Game(number) => {
                playable(&room.game(number).ok_or(Refusal::Gone)?.terms)?;
                self.stop_following();
                FicsCommand::ObserveGame(number)
            }
            ListingRow::Challenge(from) => {
                FicsCommand::Accept(self.take(ChallengeDirection::Received, &from)?)
            }
            ListingRow::Adjourned(opponent) => FicsCommand::Resume(opponent),
            ListingRow::OurChallenge(_) => return Err(Refusal::Unanswered),
        };
        session.ask(cx, &command);
        Ok(())
    }

    /// Declines or withdraws a row of the lobby.
    pub fn dismiss(
        &mut self,
        cx: &mut RemoteContext,
        session: &mut FicsSession,
        row: ListingRow,
    ) -> Result<(), Refusal> {
        let command = match row {
            ListingRow::Challenge(from) => {
                FicsCommand::Decline(self.take(ChallengeDirection::Received, &from)?)
            }
            ListingRow::OurChallenge(to) => {
                self.give_up_on(&to);
                FicsCommand::Withdraw(self.take(ChallengeDirection::Sent, &to)?)
            }
            ListingRow::Seek(_) => FicsCommand::Fixed("unseek"),
            ListingRow::Game(_) | ListingRow::Adjourned(_) => return Err(Refusal::Unsupported),
        };
        session.ask(cx, &command);
        Ok(())
    }

    /// Withdraws all that we have asked for.
    pub fn cancel(&mut self, cx: &mut RemoteContext, session: &mut FicsSession, room: &FicsRoom) {
        self.set_plan(Plan::None);
        let sent = self.challenges.iter(ChallengeDirection::Sent);
        for to in sent.filter_map(|it| Handle::new(&it.other.name)).collect::<Vec<_>>() {
            if let Some(which) = self.challenges.take(ChallengeDirection::Sent, &to) {
                session.send(cx, &FicsCommand::Withdraw(which));
            }
        }
        if session.handle().is_some_and(|us| room.seek_of(us).is_some()) {
            session.send(cx, &FicsCommand::Fixed("unseek"));
        }
    }

    /// Takes the server's word of a challenge, which may be ours.
    pub fn add_challenge(
        &mut self,
        cx: &mut RemoteContext,
        session: &mut FicsSession,
        number: Option<u32>,
        Pairing { players: [from, to], terms }: Pairing,
    ) {
        let (direction, other) = match session.handle() {
            Some(us) if us.is(&from.name) => (ChallengeDirection::Sent, to),
            Some(us) if us.is(&to.name) => (ChallengeDirection::Received, from),
            _ => return,
        };
        let Some(handle) = Handle::new(&other.name) else { return };
        if number.is_some()
            && terms.variant.is_some()
            && self.declined.take() == Some(handle.clone())
        {
            return;
        }
        let is_new = !self.challenges.iter(direction).any(|known| handle.is(&known.other.name));
        let (peer, variant) = (Peer::named(&other.name), terms.variant.clone());
        self.challenges.add(Challenge { direction, number, other, peer, terms });
        match (direction, variant) {
            (ChallengeDirection::Sent, _) if is_new => {
                cx.out.notice(PlayNotice::Offering(Some(handle.to_string())))
            }
            (ChallengeDirection::Received, Some(variant)) => {
                if let Some(which) = self.challenges.take(direction, &handle) {
                    session.send(cx, &FicsCommand::Decline(which));
                }
                let notice = FicsNotice::VariantDeclined { from: handle.to_string(), variant };
                cx.out.explain(notice);
                self.declined = number.is_none().then_some(handle);
            }
            (ChallengeDirection::Received, None) if is_new => cx.out.cue(Cue::Question),
            _ => {}
        }
    }

    pub fn note_declined(&mut self, by: &Handle) {
        self.challenges.remove(by);
        self.give_up_on(by);
    }

    pub fn remove_challenge(&mut self, other: &Handle) {
        self.challenges.remove(other);
    }

    pub fn remove_challenge_numbered(&mut self, number: u32) {
        self.challenges.remove_number(number);
    }

    pub fn is_on_lasker(&self) -> bool {
        self.is_on_lasker
    }

    pub fn note_lasker(&mut self) {
        self.is_on_lasker = true;
    }

    /// A game of ours has begun, which ends all else on the server too. Only awaiting outlasts it.
    pub fn finish(&mut self) {
        self.challenges.clear();
        if !matches!(self.plan, Plan::Await(_)) {
            self.set_plan(Plan::None);
        }
    }

    pub fn stop_following(&mut self) {
        if matches!(self.plan, Plan::Watch { .. }) {
            self.set_plan(Plan::None);
        }
    }

    /// The link is lost. What we sought or watched is asked for again after the next login.
    pub fn disconnect(&mut self, sought: Option<&Terms>, watched: Option<Handle>) {
        self.challenges.clear();
        match (&mut self.plan, sought.and_then(Bid::new), watched) {
            (Plan::Challenge { attempt, .. } | Plan::Watch { attempt, .. }, ..) => {
                *attempt = Attempt::NotMade;
            }
            (Plan::None, Some(bid), _) => self.set_plan(Plan::Seek(bid)),
            (Plan::None, None, Some(handle)) => {
                self.set_plan(Plan::Watch { handle, attempt: Attempt::NotMade });
            }
            _ => {}
        }
    }

    fn give_up_on(&mut self, other: &Handle) {
        if matches!(&self.plan, Plan::Challenge { handle, .. } if handle == other) {
            self.set_plan(Plan::None);
        }
    }

    fn take(&mut self, direction: ChallengeDirection, other: &Handle) -> Result<Which, Refusal> {
        self.challenges.take(direction, other).ok_or(Refusal::Gone)
    }

    fn set_plan(&mut self, plan: Plan) {
        log::debug!("FICS plan: {:?} -> {plan:?}", self.plan);
        self.plan = plan;
    }
}

fn handle(name: &str) -> Result<Handle, Refusal> {
    Handle::new(name.trim()).ok_or_else(|| FicsRefusal::NotAHandle(name.to_owned()).into())
}

fn bid(terms: &Terms) -> Result<Bid, Refusal> {
    Bid::new(terms).ok_or_else(|| FicsRefusal::Clock.into())
}
