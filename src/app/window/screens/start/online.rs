//! The Play online page asks only what a chess server needs.

use super::{LineField, Page};
use crate::{
    app::{core::Config, window::widgets::Dialog},
    link::{Address, AddressError, FicsAddress},
};

const SERVICES: [&str; 2] = ["FICS", "Lichess"];
const LICHESS: usize = 1;

pub fn page(offer: Option<&Address>, config: &Config, id: &str) -> Dialog<LineField> {
    let services = |dialog: Dialog<LineField>, chosen| {
        dialog.text("").choice(LineField::Service, "Play on", SERVICES, chosen)
    };
    let server = match offer {
        Some(Address::Lichess) => {
            let dialog = Dialog::form("Play online").text(
                "Playing on Lichess needs a free account. You log in with your browser, so CCHESS \
                 never sees your password. Watching needs no account.",
            );
            return services(dialog, LICHESS);
        }
        Some(Address::Fics(address)) => address.to_string(),
        _ => config.fics_server.clone(),
    };
    let dialog = Dialog::form("Play online").text(
        "The Free Internet Chess Server needs no account: just press Enter. If you have one, \
             give its name as your ID, and its password, which is never saved.",
    );
    services(dialog, 0)
        .field(LineField::Server, "Server", &server)
        .field(LineField::Id, "Your ID", id)
        .secret(LineField::ServerPassword, "Password")
}

pub fn is_lichess(dialog: &Page) -> bool {
    dialog.chosen(LineField::Service) == LICHESS
}

/// The server may be a whole URL.
pub fn address(dialog: &Page) -> Result<Address, AddressError> {
    if is_lichess(dialog) {
        return Ok(Address::Lichess);
    }
    let server = dialog.value(LineField::Server).trim();
    let scheme = if server.contains("://") { "" } else { "fics://" };
    match Address::connect(&format!("{scheme}{server}"))? {
        Address::Fics(address) => {
            let password = dialog.value(LineField::ServerPassword).to_owned();
            Ok(Address::Fics(FicsAddress { password, ..address }))
        }
        other => Ok(other),
    }
}
