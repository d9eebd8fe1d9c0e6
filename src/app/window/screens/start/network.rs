//! The Host, Call and IRC pages ask for an address.

use super::{LineField, Page};
use crate::{
    app::window::widgets::Dialog,
    link::{Address, AddressError, IrcAddress, Passwords},
};

/// The port is named for the year of the original.
const USUAL_PORT: u16 = 1987;

const CALLERS: [&str; 2] = ["any computer", "this computer"];

const KINDS: [&str; 2] = ["CCHESS, or raw TCP", "Telnet BBS"];

const NETWORKS: [&str; 2] = ["irc.libera.chat", "irc.oftc.net"];

pub fn host(offer: Option<&Address>) -> Dialog<LineField> {
    let help = "Your opponent chooses Call, and types the address that this screen will show.";
    with_listener(Dialog::form("Host").text(help), offer)
}

pub fn guests_host(offer: Option<&Address>) -> Dialog<LineField> {
    let help = "Your guest types telnet, and then the address and the port that this screen will show, with a blank between them.";
    with_listener(Dialog::form("Guest on the network").text(help), offer)
}

fn with_listener(dialog: Dialog<LineField>, offer: Option<&Address>) -> Dialog<LineField> {
    let (is_local, port) = match offer {
        Some(Address::Listen(on)) => (on.host == "127.0.0.1", on.port),
        _ => (false, USUAL_PORT),
    };
    dialog.text("").choice(LineField::Caller, "The caller is on", CALLERS, is_local.into()).field(
        LineField::Port,
        "Port",
        &port.to_string(),
    )
}

pub fn host_address(dialog: &Page) -> Result<Address, AddressError> {
    let host = if dialog.is_on(LineField::Caller) { "127.0.0.1" } else { "0.0.0.0" };
    let port: u16 =
        dialog.value(LineField::Port).trim().parse().map_err(|_| AddressError::PortNumber)?;
    Address::listen(&format!("{host}:{port}"))
}

pub fn call(offer: Option<&Address>) -> Dialog<LineField> {
    let is_telnet = matches!(offer, Some(Address::Telnet(_)));
    Dialog::form("Call")
        .text("Type the address on your opponent's screen, or a BBS's. Another copy on this computer is localhost.")
        .text("")
        .field_with_offers(LineField::Address, "Address", &offer.map(Address::label).unwrap_or_default(), vec!["localhost".into()])
        .choice(LineField::Kind, "Kind", KINDS, is_telnet.into())
}

/// A whole URL counts for more than the kind that is chosen.
pub fn call_address(dialog: &Page) -> Result<Address, AddressError> {
    let typed = dialog.value(LineField::Address).trim();
    let scheme = match dialog.is_on(LineField::Kind) {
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

pub fn irc(offer: Option<&Address>) -> Dialog<LineField> {
    let offer = if let Some(Address::Irc(offer)) = offer { Some(offer) } else { None };
    let server = offer.map(IrcAddress::short_server).unwrap_or_default();
    let mut dialog = Dialog::form("IRC")
        .text(
            "Join the same channel as your opponent. Passwords are seldom needed, and never saved.",
        )
        .text("")
        .field_with_offers(LineField::Server, "Server", &server, NETWORKS.map(str::to_owned).into())
        .field(LineField::Channel, "Channel", offer.map_or("#cchess", |offer| &offer.channel))
        .toggle(LineField::Tls, "TLS", offer.is_none_or(|offer| offer.tls))
        .secret(LineField::ServerPassword, "Server password")
        .secret(LineField::ChannelKey, "Channel key")
        .field(LineField::Account, "SASL account", "")
        .secret(LineField::SaslPassword, "SASL password");
    if let Some(Passwords { server, channel, sasl, account }) = offer.map(|it| &it.passwords) {
        let kept = [
            (LineField::ServerPassword, server),
            (LineField::ChannelKey, channel),
            (LineField::Account, account),
            (LineField::SaslPassword, sasl),
        ];
        for (key, value) in kept {
            dialog.set_value(key, value);
        }
    }
    dialog
}

/// The server may be a URL, with or without its channel.
pub fn irc_address(dialog: &Page) -> Result<Address, AddressError> {
    let server = dialog.value(LineField::Server).trim().trim_end_matches('/');
    let scheme = if dialog.is_on(LineField::Tls) { "ircs" } else { "irc" };
    let (scheme, place) = server.split_once("://").unwrap_or((scheme, server));
    let (host, channel) =
        place.split_once('/').unwrap_or((place, dialog.value(LineField::Channel).trim()));
    let Address::Irc(address) = Address::connect(&format!("{scheme}://{host}/{channel}"))? else {
        return Err(AddressError::Scheme);
    };
    let [server, channel, sasl, account] = [
        LineField::ServerPassword,
        LineField::ChannelKey,
        LineField::SaslPassword,
        LineField::Account,
    ]
    .map(|key| dialog.value(key).to_owned());
    Ok(Address::Irc(IrcAddress {
        passwords: Passwords { server, channel, sasl, account },
        ..address
    }))
}
