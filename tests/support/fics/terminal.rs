//! One connection to the model server: its bytes in both directions.

use std::mem;

use super::Dialect;

const WIDTH: usize = 79;
const TIMESEAL_KEY: &[u8] = b"Timestamp (FICS) v1.0 - programmed by Henrik Gram.";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Name,
    Password(String),
    Return(String),
    In(String),
    Closed,
}

#[derive(Debug, Default)]
pub struct Terminal {
    pub stage: Stage,
    /// The names of the `iset` variables that are on, and `style` for style 12.
    pub settings: Vec<String>,
    pub has_timeseal: bool,
    pub output: Vec<u8>,
    input: Vec<u8>,
}

impl Terminal {
    pub fn name(&self) -> Option<&str> {
        if let Stage::In(name) = &self.stage { Some(name) } else { None }
    }

    pub fn has(&self, setting: &str) -> bool {
        self.settings.iter().any(|known| known == setting)
    }

    /// Returns the lines that these bytes complete.
    pub fn receive(&mut self, bytes: &[u8]) -> Vec<String> {
        let mut lines = Vec::new();
        for &byte in bytes {
            if byte != b'\n' {
                self.input.push(byte);
                continue;
            }
            let line = mem::take(&mut self.input);
            match unseal(&line) {
                Some(text) if text.starts_with("TIMESTAMP|") => self.has_timeseal = true,
                Some(text) if self.has_timeseal => lines.push(text),
                _ => lines.push(String::from_utf8_lossy(line.trim_ascii_end()).into_owned()),
            }
        }
        lines
    }

    /// Lines end in LF CR. Lasker wraps all but boards.
    pub fn write(&mut self, text: &str, dialect: Dialect) {
        let mut lines = Vec::new();
        for mut line in text.split('\n').map(str::to_owned) {
            while dialect == Dialect::Lasker && line.len() > WIDTH && !line.starts_with('<') {
                let blank = line.get(..WIDTH).and_then(|start| start.rfind(' '));
                let Some(blank @ 4..) = blank else { break };
                lines.push(line[..=blank].to_owned());
                line = format!("\\   {}", &line[blank + 1..]);
            }
            lines.push(line);
        }
        self.output.extend(lines.join("\n\r").bytes());
    }
}

fn unseal(line: &[u8]) -> Option<String> {
    let (offset, sealed) = line.split_last()?;
    if *offset < 0x80 || sealed.len() % 12 != 0 {
        return None;
    }
    let key = TIMESEAL_KEY.iter().cycle().skip(usize::from(offset - 0x80));
    let mut text: Vec<u8> =
        sealed.iter().zip(key).map(|(byte, key)| (byte.wrapping_add(32) ^ key) & 0x7F).collect();
    for block in text.chunks_mut(12) {
        for place in [0, 2, 4] {
            block.swap(place, 11 - place);
        }
    }
    let text = String::from_utf8(text).ok()?;
    let (line, rest) = text.split_once('\x18')?;
    let clock: u64 = rest.split_once('\x19')?.0.parse().ok()?;
    (clock > 0).then(|| line.to_owned())
}
