//! This module has the check on each line of checked play, and the digits that its numbers are
//! written in.

use std::{fmt, str::FromStr};

use crc::{CRC_32_ISO_HDLC, Crc};

use super::{GameId, Speaker, text::MARK};
use crate::chess::Color;

/// No call or packet is longer, from `CHESS:` on, so that no service wraps it.
pub const MAX_SEALED: usize = 40;

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const CHECK_DIGITS: usize = 6;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A key is what a check covers beside the line itself. It is not sent, and it is no secret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SealKey(String);

impl SealKey {
    /// Makes the key of one side of one game, so that neither an echo nor another game's line
    /// passes.
    pub fn of_game(id: GameId, sender: Color) -> Self {
        Self(format!("{id}{}", color_letter(sender)))
    }

    /// Makes the key of a sender who writes their own ID, so that damage to that is noticed too.
    pub fn of_sender(id: &str) -> Self {
        Self(id.chars().filter(char::is_ascii).collect::<String>().to_ascii_uppercase())
    }

    /// Returns the whole line for these words.
    pub fn seal(&self, words: &str) -> String {
        format!("{MARK} {words} {}", self.check(words))
    }

    /// Returns the words of what follows `CHESS:`, if the check is right.
    pub(super) fn open<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let mut words: Vec<_> = text.split_whitespace().collect();
        (words.pop()? == self.check(&words.join(" "))).then_some(words)
    }

    /// Opens a call. Whether a service or the sender wrote the ID does not show, so each is tried.
    pub fn open_call<'a>(text: &'a str, speaker: Option<&Speaker>) -> Option<Vec<&'a str>> {
        let names =
            speaker.into_iter().flat_map(|speaker| speaker.id.iter().chain(&speaker.handle));
        let mut keys = names.map(|name| Self::of_sender(name)).chain([Self::default()]);
        keys.find_map(|key| key.open(text))
    }

    fn check(&self, words: &str) -> String {
        digits(CRC.checksum(format!("{} {words}", self.0).as_bytes()).into(), CHECK_DIGITS)
    }
}

pub(super) fn looks_sealed(text: &str) -> bool {
    let parts = text.split_once([' ', '/']).zip(text.rsplit_once(' '));
    parts.is_some_and(|((word, _), (_, check))| {
        word.bytes().all(|byte| byte.is_ascii_uppercase())
            && check.len() == CHECK_DIGITS
            && number(check).is_some()
    })
}

/// A digest is the low 24 bits of a text's CRC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    pub(super) const LENGTH: usize = 4;

    pub fn of(text: &str) -> Self {
        Self(u64::from(CRC.checksum(text.as_bytes())) & 0xff_ffff)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&digits(self.0, Self::LENGTH))
    }
}

impl FromStr for Digest {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if text.len() != Self::LENGTH {
            return Err(());
        }
        number(text).map(Self).ok_or(())
    }
}

/// Writes a number in base 64, padded with zeros to `width`.
pub fn digits(value: u64, width: usize) -> String {
    let needed = (u64::BITS - value.leading_zeros()).div_ceil(6) as usize;
    let digit = |place: usize| char::from(DIGITS[(value >> (6 * place)) as usize % 64]);
    (0..needed.max(width)).rev().map(digit).collect()
}

pub fn number(text: &str) -> Option<u64> {
    let value = |byte: u8| DIGITS.iter().position(|digit| *digit == byte);
    if !(1..=CHECK_DIGITS).contains(&text.len()) {
        return None;
    }
    text.bytes().try_fold(0, |sum, byte| Some(sum * 64 + value(byte)? as u64))
}

pub fn color_letter(color: Color) -> char {
    color.fold_wb('W', 'B')
}
