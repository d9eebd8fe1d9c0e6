//! A guest is an opponent who has no chess program. This program is the referee.
//!
//! A [`Dialogue`] is all that is said to and by one guest, in lines, and knows no terminal. `remote`
//! joins it to a terminal on a direct line, and `room` to a chat.

mod dialogue;
mod remote;
mod room;

pub use dialogue::{Dialogue, Understanding};
use room::RoomRemote;

use crate::{conference::LineKind, link::Address, play::Remote};

pub fn new_remote(address: &Address, kind: LineKind) -> Box<dyn Remote> {
    match (kind, address) {
        (LineKind::Direct, _) => remote::new_remote(address),
        (LineKind::Conference, Address::Irc(irc)) => {
            Box::new(RoomRemote::new(Some(irc.channel.clone())))
        }
        (LineKind::Conference, _) => Box::new(RoomRemote::new(None)),
    }
}
