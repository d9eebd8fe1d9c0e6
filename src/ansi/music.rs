//! ANSI music is the language of BASIC's `PLAY` statement, between `ESC [ M` and Ctrl-N.

use std::{iter::Peekable, str::Bytes};

use super::parser::AnsiToken;

/// This ends the music.
pub const SHIFT_OUT: char = '\x0E';
/// A longer text is not taken for music.
pub const MAX_MUSIC_CHARS: usize = 4096;
const LONGEST_NOTE_MS: f64 = 10_000.0;
/// BASIC has seven octaves, and the A of its octave 2 is at 440 Hz.
const HIGHEST_OCTAVE: u32 = 6;
const CONCERT_A: f64 = 2.0 * 12.0 + 9.0;

/// A note is a pitch in hertz, or 0 for a rest, and a length in milliseconds.
pub type MusicNote = (u16, u32);

/// Returns the last character of a sequence after which music may follow. Terminals differ in it.
pub fn introducer(token: AnsiToken) -> Option<char> {
    match token {
        AnsiToken::Sequence(parameters, last @ ('M' | 'N' | '|'))
            if parameters.mark().is_none() && parameters.all() == [0] =>
        {
            Some(last)
        }
        _ => None,
    }
}

pub fn can_be_music(next: char) -> bool {
    next.is_ascii_digit() || "ABCDEFGLMNOPST#+-.<>; ".contains(next.to_ascii_uppercase())
}

/// What one tune sets holds for the next, as in BASIC.
#[derive(Clone, Copy, Debug)]
pub struct MusicPlayer {
    octave: u32,
    /// It is 1 for a whole note, and 4 for a quarter.
    length: u32,
    quarters_a_minute: u32,
    /// A note sounds for this share of its time.
    sustain: f64,
}

impl Default for MusicPlayer {
    fn default() -> Self {
        Self { octave: 4, length: 4, quarters_a_minute: 120, sustain: 7.0 / 8.0 }
    }
}

impl MusicPlayer {
    pub fn play(&mut self, introducer: char, text: &str) -> Vec<MusicNote> {
        let mut text = text.to_ascii_uppercase().replace(' ', "");
        // The M of the sequence is also the M of a first MF, MB, ML, MN or MS.
        let begins_with_mode = match text.as_bytes() {
            [b'F' | b'B' | b'S', ..] => true,
            [b'L' | b'N', next, ..] => !next.is_ascii_digit(),
            _ => false,
        };
        if introducer == 'M' && begins_with_mode {
            text.insert(0, 'M');
        }
        let mut notes = Vec::new();
        let mut rest = text.bytes().peekable();
        while let Some(command) = rest.next() {
            self.obey(command, &mut rest, &mut notes);
        }
        notes
    }

    fn obey(&mut self, command: u8, rest: &mut Peekable<Bytes>, notes: &mut Vec<MusicNote>) {
        match command {
            b'A'..=b'G' => {
                let natural = [9, 11, 0, 2, 4, 5, 7][usize::from(command - b'A')];
                let accidental = match rest.next_if(|next| b"#+-".contains(next)) {
                    Some(b'-') => -1,
                    Some(_) => 1,
                    None => 0,
                };
                let length = number(rest).unwrap_or(self.length);
                let semitone = 12 * self.octave as i32 + natural + accidental;
                self.sound(Some(semitone), length, rest, notes);
            }
            b'N' => match number(rest) {
                Some(0) => self.sound(None, self.length, rest, notes),
                Some(key @ 1..=84) => self.sound(Some(key as i32 - 1), self.length, rest, notes),
                _ => {}
            },
            b'P' => self.sound(None, number(rest).unwrap_or(self.length), rest, notes),
            b'O' => self.octave = number(rest).unwrap_or(self.octave).min(HIGHEST_OCTAVE),
            b'>' => self.octave = (self.octave + 1).min(HIGHEST_OCTAVE),
            b'<' => self.octave = self.octave.saturating_sub(1),
            b'L' => self.length = number(rest).unwrap_or(self.length).clamp(1, 64),
            b'T' => {
                self.quarters_a_minute =
                    number(rest).unwrap_or(self.quarters_a_minute).clamp(32, 255);
            }
            b'M' => match rest.next() {
                Some(b'L') => self.sustain = 1.0,
                Some(b'N') => self.sustain = 7.0 / 8.0,
                Some(b'S') => self.sustain = 3.0 / 4.0,
                // All music plays in the background, so that it can never stall the line.
                _ => {}
            },
            _ => {}
        }
    }

    /// Adds a note, or a rest if there is no `semitone`, made longer by the dots that follow.
    fn sound(
        self,
        semitone: Option<i32>,
        length: u32,
        rest: &mut Peekable<Bytes>,
        notes: &mut Vec<MusicNote>,
    ) {
        let mut time = 240_000.0 / f64::from(self.quarters_a_minute * length.clamp(1, 64));
        while rest.next_if_eq(&b'.').is_some() {
            time = (time * 1.5).min(LONGEST_NOTE_MS);
        }
        let mut silence = time.round() as u32;
        if let Some(semitone) = semitone {
            let hertz = 440.0 * ((f64::from(semitone) - CONCERT_A) / 12.0).exp2();
            let sounding = (time * self.sustain).round() as u32;
            notes.push((hertz.round() as u16, sounding));
            silence -= sounding;
        }
        if silence > 0 {
            notes.push((0, silence));
        }
    }
}

fn number(rest: &mut Peekable<Bytes>) -> Option<u32> {
    let mut number = None;
    while let Some(digit) = rest.next_if(u8::is_ascii_digit) {
        let so_far: u32 = number.unwrap_or(0);
        number = Some(so_far.saturating_mul(10).saturating_add((digit - b'0').into()));
    }
    number
}
