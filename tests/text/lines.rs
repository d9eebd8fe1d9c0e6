//! `--text` on each kind of line. Most of these run a whole machine on virtual time.

use std::time::Duration;

use cchess::internals::{
    app::{Config, LineWords},
    chess::Color,
    link::Address,
    machine::HostEvent,
};

use crate::support::{
    Pair, Program, Rig, TextProgram, cchess, eventually,
    fics::{Dialect, FicsServer},
    lichess::{ME, Pace},
};

fn in_text(config: Config) -> Config {
    Config { text: true, ..config }
}

fn enter(rig: &mut Rig, line: &str) {
    println!("> {line}");
    rig.handle(HostEvent::Typed(Some(line.to_owned())));
}

/// Lets two seconds pass, and wants these texts, in turn, among what has been written.
#[track_caller]
fn expect(rig: &mut Rig, wanted: &[&str]) -> String {
    rig.pass(Duration::from_secs(2));
    let text = rig.machine.take_text().join("\n");
    println!("{text}");
    crate::front_end::assert_has(&text, wanted);
    text
}

#[track_caller]
fn ask(rig: &mut Rig, line: &str, wanted: &[&str]) -> String {
    enter(rig, line);
    expect(rig, wanted)
}

fn on_lichess() -> Rig {
    let line = LineWords { address: Some(Address::Lichess), ..LineWords::default() };
    let mut rig = Rig::new(Config { line: Some(line), ..in_text(Rig::config("ann")) });
    expect(&mut rig, &["Type LOGIN to play"]);
    ask(&mut rig, "login", &["http://127.0.0.1:"]);
    rig.lichess.finish_login();
    expect(&mut rig, &["Logged in to Lichess as Ann."]);
    rig
}

/// Ann is in text, and has White against Bob in a window.
fn on_cable(ann: Config) -> Pair {
    let mut pair = Pair::new(in_text(ann), Rig::wired("bob"));
    enter(&mut pair.a, "play bob 5+3");
    pair.settle();
    pair.b.run("key Y");
    pair.settle();
    expect(&mut pair.a, &["Game on: you play White against bob. Clock 5+3."]);
    pair
}

#[test]
fn a_seek_on_lichess_leads_to_a_whole_game_with_talk_an_offer_and_a_premove() {
    let mut rig = on_lichess();
    ask(&mut rig, "seek 1+0", &["no seek faster than rapid"]);
    ask(&mut rig, "seek", &["Seeking an opponent at 10+5"]);
    ask(&mut rig, "lobby", &["1. Withdraw your seek, 10+5"]);
    ask(&mut rig, "pick 1", &["withdrawn"]);
    ask(&mut rig, "seek 15+10 white rated", &["Seeking an opponent at 15+10"]);
    let id = rig.lichess.model.take_seek("Bob");
    expect(&mut rig, &["you play White against Bob", "Your move."]);
    ask(&mut rig, "hint", &["Fair play"]);
    ask(&mut rig, "e4", &["Ann plays 1. e4."]);
    ask(&mut rig, "Nf3", &["Premove: Nf3"]);
    rig.lichess.model.say(&id, "Bob", "good \x1B[2Jluck");
    rig.lichess.model.play(&id, "e7e5");
    let text = expect(&mut rig, &["luck", "Bob plays 1... e5.", "Ann plays 2. Nf3."]);
    assert!(!text.contains('\x1B'));
    ask(&mut rig, "say thanks", &["thanks"]);
    ask(&mut rig, "draw", &["ffer"]);
    ask(&mut rig, "clock", &["White 1", "Black 1"]);
    rig.lichess.model.finish(&id, "resign", Some(Color::White));
    expect(&mut rig, &["White wins by resignation"]);
    assert_eq!(rig.lichess.model.game(&id).uci(), "e2e4 e7e5 g1f3");
    ask(&mut rig, "replay", &["Ann against Bob, 1-0"]);
    ask(&mut rig, "goto END", &["2. Nf3"]);
}

#[test]
fn lichess_challenges_pass_both_ways_and_its_games_are_watched() {
    let mut rig = on_lichess();
    ask(&mut rig, "play Bob 3d black", &["Bob"]);
    let fields = &rig.lichess.model.requests("challenge/Bob")[0].fields;
    assert_eq!((fields["days"].as_str(), fields["color"].as_str()), ("3", "black"));
    ask(&mut rig, "cancel", &["not looking"]);

    let id = rig.lichess.model.pair("Max", "Eve");
    rig.lichess.model.play(&id, "d2d4");
    ask(&mut rig, "watch Max", &["Watching Max against Eve."]);
    rig.lichess.model.play(&id, "d7d5");
    expect(&mut rig, &["Eve plays 1... d5."]);
    ask(&mut rig, "c4", &["was not played"]);
    ask(&mut rig, "close", &["stopped watching"]);
    rig.lichess.model.play(&id, "c2c4");
    assert!(!expect(&mut rig, &[]).contains("c4"));

    let game = rig.lichess.model.new_game("Cy", ME, Pace::Clock { limit: 600, increment: 0 });
    rig.lichess.model.offer(game, Color::White);
    expect(&mut rig, &["Cy", "Type yes or no."]);
    ask(&mut rig, "yes", &["you play Black against Cy"]);
    ask(&mut rig, "abort", &["aborted"]);
    ask(&mut rig, "bot 3 white", &["you play White against Stockfish level 3"]);
}

#[test]
fn a_game_on_fics_is_picked_from_the_lobby_and_played_to_mate() {
    let server = FicsServer::start(Dialect::Freechess);
    let mut ann = TextProgram::spawn(cchess().args(["--connect", &server.url(), "--id", "ann"]));
    ann.expect("a guest.");
    let seek = ["--connect", &server.url(), "--id", "bob", "--seek", "--color", "white"];
    let mut bob = Program::start(&[&seek[..], &["--clock", "30+0"]].concat());
    eventually("the seek", || {
        ann.enter("lobby");
        ann.expect("FICS lobby");
        ann.expect("PICK").contains("Type PICK").then_some(())
    });
    ann.enter("pick 1");
    for pair in crate::FOOLS_MATE.chunks(2) {
        bob.play(pair[0]);
        ann.expect(&format!("{}. Your move.", pair[0]));
        ann.enter(pair[1]);
    }
    ann.expect("Black wins by checkmate");
}

#[test]
fn a_premove_is_played_dropped_or_cancelled() {
    let mut pair = on_cable(Rig::wired("ann"));
    for (ours, premove, theirs, wanted) in [
        ("e4", "Nf3", "e5", "ann plays 2. Nf3."),
        ("", "d3", "Bb4", "The premove d2-d3 is dropped"),
        ("a3", "h3\ncancel", "Ba5", "bob plays 3... Ba5. Your move."),
    ] {
        enter(&mut pair.a, ours);
        pair.settle();
        for line in premove.lines() {
            enter(&mut pair.a, line);
        }
        pair.b.run(&format!("enter {theirs}"));
        pair.settle();
        expect(&mut pair.a, &["Premove: ", wanted]);
    }
    assert_eq!(pair.b.status().moves.len(), 6);
}

#[test]
fn a_game_on_a_cable_is_resumed_after_a_restart() {
    let config = Rig::wired("ann");
    let mut pair = on_cable(config.clone());
    enter(&mut pair.a, "e4");
    pair.settle();
    pair.a.handle(HostEvent::Typed(None));
    pair.settle();
    let Pair { a: first_run, b } = pair;
    drop(first_run);
    let mut pair = Pair { a: Rig::new(in_text(config)), b };
    expect(&mut pair.a, &["Resume the game against bob at move 1? Type yes or no."]);
    enter(&mut pair.a, "yes");
    pair.pass(Duration::from_secs(3));
    pair.b.run("enter e5");
    pair.settle();
    expect(&mut pair.a, &["ann plays 1. e4.", "bob plays 1... e5. Your move."]);
}

#[test]
fn a_move_ends_a_replay_and_exit_asks_before_it_ends_a_game() {
    let mut pair = on_cable(Rig::wired("ann"));
    enter(&mut pair.a, "e4");
    pair.settle();
    enter(&mut pair.a, "replay");
    pair.b.run("enter e5");
    pair.settle();
    expect(&mut pair.a, &["NEXT", "bob plays 1... e5. Your move."]);
    ask(&mut pair.a, "exit", &["End the game without a result?"]);
    ask(&mut pair.a, "no", &["Your move."]);
    ask(&mut pair.a, "yes", &["No question is open."]);
    enter(&mut pair.a, "exit");
    enter(&mut pair.a, "yes");
    pair.settle();
    pair.b.assert_shows("ann has ended");
}

/// Plays a modem that says OK to all but a dial command, and returns all that it was sent.
fn dial_until(rig: &mut Rig, result: &str) -> String {
    let mut heard = String::new();
    while !heard.contains("ATD") {
        assert!(rig.now < Duration::from_secs(120), "{heard:?}");
        let sent = rig.take_sent();
        heard += &sent;
        if sent.contains("AT") {
            rig.hear(format!("\r\n{}\r\n", if sent.contains("ATD") { result } else { "OK" }));
        }
    }
    heard
}

#[test]
fn a_number_from_the_directory_is_dialed_and_its_service_is_logged_on_to() {
    let config = in_text(Rig::wired("ann"));
    let entry = "[7]\nname = \"The Club\"\nnumber = \"555-0100\"\nspeed = 9600\n";
    config.home.write(&config.home.folder.join("CCHESS.DIR"), entry.as_bytes()).unwrap();
    let mut rig = Rig::new(config);
    ask(&mut rig, "dial", &["#7 The Club, 555-0100, 9600 8N1"]);
    ask(&mut rig, "dial #8", &["no such number"]);
    ask(&mut rig, "dial home", &["like this"]);
    enter(&mut rig, "dial the club");
    assert!(dial_until(&mut rig, "NO CARRIER").contains("555-0100"));
    let text = expect(&mut rig, &["Calling The Club", "a carrier", "NO CARRIER", "REDIAL"]);
    assert!(!text.contains("LOBBY") && !text.contains("\n\n"), "{text}");
    enter(&mut rig, "redial");
    dial_until(&mut rig, "CONNECT 9600");
    rig.hear("Welcome.\r\nYour name? ");
    expect(&mut rig, &["Connected", "Welcome.", "Your name?"]);
    ask(&mut rig, "send ann", &[]);
    assert!(rig.take_sent().contains("ann\r"));
    ask(&mut rig, "dial 555-0199", &["A call is up."]);
    ask(&mut rig, "speed 2400", &["2400 8N1"]);
}

#[test]
fn a_call_that_is_being_placed_can_be_given_up() {
    let mut rig = Rig::new(in_text(Rig::wired("ann")));
    ask(&mut rig, "dial 555-0100", &["Calling 555-0100", "CANCEL gives up."]);
    ask(&mut rig, "cancel", &["given up"]);
    rig.pass(Duration::from_secs(60));
    assert!(!expect(&mut rig, &[]).contains("No modem answers"));
}

#[test]
fn a_guest_is_played_from_text_with_no_word_of_a_lobby() {
    let mut guest = crate::terminal::Guest::new(in_text(crate::terminal::Guest::config()));
    guest.log_on("bob", crate::terminal::DUMB);
    guest.enter("yes");
    let text = ask(&mut guest.host, "e4", &["you play White against bob", "ann plays 1. e4."]);
    assert!(!text.contains("LOBBY") && guest.read().contains("ann plays 1. e4."));
    guest.enter("resign");
    ask(&mut guest.host, "play black", &["Offering bob a game."]);
    assert!(guest.read().contains("You play White."));
}
