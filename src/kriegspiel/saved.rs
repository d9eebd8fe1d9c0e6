//! A game with its key and its locks: the inside of a `.ksg` file.

use serde::{Deserialize, Serialize};

use super::{
    Entropy, Envelope, FileError, Passing, Record, Rules,
    envelope::Header,
    keys::{Key, Lock},
};
use crate::chess::{Board, ByColor, Color};

/// The body is padded to a multiple of this, lest its size count the opponent's failed tries.
const PADDED_BYTES: usize = 16 << 10;

#[derive(Serialize, Deserialize)]
struct Body {
    /// One word for each act. The calls follow from them.
    acts: String,
    /// White's and Black's, each as the board field of a FEN.
    guesses: [String; 2],
}

impl Body {
    fn of(record: &Record) -> Self {
        let acts: Vec<_> = record.entries.iter().map(|(act, _)| act.to_string()).collect();
        let guesses = [Color::White, Color::Black].map(|side| record.guesses[side].to_string());
        Self { acts: acts.join(" "), guesses }
    }

    fn replay(&self, rules: Rules) -> Option<Record> {
        let mut record = Record::new(rules);
        for word in self.acts.split_whitespace() {
            record.act(word.parse().ok()?).ok()?;
        }
        for (side, guesses) in [Color::White, Color::Black].into_iter().zip(&self.guesses) {
            for (square, piece) in guesses.parse::<Board>().ok()? {
                record.guess(side, square, Some(piece.role)).ok()?;
            }
        }
        Some(record)
    }
}

#[derive(Clone)]
pub struct SavedGame {
    pub record: Record,
    pub(super) id: String,
    pub(super) key: Key,
    passing: Passing,
    locks: ByColor<Lock>,
}

impl SavedGame {
    pub fn new(rules: Rules, passing: Passing, entropy: &mut Entropy) -> Self {
        let key = Key(entropy.draw());
        Self {
            record: Record::new(rules),
            id: format!("{:032x}", u128::from_le_bytes(entropy.draw())),
            key,
            passing,
            locks: ByColor::new_with(|_| Lock::Open(key)),
        }
    }

    /// Opens the game by that side's lock, which is slow if it has a password.
    pub fn open(envelope: &Envelope, side: Color, password: &str) -> Result<Self, FileError> {
        let header = &envelope.header;
        let key = header.lock(side).open(password)?;
        let record = key
            .open(&envelope.sealed, &envelope.header_json)
            .and_then(|body| serde_json::from_slice::<Body>(&body).ok()?.replay(header.rules))
            .filter(|record| record.plies() == header.plies)
            .filter(|record| record.outcome().is_some() == header.over)
            .ok_or(FileError::Damaged)?;
        let locks = ByColor::new_with(|side| header.lock(side).clone());
        Ok(Self { record, id: header.id.clone(), key, passing: header.passing, locks })
    }

    pub fn passing(&self) -> Passing {
        self.passing
    }

    /// Slow on purpose.
    pub fn set_password(
        &mut self,
        side: Color,
        password: &str,
        entropy: &mut Entropy,
    ) -> Result<(), FileError> {
        self.locks[side] = Lock::new(self.key, password, entropy)?;
        Ok(())
    }

    /// The whole file. A finished game has no secrets, and needs no password.
    pub fn write(&self, entropy: &mut Entropy) -> Result<Vec<u8>, FileError> {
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
        };
        let header_json = json(&header);
        let mut body = json(&Body::of(&self.record));
        body.resize(body.len().next_multiple_of(PADDED_BYTES), b' ');
        let sealed = self.key.seal(&body, &header_json, entropy);
        Envelope { header, header_json, sealed }.write()
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data always has a JSON form")
}
