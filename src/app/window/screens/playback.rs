//! This screen shows the backscreen (Alt-B) or a transcript again, a line at a time. The text goes nowhere but
//! to the screen, so no command in it can act.

use std::time::Duration;

use crate::{
    ansi::{AnsiToken, COLUMNS, Parser},
    app::window::{
        forms::file::ask_for_log,
        message::ScreenError,
        screen::{Context, Flow, Screen},
        shared::WindowView,
        widgets::{Input, Painter, Stage, Style, wrap},
    },
    pc::input::{Code, Key, Modifier},
};

/// Each row stays for this many emulated milliseconds, from slow to fast.
const DELAYS: [u32; 8] = [1600, 800, 400, 200, 100, 50, 20, 5];
const FIRST_SPEED: usize = 4;
/// The backscreen begins this far back. Home goes to its very start.
const RECENT_ROWS: usize = 100;
const SLOWER: Key = Key(Modifier::Ctrl, Code::PgDn);
const FASTER: Key = Key(Modifier::Ctrl, Code::PgUp);

pub fn backscreen(cx: &mut Context) {
    if cx.core().config.classic && cx.core().is_users_turn() {
        return cx.complain(ScreenError::BackscreenOnTurn);
    }
    let playback = Playback::of_backscreen(cx);
    cx.open(Playback { shown: playback.rows.len().saturating_sub(RECENT_ROWS) + 1, ..playback });
}

pub fn play_back(cx: &mut Context) {
    ask_for_log("Playback", "Play", cx, |path, cx| {
        let title = format!("Playback of {}", cx.home().name_of(&path));
        cx.open(Playback::new(title, &cx.home().read_text(&path)?, cx));
        Ok(())
    });
}

struct Playback {
    title: String,
    rows: Vec<Box<str>>,
    /// This counts the rows up to the last one on the screen.
    shown: usize,
    speed: usize,
    /// This is `None` while it is paused.
    next_at: Option<Duration>,
}

impl Playback {
    fn new(title: String, text: &str, cx: &Context) -> Self {
        // Other programs' logs hold ANSI sequences.
        let mut parser = Parser::default();
        let plain = text.chars().filter_map(|next| match parser.push(next)? {
            AnsiToken::Print(glyph) | AnsiToken::Control(glyph @ ('\n' | '\t')) => Some(glyph),
            _ => None,
        });
        let plain: String = plain.collect();
        let mut rows: Vec<Box<str>> =
            plain.lines().flat_map(|line| wrap(line, COLUMNS)).map(Box::from).collect();
        // A run of blank lines is not worth waiting for.
        rows.dedup_by(|next, last| next.is_empty() && last.is_empty());
        let mut playback = Self { title, rows, shown: 1, speed: FIRST_SPEED, next_at: None };
        playback.play(cx);
        playback
    }

    fn of_backscreen(cx: &Context) -> Self {
        Self::new(
            "Backscreen".into(),
            &format!(
                "{}{}",
                cx.core().connection.transcript().backscreen(),
                cx.core().connection.arriving()
            ),
            cx,
        )
    }

    fn delay(&self, cx: &Context) -> Duration {
        cx.core().timer().delay(DELAYS[self.speed])
    }

    fn play(&mut self, cx: &Context) {
        self.next_at = Some(cx.now() + self.delay(cx));
    }

    fn set_speed(&mut self, speed: usize, cx: &Context) {
        self.speed = speed.min(DELAYS.len() - 1);
        self.play(cx);
    }

    fn scroll(&mut self, rows: isize, page: usize) {
        self.shown = self.shown.saturating_add_signed(rows).max(page.min(self.shown));
        self.next_at = None;
    }
}

impl Screen for Playback {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        let Stage { top_bar, bottom_bar, body, .. } = painter.stage;
        let shown = self.shown.min(self.rows.len());
        let state = match self.next_at {
            _ if shown == self.rows.len() => "end".to_owned(),
            None => "paused".to_owned(),
            Some(_) => format!("speed {}", self.speed + 1),
        };
        painter.bar(top_bar);
        let place = format!(" {shown} of {}, {state} ", self.rows.len());
        let rest = painter.right_text(top_bar, &place, Style::Bar);
        painter.text(rest, &format!(" {}", self.title), Style::Bar);
        for (row, text) in body.each_row().zip(&self.rows[shown.saturating_sub(body.rows)..shown]) {
            painter.text(row, text, Style::Plain);
        }
        if self.rows.is_empty() {
            painter.centered_text(
                body.centered(body.columns, 1),
                "There is no text to show.",
                Style::Quiet,
            );
        }
        let hints = [
            (Key::plain(Code::Esc), "Back"),
            (Key::char(' '), if self.next_at.is_some() { "Pause" } else { "Play" }),
            (SLOWER, "Slower"),
            (FASTER, "Faster"),
            (Key::plain(Code::End), "Skip"),
        ];
        painter.bar(bottom_bar);
        painter.key_hints(bottom_bar, &hints, Style::Bar);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let page = cx.stage().body.rows;
        match (input, input.plain()) {
            (_, Some(Code::Esc | Code::Enter)) | (Input::RightClick(_), _) => return Flow::Close,
            (Input::Key(SLOWER), _) => self.set_speed(self.speed.saturating_sub(1), cx),
            (Input::Key(FASTER), _) => self.set_speed(self.speed + 1, cx),
            (_, Some(Code::Char(' '))) if self.next_at.is_some() => self.next_at = None,
            (_, Some(Code::Char(' '))) if self.shown < self.rows.len() => self.play(cx),
            (_, Some(Code::Home | Code::Char(' '))) => {
                self.shown = 1;
                self.play(cx);
            }
            (_, Some(Code::End)) => self.scroll(isize::MAX, page),
            (_, Some(Code::Up)) => self.scroll(-1, page),
            (_, Some(Code::Down)) => self.scroll(1, page),
            (_, Some(Code::PgUp)) => self.scroll(-(page as isize), page),
            (_, Some(Code::PgDn)) => self.scroll(page as isize, page),
            (Input::Scroll(notches), _) => self.scroll(*notches as isize * 3, page),
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        while let Some(due) =
            self.next_at.filter(|due| *due <= cx.now() && self.shown < self.rows.len())
        {
            (self.shown, self.next_at) = (self.shown + 1, Some(due + self.delay(cx)));
        }
        if self.shown >= self.rows.len() {
            (self.shown, self.next_at) = (self.rows.len(), None);
        }
        Flow::Stay
    }

    fn deadline(&self, _view: &WindowView) -> Option<Duration> {
        self.next_at
    }
}
