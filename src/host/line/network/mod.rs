//! Over TCP we call or we listen, and a codec stands between the socket and the UART.

mod call;
mod listen;
mod pump;
mod socket;

use std::{env, time::Duration};

use self::{call::OutgoingCall, listen::Listener};
use super::link_thread::Link;
use crate::link::{
    Codec, Endpoint, FicsAddress, Irc, IrcAddress, LinkFault, Passwords, Raw, Telnet, Timeseal,
};

/// A friend's computer may be called often; a public server should be left in peace.
const FRIEND: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(3)];
const SERVER: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

pub fn listener(endpoint: Endpoint) -> Box<dyn Link> {
    Box::new(Listener::new(endpoint))
}

pub fn tcp(endpoint: Endpoint) -> Box<dyn Link> {
    Box::new(OutgoingCall::new(endpoint, false, Box::new(Raw), FRIEND))
}

pub fn telnet(endpoint: Endpoint) -> Box<dyn Link> {
    Box::new(OutgoingCall::new(endpoint, false, Box::new(Telnet::default()), SERVER))
}

pub fn fics(address: FicsAddress) -> Box<dyn Link> {
    let codec: Box<dyn Codec> =
        if address.timeseal { Box::new(Timeseal::default()) } else { Box::new(Raw) };
    Box::new(OutgoingCall::new(address.server, false, codec, SERVER))
}

pub fn irc(mut address: IrcAddress, nick: &str) -> Result<Box<dyn Link>, LinkFault> {
    let Passwords { server, channel, sasl, account } = &mut address.passwords;
    for (password, variable) in [
        (server, "CCHESS_IRC_PASSWORD"),
        (channel, "CCHESS_IRC_KEY"),
        (sasl, "CCHESS_IRC_SASL_PASSWORD"),
        (account, "CCHESS_IRC_SASL_USER"),
    ] {
        if password.is_empty() {
            *password = env::var(variable).unwrap_or_default();
        }
    }
    let (server, tls) = (address.server.clone(), address.tls);
    Ok(Box::new(OutgoingCall::new(server, tls, Box::new(Irc::new(address, nick)?), SERVER)))
}
