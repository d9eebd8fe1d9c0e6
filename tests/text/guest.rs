//! `--guest`, on a whole machine in virtual time.

use std::time::Duration;

use cchess::internals::{
    app::{Config, LineWords, Opening},
    chess::{Color, Game},
    link::Address,
    pc::serial::Signal,
};

use crate::{
    FOOLS_MATE,
    support::Rig,
    terminal::{DUMB, Guest, emulator},
};

fn playing() -> Guest {
    Guest::playing(Guest::config(), DUMB)
}

fn listening() -> Config {
    let line = LineWords { address: Address::listen("1987").ok(), ..LineWords::default() };
    Config { line: Some(line), ..Guest::config() }
}

#[test]
fn a_guest_is_offered_our_terms_and_plays_to_mate_and_a_rematch() {
    let config = Config { color: Color::Black, clock: "5+3".parse().ok(), ..Guest::config() };
    let mut guest = Guest::new(config);
    let offer = guest.log_on("bob", DUMB).replace("\r\n", " ");
    assert!(offer.contains("ann offers a game. You play White. Clock 5+3."), "{offer}");
    guest.enter("yes");
    for pair in FOOLS_MATE.chunks(2) {
        guest.enter(pair[0]);
        guest.host_types(pair[1]);
    }
    guest.assert_sees("ann plays 2... Qh4#, mate.\nBlack wins by checkmate.");
    assert_eq!(guest.host.status().result, "0-1");
    assert!(guest.enter("rematch").contains("You play Black."));
}

#[test]
fn help_and_quit_are_not_taken_for_names() {
    let mut guest = Guest::new(Guest::config());
    assert!(guest.log_on("help", DUMB).contains("Type your name"));
    assert!(guest.enter("QUIT").contains("Goodbye."));
}

#[test]
fn a_wrong_move_gets_its_reason_and_is_not_played() {
    let mut guest = playing();
    assert!(guest.enter("e5").contains("not your turn"));
    guest.host_types("e4");
    assert!(guest.enter("Bc5").contains("the way is blocked"));
    assert!(guest.enter("xyzzy").contains("is not a move"));
    assert_eq!(guest.host.status().moves, ["e2e4"]);
    guest.enter("knight to f6");
    assert_eq!(guest.host.status().moves, ["e2e4", "g8f6"]);
}

#[test]
fn offers_pass_both_ways() {
    let mut guest = playing();
    guest.host_types("e4");
    guest.enter("e5");
    guest.enter("takeback");
    assert!(guest.host.status().question.unwrap().contains("take back e5"));
    assert!(guest.host_types("yes").contains("e5 is taken back."));
    guest.enter("draw");
    assert!(guest.host_types("no").contains("ann declines the draw."));
    guest.enter("c5");
    assert!(guest.host_types("draw").contains("ann offers a draw."));
    assert!(guest.enter("yes").contains("Draw by agreement."));
}

#[test]
fn every_line_end_erase_key_and_parity_works() {
    let mut guest = playing();
    let even_parity = |byte: &u8| if byte.count_ones() % 2 == 1 { byte | 0x80 } else { *byte };
    let with_parity: Vec<u8> = b"c7\x7F6\r".iter().map(even_parity).collect();
    let replies: [&[u8]; 4] = [b"a6\n", b"bx\x086\r\n", &with_parity, b"junk\x15d6\r\0"];
    for (ours, theirs) in ["h3", "g3", "f3", "e3"].into_iter().zip(replies) {
        guest.host_types(ours);
        assert_eq!(guest.send(theirs).matches("bob plays").count(), 1);
    }
    assert_eq!(guest.host.status().moves.len(), 8);
}

#[test]
fn xoff_stops_the_output_within_a_few_characters_and_xon_loses_none() {
    let mut guest = playing();
    let whole = guest.enter("help");
    let first = guest.send("help\r\x13");
    assert!(first.len() < 30, "{first:?}");
    assert_eq!(first + &guest.send("\x11"), whole);
}

#[test]
fn a_guest_who_is_cut_off_goes_on_by_name_also_after_a_restart() {
    let config = listening();
    let mut guest = Guest::playing(config.clone(), DUMB);
    guest.host_types("e4");
    guest.enter("e5");
    guest.host.line_down("Gone.");
    guest.host.line_up();
    let other = guest.log_on("eve", DUMB) + &guest.enter("moves") + &guest.enter("resign");
    assert!(other.contains("offers a game") && !other.contains("e4"), "{other}");

    drop(guest);
    let mut guest = Guest::new(config);
    assert_eq!(guest.host.status().question, None);
    assert!(guest.log_on("BOB", DUMB).contains("bob plays 1... e5."));
    guest.host_types("Nf3");
    guest.enter("Nc6");
    assert_eq!(guest.host.status().moves, ["e2e4", "e7e5", "g1f3", "b8c6"]);
}

#[test]
fn the_computer_plays_a_guest_and_goes_on_after_a_long_think() {
    let config = Config { opening: Opening::Computer(Game::default()), ..Guest::config() };
    let mut guest = Guest::playing(config, DUMB);
    guest.assert_sees("ann plays 1. ");
    guest.host.pass(Duration::from_secs(15 * 60));
    assert!(guest.enter("a6").contains("ann plays 2. "));
    guest.enter("resign");
    assert!(guest.enter("play computer").contains("offers a game"));
}

#[test]
fn a_guest_is_told_if_the_host_is_a_computer() {
    let computer = Config { opening: Opening::Computer(Game::default()), ..Guest::config() };
    assert!(Guest::new(computer).log_on("bob", DUMB).contains("Your host ann is a computer."));
    assert!(!Guest::new(Guest::config()).log_on("bob", DUMB).contains("computer"));
}

#[test]
fn the_notices_of_a_guests_absence_go_when_they_are_back() {
    let mut guest = Guest::playing(listening(), DUMB);
    guest.host_types("e4");
    guest.host.line_down("Gone.");
    guest.host.line_up();
    guest.host.assert_shows("has left");
    guest.log_on("bob", DUMB);
    let status = guest.host.status();
    assert!(status.shows("is there"), "{:#?}", status.screen);
    assert!(!status.shows("has left") && !status.shows("presses Enter"), "{:#?}", status.screen);
}

#[test]
fn long_lines_floods_and_escapes_meet_the_limits() {
    let mut guest = playing();
    guest.host_types("e4");
    assert!(guest.enter(&format!("e5{}", " ".repeat(300))).contains("200 characters"));
    guest.enter("say a\x1B[2Jb\x07c");
    guest.host.assert_shows("(bob) abc");
    assert!(!guest.enter("say +++ATDT911").contains("++"));
    assert!(guest.send("help\r".repeat(2000)).contains("Too much at once"));
    guest.enter("");
    guest.enter("e5");
    assert_eq!(guest.host.status().moves, ["e2e4", "e7e5"]);
}

#[test]
fn a_silent_caller_is_hung_up_on() {
    let mut guest = Guest::new(listening());
    guest.host.pass(Duration::from_secs(119));
    guest.host.signals.clear();
    guest.host.pass(Duration::from_secs(2));
    assert!(guest.host.signals.iter().any(|(_, signal)| *signal == Signal::Dtr(false)));
}

#[test]
fn a_modem_that_rings_is_answered() {
    let mut guest = Guest::new(Guest::config());
    let mut said = guest.send("\r\nRING\r\n");
    for _ in 0..10 {
        if said.contains("ATA\r") {
            break;
        }
        said = guest.send("\r\nOK\r\n");
    }
    assert!(said.contains("ATA\r"), "{said:?}");
    guest.send("\r\nCONNECT 9600\r\n");
    guest.log_on("bob", DUMB);
    guest.enter("yes");
    assert!(guest.host_types("e4").contains("ann plays 1. e4."));
}

#[test]
fn the_start_dialog_offers_it() {
    let mut host = Rig::new(Rig::config("ann"));
    host.run("key Alt-N");
    for text in ["Guest: the far end", "Modem", "Back", "Network"] {
        host.click(text);
    }
    host.assert_shows("Your guest types telnet");
    host.click("Wait for a call");
    host.line_up();
    let mut guest = Guest { host, terminal: emulator() };
    assert!(guest.log_on("bob", DUMB).contains("ann offers a game."));
}
