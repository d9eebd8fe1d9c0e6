//! Transfers as the user meets them, between two whole machines on virtual time.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Home, Incoming, Meeting},
    conference::Peer,
    machine::HostEvent,
    transfer::CANCEL_SEQUENCE,
};

use crate::{
    awkward_bytes,
    support::{Pair, Rig},
};

const SENDER_INVITES: &[u8] = b"rz\r**\x18B00000000000000\r\x8A\x11";
const RECEIVER_INVITES: &[u8] = b"**\x18B0100000023be50\r\x8A\x11";

/// ANN has the files. Both are at their terminals.
fn pair_with(files: &[(&str, &[u8])]) -> (Pair, Home) {
    let (ann, bob) = (Rig::wired("ANN"), Rig::wired("BOB"));
    for (name, bytes) in files {
        ann.home.write(&ann.home.resolve(name), bytes).unwrap();
    }
    let bobs_home = bob.home.clone();
    let mut pair = Pair::new(ann, bob);
    pair.a.run("key N\nkey F1");
    pair.b.run("key N\nkey F1");
    (pair, bobs_home)
}

fn downloaded(home: &Home, name: &str) -> Vec<u8> {
    home.read(&home.downloads().path.join(name)).unwrap()
}

#[test]
fn a_mask_sends_a_batch_and_a_download_with_games_offers_to_replay_them() {
    let (mut pair, home) =
        pair_with(&[("OLD.1", b"1. e4 e5 2. Nf3 *"), ("OLD.2", &awkward_bytes(3000))]);
    pair.a.run("key Ctrl-PgUp\nenter old.*");
    pair.pass(Duration::from_secs(2));
    pair.b.assert_shows("of 3000 bytes");
    pair.pass(Duration::from_secs(4));
    pair.a.assert_shows("Sent OLD.1, OLD.2.");
    assert!(downloaded(&home, "OLD.2") == awkward_bytes(3000));
    assert_eq!(pair.b.status().question.unwrap(), "downloads/OLD.1 holds games. Replay them?");
    pair.b.run("key Y\nkey End");
    assert_eq!(pair.b.status().moves, ["e2e4", "e7e5", "g1f3"]);
}

#[test]
fn xmodem_is_begun_at_both_ends() {
    let (mut pair, home) = pair_with(&[("A", &awkward_bytes(2048))]);
    pair.a.run("key Ctrl-PgUp\ntype A\nkey Tab\nkey Left\nkey Enter");
    pair.a.assert_shows("XMODEM-1K upload");
    pair.b.run("key Ctrl-PgDn\nenter ../B");
    pair.pass(Duration::from_secs(5));
    assert!(downloaded(&home, "B") == awkward_bytes(2048));
    pair.a.assert_shows("Sent A.");
}

#[test]
fn esc_cancels_and_the_terminal_goes_on_clean() {
    let (mut pair, _) = pair_with(&[("A", &awkward_bytes(50_000))]);
    pair.a.run("upload A");
    pair.pass(Duration::from_secs(4));
    pair.b.run("key Esc");
    pair.pass(Duration::from_secs(3));
    pair.a.assert_shows("The other end has cancelled");
    pair.b.assert_shows("cancelled. What has come is in downloads/A.");
    pair.b.run("key Alt-C");
    pair.a.run("type still here");
    pair.settle();
    assert_eq!(pair.b.status().screen[0], "still here");
}

#[test]
fn what_a_socket_still_holds_of_a_cancelled_file_is_neither_awaited_nor_shown() {
    let mut rig = Rig::new(Rig::wired("ANN"));
    rig.run("key F1");
    rig.hear(SENDER_INVITES);
    rig.run("key Esc");
    let rest = [&b"junk".repeat(25_000), CANCEL_SEQUENCE, b"Command?"].concat();
    rig.handle(HostEvent::Line(Incoming::Bytes(rest)));
    rig.pass(Duration::from_secs(1));
    rig.assert_shows("cancelled");
    assert_eq!(rig.status().screen[..2], ["rz", "Command?"]);
}

#[test]
fn a_mask_finds_the_downloads_by_the_name_that_notices_give_them() {
    let (mut pair, _) = pair_with(&[("downloads/A.PGN", b"a"), ("downloads/B.PGN", b"b")]);
    pair.a.run("key Ctrl-PgUp\nenter downloads/*.pgn");
    pair.pass(Duration::from_secs(3));
    pair.a.assert_shows("Sent downloads/A.PGN, downloads/B.PGN.");
}

#[test]
fn a_script_waits_for_its_upload_and_fails_with_it() {
    let config = Config { headless: true, ..Rig::wired("ANN") };
    config.home.write(&config.home.resolve("A"), b"a").unwrap();
    let mut rig = Rig::new(config);
    rig.run("upload A\nsend done!");
    rig.pass(Duration::from_secs(70));
    assert!(!rig.take_sent().contains("done"));
    assert!(
        matches!(rig.machine.exit(), Some(Err(reason)) if reason.to_string().contains("transfer failed"))
    );
    assert!(rig.warnings[0].contains("stalled"));
}

#[test]
fn a_waiting_receiver_gets_nothing_that_the_user_does_not_pick() {
    let mut rig = Rig::new(Rig::wired("ANN"));
    rig.take_sent();
    rig.run("key F1");
    rig.hear(RECEIVER_INVITES.repeat(2));
    rig.run("key Enter");
    rig.assert_shows("Name the file");
    rig.run("enter nothing");
    rig.assert_shows("Cannot read nothing");
    assert_eq!(rig.take_sent(), "");
    rig.run("key Esc");
    assert!(rig.take_sent().starts_with("\x18\x18\x18\x18\x18"));
    assert!(!rig.status().screen.concat().contains("B01"));
}

#[test]
fn an_opponent_cannot_begin_a_download_behind_the_board() {
    let meeting = Some(Meeting::Start(Peer::named("BOB")));
    let mut rig = Rig::new(Config { meeting, ..Rig::wired("ANN") });
    rig.hear("(BOB) CHESS: GAME\r");
    rig.hear(SENDER_INVITES);
    assert!(!rig.status().shows("ZMODEM"));
    rig.run("key F1");
    rig.hear(SENDER_INVITES);
    rig.assert_shows("ZMODEM download");
}

#[test]
fn a_sender_that_falls_back_to_ymodem_is_followed() {
    for before in [&b""[..], SENDER_INVITES] {
        let mut rig = Rig::new(Rig::wired("ANN"));
        rig.hear(b"\x01\x00\xFF\x00\x01\x00\xFFno size\x00x\r");
        rig.hear(before);
        assert!(!rig.status().shows("YMODEM"));
        rig.hear(b"\x01\x00\xFFGAMES.PGN\x00120 ");
        rig.assert_shows("YMODEM download");
    }
}

#[test]
fn seven_data_bits_are_explained() {
    let mut config = Rig::wired("ANN");
    config.line.as_mut().unwrap().data_bits = Some(7);
    let mut rig = Rig::new(config);
    rig.hear(SENDER_INVITES);
    rig.assert_shows("eight data bits");
}
