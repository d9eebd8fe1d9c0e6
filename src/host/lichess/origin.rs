//! The origin says which server stands for Lichess.

use std::fmt;

use url::{Host, Url};

const LICHESS: &str = "https://lichess.org";

/// An origin is a scheme, a host and a port, to which it is safe to send a token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(Url);

/// No message repeats the text, which may hold a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OriginError {
    #[error("CCHESS_LICHESS_URL is not an address such as {LICHESS}.")]
    NotAnAddress,
    #[error("CCHESS_LICHESS_URL may hold only a scheme, a host and a port, as in {LICHESS}.")]
    Extras,
    #[error("CCHESS_LICHESS_URL must begin with https://, unless the server is on this computer.")]
    Unencrypted,
}

impl Origin {
    /// Reads the value of `CCHESS_LICHESS_URL`. An empty one means Lichess itself.
    pub fn parse(text: &str) -> Result<Self, OriginError> {
        let text = if text.trim().is_empty() { LICHESS } else { text };
        let url = Url::parse(text).map_err(|_| OriginError::NotAnAddress)?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(OriginError::NotAnAddress);
        }
        let origin = Self(url);
        if origin.0.as_str() != origin.url_of("/") {
            return Err(OriginError::Extras);
        }
        if !origin.is_encrypted() && !origin.is_loopback() {
            return Err(OriginError::Unencrypted);
        }
        Ok(origin)
    }

    pub fn url_of(&self, path: &str) -> String {
        format!("{self}{path}")
    }

    pub fn is_encrypted(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.origin().ascii_serialization())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_encrypted_or_on_this_computer() {
        for (text, origin) in [
            ("", LICHESS),
            (" HTTPS://Lichess.org:443/ ", LICHESS),
            ("http://127.0.0.1:9663", "http://127.0.0.1:9663"),
            ("http://[::1]:9663/", "http://[::1]:9663"),
            ("http://localhost:9663", "http://localhost:9663"),
        ] {
            assert_eq!(Origin::parse(text).unwrap().to_string(), origin);
        }
        for (text, error) in [
            ("lichess.example", OriginError::NotAnAddress),
            ("localhost:9663", OriginError::NotAnAddress),
            ("http://lichess.example", OriginError::Unencrypted),
            ("http://127.0.0.1.example", OriginError::Unencrypted),
            ("http://192.0.2.1", OriginError::Unencrypted),
            ("https://ann:secret@lichess.example", OriginError::Extras),
            ("https://lichess.example/api", OriginError::Extras),
        ] {
            assert_eq!(Origin::parse(text), Err(error), "{text}");
        }
    }
}
