//! A serial port serves as a link.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod device;

use std::{
    convert::Infallible,
    io::{self, ErrorKind, Read},
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use self::device::{Device, Port};
use super::{
    error::PortError,
    link_thread::{Link, LinkThread, Stop},
    mailbox::Sending,
    nonblocking::{READ_SIZE, if_ready, write_some},
};
use crate::{
    app::{Incoming, Named},
    link::LinkEvent,
    pc::serial::{Framing, ModemLines, Signal},
};

/// No call that can be interrupted waits for modem lines, so they are looked at this often.
const LINES_PERIOD: Duration = Duration::from_millis(200);
/// We wait no longer than this for written bytes to leave the port.
const LONGEST_DRAIN: Duration = Duration::from_secs(1);

/// With `piggyback`, the port keeps what that does not name, and is restored at the end.
pub(super) fn link(path: String, framing: Framing, piggyback: Option<Named>) -> Box<dyn Link> {
    Box::new(Serial {
        device: Device::new(path),
        framing,
        piggyback,
        unsent: Vec::new(),
        sent_by: Instant::now(),
    })
}

struct Serial {
    device: Device,
    framing: Framing,
    piggyback: Option<Named>,
    unsent: Vec<u8>,
    /// By then the last byte written will have left. A driver does not know: adapters have buffers.
    sent_by: Instant,
}

impl Link for Serial {
    fn serve(&mut self, worker: &mut LinkThread) -> Result<Infallible, Stop> {
        let mut port = self.device.open(self.framing, self.piggyback.is_some())?;
        self.set_up(&mut port, worker).map_err(|error| {
            PortError::RefusesFraming(self.device.path().into(), self.framing, error)
        })?;
        worker.tell(LinkEvent::Up);
        let mut flow_control = self.piggyback.is_some() && worker.mailbox().flow_control();
        loop {
            let pause = self.pump(&mut port, &mut flow_control, worker);
            if let Err(closed) = worker.sleep(pause.map_err(|_| self.device.lost())?) {
                let _ = self.transmit(&mut port, worker);
                // Restoring the settings sooner would garble the last characters.
                while let Some(left) = self.time_to_send() {
                    worker.sleep_even_if_closed(Some(left));
                }
                return Err(closed);
            }
        }
    }

    fn back_off(&self) -> RangeInclusive<Duration> {
        Duration::from_millis(250)..=Duration::from_secs(1)
    }
}

impl Serial {
    fn set_up(&mut self, port: &mut Port, worker: &mut LinkThread) -> io::Result<()> {
        self.unsent.clear();
        port.register(worker)?;
        match self.piggyback {
            None => port.set_framing(self.framing)?,
            Some(named) => {
                let found = port.framing()?;
                self.framing = named.choose(self.framing, found);
                if self.framing != found {
                    port.set_framing(self.framing)?;
                }
                worker.mailbox().deliver(Incoming::Framing(self.framing));
            }
        }
        match port.lines()? {
            Some(lines) => worker.set_lines(lines),
            None => worker.mailbox().deliver(Incoming::NoModemLines),
        }
        Ok(())
    }

    /// Does all that can be done now, and says how long we may sleep.
    fn pump(
        &mut self,
        port: &mut Port,
        flow_control: &mut bool,
        worker: &mut LinkThread,
    ) -> io::Result<Option<Duration>> {
        if *flow_control != worker.mailbox().flow_control() {
            *flow_control = !*flow_control;
            port.set_flow_control(*flow_control)?;
        }
        let received = receive(port, worker)?;
        let lines = port.lines()?;
        if let Some(lines) = lines
            && !received
            && worker.mailbox().has_room()
        {
            worker.set_lines(lines);
        }
        self.transmit(port, worker)?;
        let stopped = *flow_control && matches!(lines, Some(ModemLines { cts: false, .. }));
        let time_to_send = self.time_to_send();
        worker.mailbox().set_sending(match time_to_send {
            _ if stopped || !self.unsent.is_empty() => Sending::Held,
            Some(_) => Sending::Busy,
            None => Sending::Idle,
        });
        let more = received.then_some(Duration::ZERO);
        let pauses = [more, time_to_send, lines.map(|_| LINES_PERIOD), Port::READ_PERIOD];
        Ok(pauses.into_iter().flatten().min())
    }

    fn transmit(&mut self, port: &mut Port, worker: &mut LinkThread) -> io::Result<()> {
        loop {
            let written = write_some(port, &mut self.unsent)?;
            if written > 0 {
                let (now, time) = (Instant::now(), self.framing.character_time() * written as u32);
                self.sent_by = (self.sent_by.max(now) + time).min(now + LONGEST_DRAIN);
            }
            // New settings or a dropped DTR must not overtake the bytes before them.
            let ready = |signal: &Signal| match signal {
                Signal::Bytes(_) | Signal::Break(_) => self.unsent.is_empty(),
                Signal::Dtr(_) | Signal::Framing(_) => self.time_to_send().is_none(),
            };
            match worker.mailbox().take(ready) {
                None => return Ok(()),
                Some(Signal::Bytes(bytes)) => self.unsent = bytes,
                Some(Signal::Break(on)) => port.set_break(on),
                Some(Signal::Dtr(on)) if on || self.piggyback.is_none() => port.set_dtr(on),
                Some(Signal::Framing(framing)) if framing != self.framing => {
                    self.framing = framing;
                    if let Err(error) = port.set_framing(framing) {
                        let error =
                            PortError::RefusesFraming(self.device.path().into(), framing, error);
                        worker.tell(LinkEvent::Notice(error.to_string()));
                    }
                }
                Some(Signal::Dtr(_) | Signal::Framing(_)) => {}
            }
        }
    }

    fn time_to_send(&self) -> Option<Duration> {
        self.sent_by.checked_duration_since(Instant::now())
    }
}

/// Says whether anything came.
fn receive(port: &mut Port, worker: &LinkThread) -> io::Result<bool> {
    if !worker.mailbox().has_room() {
        return Ok(false);
    }
    let mut buffer = [0; READ_SIZE];
    match if_ready(|| port.read(&mut buffer))? {
        None => return Ok(false),
        Some(0) => return Err(ErrorKind::BrokenPipe.into()),
        Some(count) => worker.mailbox().deliver(Incoming::Bytes(buffer[..count].to_vec())),
    }
    Ok(true)
}
