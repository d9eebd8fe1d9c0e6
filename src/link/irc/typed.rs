//! A line from the UART is talk, or one of the slash commands that IRC users expect.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IrcInput<'a> {
    Say(&'a str),
    Private {
        to: &'a str,
        text: &'a str,
    },
    Me(&'a str),
    Names,
    Nick(&'a str),
    /// With no text it asks for the topic.
    Topic(&'a str),
    Join {
        channel: &'a str,
        key: &'a str,
    },
    /// It begins with a slash, but is no command or lacks something. It is never sent.
    Unknown,
}

pub(super) const HELP: &str = "Not sent. The commands are /msg NICK TEXT, /me TEXT, /names, \
    /nick NICK, /topic and /join CHANNEL. Begin with // to say a slash.";

impl<'a> IrcInput<'a> {
    pub fn parse(line: &'a str) -> Self {
        let Some(command) = line.trim_start().strip_prefix('/') else { return Self::Say(line) };
        if command.starts_with('/') {
            return Self::Say(command);
        }
        let (word, rest) = first_word(command);
        let (argument, more) = first_word(rest);
        let is_name = !argument.is_empty() && !argument.starts_with(':') && !argument.contains(',');
        match word.to_ascii_lowercase().as_str() {
            "msg" if is_name && !more.is_empty() => Self::Private { to: argument, text: more },
            "me" if !rest.is_empty() => Self::Me(rest),
            "names" => Self::Names,
            "nick" if is_name && more.is_empty() => Self::Nick(argument),
            "topic" => Self::Topic(rest),
            "join" if is_name && !more.contains(' ') => Self::Join { channel: argument, key: more },
            _ => Self::Unknown,
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    (word, rest.trim())
}
