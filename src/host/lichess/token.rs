//! The token is the secret that stands for the user's account, and a file keeps it.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::origin::Origin;
use crate::{
    formats,
    host::disk::{Draft, RealDisk},
    pc::disk::Disk,
};

const FILE: &str = "LICHESS.TOK";
const VERSION: u32 = 1;
const LONGEST_TOKEN: usize = 1024;

/// It has neither `Debug` nor `Display`, so that it cannot slip into a message.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct AccessToken(String);

#[derive(Debug, thiserror::Error)]
#[error("a token has only letters, digits and underscores")]
pub struct NotAToken;

impl TryFrom<String> for AccessToken {
    type Error = NotAToken;

    fn try_from(text: String) -> Result<Self, NotAToken> {
        let text = text.trim();
        let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if plain && (1..=LONGEST_TOKEN).contains(&text.len()) {
            Ok(Self(text.to_owned()))
        } else {
            Err(NotAToken)
        }
    }
}

impl AccessToken {
    /// Returns the value of the `Authorization` header.
    pub fn bearer(&self) -> String {
        format!("Bearer {}", self.0)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TokenFileError {
    #[error("Cannot read {FILE}: {0}.")]
    Read(io::Error),
    #[error("Cannot write {FILE}: {0}.")]
    Write(io::Error),
    /// The parser's own message would quote the file.
    #[error("{FILE} is damaged. Logging in again replaces it.")]
    Damaged,
    #[error("{FILE} is from a later version of CCHESS. Remove it, and log in again.")]
    TooNew,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    /// Each stands under the server that gave it.
    tokens: BTreeMap<String, AccessToken>,
}

/// This is one server's entry in the file of tokens.
pub struct TokenFile {
    path: PathBuf,
    server: String,
}

impl TokenFile {
    pub fn new(home: &Path, server: &Origin) -> Self {
        Self { path: home.join(FILE), server: server.to_string() }
    }

    pub fn load(&self) -> Result<Option<AccessToken>, TokenFileError> {
        Ok(self.read()?.remove(&self.server))
    }

    pub fn store(&self, token: &AccessToken) -> Result<(), TokenFileError> {
        let mut tokens = match self.read() {
            Err(TokenFileError::Damaged) => BTreeMap::new(),
            tokens => tokens?,
        };
        tokens.insert(self.server.clone(), token.clone());
        self.write(tokens).map_err(TokenFileError::Write)
    }

    pub fn forget(&self) -> Result<(), TokenFileError> {
        let mut tokens = self.read()?;
        match tokens.remove(&self.server) {
            Some(_) => self.write(tokens).map_err(TokenFileError::Write),
            None => Ok(()),
        }
    }

    fn read(&self) -> Result<BTreeMap<String, AccessToken>, TokenFileError> {
        let text = match RealDisk.read(&self.path) {
            Ok(bytes) => formats::text::decode(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
            Err(error) => return Err(TokenFileError::Read(error)),
        };
        let header: Header = toml::from_str(&text).map_err(|_| TokenFileError::Damaged)?;
        if header.version > VERSION {
            return Err(TokenFileError::TooNew);
        }
        let contents: Contents = toml::from_str(&text).map_err(|_| TokenFileError::Damaged)?;
        Ok(contents.tokens)
    }

    fn write(&self, tokens: BTreeMap<String, AccessToken>) -> io::Result<()> {
        if tokens.is_empty() {
            return fs::remove_file(&self.path);
        }
        let contents = Contents { version: VERSION, tokens };
        let text = toml::to_string(&contents).map_err(io::Error::other)?;
        let mut draft = Draft::private_beside(&self.path)?;
        draft.write_all(text.as_bytes())?;
        draft.finish(&self.path, true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../../tests/fixtures/lichess-v1.tok");

    fn entry(home: &Path, server: &str) -> TokenFile {
        TokenFile::new(home, &Origin::parse(server).unwrap())
    }

    fn bearer(file: &TokenFile) -> Option<String> {
        file.load().unwrap().map(|token| token.bearer())
    }

    #[test]
    fn each_server_has_its_own_token() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(FILE), FIXTURE).unwrap();
        let first = entry(home.path(), "https://lichess.example");
        let second = entry(home.path(), "https://lichess.example:8443");
        assert_eq!(bearer(&second), None);

        second.store(&AccessToken::try_from("second".to_owned()).unwrap()).unwrap();
        assert_eq!(bearer(&first).unwrap(), "Bearer not_a_real_token");
        first.forget().unwrap();
        assert_eq!((bearer(&first), bearer(&second).unwrap()), (None, "Bearer second".into()));
        second.forget().unwrap();
        assert!(!home.path().join(FILE).exists());
    }

    #[test]
    fn the_file_reads_as_an_editor_may_save_it() {
        let home = tempfile::tempdir().unwrap();
        let windows = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.as_bytes(), &wide, FIXTURE.trim_end().as_bytes()] {
            fs::write(home.path().join(FILE), bytes).unwrap();
            assert!(bearer(&entry(home.path(), "https://lichess.example")).is_some());
        }
    }

    #[test]
    fn a_damaged_file_is_replaced_and_a_later_one_is_left() {
        let home = tempfile::tempdir().unwrap();
        let file = entry(home.path(), "https://lichess.example");
        let token = AccessToken::try_from("new".to_owned()).unwrap();

        fs::write(&file.path, FIXTURE.trim_end().trim_end_matches('"')).unwrap();
        assert!(matches!(file.load(), Err(TokenFileError::Damaged)));
        file.store(&token).unwrap();
        assert_eq!(bearer(&file).unwrap(), "Bearer new");

        fs::write(&file.path, "version = 2").unwrap();
        assert!(matches!(file.store(&token), Err(TokenFileError::TooNew)));
        assert_eq!(fs::read_to_string(&file.path).unwrap(), "version = 2");
    }
}
