//! This module answers the server's prompts until a session has begun.

use std::fmt;

use super::handle::Handle;

const GUEST: &str = "guest";
const GREETING: &str = "If you are not a registered player";
const SESSION: &str = "**** Starting FICS session as ";

/// The account says who we would like to be. With no password we are a guest, under this name if it
/// is free.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Account({})", self.name)
    }
}

/// The server has let us in under this identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FicsIdentity {
    pub handle: Handle,
    pub is_guest: bool,
}

impl FicsIdentity {
    /// Reads the line that begins a session.
    pub fn parse(line: &str) -> Option<Self> {
        let name = line.strip_prefix(SESSION)?.strip_suffix(" ****")?;
        Some(Self { handle: Handle::tagged(name)?, is_guest: name.contains("(U)") })
    }
}

/// Says whether this line shows that a call has reached a FICS server.
pub fn is_greeting(line: &str) -> bool {
    line.starts_with(GREETING) || FicsIdentity::parse(line).is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Greeting,
    SentName,
    SentPassword,
    /// Our name is not to be had, so we ask for any.
    GaveUpName,
    SentGuest,
}

/// A reply says what to do about a prompt.
pub enum LoginStep {
    Send(String),
    /// Another try would be refused too, and might get the account locked.
    GiveUp,
}

#[derive(Debug)]
pub struct Login {
    account: Credentials,
    stage: Stage,
}

impl Login {
    pub fn new(account: Credentials) -> Self {
        Self { account, stage: Stage::Greeting }
    }

    /// Returns `None` if the text is no prompt. Most prompts have no line end.
    pub fn answer(&mut self, prompt: &str) -> Option<LoginStep> {
        let has_password = !self.account.password.is_empty();
        let (stage, reply) = match (prompt.trim(), self.stage) {
            ("login:", Stage::Greeting) if has_password || self.has_handle() => {
                let name = self.account.name.replace(char::is_control, "");
                (Stage::SentName, LoginStep::Send(name))
            }
            ("login:", Stage::Greeting | Stage::SentName | Stage::GaveUpName) if !has_password => {
                (Stage::SentGuest, LoginStep::Send(GUEST.into()))
            }
            ("password:", Stage::SentName) if has_password => {
                let password = self.account.password.replace(char::is_control, "");
                (Stage::SentPassword, LoginStep::Send(password))
            }
            ("password:", Stage::SentName) => (Stage::GaveUpName, LoginStep::Send(String::new())),
            ("login:" | "password:", _) => (self.stage, LoginStep::GiveUp),
            (text, Stage::SentName | Stage::SentGuest)
                if text.starts_with("Press return to enter") && text.ends_with(':') =>
            {
                (self.stage, LoginStep::Send(String::new()))
            }
            _ => return None,
        };
        log::debug!("FICS login: {:?} -> {stage:?}", self.stage);
        self.stage = stage;
        Some(reply)
    }

    pub fn has_sent_name(&self) -> bool {
        self.stage != Stage::Greeting
    }

    fn has_handle(&self) -> bool {
        Handle::new(&self.account.name).is_some()
    }
}
