//! Text passes over the line with its speaker, the manual's messages and those of checked play.
//!
//! Bytes become [`Line`]s in a [`LineAssembler`], and a [`Reader`] finds the [`Speaker`] and the
//! command in each. `docs/protocol.md` specifies all of it.

mod channel;
mod echo;
mod id;
mod lines;
mod message;
mod packet;
mod prefix;
mod reader;
mod record;
mod retry;
mod room;
mod seal;
mod speaker;
mod talk;
#[cfg(test)]
mod tests;
mod text;

pub use channel::{Arrival, Channel, OutOfStep};
pub use echo::{Echo, Verdict};
pub use id::{GameId, IdError, MAX_ID, Peer, default_id, validate_id};
pub use lines::{Line, LineAssembler, MAX_LINE};
pub use message::{Message, Start};
pub use packet::{
    HandshakePacket, Packet, PeerEvent, Proposal, Stamped, clock_digits, read_clock, side_of_game,
};
pub use prefix::PrefixForm;
pub use reader::{Content, Heard, PRIVATE, Reader};
pub use record::{IncomingRecord, Record};
pub use retry::Retry;
pub use room::{Activity, Bulletin, News, RoomCall};
pub use seal::{Digest, MAX_SEALED, SealKey, color_letter, digits, number};
pub use speaker::Speaker;
pub use talk::{chat_talk, is_plainly_talk, own_talk};
pub use text::{Charset, defuse, holds_command};

/// This says who puts our ID before each line that we send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// We do: a cable or a TCP connection with one peer.
    Direct,
    /// A service does, and others may be talking.
    Conference,
}
