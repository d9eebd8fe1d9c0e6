//! What the application does when its link opens, fails or changes.

use super::{Context, Incoming, LinkState, Sound, modem::phone, start};
use crate::{
    conference::LineKind,
    link::{Address, LinkEvent},
};

pub fn hear(news: Incoming, cx: &mut Context) {
    match news {
        Incoming::Bytes(_) => {}
        Incoming::NoModemLines => cx.line.carrier = None,
        Incoming::Modem(lines) => hear_carrier(lines.carrier, cx),
        Incoming::Framing(found) => {
            cx.line.port.set_framing(found);
            // The port has these settings already.
            while cx.line.port.connector().poll_signal().is_some() {}
        }
        Incoming::Link(event) => hear_event(event, cx),
    }
}

fn hear_carrier(carrier: bool, cx: &mut Context) {
    let line = &mut cx.line;
    let Some(had_carrier) = line.carrier.as_mut().map(|known| std::mem::replace(known, carrier))
    else {
        return;
    };
    // A network link's carrier only repeats what its events say.
    if line.address.as_ref().is_some_and(Address::is_serial) {
        line.dialer.handle_carrier(carrier);
        // On a cable it is the other program's DTR, and no CONNECT will follow.
        if carrier
            && !had_carrier
            && line.state == LinkState::Up
            && line.kind == LineKind::Direct
            && !line.has_modem
            && line.dialer.progress().is_none()
        {
            cx.desk.table.line_up(cx.now);
        }
    }
}

fn hear_event(event: LinkEvent, cx: &mut Context) {
    match event {
        LinkEvent::Up => {
            if cx.line.has_worked {
                cx.notice("The line is back.");
            } else if let Some(address) =
                cx.line.address.as_ref().filter(|address| !address.is_serial())
            {
                let news = match address {
                    Address::Listen(_) => "A caller has connected.".to_owned(),
                    _ => format!("Connected to {}.", address.label()),
                };
                cx.notice(&news);
            }
            (cx.line.state, cx.line.has_worked) = (LinkState::Up, true);
            phone::link_is_up(cx);
        }
        LinkEvent::Waiting(what_for) => {
            leave_up(LinkState::Waiting, cx);
            cx.notice(&what_for);
        }
        LinkEvent::Down { reason, retrying } => {
            let was_up = leave_up(LinkState::Down { retrying }, cx);
            cx.line.plan.take_if(|_| !retrying);
            if retrying || cx.line.has_worked {
                cx.warn(&reason);
                was_up.then(|| cx.sound(Sound::Error));
            } else if cx.config.headless {
                cx.quit(Err(reason));
            } else {
                start::offer_way_on(&reason, cx);
            }
        }
        LinkEvent::Notice(text) => cx.notice(&text),
        LinkEvent::NamedUs(id) => cx.set_id(&id),
        LinkEvent::Joined(id) => cx.desk.table.peer_joined(cx.now, &id),
        LinkEvent::Left(id) => cx.desk.table.peer_left(cx.now, &id),
        LinkEvent::Renamed { from, to } => cx.desk.table.peer_renamed(cx.now, &from, &to),
    }
}

/// Returns whether the line was up until now.
fn leave_up(state: LinkState, cx: &mut Context) -> bool {
    let was_up = std::mem::replace(&mut cx.line.state, state) == LinkState::Up;
    if was_up {
        // A service that is called again begins with its logon.
        if cx.line.has_modem || matches!(cx.line.address, Some(Address::Telnet(_))) {
            phone::lose_call(cx);
        }
        cx.line.forget_traffic();
        cx.desk.table.line_down(cx.now);
    }
    was_up
}
