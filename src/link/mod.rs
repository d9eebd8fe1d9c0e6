//! Addresses, and the telnet and IRC codecs: bytes in, bytes out.

mod event;

pub use event::LinkEvent;
