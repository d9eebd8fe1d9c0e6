//! A link tells the application these things about itself, beside the bytes that it carries.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// Bytes can pass: the port is open, a caller is connected, or the IRC channel is joined.
    Up,
    /// The link is in order but has nobody yet, as a listener before its caller. It says what for.
    Waiting(String),
    /// The link could not be opened, or was lost. The reason names the cause and the cure.
    Down {
        reason: String,
        retrying: bool,
    },
    /// The user should read this, such as that a second caller was turned away.
    Notice(String),
    /// The service knows us by this ID, which may not be the one we asked for.
    NamedUs(String),
    /// The far end has said whether it echoes what we type.
    RemoteEcho(bool),
    /// We are in this IRC channel. It is told before `Up`, and again when the topic changes.
    Channel {
        name: String,
        topic: Option<String>,
    },
    /// These others are in the channel.
    Present(Vec<String>),
    Joined(String),
    Left(String),
    Renamed {
        from: String,
        to: String,
    },
}
