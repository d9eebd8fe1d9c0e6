//! Lichess sends this JSON. Fields and kinds of message that we do not use are passed over.

use serde::{Deserialize, de::DeserializeOwned};

use super::names::Name;
use crate::{chess::Color, conference::Charset};

const LONGEST_TEXT: usize = 300;

/// Returns a stranger's or the server's words, on one line and with no control characters.
pub fn plain(text: &str) -> String {
    Charset::Utf8.fit(text).chars().take(LONGEST_TEXT).collect()
}

/// Reads one line or reply. What does not fit is logged without its text, and dropped.
pub fn parse<T: DeserializeOwned>(text: &str) -> Option<T> {
    match serde_json::from_str(text) {
        Ok(message) => Some(message),
        Err(error) => {
            log::debug!("lichess: {} bytes are dropped: {:?}", text.len(), error.classify());
            None
        }
    }
}

#[derive(Debug, Deserialize)]
pub struct Identity {
    pub username: Name,
}

#[derive(Debug, Deserialize)]
pub struct ErrorReply {
    pub error: String,
}

/// A new challenge or a new game against the computer is answered with this.
#[derive(Debug, Deserialize)]
pub struct Created {
    pub id: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
    Random,
}

impl Side {
    pub fn color(self) -> Option<Color> {
        match self {
            Self::White => Some(Color::White),
            Self::Black => Some(Color::Black),
            Self::Random => None,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Variant {
    pub key: String,
    pub name: String,
}

impl Variant {
    pub fn is_chess(&self) -> bool {
        is_chess(&self.key)
    }

    /// Returns its name, unless it is ordinary chess.
    pub fn unplayable(&self) -> Option<String> {
        (!self.is_chess()).then(|| plain(&self.name))
    }
}

pub fn is_chess(variant_key: &str) -> bool {
    matches!(variant_key, "standard" | "fromPosition")
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Compatibility {
    /// This says whether the Board API may play the game.
    pub board: Option<bool>,
}

/// This is a line of the account's event stream.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum AccountLine {
    GameStart {
        game: GameSummary,
    },
    GameFinish {
        game: GameSummary,
    },
    Challenge {
        challenge: ChallengeInfo,
        #[serde(default)]
        compat: Compatibility,
    },
    ChallengeCanceled {
        challenge: ChallengeInfo,
    },
    ChallengeDeclined {
        challenge: ChallengeInfo,
    },
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    pub game_id: Name,
    pub color: Option<Side>,
    pub variant: Option<Variant>,
    pub speed: Option<String>,
    pub opponent: Option<Opponent>,
    #[serde(default)]
    pub rated: bool,
    #[serde(default)]
    pub is_my_turn: bool,
    pub rating: Option<i32>,
    pub rating_diff: Option<i32>,
    #[serde(default)]
    pub compat: Compatibility,
}

impl GameSummary {
    pub fn has_clock(&self) -> bool {
        self.speed.as_deref() != Some("correspondence")
    }

    pub fn variant_name(&self) -> Option<String> {
        self.variant.as_ref()?.unplayable()
    }

    pub fn is_playable(&self) -> bool {
        self.variant_name().is_none() && self.compat.board != Some(false)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Opponent {
    pub username: String,
    pub rating: Option<u16>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChallengeInfo {
    pub id: Name,
    pub challenger: Option<User>,
    pub dest_user: Option<User>,
    pub variant: Variant,
    pub rated: bool,
    pub time_control: ChallengeClock,
    /// This is the challenger's colour.
    pub color: Side,
    pub decline_reason: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct User {
    pub name: String,
    pub rating: Option<u16>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ChallengeClock {
    /// Both are in seconds.
    Clock {
        limit: u32,
        increment: u32,
    },
    Correspondence {
        days_per_turn: u8,
    },
    Unlimited,
}

/// This is a line of the stream of a game that we play.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GameLine {
    GameFull(Box<GameFull>),
    GameState(GameUpdate),
    ChatLine {
        room: String,
        username: String,
        text: String,
    },
    OpponentGone {
        gone: bool,
        claim_win_in_seconds: Option<u32>,
    },
    #[serde(other)]
    Other,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameFull {
    pub variant: Variant,
    /// This is in milliseconds.
    pub clock: Option<Clock>,
    pub days_per_turn: Option<u8>,
    pub rated: bool,
    pub white: PlayerInfo,
    pub black: PlayerInfo,
    pub initial_fen: Option<String>,
    pub state: GameUpdate,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Clock {
    pub initial: u32,
    pub increment: u32,
}

/// Players see a `name`, and spectators a `user`. The computer has only a level.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerInfo {
    pub name: Option<String>,
    pub user: Option<User>,
    pub ai_level: Option<u8>,
    pub rating: Option<u16>,
}

#[derive(Debug, Deserialize)]
pub struct GameUpdate {
    /// This is the whole game, in UCI's notation.
    pub moves: String,
    /// This is in milliseconds.
    pub wtime: i64,
    pub btime: i64,
    pub status: String,
    pub winner: Option<Side>,
    #[serde(default)]
    pub wdraw: bool,
    #[serde(default)]
    pub bdraw: bool,
    #[serde(default)]
    pub wtakeback: bool,
    #[serde(default)]
    pub btakeback: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct ChatEntry {
    pub user: String,
    pub text: String,
}

/// This is a user's latest game, as a spectator downloads it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ExportedGame {
    pub id: Name,
    pub variant: String,
    pub rated: bool,
    pub players: Players,
    pub initial_fen: Option<String>,
    /// These are in standard algebraic notation.
    #[serde(default)]
    pub moves: String,
    /// This is in seconds.
    pub clock: Option<Clock>,
    pub days_per_turn: Option<u8>,
    pub status: String,
    pub winner: Option<Side>,
}

#[derive(Debug, Deserialize)]
pub struct Players {
    pub white: PlayerInfo,
    pub black: PlayerInfo,
}

/// This is a line of a spectator's stream of one game.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum SpectatorLine {
    Description { status: NamedStatus, winner: Option<Side> },
    Frame(TvPosition),
}

#[derive(Debug, Deserialize)]
pub struct NamedStatus {
    pub name: String,
}

/// A frame is a position with the clocks in seconds. Its last move is not sound UCI, so we do not
/// read it.
#[derive(Debug, Deserialize)]
pub struct TvPosition {
    pub fen: String,
    /// A description of the game has a FEN too, but only it has an ID.
    pub id: Option<Name>,
    pub wc: Option<u32>,
    pub bc: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "t", content = "d", rename_all = "camelCase")]
pub enum TvLine {
    Featured { id: Name, players: Vec<TvPlayer>, fen: String },
    Fen(TvPosition),
}

#[derive(Debug, Deserialize)]
pub struct TvPlayer {
    pub color: Side,
    pub seconds: Option<u32>,
    #[serde(flatten)]
    pub player: PlayerInfo,
}
