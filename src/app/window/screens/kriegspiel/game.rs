//! This screen shows whatever Kriegspiel has open, and closes with it.

use std::{mem, path::PathBuf, time::Duration};

use super::{
    cover::Cover, parts, review::Review, turn::TurnPage, unlock::UnlockPage, waiting::WaitingPage,
};
use crate::{
    app::{
        core::{
            View,
            kriegspiel::{KriegspielCommand, KriegspielQuestion, Scene},
        },
        window::{
            keymap::DEBUG_KEY,
            order::WindowOrder,
            presence::{Single, Ticket},
            screen::{Context, Flow, Screen},
            shared::WindowView,
            viewpoint::Shown,
            widgets::{Answer, Dialog, Field, Input, Painter, until_clock_changes},
        },
    },
    chess::color_name,
    pc::input::{Code, Key},
};

/// On a line these do what they do at the board: the terminal, dialing and hanging up.
const LINE_KEYS: [Key; 7] = [
    Key::plain(Code::F(1)),
    DEBUG_KEY,
    Key::alt('b'),
    Key::alt('d'),
    Key::alt('h'),
    Key::alt('p'),
    Key::alt('r'),
];

enum Page {
    Blank,
    Unlock(UnlockPage),
    Waiting(WaitingPage),
    Cover(Cover),
    Turn(Box<TurnPage>),
    Review(Box<Review>),
}

/// A page lasts for as long as the scene is of one kind, and of one game.
#[derive(PartialEq)]
struct Subject(&'static str, Option<PathBuf>);

impl Subject {
    fn of(core: &View) -> Self {
        let (kind, path) = match core.kriegspiel().scene() {
            Scene::Blank => ("blank", None),
            Scene::SetUp => ("set-up", None),
            Scene::Password { .. } => ("password", None),
            Scene::NewPassword { .. } => ("new password", None),
            Scene::Working => ("working", None),
            Scene::Waiting(_) => ("waiting", None),
            Scene::Cover(_) => ("cover", None),
            Scene::Playing(table) => ("playing", Some(table.path)),
            Scene::Over(finished) => ("over", Some(finished.table.path)),
        };
        Self(kind, path.or(core.kriegspiel().passed_file()).map(PathBuf::from))
    }
}

struct GameScreen {
    ticket: Ticket,
    subject: Option<Subject>,
    page: Page,
    /// A draw offer is the page's own, since it leaves the board in use.
    asked: Option<(KriegspielQuestion, Dialog)>,
}

pub fn show_game(cx: &mut Context) {
    if let Some(ticket) = cx.open_single(Single::Kriegspiel) {
        let mut screen = GameScreen { ticket, subject: None, page: Page::Blank, asked: None };
        screen.follow(cx);
        cx.open(screen);
    }
}

impl GameScreen {
    fn follow(&mut self, cx: &mut Context) {
        let (core, now) = (cx.core(), cx.now());
        let question = core.kriegspiel().question();
        if question.as_ref() != self.asked.as_ref().map(|(question, _)| question) {
            self.asked =
                question.and_then(|question| Some((question.clone(), dialog_for(&question)?)));
        }
        let subject = Some(Subject::of(&core));
        if subject == self.subject {
            return;
        }
        let was_playing = matches!(self.page, Page::Turn(_));
        self.subject = subject;
        // A line that is half typed keeps the keyboard when the game begins or ends.
        let prompt = match mem::replace(&mut self.page, Page::Blank) {
            Page::Waiting(page) => page.into_prompt(),
            Page::Turn(page) => page.into_prompt(),
            _ => Field::default(),
        };
        self.page = match core.kriegspiel().scene() {
            Scene::Waiting(_) => Page::Waiting(WaitingPage::default()),
            Scene::Cover(side) => Page::Cover(Cover::new(side, was_playing.then_some(now))),
            Scene::Playing(_) => Page::Turn(Box::new(TurnPage::new(prompt))),
            Scene::Over(finished) => {
                Review::new(&finished, prompt).map_or(Page::Blank, |it| Page::Review(Box::new(it)))
            }
            scene => UnlockPage::new(&scene).map_or(Page::Blank, Page::Unlock),
        };
        if was_playing && matches!(self.page, Page::Cover(_)) {
            // The cursor still points at the move.
            cx.order(WindowOrder::HideCursor);
        }
    }
}

fn dialog_for(question: &KriegspielQuestion) -> Option<Dialog> {
    let dialog = Dialog::question(&question.to_string());
    match question {
        KriegspielQuestion::Draw { .. } => None,
        KriegspielQuestion::NewId { .. } => Some(dialog.spelled_out().beside_board()),
        KriegspielQuestion::OlderCopy { .. } => Some(dialog),
        // After a bare Y, the rest of "yes" would go out as talk.
        _ => Some(dialog.spelled_out().default_answer(Some(true))),
    }
}

impl Screen for GameScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let kriegspiel = view.core.kriegspiel();
        match (&self.page, kriegspiel.scene()) {
            (Page::Waiting(page), Scene::Waiting(wait)) => page.draw(painter, wait, view),
            (Page::Turn(page), Scene::Playing(table)) => page.draw(painter, &table, view),
            (Page::Review(page), Scene::Over(finished)) => page.draw(painter, &finished, view),
            (page, _) => {
                let name = kriegspiel.passed_file().map(parts::file_name).unwrap_or_default();
                parts::draw_bars(painter, &name, parts::DIALOG_HINTS);
                match page {
                    Page::Unlock(page) => page.draw(painter),
                    Page::Cover(page) => page.draw(painter),
                    _ => {}
                }
            }
        }
        if let Some((_, dialog)) = &self.asked {
            dialog.draw(painter);
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if matches!(input, Input::Key(key) if LINE_KEYS.contains(key))
            && cx.core().kriegspiel().is_on_line()
        {
            return Flow::Pass;
        }
        let mut flow = Flow::Stay;
        match (&mut self.asked, &mut self.page) {
            (Some((_, dialog)), _) => match dialog.input(input) {
                Some(Answer::Yes) => cx.command(KriegspielCommand::Answer(true)),
                Some(Answer::No | Answer::Cancelled) => {
                    cx.command(KriegspielCommand::Answer(false))
                }
                _ => {}
            },
            (_, Page::Blank) => {}
            (_, Page::Unlock(page)) => page.input(input, cx),
            (_, Page::Waiting(page)) => flow = page.input(input, cx),
            (_, Page::Cover(page)) => page.input(input, cx),
            (_, Page::Turn(page)) => page.input(input, cx),
            (_, Page::Review(page)) => page.input(input, cx),
        }
        self.follow(cx);
        flow
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if !cx.core().kriegspiel().is_open() || !self.ticket.is_valid() {
            return Flow::Close;
        }
        self.follow(cx);
        if cx.core().kriegspiel().is_on_line() && !cx.view().is_at_terminal {
            // The page has the notices among its talk.
            cx.talk_mut().mark_read();
        }
        Flow::Stay
    }

    fn before_forced_close(&mut self, cx: &mut Context) {
        cx.command(KriegspielCommand::Leave);
    }

    fn deadline(&self, view: &WindowView) -> Option<Duration> {
        let Scene::Playing(table) = view.core.kriegspiel().scene() else { return None };
        let clocks = table.clocks?;
        Some(view.core.now + until_clock_changes(clocks.left[clocks.running?])?)
    }

    fn is_busy(&self) -> bool {
        matches!(&self.page, Page::Unlock(page) if page.is_working())
    }

    fn shown(&self, view: &WindowView) -> Option<Shown> {
        let scene = view.core.kriegspiel().scene();
        Some(match (&self.page, &scene) {
            (Page::Review(page), _) => page.shown(),
            (_, Scene::Playing(table)) => parts::shown(table.view, scene.phase()),
            _ => Shown { phase: scene.phase(), ..parts::nothing_shown() },
        })
    }

    fn question(&self, view: &WindowView) -> Option<String> {
        match (&self.asked, &self.page) {
            (Some((_, dialog)), _) => dialog.asks(),
            (_, Page::Turn(page)) => page.question(&view.core),
            _ => None,
        }
    }

    fn title(&self, view: &WindowView) -> Option<String> {
        Some(match view.core.kriegspiel().scene() {
            Scene::Waiting(_) => "Waiting for an opponent".to_owned(),
            Scene::Cover(side) => format!("{} to move", color_name(side)),
            Scene::Playing(table) => parts::heading(&table),
            Scene::Over(finished) => finished.game.outcome()?.to_string(),
            _ => view
                .core
                .kriegspiel()
                .passed_file()
                .map_or("Kriegspiel".to_owned(), parts::file_name),
        })
    }
}
