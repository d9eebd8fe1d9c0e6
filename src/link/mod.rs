//! This module has the addresses, and the codecs of telnet, IRC and timeseal.

mod address;
mod codec;
mod event;
mod irc;
mod port;
mod telnet;
mod timeseal;

pub use address::{
    Address, AddressError, Endpoint, FICS_HOST, FicsAddress, IrcAddress, Passwords, com_number,
    com_path,
};
pub use codec::{Codec, CodecOutput, Decoded, LinkFault, Raw, TerminalMode};
pub use event::LinkEvent;
pub use irc::{FloodLimit, Irc, same_name};
pub use port::PortInfo;
pub use telnet::Telnet;
pub use timeseal::Timeseal;
