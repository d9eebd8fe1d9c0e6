//! A room's way of naming a speaker is learned from one line whose speaker is known.

use std::{fmt, str::FromStr};

use super::{Speaker, text::find_mark};

/// In the stored form, this stands for the speaker's name.
const NAME: &str = "{name}";
const LONGEST_PREFIX: usize = 80;
/// These words may stand beside a name, but are never taken for one.
const FILLERS: [&str; 10] = ["says", "said", "from", "to", "you", "all", "am", "pm", "msg", "node"];

/// A form is the text before and after a name. A run of digits stands for any other, and so does a
/// run of blanks, so that times and node numbers may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrefixForm {
    before: String,
    after: String,
}

impl PrefixForm {
    /// Learns the form from a line with a command, if `name` stands before that as a whole word.
    pub fn learn(line: &str, name: &str) -> Option<Self> {
        Self::of_prefix(prefix_of(line)?, name)
    }

    /// Learns the form from all that stands before a speaker's words.
    pub fn of_prefix(prefix: &str, name: &str) -> Option<Self> {
        let prefix = prefix.trim_start();
        if prefix.len() > LONGEST_PREFIX {
            return None;
        }
        prefix.char_indices().find_map(|(at, _)| {
            let (before, rest) = prefix.split_at(at);
            let (found, after) = rest.split_at_checked(name.len())?;
            let is_whole = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
            if !is_whole || !Speaker::same_name(found, name) || after.is_empty() {
                return None;
            }
            Some(Self { before: before.to_owned(), after: after.to_owned() })
        })
    }

    /// Returns the words before a line's command that could be its speaker, the likeliest first.
    pub fn candidates(line: &str) -> impl Iterator<Item = &str> {
        let words = prefix_of(line).unwrap_or_default().rsplit(|c| !is_in_word(c));
        words.filter(|word| {
            let is_filler = FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler));
            word.chars().filter(|c| c.is_alphabetic()).count() >= 2 && !is_filler
        })
    }

    /// Returns the speaker of a line in this form, and what they said.
    pub fn split<'a>(&self, line: &'a str) -> Option<(Speaker, &'a str)> {
        let rest = strip_like(line.trim_start(), &self.before)?;
        for (at, c) in rest.char_indices().take(LONGEST_PREFIX) {
            let (name, tail) = rest.split_at(at);
            if !name.trim().is_empty()
                && let Some(said) = strip_like(tail, &self.after)
            {
                return Some((Speaker::with_id(name), said.trim()));
            }
            if !is_in_word(c) && !" .".contains(c) {
                break;
            }
        }
        None
    }
}

impl fmt::Display for PrefixForm {
    /// A blank at the end is written as `_`, since files lose those.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = if self.after.ends_with(' ') { "_" } else { "" };
        write!(f, "{}{NAME}{}{end}", self.before, self.after.trim_end())
    }
}

impl FromStr for PrefixForm {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (before, after) = text.split_once(NAME).ok_or(())?;
        let after = after.strip_suffix('_').map_or(after.to_owned(), |after| format!("{after} "));
        if after.is_empty() { Err(()) } else { Ok(Self { before: before.to_owned(), after }) }
    }
}

fn prefix_of(line: &str) -> Option<&str> {
    let line = line.trim_start();
    line.get(..find_mark(line)?).filter(|prefix| prefix.len() <= LONGEST_PREFIX)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

/// Strips a beginning that is like the sample.
fn strip_like<'a>(mut text: &'a str, mut sample: &str) -> Option<&'a str> {
    while let Some(first) = sample.chars().next() {
        if first.is_ascii_digit() || first == ' ' {
            let is_alike = |c: char| if first == ' ' { c == ' ' } else { c.is_ascii_digit() };
            text = text.strip_prefix(is_alike)?.trim_start_matches(is_alike);
            sample = sample.trim_start_matches(is_alike);
        } else {
            text = text.strip_prefix(first)?;
            sample = sample.strip_prefix(first)?;
        }
    }
    Some(text)
}
