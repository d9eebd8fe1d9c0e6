//! Transcripts, their playback and the backscreen.

use std::{sync::Arc, time::Duration};

use cchess::internals::pc::ram_disk::RamDisk;

use crate::{begin_game, on_a_service, read, write};

#[test]
fn a_transcript_is_appended_held_and_ended() {
    let (mut rig, home) = on_a_service(|config| write(&config.home, "CCHESS.LOG", "earlier\n"));
    rig.menu("Controls", "Transcript: off");
    rig.run("key Ctrl-U\nkey Enter\nenter hello");
    rig.hear(b"(BOB) hello\r\n(ANN) hello\r\n\x1B[1m(BOB) caf\x82x\x08\r\n");
    rig.menu("Controls", "Transcript hold");
    rig.hear("(BOB) off the record\r\nPassword: ");
    rig.menu("Controls", "Transcript hold");
    rig.run("enter sesame\nkey F1\nkey Alt-E\nenter swordfish\nkey F1");
    rig.hear("\r\n");
    rig.menu("Controls", "Transcript: on");
    rig.hear("(BOB) too late\r\n");
    assert_eq!(
        read(&home, "CCHESS.LOG"),
        "earlier\n(ANN) hello\n(BOB) hello\n(BOB) café\nPassword: \n"
    );
}

#[test]
fn a_full_disk_ends_the_transcript_with_a_message() {
    let disk = Arc::new(RamDisk::default());
    let (mut rig, _) = on_a_service(|config| config.home.disk = disk.clone());
    rig.menu("Controls", "Transcript");
    rig.run("key Enter");
    disk.set_full(true);
    rig.hear("(BOB) hi\r\n");
    rig.assert_shows("the disk is full. The transcript is off.");
}

#[test]
fn playback_follows_the_millisecond_loop_and_its_commands_never_act() {
    let log: String =
        (1..=40).map(|number| format!("(BOB) CHESS: MOVE E2E4\rline {number}.\r")).collect();
    for (loops, keys, rows) in
        [(260, "", 21), (520, "", 11), (260, "key Ctrl-PgUp", 41), (260, "key Ctrl-PgDn", 11)]
    {
        let (mut rig, _) = on_a_service(|config| {
            write(&config.home, "CCHESS.DFT", format!("millisecond_loop = {loops}"));
            write(&config.home, "old.log", &log);
        });
        begin_game(&mut rig);
        rig.menu("Controls", "Playback");
        rig.run(&format!("enter old.log\n{keys}"));
        rig.pass(Duration::from_millis(2030));
        rig.assert_shows(&format!("{rows} of 80"));
        rig.run("key End");
        rig.assert_shows("line 40.");
        assert_eq!((rig.status().moves.len(), rig.take_sent()), (0, String::new()));
    }
}

#[test]
fn the_backscreen_shows_commands_both_ways_and_what_has_scrolled_off() {
    let (mut rig, _) = on_a_service(|_| ());
    begin_game(&mut rig);
    rig.hear("(EVE) chatter\r\n".repeat(60));
    rig.run("key Alt-B");
    rig.pass(Duration::from_secs(1));
    rig.assert_shows("(BOB) CHESS: START");
    rig.assert_shows("(ANN) CHESS: GAME");
    rig.run("key End");
    assert!(!rig.status().shows("CHESS: GAME"));
    rig.run("key PgUp\nkey PgUp");
    rig.assert_shows("CHESS: GAME");
}

#[test]
fn a_missing_or_empty_log_is_said_to_be_so() {
    let (mut rig, home) = on_a_service(|_| ());
    rig.menu("Controls", "Playback");
    rig.run("key Enter");
    rig.assert_shows("Cannot read CCHESS.LOG");
    write(&home, "CCHESS.LOG", "");
    rig.run("key Enter\nkey Space\nkey End\nkey Down\nkey Home");
    rig.assert_shows("no text");
}
