//! What stands between the UART and a network connection.

use std::time::Duration;

use super::LinkEvent;

/// Why a link is down. Each text names the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Trying again may help.
    Passing(String),
    /// Only the user can help, as with a wrong password.
    Lasting(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// For the UART.
    Bytes(Vec<u8>),
    Event(LinkEvent),
}

/// What a codec has produced, for its driver to take away.
#[derive(Debug, Default)]
pub struct Output {
    pub wire: Vec<u8>,
    pub heard: Vec<Heard>,
}

impl Output {
    pub(super) fn tell(&mut self, event: LinkEvent) {
        self.heard.push(Heard::Event(event));
    }
}

/// A codec outlives its connections. Times count from any fixed moment.
pub trait Codec {
    /// A new connection has been made. The codec says when the link is up.
    fn handle_connect(&mut self, _now: Duration, out: &mut Output) {
        out.tell(LinkEvent::Up);
    }

    fn handle_wire(&mut self, bytes: &[u8], now: Duration, out: &mut Output) -> Result<(), Fault>;

    fn handle_uart(&mut self, bytes: &[u8], out: &mut Output);

    fn handle_break(&mut self, _out: &mut Output) {}

    /// Does what is due, and says when more will be. While the UART is far behind, the driver
    /// is not `reading` the wire.
    fn handle_time(
        &mut self,
        _now: Duration,
        _reading: bool,
        _out: &mut Output,
    ) -> Result<Option<Duration>, Fault> {
        Ok(None)
    }

    /// Whether all that the UART sent has gone on, and more is welcome.
    fn is_clear(&self) -> bool {
        true
    }

    /// The connection is about to be closed. Says how long the far side may take to close too.
    fn handle_close(&mut self, _out: &mut Output) -> Duration {
        Duration::from_millis(250)
    }
}

/// Plain TCP: every byte passes as it is.
pub struct Raw;

impl Codec for Raw {
    fn handle_wire(&mut self, bytes: &[u8], _: Duration, out: &mut Output) -> Result<(), Fault> {
        out.heard.push(Heard::Bytes(bytes.to_vec()));
        Ok(())
    }

    fn handle_uart(&mut self, bytes: &[u8], out: &mut Output) {
        out.wire.extend(bytes);
    }
}
