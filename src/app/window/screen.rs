//! Screens lie on a stack, and the top one has the keyboard and the mouse. A screen is drawn from
//! a [`WindowView`], and acts through a [`Context`].

use std::{collections::VecDeque, time::Duration};

use super::{
    display::Display,
    message::{ScreenError, ScreenNotice},
    news,
    order::{WindowOrder, WindowRequest},
    presence::{Single, Ticket},
    route::Route,
    shared::{Shared, WindowView},
    sound::Sound,
    talk::Talk,
    viewpoint::{Shown, Viewpoint},
    widgets::{Answer, Dialog, Input, Painter, Stage},
};
use crate::{
    app::core::{
        Command, CommandError, Core, View,
        home::Home,
        resumable::Resumable,
        words::{self, Meaning},
    },
    pc::{
        input::Code,
        job::{Task, Worker},
    },
    play::Action,
    settings::{Settings, macros::Macros},
};

/// A question leaves these rows of the board's pane in sight.
const ROWS_OF_CLOCKS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
    /// The input is not this screen's, and the keymap may know the key.
    Pass,
}

pub trait Screen {
    fn draw(&self, painter: &mut Painter, view: &WindowView);

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow;

    /// This is called whenever the machine advances, also while other screens lie on top.
    fn tick(&mut self, _cx: &mut Context) -> Flow {
        Flow::Stay
    }

    /// This is called when the screen must make way for the board, or the program ends.
    fn before_forced_close(&mut self, _cx: &mut Context) {}

    /// Returns when it next needs a tick. A job's reports bring one by themselves.
    fn deadline(&self, _view: &WindowView) -> Option<Duration> {
        None
    }

    /// A busy screen waits for a job before it takes input, and a script waits with it.
    fn is_busy(&self) -> bool {
        false
    }

    /// Unless a screen is full, those below it are drawn first.
    fn is_full_screen(&self) -> bool {
        true
    }

    fn shown(&self, _view: &WindowView) -> Option<Shown> {
        None
    }

    /// Returns the text of the yes-or-no question that it has open.
    fn question(&self, _view: &WindowView) -> Option<String> {
        None
    }

    /// The window's title has this before the program's name.
    fn title(&self, _view: &WindowView) -> Option<String> {
        None
    }
}

/// The stack changes once the present input has been dealt with.
pub enum StackChange {
    Open(Box<dyn Screen>),
    Go(Route),
    BackToBoard,
    /// The board takes this line if no other screen lies on it by then.
    LineForBoard(String),
}

/// A screen is lent this for one call. It owns nothing, and changes the core only by commands.
pub struct Context<'a> {
    core: &'a mut Core,
    shared: &'a mut Shared,
    changes: &'a mut VecDeque<StackChange>,
}

impl<'a> Context<'a> {
    pub fn new(
        core: &'a mut Core,
        shared: &'a mut Shared,
        changes: &'a mut VecDeque<StackChange>,
    ) -> Self {
        Self { core, shared, changes }
    }

    pub fn core(&self) -> View<'_> {
        self.core.view()
    }

    pub fn view(&self) -> WindowView<'_> {
        self.shared.view(self.core.view())
    }

    pub fn stage(&self) -> Stage {
        self.view().stage()
    }

    pub fn viewpoint_mut(&mut self) -> &mut Viewpoint {
        self.shared.viewpoint_mut()
    }

    pub fn talk_mut(&mut self) -> &mut Talk {
        self.shared.talk_mut()
    }

    /// Call `plug_in_monitor` once the settings say the same.
    pub fn display_mut(&mut self) -> &mut Display {
        self.shared.display_mut()
    }

    /// Makes the monitor the one that is chosen.
    pub fn plug_in_monitor(&mut self) {
        self.shared.plug_in_monitor(&self.core.view());
    }

    pub fn load_macros(&mut self) -> Result<(), ScreenError> {
        self.shared.load_macros(&self.core.view())
    }

    pub fn store_macros(&mut self, macros: Macros) -> Result<(), ScreenError> {
        self.shared.store_macros(macros, &self.core.view())
    }

    pub fn is_open(&self, single: Single) -> bool {
        self.shared.is_open(single)
    }

    /// Returns the ticket for the screen to hold, or `None` if that is open already.
    pub fn open_single(&mut self, single: Single) -> Option<Ticket> {
        self.shared.singles_mut().open(single)
    }

    pub fn close_single(&mut self, single: Single) {
        self.shared.singles_mut().close(single);
    }

    pub fn now(&self) -> Duration {
        self.core().now
    }

    pub fn home(&self) -> &Home {
        self.core().home()
    }

    /// Gives the core a command, and leaves any error to the caller.
    pub fn try_command(&mut self, command: impl Into<Command>) -> Result<(), CommandError> {
        let result = self.core.handle(command);
        self.follow_core();
        result
    }

    /// Gives the core a command, and tells the user of any error.
    pub fn command(&mut self, command: impl Into<Command>) {
        if let Err(error) = self.try_command(command) {
            self.complain(error);
        }
    }

    /// Acts for the user, who then sees the position that follows.
    pub fn act(&mut self, action: Action) {
        match self.try_command(action) {
            Ok(()) => self.viewpoint_mut().look_at_latest(),
            Err(error) => self.complain(error),
        }
    }

    /// Changes a setting now and in `CCHESS.DFT`.
    pub fn remember(&mut self, change: impl Fn(&mut Settings) + 'static) {
        self.command(Command::Remember(Box::new(change)));
    }

    /// Changes a setting for this run.
    pub fn change_setting(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Box::new(self.core().settings.clone());
        change(&mut settings);
        self.command(Command::UseSettings(settings));
    }

    pub fn unfinished_games(&mut self) -> Vec<Resumable> {
        let games = self.core.unfinished_games();
        self.follow_core();
        games
    }

    /// Shows the events that the core has ready.
    pub fn follow_core(&mut self) {
        while let Some(event) = self.core.poll_event() {
            for route in news::show(event, &self.core.view(), self.shared) {
                self.go(route);
            }
        }
    }

    /// Opens another screen.
    pub fn go(&mut self, route: Route) {
        self.changes.push_back(StackChange::Go(route));
    }

    /// Opens a screen of the caller's own.
    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.changes.push_back(StackChange::Open(Box::new(screen)));
    }

    /// Closes every screen above the board, but not those that are about to open.
    pub fn back_to_board(&mut self) {
        self.changes.push_front(StackChange::BackToBoard);
    }

    /// Opens a dialog. `on_answer` hears of a button or a list item; its error is shown in the
    /// dialog, which then stays open.
    pub fn show<K: PartialEq + 'static, B: Copy + 'static>(
        &mut self,
        dialog: Dialog<K, B>,
        on_answer: impl FnMut(Answer<B>, &mut Dialog<K, B>, &mut Context) -> Result<(), ScreenError>
        + 'static,
    ) {
        self.show_live(dialog, |_, _| {}, on_answer);
    }

    /// Works like `show`, and calls `on_change` whenever a field or a choice has a new value.
    pub fn show_live<K: PartialEq + 'static, B: Copy + 'static>(
        &mut self,
        dialog: Dialog<K, B>,
        on_change: impl FnMut(&mut Dialog<K, B>, &mut Context) + 'static,
        on_answer: impl FnMut(Answer<B>, &mut Dialog<K, B>, &mut Context) -> Result<(), ScreenError>
        + 'static,
    ) {
        self.open(DialogScreen { dialog, on_change, on_answer });
    }

    /// During a game the question takes no bare letter, and a move that is typed means no.
    pub fn ask(&mut self, question: &str, on_yes: impl FnOnce(&mut Context) + 'static) {
        let mut dialog = Dialog::question(question).beside_board_at(ROWS_OF_CLOCKS);
        if !self.view().takes_bare_letters() {
            dialog = dialog.spelled_out();
        }
        let mut on_yes = Some(on_yes);
        self.show(dialog, move |answer, _, cx| {
            if answer == Answer::Yes
                && let Some(on_yes) = on_yes.take()
            {
                on_yes(cx);
            }
            Ok(())
        });
    }

    /// Shows a notice or an error in a dialog of its own.
    pub fn tell(&mut self, title: &str, message: impl ToString) {
        self.show(Dialog::message(title, &message.to_string()), |_, _, _| Ok(()));
    }

    pub fn notice(&mut self, notice: ScreenNotice) {
        self.talk_mut().notice(&notice.to_string());
    }

    /// Tells of a slip, with no tone.
    pub fn remark(&mut self, error: impl Into<ScreenError>) {
        self.talk_mut().notice(&error.into().to_string());
    }

    /// Tells of an error, with the error tone.
    pub fn complain(&mut self, error: impl Into<ScreenError>) {
        self.remark(error);
        self.sound(Sound::Error);
    }

    pub fn report(&mut self, result: Result<ScreenNotice, ScreenError>) {
        match result {
            Ok(done) => self.notice(done),
            Err(error) => self.complain(error),
        }
    }

    pub fn warn(&mut self, error: &ScreenError) {
        self.shared.warn(error);
    }

    pub fn sound(&mut self, sound: Sound) {
        self.shared.sound(sound);
    }

    pub fn order(&mut self, order: WindowOrder) {
        self.shared.order(order);
    }

    pub fn desktop(&mut self, request: WindowRequest) {
        self.order(WindowOrder::Desktop(request));
    }

    /// Starts slow work. Poll the task in `Screen::tick`; dropping it cancels the work.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Worker<'_, T>) + Send + 'static,
    ) -> Task<T> {
        let (task, job) = Task::new(work);
        self.order(WindowOrder::Job(job));
        task
    }
}

/// This makes a dialog a screen of its own.
struct DialogScreen<K, B, C, F> {
    dialog: Dialog<K, B>,
    on_change: C,
    on_answer: F,
}

impl<K, B, C, F> Screen for DialogScreen<K, B, C, F>
where
    K: PartialEq,
    B: Copy,
    C: FnMut(&mut Dialog<K, B>, &mut Context),
    F: FnMut(Answer<B>, &mut Dialog<K, B>, &mut Context) -> Result<(), ScreenError>,
{
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        self.dialog.draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if input.plain() == Some(Code::Enter)
            && let Some(line) = self.dialog.typed_answer()
            && matches!(words::meaning(line, cx.core().games.game().position()), Meaning::Move(_))
        {
            cx.changes.push_back(StackChange::LineForBoard(line.to_owned()));
            return Flow::Close;
        }
        match self.dialog.input(input) {
            None => Flow::Stay,
            Some(Answer::Changed) => {
                (self.on_change)(&mut self.dialog, cx);
                Flow::Stay
            }
            Some(Answer::Cancelled) => Flow::Close,
            Some(answer) => match (self.on_answer)(answer, &mut self.dialog, cx) {
                Ok(()) => Flow::Close,
                Err(error) => {
                    self.dialog.set_error(error);
                    cx.sound(Sound::Error);
                    Flow::Stay
                }
            },
        }
    }

    fn question(&self, _view: &WindowView) -> Option<String> {
        self.dialog.asks()
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
