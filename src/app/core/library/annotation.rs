//! Programs embed these commands in PGN's comments, such as `[%clk 0:04:58]`.

use std::time::Duration;

use super::Eval;
use crate::chess::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Green,
    Red,
    Yellow,
    Blue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub hue: Hue,
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub hue: Hue,
    pub square: Square,
}

/// This is what the comments of one move say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotations {
    /// This is the prose, on one line. A command that is broken stays in it.
    pub text: String,
    /// The mover had this much time left.
    pub clock: Option<Duration>,
    pub eval: Option<Eval>,
    pub arrows: Vec<Arrow>,
    pub highlights: Vec<Highlight>,
}

enum Part<'a> {
    Prose(&'a str),
    Command { name: &'a str, value: &'a str, whole: &'a str },
}

impl Annotations {
    pub fn read<'a>(comments: impl IntoIterator<Item = &'a str>) -> Self {
        let mut annotations = Self::default();
        let mut words = Vec::new();
        for part in comments.into_iter().flat_map(parts) {
            match part {
                Part::Prose(text) => words.extend(text.split_whitespace()),
                Part::Command { name, value, whole } => {
                    if annotations.obey(name, value).is_none() {
                        words.extend(whole.split_whitespace());
                    }
                }
            }
        }
        Self { text: words.join(" "), ..annotations }
    }

    /// Returns `None` for a known command with a wrong value. An unknown one is for other programs.
    fn obey(&mut self, name: &str, value: &str) -> Option<()> {
        let list = || value.split(',').map(str::trim).filter(|item| !item.is_empty());
        match name {
            "clk" => self.clock = Some(read_clock(value)?),
            "eval" => self.eval = Some(Eval::parse(value)?),
            "cal" => self.arrows.extend(list().map(read_arrow).collect::<Option<Vec<_>>>()?),
            "csl" => {
                self.highlights.extend(list().map(read_highlight).collect::<Option<Vec<_>>>()?)
            }
            _ => {}
        }
        Some(())
    }
}

/// Returns the comment's commands without what `Annotations::text` shows of it.
pub(super) fn without_prose(comment: &str) -> String {
    let mut commands = Vec::new();
    for part in parts(comment) {
        if let Part::Command { name, value, whole } = part
            && Annotations::default().obey(name, value).is_some()
        {
            commands.push(whole);
        }
    }
    commands.join(" ")
}

/// Returns the comment with another `[%eval]` in the place of its own, if it has one.
pub(super) fn with_eval_replaced(comment: &str, eval: Eval) -> Option<String> {
    parts(comment).into_iter().find_map(|part| match part {
        Part::Command { name: "eval", whole, .. } => {
            Some(comment.replace(whole, &eval_command(eval)))
        }
        _ => None,
    })
}

pub(super) fn eval_command(eval: Eval) -> String {
    format!("[%eval {eval}]")
}

fn parts(comment: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut rest = comment;
    while let Some(start) = rest.find("[%")
        && let Some(length) = rest[start..].find(']')
    {
        let whole = &rest[start..=start + length];
        let inside = &whole["[%".len()..length];
        let (name, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        parts.push(Part::Prose(&rest[..start]));
        parts.push(Part::Command { name, value: value.trim(), whole });
        rest = &rest[start + whole.len()..];
    }
    parts.push(Part::Prose(rest));
    parts
}

/// Reads `h:mm:ss`, where the hours may be missing and the seconds may have a fraction.
fn read_clock(text: &str) -> Option<Duration> {
    let (larger, seconds) = text.rsplit_once(':')?;
    let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
    let minutes =
        60 * u64::from(hours.parse::<u16>().ok()?) + u64::from(minutes.parse::<u16>().ok()?);
    let seconds = Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?;
    Duration::from_secs(60 * minutes).checked_add(seconds)
}

fn read_arrow(text: &str) -> Option<Arrow> {
    let (start, to) = text.split_at_checked(3)?;
    let Highlight { hue, square: from } = read_highlight(start)?;
    Some(Arrow { hue, from, to: to.parse().ok()? })
}

fn read_highlight(text: &str) -> Option<Highlight> {
    let (letter, square) = text.split_at_checked(1)?;
    let hue = match letter {
        "G" => Hue::Green,
        "R" => Hue::Red,
        // ChessBase also has orange and cyan.
        "Y" | "O" => Hue::Yellow,
        "B" | "C" => Hue::Blue,
        _ => return None,
    };
    Some(Highlight { hue, square: square.parse().ok()? })
}
