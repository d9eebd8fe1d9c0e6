//! The Hayes command set's result codes, and the commands that begin or end a call.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultCode {
    Ok,
    Connect,
    Ring,
    NoCarrier,
    Error,
    NoDialtone,
    Busy,
    NoAnswer,
}

impl ResultCode {
    /// Reads a code as the modem says it after `ATV1`.
    pub(super) fn from_word(line: &str) -> Option<Self> {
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
                let has_speed = rest.trim_start().starts_with(|next: char| next.is_ascii_digit());
                if !(rest.is_empty() || has_speed || rest == " FAST" || rest.starts_with('/')) {
                    return None;
                }
                Self::Connect
            }
        })
    }

    /// Reads a code as it is said after `ATV0`. Above 8 the makers differ, but most are speeds.
    pub(super) fn from_digits(line: &str) -> Option<Self> {
        if line.starts_with('+') {
            return None;
        }
        Some(match line.parse::<u8>().ok()? {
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
pub enum AtCommand {
    Dial,
    Answer,
    HangUp,
    /// It changes or shows settings, or is a bare `AT`.
    Configure,
}

impl AtCommand {
    /// Reads what a typed line asks of the modem. A word such as `attend` asks nothing.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('+').to_ascii_uppercase().replace(' ', "");
        let mut rest = line.strip_prefix("AT")?.as_bytes();
        loop {
            rest = match rest {
                [b'D', _, ..] => return Some(Self::Dial),
                [b'A'] => return Some(Self::Answer),
                [b'H'] | [b'H', b'0'] => return Some(Self::HangUp),
                [] | [b'Z' | b'I'] | [b'&', _] => return Some(Self::Configure),
                [b'&', _, b'0'..=b'9', after @ ..]
                | [b'0'..=b'9', after @ ..]
                | [_, b'0'..=b'9', after @ ..] => after,
                _ => return None,
            };
        }
    }
}

/// Says whether a modem in command mode would run part of this text. It skips whatever comes
/// before `AT`, and `A/` repeats its last command.
pub fn may_run_as_command(text: &str) -> bool {
    let text = text.to_ascii_uppercase();
    text.contains("AT") || text.contains("A/")
}

/// Breaks every `+++`, since some modems take it for the escape even without its guard times.
pub fn break_escape(text: &str) -> String {
    let mut broken = String::with_capacity(text.len());
    for next in text.chars() {
        if next == '+' && broken.ends_with("++") {
            broken.push(' ');
        }
        broken.push(next);
    }
    broken
}

/// Says whether the line is only what is typed at a modem to hang up. An echo or a cable lets that
/// through.
pub fn is_hang_up(line: &str) -> bool {
    let line = line.trim().to_ascii_uppercase();
    line == "+++" || ["ATH", "ATH0"].contains(&line.trim_start_matches("+++"))
}

/// Gathers the short lines that can be result codes or commands.
#[derive(Debug, Default)]
pub(super) struct ShortLine {
    text: String,
    is_overlong: bool,
}

impl ShortLine {
    const MAX_BYTES: usize = 300;

    /// Returns the line that this byte ends. The high bit is ignored, as a modem ignores it.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        match byte & 0x7F {
            b'\r' | b'\n' => {
                let Self { text, is_overlong } = std::mem::take(self);
                if !is_overlong && !text.trim().is_empty() {
                    return Some(text.trim().to_owned());
                }
            }
            0x08 | 0x7F => {
                self.text.pop();
            }
            ..0x20 => {}
            _ if self.text.len() >= Self::MAX_BYTES => self.is_overlong = true,
            printable => self.text.push(printable.into()),
        }
        None
    }
}
