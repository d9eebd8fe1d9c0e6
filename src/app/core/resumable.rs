//! A game's save has its snapshot, and the surroundings that it needs to go on.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use jiff::civil::DateTime;

use super::{
    archive::{ArchivedGame, ID},
    guests::GUEST_REMOTE,
};
use crate::{
    chess::Outcome,
    conference::LineKind,
    engine::Level,
    formats::{GameResult, sav::SavedGame},
    link::Address,
    pc::serial::Framing,
    play::{FieldError, Seat, Snapshot},
};

/// This begins the names of the trailer's fields that are the application's own.
const PREFIX: &str = "desk.";
const OUR_ID: &str = "desk.our-id";
const FIRST_ID: &str = "desk.first-id";
const LEVEL: &str = "desk.level";
/// This holds the path of the computer's program, and is empty for our own engine.
const ENGINE: &str = "desk.engine";
const ADDRESS: &str = "desk.address";
const FRAMING: &str = "desk.framing";
const CONFERENCE: &str = "desk.conference";
const DECLINED: &str = "desk.declined";

/// The surroundings say how this copy of the program is set up at the moment of a save.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub time: DateTime,
    pub our_id: String,
    /// The user chose this ID. A server may have given us another.
    pub chosen_id: String,
    pub level: Level,
    pub engine_program: Option<PathBuf>,
    pub line: Option<LineSettings>,
}

#[derive(Clone, Debug)]
pub struct LineSettings {
    pub address: Address,
    pub framing: Framing,
    pub kind: LineKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedEngine<'a> {
    BuiltIn,
    Program(&'a Path),
}

#[derive(Clone, Debug)]
pub struct Resumable {
    snapshot: Snapshot,
    saved_at: DateTime,
    /// Only the application's own fields are here.
    fields: BTreeMap<String, String>,
}

impl Resumable {
    /// Makes the save of the game on the board, which takes the present surroundings.
    pub fn in_hand(snapshot: Snapshot, now: &Surroundings, earlier: Option<&SavedGame>) -> Self {
        let mut fields = earlier.map(own_fields).unwrap_or_default();
        fields.remove(DECLINED);
        let first_id =
            fields.get(FIRST_ID).or(fields.get(OUR_ID)).unwrap_or(&now.chosen_id).clone();
        // A server's game stays that server's, also when the line is turned elsewhere.
        let played_on = fields.get(ADDRESS).and_then(|address| address.parse::<Address>().ok());
        let mut put = |name: &str, value: String| fields.insert(name.to_owned(), value);
        put(ID, snapshot.id());
        put(OUR_ID, now.our_id.clone());
        put(FIRST_ID, first_id);
        if let Some(line) = &now.line
            && opponent_of(&snapshot) == Seat::Line
            && played_on.is_none_or(|earlier| !earlier.is_server() || line.address.is_server())
        {
            put(ADDRESS, line.address.to_string());
            put(FRAMING, line.framing.to_string());
            put(CONFERENCE, (line.kind == LineKind::Conference).to_string());
        }
        // The next game's terms are chosen before this one is put away, so the first ones count.
        fields.entry(LEVEL.to_owned()).or_insert_with(|| now.level.number().to_string());
        if opponent_of(&snapshot) == Seat::Engine {
            let program = now.engine_program.clone().unwrap_or_default();
            fields.entry(ENGINE.to_owned()).or_insert_with(|| program.display().to_string());
        }
        Self { snapshot, saved_at: now.time, fields }
    }

    /// Makes the save of a game that is put aside, to which the present line and level may not
    /// belong.
    pub fn put_aside(snapshot: Snapshot, time: DateTime, earlier: &SavedGame) -> Self {
        Self { snapshot, saved_at: time, fields: own_fields(earlier) }
    }

    pub fn read(game: &ArchivedGame) -> Result<Self, FieldError> {
        let saved = &game.saved;
        let snapshot = Snapshot::from_fields(saved.game.clone(), &saved.fields)?;
        // Moves that were set aside have an ID of their own, and cannot go on as their game.
        if snapshot.id() != game.id {
            return Err(FieldError::Absent);
        }
        Ok(Self { snapshot, saved_at: saved.saved_at, fields: own_fields(saved) })
    }

    pub fn to_save(&self) -> SavedGame {
        let snapshot = &self.snapshot;
        let mut fields = snapshot.to_fields();
        fields.extend(self.fields.clone());
        for (name, value) in snapshot.tags() {
            fields.insert(format!("tag.{name}"), value);
        }
        SavedGame {
            names: snapshot.names.clone(),
            result: GameResult::parse(Outcome::score(snapshot.outcome())).unwrap_or_default(),
            fields,
            ..SavedGame::new(snapshot.game.clone(), snapshot.color(), self.saved_at)
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn saved_at(&self) -> DateTime {
        self.saved_at
    }

    pub fn opponent(&self) -> Seat {
        opponent_of(&self.snapshot)
    }

    /// Returns the ID by which the opponent last knew us.
    pub fn our_id(&self) -> Option<&str> {
        self.field(OUR_ID)
    }

    pub fn is_with_guest(&self) -> bool {
        self.snapshot.details().remote.as_deref() == Some(GUEST_REMOTE)
    }

    /// Two copies may share a home, each under its own ID. A guest's game is not counted, because
    /// it goes on when the guest gives their name.
    pub fn is_on_a_line_as(&self, seat: Seat, id: &str) -> bool {
        let mut ids = [OUR_ID, FIRST_ID].into_iter().filter_map(|name| self.field(name));
        self.opponent() == Seat::Line
            && !self.is_with_guest()
            && self.snapshot.seats[self.snapshot.color()] == seat
            && ids.any(|known| known.eq_ignore_ascii_case(id))
    }

    pub fn level(&self) -> Option<Level> {
        self.field(LEVEL)?.parse().ok()
    }

    /// Returns `None` unless the save says which engine the game is played against.
    pub fn engine(&self) -> Option<SavedEngine<'_>> {
        Some(match self.field(ENGINE)? {
            "" => SavedEngine::BuiltIn,
            path => SavedEngine::Program(Path::new(path)),
        })
    }

    pub fn line(&self) -> Option<LineSettings> {
        let is_conference = self.field(CONFERENCE) == Some("true");
        Some(LineSettings {
            address: self.field(ADDRESS)?.parse().ok()?,
            framing: self.field(FRAMING).and_then(Framing::parse).unwrap_or(Framing::NETWORK),
            kind: if is_conference { LineKind::Conference } else { LineKind::Direct },
        })
    }

    /// Says whether the user has said no to resuming it. It is then listed, but not asked about
    /// again.
    pub fn is_declined(&self) -> bool {
        self.field(DECLINED).is_some()
    }

    pub fn mark_declined(saved: &mut SavedGame) {
        saved.fields.insert(DECLINED.to_owned(), "true".to_owned());
    }

    fn field(&self, name: &str) -> Option<&str> {
        self.fields.get(name).map(String::as_str)
    }
}

fn opponent_of(snapshot: &Snapshot) -> Seat {
    snapshot.seats[!snapshot.color()]
}

fn own_fields(saved: &SavedGame) -> BTreeMap<String, String> {
    let mut fields = saved.fields.clone();
    fields.retain(|name, _| name.starts_with(PREFIX));
    fields
}
