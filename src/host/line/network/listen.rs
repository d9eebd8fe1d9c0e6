//! This module waits for one caller at a time.

use std::{
    convert::Infallible,
    io::{self, ErrorKind, Read, Write},
    net::SocketAddr,
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use mio::{
    Interest,
    net::{TcpListener, TcpStream},
};

use super::{call::resolve, pump::Pump, socket::Socket};
use crate::{
    host::line::{
        error::NetworkError,
        link_thread::{Link, LinkThread, Stop},
        nonblocking::READ_SIZE,
    },
    link::{Endpoint, LinkEvent, Raw},
};

const BUSY: &[u8] = b"BUSY: another player is connected here.\r\n";
/// One who keeps calling is mentioned no oftener than this.
const NOTICE_PERIOD: Duration = Duration::from_secs(60);

type Accepted = (TcpStream, SocketAddr);

pub struct Listener {
    endpoint: Endpoint,
    socket: Option<TcpListener>,
    /// This caller came just as the last caller left.
    next: Option<Accepted>,
    noticed: Option<Instant>,
}

impl Listener {
    pub fn new(endpoint: Endpoint) -> Self {
        Self { endpoint, socket: None, next: None, noticed: None }
    }

    fn bind(&self, worker: &mut LinkThread) -> Result<TcpListener, Stop> {
        let addresses = resolve(&self.endpoint, worker)?;
        // Of a name's addresses, callers are likeliest to try the IPv4 one.
        let address = addresses.into_iter().min_by_key(SocketAddr::is_ipv6);
        let bind = || -> io::Result<_> {
            let mut socket = TcpListener::bind(address.ok_or(ErrorKind::AddrNotAvailable)?)?;
            worker.watch(&mut socket, Interest::READABLE)?;
            Ok(socket)
        };
        Ok(bind().map_err(|error| NetworkError::CannotListen(self.endpoint.clone(), error))?)
    }

    /// Makes `next` the caller who has waited longest, if there is any.
    fn answer(&mut self) {
        while self.next.is_none()
            && let Some(socket) = &self.socket
        {
            match socket.accept() {
                Ok(call) => self.next = Some(call),
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                Err(_) => return,
            }
        }
    }

    fn turn_away(&mut self, (mut socket, from): Accepted, worker: &mut LinkThread) {
        // Closing on unread bytes would reset the connection, and our answer might be lost.
        let _ = socket.read(&mut [0; READ_SIZE]);
        let _ = socket.write(BUSY);
        if self.noticed.is_none_or(|then| then.elapsed() > NOTICE_PERIOD) {
            self.noticed = Some(Instant::now());
            let notice = format!("A second caller, at {}, was turned away.", from.ip());
            worker.tell(LinkEvent::Notice(notice));
        }
    }

    fn await_caller(&mut self, worker: &mut LinkThread) -> Result<(Socket, SocketAddr), Stop> {
        if self.socket.is_none() {
            self.socket = Some(self.bind(worker)?);
        }
        if let Some(Ok(bound)) = self.socket.as_ref().map(TcpListener::local_addr) {
            let addresses = reachable_at(bound).join(" or ");
            worker.tell(LinkEvent::Waiting(format!("Waiting for a call to {addresses}")));
        }
        loop {
            self.answer();
            let Some((socket, from)) = self.next.take() else {
                worker.sleep(None)?;
                continue;
            };
            if let Ok(stream) = Socket::new(socket, worker) {
                return Ok((stream, from));
            }
        }
    }
}

impl Link for Listener {
    fn serve(&mut self, worker: &mut LinkThread) -> Result<Infallible, Stop> {
        let (stream, from) = self.await_caller(worker)?;
        let mut codec = Raw;
        let mut pump =
            Pump::new(stream, &mut codec, format!("The caller at {}", from.ip())).obeying_dtr();
        loop {
            // Answer first and look at our caller after: one who hung up and called again at
            // once must not be told that they are in their own way.
            self.answer();
            let mut pause = pump.run(worker)?;
            if self.next.is_some() {
                pump.sleep(Some(Duration::ZERO), worker)?;
                if !pump.is_ending()
                    && let Some(call) = self.next.take()
                {
                    self.turn_away(call, worker);
                }
                // That sleep may have used up a wake-up, so look again, unless we cannot read.
                if self.next.is_none() || worker.mailbox().has_room() {
                    pause = Some(Duration::ZERO);
                }
            }
            pump.sleep(pause, worker)?;
        }
    }

    fn back_off(&self) -> RangeInclusive<Duration> {
        let pause = Duration::from_secs(if self.socket.is_some() { 0 } else { 1 });
        pause..=pause
    }
}

/// Returns what the user should tell their opponent: `0.0.0.0` would be of no use to them.
fn reachable_at(bound: SocketAddr) -> Vec<String> {
    let mut addresses = Vec::new();
    if bound.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local());
        let numbers = usable.map(|it| it.ip()).filter(|ip| ip.is_ipv4() == bound.is_ipv4());
        addresses.extend(numbers.take(3).map(|ip| SocketAddr::new(ip, bound.port()).to_string()));
    }
    if addresses.is_empty() { vec![bound.to_string()] } else { addresses }
}
