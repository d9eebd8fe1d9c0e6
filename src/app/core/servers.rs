//! This module joins a chess server's remote to the line that leads to that server.

use std::time::Duration;

use super::{guests, preferences::Preferences};
use crate::{
    link::Address,
    play::{
        Games, Remote,
        fics::{Credentials, Fics},
        lichess::{Lichess, LichessNotice},
    },
};

/// A game that was played through a modem has this as its site.
const DIALED_SITE: &str = "FICS";

/// The line now leads to this address, or nowhere.
pub fn follow_link(
    now: Duration,
    address: Option<&Address>,
    games: &mut Games,
    preferences: &Preferences,
) {
    match address.and_then(|address| remote_for(address, preferences)) {
        Some(remote) => attach(now, remote, games),
        None => games.detach(now),
    }
}

/// A modem's call has reached FICS. Anyone can print its greeting, so no password is sent unasked.
pub fn take_over_call(now: Duration, greeting: &str, games: &mut Games) {
    attach(now, Box::new(Fics::new(DIALED_SITE.into(), Credentials::default())), games);
    games.with_remote(now, |fics: &mut Fics, cx| fics.take_over(cx, greeting));
}

pub fn type_line(now: Duration, line: &str, games: &mut Games) {
    games.with_remote(now, |fics: &mut Fics, cx| fics.type_line(cx, line));
    games.with_remote(now, |_: &mut Lichess, cx| cx.out.warn(LichessNotice::NoConsole));
}

/// Returns why the server must be left and not called again, if it must.
pub fn take_failure(games: &mut Games) -> Option<String> {
    Some(games.remote_mut::<Fics>()?.take_failure()?.to_string())
}

fn remote_for(address: &Address, preferences: &Preferences) -> Option<Box<dyn Remote>> {
    match address {
        Address::Fics(fics) => {
            let is_typed = !fics.password.is_empty();
            let password =
                if is_typed { &fics.password } else { &preferences.config().fics_password };
            let account =
                Credentials { name: preferences.id().to_owned(), password: password.clone() };
            Some(Box::new(Fics::new(fics.server.host.clone(), account)))
        }
        Address::Lichess => Some(Box::new(Lichess::default())),
        _ if preferences.expects_guest() => {
            let kind = guests::line_kind(address, preferences.line_kind());
            Some(preferences.config().guest_remote?(address, kind))
        }
        _ => None,
    }
}

/// An unfinished game of this server's that is on the screen goes on.
fn attach(now: Duration, remote: Box<dyn Remote>, games: &mut Games) {
    let name = remote.name();
    games.attach(now, remote);
    if let Some(game) = games.open().shown()
        && game.details().remote.as_deref() == Some(name)
        && !game.is_over()
    {
        let key = game.key().clone();
        if let Err(refusal) = games.show(now, &key) {
            log::debug!("servers: {key} does not go on: {refusal:?}");
        }
    }
}
