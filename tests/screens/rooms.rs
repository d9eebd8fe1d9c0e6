//! The screens of a room.

use cchess::internals::{
    app::{Config, LineWords, Meeting},
    conference::Peer,
    link::Address,
    pc::video::Adapter,
};

use crate::{
    alone, golden,
    support::{Channel, Rig},
};

/// Puts eve in the rig's place, in a channel where two play, one seeks and one talks.
fn join_the_club(rig: &mut Rig, meeting: Option<Meeting>) {
    let adapter = Adapter::ALL.into_iter().find(|it| it.size() == rig.machine.frame().size);
    let timed = |nick, clock: &str, meeting| Config {
        meeting: Some(meeting),
        clock: clock.parse().ok(),
        ..Channel::config(nick)
    };
    let mut channel = Channel::default();
    channel.join(Channel::config("cat"));
    channel.join(timed("ann", "10+5", Meeting::Start(Peer::named("cat"))));
    for (nick, line) in [("cat", "yes"), ("ann", "e4"), ("cat", "c5"), ("ann", "Nf3")] {
        channel.enter(nick, line);
    }
    channel.join(timed("dan", "3+2", Meeting::Seek(None)));
    channel.join(Channel::config("bob"));
    channel.join(Config { adapter, meeting, ..Channel::config("eve") });
    channel.enter("bob", "Good evening, Eve. Dan is still looking for a game of blitz.");
    channel.enter("eve", "I will watch this one first.");
    std::mem::swap(rig, channel.rig("eve"));
}

#[test]
fn the_lobby() {
    golden("room", alone, |rig| {
        join_the_club(rig, None);
        rig.run("key F5");
    });
}

#[test]
fn watching() {
    golden("watching", alone, |rig| join_the_club(rig, Some(Meeting::Watch("ann".to_owned()))));
}

#[test]
fn the_greeting() {
    golden("greeting", || Rig::wired("ANN"), |rig| rig.hear("(BOB) CHESS: WAITING\r"));
}

#[test]
fn the_question_who_spoke() {
    let on_a_bbs = || {
        let address = Address::connect("telnet://127.0.0.1").ok();
        Config { line: Some(LineWords { address, ..LineWords::default() }), ..alone() }
    };
    golden("speaker", on_a_bbs, |rig| rig.hear("** bob (node 3) ** CHESS: WAITING\r\n"));
}
