//! Addresses, and the telnet and IRC codecs: bytes in, bytes out.

mod address;
mod event;
mod port;

pub use address::{Address, AddressError, Endpoint, IrcAddress, Passwords, com_number, com_path};
pub use event::LinkEvent;
pub use port::PortInfo;
