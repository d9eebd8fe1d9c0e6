//! `cchess ports` lists the serial ports.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use crate::{host::line::ports, link::PortInfo};

pub fn run() -> ExitCode {
    let ports = ports();
    if ports.is_empty() {
        eprintln!(
            "No serial port was found. Plug in a USB serial adapter, or name a device with --port."
        );
    }
    match io::stdout().write_all(listing(&ports).as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("cchess: cannot write the list: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Returns a line for each port, which begins with its path.
fn listing(ports: &[PortInfo]) -> String {
    let width = ports.iter().map(|port| port.path.len()).max().unwrap_or_default();
    let line = |PortInfo { path, usb_name, problem }: &PortInfo| {
        let name = usb_name.as_deref().unwrap_or("serial port");
        let problem = problem.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        format!("{path:width$}  {name}{problem}\n")
    };
    ports.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_port_has_a_line_with_its_name_and_its_problem() {
        let ports = [
            PortInfo { path: "/dev/ttyUSB0".into(), usb_name: Some("FTDI".into()), problem: None },
            PortInfo { path: "/dev/ttyS0".into(), usb_name: None, problem: Some("Busy.".into()) },
        ];
        assert_eq!(listing(&ports), "/dev/ttyUSB0  FTDI\n/dev/ttyS0    serial port: Busy.\n");
    }
}
