//! This is what is said of links, calls and a bad line.

use std::fmt::{self, Display, Formatter};

use crate::{
    app::core::connection::{CallStage, Diagnosis, LineNotice, Purpose, SendError},
    conference::LineKind,
    hayes::{DialFailure, DialStage, ResultCode},
    link::Address,
    pc::serial::Framing,
};

impl Display for SendError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoLine => "Not sent: no line is open.",
            Self::LineDown => "Not sent: the line is down.",
            Self::ModemBusy => "Not sent: the modem is busy.",
            Self::NoCall => "Not sent: no call is up. Alt-R redials, and Alt-D has the directory.",
            Self::Transferring => "Not sent: a file is being transferred.",
            Self::SevenBits => "A file transfer needs eight data bits. Alt-P changes the framing.",
            Self::NoFilesHere => "Files go only by cable, modem, TCP or telnet.",
            Self::BufferFull => "Not sent: the line is not taking what is already queued.",
        })
    }
}

impl Display for LineNotice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::FromLink(text) | Self::LinkLost { reason: text, .. } => text,
            Self::Connected(Address::Listen(_)) => "A caller has connected.",
            Self::Connected(address) => return write!(f, "Connected to {}.", address.label()),
            Self::LinkIsBack => "The line is back.",
            Self::CallOver(reason) => {
                return write!(f, "{reason} The call is over. Alt-R calls again.");
            }
            Self::ModemAnswers(framing) => return write!(f, "The modem answers at {framing}."),
            Self::ModemOnPort => "A modem is on this port, and no call is up. Alt-D dials.",
            Self::Ringing => "The phone is ringing. F4 answers it.",
            Self::CallConnected(LineKind::Direct) => "Connected.",
            Self::CallConnected(LineKind::Conference) => {
                "Connected. F1 shows the CRT side, for logging on."
            }
            Self::CallIsDirect => "Another CCHESS is at the other end, so the line is direct.",
            Self::LogOnAndResume => {
                "Log on and join the conference (F1), then choose Resume under Commands."
            }
            Self::DialFailed(failure) => return write!(f, "{failure} Alt-R redials."),
            Self::CarrierLost { can_redial: true } => "Carrier lost. Alt-R redials.",
            Self::CarrierLost { can_redial: false } => "Carrier lost: the other end has gone.",
            Self::HangingUp => "Hanging up...",
            Self::HungUp { confirmed: true } => "Hung up.",
            Self::HungUp { confirmed: false } => {
                "DTR was dropped and the hang-up string sent, but no modem answered."
            }
            Self::NothingToHangUp => "There is no line to hang up.",
            Self::NothingToRedial => {
                "Nothing has been dialed yet. Alt-D has the dialing directory."
            }
            Self::NotSent(error) => return error.fmt(f),
            Self::BadLine { diagnosis, address, framing } => {
                return advise(*diagnosis, address, *framing, f);
            }
        };
        f.write_str(text)
    }
}

fn advise(
    diagnosis: Diagnosis,
    address: &Address,
    ours: Framing,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let place = address.label();
    match (diagnosis, address) {
        (Diagnosis::NothingHeard, Address::Serial { .. }) => write!(
            f,
            "Nothing heard on {place}. Is the other end running, on a null-modem cable, at {ours}?"
        ),
        (Diagnosis::NothingHeard, Address::Irc(_)) => {
            write!(f, "Nothing heard in {place} yet. Is your opponent in this channel?")
        }
        (Diagnosis::NothingHeard, _) => f.write_str(
            "Nothing heard, although the line is open. Is CCHESS or a service at the other end?",
        ),
        (Diagnosis::WrongSpeed, _) => write!(
            f,
            "Garbage on the line: it looks like the wrong speed or parity. We use {ours}; Alt-P \
             changes that."
        ),
        (Diagnosis::SevenBits(parity), _) => write!(
            f,
            "Garbage on the line: it looks like the wrong parity. We use {ours}, and the other end \
             seems to use {}; Alt-P changes ours.",
            Framing { data_bits: 7, parity, ..ours }
        ),
    }
}

impl Display for DialFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoModem => {
                "No modem answers AT, at any speed. Check its power, the port, and that the cable \
                 is a straight one."
            }
            Self::TimedOut | Self::Refused(ResultCode::NoAnswer) => "NO ANSWER: nobody picked up.",
            Self::Refused(ResultCode::Busy) => "BUSY: the other line is in use.",
            Self::Refused(ResultCode::NoDialtone) => "NO DIALTONE: check the modem's phone cord.",
            Self::Refused(ResultCode::Error) => {
                "ERROR: the modem refused the command. Check the number."
            }
            Self::Refused(_) => "NO CARRIER: no modem answered. Check the number.",
        })
    }
}

impl Display for Purpose {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::FindModem => f.write_str("Modem"),
            Self::Answer => f.write_str("Answering"),
            Self::Call(name) => write!(f, "Calling {name}"),
        }
    }
}

impl Display for CallStage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OpeningLink => f.write_str("Opening the line..."),
            Self::RetryingLink => f.write_str("No connection yet. Trying again..."),
            Self::Modem { stage, attempt, framing } => match stage {
                DialStage::Probing(_) => write!(f, "Looking for the modem at {framing}..."),
                DialStage::Initializing => f.write_str("Initializing the modem..."),
                DialStage::Calling if attempt == 1 => f.write_str("Waiting for a carrier..."),
                DialStage::Calling => write!(f, "Try {attempt}: waiting for a carrier..."),
                DialStage::AwaitingRedial(failure) => write!(f, "{failure} Redialing..."),
                DialStage::DroppingDtr | DialStage::Escaping => f.write_str("Hanging up..."),
            },
        }
    }
}
