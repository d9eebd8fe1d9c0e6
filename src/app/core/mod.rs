//! The core runs whole games with no screen, key or video. Commands go in, and events and a view
//! come out. [`Core`] itself only passes news between its parts, each of which owns its state.

pub mod analysis;
pub mod archive;
pub mod autosave;
mod command;
pub mod computer;
mod config;
pub mod connection;
pub mod entry;
mod event;
mod gameplay;
pub mod guests;
pub mod home;
pub mod job_control;
pub mod kriegspiel;
pub mod library;
mod lichess;
mod line_news;
pub mod my_games;
pub mod named_save;
mod next_game;
mod opening;
mod opponent;
mod outbox;
mod preferences;
pub mod premove;
pub mod resumable;
mod room_prefix;
mod servers;
mod stake;
pub mod tail;
mod talk;
mod terminal;
mod view;
pub mod wording;
pub mod words;

use std::time::Duration;

pub use self::{
    command::{Command, CommandError, GameCommand, TerminalCommand, TerminalShape},
    config::{Config, KriegspielOptions, LineWords, Meeting, Opening},
    event::{Event, Notice, OpenFailure, Order},
    next_game::{Against, Choices, NewGame},
    view::View,
};
use self::{
    connection::{
        CallCommand, CallEvent, Connection, ConnectionEvent, Incoming, LineNotice, Playing,
        TraceDirection,
    },
    gameplay::{Gameplay, GameplayEvent, Whereabouts},
    outbox::CoreOutbox,
    preferences::Preferences,
    resumable::{LineSettings, Resumable},
    talk::PendingTalk,
};
use crate::{
    engine::{self, Level},
    pc::com::ComPort,
    play::lichess::FromHost,
    settings::Settings,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Startup {
    /// What the command line asks for is put off until the user has answered "Resume?".
    Waiting,
    Done,
}

pub struct Core {
    now: Duration,
    startup: Startup,
    /// The connection was last told this.
    playing: Playing,
    preferences: Preferences,
    gameplay: Gameplay,
    connection: Connection,
    talk: PendingTalk,
    /// It is not fit for secrets.
    random: fastrand::Rng,
    outbox: CoreOutbox,
}

impl Core {
    /// Opens the line and begins the game that `config` asks for, or offers one to resume.
    pub fn new(config: Config) -> Self {
        let seed = u64::from_le_bytes(std::array::from_fn(|index| config.seed[index]));
        let mut random = fastrand::Rng::with_seed(seed);
        let (preferences, settings_fault) = Preferences::load(config);
        let config = preferences.config();
        let level = config.level.or(Level::new(preferences.settings().level)).unwrap_or_default();
        let warnings = config.warnings.clone();
        let mut core = Self {
            now: Duration::ZERO,
            startup: Startup::Waiting,
            playing: Playing::Nowhere,
            gameplay: Gameplay::new(config, level, preferences.id(), random.u64(..)),
            connection: Connection::new(preferences.line_options(Playing::Nowhere)),
            talk: PendingTalk::default(),
            outbox: CoreOutbox::new(config.home.clone()),
            preferences,
            random,
        };
        if let Some(fault) = settings_fault {
            core.outbox.notify(Notice::SettingsUnread(fault));
        }
        for warning in warnings {
            core.outbox.notify(Notice::FromHost(warning));
        }
        core.start_up();
        core.settle();
        core
    }

    pub fn view(&self) -> View<'_> {
        View {
            now: self.now,
            config: self.preferences.config(),
            settings: self.preferences.settings(),
            preferences: &self.preferences,
            gameplay: &self.gameplay,
            games: self.gameplay.games(),
            connection: &self.connection,
        }
    }

    /// Carries out a command and all that follows from it. What it sends waits for `flush`.
    pub fn handle(&mut self, command: impl Into<Command>) -> Result<(), CommandError> {
        let result = self.carry_out(command.into());
        self.settle();
        result
    }

    /// Takes the link's news. Its bytes come through the UART.
    pub fn handle_incoming(&mut self, incoming: Incoming) {
        self.connection.handle_incoming(incoming);
        self.settle();
    }

    pub fn handle_lichess(&mut self, news: FromHost) {
        lichess::handle(self.now, news, self.gameplay.games_mut());
        self.settle();
    }

    /// Runs up to `now`, the time since power-on, and returns the bytes that have come in.
    pub fn advance(&mut self, now: Duration, port: &mut ComPort) -> Vec<u8> {
        self.now = now;
        if let Err(error) = self.preferences.advance(now) {
            self.outbox.notify(Notice::SettingsUnsaved(error));
        }
        let arrived = self.connection.advance(now, port);
        // A move that came in time counts before a flag can fall.
        self.follow_connection();
        self.gameplay.games_mut().advance(now);
        self.settle();
        arrived
    }

    /// Hands the UART what is queued for it.
    pub fn flush(&mut self, port: &mut ComPort) {
        self.connection.flush(port);
        while self.follow_connection() {
            self.settle();
            self.connection.flush(port);
        }
    }

    /// Reads the archive, and returns the games that can go on here, the latest first.
    pub fn unfinished_games(&mut self) -> Vec<Resumable> {
        let games = self.gameplay.unfinished();
        self.settle();
        games
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.outbox.poll_event()
    }

    pub fn has_events(&self) -> bool {
        self.outbox.has_events()
    }

    pub fn poll_order(&mut self) -> Option<Order> {
        self.outbox.poll_order()
    }

    /// Returns when to advance next, if nothing comes sooner.
    pub fn deadline(&self) -> Option<Duration> {
        let gameplay = self.gameplay.deadline(self.now);
        [self.connection.deadline(), gameplay, self.preferences.deadline()]
            .into_iter()
            .flatten()
            .min()
    }

    fn carry_out(&mut self, command: Command) -> Result<(), CommandError> {
        match command {
            Command::Game(command) => {
                if matches!(command, GameCommand::OfferResuming) {
                    self.finish_startup();
                }
                self.gameplay.handle(self.now, command)?;
            }
            Command::Terminal(command) => {
                if let Some(notice) =
                    terminal::handle(command, &mut self.connection, &mut self.preferences)?
                {
                    self.outbox.notify(notice);
                }
            }
            Command::Call(command) => {
                if matches!(*command, CallCommand::Dial(_))
                    && self.preferences.expects_guests_call()
                {
                    self.preferences.set_expects_guest(false);
                }
                self.call(*command);
            }
            Command::ExpectGuest(expects) => self.preferences.set_expects_guest(expects),
            Command::Start(new) => self.start(*new)?,
            Command::Resume(id) => self.resume(&id)?,
            Command::Answer(yes) => self.gameplay.answer(self.now, yes),
            Command::Say(_) if !self.view().has_line() => return Err(CommandError::NoLineForTalk),
            Command::Say(text) => self.talk.add(text, &mut self.connection)?,
            Command::SetId(id) => self.set_id(&id),
            Command::SetLevel(level) => {
                self.gameplay.computer_mut().set_level(level);
                self.remember(&|settings| settings.level = level.number());
            }
            Command::SetEngine(program) => {
                opponent::set_engine(program, self.gameplay.computer_mut(), &mut self.preferences)
            }
            Command::SetLineKind(kind) => self.preferences.set_line_kind(kind),
            Command::UseSettings(settings) => {
                if settings.rts_cts != self.preferences.settings().rts_cts {
                    self.outbox.order(Order::FlowControl(settings.rts_cts));
                }
                self.preferences.use_settings(*settings);
            }
            Command::Remember(change) => self.remember(&change),
            Command::ServeDemoCable => {
                self.gameplay.computer_mut().never_give_up();
                self.call(CallCommand::PlugDemoCable);
            }
            Command::Quit => self.quit(Ok(())),
        }
        Ok(())
    }

    fn start_up(&mut self) {
        self.share_state();
        if let Some((address, framing)) = self.preferences.first_line() {
            self.call(CallCommand::Open { address, framing, persistent: false });
        }
        let (config, id) = (self.preferences.config(), self.preferences.id());
        if !self.gameplay.offer(self.now, |game| opening::is_worth_offering(game, config, id)) {
            self.begin_as_asked();
        }
    }

    fn finish_startup(&mut self) {
        log::debug!("core: {:?} -> Done", self.startup);
        self.startup = Startup::Done;
    }

    fn begin_as_asked(&mut self) {
        self.finish_startup();
        let result = match opening::first_game(self.preferences.config()) {
            Some(new) => self.start(new),
            None => {
                self.outbox.emit(Event::Ready);
                self.gameplay.meet(self.now, self.preferences.config())
            }
        };
        if let Err(error) = result {
            self.outbox.notify(Notice::NotBegun(error));
        }
    }

    fn start(&mut self, new: NewGame) -> Result<(), CommandError> {
        if matches!(new.against, Against::Computer | Against::DemoCable) {
            if self.gameplay.games().has_server_game() {
                return Err(CommandError::FairPlay);
            }
            engine::playable(&new.game).map_err(CommandError::Unplayable)?;
        }
        self.gameplay.make_way(self.now);
        self.follow_gameplay();
        if new.against == Against::DemoCable {
            self.call(CallCommand::PlugDemoCable);
            let seed = [(); 32].map(|()| self.random.u8(..));
            self.outbox.order(Order::PlugDemoCable { seed });
        }
        self.gameplay.start(self.now, new)
    }

    fn resume(&mut self, id: &str) -> Result<(), CommandError> {
        self.view().check_line_is_free()?;
        let game = self.gameplay.check_out(self.now, id)?;
        self.follow_gameplay();
        let open = self.connection.address().map(ToString::to_string);
        let reconnects = game.line().is_some_and(|line| {
            let is_open = self.connection.is_up() && open == Some(line.address.to_string());
            game.snapshot().is_unfinished() && !is_open
        });
        if reconnects {
            self.call(CallCommand::Close);
        }
        self.gameplay.games_mut().resume(self.now, game.snapshot().clone())?;
        self.restore_surroundings(&game, reconnects);
        Ok(())
    }

    fn restore_surroundings(&mut self, game: &Resumable, reconnects: bool) {
        self.outbox.emit(Event::Resumed(game.snapshot().color()));
        let seat = self.gameplay.computer_mut();
        if let Err(notice) = opponent::restore(game, seat, &mut self.preferences) {
            self.outbox.notify(Notice::Computer(notice));
        }
        if reconnects && let Some(LineSettings { address, framing, kind }) = game.line() {
            if let Some(id) = game.our_id() {
                self.set_id(id);
            }
            self.preferences.set_expects_guest(game.is_with_guest());
            self.call(CallCommand::Reopen { address, framing, kind });
        }
    }

    fn quit(&mut self, result: Result<(), OpenFailure>) {
        if self.connection.transfers().active().is_some() {
            self.connection.cancel_transfer();
        }
        self.gameplay.close(self.now);
        self.follow_gameplay();
        self.outbox.order(Order::Exit(result));
    }

    fn call(&mut self, command: CallCommand) {
        self.share_preferences();
        self.share_state();
        self.connection.obey(command);
        self.follow_connection();
        self.share_state();
    }

    fn set_id(&mut self, id: &str) {
        self.preferences.set_id(id);
        self.gameplay.games_mut().set_id(id);
    }

    fn remember(&mut self, change: &dyn Fn(&mut Settings)) {
        if let Err(error) = self.preferences.remember(change) {
            self.outbox.notify(Notice::SettingsUnsaved(error));
        }
    }

    /// Lets every part act on whatever has just happened.
    fn settle(&mut self) {
        self.follow_connection();
        self.share_preferences();
        self.talk.release(self.now, &self.connection, self.gameplay.games_mut(), &mut self.outbox);
        self.settle_gameplay();
        if let Some(reason) = servers::take_failure(self.gameplay.games_mut()) {
            self.call(CallCommand::GiveUp(reason));
            self.settle_gameplay();
        }
        if let Some(command) = lichess::follow(self.gameplay.games(), &self.connection) {
            self.call(command);
            self.settle_gameplay();
        }
        lichess::pass_on_orders(self.gameplay.games_mut(), &mut self.outbox);
        self.share_state();
        let home = &self.preferences.config().home;
        if let Some(failure) = terminal::write_transcript(&mut self.connection, home) {
            self.outbox.notify(failure);
        }
    }

    fn settle_gameplay(&mut self) {
        loop {
            self.share_state();
            self.gameplay.settle(self.now);
            if !self.follow_gameplay() {
                return;
            }
        }
    }

    fn share_preferences(&mut self) {
        self.connection.set_options(self.preferences.line_options(self.playing));
    }

    /// Tells the connection and the games how the other stands now.
    fn share_state(&mut self) {
        let playing = self.view().playing();
        if playing != self.playing {
            log::debug!("core: playing {:?} -> {playing:?}", self.playing);
            self.playing = playing;
            self.share_preferences();
        }
        let line = &self.connection;
        let (framing, kind) = (line.framing(), line.kind());
        self.gameplay.games_mut().set_line(kind, line.charset(), framing.character_time());
        self.gameplay.set_whereabouts(Whereabouts {
            our_id: self.preferences.id().to_owned(),
            chosen_id: self.preferences.chosen_id(),
            line: line.address().cloned().map(|address| LineSettings { address, framing, kind }),
            is_demo_cable: line.is_demo_cable(),
            engine_program: self.preferences.config().engine_program.clone(),
        });
    }

    /// Acts on the games' events, and says whether there were any.
    fn follow_gameplay(&mut self) -> bool {
        let mut any = false;
        while let Some(event) = self.gameplay.poll_event() {
            any = true;
            match event {
                GameplayEvent::Send(line) => {
                    self.outbox.show_traffic(&self.connection, TraceDirection::Sent, &line);
                    if let Err(error) = self.connection.send_line(&line) {
                        self.outbox.notify(Notice::Unsent(error));
                    }
                }
                GameplayEvent::SendToServer(bytes) => {
                    if let Err(error) = self.connection.send_to_server(&bytes) {
                        self.outbox.notify(Notice::Unsent(error));
                    }
                }
                GameplayEvent::HangUp => self.connection.obey(CallCommand::DismissCaller),
                GameplayEvent::ServerText(text) => self.connection.show_server_text(&text),
                GameplayEvent::Talk(line) => self.outbox.emit(Event::Talk(line)),
                GameplayEvent::Notice(notice) => {
                    let (home, games) = (&self.preferences.config().home, self.gameplay.games());
                    let kept = room_prefix::keep_if_learned(&notice, home, &self.connection, games);
                    self.outbox.notify(notice);
                    if let Err(error) = kept {
                        self.outbox.notify(Notice::SettingsUnsaved(error));
                    }
                }
                GameplayEvent::Cue(cue) => self.outbox.emit(Event::Cue(cue)),
                GameplayEvent::Kriegspiel(news) => self.outbox.emit(Event::Kriegspiel(news)),
                GameplayEvent::Reconnect(LineSettings { address, framing, kind }, our_id) => {
                    self.set_id(&our_id);
                    self.call(CallCommand::Reopen { address, framing, kind });
                }
                GameplayEvent::Job(job) => self.outbox.order(Order::Job(job)),
                GameplayEvent::OfferAnswered { game, yes: true } => {
                    self.finish_startup();
                    self.restore_surroundings(&game, self.connection.address().is_none());
                }
                GameplayEvent::OfferAnswered { yes: false, .. } => {
                    if self.startup == Startup::Waiting {
                        self.begin_as_asked();
                    }
                }
            }
        }
        any
    }

    /// Acts on the connection's events, and says whether there were any.
    fn follow_connection(&mut self) -> bool {
        let mut any = false;
        while let Some(event) = self.connection.poll_event() {
            any = true;
            self.handle_connection_event(event);
        }
        any
    }

    fn handle_connection_event(&mut self, event: ConnectionEvent) {
        let event = match event {
            ConnectionEvent::Call(CallEvent::OpenFailed(reason))
                if self.preferences.config().headless =>
            {
                return self.quit(Err(OpenFailure(reason)));
            }
            ConnectionEvent::Notice(LineNotice::Ringing)
                if self.preferences.expects_guests_call()
                    && guests::may_ring(self.gameplay.games()) =>
            {
                return self.call(CallCommand::Answer);
            }
            event => event,
        };
        // One line's answer is given before the next line is heard.
        let is_line = matches!(event, ConnectionEvent::Heard(_));
        self.share_state();
        let Self { connection, gameplay, preferences, outbox, .. } = self;
        line_news::pass_on(event, self.now, connection, gameplay, preferences, outbox);
        if is_line {
            self.settle_gameplay();
        }
    }
}
