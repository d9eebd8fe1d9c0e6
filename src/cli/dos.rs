//! This module reads the switches and parameters of the manual's appendix A.

use super::error::UsageError;
use crate::{
    app::LineWords,
    link,
    pc::{
        serial::{Framing, Parity},
        video::Adapter,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Switch(char),
    Com(u8),
    Speed(u32),
    Parity(Parity),
    DataBits(u8),
    StopBits(u8),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DosWords {
    switches: String,
    pub line: LineWords,
}

impl DosWords {
    /// Takes the argument if all of it is DOS words, and says whether it was.
    pub fn take(&mut self, argument: &str) -> Result<bool, UsageError> {
        let Some(words) = split(&argument.to_ascii_uppercase()) else { return Ok(false) };
        for word in words {
            let line = &mut self.line;
            match word {
                Word::Switch(letter) => self.switch(letter),
                Word::Com(port) if !cfg!(windows) && port > 4 => {
                    return Err(UsageError::NoSuchPort(port));
                }
                Word::Speed(speed) if !Framing::is_speed(speed) => {
                    return Err(UsageError::NoSuchSpeed(speed));
                }
                Word::Com(port) => once(&mut line.com, port, "ports")?,
                Word::Speed(speed) => once(&mut line.speed, speed, "speeds")?,
                Word::Parity(parity) => once(&mut line.parity, parity, "parities")?,
                Word::DataBits(bits) => once(&mut line.data_bits, bits, "numbers of data bits")?,
                Word::StopBits(bits) => once(&mut line.stop_bits, bits, "numbers of stop bits")?,
            }
        }
        Ok(true)
    }

    pub fn switch(&mut self, letter: char) {
        self.switches.push(letter);
        self.line.piggyback = self.has('P');
    }

    pub fn has(&self, letter: char) -> bool {
        self.switches.contains(letter)
    }

    pub fn adapter(&self) -> Result<Option<Adapter>, UsageError> {
        if self.has('C') && self.has('G') {
            return Err(UsageError::TwoAdapters);
        }
        let by_strength = [
            ('C', Adapter::Cga),
            ('G', Adapter::Hercules),
            ('E', Adapter::Ega),
            ('H', Adapter::Hercules),
        ];
        Ok(by_strength
            .into_iter()
            .find(|(letter, _)| self.has(*letter))
            .map(|(_, adapter)| adapter))
    }
}

fn once<T: PartialEq + Copy>(
    slot: &mut Option<T>,
    value: T,
    what: &'static str,
) -> Result<(), UsageError> {
    match slot.replace(value) {
        Some(earlier) if earlier != value => Err(UsageError::GivenTwice(what)),
        _ => Ok(()),
    }
}

/// Switches need no blank before or after them: `COM1/C/P1200`.
fn split(argument: &str) -> Option<Vec<Word>> {
    let mut words = Vec::new();
    for (index, mut piece) in argument.split('/').enumerate() {
        if index > 0 {
            words.push(Word::Switch(
                piece.chars().next().filter(|letter| "CGHEPX".contains(*letter))?,
            ));
            piece = &piece[1..];
        }
        if !piece.is_empty() {
            words.push(parameter(piece)?);
        }
    }
    if words.is_empty() { None } else { Some(words) }
}

fn parameter(word: &str) -> Option<Word> {
    Some(match word {
        "EVEN" => Word::Parity(Parity::Even),
        "ODD" => Word::Parity(Parity::Odd),
        "NONE" => Word::Parity(Parity::None),
        "DATA7" => Word::DataBits(7),
        "DATA8" => Word::DataBits(8),
        "STOP1" => Word::StopBits(1),
        "STOP2" => Word::StopBits(2),
        _ => {
            link::com_number(word).map(Word::Com).or_else(|| word.parse().ok().map(Word::Speed))?
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(arguments: &str) -> Result<DosWords, UsageError> {
        let mut words = DosWords::default();
        for argument in arguments.split(' ') {
            assert!(words.take(argument)?, "{argument}");
        }
        Ok(words)
    }

    #[test]
    fn words_run_together_in_any_case_and_order() {
        let words = read("com1/c/p1200 Odd stop2 DATA8").unwrap();
        assert_eq!(words.adapter().unwrap(), Some(Adapter::Cga));
        let line = words.line;
        assert_eq!((line.com, line.piggyback, line.speed), (Some(1), true, Some(1200)));
        assert_eq!(
            (line.parity, line.data_bits, line.stop_bits),
            (Some(Parity::Odd), Some(8), Some(2))
        );
    }

    #[test]
    fn a_path_is_not_a_switch() {
        for path in ["/home/ann/game.pgn", "/c/games", "/", "", "/é", "even.pgn", "/c/"] {
            assert!(!DosWords::default().take(path).unwrap(), "{path}");
        }
    }

    #[test]
    fn contradictions_and_impossible_speeds_are_refused() {
        for arguments in ["300 1200", "EVEN ODD", "0", "110", "1000", "230400"] {
            assert!(read(arguments).is_err(), "{arguments}");
        }
        assert!(read("/C /G").unwrap().adapter().is_err());
        assert_eq!(read("/E /C").unwrap().adapter().unwrap(), Some(Adapter::Cga));
        assert_eq!(read("/H /E").unwrap().adapter().unwrap(), Some(Adapter::Ega));
    }
}
