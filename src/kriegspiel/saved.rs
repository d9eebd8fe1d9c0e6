//! Inside a `.ksg` file is a game with its key and its locks.

use serde::{Deserialize, Serialize};

use super::{
    Entropy, Envelope, KsgError, Passing, RefereedGame, Rules,
    envelope::{Header, VERSION},
    keys::{KsgKey, Lock},
    message::FileMessage,
};
use crate::chess::{Board, ByColor, Color, Square};

#[derive(Serialize, Deserialize)]
struct Body {
    /// This has one word for each act. The calls follow from them.
    acts: String,
    /// These are White's and Black's, each as the board field of a FEN.
    guesses: [String; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    messages: Vec<FileMessage>,
    /// Only a player's own copy has these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    held: Vec<FileMessage>,
}

impl Body {
    fn of(record: &RefereedGame) -> Self {
        let acts: Vec<_> = record.acts().map(|act| act.to_string()).collect();
        let guesses = [Color::White, Color::Black].map(|side| record.guesses(side).to_string());
        let (messages, held) = (record.messages().to_vec(), record.held_messages().to_vec());
        Self { acts: acts.join(" "), guesses, messages, held }
    }

    fn replay(&self, rules: Rules) -> Option<RefereedGame> {
        let mut record = RefereedGame::new(rules);
        for word in self.acts.split_whitespace() {
            record.act(word.parse().ok()?).ok()?;
        }
        for (side, guesses) in [Color::White, Color::Black].into_iter().zip(&self.guesses) {
            for (square, piece) in guesses.parse::<Board>().ok()? {
                record.guess(side, square, Some(piece.role)).ok()?;
            }
        }
        for message in &self.messages {
            record.keep_message(FileMessage::new(message.after, message.by(), &message.text)?);
        }
        for message in &self.held {
            record.hold_message(&FileMessage::new(message.after, message.by(), &message.text)?);
        }
        Some(record)
    }
}

#[derive(Clone)]
pub struct KriegspielFile {
    record: RefereedGame,
    id: String,
    key: KsgKey,
    passing: Passing,
    locks: ByColor<Lock>,
}

impl KriegspielFile {
    pub fn new(rules: Rules, passing: Passing, entropy: &mut Entropy) -> Self {
        let key = KsgKey(entropy.draw());
        Self {
            record: RefereedGame::new(rules),
            id: format!("{:032x}", u128::from_le_bytes(entropy.draw())),
            key,
            passing,
            locks: ByColor::new_with(|_| Lock::Open(key)),
        }
    }

    /// Opens the game by that side's lock, which is slow if it has a password.
    pub fn open(envelope: &Envelope, side: Color, password: &str) -> Result<Self, KsgError> {
        let header = envelope.header();
        Self::open_with(envelope, header.lock(side).open(password)?)
    }

    /// Opens another state of this game, with no need of a password. Any other file gives `None`.
    pub fn open_other_state(&self, envelope: &Envelope) -> Option<Self> {
        if envelope.id() == self.id { Self::open_with(envelope, self.key).ok() } else { None }
    }

    /// Returns the later of two states of the game, or `None` if neither leads to the other. What
    /// that side has guessed and written in this one is kept, and so is every password.
    pub fn joined_with(&self, other: &Self, side: Color) -> Option<Self> {
        let (ours, theirs) = (&self.record, &other.record);
        if ours.acts().zip(theirs.acts()).any(|(one, another)| one != another) {
            return None;
        }
        let (earlier, later) =
            if theirs.acts().count() < ours.acts().count() { (other, self) } else { (self, other) };
        let mut joined = later.clone();
        for color in Color::ALL {
            if !joined.locks[color].has_password() {
                joined.locks[color] = earlier.locks[color].clone();
            }
        }
        for message in earlier.record.messages() {
            if !joined.record.messages().contains(message) {
                joined.record.keep_message(message.clone());
            }
        }
        // A side that has gone on from this state did so with its guesses and messages in hand.
        if joined.record.acts_of(side) == ours.acts_of(side) {
            for square in Square::ALL {
                // This fails only where one of that side's own pieces has come to stand.
                let _ = joined.record.guess(side, square, ours.guesses(side).role_at(square));
            }
            for message in ours.held_messages() {
                joined.record.hold_message(message);
            }
        }
        Some(joined)
    }

    fn open_with(envelope: &Envelope, key: KsgKey) -> Result<Self, KsgError> {
        let header = envelope.header();
        let body = envelope.open(key).ok_or(KsgError::Damaged)?;
        let body: Body = serde_json::from_slice(&body).or(Err(KsgError::Damaged))?;
        let record = body.replay(header.rules).ok_or(KsgError::Damaged)?;
        if record.plies() != header.plies || record.outcome().is_some() != header.over {
            return Err(KsgError::Damaged);
        }
        let locks = ByColor::new_with(|side| header.lock(side).clone());
        Ok(Self { record, id: header.id.clone(), key, passing: header.passing, locks })
    }

    /// Returns the game as the opponent is to get it.
    pub fn without_held_messages(&self) -> Self {
        let mut game = self.clone();
        game.record.drop_held_messages();
        game
    }

    pub fn record(&self) -> &RefereedGame {
        &self.record
    }

    pub fn record_mut(&mut self) -> &mut RefereedGame {
        &mut self.record
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub(super) fn key(&self) -> KsgKey {
        self.key
    }

    pub fn passing(&self) -> Passing {
        self.passing
    }

    /// This is as slow as opening the game.
    pub fn is_password_of(&self, side: Color, password: &str) -> bool {
        self.locks[side].has_password() && self.locks[side].open(password).is_ok()
    }

    /// This is slow on purpose.
    pub fn set_password(
        &mut self,
        side: Color,
        password: &str,
        entropy: &mut Entropy,
    ) -> Result<(), KsgError> {
        self.locks[side] = Lock::new(self.key, password, entropy)?;
        Ok(())
    }

    /// Returns the whole file. A finished game has no secrets, and needs no password.
    pub fn write(&self, entropy: &mut Entropy) -> Result<Vec<u8>, KsgError> {
        let over = self.record.outcome().is_some();
        let lock = |side| if over { Lock::Open(self.key) } else { self.locks[side].clone() };
        let header = Header {
            id: self.id.clone(),
            rules: self.record.rules(),
            passing: self.passing,
            plies: self.record.plies(),
            over,
            white: lock(Color::White),
            black: lock(Color::Black),
            players: None,
        };
        let body = serde_json::to_vec(&Body::of(&self.record));
        let body = body.expect("plain data always has a JSON form");
        let is_plain = self.record.messages().is_empty() && self.record.held_messages().is_empty();
        let version = if is_plain { 1 } else { VERSION };
        Envelope::seal(header, body, self.key, entropy).write(version)
    }
}
