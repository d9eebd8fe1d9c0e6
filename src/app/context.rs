//! What all screens share, and what they can ask for.

use std::{collections::VecDeque, time::Duration};

use embedded_graphics::geometry::Point;

use super::{
    Config, Home, Order, Request, Screen, Sound, WindowRequest,
    core::connection::{CallCommand, Connection},
    desk::Desk,
    line,
    screen::{DialogScreen, Presence},
    talk::Talk,
    terminal::{self, CrtSide},
    ui::{Answer, Dialog},
};
use crate::{
    conference::{self, LineKind},
    kriegspiel::Entropy,
    link::Address,
    pc::{
        job::{Task, Worker},
        monitor::Monitor,
        serial::Framing,
        timer::MillisecondLoop,
        video::Adapter,
    },
    settings::Settings,
};

pub(super) enum StackChange {
    Open(Box<dyn Screen>),
    BackToBoard,
}

pub struct Context {
    /// Since power-on.
    pub now: Duration,
    pub config: Config,
    pub settings: Settings,
    pub adapter: Adapter,
    pub monitor: Monitor,
    /// Where the mouse is, for dragging.
    pub pointer: Option<Point>,
    /// Not for secrets: those come from `entropy`.
    pub random: fastrand::Rng,
    pub entropy: Entropy,
    pub id: String,
    pub connection: Connection,
    pub talk: Talk,
    pub desk: Desk,
    pub terminal: CrtSide,
    pub call_progress: Presence,
    orders: VecDeque<Order>,
    pub(super) stack_changes: VecDeque<StackChange>,
}

impl Context {
    pub(super) fn new(config: Config, settings: Settings) -> Self {
        let mut random =
            fastrand::Rng::with_seed(u64::from_le_bytes(std::array::from_fn(|i| config.seed[i])));
        let id = config.id.clone().or_else(|| settings.id.clone());
        let id = id.unwrap_or_else(|| conference::default_id(&config.login));
        let adapter = config.adapter.unwrap_or(settings.adapter);
        Self {
            now: Duration::ZERO,
            adapter,
            monitor: Monitor::default_for(adapter),
            pointer: None,
            connection: Connection::new(line::options_of(&config, &settings, &id, adapter)),
            talk: Talk::default(),
            desk: Desk::new(&config, &settings, &id, random.u64(..)),
            terminal: CrtSide::default(),
            call_progress: Presence::default(),
            orders: VecDeque::new(),
            stack_changes: VecDeque::new(),
            random,
            entropy: Entropy::new(config.seed),
            id,
            config,
            settings,
        }
    }

    pub fn home(&self) -> &Home {
        &self.config.home
    }

    pub fn timer(&self) -> MillisecondLoop {
        MillisecondLoop::new(self.settings.millisecond_loop, self.settings.cpu_mhz)
    }

    /// Changes a setting now and in `CCHESS.DFT`, without saving the run's other changes.
    pub fn remember(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        // A damaged file was named at the start, and is left as it is.
        if let Ok(mut stored) = self.home().load::<Settings>() {
            change(&mut stored);
            if let Err(error) = self.home().store(&stored) {
                self.notice(&error);
            }
        }
    }
}

/// Screens.
impl Context {
    /// Lays a screen on top, once the present input has been dealt with.
    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.stack_changes.push_back(StackChange::Open(Box::new(screen)));
    }

    /// Closes every screen above the board.
    pub fn back_to_board(&mut self) {
        self.stack_changes.push_back(StackChange::BackToBoard);
    }

    /// Opens a dialog. `on_answer` hears of a button or a list item; its error is shown in the
    /// dialog, which then stays open.
    pub fn show<K: PartialEq + 'static>(
        &mut self,
        dialog: Dialog<K>,
        on_answer: impl FnMut(Answer, &mut Dialog<K>, &mut Self) -> Result<(), String> + 'static,
    ) {
        self.open(DialogScreen { dialog, on_answer });
    }

    /// During a game the question takes no bare letter.
    pub fn ask(&mut self, question: &str, on_yes: impl FnOnce(&mut Self) + 'static) {
        let mut dialog = Dialog::question(question).beside_board();
        if !self.takes_bare_letters() {
            dialog = dialog.spelled_out();
        }
        let mut on_yes = Some(on_yes);
        self.show(dialog, move |answer, _, cx| {
            if answer == Answer::YES
                && let Some(on_yes) = on_yes.take()
            {
                on_yes(cx);
            }
            Ok(())
        });
    }

    /// Returns whether Y and N answer a question. In a game they may begin a move or talk.
    pub fn takes_bare_letters(&self) -> bool {
        self.config.classic || !self.desk.in_game()
    }

    pub fn tell(&mut self, title: &str, text: &str) {
        self.show(Dialog::message(title, text), |_, _, _| Ok(()));
    }

    pub fn notice(&mut self, text: &str) {
        self.talk.notice(text);
    }

    /// A notice with the error tone.
    pub fn complain(&mut self, error: impl ToString) {
        self.notice(&error.to_string());
        self.sound(Sound::Error);
    }

    pub fn report(&mut self, result: Result<String, String>) {
        match result {
            Ok(done) => self.notice(&done),
            Err(error) => self.complain(error),
        }
    }

    /// A notice that also goes to standard error, for a run that nobody watches.
    pub fn warn(&mut self, text: &str) {
        self.notice(text);
        self.request(Request::Warn(text.to_owned()));
    }
}

/// The machine and the host.
impl Context {
    pub fn order(&mut self, order: Order) {
        self.orders.push_back(order);
    }

    pub fn take_order(&mut self) -> Option<Order> {
        self.orders.pop_front()
    }

    pub fn request(&mut self, request: Request) {
        self.order(Order::Host(request));
    }

    pub fn window(&mut self, request: WindowRequest) {
        self.request(Request::Window(request));
    }

    pub fn sound(&mut self, sound: Sound) {
        if !self.config.mute {
            self.order(Order::Play(sound.notes().to_vec()));
        }
    }

    /// Starts slow work. Poll the task in `Screen::tick`; dropping it cancels the work.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Worker<'_, T>) + Send + 'static,
    ) -> Task<T> {
        let (task, job) = Task::new(work);
        self.request(Request::Job(job));
        task
    }

    /// Leaves the program, and keeps the game.
    pub fn quit(&mut self, result: Result<(), String>) {
        super::desk::close(self);
        terminal::record::flush(self);
        self.order(Order::Exit(result));
    }
}

/// The line.
impl Context {
    /// Opens a link in place of any other. With `persistent`, a first failure is retried too.
    pub fn connect(&mut self, address: Address, framing: Framing, persistent: bool) {
        self.call(CallCommand::Open { address, framing, persistent });
    }

    /// Opens the link of a saved game. The game then sends nothing into a service's logon.
    pub fn reconnect(&mut self, address: Address, framing: Framing, kind: LineKind) {
        self.call(CallCommand::Reopen { address, framing, kind });
    }

    pub fn disconnect(&mut self) {
        self.call(CallCommand::Close);
    }

    pub fn call(&mut self, command: CallCommand) {
        line::command(command, self);
    }

    pub fn set_id(&mut self, id: &str) {
        id.clone_into(&mut self.id);
        self.desk.table.set_id(id);
    }
}
