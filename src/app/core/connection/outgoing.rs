//! A line of the conference must pass a modem, seen or unseen, without being taken for a command.

use std::borrow::Cow;

use super::{calls::Calls, event::SendError};
use crate::{
    conference::{self, LineKind, MAX_ID},
    hayes,
};

/// Beside its text, a line has at most an ID in brackets and a CR at each end.
const MOST_ADDED_BYTES: usize = 4 * MAX_ID + "() \r\r".len();

/// Breaks up any `+++` of talk that a modem will pass on.
pub fn without_escape<'a>(text: &'a str, calls: &Calls) -> Cow<'a, str> {
    let is_serial_service = calls.link().is_serial() && calls.kind() == LineKind::Conference;
    let passes_modem = calls.modem().is_present() || is_serial_service;
    if passes_modem && !conference::holds_command(text) {
        Cow::Owned(hayes::break_escape(text))
    } else {
        Cow::Borrowed(text)
    }
}

/// What looks like a cable may be a modem, which would find ATA in the ID `natalie`. So the port is
/// tested before such a line leaves, and before any talk if it has echoed.
pub fn test_port_if_doubtful(text: &str, calls: &mut Calls) -> Result<(), SendError> {
    let link = calls.link();
    let may_be_modem = link.is_serial() && link.is_up() && calls.kind() == LineKind::Direct;
    let is_talk = !conference::holds_command(text);
    let is_doubtful = hayes::may_run_as_command(&calls.options().id)
        || (is_talk && (hayes::may_run_as_command(text) || calls.modem().has_echoed()));
    if may_be_modem && is_doubtful { calls.test_for_modem() } else { Ok(()) }
}

/// Fails unless the serial driver has room for this talk, and tests the port if need be.
pub fn prepare_for_talk(text: &str, calls: &mut Calls) -> Result<(), SendError> {
    let charset = calls.link().charset(calls.port().framing());
    let text = conference::defuse(&charset.fit(text));
    calls.port().check_room(without_escape(&text, calls).len() + MOST_ADDED_BYTES)?;
    test_port_if_doubtful(&text, calls)
}

/// The answer to a password prompt is no talk, and nor is what is told to NickServ.
pub fn is_secret(text: &str, prompt: &str, calls: &Calls) -> bool {
    let is_irc_command = calls.link().is_irc() && text.trim_start().starts_with('/');
    is_irc_command
        || (calls.kind() == LineKind::Conference && prompt.to_lowercase().contains("pass"))
}
