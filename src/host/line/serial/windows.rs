//! On Windows a serial port is a COM port. A blocked read would stall its writes, so we only read
//! what has already come.

use std::{
    io::{self, ErrorKind, Read, Write},
    os::windows::io::AsRawHandle,
    time::Duration,
};

use serialport::{COMPort, DataBits, FlowControl, SerialPort, StopBits};
use windows_sys::Win32::Devices::Communication::{DCB, GetCommState, SetCommState};

use crate::{
    host::line::{error::PortError, link_thread::LinkThread, ports},
    pc::serial::{Framing, ModemLines, Parity},
};

const WRITE_LIMIT: Duration = Duration::from_millis(50);

pub struct Device {
    path: String,
}

impl Device {
    pub fn new(path: String) -> Self {
        Self { path }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn open(&mut self, framing: Framing, piggyback: bool) -> Result<Port, PortError> {
        let path = self.path.as_str();
        if piggyback {
            return Err(PortError::NoPiggyback);
        }
        let builder = serialport::new(path, framing.speed).dtr_on_open(true).timeout(WRITE_LIMIT);
        let mut port = builder.open_native().map_err(|error| {
            let listed = || ports().iter().any(|port| port.path.eq_ignore_ascii_case(path));
            // serialport has one error for a port that is missing and for one that is taken.
            match error.kind() {
                serialport::ErrorKind::NoDevice if listed() => {
                    PortError::Busy { path: path.into(), holder: None }
                }
                serialport::ErrorKind::NoDevice => PortError::Missing(path.into()),
                _ if listed() => PortError::CannotOpen(path.into(), error.into()),
                _ => PortError::NotAPort(path.into()),
            }
        })?;
        keep_lines_raised(&port);
        let _ = port.write_request_to_send(true);
        let has_lines = port.read_carrier_detect().is_ok();
        Ok(Port { port, has_lines })
    }

    pub fn lost(&self) -> PortError {
        PortError::Unplugged(self.path.clone())
    }
}

pub struct Port {
    port: COMPort,
    has_lines: bool,
}

impl Port {
    pub const READ_PERIOD: Option<Duration> = Some(Duration::from_millis(20));

    /// Nothing can wake us here; see [`Self::READ_PERIOD`].
    pub fn register(&self, _: &LinkThread) -> io::Result<()> {
        Ok(())
    }

    /// Only a piggyback line asks.
    pub fn framing(&self) -> io::Result<Framing> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn set_framing(&mut self, framing: Framing) -> io::Result<()> {
        self.port.set_baud_rate(framing.speed)?;
        let shaped = self.set_character_shape(framing);
        self.raise_lines();
        // A port with no modem lines is a virtual one, which carries whole bytes in any case.
        if self.has_lines { shaped } else { Ok(()) }
    }

    fn set_character_shape(&mut self, framing: Framing) -> io::Result<()> {
        let unfit = |()| io::Error::from(ErrorKind::InvalidInput);
        self.port.set_data_bits(DataBits::try_from(framing.data_bits).map_err(unfit)?)?;
        self.port.set_stop_bits(StopBits::try_from(framing.stop_bits).map_err(unfit)?)?;
        Ok(self.port.set_parity(match framing.parity {
            Parity::None => serialport::Parity::None,
            Parity::Even => serialport::Parity::Even,
            Parity::Odd => serialport::Parity::Odd,
        })?)
    }

    pub fn set_flow_control(&mut self, on: bool) -> io::Result<()> {
        self.port.set_flow_control(if on { FlowControl::Hardware } else { FlowControl::None })?;
        keep_lines_raised(&self.port);
        self.raise_lines();
        Ok(())
    }

    /// Some drivers heed only these commands, and not what `keep_lines_raised` has stored.
    fn raise_lines(&mut self) {
        self.set_dtr(true);
        let _ = self.port.write_request_to_send(true);
    }

    /// Returns `None` if the port has no modem lines.
    pub fn lines(&mut self) -> io::Result<Option<ModemLines>> {
        if !self.has_lines {
            return Ok(None);
        }
        Ok(Some(ModemLines {
            cts: self.port.read_clear_to_send()?,
            dsr: self.port.read_data_set_ready()?,
            ring: self.port.read_ring_indicator()?,
            carrier: self.port.read_carrier_detect()?,
        }))
    }

    /// Not every port has a DTR, or can send a break, and the line works without them.
    pub fn set_dtr(&mut self, on: bool) {
        let _ = self.port.write_data_terminal_ready(on);
    }

    pub fn set_break(&mut self, on: bool) {
        let _ = if on { self.port.set_break() } else { self.port.clear_break() };
    }
}

/// serialport stores "off" for DTR and RTS in the port's settings, and each change of framing writes
/// the settings back. A driver that obeys would drop DTR, and a modem would hang up.
#[allow(unsafe_code)]
fn keep_lines_raised(port: &COMPort) {
    // `fDtrControl` is bits 4 and 5 of the DCB's flags, and `fRtsControl` 12 and 13. 1 is "enable".
    const ENABLED: u32 = 1 << 4 | 1 << 12;
    const BOTH_FIELDS: u32 = 0b11 << 4 | 0b11 << 12;

    let mut settings = DCB { DCBlength: size_of::<DCB>() as u32, ..DCB::default() };
    // SAFETY: the handle is open for as long as `port` lives, and both calls get a whole DCB.
    unsafe {
        if GetCommState(port.as_raw_handle(), &raw mut settings) != 0 {
            settings._bitfield = settings._bitfield & !BOTH_FIELDS | ENABLED;
            SetCommState(port.as_raw_handle(), &raw const settings);
        }
    }
}

fn timeout_as_not_ready(error: io::Error) -> io::Error {
    if error.kind() == ErrorKind::TimedOut { ErrorKind::WouldBlock.into() } else { error }
}

impl Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.port.bytes_to_read()? == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.port.read(buffer).map_err(timeout_as_not_ready)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.port.write(bytes).map_err(timeout_as_not_ready)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
