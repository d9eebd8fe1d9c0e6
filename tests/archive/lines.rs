//! Kept games that are played over a line.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Incoming, Meeting},
    conference::Peer,
    link::LinkEvent,
    machine::HostEvent,
    pc::input::{Button, Code, Key, Mouse},
};

use crate::{
    lengths_in, start_two_players,
    support::{Pair, Rig},
};

/// ANN is `a`, and has played the last of three plies. It also gives her way to start again.
fn game_in_progress() -> (Pair, Config) {
    let ann = Rig::wired("ANN");
    let starting = Config { meeting: Some(Meeting::Start(Peer::named("BOB"))), ..ann.clone() };
    let mut pair = Pair::new(starting, Rig::wired("BOB"));
    pair.b.run("key Y");
    pair.settle();
    pair.play("e4 e5 Nf3");
    (pair, ann)
}

/// ANN's first copy has said no to "Resume?", and a second one has played two more plies.
fn declined_and_played_on_elsewhere() -> (Pair, Config) {
    let (Pair { a, b }, ann) = game_in_progress();
    drop(a);
    let mut first = Rig::new(ann.clone());
    first.run("key N");
    first.take_sent();

    let mut pair = Pair { a: Rig::new(ann.clone()), b };
    pair.a.run("key Alt-N");
    pair.a.click("BOB, move 2");
    pair.pass(Duration::from_secs(3));
    pair.play("Nc6 Bb5");
    pair.a = first;
    (pair, ann)
}

fn assert_goes_on(mut pair: Pair, ann: &Config) {
    pair.pass(Duration::from_secs(3));
    assert_eq!(pair.a.status().moves.len(), 5);
    pair.play("a6 Ba4");
    assert_eq!(pair.b.status().moves.len(), 7);
    assert_eq!(lengths_in("unfinished", &*ann.home.disk), [7]);
    assert!(lengths_in("games", &*ann.home.disk).is_empty());
}

#[test]
fn a_declined_game_is_resumed_from_the_disk_and_not_from_memory() {
    let (mut pair, ann) = declined_and_played_on_elsewhere();
    pair.a.run("key Alt-N");
    pair.a.click("BOB, move 3");
    assert_goes_on(pair, &ann);
}

#[test]
fn a_call_for_a_declined_game_is_answered_from_the_disk_too() {
    let (mut pair, ann) = declined_and_played_on_elsewhere();
    pair.b.line_down("The cable was moved.");
    pair.b.line_up();
    pair.settle();
    assert_eq!(pair.a.status().question.unwrap(), "Resume the game against BOB at move 3?");
    pair.a.run("key Y");
    assert_goes_on(pair, &ann);
}

#[test]
fn a_line_opened_from_the_start_dialog_offers_the_game_that_closing_adjourned() {
    let (mut pair, ann) = game_in_progress();
    pair.a.handle(HostEvent::Close);
    pair.settle();
    drop(pair.a);
    let at_dialog = Config { line: None, ..ann };
    let mut earlier_call = Rig::new(at_dialog.clone());
    earlier_call.run("key Alt-N");
    earlier_call.click("Call:");
    earlier_call.run("enter 127.0.0.1");
    drop(earlier_call);

    pair.a = Rig::new(Config { scripted: false, ..at_dialog });
    pair.a.pass(Duration::from_secs(10));
    assert_eq!(pair.a.status().question, None);
    for _ in 0..2 {
        pair.a.handle(HostEvent::Key(Key::plain(Code::Enter)));
    }
    pair.a.line_up();
    pair.settle();
    assert_eq!(pair.a.status().question.unwrap(), "Resume the game against BOB at move 2?");
    let yes = pair.a.machine.locate("Yes").unwrap();
    for action in [Mouse::Moved(yes), Mouse::Pressed(Button::Left), Mouse::Released(Button::Left)] {
        pair.a.handle(HostEvent::Mouse(action));
    }
    pair.pass(Duration::from_secs(3));
    pair.play("Nc6");
    assert_eq!(pair.a.status().moves.len(), 4);
    assert_eq!(pair.a.links.len(), 1);
}

#[test]
fn a_game_is_offered_under_the_chosen_id_after_a_server_gave_us_another() {
    let (mut pair, ann) = game_in_progress();
    pair.a.handle(HostEvent::Line(Incoming::Link(LinkEvent::NamedUs("ANN_1".into()))));
    pair.play("Nc6");
    drop(pair);
    for (id, is_offered) in [("ann", true), ("ANN_1", true), ("CAROL", false)] {
        let mut rig = Rig::new(Config { id: Some(id.into()), ..ann.clone() });
        assert_eq!(rig.status().question.is_some(), is_offered, "{id}");
    }
}

#[test]
fn a_resignation_made_while_the_line_is_down_is_delivered_during_a_local_game() {
    let (mut pair, ann) = game_in_progress();
    pair.play("Nc6");
    pair.a.line_down("The adapter was unplugged.");
    pair.a.run("enter RESIGN");
    start_two_players(&mut pair.a);
    pair.a.run("enter d4");
    // The line comes back once before the opponent can be reached.
    pair.a.line_up();
    pair.a.pass(Duration::from_secs(600));
    pair.a.line_down("The adapter was unplugged.");
    pair.a.take_sent();
    assert_eq!(pair.b.status().result, "*");

    pair.a.line_up();
    pair.pass(Duration::from_secs(3));
    assert_eq!(pair.b.status().result, "0-1");
    assert_eq!(pair.a.status().moves, ["d2d4"]);
    assert_eq!(lengths_in("games", &*ann.home.disk), [4]);
}
