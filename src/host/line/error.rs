//! These errors say what can be wrong with a port or a network connection. Each text names the
//! cause and the cure.

use std::io::{self, ErrorKind};

use rustls::CertificateError;

use crate::{
    link::{Endpoint, LinkFault},
    pc::serial::Framing,
};

const SHARING: &str = if cfg!(unix) { ", or take over its line with /P" } else { "" };

/// Each holds the port's path first.
#[derive(Debug, thiserror::Error)]
pub enum PortError {
    #[error(
        "The port {0} does not exist. Plug its adapter in, or choose a port that `cchess ports` \
         lists."
    )]
    Missing(String),
    #[error(
        "The port {path} is busy: it is in use by {}. Close that program{SHARING}.",
        holder.as_deref().unwrap_or("another program")
    )]
    Busy { path: String, holder: Option<String> },
    #[error("{0} is not a serial port. Choose one that `cchess ports` lists.")]
    NotAPort(String),
    #[error("Cannot open {}: {}. Plug its adapter in again, or choose another port.", .0, cause(.1))]
    CannotOpen(String, io::Error),
    #[error("{} cannot be set to {}: {}. Try 9600 8N1.", .0, .1, cause(.2))]
    RefusesFraming(String, Framing, io::Error),
    #[error("The port {0} has gone away. Plug its adapter in again.")]
    Unplugged(String),
    #[cfg(unix)]
    #[error(
        "Permission to open {0} is denied. Join its group, usually dialout \
         (sudo usermod -aG dialout $USER), then log in again."
    )]
    Forbidden(String),
    #[cfg(unix)]
    #[error(
        "The port {0} is busy: its program shares it with no other. Close that program, and leave \
         /P out."
    )]
    Exclusive(String),
    #[cfg(unix)]
    #[error(
        "The port {0} has gone away: its other end was closed. Start the program that made it again."
    )]
    OtherEndClosed(String),
    #[cfg(unix)]
    #[error("The port {0} has gone away: its other end was closed. Choose another line.")]
    ClosedForGood(String),
    #[cfg(windows)]
    #[error(
        "Windows gives a COM port to one program at a time, so /P cannot take over a line. Close \
         the other program, and leave /P out."
    )]
    NoPiggyback,
}

impl From<PortError> for LinkFault {
    fn from(error: PortError) -> Self {
        match error {
            #[cfg(unix)]
            PortError::ClosedForGood(_) => Self::Lasting(error.to_string()),
            #[cfg(windows)]
            PortError::NoPiggyback => Self::Lasting(error.to_string()),
            _ => Self::Passing(error.to_string()),
        }
    }
}

/// A `peer` is the words with which a sentence about the far side begins.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("The host {0} is unknown. Check its spelling and the network.")]
    UnknownHost(String),
    #[error(
        "{0} refused the connection: nothing listens there. Check the address and the port, and \
         that the other side has started."
    )]
    Refused(Endpoint),
    #[error("{0} does not answer. Check the address, and that its firewall lets the port through.")]
    NoAnswer(Endpoint),
    #[error("Cannot reach {}: {}. Check the address and the network.", .0, cause(.1))]
    Unreachable(Endpoint, io::Error),
    #[error("Cannot listen on {}: {}. {}.", .0, cause(.1), listening_cure(.1))]
    CannotListen(Endpoint, io::Error),
    #[error("{peer} closed the connection.")]
    Closed { peer: String },
    #[error("{peer} was hung up on.")]
    Dismissed { peer: String },
    #[error("{peer} is no longer connected: {}.", cause(error))]
    Broken { peer: String, error: io::Error },
    #[error(
        "{peer} hung up before we were logged in. Check the port: usually 6667 for irc:// and 6697 \
         for ircs://."
    )]
    ClosedEarly { peer: String },
    #[error(
        "The certificate of {host} cannot be checked: no trusted certificates were found. Install \
         ca-certificates, or name a PEM file in SSL_CERT_FILE."
    )]
    NoAuthorities { host: String },
    #[error("Cannot use TLS with {host}: {why}.")]
    TlsUnusable { host: String, why: String },
    #[error("TLS with {peer} failed: {error}. Check the port: usually 6697 for ircs://.")]
    TlsFailed { peer: String, error: rustls::Error },
    #[error("The certificate of {peer} is refused: {}.", certificate_cure(problem))]
    BadCertificate { peer: String, problem: CertificateError },
}

impl From<NetworkError> for LinkFault {
    fn from(error: NetworkError) -> Self {
        match error {
            NetworkError::NoAuthorities { .. } | NetworkError::TlsUnusable { .. } => {
                Self::Lasting(error.to_string())
            }
            _ => Self::Passing(error.to_string()),
        }
    }
}

/// Returns the system's words for an error, without its number.
fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().trim_end_matches('.').to_lowercase()
}

fn listening_cure(error: &io::Error) -> &'static str {
    match error.kind() {
        ErrorKind::AddrInUse => "Close the program that has it, or choose another port",
        ErrorKind::PermissionDenied => "Choose a port above 1023",
        _ => "Give an address of this computer, or 0.0.0.0 for all of them",
    }
}

fn certificate_cure(problem: &CertificateError) -> &'static str {
    use CertificateError::*;

    match problem {
        Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
            "it is out of date. Check this computer's clock, or tell the server's operator"
        }
        NotValidForName | NotValidForNameContext { .. } => {
            "it is for another name. Call the server by the name that its network publishes"
        }
        // rustls passes this error of its verifier on under no name of its own.
        Other(error) if format!("{error:?}").contains("CaUsedAsEndEntity") => {
            "it is marked as an authority's, as `openssl req -x509` marks one. Make it again with \
             -addext basicConstraints=CA:FALSE"
        }
        _ => {
            "no trusted authority issued it to a server. If the server is your own, name its \
             authority's certificate in SSL_CERT_FILE"
        }
    }
}
