//! The referee's window has the calls so far, with the latest at the bottom.

use crate::{
    app::window::widgets::{Area, Input, Painter, Spot, Style, wrap},
    kriegspiel::KriegspielView,
    pc::input::{Code, Key},
};

const ROWS_A_PAGE: isize = 10;
const ROWS_A_NOTCH: isize = 3;

/// These are the window's lines, before they are wrapped.
pub struct CallLines(Vec<(String, Style)>);

impl CallLines {
    /// The notices follow the calls.
    pub fn new(view: &KriegspielView, notices: impl IntoIterator<Item = String>) -> Self {
        let latest = view.calls.last().map_or(0, |heard| heard.ply);
        let mut lines = Vec::new();
        for turn in view.calls.chunk_by(|a, b| a.ply / 2 == b.ply / 2) {
            lines.push((format!("── Move {}", turn[0].ply / 2 + 1), Style::Quiet));
            lines.extend(turn.iter().map(|heard| {
                (heard.to_string(), if heard.ply == latest { Style::Strong } else { Style::Plain })
            }));
        }
        for notice in notices {
            if !lines.is_empty() {
                lines.push((String::new(), Style::Plain));
            }
            lines.push((notice, Style::Notice));
        }
        Self(lines)
    }

    fn wrapped(&self, area: Area) -> impl Iterator<Item = (Vec<&str>, Style)> {
        self.0.iter().map(move |(text, style)| (wrap(text, area.columns), *style))
    }

    fn rows_beyond(&self, area: Area) -> usize {
        let rows: usize = self.wrapped(area).map(|(pieces, _)| pieces.len()).sum();
        rows.saturating_sub(area.rows)
    }
}

#[derive(Default)]
pub struct CallWindow {
    rows_scrolled_back: usize,
}

impl CallWindow {
    /// Returns whether the input scrolled it. Any other key or click brings the latest call back.
    pub fn input(&mut self, input: &Input, mut area: Area, lines: &CallLines) -> bool {
        let rows = match (input, input.plain()) {
            (_, Some(Code::PgUp)) => ROWS_A_PAGE,
            (_, Some(Code::PgDn)) => -ROWS_A_PAGE,
            (Input::Scroll(notches), _) => *notches as isize * -ROWS_A_NOTCH,
            (Input::Hover(_) | Input::Release(_), _) => return false,
            _ => {
                self.rows_scrolled_back = 0;
                return false;
            }
        };
        area.take_top(1);
        let limit = lines.rows_beyond(area);
        self.rows_scrolled_back = self.rows_scrolled_back.saturating_add_signed(rows).min(limit);
        true
    }

    /// The area's first row is for the window's rule.
    pub fn draw(&self, painter: &mut Painter, mut area: Area, lines: &CallLines) {
        let rule = area.take_top(1);
        painter.rule(rule, "Referee");
        let hidden = lines.rows_beyond(area);
        if hidden > 0 {
            let mut arrows = rule.part(rule.columns.saturating_sub(7), 0, 6, 1);
            for (arrow, code) in [(" ▲ ", Code::PgUp), (" ▼ ", Code::PgDn)] {
                arrows = painter.link(arrows, arrow, Style::Quiet, Spot::Key(Key::plain(code)));
            }
        }
        let mut skipped = hidden.saturating_sub(self.rows_scrolled_back);
        for (pieces, style) in lines.wrapped(area) {
            let visible = &pieces[skipped.min(pieces.len())..];
            skipped -= pieces.len() - visible.len();
            painter.pieces(area.take_top(visible.len()), visible, 0, style);
        }
    }
}
