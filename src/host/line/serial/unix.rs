//! On Unix a serial port is a terminal device. The serialport crate will not do here: it overwrites
//! a port's settings, and takes and releases locks that on a piggyback line are another program's.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    os::{
        fd::AsRawFd,
        unix::fs::{FileTypeExt, MetadataExt},
    },
    path::{Path, PathBuf},
    time::Duration,
};

use libc::c_int;
use mio::{Interest, unix::SourceFd};
use rustix::{
    fs::{FlockOperation, Mode, OFlags},
    io::Errno,
    termios::{self, ControlModes, InputModes, OptionalActions, QueueSelector, Termios},
};

use crate::{
    host::line::{error::PortError, link_thread::LinkThread, ports::holder},
    pc::serial::{Framing, ModemLines, Parity},
};

const SIZES: [(u8, ControlModes); 4] = [
    (5, ControlModes::CS5),
    (6, ControlModes::CS6),
    (7, ControlModes::CS7),
    (8, ControlModes::CS8),
];

/// A route holds the inode and the time of each symbolic link on the way to a device.
type Route = Vec<(u64, i64, i64)>;

pub struct Device {
    path: String,
    /// This is how we got to the pseudo-terminal that we last opened. Once it is closed, the
    /// system gives its number to whoever asks next, who may be a stranger's shell.
    spent_route: Option<Route>,
}

impl Device {
    pub fn new(path: String) -> Self {
        Self { path, spent_route: None }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn open(&mut self, _: Framing, piggyback: bool) -> Result<Port, PortError> {
        let path = self.path.as_str();
        let route = route(path.into());
        if self.spent_route.as_ref() == Some(&route) {
            return Err(self.lost());
        }
        let port = Port::open(path, piggyback).map_err(|error| explain(path, piggyback, error))?;
        let pseudo = fs::canonicalize(path).is_ok_and(|device| device.starts_with("/dev/pts"));
        self.spent_route = pseudo.then_some(route);
        Ok(port)
    }

    pub fn lost(&self) -> PortError {
        let path = self.path.clone();
        match self.spent_route.as_deref() {
            None => PortError::Unplugged(path),
            Some([]) => PortError::ClosedForGood(path),
            Some(_) => PortError::OtherEndClosed(path),
        }
    }
}

fn explain(path: &str, piggyback: bool, error: io::Error) -> PortError {
    let path = path.to_owned();
    match (error.kind(), Errno::from_io_error(&error)) {
        (ErrorKind::NotFound | ErrorKind::NotADirectory, _) => PortError::Missing(path),
        (ErrorKind::PermissionDenied, _) => PortError::Forbidden(path),
        (ErrorKind::ResourceBusy, _) if piggyback => PortError::Exclusive(path),
        (ErrorKind::ResourceBusy | ErrorKind::WouldBlock, _) => {
            PortError::Busy { holder: holder(Path::new("/"), path.as_ref()), path }
        }
        // Linux has a ttyS device for each UART that the computer might have had.
        (_, Some(Errno::NOTTY | Errno::IO | Errno::NXIO | Errno::NODEV)) => {
            PortError::NotAPort(path)
        }
        _ => PortError::CannotOpen(path, error),
    }
}

fn route(path: PathBuf) -> Route {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    // Linux itself follows no more links than this.
    let hops = std::iter::successors(Some(path), follow).take(40);
    let links = hops.filter_map(|hop| fs::symlink_metadata(hop).ok()).filter(|m| m.is_symlink());
    links.map(|link| (link.ino(), link.ctime(), link.ctime_nsec())).collect()
}

pub struct Port {
    file: File,
    /// These settings are put back on a piggyback line.
    found: Option<Termios>,
    has_lines: bool,
    exclusive: bool,
    breaking: bool,
}

impl Port {
    /// The system wakes us when there is something to read.
    pub const READ_PERIOD: Option<Duration> = None;

    fn open(path: &str, piggyback: bool) -> io::Result<Self> {
        if !fs::metadata(path)?.file_type().is_char_device() {
            return Err(Errno::NOTTY.into());
        }
        if !piggyback && holder(Path::new("/"), path.as_ref()).is_some() {
            return Err(Errno::BUSY.into());
        }
        // Without NONBLOCK, opening would wait for a carrier.
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
        let found = termios::tcgetattr(&file)?;
        let found = piggyback.then_some(found);
        let mut port = Self { file, found, has_lines: false, exclusive: false, breaking: false };
        port.has_lines = port.control(libc::TIOCMGET as _, 0).is_ok();
        if !piggyback {
            port.claim()?;
        }
        port.change(|settings| {
            let framing = settings.control_modes;
            settings.make_raw();
            settings.input_modes -= InputModes::IXOFF | InputModes::IXANY | InputModes::INPCK;
            settings.control_modes = framing | ControlModes::CLOCAL | ControlModes::CREAD;
            if !piggyback {
                settings.control_modes -= ControlModes::CRTSCTS;
            }
            Ok(())
        })?;
        Ok(port)
    }

    fn claim(&mut self) -> io::Result<()> {
        // The system lets root past another program's exclusive mode; we do not.
        #[cfg(target_os = "linux")]
        if self.control(libc::TIOCGEXCL as _, 0).is_ok_and(|exclusive| exclusive != 0) {
            return Err(Errno::BUSY.into());
        }
        rustix::fs::flock(&self.file, FlockOperation::NonBlockingLockExclusive)?;
        // On a pseudo-terminal, exclusive mode would outlast a crash and lock us out.
        self.exclusive = self.has_lines && termios::ioctl_tiocexcl(&self.file).is_ok();
        let _ = self.control(libc::TIOCMBIS as _, libc::TIOCM_DTR | libc::TIOCM_RTS);
        Ok(())
    }

    /// Makes a terminal request whose argument is one `int`, or none.
    #[allow(unsafe_code)]
    fn control(&self, request: libc::c_ulong, mut value: c_int) -> io::Result<c_int> {
        // SAFETY: the file is open, and each request in this file touches one `int` at most.
        let status = unsafe { libc::ioctl(self.file.as_raw_fd(), request as _, &raw mut value) };
        if status < 0 { Err(io::Error::last_os_error()) } else { Ok(value) }
    }

    fn change(&self, edit: impl FnOnce(&mut Termios) -> io::Result<()>) -> io::Result<()> {
        let mut settings = termios::tcgetattr(&self.file)?;
        edit(&mut settings)?;
        Ok(termios::tcsetattr(&self.file, OptionalActions::Now, &settings)?)
    }

    pub fn register(&self, worker: &LinkThread) -> io::Result<()> {
        worker.watch(&mut SourceFd(&self.file.as_raw_fd()), Interest::READABLE | Interest::WRITABLE)
    }

    pub fn framing(&self) -> io::Result<Framing> {
        Ok(framing_of(&termios::tcgetattr(&self.file)?))
    }

    pub fn set_framing(&mut self, framing: Framing) -> io::Result<()> {
        self.change(|settings| apply(framing, settings))
    }

    pub fn set_flow_control(&mut self, on: bool) -> io::Result<()> {
        self.change(|settings| {
            settings.control_modes.set(ControlModes::CRTSCTS, on);
            Ok(())
        })
    }

    /// Returns `None` if the port has no modem lines.
    pub fn lines(&mut self) -> io::Result<Option<ModemLines>> {
        if !self.has_lines {
            return Ok(None);
        }
        let bits = self.control(libc::TIOCMGET as _, 0)?;
        let [cts, dsr, ring, carrier] =
            [libc::TIOCM_CTS, libc::TIOCM_DSR, libc::TIOCM_RI, libc::TIOCM_CD]
                .map(|line| bits & line != 0);
        Ok(Some(ModemLines { cts, dsr, ring, carrier }))
    }

    /// Not every port has a DTR, or can send a break, and the line works without them.
    pub fn set_dtr(&mut self, on: bool) {
        let request = if on { libc::TIOCMBIS } else { libc::TIOCMBIC };
        let _ = self.control(request as _, libc::TIOCM_DTR);
    }

    pub fn set_break(&mut self, on: bool) {
        if on {
            self.discard_if_stuck();
        }
        self.breaking = on;
        let _ = self.control(if on { libc::TIOCSBRK } else { libc::TIOCCBRK } as _, 0);
    }

    /// A break and a close both wait for the output, which without CTS never leaves.
    fn discard_if_stuck(&mut self) {
        let obeys = termios::tcgetattr(&self.file)
            .is_ok_and(|settings| settings.control_modes.contains(ControlModes::CRTSCTS));
        if obeys && matches!(self.lines(), Ok(Some(ModemLines { cts: false, .. }))) {
            let _ = termios::tcflush(&self.file, QueueSelector::OFlush);
        }
    }
}

fn framing_of(settings: &Termios) -> Framing {
    let modes = settings.control_modes;
    let size = SIZES.iter().find(|(_, size)| *size == modes & ControlModes::CSIZE);
    Framing {
        speed: settings.output_speed(),
        data_bits: size.map_or(8, |&(bits, _)| bits),
        parity: match (modes.contains(ControlModes::PARENB), modes.contains(ControlModes::PARODD)) {
            (false, _) => Parity::None,
            (true, false) => Parity::Even,
            (true, true) => Parity::Odd,
        },
        stop_bits: 1 + u8::from(modes.contains(ControlModes::CSTOPB)),
    }
}

fn apply(framing: Framing, settings: &mut Termios) -> io::Result<()> {
    let size = SIZES.iter().find(|(bits, _)| *bits == framing.data_bits).ok_or(Errno::INVAL)?;
    let modes = &mut settings.control_modes;
    *modes = (*modes - ControlModes::CSIZE) | size.1;
    modes.set(ControlModes::PARENB, framing.parity != Parity::None);
    modes.set(ControlModes::PARODD, framing.parity == Parity::Odd);
    modes.set(ControlModes::CSTOPB, framing.stop_bits == 2);
    #[cfg(target_os = "linux")]
    modes.remove(ControlModes::CMSPAR);
    settings.set_speed(framing.speed)?;
    // An input speed left set would outlast us: most programs set only the output's, and expect
    // the input to follow.
    #[cfg(target_os = "linux")]
    settings.set_input_speed(0)?;
    Ok(())
}

impl Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        if self.breaking {
            self.set_break(false);
        }
        self.discard_if_stuck();
        if let Some(found) = &self.found {
            let _ = termios::tcsetattr(&self.file, OptionalActions::Now, found);
        }
        if self.exclusive {
            let _ = termios::ioctl_tiocnxcl(&self.file);
        }
    }
}

#[cfg(test)]
mod tests {
    use rustix::pty::{OpenptFlags, openpt};

    use super::*;

    /// A pseudo-terminal forgets the size and the parity, so only the settings in hand show them.
    #[test]
    fn every_framing_is_written_to_the_settings_and_read_back() {
        let pty = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        let mut settings = termios::tcgetattr(&pty).unwrap();
        apply(Framing::SERIAL, &mut settings).unwrap();
        let shape = libc::CSIZE | libc::PARENB | libc::PARODD | libc::CSTOPB;
        assert_eq!(settings.control_modes.bits() & shape, libc::CS7 | libc::PARENB);
        for parity in [Parity::Odd, Parity::Even, Parity::None] {
            for (speed, data_bits, stop_bits) in [(1200, 7, 2), (115_200, 8, 1)] {
                let framing = Framing { speed, data_bits, parity, stop_bits };
                apply(framing, &mut settings).unwrap();
                assert_eq!(framing_of(&settings), framing);
            }
        }
    }
}
