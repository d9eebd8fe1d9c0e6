//! What all screens share, and what they can ask for.

use std::{collections::VecDeque, time::Duration};

use embedded_graphics::geometry::Point;

use super::{
    Config, Home, Line, LinkRequest, Named, Order, Request, Screen, Sound, WindowRequest,
    desk::Desk,
    modem::phone::Phone,
    screen::DialogScreen,
    talk::Talk,
    terminal::{self, Terminal},
    ui::{Answer, Dialog},
};
use crate::{
    conference,
    kriegspiel::Entropy,
    link::Address,
    pc::{
        job::{Task, Worker},
        monitor::Monitor,
        serial::Framing,
        speaker::Speaker,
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
    pub line: Line,
    pub talk: Talk,
    pub desk: Desk,
    pub terminal: Terminal,
    pub phone: Phone,
    speaker: Speaker,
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
            line: Line::new(None, settings.framing),
            talk: Talk::default(),
            desk: Desk::new(&config, &settings, &id, random.u64(..)),
            terminal: Terminal::new(adapter),
            phone: Phone::default(),
            speaker: Speaker::default(),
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

    pub fn ask(&mut self, question: &str, on_yes: impl FnOnce(&mut Self) + 'static) {
        let mut on_yes = Some(on_yes);
        self.show(Dialog::question(question).beside_board(), move |answer, _, cx| {
            on_yes
                .take()
                .filter(|_| answer == Answer::Button("Yes"))
                .into_iter()
                .for_each(|act| act(cx));
            Ok(())
        });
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
        self.speaker.play(self.now, self.timer(), sound.notes());
        let tones = self.speaker.take_tones();
        if !self.config.mute && !tones.is_empty() {
            self.window(WindowRequest::Tones(tones));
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
        let named = self.config.line.as_ref().map_or_else(Named::default, |words| Named {
            speed: words.speed.is_some(),
            data_bits: words.data_bits.is_some(),
            parity: words.parity.is_some(),
            stop_bits: words.stop_bits.is_some(),
        });
        self.replace_line(Line::new(Some(address.clone()), framing));
        self.line.choose_kind(self.config.line_kind);
        self.request(Request::FlowControl(self.settings.rts_cts));
        let our_id = self.id.clone();
        self.request(Request::OpenLink(LinkRequest {
            address,
            framing,
            our_id,
            persistent,
            named,
        }));
    }

    pub fn disconnect(&mut self) {
        self.replace_line(Line::new(None, self.settings.framing));
        self.request(Request::CloseLink);
    }

    pub fn replace_line(&mut self, line: Line) {
        self.desk.table.line_down(self.now);
        self.line = line;
        self.line.advance(self.now);
    }

    pub fn set_id(&mut self, id: &str) {
        id.clone_into(&mut self.id);
        self.desk.table.set_id(id);
    }
}
