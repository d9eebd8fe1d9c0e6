//! A finished game is shown whole, replayed through anyone's eyes, and saved as PGN.

use std::{io::ErrorKind, path::Path};

use super::{
    calls::{CallLines, CallWindow},
    parts::{self, Panes},
};
use crate::{
    app::{
        core::{
            Command,
            kriegspiel::{
                Finished, KriegspielCommand, KriegspielError, Scene,
                words::{self, KriegspielEntry},
            },
        },
        window::{
            message::ScreenError,
            order::WindowRequest,
            screen::Context,
            shared::WindowView,
            viewpoint::Shown,
            widgets::{Dialog, Field, Input, Painter, Spot, Style},
        },
    },
    chess::{Color, Outcome},
    formats,
    kriegspiel::{KriegspielView, Passing, Viewer},
    pc::input::{Code, Key},
    play::Phase,
};

const VIEWERS: [(char, &str, Viewer); 3] = [
    ('W', "White", Viewer::Player(Color::White)),
    ('B', "Black", Viewer::Player(Color::Black)),
    ('R', "Referee", Viewer::Referee),
];

/// Each of the page's forms has this one field.
#[derive(PartialEq)]
struct Text;

pub struct Review {
    outcome: Outcome,
    plies: usize,
    view: KriegspielView,
    calls: CallWindow,
    copied: bool,
    /// The user was typing this when the game ended. Until it is done, letters are not keys.
    unfinished: Field,
}

impl Review {
    pub fn new(finished: &Finished, unfinished: Field) -> Option<Self> {
        let (outcome, plies) = (finished.game.outcome()?, finished.game.plies());
        let view = finished.game.review(Viewer::Referee, plies)?;
        Some(Self { outcome, plies, view, calls: CallWindow::default(), copied: false, unfinished })
    }

    pub fn shown(&self) -> Shown {
        let result = Outcome::score(Some(self.outcome)).to_owned();
        Shown { result, ..parts::shown(&self.view, Phase::Over) }
    }

    pub fn draw(&self, painter: &mut Painter, finished: &Finished, view: &WindowView) {
        let table = &finished.table;
        let hints = if self.unfinished.is_empty() {
            hints(table.passing)
        } else {
            parts::hints(&[(Code::Enter, "End the line", true), (Code::Esc, "Drop it", true)])
        };
        parts::draw_bars(painter, &parts::caption(table), &hints);
        let panes = Panes::new(painter.stage, table);
        panes.draw(painter, &parts::heading(table), table, view);
        if self.unfinished.is_empty() {
            let turn = format!("After turn {} of {}", self.plies, finished.game.plies());
            painter.text(panes.foot, &turn, Style::Quiet);
        } else {
            let row = painter.text(panes.foot, "> ", Style::Quiet);
            self.unfinished.draw(painter, row, true);
        }
        self.calls.draw(painter, panes.calls, &self.call_lines(finished));

        let mut rest = painter.text(painter.stage.under_board, "View:", Style::Quiet);
        for (letter, name, viewer) in VIEWERS {
            let style = if viewer == self.view.viewer { Style::Chosen } else { Style::Strong };
            rest = painter.link(
                rest,
                &format!(" {letter} {name} "),
                style,
                Spot::Key(Key::char(letter)),
            );
        }
        let bottom = if let Viewer::Player(side) = self.view.viewer { side } else { table.side };
        parts::board(&self.view, bottom).draw(painter);
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) {
        let Scene::Over(finished) = cx.core().kriegspiel().scene() else { return };
        if !self.unfinished.is_empty() {
            if let Some(talk) = self.finish_line(input, &finished) {
                cx.command(Command::Say(talk));
            }
            return;
        }
        let area = Panes::new(cx.stage(), &finished.table).calls;
        self.calls.input(input, area, &self.call_lines(&finished));
        self.copied &= !matches!(input, Input::Key(_));
        let letter = input.typed().map(|letter| letter.to_ascii_uppercase());
        let chosen = VIEWERS.iter().find(|(key, ..)| Some(*key) == letter);
        let viewer = chosen.map_or(self.view.viewer, |(.., viewer)| *viewer);
        let home = cx.core().home();
        let pgn =
            || finished.record(home).map(|record| formats::to_pgn(&record)).unwrap_or_default();
        let passing = finished.table.passing;
        match (input.plain(), letter) {
            (Some(Code::Esc), _) => cx.command(KriegspielCommand::Leave),
            (Some(Code::Home), _) => self.show(&finished, viewer, 0),
            (Some(Code::Left), _) => self.show(&finished, viewer, self.plies.saturating_sub(1)),
            (Some(Code::Right | Code::Char(' ')), _) => {
                self.show(&finished, viewer, self.plies + 1)
            }
            (Some(Code::End), _) => self.show(&finished, viewer, usize::MAX),
            (_, Some('S')) => ask_to_save(pgn(), &finished.table.path.with_extension("pgn"), cx),
            (_, Some('A')) if passing.is_live() => cx.command(KriegspielCommand::Rematch),
            (_, Some('T')) if passing == Passing::Line => ask_for_talk(cx),
            _ if letter == Some('C') || *input == Input::Key(Key::alt('y')) => {
                cx.desktop(WindowRequest::Copy(pgn()));
                self.copied = true;
            }
            _ if chosen.is_some() => self.show(&finished, viewer, self.plies),
            _ => {}
        }
    }

    /// Returns the line once it is entered, if it is talk. A try has come too late, and is dropped.
    fn finish_line(&mut self, input: &Input, finished: &Finished) -> Option<String> {
        if input.plain() == Some(Code::Esc) {
            self.unfinished.take();
        }
        if input.plain() != Some(Code::Enter) {
            self.unfinished.input(input);
            return None;
        }
        let line = self.unfinished.take();
        match words::read(&line, &finished.table, false) {
            Ok(KriegspielEntry::Talk(text)) => Some(text),
            // There is no secret left that a square could give away.
            Err(KriegspielError::MayBeATry) => Some(line),
            _ => None,
        }
    }

    fn show(&mut self, finished: &Finished, viewer: Viewer, plies: usize) {
        self.plies = plies.min(finished.game.plies());
        if let Some(view) = finished.game.review(viewer, self.plies) {
            self.view = view;
        }
    }

    fn call_lines(&self, finished: &Finished) -> CallLines {
        let mut notices = Vec::new();
        if let Some(outcome) = self.view.outcome {
            notices.push(format!("{outcome}."));
            notices.extend(finished.table.advice.iter().map(ToString::to_string));
        }
        notices.extend(self.copied.then(|| "Copied as PGN.".to_owned()));
        CallLines::new(&self.view, notices)
    }
}

fn hints(passing: Passing) -> Vec<(Key, &'static str)> {
    let mut hints = parts::hints(&[
        (Code::Home, "Start", !passing.is_live()),
        (Code::Left, "Back", true),
        (Code::Right, "Next", true),
        (Code::End, "Last", !passing.is_live()),
    ]);
    hints.extend([(Key::char('S'), "Save PGN"), (Key::char('C'), "Copy")]);
    hints.extend(passing.is_live().then_some((Key::char('A'), "Again")));
    hints.extend((passing == Passing::Line).then_some((Key::char('T'), "Talk")));
    hints.push((Key::plain(Code::Esc), "Leave"));
    hints
}

fn ask_for_talk(cx: &mut Context) {
    let form = Dialog::form("Talk").field(Text, "Say", "").submit_or_cancel("Send");
    cx.show(form, |_, form, cx| Ok(cx.try_command(Command::Say(form.value(Text).to_owned()))?));
}

fn ask_to_save(pgn: String, offer: &Path, cx: &mut Context) {
    let folder = offer.parent().unwrap_or(Path::new(".")).to_owned();
    let form = Dialog::form("Save as PGN")
        .field(Text, "File", &parts::file_name(offer))
        .submit_or_cancel("Save");
    cx.show(form, move |_, form, cx| {
        let name = form.value(Text).trim().trim_matches(['"', '\'']);
        if name.is_empty() {
            return Err(ScreenError::NoFileName);
        }
        let mut path = folder.join(name);
        if path.extension().is_none() {
            path.set_extension("pgn");
        }
        cx.home().check_folder_of(&path)?;
        cx.home().disk.create(&path, pgn.as_bytes()).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => ScreenError::FileExists,
            _ => cx.home().explain("write", &path, &error).into(),
        })?;
        cx.tell("Save as PGN", format!("Saved as {}.", path.display()));
        Ok(())
    });
}
