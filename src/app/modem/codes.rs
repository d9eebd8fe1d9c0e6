//! The Hayes command set's result codes, and the commands that begin or end a call.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Ok,
    Connect,
    Ring,
    NoCarrier,
    Error,
    NoDialtone,
    Busy,
    NoAnswer,
}

impl Code {
    /// As the modem says it after `ATV1`.
    pub fn from_word(line: &str) -> Option<Self> {
        Some(match line {
            "OK" => Self::Ok,
            "RING" => Self::Ring,
            "NO CARRIER" => Self::NoCarrier,
            "ERROR" => Self::Error,
            "NO DIALTONE" | "NO DIAL TONE" => Self::NoDialtone,
            "BUSY" => Self::Busy,
            "NO ANSWER" => Self::NoAnswer,
            // Wi-Fi modems add the call's length, and others its speed and protocol.
            _ if line.starts_with("NO CARRIER (") => Self::NoCarrier,
            _ => {
                let rest = line.strip_prefix("CONNECT")?;
                let speed = rest.trim_start().starts_with(|next: char| next.is_ascii_digit());
                return (rest.is_empty() || speed || rest == " FAST" || rest.starts_with('/'))
                    .then_some(Self::Connect);
            }
        })
    }

    /// As it says it after `ATV0`. Above 8 the makers differ, but nearly all are speeds.
    pub fn from_digits(line: &str) -> Option<Self> {
        let number: u8 = line.parse().ok().filter(|_| !line.starts_with('+'))?;
        Some(match number {
            0 => Self::Ok,
            2 => Self::Ring,
            3 => Self::NoCarrier,
            4 => Self::Error,
            6 => Self::NoDialtone,
            7 => Self::Busy,
            8 => Self::NoAnswer,
            _ => Self::Connect,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Dial,
    Answer,
    HangUp,
}

impl Order {
    /// What a line that the user typed asks of the modem. `attend` asks nothing.
    pub fn typed(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('+').to_ascii_uppercase().replace(' ', "");
        let mut rest = line.strip_prefix("AT")?.as_bytes();
        loop {
            rest = match rest {
                [b'D', _, ..] => return Some(Self::Dial),
                [b'A'] => return Some(Self::Answer),
                [b'H'] | [b'H', b'0'] => return Some(Self::HangUp),
                [b'&', _, b'0'..=b'9', after @ ..] | [_, b'0'..=b'9', after @ ..] => after,
                _ => return None,
            };
        }
    }
}

/// Gathers the short lines that can be result codes or commands.
#[derive(Debug, Default)]
pub struct ShortLine {
    text: String,
    overlong: bool,
}

impl ShortLine {
    const MAX_BYTES: usize = 300;

    /// The high bit is ignored, as a modem ignores it.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        match byte & 0x7F {
            b'\r' | b'\n' => {
                let Self { text, overlong } = std::mem::take(self);
                return Some(text.trim().to_owned()).filter(|line| !overlong && !line.is_empty());
            }
            0x08 | 0x7F => drop(self.text.pop()),
            ..0x20 => {}
            _ if self.text.len() >= Self::MAX_BYTES => self.overlong = true,
            printable => self.text.push(printable.into()),
        }
        None
    }
}
