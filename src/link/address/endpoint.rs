//! An endpoint is a host and a port.

use std::fmt;

use url::Host;

use super::AddressError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    /// This is a name in ASCII, or a number. An IPv6 number is without its brackets.
    pub host: String,
    pub port: u16,
}

impl Endpoint {
    pub(super) fn parse(text: &str, default_port: Option<u16>) -> Result<Self, AddressError> {
        // The colons inside an IPv6 number's brackets bring no port.
        let (host, port) = match text.rsplit_once(':') {
            Some(parts) if !text.ends_with(']') => parts,
            _ => (text, ""),
        };
        if host.is_empty() {
            return Err(AddressError::NoHost);
        }
        let host = match Host::parse(host).map_err(|_| AddressError::Host)? {
            Host::Ipv6(number) => number.to_string(),
            host => host.to_string(),
        };
        let port = match port {
            "" => default_port.ok_or(AddressError::NoPortNumber)?,
            digits => digits.parse().map_err(|_| AddressError::PortNumber)?,
        };
        Ok(Self { host, port })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}
