//! Talk and the program's own notices scroll beside the board.

use super::widgets::{Area, Painter, Style, wrap};
use crate::{app::core::tail::Tail, conference::Speaker};

const KEPT_BYTES: usize = 32 << 10;
// Each kept line begins with one of these bytes, which UTF-8 never uses.
const TALK: u8 = 0xFE;
const NOTICE: u8 = 0xFF;
/// The rows that a long line wraps onto are indented by this much.
const INDENT: usize = 2;
/// This sets notices apart from talk where there is no colour.
const NOTICE_MARK: &str = "• ";

#[derive(Debug)]
pub struct Talk {
    kept: Tail,
    /// This many of the newest lines are scrolled out of sight.
    scrolled: usize,
    /// Screens without talk show the newest notice until the user does something.
    unread: Option<String>,
    /// This many notices have come since the user last did something.
    fresh_notices: usize,
    /// This notice says where the opponent is, until that changes.
    presence: Option<String>,
}

impl Default for Talk {
    fn default() -> Self {
        Self {
            kept: Tail::new(KEPT_BYTES),
            scrolled: 0,
            unread: None,
            fresh_notices: 0,
            presence: None,
        }
    }
}

impl Talk {
    pub fn say(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.push(TALK, text.trim_end());
        }
    }

    pub fn notice(&mut self, text: &str) {
        self.unread = Some(text.to_owned());
        let line = format!("{NOTICE_MARK}{text}");
        if self.newest_first().next().is_none_or(|(last, _)| last != line) {
            self.push(NOTICE, &line);
        }
        self.fresh_notices += 1;
    }

    /// Tells where the opponent is, in place of what was last told of that.
    pub fn tell_presence(&mut self, text: &str) {
        self.forget_presence();
        self.presence = Some(format!("{NOTICE_MARK}{text}"));
        self.notice(text);
    }

    pub fn forget_presence(&mut self) {
        if let Some(presence) = self.presence.take() {
            self.retain_notices(|_, line| line != presence);
        }
    }

    pub fn unread(&self) -> Option<&str> {
        self.unread.as_deref()
    }

    /// Tells a user who is away from the board of something that the board itself shows.
    pub fn set_unread(&mut self, text: String) {
        self.unread = Some(text);
    }

    pub fn mark_read(&mut self) {
        self.unread = None;
        self.fresh_notices = 0;
    }

    /// Drops the notices that the user has seen, since they belong to an earlier game.
    pub fn forget_old_notices(&mut self) {
        let fresh = self.fresh_notices;
        self.retain_notices(|number, _| number <= fresh);
    }

    /// `keeps` is given each notice and its number. The newest is number 1.
    fn retain_notices(&mut self, keeps: impl Fn(usize, &str) -> bool) {
        let mut notices = 0;
        let mut lines = Vec::new();
        for (text, style) in self.newest_first() {
            notices += usize::from(style == Style::Notice);
            if style != Style::Notice {
                lines.push((TALK, text.to_owned()));
            } else if keeps(notices, text) {
                lines.push((NOTICE, text.to_owned()));
            }
        }
        self.kept.forget(self.kept.bytes().len());
        for (kind, text) in lines.iter().rev() {
            self.push(*kind, text);
        }
    }

    /// Returns how many rows each line takes, from the newest back.
    pub fn rows_of_newest(&self, columns: usize) -> impl Iterator<Item = usize> {
        self.newest_first().map(move |(text, _)| pieces_of(text, columns).len())
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// A negative number goes back to older lines.
    pub fn scroll(&mut self, lines: isize) {
        let scrolled = self.scrolled.saturating_add_signed(lines.saturating_neg());
        self.scrolled = scrolled.min(self.newest_first().count().saturating_sub(1));
    }

    pub fn is_scrolled(&self) -> bool {
        self.scrolled > 0
    }

    fn push(&mut self, kind: u8, text: &str) {
        self.kept.extend([kind].into_iter().chain(text.bytes()));
        self.scrolled = 0;
    }

    fn newest_first(&self) -> impl Iterator<Item = (&str, Style)> {
        let bytes = self.kept.bytes();
        memchr::memrchr2_iter(TALK, NOTICE, bytes).scan(bytes.len(), |end, start| {
            let text = str::from_utf8(&bytes[start + 1..std::mem::replace(end, start)]).ok()?;
            Some((text, if bytes[start] == NOTICE { Style::Notice } else { Style::Plain }))
        })
    }

    /// Shows the newest lines, and last of all one that is still `arriving`.
    pub fn draw(&self, painter: &mut Painter, mut area: Area, arriving: &str, our_id: &str) {
        let arriving = Some((arriving, Style::Plain)).filter(|(text, _)| !text.trim().is_empty());
        let mut room = area.rows;
        let mut shown = Vec::new();
        for (text, style) in arriving.into_iter().chain(self.newest_first().skip(self.scrolled)) {
            if room == 0 {
                break;
            }
            let mut pieces = pieces_of(text, area.columns);
            // Where there is colour, what others say stands out from what we said.
            let is_ours =
                Speaker::split(text).is_some_and(|(speaker, _)| speaker.answers_to(our_id));
            let style = if style == Style::Plain && !is_ours { Style::Strong } else { style };
            let is_cut = pieces.len() > room;
            pieces.drain(..pieces.len().saturating_sub(room));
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

fn pieces_of(text: &str, columns: usize) -> Vec<&str> {
    let (first, rest) = text.split_at(wrap(text, columns)[0].len());
    let mut pieces = vec![first];
    if !rest.is_empty() {
        pieces.extend(wrap(rest, columns - INDENT));
    }
    pieces
}
