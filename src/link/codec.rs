//! A codec stands between the UART and a network connection.

use std::time::Duration;

use super::LinkEvent;

/// A fault says why a link is down. Its text names the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkFault {
    /// Trying again may help.
    Passing(String),
    /// Only the user can help, as with a wrong password.
    Lasting(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoded {
    /// These go to the UART.
    Bytes(Vec<u8>),
    Event(LinkEvent),
}

/// A codec leaves here what it has produced, for its driver to take away.
#[derive(Debug, Default)]
pub struct CodecOutput {
    pub wire: Vec<u8>,
    pub heard: Vec<Decoded>,
}

impl CodecOutput {
    pub(super) fn tell(&mut self, event: LinkEvent) {
        self.heard.push(Decoded::Event(event));
    }
}

/// A link is told this of the terminal at our end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerminalMode {
    pub rows: u8,
    /// A file is being transferred, so every byte must pass as it is.
    pub is_transferring: bool,
}

impl Default for TerminalMode {
    fn default() -> Self {
        Self { rows: 24, is_transferring: false }
    }
}

/// A codec outlives its connections. Times count from any fixed moment.
pub trait Codec {
    /// A new connection has been made. The codec says when the link is up.
    fn handle_connect(&mut self, _now: Duration, out: &mut CodecOutput) {
        out.tell(LinkEvent::Up);
    }

    fn handle_wire(
        &mut self,
        bytes: &[u8],
        now: Duration,
        out: &mut CodecOutput,
    ) -> Result<(), LinkFault>;

    fn handle_uart(&mut self, bytes: &[u8], out: &mut CodecOutput);

    fn handle_break(&mut self, _out: &mut CodecOutput) {}

    /// It is told the mode again and again, and must notice for itself what has changed.
    fn handle_terminal(&mut self, _mode: TerminalMode, _out: &mut CodecOutput) {}

    /// Does what is due, and says when more will be. While the UART is far behind, the driver
    /// is not `reading` the wire.
    fn handle_time(
        &mut self,
        _now: Duration,
        _reading: bool,
        _out: &mut CodecOutput,
    ) -> Result<Option<Duration>, LinkFault> {
        Ok(None)
    }

    /// Says whether all that the UART sent has gone on, and more is welcome.
    fn is_clear(&self) -> bool {
        true
    }

    /// The connection is about to be closed. Says how long the far side may take to close too.
    fn handle_close(&mut self, _out: &mut CodecOutput) -> Duration {
        Duration::from_millis(250)
    }
}

/// On plain TCP every byte passes as it is.
pub struct Raw;

impl Codec for Raw {
    fn handle_wire(
        &mut self,
        bytes: &[u8],
        _: Duration,
        out: &mut CodecOutput,
    ) -> Result<(), LinkFault> {
        out.heard.push(Decoded::Bytes(bytes.to_vec()));
        Ok(())
    }

    fn handle_uart(&mut self, bytes: &[u8], out: &mut CodecOutput) {
        out.wire.extend(bytes);
    }
}
