//! The scrolling text beside the board: talk, and the program's own notices.

use std::collections::VecDeque;

use super::ui::{Area, Painter, Style, wrap};

const KEPT_LINES: usize = 200;
/// Of the rows that a long line wraps onto.
const INDENT: usize = 2;
/// Sets notices apart from talk where there is no colour.
const NOTICE_MARK: &str = "• ";

#[derive(Debug, Default)]
pub struct Talk {
    lines: VecDeque<(String, Style)>,
    /// How many of the newest lines are scrolled out of sight.
    scrolled: usize,
    /// The newest notice, until the user does something. Screens without talk show it.
    pub(super) unread: Option<String>,
}

impl Talk {
    pub fn say(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.push(text.trim_end().to_owned(), Style::Plain);
        }
    }

    pub fn notice(&mut self, text: &str) {
        self.unread = Some(text.to_owned());
        let line = format!("{NOTICE_MARK}{text}");
        if self.lines.back().is_none_or(|(last, _)| *last != line) {
            self.push(line, Style::Notice);
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Negative goes back to older lines.
    pub fn scroll(&mut self, lines: isize) {
        let scrolled = self.scrolled.saturating_add_signed(lines.saturating_neg());
        self.scrolled = scrolled.min(self.lines.len().saturating_sub(1));
    }

    pub fn is_scrolled(&self) -> bool {
        self.scrolled > 0
    }

    fn push(&mut self, text: String, style: Style) {
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((text, style));
        self.scrolled = 0;
    }

    /// Shows the newest lines, and last of all one that is still `arriving`.
    pub fn draw(&self, painter: &mut Painter, mut area: Area, arriving: &str) {
        let arriving = Some((arriving, Style::Plain)).filter(|(text, _)| !text.trim().is_empty());
        let kept = self.lines.iter().rev().skip(self.scrolled);
        let mut room = area.rows;
        let mut shown = Vec::new();
        for (text, style) in arriving.into_iter().chain(kept.map(|(text, style)| (&**text, *style)))
        {
            if room == 0 {
                break;
            }
            let (first, rest) = text.split_at(wrap(text, area.columns)[0].len());
            let mut pieces = vec![first];
            pieces
                .extend(wrap(rest, area.columns - INDENT).into_iter().filter(|_| !rest.is_empty()));
            let is_cut = pieces.drain(..pieces.len().saturating_sub(room)).len() > 0;
            room -= pieces.len();
            shown.push((pieces, if is_cut { INDENT } else { 0 }, style));
        }
        for (pieces, first_indent, style) in shown.iter().rev() {
            let mut rows = area.take_top(pieces.len());
            rows.take_left(*first_indent);
            painter.pieces(rows, pieces, INDENT - first_indent, *style);
        }
    }
}
