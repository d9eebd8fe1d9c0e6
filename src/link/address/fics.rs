//! This says where a FICS server is.

use std::fmt;

use super::endpoint::Endpoint;

/// This is the public server.
pub const FICS_HOST: &str = "freechess.org";
pub(super) const PORT: u16 = 5000;

#[derive(Clone, PartialEq, Eq)]
pub struct FicsAddress {
    pub server: Endpoint,
    pub timeseal: bool,
    /// This was typed in the start dialog. It is never shown or stored.
    pub password: String,
}

impl FicsAddress {
    /// Another server may not know timeseal, so it is used there only if the path asks for it.
    pub(super) fn new(server: Endpoint, path: &str) -> Option<Self> {
        let timeseal = match path.trim_end_matches('/').to_ascii_lowercase().as_str() {
            "" => is_public(&server),
            "timeseal" => true,
            "plain" => false,
            _ => return None,
        };
        Some(Self { server, timeseal, password: String::new() })
    }
}

fn is_public(server: &Endpoint) -> bool {
    let before = server.host.trim_end_matches('.').strip_suffix(FICS_HOST);
    before.is_some_and(|before| before.is_empty() || before.ends_with('.'))
}

/// This is what follows `fics://`.
impl fmt::Display for FicsAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = match (self.timeseal, is_public(&self.server)) {
            (true, false) => "/timeseal",
            (false, true) => "/plain",
            _ => "",
        };
        write!(f, "{}{path}", self.server)
    }
}

impl fmt::Debug for FicsAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FicsAddress({self})")
    }
}
