//! One line from an IRC server: RFC 2812, section 2.3.1.

pub(super) struct Message<'a> {
    /// The sender's nick, or the server's name.
    pub from: &'a str,
    pub command: String,
    parameters: Vec<&'a str>,
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut line = line.trim_end_matches('\r').trim_start();
        if line.starts_with('@') {
            line = line.split_once(' ')?.1.trim_start();
        }
        let (prefix, line) = match line.strip_prefix(':') {
            Some(prefixed) => prefixed.split_once(' ')?,
            None => ("", line),
        };
        let (words, trailing) = line.split_once(" :").map_or((line, None), |(a, b)| (a, Some(b)));
        let mut words = words.split(' ').filter(|word| !word.is_empty());
        let command = words.next()?.to_ascii_uppercase();
        let from = prefix.split(['!', '@']).next()?;
        Some(Self { from, command, parameters: words.chain(trailing).collect() })
    }

    /// Empty if it is missing.
    pub fn parameter(&self, index: usize) -> &'a str {
        self.parameters.get(index).copied().unwrap_or_default()
    }

    /// The last parameter, which holds the words meant for people.
    pub fn text(&self) -> &'a str {
        self.parameters.last().copied().unwrap_or_default()
    }

    /// RFC 2812, section 5.2, gives errors the numbers from 400 to 599.
    pub fn is_error(&self) -> bool {
        self.command.parse().is_ok_and(|number: u16| (400..600).contains(&number))
    }
}

/// Nicks and channels match in any letter case.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}
