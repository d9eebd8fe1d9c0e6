//! The connection is told this of the user's settings and of the rest of the program.

use super::host::Named;
use crate::{
    conference::LineKind,
    hayes::ModemProfile,
    link::Address,
    pc::{serial::Framing, timer::MillisecondLoop},
    transfer::DownloadFolder,
};

#[derive(Clone, Debug)]
pub struct LineOptions {
    pub id: String,
    /// The user's choice comes before what the connection finds out.
    pub kind: Option<LineKind>,
    /// A number is dialed on this port when no other is open.
    pub default_port: Address,
    pub default_framing: Framing,
    pub named: Named,
    pub modem: ModemProfile,
    /// With `/P` another program is the terminal, and the call is that program's.
    pub piggyback: bool,
    pub echo: bool,
    pub suppress_blank_lines: bool,
    pub timer: MillisecondLoop,
    pub downloads: DownloadFolder,
    pub terminal_rows: usize,
    pub terminal_has_status_row: bool,
    /// The opponent has only a terminal or a chat client.
    pub expects_guest: bool,
    pub playing: Playing,
    pub terminal_is_shown: bool,
}

/// This says where the game in progress is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playing {
    Nowhere,
    Here,
    OnLine,
    /// We referee Kriegspiel on the line, so its commands must be neither seen nor counted here.
    InSecret,
}

impl Playing {
    pub fn is_on_line(self) -> bool {
        matches!(self, Self::OnLine | Self::InSecret)
    }
}
