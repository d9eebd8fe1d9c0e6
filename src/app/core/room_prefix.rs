//! This module keeps a chat's way of naming its speakers with its entry in the dialing directory.

use super::{
    connection::{Connection, Target},
    event::Notice,
    home::{FileError, Home},
};
use crate::{
    conference::PrefixForm,
    link::Address,
    play::{self, Games, PeerNotice},
    settings::directory::{Directory, DirectoryEntry},
};

/// Returns the form that is kept for the service that was last called. A directory that cannot be
/// read has none, and the form is then learned again.
pub fn kept(home: &Home, connection: &Connection) -> Option<PrefixForm> {
    let directory: Directory = home.load().ok()?;
    let entry = directory.entries.values().find(|entry| was_called(entry, connection))?;
    entry.prefix.as_ref()?.parse().ok()
}

/// Stores the form if the notice says that it has been learned, and the service has an entry.
pub fn keep_if_learned(
    notice: &Notice,
    home: &Home,
    connection: &Connection,
    games: &Games,
) -> Result<(), FileError> {
    let (Notice::Play(play::PlayNotice::Peer(PeerNotice::PrefixLearned)), Some(form)) =
        (notice, games.prefix_form())
    else {
        return Ok(());
    };
    let mut directory: Directory = home.load()?;
    match directory.entries.values_mut().find(|entry| was_called(entry, connection)) {
        Some(entry) => entry.prefix = Some(form.to_string()),
        None => return Ok(()),
    }
    home.store(&directory)
}

fn was_called(entry: &DirectoryEntry, connection: &Connection) -> bool {
    match connection.phone().last_number().map(|number| &number.target) {
        Some(Target::Link(address)) => {
            Address::connect(&entry.number).is_ok_and(|it| it == *address)
        }
        Some(Target::Modem(command)) => !entry.is_url() && command.contains(&entry.number),
        None => false,
    }
}
