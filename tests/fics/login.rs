//! Getting in, being kept out, and the console.

use std::time::Duration;

use cchess::internals::{
    app::Config,
    link::{Address, Codec, CodecOutput, Timeseal},
};

use crate::{
    as_alice, in_lobby,
    support::{
        Rig,
        fics::{Dialect, Model, PASSWORD, Visit},
    },
};

#[test]
fn a_guest_gets_in_under_its_id_at_full_speed() {
    let mut visit = in_lobby(Dialect::Freechess);
    visit.assert_shows("You are Ann, a guest.");
    visit.assert_shows("FICS │ 115200 8N1");
}

#[test]
fn an_id_that_cannot_be_had_gives_way_to_any_name() {
    for id in ["ann_2", "Carol"] {
        let mut visit = Visit::new(Visit::config(id), Model::new(Dialect::Freechess));
        visit.assert_shows("You are GuestAAAA, a guest.");
    }
    let mut visit = Visit::new(Visit::config("Bob"), Visit::server_with(Dialect::Lasker, &["Bob"]));
    visit.reconnect();
    visit.assert_shows("You are GuestCCCC, a guest.");
}

#[test]
fn an_account_has_only_its_style_changed() {
    let mut visit = Visit::new(as_alice(), Model::new(Dialect::Freechess));
    visit.assert_shows("You are logged in as Alice.");
    let typed = visit.typed();
    let lasting =
        typed.iter().filter(|line| line.starts_with("$set") && !line.contains("interface"));
    assert_eq!(lasting.collect::<Vec<_>>(), [&"$set style 12"]);
    visit.run("key F1");
    assert!(!visit.status().shows(PASSWORD));
}

#[test]
fn a_wrong_password_is_tried_once() {
    let config = Config { fics_password: "wrong".into(), ..as_alice() };
    let mut visit = Visit::new(config, Model::new(Dialect::Freechess));
    visit.assert_shows("FICS did not let us in. It said: Invalid password!");
    assert_eq!(visit.typed(), ["Alice", "wrong"]);
    assert!(!visit.status().online);
}

#[test]
fn a_password_is_not_sent_for_a_name_that_has_no_account() {
    let config = Config { fics_password: PASSWORD.into(), ..Visit::config("Alcie") };
    let mut visit = Visit::new(config, Model::new(Dialect::Freechess));
    visit.assert_shows("FICS has no account named Alcie");
    assert!(!visit.typed().contains(&PASSWORD));
}

#[test]
fn a_login_that_hangs_or_is_cut_ends_with_the_servers_last_words() {
    let refusal = "Sorry, guest connections have been prevented";
    for hangs_up in [false, true] {
        let mut rig = Rig::new(Visit::config("Ann"));
        rig.hear("Welcome\n\rlogin: ");
        rig.hear(format!("\n\r{refusal}"));
        if hangs_up {
            rig.line_down("The server closed the connection.");
        } else {
            rig.pass(Duration::from_secs(20));
        }
        rig.assert_shows("No line");
        rig.assert_shows(&format!("said: {refusal}"));
    }
}

#[test]
fn a_server_that_keeps_hanging_up_on_the_password_is_given_up() {
    let mut rig = Rig::new(as_alice());
    for is_last in [false, false, true] {
        rig.hear("Welcome\n\rlogin: ");
        rig.hear("\n\rpassword: ");
        assert!(rig.take_sent().contains(PASSWORD));
        rig.line_down("The server closed the connection.");
        assert_eq!(rig.status().shows("FICS keeps hanging up"), is_last);
        if !is_last {
            rig.line_up();
        }
    }
    rig.assert_shows("No line");
}

#[test]
fn a_second_login_elsewhere_is_not_fought() {
    let mut visit = Visit::new(as_alice(), Model::new(Dialect::Freechess));
    visit.server.arrive("Alice");
    visit.pass(1);
    visit.assert_shows("FICS has logged us out. It said: Alice has arrived");
    assert_eq!(visit.rig.links.len(), 1);
}

#[test]
fn a_silent_server_is_explained() {
    let mut visit = in_lobby(Dialect::Freechess);
    visit.rig.pass(Duration::from_secs(15));
    visit.assert_shows("FICS has not answered for 10 seconds.");
}

#[test]
fn the_console_sends_whole_lines_and_hides_our_own_traffic() {
    let mut visit = in_lobby(Dialect::Freechess);
    visit.run("key F1\ntype dxa");
    visit.other("Bob", "seek 5 0; tell Ann hello");
    visit.pass(5);
    visit.run("key Backspace\nkey Backspace\nenter ate");
    assert!(visit.typed().contains(&"date"));
    visit.assert_shows("Server time");
    visit.assert_shows("Bob(U) tells you: hello");
    assert!(!visit.status().shows("<s>") && !visit.status().shows("displayed"));
    visit.run("enter who");
    visit.assert_shows("2 players displayed");
}

#[test]
fn a_call_through_a_modem_is_taken_over_when_it_reaches_a_server() {
    let mut rig = Rig::new(Rig::wired("Ann"));
    rig.run("key F1\nenter ATDT127.0.0.1:5000");
    rig.hear("ATDT127.0.0.1:5000\r\r\nCONNECT 9600\r\n");
    rig.take_sent();
    let mut visit = Visit::join(rig, Visit::server_with(Dialect::Freechess, &["Bob"]));
    visit.run("enter Alice");
    visit.run(&format!("enter {PASSWORD}"));
    assert!(!visit.status().shows(PASSWORD));
    visit.pass(2);
    visit.run("key F1");
    visit.other("Bob", "match Alice 5 0 white");
    visit.run("key Y");
    visit.play("Bob", "e2e4 e7e5");
    visit.run("enter that is +++ good");
    assert_eq!(visit.server.moves_of("Bob").unwrap(), "e4 e5");
    assert!(visit.server.heard_by("Bob").contains("says: that is ++ + good"));
}

#[test]
fn timeseal_is_for_the_public_server_unless_the_address_says_otherwise() {
    let cases = [
        ("fics://freechess.org", true, "fics://freechess.org:5000"),
        ("FICS://www.FreeChess.org:23/", true, "fics://www.freechess.org:23"),
        ("fics://freechess.org/plain", false, "fics://freechess.org:5000/plain"),
        ("fics://notfreechess.org", false, "fics://notfreechess.org:5000"),
        ("fics://[::1]:5003/timeseal", true, "fics://[::1]:5003/timeseal"),
    ];
    for (text, timeseal, shown) in cases {
        let address = Address::connect(text).unwrap();
        assert!(matches!(&address, Address::Fics(fics) if fics.timeseal == timeseal), "{text}");
        assert_eq!((address.to_string().as_str(), shown.parse()), (shown, Ok(address)));
    }
    for bad in ["fics://", "fics://host/chess", "fics://ann:secret@host"] {
        assert!(Address::connect(bad).is_err(), "{bad}");
    }
}

#[test]
fn timeseal_answers_a_ping_but_not_talk_that_ends_like_one() {
    let (mut codec, mut out) = (Timeseal::default(), CodecOutput::default());
    let mut server = Model::new(Dialect::Freechess);
    let (connection, now) = (server.connect(), Duration::from_secs(7));
    codec.handle_connect(now, &mut out);
    codec.handle_uart(b"guest\n\n$da", &mut out);
    codec.handle_time(now, true, &mut out).unwrap();
    for byte in b"Eve says: [G]\n\rfics% [G]\n\r" {
        codec.handle_wire(&[*byte], now, &mut out).unwrap();
    }
    codec.handle_uart(b"te\n", &mut out);
    codec.handle_time(now, true, &mut out).unwrap();
    server.receive(connection, &out.wire);
    assert_eq!(server.typed_on(connection), ["guest", "", "\x029", "$date"]);
}
