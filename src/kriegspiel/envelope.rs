//! The envelope is the outside of a `.ksg` file, which can be read without a key. It is text, to
//! survive any mail.

use base64::{Engine, prelude::BASE64_STANDARD};
use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};

use super::{
    Entropy, KsgError, Rules,
    keys::{KsgKey, Lock},
};
use crate::chess::Color;

pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Only a live game and a message need version 2, so the others still open in the first release.
pub(super) const VERSION: u64 = 2;
/// The body is padded to a multiple of this, lest its size count the opponent's failed tries.
const PADDED_BYTES: usize = 16 << 10;
const OPENING: &str = "CCHESS Kriegspiel game, version ";
const CLOSING: &str = "End of the game file.";
/// This makes 64 letters of Base64.
const LINE_BYTES: usize = 48;
const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// This says how the game gets from one player to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Passing {
    OneMachine,
    ByFile,
    Line,
    Computer,
}

impl Passing {
    /// A live game has one player at this machine, and its file stays here.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Line | Self::Computer)
    }
}

/// The file of a live game tells this without being opened.
pub struct LiveSummary {
    pub id: String,
    pub rules: Rules,
    pub passing: Passing,
    pub plies: usize,
    /// The game is over, and nothing more needs to pass over the line.
    pub is_settled: bool,
    /// These are White and Black.
    pub players: [String; 2],
}

/// The header holds only what both players know.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub id: String,
    pub rules: Rules,
    pub passing: Passing,
    pub plies: usize,
    pub over: bool,
    pub white: Lock,
    pub black: Lock,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<[String; 2]>,
}

impl Header {
    pub fn lock(&self, side: Color) -> &Lock {
        side.fold_wb(&self.white, &self.black)
    }
}

#[derive(Clone)]
pub struct Envelope {
    header: Header,
    /// This is the header as it stands in the file, which is what the seal vouches for.
    header_json: Vec<u8>,
    sealed: Vec<u8>,
}

impl Envelope {
    pub(super) fn seal(
        header: Header,
        mut body: Vec<u8>,
        key: KsgKey,
        entropy: &mut Entropy,
    ) -> Self {
        let header_json = serde_json::to_vec(&header).expect("plain data always has a JSON form");
        body.resize(body.len().next_multiple_of(PADDED_BYTES), b' ');
        Self { sealed: key.seal(&body, &header_json, entropy), header, header_json }
    }

    /// Returns the whole file of a live game, whose body is JSON. Its key is in the open.
    pub fn write_live(
        summary: LiveSummary,
        body: Vec<u8>,
        entropy: &mut Entropy,
    ) -> Result<Vec<u8>, KsgError> {
        let LiveSummary { id, rules, passing, plies, is_settled: over, players } = summary;
        let key = KsgKey(entropy.draw());
        let (white, black) = (Lock::Open(key), Lock::Open(key));
        let header =
            Header { id, rules, passing, plies, over, white, black, players: Some(players) };
        Self::seal(header, body, key, entropy).write(VERSION)
    }

    pub fn live_body(&self) -> Result<Vec<u8>, KsgError> {
        let Lock::Open(key) = self.header.white else { return Err(KsgError::Damaged) };
        self.open(key).ok_or(KsgError::Damaged)
    }

    pub fn players(&self) -> Option<&[String; 2]> {
        self.header.players.as_ref()
    }

    /// Returns `None` for an empty file, which is a new game.
    pub fn read(file: &[u8]) -> Result<Option<Self>, KsgError> {
        if file.len() > MAX_FILE_BYTES {
            return Err(KsgError::TooLarge);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let blank = |letter: char| letter.is_whitespace() || letter == '\u{1a}';
        let words: Vec<_> = text.split(blank).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            return Ok(None);
        }
        let payload = unwrap(&words.join(" "))?;
        let (content, sum) = payload.split_last_chunk().ok_or(KsgError::Damaged)?;
        // Without this, a damaged lock would pass for a wrong password.
        if CRC.checksum(content) != u32::from_le_bytes(*sum) {
            return Err(KsgError::Damaged);
        }
        let end = memchr::memchr(b'\n', content).ok_or(KsgError::Damaged)?;
        Ok(Some(Self {
            header: serde_json::from_slice(&content[..end]).or(Err(KsgError::Damaged))?,
            header_json: content[..end].to_vec(),
            sealed: content[end + 1..].to_vec(),
        }))
    }

    pub(super) fn write(&self, version: u64) -> Result<Vec<u8>, KsgError> {
        let mut payload = [&self.header_json[..], b"\n", &self.sealed].concat();
        payload.extend(CRC.checksum(&payload).to_le_bytes());
        let lines = payload.chunks(LINE_BYTES).map(|line| BASE64_STANDARD.encode(line) + "\n");

        let text = format!("{OPENING}{version}\n{}{CLOSING}\n", lines.collect::<String>());
        if text.len() > MAX_FILE_BYTES { Err(KsgError::TooLarge) } else { Ok(text.into_bytes()) }
    }

    pub(super) fn header(&self) -> &Header {
        &self.header
    }

    /// Returns the body, unless it or the header has been changed since it was sealed.
    pub(super) fn open(&self, key: KsgKey) -> Option<Vec<u8>> {
        key.open(&self.sealed, &self.header_json)
    }

    pub fn id(&self) -> &str {
        &self.header.id
    }

    pub fn rules(&self) -> Rules {
        self.header.rules
    }

    pub fn passing(&self) -> Passing {
        self.header.passing
    }

    pub fn plies(&self) -> usize {
        self.header.plies
    }

    /// Returns `None` once the game is over.
    pub fn turn(&self) -> Option<Color> {
        (!self.header.over).then_some(Color::from_white(self.header.plies.is_multiple_of(2)))
    }

    pub fn has_password(&self, side: Color) -> bool {
        self.header.lock(side).has_password()
    }
}

/// Returns the bytes between the opening and the closing line. Whatever a mail adds around them is ignored.
fn unwrap(text: &str) -> Result<Vec<u8>, KsgError> {
    let Some((_, rest)) = text.split_once(OPENING) else {
        return Err(if OPENING.starts_with(text) {
            KsgError::Cut
        } else if text.contains(CLOSING) {
            KsgError::Damaged
        } else {
            KsgError::NotAGame
        });
    };
    let (version, rest) = rest.split_once(' ').ok_or(KsgError::Cut)?;
    match version.parse() {
        Ok(1..=VERSION) => {}
        Ok(later) if later > VERSION => return Err(KsgError::Later(later)),
        _ => return Err(KsgError::Damaged),
    }
    let (letters, _) = rest.split_once(CLOSING).ok_or(KsgError::Cut)?;
    BASE64_STANDARD.decode(letters.replace(' ', "")).or(Err(KsgError::Damaged))
}
