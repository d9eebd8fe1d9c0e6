//! This module reads one line of the script language.

use std::{path::PathBuf, time::Duration};

use embedded_graphics::geometry::Point;

use super::error::{Argument, ScriptFault};
use crate::{
    chess::Square,
    pc::input::{Button, Key},
};

/// A `sleep` or `timeout` lasts a year at most.
const LONGEST_SECONDS: f64 = 365.0 * 86_400.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Key(Key),
    Type { text: String, enter: bool },
    Click(Square),
    Mouse(Point, Option<Button>),
    Send(String),
    Wait(String),
    Timeout(Duration),
    Sleep(Duration),
    Shot(PathBuf),
    Upload(String),
    Status,
    Quit,
}

impl Statement {
    /// Says whether it must wait for a file transfer to end. The others can watch or cancel one.
    pub fn needs_line(&self) -> bool {
        matches!(self, Self::Type { .. } | Self::Send(_) | Self::Upload(_) | Self::Quit)
    }
}

/// Returns `None` for a blank line or a comment.
pub fn parse(line: &str) -> Result<Option<Statement>, ScriptFault> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    // After one blank, the text is taken as it stands: its own blanks may matter.
    let (word, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let argument = text.trim();
    let needs = |argument| ScriptFault::Needs { command: word.to_owned(), argument };
    Ok(Some(match word.to_ascii_lowercase().as_str() {
        "key" => Statement::Key(argument.parse().map_err(ScriptFault::Key)?),
        "type" => Statement::Type { text: text.to_owned(), enter: false },
        "enter" => Statement::Type { text: text.to_owned(), enter: true },
        "click" => {
            let square = argument.to_ascii_lowercase().parse();
            Statement::Click(square.map_err(|_| needs(Argument::Square))?)
        }
        "mouse" => mouse(argument).ok_or_else(|| needs(Argument::Place))?,
        "send" => Statement::Send(text.to_owned()),
        "wait" if argument.is_empty() => return Err(needs(Argument::Text)),
        "wait" => Statement::Wait(argument.to_owned()),
        "timeout" => {
            Statement::Timeout(time(argument, 1.0).ok_or_else(|| needs(Argument::Seconds))?)
        }
        "sleep" => {
            Statement::Sleep(time(argument, 1e3).ok_or_else(|| needs(Argument::Milliseconds))?)
        }
        "shot" if argument.is_empty() => return Err(needs(Argument::FileName)),
        "shot" => Statement::Shot(argument.into()),
        "upload" if argument.is_empty() => return Err(needs(Argument::FileName)),
        "upload" => Statement::Upload(argument.to_owned()),
        "status" | "quit" if !argument.is_empty() => return Err(needs(Argument::Nothing)),
        "status" => Statement::Status,
        "quit" => Statement::Quit,
        _ => {
            let word: String = word.chars().take(40).flat_map(char::escape_debug).collect();
            return Err(ScriptFault::UnknownCommand(word));
        }
    }))
}

fn mouse(argument: &str) -> Option<Statement> {
    let argument = argument.to_ascii_lowercase();
    let (x, y, button) = match argument.split_whitespace().collect::<Vec<_>>()[..] {
        [x, y] => (x, y, None),
        [x, y, "left"] => (x, y, Some(Button::Left)),
        [x, y, "right"] => (x, y, Some(Button::Right)),
        _ => return None,
    };
    Some(Statement::Mouse(Point::new(x.parse().ok()?, y.parse().ok()?), button))
}

fn time(argument: &str, units_a_second: f64) -> Option<Duration> {
    let seconds = argument.parse::<f64>().ok()? / units_a_second;
    (0.0..=LONGEST_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_its_blanks_and_commands_take_either_case() {
        let typed = Statement::Type { text: " a  # b ".into(), enter: true };
        assert_eq!(parse("  ENTER  a  # b "), Ok(Some(typed)));
        assert_eq!(parse("Click\tE2 "), Ok(Some(Statement::Click(Square::E2))));
        assert_eq!(parse("timeout 0.5"), Ok(Some(Statement::Timeout(Duration::from_millis(500)))));
        assert_eq!((parse(" # note"), parse(" \t")), (Ok(None), Ok(None)));
    }

    #[test]
    fn a_wrong_argument_says_what_is_needed() {
        for line in [
            "click e9",
            "sleep -1",
            "sleep 1e99",
            "timeout NaN",
            "mouse 1",
            "wait",
            "shot",
            "upload",
        ] {
            assert!(parse(line).unwrap_err().to_string().contains(" needs "), "{line}");
        }
        assert!(parse("key Hyper-Q").unwrap_err().to_string().contains("Hyper-Q"));
    }
}
