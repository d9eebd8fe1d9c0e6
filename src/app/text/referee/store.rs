//! Each game has a file in the channel's folder, and leaves its PGN there when it ends.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    time::Duration,
};

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::{
    game::{HostedGame, StoredGame},
    news::RefereeFault,
};
use crate::{
    app::{
        Home,
        core::{home::FileError, kriegspiel::record_of},
    },
    formats,
    link::IrcAddress,
    pc::disk::Claim,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct GameFile<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

pub(super) struct GameStore {
    home: Home,
    folder: PathBuf,
    calendar: fn() -> DateTime,
    _claim: Claim,
}

impl GameStore {
    /// Nicks mean other people elsewhere, so each channel has a folder of its own.
    pub fn open(
        home: Home,
        address: &IrcAddress,
        calendar: fn() -> DateTime,
    ) -> Result<Self, RefereeFault> {
        let name = format!("{}{}", address.server.host, address.channel).to_lowercase();
        let name = name.replace(|c: char| !c.is_alphanumeric() && c != '.', "-");
        let folder = home.folder.join("referee").join(name);
        match home.disk.claim(&folder.join("referee")) {
            Ok(Some(claim)) => {
                home.disk.clear_drafts(&folder);
                Ok(Self { home, folder, calendar, _claim: claim })
            }
            Ok(None) => Err(RefereeFault::AlreadyRunning(folder)),
            Err(error) => Err(home.explain("write", &folder, &error).into()),
        }
    }

    /// Returns each game, or what is wrong with its file, which is then left as it is.
    pub fn load_all(&self) -> Result<Vec<Result<HostedGame, RefereeFault>>, FileError> {
        let entries = match self.home.disk.list(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(|error| self.home.explain("read", &self.folder, &error))?,
        };
        let files = entries.iter().filter(|entry| entry.path.extension() == Some("json".as_ref()));
        Ok(files.map(|entry| self.load(&entry.path)).collect())
    }

    fn load(&self, path: &Path) -> Result<HostedGame, RefereeFault> {
        let (text, name) = (self.home.read_text(path)?, self.home.name_of(path));
        let header = serde_json::from_str::<GameFile<()>>(&text);
        if header.is_ok_and(|header| header.version > VERSION) {
            return Err(RefereeFault::LaterVersion(name));
        }
        let file = serde_json::from_str::<GameFile<StoredGame>>(&text).ok();
        match file.and_then(|file| HostedGame::restore(file.content)) {
            Some(game) if self.path(&game, "json") == path => Ok(game),
            Some(_) => Err(RefereeFault::Misnamed(name)),
            None => Err(RefereeFault::Damaged(name)),
        }
    }

    pub fn save(&self, now: Duration, game: &HostedGame) -> Result<(), FileError> {
        let Some(content) = game.stored(now) else { return Ok(()) };
        let names = game.players().clone().map(|player| player.nick);
        if let Some(mut record) = record_of(game.end().game(), Some(&names)) {
            record.set_date((self.calendar)().date());
            self.home.write(&self.path(game, "pgn"), formats::to_pgn(&record).as_bytes())?;
        }
        let json = serde_json::json!(GameFile { version: VERSION, content });
        self.home.write(&self.path(game, "json"), format!("{json:#}\n").as_bytes())
    }

    /// A file that cannot be removed is only read again at the next start.
    pub fn remove(&self, game: &HostedGame) {
        let _ = self.home.disk.remove(&self.path(game, "json"));
    }

    fn path(&self, game: &HostedGame, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", game.end().id()))
    }
}
