//! This is the core's part in playing a guest, who has only a terminal or a chat client. What the
//! guest is told is text, so the remote itself is made outside the core.

use crate::{
    conference::LineKind,
    link::Address,
    play::{Games, Remote},
};

/// The guests' remote has this name, also in saves.
pub const GUEST_REMOTE: &str = "guest";

/// This makes the remote for the guests who come over this link.
pub type NewGuestRemote = fn(&Address, LineKind) -> Box<dyn Remote>;

/// Says whether a guest is alone on this link, with a terminal, or is one speaker in a room.
pub(super) fn line_kind(address: &Address, chosen: Option<LineKind>) -> LineKind {
    match (address, chosen) {
        (Address::Irc(_), _) => LineKind::Conference,
        (_, Some(kind)) => kind,
        _ if address.is_conference() => LineKind::Conference,
        _ => LineKind::Direct,
    }
}

/// Says whether a guest can be ringing. During a guest's game, RING is only that guest's typing.
pub(super) fn may_ring(games: &Games) -> bool {
    games.open().playing().is_none_or(|game| game.is_local() || !game.is_attended())
}
