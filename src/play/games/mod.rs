//! This module holds the open games, played or watched, of which one is shown.

mod announce;
mod local;
mod remotes;
mod view;

use std::time::Duration;

use remotes::Remotes;
pub use view::Phase;

use super::{
    event::{Question, Refusal},
    game::{Action, Arbiter, Attendance, Clocks, Details, GameKey, GameState, Seat, TimeControl},
    lobby::{Lobby, Request, Setup},
    open_games::OpenGames,
    output::{Output, Outputs},
    peer::{PeerRemote, SharedWire},
    remote::{Intent, LinkChange, Profile, Remote, RemoteContext, RoomChange, Venue},
    save::Snapshot,
};
use crate::{
    chess::{ByColor, Color, Game, Outcome},
    conference::{Charset, Line, LineKind, Peer, PrefixForm},
};

#[derive(Clone, Debug)]
pub struct GamesConfig {
    pub id: String,
    /// Only the manual's messages are sent, and the rules of chess end no game.
    pub classic: bool,
    /// On a direct line, unless classic, we await anyone and ask "BOB is here. Play?".
    pub auto_await: bool,
    /// It names games, so it must differ from run to run and from copy to copy.
    pub seed: u64,
}

/// The line counts as down until [`Games::line_up`].
#[derive(Debug)]
pub struct Games {
    now: Duration,
    profile: Profile,
    rng: fastrand::Rng,
    open: OpenGames,
    remotes: Remotes,
    out: Outputs,
}

impl Games {
    pub fn new(config: GamesConfig) -> Self {
        let profile = Profile {
            id: config.id,
            classic: config.classic,
            defaults: Setup::default(),
            kind: LineKind::Direct,
            charset: Charset::Cp437,
            character_time: Duration::ZERO,
        };
        Self {
            now: Duration::ZERO,
            remotes: Remotes::new(PeerRemote::new(&profile, config.auto_await)),
            profile,
            rng: fastrand::Rng::with_seed(config.seed),
            open: OpenGames::default(),
            out: Outputs::default(),
        }
    }

    pub fn poll(&mut self) -> Option<Output> {
        self.out.poll()
    }

    pub fn advance(&mut self, now: Duration) {
        self.change(now, |_, _| {});
    }

    /// Returns when `advance` next has something to do. A running clock's digits change sooner.
    pub fn deadline(&self) -> Option<Duration> {
        let attached = self.remotes.attached().and_then(|remote| remote.deadline(&self.open));
        let remotes = [self.remotes.peer().deadline(&self.open), attached];
        self.open.iter().map(GameState::deadline).chain(remotes).flatten().min()
    }

    /// The program is ending. Games are kept, and their clocks stop where they can.
    pub fn close(&mut self, now: Duration) {
        self.change(now, Remotes::close);
    }

    // The line, and who has it.

    pub fn set_id(&mut self, id: &str) {
        id.clone_into(&mut self.profile.id);
        self.remotes.peer_mut().set_profile(&self.profile);
    }

    pub fn set_line(&mut self, kind: LineKind, charset: Charset, character_time: Duration) {
        let profile = &mut self.profile;
        (profile.kind, profile.charset, profile.character_time) = (kind, charset, character_time);
        self.remotes.peer_mut().set_profile(profile);
    }

    pub fn line_up(&mut self, now: Duration) {
        self.link_changed(now, LinkChange::Up);
    }

    pub fn line_down(&mut self, now: Duration) {
        self.link_changed(now, LinkChange::Down);
    }

    /// On a conference line nothing is then retried until the opponent is heard or the user
    /// chooses Resume, since the next call may begin at a logon prompt.
    pub fn expect_new_call(&mut self, now: Duration) {
        self.link_changed(now, LinkChange::NewCall);
    }

    pub fn hear(&mut self, now: Duration, line: &Line) {
        self.change(now, |remotes, cx| remotes.on_line_mut().hear(cx, line));
    }

    /// Gives bytes to a remote that reads them itself.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) {
        self.change(now, |remotes, cx| remotes.on_line_mut().receive(cx, bytes));
    }

    /// Call it before `line_up`, and again when a channel's topic changes.
    pub fn set_venue(&mut self, now: Duration, venue: Venue) {
        self.room_changed(now, RoomChange::Venue(venue));
    }

    /// Returns the room's way of naming a speaker, if it had to be learned or was set.
    pub fn prefix_form(&self) -> Option<&PrefixForm> {
        self.remotes.on_line().prefix_form()
    }

    /// Call it for each new call, with the form that is kept for that room.
    pub fn set_prefix_form(&mut self, form: Option<PrefixForm>) {
        self.remotes.on_line_mut().set_prefix_form(form);
    }

    pub fn peers_present(&mut self, now: Duration, ids: &[String]) {
        self.room_changed(now, RoomChange::Present(ids));
    }

    pub fn peer_joined(&mut self, now: Duration, id: &str) {
        self.room_changed(now, RoomChange::Joined(id));
    }

    pub fn peer_left(&mut self, now: Duration, id: &str) {
        self.room_changed(now, RoomChange::Left(id));
    }

    pub fn peer_renamed(&mut self, now: Duration, from: &str, to: &str) {
        self.room_changed(now, RoomChange::Renamed { from, to });
    }

    /// Gives the line to this remote, in place of the conference protocol. Call `line_up` after it.
    pub fn attach(&mut self, now: Duration, remote: Box<dyn Remote>) {
        self.change(now, |remotes, cx| remotes.attach(cx, remote));
    }

    pub fn detach(&mut self, now: Duration) {
        self.change(now, Remotes::detach);
    }

    pub fn remote<T: Remote>(&self) -> Option<&T> {
        self.remotes.attached_as()
    }

    /// Gives the attached remote, for taking outputs that only it has.
    pub fn remote_mut<T: Remote>(&mut self) -> Option<&mut T> {
        self.remotes.attached_as_mut()
    }

    /// Gives the attached remote an input that only it has, if it is of that type.
    pub fn with_remote<T: Remote, R>(
        &mut self,
        now: Duration,
        call: impl FnOnce(&mut T, &mut RemoteContext) -> R,
    ) -> Option<R> {
        self.change(now, |remotes, cx| Some(call(remotes.attached_as_mut()?, cx)))
    }

    /// Says whether the line is the conference's, and may carry checked lines.
    pub fn has_checked_conference(&self) -> bool {
        self.remotes.attached().is_none() && !self.profile.classic
    }

    /// Lends the conference's line to another protocol, for lines to that player or to anyone.
    pub fn with_wire<R>(
        &mut self,
        now: Duration,
        to: Option<&str>,
        call: impl FnOnce(&mut SharedWire) -> R,
    ) -> R {
        self.change(now, |remotes, _| call(&mut remotes.peer_mut().wire(to)))
    }

    // Finding a game.

    /// Sets what we play when nobody has chosen, as after "BOB is here. Play?".
    pub fn set_defaults(&mut self, defaults: Setup) {
        self.profile.defaults = defaults;
    }

    /// Says whether another game may begin. One whose opponent is away is put aside for it.
    pub fn can_begin(&self) -> Result<(), Refusal> {
        if self.open.is_busy() { Err(Refusal::InGame) } else { Ok(()) }
    }

    /// Puts a board on the screen between games: one that is set up by hand, or restored.
    pub fn set_board(&mut self, now: Duration, game: Game) -> Result<(), Refusal> {
        self.between_games(now, |_, cx| cx.games.set_board(game))
    }

    pub fn start_local(
        &mut self,
        now: Duration,
        game: Game,
        seats: ByColor<Seat>,
        names: ByColor<String>,
        clock: Option<TimeControl>,
    ) -> Result<(), Refusal> {
        if seats.iter().any(|seat| *seat == Seat::Line) {
            return Err(Refusal::NotYourSide);
        }
        self.between_games(now, |_, cx| local::begin(cx, game, seats, names, clock))
    }

    /// The waiting goes on after each game, until `cancel` or `start`.
    pub fn await_opponent(&mut self, now: Duration, peer: Peer) -> Result<(), Refusal> {
        self.request(now, Request::Await(peer))
    }

    pub fn start(&mut self, now: Duration, peer: Peer, setup: Setup) -> Result<(), Refusal> {
        self.request(now, Request::Start(peer, Box::new(setup)))
    }

    /// Stops starting or, if we are not starting, awaiting.
    pub fn cancel(&mut self, now: Duration) {
        if let Err(refusal) = self.request(now, Request::Cancel) {
            log::debug!("games: nothing was cancelled: {refusal:?}");
        }
    }

    pub fn has_lobby(&self) -> bool {
        self.remotes.attached().is_some() || !self.lobby().name.is_empty()
    }

    pub fn lobby(&self) -> Lobby {
        self.remotes.on_line().lobby(&self.open)
    }

    pub fn request(&mut self, now: Duration, request: Request) -> Result<(), Refusal> {
        self.change(now, |remotes, cx| remotes.request(cx, request))
    }

    // Kept games.

    /// Goes on with a kept game, and calls its opponent. Where the line may be at a logon prompt,
    /// call `expect_new_call` straight after this, while the line is still down.
    pub fn resume(&mut self, now: Duration, snapshot: Snapshot) -> Result<(), Refusal> {
        self.between_games(now, |remotes, cx| {
            let key = remotes.open(cx, snapshot);
            remotes.resume(cx, &key);
        })
    }

    /// Asks whether to go on with a kept game, and resumes it on yes.
    pub fn ask_to_resume(&mut self, now: Duration, snapshot: Snapshot) {
        self.change(now, |remotes, cx| {
            let key = remotes.open(cx, snapshot);
            cx.games.ask_about(&key);
        });
    }

    /// Answers [`Output::Wanted`] with the stored game, finished or not, if there is one.
    pub fn recall(&mut self, now: Duration, id: &str, snapshot: Option<Snapshot>) {
        self.change(now, |remotes, cx| remotes.recall(cx, id, snapshot));
    }

    /// Returns the [`Snapshot::id`] of every game of ours that is in memory.
    pub fn game_ids(&self) -> Vec<String> {
        let ours = self.open.iter().filter(|game| !game.is_watched());
        ours.map(|game| game.key().to_string()).collect()
    }

    /// Drops a game from memory, so that it is next taken from the archive. Nothing is saved or
    /// sent.
    pub fn forget(&mut self, id: &str) {
        let key = GameKey::new(id);
        self.open.remove(&key);
        self.remotes.peer_mut().forget(&key);
    }

    pub fn open(&self) -> &OpenGames {
        &self.open
    }

    /// Turns to another open game. A server's game goes on while it is not shown.
    pub fn show(&mut self, now: Duration, key: &GameKey) -> Result<(), Refusal> {
        self.open.get(key).ok_or(Refusal::NoGame)?;
        if self.open.playing().is_some_and(|game| game.status().referee != Arbiter::Server) {
            self.can_begin()?;
        }
        self.change(now, |remotes, cx| remotes.resume(cx, key));
        Ok(())
    }

    // The players.

    /// Says whether `act` would do it now.
    pub fn can(&self, color: Color, action: Action) -> Result<(), Refusal> {
        self.remotes.can(&self.open, color, action)
    }

    /// `color` is the side that acts. It is [`Self::color`], unless both are played here.
    pub fn act(&mut self, now: Duration, color: Color, action: Action) -> Result<(), Refusal> {
        self.change(now, |remotes, cx| remotes.act(cx, color, action))
    }

    /// Sends talk, and gives it back to be shown.
    pub fn say(&mut self, now: Duration, text: &str) {
        self.change(now, |remotes, cx| remotes.on_line_mut().say(cx, text));
    }

    pub fn question(&self) -> Option<Question> {
        self.remotes.question(&self.open, &self.profile).map(|(_, question)| question)
    }

    /// Answers the open question, unless time has closed it or put another in its place.
    pub fn answer(&mut self, now: Duration, yes: bool) {
        let asked = self.question().map(|question| question.kind);
        self.change(now, |remotes, cx| {
            if let Some((asker, question)) = remotes.question(cx.games, cx.profile)
                && Some(question.kind) == asked
            {
                remotes.answer(cx, asker, &question, yes);
            }
        });
    }

    /// Stops the clock of a local game until `start_clock`, while the game goes on.
    pub fn stop_clock(&mut self, now: Duration) {
        self.change_attendance(now, Attendance::Present, Attendance::Delayed);
    }

    pub fn start_clock(&mut self, now: Duration) {
        self.change_attendance(now, Attendance::Delayed, Attendance::Present);
    }

    // The screen.

    pub fn phase(&self) -> Phase {
        view::phase(&self.open, self.remotes.on_line().intent())
    }

    /// Returns the game that we are offering, or else the shown one, or else the board as it was
    /// left.
    pub fn game(&self) -> &Game {
        match (self.offering(), self.open.shown()) {
            (Some(setup), _) => &setup.game,
            (None, Some(game)) => game.game(),
            (None, None) => self.open.board(),
        }
    }

    /// Returns the game that the open question is about, and our colour in it, when it is not
    /// `game`.
    pub fn offered(&self) -> Option<(&Game, Color)> {
        match self.open.asked_about() {
            Some(game) => Some((game.game(), game.color())),
            None => self.remotes.on_line().offered(&self.open),
        }
    }

    /// Returns the game on the screen. There is none while we offer another.
    pub fn shown(&self) -> Option<&GameState> {
        if self.offering().is_some() { None } else { self.open.shown() }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.shown()?.outcome()
    }

    pub fn names(&self) -> Option<&ByColor<String>> {
        Some(self.shown()?.names())
    }

    pub fn seats(&self) -> Option<ByColor<Seat>> {
        Some(self.shown()?.seats())
    }

    pub fn details(&self) -> Option<&Details> {
        Some(self.shown()?.details())
    }

    /// Returns the side that is played here. It is White if both or neither are.
    pub fn color(&self) -> Color {
        let offered = self.offering().map(|setup| setup.color);
        offered.or(self.shown().map(GameState::color)).unwrap_or(Color::White)
    }

    /// Returns whose move it is, unless no move may be made: the game is over, or they await a
    /// takeback.
    pub fn to_move(&self) -> Option<(Color, Seat)> {
        let game = self.open.playing().filter(|game| !game.awaits_takeback(game.turn()))?;
        Some((game.turn(), game.seats()[game.turn()]))
    }

    pub fn clocks(&self, now: Duration) -> Option<Clocks> {
        self.shown()?.clocks(now)
    }

    /// Says whether the opponent has acknowledged all that we did, where the remote can tell.
    pub fn delivered(&self) -> Option<bool> {
        self.shown()?.delivered()
    }

    /// Returns when the opponent in the shown game last said anything.
    pub fn last_heard(&self) -> Option<Duration> {
        self.shown()?.last_heard()
    }

    /// Says whether a game of ours is in progress on a server, so that no engine may run.
    pub fn has_server_game(&self) -> bool {
        self.open.has_server_game() || self.remotes.on_line().has_game_in_progress()
    }

    /// Returns the IDs that have been heard, the latest first.
    pub fn speakers(&self) -> impl Iterator<Item = &str> {
        self.remotes.peer().speakers()
    }

    /// Whom we are playing by the conference protocol, offering a game or awaiting.
    pub fn opponent(&self) -> Option<&Peer> {
        self.remotes.peer().opponent(&self.open).or(match self.remotes.on_line().intent() {
            Intent::Awaiting(peer) | Intent::Starting(peer, _) => Some(peer),
            Intent::None => None,
        })
    }

    /// Returns the shown game, for saving it by name.
    pub fn snapshot(&self, now: Duration) -> Option<Snapshot> {
        Some(self.remotes.snapshot(self.shown()?, now))
    }

    fn offering(&self) -> Option<&Setup> {
        match self.remotes.on_line().intent() {
            Intent::Starting(_, setup) if self.open.playing().is_none() => setup,
            _ => None,
        }
    }

    fn link_changed(&mut self, now: Duration, change: LinkChange) {
        self.change(now, |remotes, cx| remotes.on_line_mut().link_changed(cx, change));
    }

    fn room_changed(&mut self, now: Duration, change: RoomChange) {
        self.change(now, |remotes, cx| remotes.on_line_mut().room_changed(cx, change));
    }

    fn change_attendance(&mut self, now: Duration, from: Attendance, to: Attendance) {
        if self.open.shown().is_some_and(|game| game.is_local() && game.attendance() == from) {
            self.change(now, |_, cx| local::set_attendance(cx, to));
        }
    }

    fn between_games(
        &mut self,
        now: Duration,
        change: impl FnOnce(&mut Remotes, &mut RemoteContext),
    ) -> Result<(), Refusal> {
        self.change(now, |remotes, cx| {
            if cx.games.is_busy() {
                return Err(Refusal::InGame);
            }
            change(remotes, cx);
            Ok(())
        })
    }

    /// Brings the clocks up to `now`, makes a change, and puts out all that follows from it.
    fn change<T>(
        &mut self,
        now: Duration,
        change: impl FnOnce(&mut Remotes, &mut RemoteContext) -> T,
    ) -> T {
        self.now = self.now.max(now);
        self.out.set_time(self.now);
        self.remotes.peer_mut().set_time(self.now);
        let Self { now, profile, rng, open, remotes, out } = self;
        let mut cx = RemoteContext { now: *now, games: open, out, profile, rng };
        remotes.pass_on_changes(&mut cx);
        let result = change(remotes, &mut cx);
        remotes.settle(&mut cx);
        result
    }
}
