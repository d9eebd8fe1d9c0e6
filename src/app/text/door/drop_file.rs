//! A BBS tells a door who is calling in a drop file. Only the name, the time left and the kind of
//! terminal are taken from it, and no error quotes it, because DOOR.SYS holds a password.

use std::time::Duration;

use oem_cp::code_table::DECODING_TABLE_CP437;

use crate::formats;

pub const MAX_DROP_FILE_BYTES: usize = 16 << 10;
const MAX_ALIAS_CHARS: usize = 64;
/// A BBS gives a huge number where there is no limit.
const LONGEST_CALL: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    pub alias: String,
    pub time_left: Duration,
    pub has_ansi: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DropFileError {
    #[error("a drop file must be named DOOR32.SYS, DOOR.SYS or DORINFO1.DEF, in either case")]
    UnknownName,
    #[error("the file is over the limit of {} KiB", MAX_DROP_FILE_BYTES >> 10)]
    TooLarge,
    #[error("line {line} is missing; it should hold {wanted}")]
    Missing { line: usize, wanted: &'static str },
    #[error("line {line} should hold {wanted}")]
    Wrong { line: usize, wanted: &'static str },
}

/// The file's name tells its format.
pub fn read_drop_file(file_name: &str, bytes: &[u8]) -> Result<Caller, DropFileError> {
    if bytes.len() > MAX_DROP_FILE_BYTES {
        return Err(DropFileError::TooLarge);
    }
    // A BBS writes code page 437. Only a sysop's editor writes a byte order mark.
    let text = match encoding_rs::Encoding::for_bom(bytes) {
        Some(_) => formats::text::decode(bytes),
        None => oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP437),
    };
    // DOS ends a text with Ctrl-Z.
    let text = text.trim_end_matches('\x1A').replace("\r\n", "\n");
    let lines = Lines(text.split_terminator(['\n', '\r']).map(str::trim).collect());
    match file_name.to_ascii_uppercase().as_str() {
        "DOOR32.SYS" => read_door32(&lines),
        "DOOR.SYS" => read_door_sys(&lines),
        name if name.starts_with("DORINFO") && name.ends_with(".DEF") => read_dorinfo(&lines),
        _ => Err(DropFileError::UnknownName),
    }
}

fn read_door32(lines: &Lines) -> Result<Caller, DropFileError> {
    lines.number(1, "the kind of connection: 0, 1 or 2")?;
    lines.number(5, "the user's number")?;
    let (name, alias) = (lines.text(6, "the user's name")?, lines.text(7, "the user's alias")?);
    Ok(Caller {
        alias: if alias.is_empty() { checked(name, 6)? } else { checked(alias, 7)? },
        time_left: minutes(lines.number(9, "the minutes left")?),
        has_ansi: lines.number(10, "the emulation: 0 for ASCII, 1 for ANSI")? > 0,
    })
}

fn read_door_sys(lines: &Lines) -> Result<Caller, DropFileError> {
    const GRAPHICS: &str = "the graphics mode: GR, NG or 7E";
    lines.number(4, "the node's number")?;
    let name = lines.text(10, "the user's name")?;
    let seconds = Duration::from_secs(lines.number(18, "the seconds left")?);
    let minutes = minutes(lines.number(19, "the minutes left")?);
    let has_ansi = match lines.text(20, GRAPHICS)?.to_ascii_uppercase().as_str() {
        "GR" | "RIP" => true,
        "NG" | "7E" => false,
        _ => return Err(DropFileError::Wrong { line: 20, wanted: GRAPHICS }),
    };
    // The seconds are more exact, but in a field of 16 bits they run over after nine hours.
    let seconds_agree = !seconds.is_zero() && seconds < minutes + Duration::from_secs(60);
    let has_run_over = minutes.as_secs() > i16::MAX as u64;
    Ok(Caller {
        // The file of 31 lines has no alias.
        alias: match lines.0.get(35) {
            Some(alias) if !alias.is_empty() => checked(alias, 36)?,
            _ => checked(name, 10)?,
        },
        time_left: if seconds_agree && !has_run_over { seconds } else { minutes },
        has_ansi,
    })
}

fn read_dorinfo(lines: &Lines) -> Result<Caller, DropFileError> {
    let first = lines.text(7, "the user's first name")?;
    let last = lines.text(8, "the user's last name")?;
    // A BBS that has only an alias repeats it, or writes NLN for "no last name".
    let is_one_name = last.is_empty() || last == first || last == "NLN";
    let name = if is_one_name { first.to_owned() } else { format!("{first} {last}") };
    let has_ansi = lines.number(10, "the graphics mode: 0 for none, 1 or 2 for ANSI")? > 0;
    lines.number(11, "the security level")?;
    let time_left = minutes(lines.number(12, "the minutes left")?);
    Ok(Caller { alias: checked(name.trim(), 7)?, time_left, has_ansi })
}

fn minutes(count: u64) -> Duration {
    Duration::from_secs(count.saturating_mul(60)).min(LONGEST_CALL)
}

fn checked(name: &str, line: usize) -> Result<String, DropFileError> {
    let is_visible = name.chars().any(|c| !c.is_control());
    if !is_visible || name.chars().count() > MAX_ALIAS_CHARS {
        return Err(DropFileError::Wrong { line, wanted: "a name of 1 to 64 characters" });
    }
    Ok(name.to_owned())
}

struct Lines<'a>(Vec<&'a str>);

impl Lines<'_> {
    fn text(&self, line: usize, wanted: &'static str) -> Result<&str, DropFileError> {
        self.0.get(line - 1).copied().ok_or(DropFileError::Missing { line, wanted })
    }

    /// A negative number, as of a caller who has overstayed, counts as zero.
    fn number(&self, line: usize, wanted: &'static str) -> Result<u64, DropFileError> {
        match self.text(line, wanted)?.parse::<i64>() {
            Ok(number) => Ok(number.max(0).unsigned_abs()),
            Err(_) => Err(DropFileError::Wrong { line, wanted }),
        }
    }
}
