//! The connection gives out these events, notices and errors. Their English is in `wording`.

use super::{diagnosis::Diagnosis, host::LinkRequest};
use crate::{
    ansi::MusicNote,
    conference::{Line, LineKind},
    hayes::{DialFailure, DialStage},
    link::{Address, TerminalMode},
    pc::serial::Framing,
    transfer::TransferResult,
};

#[derive(Debug)]
pub enum ConnectionEvent {
    /// The host is to open this link in place of any other.
    OpenLink(LinkRequest),
    CloseLink,
    /// The host is told whether to reopen the link when it is lost. At first it does.
    ReopenWhenLost(bool),
    TerminalMode(TerminalMode),

    /// The game may use the line, and someone new may be at the far end. `at_logon` says that a
    /// password prompt may come first, so the game must send nothing unasked.
    LineUp {
        at_logon: bool,
    },
    LineDown,
    /// A line of the conference has arrived.
    Heard(Line),
    /// A modem's call has reached a chess server, which has greeted us with this line.
    ServerFound(String),
    ServerSent(Vec<u8>),
    /// The user has typed this line for the server at the terminal.
    TypedForServer(String),
    /// The modem has said this between calls. It is shown, and never acts.
    ModemSaid(String),
    /// The service knows us by this ID.
    NamedUs(String),
    Channel {
        name: String,
        topic: Option<String>,
    },
    PeersPresent(Vec<String>),
    PeerJoined(String),
    PeerLeft(String),
    PeerRenamed {
        from: String,
        to: String,
    },

    Call(CallEvent),
    /// This script is to run in place of any other logon script.
    RunLogon(String),
    StopLogon,

    TransferBegun,
    TransferEnded(TransferResult),
    /// A ZMODEM receiver at the far end waits for files.
    UploadWanted,

    Bell,
    Music(Vec<MusicNote>),
    Notice(LineNotice),
}

/// A front end may follow a call by these.
#[derive(Debug)]
pub enum CallEvent {
    /// The link could not be opened, for this reason, and is not tried again.
    OpenFailed(String),
    /// A call is being placed, and has progress to show.
    Begun,
    Failed {
        purpose: Purpose,
        failure: DialFailure,
        can_redial: bool,
    },
    /// The modem has been found, and a number can be chosen.
    ModemReady,
    /// A service has answered, and the user will want the terminal.
    TerminalWanted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineNotice {
    /// These are the link's own words.
    FromLink(String),
    /// The link gives the cause and the cure.
    LinkLost {
        reason: String,
        was_up: bool,
    },
    Connected(Address),
    LinkIsBack,
    /// A BBS has hung up, with the link's words for it, and is not called again.
    CallOver(String),
    ModemAnswers(Framing),
    ModemOnPort,
    Ringing,
    CallConnected(LineKind),
    CallIsDirect,
    LogOnAndResume,
    DialFailed(DialFailure),
    CarrierLost {
        can_redial: bool,
    },
    HangingUp,
    HungUp {
        confirmed: bool,
    },
    NothingToHangUp,
    NothingToRedial,
    NotSent(SendError),
    BadLine {
        diagnosis: Diagnosis,
        address: Address,
        framing: Framing,
    },
}

impl LineNotice {
    /// Says whether the error tone goes with it.
    pub fn is_error(&self) -> bool {
        matches!(
            self,
            Self::LinkLost { was_up: true, .. }
                | Self::CarrierLost { .. }
                | Self::NothingToHangUp
                | Self::NothingToRedial
                | Self::NotSent(_)
        )
    }

    /// Says whether a run that nobody watches should print it.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::LinkLost { .. } | Self::CallOver(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SendError {
    NoLine,
    LineDown,
    ModemBusy,
    NoCall,
    BufferFull,
    Transferring,
    /// A file needs eight data bits.
    SevenBits,
    NoFilesHere,
}

/// A call is placed for one of these purposes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    FindModem,
    Answer,
    /// It holds the name of whoever is called.
    Call(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallStage {
    OpeningLink,
    RetryingLink,
    Modem { stage: DialStage, attempt: u32, framing: Framing },
}
