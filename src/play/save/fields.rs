//! This module writes a snapshot as named fields, for the trailer of a save. The names are a stored
//! format.

use std::{collections::BTreeMap, str::FromStr, time::Duration};

use super::{
    PEER, PeerState, PlainState, ProtocolState, Snapshot,
    remote::{self, StoredRemote},
};
use crate::{
    chess::{ByColor, Color, Ending, Game, Outcome},
    conference::{GameId, Peer, Speaker},
    play::game::{
        Arbiter, Clocks, Closed, Details, GameKey, Offers, Seat, Status, Takeback, side_played_here,
    },
};

const PREFIX: &str = "play.";
const VERSION: u32 = 1;

const FLAGS: &[(&str, bool)] = &[("yes", true), ("no", false)];
const COLORS: &[(&str, Color)] = &[("white", Color::White), ("black", Color::Black)];
const SEATS: &[(&str, Seat)] =
    &[("person", Seat::Person), ("engine", Seat::Engine), ("line", Seat::Line)];
const CLOSINGS: &[(&str, Closed)] = &[
    ("exited", Closed::Exited),
    ("aborted", Closed::Aborted),
    ("differs", Closed::Differs),
    ("theirs", Closed::Theirs),
];
const ENDINGS: &[(&str, Ending)] = &[
    ("checkmate", Ending::Checkmate),
    ("resignation", Ending::Resignation),
    ("time", Ending::Time),
    ("stalemate", Ending::Stalemate),
    ("dead-material", Ending::DeadMaterial),
    ("repetition", Ending::Repetition),
    ("fifty-moves", Ending::FiftyMoves),
    ("fivefold-repetition", Ending::FivefoldRepetition),
    ("seventy-five-moves", Ending::SeventyFiveMoves),
    ("agreement", Ending::Agreement),
    ("adjudication", Ending::Adjudication),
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

pub(super) fn write(snapshot: &Snapshot) -> BTreeMap<String, String> {
    let Snapshot { names, seats, key, status, details, peer, .. } = snapshot;
    let mut fields = Writer::default();
    fields.text("version", Some(VERSION));
    fields.word(FLAGS, "judged", Some(status.referee != Arbiter::Nobody));
    fields.word(ENDINGS, "ending", status.verdict.map(|verdict| verdict.ending));
    fields.word(COLORS, "winner", status.verdict.and_then(|verdict| verdict.winner));
    fields.word(CLOSINGS, "closed", status.closed);
    fields.word(COLORS, "draw-offer", status.offers.draw);
    fields.word(COLORS, "takeback.asker", status.offers.takeback.map(|takeback| takeback.asker));
    fields.text("takeback.keep", status.offers.takeback.map(|takeback| takeback.keep));
    for color in Color::ALL {
        fields.text(&format!("{color}.name"), Some(&names[color]));
        fields.word(SEATS, &format!("{color}.seat"), Some(seats[color]));
        fields.word(FLAGS, &format!("{color}.paused"), Some(status.paused[color]));
    }
    if let (Some(name), None) = (&details.remote, peer) {
        fields.text("id", Some(key));
        fields.text("remote", serde_json::to_string(&StoredRemote::of(name, status, details)).ok());
        fields.move_clocks(&details.move_clocks);
        return fields.0;
    }
    fields.text("id", key.as_str().split('-').next());
    if let Some(clocks) = status.clocks {
        fields.text("clock", Some(clocks.control));
        for color in Color::ALL {
            fields.text(&format!("{color}.ms"), Some(clocks.left[color].as_millis()));
        }
    }
    if let Some(peer) = peer {
        fields.peer(peer);
    }
    fields.0
}

pub(super) fn read(game: Game, fields: &BTreeMap<String, String>) -> Result<Snapshot, FieldError> {
    let fields = Reader(fields);
    match fields.parsed::<u32>("version")? {
        None => return Err(FieldError::Absent),
        Some(version) if version > VERSION => return Err(FieldError::Later),
        Some(_) => {}
    }
    let seats = by_color("seat", |name| fields.word(SEATS, name))?;
    let names = by_color("name", |name| fields.parsed(name))?;
    let on_line = seats.iter().filter(|seat| **seat == Seat::Line).count();

    if let Some(stored) = fields.remote()? {
        if on_line == 0 {
            return Err(damaged("white.seat"));
        }
        let key = GameKey::new(&fields.required::<String>("id")?);
        let status = fields.status(stored.referee(), stored.clocks())?;
        let details = Details { move_clocks: fields.move_clocks()?, ..stored.into_details() };
        return Ok(Snapshot { game, names, seats, key, status, details, peer: None });
    }

    let id: GameId = fields.required("id")?;
    let peer = fields.peer(id, game.plies().len())?;
    if on_line != usize::from(peer.is_some()) {
        return Err(damaged("white.seat"));
    }
    let (referee, details) = match peer {
        Some(_) => (Arbiter::Players, Details::of_remote(PEER)),
        None => (Arbiter::Here, Details::default()),
    };
    let referee = if fields.flag("judged")? { referee } else { Arbiter::Nobody };
    let status = fields.status(referee, fields.clocks()?)?;
    let key = GameKey::of_side(id, side_played_here(seats));
    Ok(Snapshot { game, names, seats, key, status, details, peer })
}

/// A value of `None` writes no field.
#[derive(Default)]
struct Writer(BTreeMap<String, String>);

impl Writer {
    fn text(&mut self, name: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.0.insert(format!("{PREFIX}{name}"), value.to_string());
        }
    }

    fn word<T: PartialEq>(&mut self, words: &[(&str, T)], name: &str, value: Option<T>) {
        let listed = words.iter().find(|(_, meaning)| Some(meaning) == value.as_ref());
        self.text(name, listed.map(|(word, _)| word));
    }

    /// Each is in milliseconds, or is a dash. `formats::sav` reads them too, for PGN.
    fn move_clocks(&mut self, times: &[Option<Duration>]) {
        let word = |time: &Option<Duration>| match time {
            Some(time) => time.as_millis().to_string(),
            None => "-".to_owned(),
        };
        if !times.is_empty() {
            self.text("move-clocks", Some(times.iter().map(word).collect::<Vec<_>>().join(" ")));
        }
    }

    fn peer(&mut self, peer: &PeerState) {
        match &peer.opponent {
            Peer::Anyone => {}
            Peer::Named(name) => self.text("opponent.name", Some(name)),
            Peer::Locked(speaker) => {
                self.text("opponent.id", speaker.id.as_ref());
                self.text("opponent.handle", speaker.handle.as_ref());
                self.word(FLAGS, "opponent.shortened", Some(speaker.shortened));
            }
        }
        match &peer.protocol {
            ProtocolState::Checked(channel) => self.text("channel", Some(channel)),
            ProtocolState::Plain(plain) => {
                self.text("plain.floor", Some(plain.floor));
                self.word(FLAGS, "plain.we-started", Some(plain.we_started));
                self.word(FLAGS, "plain.offered-checked", Some(plain.offered_checked));
                self.text("plain.offered-clock", plain.offered_clock);
                self.text("plain.we-rejected", plain.we_rejected);
                self.text("plain.they-rejected", plain.they_rejected);
            }
        }
    }
}

struct Reader<'a>(&'a BTreeMap<String, String>);

/// It is `None` for a field that is absent, and an error for one that is damaged.
type Reading<T> = Result<Option<T>, FieldError>;

impl Reader<'_> {
    fn read<T>(&self, name: &str, read: impl FnOnce(&str) -> Option<T>) -> Reading<T> {
        match self.0.get(&format!("{PREFIX}{name}")) {
            Some(value) => read(value).map(Some).ok_or_else(|| damaged(name)),
            None => Ok(None),
        }
    }

    fn parsed<T: FromStr>(&self, name: &str) -> Reading<T> {
        self.read(name, |value| value.parse().ok())
    }

    fn required<T: FromStr>(&self, name: &str) -> Result<T, FieldError> {
        self.parsed(name)?.ok_or_else(|| damaged(name))
    }

    fn word<T: Copy>(&self, words: &[(&str, T)], name: &str) -> Reading<T> {
        self.read(name, |value| Some(words.iter().find(|(word, _)| *word == value)?.1))
    }

    fn flag(&self, name: &str) -> Result<bool, FieldError> {
        self.word(FLAGS, name)?.ok_or_else(|| damaged(name))
    }

    fn remote(&self) -> Reading<StoredRemote> {
        match self.read("remote", |json| serde_json::from_str::<StoredRemote>(json).ok())? {
            Some(stored) if stored.version > remote::VERSION => Err(FieldError::Later),
            stored => Ok(stored),
        }
    }

    fn status(&self, referee: Arbiter, clocks: Option<Clocks>) -> Result<Status, FieldError> {
        let winner = self.word(COLORS, "winner")?;
        let takeback = self.word(COLORS, "takeback.asker")?.zip(self.parsed("takeback.keep")?);
        Ok(Status {
            referee,
            verdict: self.word(ENDINGS, "ending")?.map(|ending| Outcome { winner, ending }),
            closed: self.word(CLOSINGS, "closed")?,
            paused: by_color("paused", |name| self.word(FLAGS, name))?,
            clocks,
            offers: Offers {
                draw: self.word(COLORS, "draw-offer")?,
                takeback: takeback.map(|(asker, keep)| Takeback { asker, keep }),
                ..Offers::default()
            },
        })
    }

    fn clocks(&self) -> Reading<Clocks> {
        let Some(mut clocks) = self.parsed("clock")?.map(Clocks::new) else { return Ok(None) };
        let left: ByColor<u32> = by_color("ms", |name| self.parsed(name))?;
        clocks.left = left.map(|left| Duration::from_millis(left.into()));
        Ok(Some(clocks))
    }

    fn move_clocks(&self) -> Result<Vec<Option<Duration>>, FieldError> {
        let time = |word: &str| word.parse().ok().map(Duration::from_millis);
        let times = self.read("move-clocks", |words| Some(words.split(' ').map(time).collect()))?;
        Ok(times.unwrap_or_default())
    }

    fn peer(&self, id: GameId, plies: usize) -> Reading<PeerState> {
        let protocol = match (self.parsed("plain.floor")?, self.parsed("channel")?) {
            (Some(floor), _) if floor > plies => return Err(damaged("plain.floor")),
            (Some(floor), _) => ProtocolState::Plain(PlainState {
                floor,
                we_started: self.flag("plain.we-started")?,
                offered_checked: self.flag("plain.offered-checked")?,
                offered_clock: self.parsed("plain.offered-clock")?,
                we_rejected: self.parsed("plain.we-rejected")?,
                they_rejected: self.parsed("plain.they-rejected")?,
            }),
            (None, Some(channel)) => ProtocolState::Checked(channel),
            (None, None) => return Ok(None),
        };
        Ok(Some(PeerState { id, opponent: self.opponent()?, protocol }))
    }

    fn opponent(&self) -> Result<Peer, FieldError> {
        let (id, handle) = (self.parsed("opponent.id")?, self.parsed("opponent.handle")?);
        if id.is_none() && handle.is_none() {
            return Ok(self.parsed("opponent.name")?.map_or(Peer::Anyone, Peer::Named));
        }
        Ok(Peer::Locked(Speaker { id, handle, shortened: self.flag("opponent.shortened")? }))
    }
}

/// Reads a field that each side must have.
fn by_color<T>(field: &str, read: impl Fn(&str) -> Reading<T>) -> Result<ByColor<T>, FieldError> {
    let side = |color: Color| {
        let name = format!("{color}.{field}");
        read(&name)?.ok_or_else(|| damaged(&name))
    };
    Ok(ByColor { white: side(Color::White)?, black: side(Color::Black)? })
}

fn damaged(name: &str) -> FieldError {
    FieldError::Damaged(name.to_owned())
}
