//! All nodes share the door's files. No name of a file comes from a caller's text.
//!
//! | Under `door/` in the home | Holds |
//! |---|---|
//! | `members/KEY.toml` | A member's alias. The key is a hash of it. |
//! | `playing/WHITE-BLACK-ID.SAV` | A game in progress, named for its players' keys |
//! | `finished/WHITE-BLACK-ID.SAV` | A game that is over |

use std::{
    cmp::Reverse,
    fmt::Write,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use blake2::{Blake2s256, Digest};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::{
    app::core::{
        home::{FileError, Home},
        resumable::Resumable,
    },
    chess::{ByColor, Color, Game},
    conference::Charset,
    engine::Level,
    formats::sav::SavedGame,
    pc::disk::Claim,
    play::Snapshot,
};

const MEMBER_VERSION: u32 = 1;
const KEY_BYTES: usize = 12;
/// The computer's key is this and its level.
const COMPUTER: &str = "computer";
const TALK_FIELDS: ByColor<&str> = ByColor { white: "door.white-says", black: "door.black-says" };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub key: String,
    /// It has no control characters.
    pub alias: String,
}

impl Member {
    /// Letter case makes no difference.
    pub fn named(alias: &str) -> Self {
        let mut key = String::new();
        for byte in &Blake2s256::digest(alias.to_lowercase().as_bytes())[..KEY_BYTES] {
            let _ = write!(key, "{byte:02x}");
        }
        Self { key, alias: Charset::Utf8.fit(alias) }
    }

    pub fn computer(level: Level) -> Self {
        Self { key: format!("{COMPUTER}{level}"), alias: format!("Computer (level {level})") }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMember {
    version: u32,
    alias: String,
}

/// This is the name of a game's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameName {
    pub players: ByColor<String>,
    pub id: String,
}

impl GameName {
    pub fn side_of(&self, member: &Member) -> Option<Color> {
        self.players.as_ref().find(|key| **key == member.key)
    }

    /// Returns the computer's level, if it plays in this game.
    pub fn level(&self) -> Option<Level> {
        self.players.iter().find_map(|key| key.strip_prefix(COMPUTER)?.parse().ok())
    }

    fn of_file(path: &Path) -> Option<Self> {
        let stem = path.file_name()?.to_str()?.strip_suffix(".SAV")?;
        let mut parts = stem.splitn(3, '-').map(str::to_owned);
        let players = ByColor { white: parts.next()?, black: parts.next()? };
        Some(Self { players, id: parts.next()? })
    }

    fn file_name(&self) -> String {
        format!("{}-{}-{}.SAV", self.players.white, self.players.black, self.id)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    pub snapshot: Snapshot,
    /// This is what each player has last said.
    pub talk: ByColor<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Playing,
    Finished,
}

pub struct Store {
    home: Home,
    calendar: fn() -> DateTime,
}

impl Store {
    pub fn new(home: &Home, calendar: fn() -> DateTime) -> Self {
        Self { home: Home { folder: home.folder.join("door"), ..home.clone() }, calendar }
    }

    /// Registers a member for the length of a call. It gives `None` if they are on another node.
    pub fn admit(&self, member: &Member) -> Result<Option<Claim>, FileError> {
        let path = self.member_path(&member.key);
        let claim = self.claim(&path)?;
        if claim.is_some() && self.member(&member.key).as_ref() != Some(member) {
            let stored = StoredMember { version: MEMBER_VERSION, alias: member.alias.clone() };
            let text = toml::to_string(&stored).expect("a number and a string always serialize");
            self.home.write(&path, text.as_bytes())?;
        }
        Ok(claim)
    }

    /// One node at a time reads a game, changes it and writes it. The others get `None`.
    pub fn lock(&self) -> Result<Option<Claim>, FileError> {
        self.claim(&self.folder(Folder::Playing))
    }

    pub fn member(&self, key: &str) -> Option<Member> {
        let text = self.home.read_text(&self.member_path(key)).ok()?;
        let stored: StoredMember = toml::from_str(&text).ok()?;
        Some(Member { key: key.to_owned(), alias: Charset::Utf8.fit(&stored.alias) })
    }

    /// Returns the members, the newest first.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        let files = self.newest_first(&self.home.folder.join("members"));
        files.into_iter().filter_map(|path| self.member(path.file_stem()?.to_str()?))
    }

    /// Returns a folder's games, the one that changed last first.
    pub fn names(&self, folder: Folder) -> impl Iterator<Item = GameName> {
        let files = self.newest_first(&self.folder(folder));
        files.into_iter().filter_map(|path| GameName::of_file(&path))
    }

    /// Returns a member's games in progress.
    pub fn playing(&self, member: &Member) -> impl Iterator<Item = GameName> {
        self.names(Folder::Playing).filter(|name| name.side_of(member).is_some())
    }

    pub fn read(&self, name: &GameName) -> Result<StoredGame, FileError> {
        // A game only ever moves from the first folder to the second.
        let mut path = self.path(Folder::Playing, name);
        let bytes = self.home.read(&path).or_else(|error| {
            let finished = self.path(Folder::Finished, name);
            if self.home.has(&path) || !self.home.has(&finished) {
                return Err(error);
            }
            path = finished;
            self.home.read(&path)
        })?;
        let SavedGame { game, fields, .. } = SavedGame::read(&bytes)
            .map_err(|error| FileError::BadSave { name: self.home.name_of(&path), error })?;
        let snapshot = Snapshot::from_fields(game, &fields).map_err(|error| {
            self.home.explain(
                "read",
                &path,
                &io::Error::new(ErrorKind::InvalidData, error.to_string()),
            )
        })?;
        let talk = TALK_FIELDS.map(|field| fields.get(field).cloned().unwrap_or_default());
        Ok(StoredGame { snapshot, talk })
    }

    pub fn write(&self, name: &GameName, game: &StoredGame) -> Result<(), FileError> {
        let now = (self.calendar)();
        let blank = SavedGame::new(Game::default(), Color::White, now);
        let mut saved = Resumable::put_aside(game.snapshot.clone(), now, &blank).to_save();
        for side in Color::ALL {
            if !game.talk[side].is_empty() {
                saved.fields.insert(TALK_FIELDS[side].to_owned(), game.talk[side].clone());
            }
        }
        let (playing, bytes) = (self.path(Folder::Playing, name), saved.write());
        // The end is written in place first, so that a kill cannot leave the game going on.
        self.home.write(&playing, &bytes)?;
        if game.snapshot.is_over() {
            self.home.write(&self.path(Folder::Finished, name), &bytes)?;
            self.home
                .disk
                .remove(&playing)
                .map_err(|it| self.home.explain("remove", &playing, &it))?;
        }
        Ok(())
    }

    fn claim(&self, path: &Path) -> Result<Option<Claim>, FileError> {
        self.home.disk.claim(path).map_err(|error| self.home.explain("lock", path, &error))
    }

    fn newest_first(&self, folder: &Path) -> Vec<PathBuf> {
        let mut files = self.home.disk.list(folder).unwrap_or_default();
        files.sort_by_key(|file| Reverse(file.modified));
        files.into_iter().map(|file| file.path).collect()
    }

    fn member_path(&self, key: &str) -> PathBuf {
        self.home.folder.join("members").join(format!("{key}.toml"))
    }

    fn folder(&self, folder: Folder) -> PathBuf {
        self.home.folder.join(if folder == Folder::Playing { "playing" } else { "finished" })
    }

    fn path(&self, folder: Folder, name: &GameName) -> PathBuf {
        self.folder(folder).join(name.file_name())
    }
}
