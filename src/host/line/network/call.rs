//! Calling another computer.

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
    session::Session,
    stream::{self, Stream},
};
use crate::{
    host::line::worker::{Link, Stop, Worker, cause},
    link::{Codec, Endpoint, Fault, LinkEvent},
};

/// For each of a host's addresses.
const ANSWER_LIMIT: Duration = Duration::from_secs(10);

pub struct Caller {
    endpoint: Endpoint,
    tls: bool,
    codec: Box<dyn Codec>,
    back_off: [Duration; 2],
    announced: bool,
}

impl Caller {
    pub fn new(
        endpoint: Endpoint,
        tls: bool,
        codec: Box<dyn Codec>,
        back_off: [Duration; 2],
    ) -> Self {
        Self { endpoint, tls, codec, back_off, announced: false }
    }

    fn connect(&self, worker: &mut Worker) -> Result<Stream, Stop> {
        let mut failure = io::Error::from(ErrorKind::HostUnreachable);
        for address in resolve(&self.endpoint, worker)? {
            match attempt(address, worker)? {
                Ok(stream) => return Ok(stream),
                // A refusal says more than that the host's other address is out of reach.
                Err(_) if failure.kind() == ErrorKind::ConnectionRefused => {}
                Err(error) => failure = error,
            }
        }
        let endpoint = &self.endpoint;
        Err(Stop::Fault(Fault::Passing(match failure.kind() {
            ErrorKind::ConnectionRefused => format!(
                "{endpoint} refused the connection: nothing listens there. Check the address and \
                 the port, and that the other side has started."
            ),
            ErrorKind::TimedOut => format!(
                "{endpoint} does not answer. Check the address, and that its firewall lets the \
                 port through."
            ),
            _ => format!(
                "Cannot reach {endpoint}: {}. Check the address and the network.",
                cause(&failure)
            ),
        })))
    }
}

impl Link for Caller {
    fn serve(&mut self, worker: &mut Worker) -> Result<Infallible, Stop> {
        if !std::mem::replace(&mut self.announced, true) {
            worker.tell(LinkEvent::Waiting(format!("Calling {}.", self.endpoint)));
        }
        let tls = self.tls.then(|| stream::tls_client(&self.endpoint.host)).transpose()?;
        let stream = self.connect(worker)?.secured_by(tls);
        let mut session = Session::new(stream, self.codec.as_mut(), self.endpoint.to_string());
        loop {
            let pause = session.pump(worker)?;
            session.sleep(pause, worker)?;
        }
    }

    fn back_off(&self) -> RangeInclusive<Duration> {
        self.back_off[0]..=self.back_off[1]
    }
}

/// The system's resolver cannot be interrupted, so it gets a thread that we can walk away from.
pub fn resolve(endpoint: &Endpoint, worker: &mut Worker) -> Result<Vec<SocketAddr>, Stop> {
    if let Ok(number) = endpoint.host.parse() {
        return Ok(vec![SocketAddr::new(number, endpoint.port)]);
    }
    let unknown = || {
        let host = &endpoint.host;
        Fault::Passing(format!("The host {host} is unknown. Check its spelling and the network."))
    };
    let (answer, answered) = mpsc::channel();
    let (name, mailbox) = ((endpoint.host.clone(), endpoint.port), worker.mailbox.clone());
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

fn attempt(address: SocketAddr, worker: &mut Worker) -> Result<io::Result<Stream>, Stop> {
    let stream = match TcpStream::connect(address).and_then(|socket| Stream::new(socket, worker)) {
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
