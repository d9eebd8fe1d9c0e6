//! The Play online page asks only what a chess server needs.

use super::LineField;
use crate::{
    app::{core::Config, window::widgets::Dialog},
    link::{Address, AddressError, FicsAddress},
};

pub fn page(offer: Option<&Address>, config: &Config) -> Dialog<LineField> {
    let server = match offer {
        Some(Address::Fics(address)) => address.to_string(),
        _ => config.fics_server.clone(),
    };
    Dialog::form("Play online")
        .text(
            "The Free Internet Chess Server needs no account: just press Enter. If you have one, \
             give its name as your ID, and its password, which is never saved.",
        )
        .text("")
        .field(LineField::Server, "Server", &server)
        .secret(LineField::ServerPassword, "Password")
}

/// The server may be a whole URL.
pub fn address(dialog: &Dialog<LineField>) -> Result<Address, AddressError> {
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
