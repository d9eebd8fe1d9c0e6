//! Everything behind the UART, against real pseudo-terminals, sockets and servers on loopback.
#![cfg(target_os = "linux")]

mod line;
mod rigs;
