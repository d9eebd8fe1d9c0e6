//! This is the core's part in playing a guest, who has only a terminal. What the guest is told is
//! text, so the remote itself is made outside the core.

use crate::{
    link::Address,
    play::{Games, Remote},
};

/// The guests' remote has this name, also in saves.
pub const GUEST_REMOTE: &str = "guest";

/// This makes the remote for the guests who come over this link.
pub type NewGuestRemote = fn(&Address) -> Box<dyn Remote>;

/// Says whether a terminal can be at the far end of this link.
pub fn can_come_over(address: &Address) -> bool {
    matches!(address, Address::Serial { .. } | Address::Listen(_) | Address::Tcp(_))
}

/// Says whether a guest can be ringing. During a guest's game, RING is only that guest's typing.
pub(super) fn may_ring(games: &Games) -> bool {
    games.open().playing().is_none_or(|game| game.is_local() || !game.is_attended())
}
