//! What the Host, Call and IRC pages ask.

use crate::{
    app::ui::Dialog,
    link::{Address, AddressError, IrcAddress, Passwords},
};

/// For the year of the original.
const USUAL_PORT: u16 = 1987;

const CALLER: &str = "The caller is on";
const PORT: &str = "Port";
const CALLERS: [&str; 2] = ["any computer", "this computer"];

const ADDRESS: &str = "Address";
const KIND: &str = "Kind";
const KINDS: [&str; 2] = ["CCHESS, or raw TCP", "Telnet BBS"];

const SERVER: &str = "Server";
const CHANNEL: &str = "Channel";
const TLS: &str = "TLS";
const SERVER_PASSWORD: &str = "Server password";
const CHANNEL_KEY: &str = "Channel key";
const ACCOUNT: &str = "SASL account";
const SASL_PASSWORD: &str = "SASL password";
const NETWORKS: [&str; 2] = ["irc.libera.chat", "irc.oftc.net"];

pub fn host(offer: Option<&Address>) -> Dialog {
    let (is_local, port) = match offer {
        Some(Address::Listen(on)) => (on.host == "127.0.0.1", on.port),
        _ => (false, USUAL_PORT),
    };
    Dialog::new("Host")
        .text("Your opponent chooses Call, and types the address that this screen will show.")
        .text("")
        .choice(CALLER, CALLERS, is_local.into())
        .field(PORT, &port.to_string())
}

pub fn host_address(dialog: &Dialog) -> Result<Address, AddressError> {
    let host = if dialog.is_on(CALLER) { "127.0.0.1" } else { "0.0.0.0" };
    let port: u16 = dialog.value(PORT).trim().parse().map_err(|_| AddressError::PortNumber)?;
    Address::listen(&format!("{host}:{port}"))
}

pub fn call(offer: Option<&Address>) -> Dialog {
    let is_telnet = matches!(offer, Some(Address::Telnet(_)));
    Dialog::new("Call")
        .text("Type the address on your opponent's screen, or a BBS's. Another copy on this computer is localhost.")
        .text("")
        .field_with_offers(ADDRESS, &offer.map(Address::label).unwrap_or_default(), vec!["localhost".into()])
        .choice(KIND, KINDS, is_telnet.into())
}

/// A whole URL counts for more than the kind that is chosen.
pub fn call_address(dialog: &Dialog) -> Result<Address, AddressError> {
    let typed = dialog.value(ADDRESS).trim();
    let scheme = match dialog.is_on(KIND) {
        _ if typed.contains("://") => "",
        true => "telnet://",
        false => "tcp://",
    };
    match Address::connect(&format!("{scheme}{typed}")) {
        Err(AddressError::NoPortNumber) => Address::connect(&format!(
            "{scheme}{}:{USUAL_PORT}",
            typed.trim_end_matches([':', '/'])
        )),
        address => address,
    }
}

pub fn irc(offer: Option<&Address>) -> Dialog {
    let offer = if let Some(Address::Irc(offer)) = offer { Some(offer) } else { None };
    let server = offer.map(IrcAddress::short_server).unwrap_or_default();
    let mut dialog = Dialog::new("IRC")
        .text(
            "Join the same channel as your opponent. Passwords are seldom needed, and never saved.",
        )
        .text("")
        .field_with_offers(SERVER, &server, NETWORKS.map(str::to_owned).into())
        .field(CHANNEL, offer.map_or("#cchess", |offer| &offer.channel))
        .toggle(TLS, offer.is_none_or(|offer| offer.tls))
        .secret(SERVER_PASSWORD)
        .secret(CHANNEL_KEY)
        .field(ACCOUNT, "")
        .secret(SASL_PASSWORD);
    if let Some(Passwords { server, channel, sasl, account }) = offer.map(|it| &it.passwords) {
        let kept = [
            (SERVER_PASSWORD, server),
            (CHANNEL_KEY, channel),
            (ACCOUNT, account),
            (SASL_PASSWORD, sasl),
        ];
        kept.into_iter().for_each(|(label, value)| dialog.set_value(label, value));
    }
    dialog
}

/// The server may be a URL, with or without its channel.
pub fn irc_address(dialog: &Dialog) -> Result<Address, AddressError> {
    let server = dialog.value(SERVER).trim().trim_end_matches('/');
    let scheme = if dialog.is_on(TLS) { "ircs" } else { "irc" };
    let (scheme, place) = server.split_once("://").unwrap_or((scheme, server));
    let (host, channel) = place.split_once('/').unwrap_or((place, dialog.value(CHANNEL).trim()));
    let Address::Irc(address) = Address::connect(&format!("{scheme}://{host}/{channel}"))? else {
        return Err(AddressError::Scheme);
    };
    let [server, channel, sasl, account] = [SERVER_PASSWORD, CHANNEL_KEY, SASL_PASSWORD, ACCOUNT]
        .map(|label| dialog.value(label).to_owned());
    Ok(Address::Irc(IrcAddress {
        passwords: Passwords { server, channel, sasl, account },
        ..address
    }))
}
