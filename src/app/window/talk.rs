//! Talk and the program's own notices scroll beside the board.

use super::widgets::{Area, Painter, Style, width, wrap};
use crate::{app::core::tail::Tail, conference::Speaker};

const KEPT_BYTES: usize = 32 << 10;
// Each kept line begins with one of these bytes, which UTF-8 never uses.
const TALK: u8 = 0xFD;
/// This kind of notice says nothing once another game is offered or begun.
const PASSING_NOTICE: u8 = 0xFE;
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
    /// This notice says what we are waiting for, or where the opponent is, until that changes.
    standing: Option<String>,
}

impl Default for Talk {
    fn default() -> Self {
        Self {
            kept: Tail::new(KEPT_BYTES),
            scrolled: 0,
            unread: None,
            fresh_notices: 0,
            standing: None,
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
        self.add_notice(NOTICE, text);
    }

    pub fn notice_until_next_game(&mut self, text: &str) {
        self.add_notice(PASSING_NOTICE, text);
    }

    fn add_notice(&mut self, kind: u8, text: &str) {
        self.unread = Some(text.to_owned());
        let line = format!("{NOTICE_MARK}{text}");
        if self.newest_first().next().is_none_or(|(last, _)| last != line) {
            self.push(kind, &line);
        }
        self.fresh_notices += 1;
    }

    /// Tells how things stand, in place of what was last told of that.
    pub fn set_standing(&mut self, text: &str) {
        self.forget_standing();
        self.standing = Some(format!("{NOTICE_MARK}{text}"));
        self.notice_until_next_game(text);
    }

    pub fn forget_standing(&mut self) {
        if let Some(standing) = self.standing.take() {
            self.retain_notices(|_, line, _| line != standing);
        }
    }

    pub fn forget_passing_notices(&mut self) {
        self.retain_notices(|_, _, kind| kind != PASSING_NOTICE);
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
        self.retain_notices(|number, _, _| number <= fresh);
    }

    /// `keeps` is given each notice's number, text and kind. The newest is number 1.
    fn retain_notices(&mut self, keeps: impl Fn(usize, &str, u8) -> bool) {
        let (mut notices, mut dropped_fresh) = (0, 0);
        let mut lines = Vec::new();
        for (text, kind) in self.newest_first() {
            notices += usize::from(kind != TALK);
            if kind == TALK || keeps(notices, text, kind) {
                lines.push((kind, text.to_owned()));
            } else if notices <= self.fresh_notices {
                dropped_fresh += 1;
            }
        }
        self.fresh_notices -= dropped_fresh;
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

    /// Returns each line with its kind.
    fn newest_first(&self) -> impl Iterator<Item = (&str, u8)> {
        let bytes = self.kept.bytes();
        let starts = memchr::memrchr3_iter(TALK, PASSING_NOTICE, NOTICE, bytes);
        starts.scan(bytes.len(), |end, start| {
            let text = str::from_utf8(&bytes[start + 1..std::mem::replace(end, start)]).ok()?;
            Some((text, bytes[start]))
        })
    }

    /// Shows the newest lines, and last of all one that is still `arriving`.
    pub fn draw(&self, painter: &mut Painter, mut area: Area, arriving: &str, our_id: &str) {
        let arriving = Some((arriving, TALK)).filter(|(text, _)| !text.trim().is_empty());
        let mut room = area.rows;
        let mut shown = Vec::new();
        for (text, kind) in arriving.into_iter().chain(self.newest_first().skip(self.scrolled)) {
            let mut pieces = pieces_of(text, area.columns);
            let is_cut = pieces.len() > room;
            // The end of an older notice would be a scrap with no sense.
            if room == 0 || (is_cut && kind != TALK && !shown.is_empty()) {
                break;
            }
            pieces.drain(..pieces.len().saturating_sub(room));
            room -= pieces.len();
            shown.push((text, kind, pieces, is_cut));
        }
        for (text, kind, pieces, is_cut) in shown.iter().rev() {
            let mut rows = area.take_top(pieces.len());
            let speaker = if *kind == TALK { Speaker::split(text) } else { None };
            let style = match &speaker {
                _ if *kind != TALK => Style::Notice,
                Some((speaker, _)) if speaker.answers_to(our_id) => Style::Plain,
                _ => Style::Strong,
            };
            if *is_cut {
                rows.take_left(INDENT);
                painter.pieces(rows, pieces, 0, style);
                continue;
            }
            painter.pieces(rows, pieces, INDENT, style);
            // What others say stands out from what we said: by its colour, or else by their name.
            if let Some((_, said)) = speaker
                && style == Style::Strong
                && !painter.adapter().has_color()
            {
                let name = text.strip_suffix(said).unwrap_or_default().trim_end();
                painter.invert(rows.part(0, 0, width(name), 1));
            }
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
