//! A snapshot as named fields, for the trailer of a save.

use std::{collections::BTreeMap, str::FromStr, time::Duration};

use super::{
    Clocks, Seat, Snapshot,
    snapshot::{Closed, Mode, Plain, Takeback},
};
use crate::{
    chess::{ByColor, Color, Ending, Game, Outcome},
    conference::{Peer, Speaker},
};

const PREFIX: &str = "play.";
const VERSION: u32 = 1;

const FLAGS: &[(&str, bool)] = &[("yes", true), ("no", false)];
const COLORS: &[(&str, Color)] = &[("white", Color::White), ("black", Color::Black)];
const SEATS: &[(&str, Seat)] =
    &[("person", Seat::Person), ("engine", Seat::Engine), ("line", Seat::Line)];
const CLOSINGS: &[(&str, Closed)] =
    &[("exited", Closed::Exited), ("differs", Closed::Differs), ("theirs", Closed::Theirs)];
const ENDINGS: &[(&str, Ending)] = &[
    ("resignation", Ending::Resignation),
    ("time", Ending::Time),
    ("repetition", Ending::Repetition),
    ("fifty-moves", Ending::FiftyMoves),
    ("agreement", Ending::Agreement),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error("it is a saved position, not a game in progress; restart it instead")]
    Absent,
    #[error("it is from a later version of CCHESS; resume it with that version")]
    Later,
    #[error("its field {PREFIX}{0} is damaged; restart it as a saved game instead")]
    Damaged(String),
}

impl Snapshot {
    /// Every name begins with `play.`.
    pub fn to_fields(&self) -> BTreeMap<String, String> {
        let mut fields = BTreeMap::new();
        let mut put = |name: &str, value: Option<String>| {
            fields.extend(value.map(|value| (format!("{PREFIX}{name}"), value)));
        };
        put("version", text(VERSION));
        put("id", text(self.game_id));
        put("judged", word(FLAGS, self.judged));
        put("ending", self.verdict.and_then(|verdict| word(ENDINGS, verdict.ending)));
        put("winner", self.verdict.and_then(|verdict| word(COLORS, verdict.winner?)));
        put("closed", self.closed.and_then(|closed| word(CLOSINGS, closed)));
        put("clock", self.clocks.and_then(|clocks| text(clocks.control)));
        put("draw-offer", self.draw_offer.and_then(|color| word(COLORS, color)));
        put("takeback.asker", self.takeback.and_then(|takeback| word(COLORS, takeback.asker)));
        put("takeback.keep", self.takeback.and_then(|takeback| text(takeback.keep)));
        for color in Color::ALL {
            put(&format!("{color}.name"), text(&self.names[color]));
            put(&format!("{color}.seat"), word(SEATS, self.seats[color]));
            put(&format!("{color}.paused"), word(FLAGS, self.paused[color]));
            put(
                &format!("{color}.ms"),
                self.clocks.and_then(|clocks| text(clocks.left[color].as_millis())),
            );
        }
        match &self.opponent {
            Peer::Anyone => {}
            Peer::Named(name) => put("opponent.name", text(name)),
            Peer::Locked(speaker) => {
                put("opponent.id", speaker.id.clone());
                put("opponent.handle", speaker.handle.clone());
                put("opponent.shortened", word(FLAGS, speaker.shortened));
            }
        }
        match &self.mode {
            Mode::Local => {}
            Mode::Checked(channel) => put("channel", text(channel)),
            Mode::Plain(plain) => {
                put("plain.floor", text(plain.floor));
                put("plain.we-started", word(FLAGS, plain.we_started));
                put("plain.offered-checked", word(FLAGS, plain.offered_checked));
                put("plain.offered-clock", plain.offered_clock.and_then(text));
                put("plain.we-rejected", plain.we_rejected.and_then(text));
                put("plain.they-rejected", plain.they_rejected.and_then(text));
            }
        }
        fields
    }

    /// Fields that it does not know are ignored.
    pub fn from_fields(game: Game, fields: &BTreeMap<String, String>) -> Result<Self, FieldError> {
        let fields = Fields(fields);
        match fields.parsed::<u32>("version")? {
            None => return Err(FieldError::Absent),
            Some(version) if version > VERSION => return Err(FieldError::Later),
            Some(_) => {}
        }
        let seats = by_color("seat", |name| fields.word(SEATS, name))?;
        let winner = fields.word(COLORS, "winner")?;
        let takeback = fields.word(COLORS, "takeback.asker")?.zip(fields.parsed("takeback.keep")?);
        let snapshot = Self {
            names: by_color("name", |name| fields.parsed(name))?,
            opponent: fields.opponent()?,
            judged: fields.flag("judged")?,
            verdict: fields.word(ENDINGS, "ending")?.map(|ending| Outcome { winner, ending }),
            closed: fields.word(CLOSINGS, "closed")?,
            paused: by_color("paused", |name| fields.word(FLAGS, name))?,
            clocks: fields.clocks()?,
            draw_offer: fields.word(COLORS, "draw-offer")?,
            takeback: takeback.map(|(asker, keep)| Takeback { asker, keep }),
            ..Self::new(
                fields.parsed("id")?.ok_or_else(|| damaged("id"))?,
                game,
                seats,
                fields.mode()?,
            )
        };
        let on_line = seats.iter().filter(|seat| **seat == Seat::Line).count();
        if on_line != usize::from(!snapshot.is_local()) {
            return Err(damaged("white.seat"));
        }
        match snapshot.plain() {
            Some(plain) if plain.floor > snapshot.plies() => Err(damaged("plain.floor")),
            _ => Ok(snapshot),
        }
    }
}

/// Each reading is `None` for a field that is absent, and an error for one that is damaged.
struct Fields<'a>(&'a BTreeMap<String, String>);

type Reading<T> = Result<Option<T>, FieldError>;

impl Fields<'_> {
    fn read<T>(&self, name: &str, read: impl FnOnce(&str) -> Option<T>) -> Reading<T> {
        let value = self.0.get(&format!("{PREFIX}{name}"));
        value.map(|value| read(value).ok_or_else(|| damaged(name))).transpose()
    }

    fn parsed<T: FromStr>(&self, name: &str) -> Reading<T> {
        self.read(name, |value| value.parse().ok())
    }

    fn word<T: Copy>(&self, words: &[(&str, T)], name: &str) -> Reading<T> {
        self.read(name, |value| Some(words.iter().find(|(word, _)| *word == value)?.1))
    }

    fn flag(&self, name: &str) -> Result<bool, FieldError> {
        self.word(FLAGS, name)?.ok_or_else(|| damaged(name))
    }

    fn clocks(&self) -> Reading<Clocks> {
        let Some(mut clocks) = self.parsed("clock")?.map(Clocks::new) else { return Ok(None) };
        let left: ByColor<u32> = by_color("ms", |name| self.parsed(name))?;
        clocks.left = left.map(|left| Duration::from_millis(left.into()));
        Ok(Some(clocks))
    }

    fn opponent(&self) -> Result<Peer, FieldError> {
        let (id, handle) = (self.parsed("opponent.id")?, self.parsed("opponent.handle")?);
        Ok(if id.is_some() || handle.is_some() {
            Peer::Locked(Speaker { id, handle, shortened: self.flag("opponent.shortened")? })
        } else {
            self.parsed("opponent.name")?.map_or(Peer::Anyone, Peer::Named)
        })
    }

    fn mode(&self) -> Result<Mode, FieldError> {
        let Some(floor) = self.parsed("plain.floor")? else {
            return Ok(self.parsed("channel")?.map_or(Mode::Local, Mode::Checked));
        };
        Ok(Mode::Plain(Plain {
            floor,
            we_started: self.flag("plain.we-started")?,
            offered_checked: self.flag("plain.offered-checked")?,
            offered_clock: self.parsed("plain.offered-clock")?,
            we_rejected: self.parsed("plain.we-rejected")?,
            they_rejected: self.parsed("plain.they-rejected")?,
        }))
    }
}

/// A field that each side must have.
fn by_color<T>(field: &str, read: impl Fn(&str) -> Reading<T>) -> Result<ByColor<T>, FieldError> {
    let side = |color: Color| {
        let name = format!("{color}.{field}");
        read(&name)?.ok_or_else(|| damaged(&name))
    };
    Ok(ByColor { white: side(Color::White)?, black: side(Color::Black)? })
}

fn text(value: impl ToString) -> Option<String> {
    Some(value.to_string())
}

fn word<T: PartialEq>(words: &[(&str, T)], value: T) -> Option<String> {
    text(words.iter().find(|(_, meaning)| *meaning == value)?.0)
}

fn damaged(name: &str) -> FieldError {
    FieldError::Damaged(name.to_owned())
}
