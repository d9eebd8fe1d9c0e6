//! This module finds who said a line, in the format of any service. Manual, section IV.

use super::text::{after_mark, holds_command};

/// Anything longer before a `:` or a `>` is prose.
const MAX_NAME: usize = 64;
/// Synchronet shows this much of an ID.
const SYNCHRONET_WIDTH: usize = 8;

/// A speaker has an ID, a handle, or both. Node and channel numbers are left out, since a redial
/// changes them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Speaker {
    pub id: Option<String>,
    pub handle: Option<String>,
    /// The service shows only the start of an ID.
    pub shortened: bool,
}

impl Speaker {
    /// Returns the first ID on a line, and what follows it.
    pub fn split(line: &str) -> Option<(Self, &str)> {
        let line = after_time(line.trim_start());
        let (speaker, said) = if let Some(rest) = line.strip_prefix('(') {
            in_parentheses(rest)?
        } else if let Some(rest) = line.strip_prefix('<') {
            in_angles(rest)?
        } else if let Some(rest) = after_irc_channel(line) {
            in_angles(rest)?
        } else if let Some(rest) = after_source_number(line) {
            if after_mark(rest).is_some() {
                return None;
            }
            let (id, said) = rest.split_once(':')?;
            (Self::with_id(id), said)
        } else if let Some((id, said)) = in_other_chats(line) {
            (Self::with_id(id), said)
        } else {
            unbracketed(line)?
        };
        let fits = |name: &String| (1..=MAX_NAME).contains(&name.chars().count());
        let sound = speaker.names().all(fits);
        sound.then_some((speaker, said.trim()))
    }

    pub fn with_id(id: &str) -> Self {
        Self { id: Some(id.trim().to_owned()), ..Self::default() }
    }

    fn with_handle(handle: &str) -> Self {
        Self { handle: Some(handle.trim().to_owned()), ..Self::default() }
    }

    /// Says whether two IDs are one, in either case.
    pub fn same_name(one: &str, other: &str) -> bool {
        one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
    }

    pub fn name(&self) -> &str {
        self.names().next().map_or("", String::as_str)
    }

    /// Says whether a user who typed `name` means this speaker.
    pub fn answers_to(&self, name: &str) -> bool {
        let shown = if self.shortened { SYNCHRONET_WIDTH } else { usize::MAX };
        let name: String = name.trim().chars().take(shown).collect();
        self.names().any(|own| Self::same_name(own, name.trim_end()))
    }

    /// Says whether both are one person. Anyone can take a handle, so it never stands for an ID.
    pub fn is(&self, other: &Self) -> bool {
        let both = |ours: &Option<String>, theirs: &Option<String>| {
            Some(Self::same_name(ours.as_ref()?, theirs.as_ref()?))
        };
        let handles = both(&self.handle, &other.handle);
        match both(&self.id, &other.id) {
            Some(same) => same && handles != Some(false),
            None => self.id == other.id && handles == Some(true),
        }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.id.iter().chain(&self.handle)
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads PLINK's `(BOB)` and `(*Bobby)`, TBBS's `(9: Bob Smith)` and CIS's `(A1,BOB)`.
fn in_parentheses(text: &str) -> Option<(Speaker, &str)> {
    let (inside, said) = text.split_once(')')?;
    if let Some(handle) = inside.strip_prefix('*') {
        return Some((Speaker::with_handle(handle), said));
    }
    let is_band = |band: &str| is_number(band.strip_prefix(char::is_alphabetic).unwrap_or(band));
    let after_node = inside.split_once(':').filter(|(node, _)| is_number(node.trim()));
    let after_band = inside.split_once(',').filter(|(band, _)| is_band(band.trim()));
    Some((Speaker::with_id(after_node.or(after_band).map_or(inside, |(_, id)| id)), said))
}

/// Reads GEnie's `<[Bobby] BOB>` and `<BOB>`, PROTOCALL's `<04.21 BOB>` and a relay's
/// `<BOB@board>`.
fn in_angles(text: &str) -> Option<(Speaker, &str)> {
    let (inside, said) = text.split_once('>')?;
    if let Some((handle, id)) = inside.strip_prefix('[').and_then(|rest| rest.rsplit_once("] ")) {
        let handle = Some(handle.trim().to_owned()).filter(|handle| !handle.is_empty());
        return Some((Speaker { handle, ..Speaker::with_id(id) }, said));
    }
    if let Some((id, _board)) = inside.split_once('@')
        && !id.is_empty()
    {
        // Two boards may each have an ann, so the whole address is kept as the handle.
        return Some((Speaker { handle: Some(inside.to_owned()), ..Speaker::with_id(id) }, said));
    }
    let is_node =
        |node: &str| node.split_once('.').is_some_and(|(a, b)| is_number(a) && is_number(b));
    let after_node = inside.split_once(' ').filter(|(node, _)| is_node(node));
    Some((Speaker::with_id(after_node.map_or(inside, |(_, id)| id)), said))
}

/// Returns what follows a time such as `[12:34]` or `12:34:56`, or else the whole line.
fn after_time(line: &str) -> &str {
    let Some((first, rest)) = line.split_once(' ') else { return line };
    let time = first.strip_prefix('[').and_then(|inside| inside.strip_suffix(']')).unwrap_or(first);
    if time.contains(':') && time.split(':').all(is_number) { rest.trim_start() } else { line }
}

/// Reads `From BOB:`, `BOB says:`, `[BOB]`, `[BOB]:` and Diversi-Dial's `#1[T1:BOB)`.
fn in_other_chats(line: &str) -> Option<(&str, &str)> {
    if let Some(rest) = line.strip_prefix('[') {
        let (id, said) = rest.split_once(']')?;
        let said = said.strip_prefix(':').unwrap_or(said);
        return (said.is_empty() || said.starts_with(' ')).then_some((id, said));
    }
    if let Some((node, rest)) =
        line.strip_prefix('#').and_then(|rest| rest.split_once(['[', '(', '<']))
        && is_number(node)
    {
        return rest.split_once(':')?.1.split_once(')');
    }
    let (head, said) = line.split_once(':')?;
    let id = head.strip_prefix("From ").or_else(|| head.strip_suffix(" says"))?;
    (!holds_command(&line[..=head.len()])).then_some((id, said))
}

/// Returns what follows a Wi-Fi modem's `[#chess]: <`.
fn after_irc_channel(line: &str) -> Option<&str> {
    let (channel, rest) = line.strip_prefix('[')?.split_once(' ')?;
    if channel.ends_with("]:") { rest.trim_start().strip_prefix('<') } else { None }
}

/// Returns what follows the SOURCE's `[22] `.
fn after_source_number(line: &str) -> Option<&str> {
    let (number, rest) = line.strip_prefix('[')?.split_once("] ")?;
    is_number(number.trim()).then(|| rest.trim_start())
}

/// Reads Delphi's `BOB>` and `.Bobby>`, the SOURCE's `BOB:` and Synchronet's `BOB       2:`.
fn unbracketed(line: &str) -> Option<(Speaker, &str)> {
    let (head, said) = line.split_once(['>', ':'])?;
    if after_mark(line).is_some() || !(said.is_empty() || said.starts_with(' ')) {
        return None;
    }
    let delphi = line.as_bytes().get(head.len()) == Some(&b'>');
    let speaker = match (head.strip_prefix('.'), head.rsplit_once(' ')) {
        (Some(handle), _) if delphi => Speaker::with_handle(handle),
        (_, None) => Speaker::with_id(head),
        (_, Some((id, node))) => {
            let fits = id.trim_end().chars().count() <= SYNCHRONET_WIDTH;
            let speaker = Speaker { shortened: true, ..Speaker::with_id(id) };
            (!delphi && fits && is_number(node)).then_some(speaker)?
        }
    };
    Some((speaker, said))
}
