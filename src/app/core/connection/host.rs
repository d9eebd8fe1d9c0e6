//! These messages pass between the connection and the host's link.

use crate::{
    link::{Address, LinkEvent},
    pc::serial::{Framing, ModemLines},
};

#[derive(Clone, Debug)]
pub struct LinkRequest {
    pub address: Address,
    pub framing: Framing,
    /// This is our nick on IRC.
    pub our_id: String,
    /// The link is tried again even if the first attempt fails.
    pub persistent: bool,
    pub named: Named,
}

/// These parts of a framing were named by the user. A piggyback port keeps the others as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Named {
    pub speed: bool,
    pub data_bits: bool,
    pub parity: bool,
    pub stop_bits: bool,
}

impl Named {
    pub fn choose(self, asked: Framing, found: Framing) -> Framing {
        let from = |named| if named { asked } else { found };
        Framing {
            // A speed of zero is no speed, but the order to hang up.
            speed: from(self.speed || found.speed == 0).speed,
            data_bits: from(self.data_bits).data_bits,
            parity: from(self.parity).parity,
            stop_bits: from(self.stop_bits).stop_bits,
        }
    }
}

/// A link delivers these, in the order that they happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    Bytes(Vec<u8>),
    /// Here CTS says whether the link can send at all, so it counts even without flow control.
    Modem(ModemLines),
    /// The port cannot tell its modem lines, so a missing carrier means nothing. It precedes `Up`.
    NoModemLines,
    /// A piggyback port runs at this framing. It precedes `Up`.
    Framing(Framing),
    Link(LinkEvent),
}
