//! An address says where a line goes.

mod endpoint;
mod fics;
#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

pub use endpoint::Endpoint;
pub use fics::{FICS_HOST, FicsAddress};

const TELNET_PORT: u16 = 23;
/// RFC 1459, section 1.3, sets this limit.
const LONGEST_CHANNEL: usize = 200;
const PIGGYBACK: &str = "piggyback:";

/// It displays without its passwords, as text that parses back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// With `piggyback`, another program has the port open and gets it back as it was.
    Serial {
        path: String,
        piggyback: bool,
    },
    Listen(Endpoint),
    Tcp(Endpoint),
    Telnet(Endpoint),
    Irc(IrcAddress),
    Fics(FicsAddress),
    /// The host knows where it is, and reaches it by HTTP beside the UART.
    Lichess,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IrcAddress {
    pub server: Endpoint,
    pub tls: bool,
    /// It includes its `#`.
    pub channel: String,
    pub passwords: Passwords,
}

impl IrcAddress {
    /// Returns the server without the usual port, which then follows TLS when that is switched.
    pub fn short_server(&self) -> String {
        let (server, usual) = (self.server.to_string(), format!(":{}", irc_port(self.tls)));
        server.strip_suffix(&usual).unwrap_or(&server).to_owned()
    }
}

fn irc_port(tls: bool) -> u16 {
    if tls { 6697 } else { 6667 }
}

/// An empty IRC password is not sent.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Passwords {
    pub server: String,
    pub channel: String,
    pub sasl: String,
    /// This says whose SASL password it is, if not our nick's.
    pub account: String,
}

impl fmt::Debug for Passwords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Passwords(hidden)")
    }
}

/// No message repeats the whole text, which may hold a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("no serial port is named; `cchess ports` lists them")]
    NoPort,
    #[error(
        "that is a network address, not a serial port; use --connect, or Call in the start dialog"
    )]
    NotAPort,
    #[error("an address begins with tcp://, telnet://, fics://, lichess://, irc:// or ircs://")]
    Scheme,
    #[error("the host is missing; give its name, or a number such as 192.168.1.7")]
    NoHost,
    #[error("that is no host name or number; an IPv6 number goes in brackets, as in [::1]:1987")]
    Host,
    #[error("the port number is missing; put it after a colon, as in 192.168.1.7:1987")]
    NoPortNumber,
    #[error("a port is a number from 1 to 65535")]
    PortNumber,
    #[error("nothing may follow the host and its port")]
    Trailing,
    #[error("only /timeseal or /plain may follow a FICS server's host and port")]
    FicsPath,
    #[error("nothing may follow lichess://; CCHESS_LICHESS_URL names another server")]
    LichessPath,
    #[error("the channel is missing; name it last, as in ircs://host/chess")]
    NoChannel,
    #[error("a channel's name has no blanks, commas or colons, and 200 bytes at most")]
    Channel,
    #[error(
        "an address cannot hold a login or a password; use the start dialog or set \
         CCHESS_FICS_PASSWORD, CCHESS_IRC_PASSWORD, CCHESS_IRC_KEY or CCHESS_IRC_SASL_PASSWORD"
    )]
    Secret,
}

impl Address {
    /// Reads the text of `--port`: a device, or `COMn`.
    pub fn port(text: &str, piggyback: bool) -> Result<Self, AddressError> {
        let text = text.trim();
        if text.is_empty() {
            return Err(AddressError::NoPort);
        }
        if text.contains("://") {
            return Err(AddressError::NotAPort);
        }
        let path = com_number(text).map_or_else(|| text.to_owned(), com_path);
        Ok(Self::Serial { path, piggyback })
    }

    /// Reads the text of `--listen`: `[ADDR:]PORT`. A bare port means loopback, and port 0 any free one.
    pub fn listen(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let endpoint = if text.bytes().all(|byte| byte.is_ascii_digit()) {
            Endpoint::parse(&format!("127.0.0.1:{text}"), None)
        } else {
            Endpoint::parse(text, None)
        };
        endpoint.map(Self::Listen)
    }

    /// Reads the text of `--connect`: a URL.
    pub fn connect(text: &str) -> Result<Self, AddressError> {
        let (scheme, rest) = text.trim().split_once("://").ok_or(AddressError::Scheme)?;
        if rest.contains(['@', '?']) {
            return Err(AddressError::Secret);
        }
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let endpoint = |default_port| match Endpoint::parse(authority, default_port)? {
            Endpoint { port: 0, .. } => Err(AddressError::PortNumber),
            endpoint => Ok(endpoint),
        };
        let irc = |tls| {
            let (server, channel) = (endpoint(Some(irc_port(tls)))?, channel(path)?);
            Ok(Self::Irc(IrcAddress { server, tls, channel, passwords: Passwords::default() }))
        };
        match scheme.to_ascii_lowercase().as_str() {
            "tcp" | "telnet" if !path.is_empty() => Err(AddressError::Trailing),
            "tcp" => endpoint(None).map(Self::Tcp),
            "telnet" => endpoint(Some(TELNET_PORT)).map(Self::Telnet),
            "fics" => {
                let address = FicsAddress::new(endpoint(Some(fics::PORT))?, path);
                address.map(Self::Fics).ok_or(AddressError::FicsPath)
            }
            "lichess" if rest.trim_end_matches('/').is_empty() => Ok(Self::Lichess),
            "lichess" => Err(AddressError::LichessPath),
            "irc" => irc(false),
            "ircs" => irc(true),
            _ => Err(AddressError::Scheme),
        }
    }

    /// Returns a name for the status line: `ttyUSB0`, `Port 1987`, `bbs.example:23`, `#chess`.
    pub fn label(&self) -> String {
        match self {
            Self::Serial { path, .. } => path.strip_prefix("/dev/").unwrap_or(path).to_owned(),
            Self::Listen(endpoint) => format!("Port {}", endpoint.port),
            Self::Tcp(endpoint) | Self::Telnet(endpoint) => endpoint.to_string(),
            Self::Irc(irc) => irc.channel.clone(),
            Self::Fics(_) => "FICS".into(),
            Self::Lichess => "Lichess".into(),
        }
    }

    /// Says whether, unless told otherwise, a service at the far end puts our ID before our lines.
    pub fn is_conference(&self) -> bool {
        matches!(self, Self::Telnet(_) | Self::Irc(_) | Self::Serial { piggyback: true, .. })
    }

    /// Says whether a chess server is at the far end, which referees the games.
    pub fn is_server(&self) -> bool {
        matches!(self, Self::Fics(_) | Self::Lichess)
    }

    /// Says whether a game that was played over this address can go on over the other. A friend can
    /// be met on any line, but a server keeps its games to itself.
    pub fn can_stand_for(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fics(ours), Self::Fics(theirs)) => ours.server == theirs.server,
            _ => self == other || !(self.is_server() || other.is_server()),
        }
    }

    pub fn is_serial(&self) -> bool {
        matches!(self, Self::Serial { .. })
    }

    /// Says whether its text is UTF-8, and not code page 437.
    pub fn is_utf8(&self) -> bool {
        matches!(self, Self::Irc(_))
    }
}

/// Returns the `n` of `COMn`, in any letter case and with DOS's optional colon.
pub fn com_number(word: &str) -> Option<u8> {
    let (com, digits) = word.strip_suffix(':').unwrap_or(word).split_at_checked(3)?;
    let plain = com.eq_ignore_ascii_case("COM") && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|&number| plain && number > 0)
}

/// Returns the device that this system calls `COMn`.
pub fn com_path(number: u8) -> String {
    if cfg!(windows) {
        format!("COM{number}")
    } else {
        format!("/dev/ttyS{}", number.saturating_sub(1))
    }
}

/// Reads a channel as people write it in a URL: `chess`, `#chess` or `%23chess`.
fn channel(path: &str) -> Result<String, AddressError> {
    let name = path.trim_end_matches('/').replace("%23", "#").replace("%26", "&");
    if name.trim_start_matches(['#', '&']).is_empty() {
        return Err(AddressError::NoChannel);
    }
    let name = if name.starts_with(['#', '&']) { name } else { format!("#{name}") };
    let forbidden = |c: char| c.is_control() || c.is_whitespace() || matches!(c, ',' | ':');
    if name.len() > LONGEST_CHANNEL || name.contains(forbidden) {
        return Err(AddressError::Channel);
    }
    Ok(name)
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Serial { path, piggyback: false } => f.write_str(path),
            Self::Serial { path, piggyback: true } => write!(f, "{PIGGYBACK}{path}"),
            Self::Listen(endpoint) => write!(f, "listen://{endpoint}"),
            Self::Tcp(endpoint) => write!(f, "tcp://{endpoint}"),
            Self::Telnet(endpoint) => write!(f, "telnet://{endpoint}"),
            Self::Fics(address) => write!(f, "fics://{address}"),
            Self::Lichess => f.write_str("lichess://"),
            Self::Irc(IrcAddress { server, tls, channel, .. }) => {
                let bare = channel.strip_prefix('#').filter(|name| !name.starts_with(['#', '&']));
                let scheme = if *tls { "ircs" } else { "irc" };
                write!(f, "{scheme}://{server}/{}", bare.unwrap_or(channel))
            }
        }
    }
}

/// This reads whatever `Display` writes: a URL, `listen://ADDR:PORT`, or else a serial port.
impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        match text.split_once("://") {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("listen") => Self::listen(rest),
            Some(_) => Self::connect(text),
            None => match text.strip_prefix(PIGGYBACK) {
                Some(path) => Self::port(path, true),
                None => Self::port(text, false),
            },
        }
    }
}
