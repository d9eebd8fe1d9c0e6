//! This module calls another computer.

use std::{
    convert::Infallible,
    io::{self, ErrorKind},
    net::{SocketAddr, ToSocketAddrs},
    ops::RangeInclusive,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use mio::net::TcpStream;

use super::{
    pump::Pump,
    socket::{self, Socket},
};
use crate::{
    host::line::{
        error::NetworkError,
        link_thread::{Link, LinkThread, Stop},
    },
    link::{Codec, Endpoint, LinkEvent},
};

/// Each of a host's addresses is given this long.
const ANSWER_LIMIT: Duration = Duration::from_secs(10);

pub struct OutgoingCall {
    endpoint: Endpoint,
    tls: bool,
    codec: Box<dyn Codec>,
    back_off: [Duration; 2],
    announced: bool,
}

impl OutgoingCall {
    pub fn new(
        endpoint: Endpoint,
        tls: bool,
        codec: Box<dyn Codec>,
        back_off: [Duration; 2],
    ) -> Self {
        Self { endpoint, tls, codec, back_off, announced: false }
    }

    fn connect(&self, worker: &mut LinkThread) -> Result<Socket, Stop> {
        let mut failure = io::Error::from(ErrorKind::HostUnreachable);
        for address in resolve(&self.endpoint, worker)? {
            match attempt(address, worker)? {
                Ok(stream) => return Ok(stream),
                // A refusal says more than that the host's other address is out of reach.
                Err(_) if failure.kind() == ErrorKind::ConnectionRefused => {}
                Err(error) => failure = error,
            }
        }
        let endpoint = self.endpoint.clone();
        Err(Stop::from(match failure.kind() {
            ErrorKind::ConnectionRefused => NetworkError::Refused(endpoint),
            ErrorKind::TimedOut => NetworkError::NoAnswer(endpoint),
            _ => NetworkError::Unreachable(endpoint, failure),
        }))
    }
}

impl Link for OutgoingCall {
    fn serve(&mut self, worker: &mut LinkThread) -> Result<Infallible, Stop> {
        if !std::mem::replace(&mut self.announced, true) {
            worker.tell(LinkEvent::Waiting(format!("Calling {}.", self.endpoint)));
        }
        let tls = if self.tls { Some(socket::tls_client(&self.endpoint.host)?) } else { None };
        let stream = self.connect(worker)?.secured_by(tls);
        let mut pump = Pump::new(stream, self.codec.as_mut(), self.endpoint.to_string());
        loop {
            let pause = pump.run(worker)?;
            pump.sleep(pause, worker)?;
        }
    }

    fn back_off(&self) -> RangeInclusive<Duration> {
        self.back_off[0]..=self.back_off[1]
    }
}

/// The system's resolver cannot be interrupted, so it gets a thread that we can walk away from.
pub fn resolve(endpoint: &Endpoint, worker: &mut LinkThread) -> Result<Vec<SocketAddr>, Stop> {
    if let Ok(number) = endpoint.host.parse() {
        return Ok(vec![SocketAddr::new(number, endpoint.port)]);
    }
    let unknown = || NetworkError::UnknownHost(endpoint.host.clone());
    let (answer, answered) = mpsc::channel();
    let (name, mailbox) = ((endpoint.host.clone(), endpoint.port), worker.mailbox().clone());
    let look_up = move || {
        let _ = answer.send(name.to_socket_addrs());
        mailbox.wake_thread();
    };
    thread::Builder::new().name("resolver".into()).spawn(look_up).map_err(|_| unknown())?;
    loop {
        match answered.try_recv() {
            Ok(found) => return Ok(found.map_err(|_| unknown())?.collect()),
            Err(_) => worker.sleep(None)?,
        }
    }
}

fn attempt(address: SocketAddr, worker: &mut LinkThread) -> Result<io::Result<Socket>, Stop> {
    let stream = match TcpStream::connect(address).and_then(|socket| Socket::new(socket, worker)) {
        Ok(stream) => stream,
        failed => return Ok(failed),
    };
    let deadline = Instant::now() + ANSWER_LIMIT;
    loop {
        match stream.is_connected() {
            Ok(true) => return Ok(Ok(stream)),
            Ok(false) if worker.sleep_until(deadline)? => {}
            Ok(false) => return Ok(Err(ErrorKind::TimedOut.into())),
            Err(error) => return Ok(Err(error)),
        }
    }
}
