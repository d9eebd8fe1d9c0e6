//! Shows the backscreen (Alt-B) or a transcript again, a line at a time. The text goes nowhere but
//! to the screen, so no command in it can act.

use std::time::Duration;

use super::record;
use crate::{
    ansi::{COLUMNS, Parser, Token},
    app::{
        Context, Flow, Screen,
        ui::{Input, Painter, Stage, Style, wrap},
    },
    pc::input::{Code, Key, Modifier},
};

/// Emulated milliseconds for each row, from slow to fast.
const DELAYS: [u32; 8] = [1600, 800, 400, 200, 100, 50, 20, 5];
const FIRST_SPEED: usize = 4;
/// The backscreen begins this far back. Home goes to its very start.
const RECENT_ROWS: usize = 100;
const SLOWER: Key = Key(Modifier::Ctrl, Code::PgDn);
const FASTER: Key = Key(Modifier::Ctrl, Code::PgUp);

pub fn backscreen(cx: &mut Context) {
    if cx.config.classic && cx.desk.is_users_turn() {
        return cx.complain("The backscreen is shown only off turn.");
    }
    let replay = Replay::of_backscreen(cx);
    cx.open(Replay { shown: replay.rows.len().saturating_sub(RECENT_ROWS) + 1, ..replay });
}

/// The backscreen, still and at its end.
pub fn look_back(cx: &mut Context) {
    let replay = Replay::of_backscreen(cx);
    cx.open(Replay { shown: replay.rows.len(), next_at: None, ..replay });
}

pub fn play_back(cx: &mut Context) {
    record::ask_for_log("Playback", "Play", cx, |path, cx| {
        let title = format!("Playback of {}", cx.home().name_of(&path));
        cx.open(Replay::new(title, &cx.home().read_text(&path)?, cx));
        Ok(())
    });
}

struct Replay {
    title: String,
    rows: Vec<Box<str>>,
    /// The rows up to the last one on the screen.
    shown: usize,
    speed: usize,
    /// `None` while it is paused.
    next_at: Option<Duration>,
}

impl Replay {
    fn new(title: String, text: &str, cx: &Context) -> Self {
        // Other programs' logs hold ANSI sequences.
        let mut parser = Parser::default();
        let plain = text.chars().filter_map(|next| match parser.push(next)? {
            Token::Print(glyph) | Token::Control(glyph @ ('\n' | '\t')) => Some(glyph),
            _ => None,
        });
        let plain: String = plain.collect();
        let mut rows: Vec<Box<str>> =
            plain.lines().flat_map(|line| wrap(line, COLUMNS)).map(Box::from).collect();
        // A run of blank lines is not worth waiting for.
        rows.dedup_by(|next, last| next.is_empty() && last.is_empty());
        let mut replay = Self { title, rows, shown: 1, speed: FIRST_SPEED, next_at: None };
        replay.play(cx);
        replay
    }

    fn of_backscreen(cx: &Context) -> Self {
        Self::new(
            "Backscreen".into(),
            &format!("{}{}", cx.connection.transcript().backscreen(), cx.connection.arriving()),
            cx,
        )
    }

    fn delay(&self, cx: &Context) -> Duration {
        cx.timer().delay(DELAYS[self.speed])
    }

    fn play(&mut self, cx: &Context) {
        self.next_at = Some(cx.now + self.delay(cx));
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

impl Screen for Replay {
    fn draw(&self, painter: &mut Painter, _cx: &Context) {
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
        let page = Stage::new(cx.adapter).body.rows;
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
            self.next_at.filter(|due| *due <= cx.now && self.shown < self.rows.len())
        {
            (self.shown, self.next_at) = (self.shown + 1, Some(due + self.delay(cx)));
        }
        if self.shown >= self.rows.len() {
            (self.shown, self.next_at) = (self.rows.len(), None);
        }
        Flow::Stay
    }

    fn deadline(&self, _cx: &Context) -> Option<Duration> {
        self.next_at
    }
}
