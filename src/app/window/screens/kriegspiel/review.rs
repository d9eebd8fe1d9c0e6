//! A finished game is shown whole, replayed through anyone's eyes, and saved as PGN.

use std::io::ErrorKind;

use super::{
    calls::{CallLines, CallWindow},
    open_game::OpenGame,
    parts,
};
use crate::{
    app::window::{
        message::ScreenError,
        order::WindowRequest,
        screen::{Context, Flow, Screen},
        shared::WindowView,
        viewpoint::Shown,
        widgets::{Dialog, Input, Painter, Spot, Style},
    },
    chess::{Color, Outcome},
    kriegspiel::{KriegspielView, Passing, Viewer},
    pc::input::{Code, Key},
    play::Phase,
};

const VIEWERS: [(char, &str, Viewer); 3] = [
    ('W', "White", Viewer::Player(Color::White)),
    ('B', "Black", Viewer::Player(Color::Black)),
    ('R', "Referee", Viewer::Referee),
];
const HINTS: [(Key, &str); 7] = [
    (Key::plain(Code::Home), "Start"),
    (Key::plain(Code::Left), "Back"),
    (Key::plain(Code::Right), "Next"),
    (Key::plain(Code::End), "Last"),
    (Key::char('S'), "Save PGN"),
    (Key::char('C'), "Copy"),
    (Key::plain(Code::Esc), "Leave"),
];

#[derive(PartialEq)]
struct FileName;

pub struct Review {
    game: OpenGame,
    outcome: Outcome,
    /// This side is at the bottom in the referee's view.
    side: Color,
    plies: usize,
    last: usize,
    view: KriegspielView,
    calls: CallWindow,
    copied: bool,
}

impl Review {
    /// Returns `None` while the game goes on.
    pub fn new(game: &OpenGame, side: Color) -> Option<Self> {
        let view = game.review(Viewer::Referee, usize::MAX)?;
        let (outcome, last) = (view.outcome?, view.moves().count());
        let (game, calls) = (game.clone(), CallWindow::default());
        Some(Self { game, outcome, side, plies: last, last, view, calls, copied: false })
    }

    fn show(&mut self, viewer: Viewer, plies: usize) {
        self.plies = plies.min(self.last);
        if let Some(view) = self.game.review(viewer, self.plies) {
            self.view = view;
        }
    }

    fn save(&self, pgn: String, cx: &mut Context) {
        let folder = self.game.origin().folder.clone();
        let offer = self.game.file().path.with_extension("pgn");
        let form = Dialog::form("Save as PGN")
            .field(FileName, "File", &offer.file_name().unwrap_or_default().to_string_lossy())
            .submit_or_cancel("Save");
        cx.show(form, move |_, form, cx| {
            let name = form.value(FileName).trim().trim_matches(['"', '\'']);
            if name.is_empty() {
                return Err(ScreenError::NoFileName);
            }
            let mut path = folder.join(name);
            if path.extension().is_none() {
                path.set_extension("pgn");
            }
            cx.home().disk.create(&path, pgn.as_bytes()).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => ScreenError::FileExists,
                _ => cx.home().explain("write", &path, &error).into(),
            })?;
            cx.tell("Save as PGN", format!("Saved as {}.", path.display()));
            Ok(())
        });
    }

    fn call_lines(&self) -> CallLines {
        let send = self.game.passing() == Passing::ByFile && self.view.outcome.is_some();
        let file = self.game.file().location();
        let notices = [
            self.view.outcome.map(|outcome| format!("{outcome}.")),
            send.then(|| format!("If your opponent has not seen the end, send them {file}.")),
            self.copied.then(|| "Copied as PGN.".to_owned()),
        ];
        CallLines::new(&self.view, notices.into_iter().flatten())
    }
}

impl Screen for Review {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let caption = format!("{}   {} rules", self.game.file().name(), self.view.rules.name());
        parts::draw_bars(painter, &caption, &HINTS);
        let mut pane = painter.stage.pane;
        let score = Outcome::score(Some(self.outcome));
        parts::draw_heading(painter, pane.take_top(1), &format!("Game over: {score}"));
        painter.text(
            pane.take_bottom(1),
            &format!("After turn {} of {}", self.plies, self.last),
            Style::Quiet,
        );
        painter.rule(pane.take_bottom(1), "");
        self.calls.draw(painter, &self.call_lines());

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
        let bottom = if let Viewer::Player(side) = self.view.viewer { side } else { self.side };
        parts::board(&self.view, bottom, view.core.settings.legend).draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        self.calls.input(input, &self.call_lines(), cx.stage());
        self.copied &= !matches!(input, Input::Key(_));
        let letter = input.typed().map(|letter| letter.to_ascii_uppercase());
        let chosen = VIEWERS.iter().find(|(key, ..)| Some(*key) == letter);
        let viewer = chosen.map_or(self.view.viewer, |(.., viewer)| *viewer);
        match (input.plain(), letter) {
            (Some(Code::Esc), _) => return self.game.origin().show(cx, None),
            (Some(Code::Home), _) => self.show(viewer, 0),
            (Some(Code::Left), _) => self.show(viewer, self.plies.saturating_sub(1)),
            (Some(Code::Right | Code::Char(' ')), _) => self.show(viewer, self.plies + 1),
            (Some(Code::End), _) => self.show(viewer, self.last),
            (_, Some('S')) => self.save(self.game.pgn().unwrap_or_default(), cx),
            _ if letter == Some('C') || *input == Input::Key(Key::alt('y')) => {
                cx.desktop(WindowRequest::Copy(self.game.pgn().unwrap_or_default()));
                self.copied = true;
            }
            _ if chosen.is_some() => self.show(viewer, self.plies),
            _ => {}
        }
        Flow::Stay
    }

    fn shown(&self, _view: &WindowView) -> Option<Shown> {
        let result = Outcome::score(Some(self.outcome)).to_owned();
        Some(Shown { phase: Phase::Over, result, ..parts::shown(&self.view) })
    }

    fn title(&self, _view: &WindowView) -> Option<String> {
        Some(self.outcome.to_string())
    }
}
