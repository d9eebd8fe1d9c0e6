//! A message is one line from an IRC server (RFC 2812, section 2.3.1).

use crate::link::CodecOutput;

pub(super) struct Message<'a> {
    tags: &'a str,
    sender: &'a str,
    command: String,
    parameters: Vec<&'a str>,
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut line = line.trim_end_matches('\r').trim_start();
        let mut tags = "";
        if let Some(tagged) = line.strip_prefix('@') {
            (tags, line) = tagged.split_once(' ')?;
            line = line.trim_start();
        }
        let (prefix, line) = match line.strip_prefix(':') {
            Some(prefixed) => prefixed.split_once(' ')?,
            None => ("", line),
        };
        let (words, trailing) = match line.split_once(" :") {
            Some((words, trailing)) => (words, Some(trailing)),
            None => (line, None),
        };
        let mut words = words.split(' ').filter(|word| !word.is_empty());
        let command = words.next()?.to_ascii_uppercase();
        let sender = prefix.split(['!', '@']).next()?;
        Some(Self { tags, sender, command, parameters: words.chain(trailing).collect() })
    }

    /// Returns the sender's nick, or the server's name.
    pub fn sender(&self) -> &'a str {
        self.sender
    }

    /// Says whether it comes in an IRCv3 batch, as a channel's history does.
    pub fn is_in_batch(&self) -> bool {
        self.tags.split(';').any(|tag| tag.starts_with("batch="))
    }

    pub fn command(&self) -> &str {
        &self.command
    }

    /// A missing parameter is empty.
    pub fn parameter(&self, index: usize) -> &'a str {
        self.parameters.get(index).copied().unwrap_or_default()
    }

    /// Returns the last parameter, which holds the words meant for people.
    pub fn text(&self) -> &'a str {
        self.parameters.last().copied().unwrap_or_default()
    }

    /// RFC 2812, section 5.2, gives errors the numbers from 400 to 599.
    pub fn is_error(&self) -> bool {
        self.command.parse().is_ok_and(|number: u16| (400..600).contains(&number))
    }
}

pub(super) fn send(out: &mut CodecOutput, line: &str) {
    out.wire.extend(line.bytes().chain(*b"\r\n"));
}

/// Nicks and channels match in any letter case.
pub fn same_name(a: &str, b: &str) -> bool {
    // RFC 1459, section 2.2, takes `{}|` for the lower case of `[]\`, and ircu adds `^` and `~`.
    let fold = |c: char| match c {
        '[' => '{',
        ']' => '}',
        '\\' => '|',
        '~' => '^',
        c => c,
    };
    a.to_lowercase().chars().map(fold).eq(b.to_lowercase().chars().map(fold))
}
