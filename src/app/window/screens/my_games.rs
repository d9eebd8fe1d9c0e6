//! This waits while the user's games are read, and then makes way for their table.

use crate::{
    app::{
        core::my_games::{self, MyGames},
        window::{
            message::{ScreenError, ScreenNotice},
            route::Route,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{Dialog, Input, Painter},
        },
    },
    pc::job::Task,
};

const TITLE: &str = "My games";

struct Reading {
    task: Task<MyGames>,
    dialog: Dialog,
}

pub fn open(cx: &mut Context) {
    let home = cx.home().clone();
    let task = cx.spawn(move |worker| worker.report(my_games::list(&home)));
    let dialog = Dialog::new(TITLE).text("Reading your games...").cancel_button("Cancel");
    cx.open(Reading { task, dialog });
}

impl Screen for Reading {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        self.dialog.draw(painter);
    }

    fn input(&mut self, input: &Input, _cx: &mut Context) -> Flow {
        if self.dialog.input(input).is_some() { Flow::Close } else { Flow::Stay }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let Some(MyGames { games, unreadable }) = self.task.poll() else { return Flow::Stay };
        if let Some(first) = unreadable.first() {
            let name = cx.home().name_of(first);
            cx.complain(ScreenError::GamesUnreadable { name, more: unreadable.len() - 1 });
        }
        if games.is_empty() {
            cx.tell(TITLE, ScreenNotice::NoGamesYet);
        } else {
            cx.go(Route::GameTable { title: TITLE.to_owned(), games });
        }
        Flow::Close
    }

    fn is_busy(&self) -> bool {
        true
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
