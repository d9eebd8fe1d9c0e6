//! This module keeps our own lines out, when a direct line returns them.

use std::time::Duration;

use super::outbox::Outbox;
use crate::{
    conference::{Line, MAX_SEALED, Message, Verdict, holds_command},
    play::{event::PeerNotice, remote::RemoteContext},
};

/// An echo of our test line is waited for this long, beside its time on the wire.
const ECHO_WAIT: Duration = Duration::from_millis(1500);

/// Says whether a line on a direct link is the peer's. One that may be either is held for later.
pub(super) fn is_from_far_end(cx: &mut RemoteContext, outbox: &mut Outbox, line: &Line) -> bool {
    match outbox.echo_mut().judge(cx.now, &line.text) {
        Verdict::Theirs => true,
        Verdict::Ours | Verdict::TheirProbe => false,
        Verdict::Proven => {
            cx.out.explain(PeerNotice::LineEchoes);
            false
        }
        Verdict::Unsure if !holds_command(&line.text) => true,
        Verdict::Unsure if outbox.is_classic() => judge_classic(cx, outbox),
        Verdict::Unsure => {
            let until = outbox.after_sending(2 * MAX_SEALED) + ECHO_WAIT;
            if let Some(probe) = outbox.echo_mut().hold(line, until, cx.rng) {
                outbox.send_line(&probe);
            }
            false
        }
    }
}

/// A classic line carries no test, but a peer cannot make our own move.
fn judge_classic(cx: &mut RemoteContext, outbox: &mut Outbox) -> bool {
    match outbox.last_message() {
        Some(Message::Move(_)) => {
            outbox.echo_mut().confirm();
            cx.out.explain(PeerNotice::LineEchoes);
            false
        }
        Some(message @ (Message::Start(_) | Message::Waiting)) => {
            cx.out.explain(PeerNotice::EchoOrTwin);
            *message == Message::Waiting
        }
        _ => true,
    }
}
