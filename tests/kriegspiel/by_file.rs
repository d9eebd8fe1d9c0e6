//! Two open windows play by file through one folder, and leave each other messages.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Home},
    chess::Color,
    kriegspiel::{ActError, Entropy, Envelope, KriegspielFile, Passing, Rules},
};

use crate::{GAME, new_game, played, start, support::Rig};

const A_WHILE: Duration = Duration::from_secs(5);

fn read(config: &Config) -> Vec<u8> {
    config.home.disk.read(GAME.as_ref()).unwrap()
}

fn write(config: &Config, bytes: &[u8]) {
    config.home.disk.write(GAME.as_ref(), bytes).unwrap();
}

/// White has played e2-e4, and Black has chosen a password. Each has a home of their own.
fn two_windows() -> (Config, Rig, Rig) {
    let config = Rig::config("ANN");
    let mut white = new_game(&config, Rules::Wild16, Passing::ByFile);
    white.run("enter e2-e4");
    let home = Home { disk: config.home.disk.clone(), folder: "bob".into() };
    let mut black = start(&Config { home, ..Rig::config("BOB") }, GAME);
    black.run("enter ebony\nenter ebony");
    (config, white, black)
}

#[test]
fn each_window_notices_the_reply_and_its_message_but_no_failed_try() {
    let (_, mut white, mut black) = two_windows();
    let waiting = white.status();
    black.run("enter a7-b6");
    white.pass(A_WHILE);
    assert_eq!(white.status(), waiting);

    black.run("enter f7-f6\nenter say Grüß dich");
    white.pass(A_WHILE);
    white.assert_shows("White: your turn");
    white.assert_shows("Black says: Grüß dich");
    white.run("enter d2-d4");
    black.pass(A_WHILE);
    black.run("enter g7-g5");
    white.pass(A_WHILE);
    white.run("enter d1-h5");
    black.pass(A_WHILE);
    black.assert_shows("White wins by checkmate.");
}

#[test]
fn the_waiting_players_guesses_touch_no_file_and_outlast_the_reply() {
    let (config, mut white, mut black) = two_windows();
    let before = read(&config);
    white.run("enter guess Nf6");
    assert_eq!(read(&config), before);
    black.run("enter e7-e5");
    white.pass(A_WHILE);
    white.run("enter d2-d3");
    let envelope = Envelope::read(&read(&config)).unwrap().unwrap();
    let game = KriegspielFile::open(&envelope, Color::White, "ivory").unwrap();
    assert_eq!(game.record().guesses(Color::White).to_string(), "8/8/5n2/8/8/8/8/8");
}

#[test]
fn a_file_that_is_no_reply_is_named_and_left_and_the_real_one_still_counts() {
    let (config, mut white, mut black) = two_windows();
    let older = read(&config);
    black.run("enter a7-b6");
    white.pass(A_WHILE);
    black.run("enter e7-e5");
    let reply = read(&config);
    let mut entropy = Entropy::new([1; 32]);
    let other = KriegspielFile::new(Rules::Wild16, Passing::ByFile, &mut entropy);
    for bytes in [&reply[..900], &older, &other.write(&mut entropy).unwrap(), b""] {
        write(&config, bytes);
        white.pass(A_WHILE);
        white.assert_shows("has changed,");
        assert_eq!(read(&config), bytes);
    }
    write(&config, &reply);
    white.pass(A_WHILE);
    white.assert_shows("White: your turn");
    assert!(!white.status().shows("has changed,"));
}

#[test]
fn only_a_message_makes_the_file_version_2() {
    let (config, mut white, _) = two_windows();
    assert!(read(&config).starts_with(b"CCHESS Kriegspiel game, version 1\n"));
    white.run("enter say Your turn");
    assert!(read(&config).starts_with(b"CCHESS Kriegspiel game, version 2\n"));
}

#[test]
fn version_2_opens_with_its_message() {
    let file = std::fs::read("tests/fixtures/kriegspiel-message-v2.ksg").unwrap();
    let envelope = Envelope::read(&file).unwrap().unwrap();
    let game = KriegspielFile::open(&envelope, Color::White, "ivory").unwrap();
    let calls = game.record().view(Color::Black).calls;
    let calls: Vec<String> = calls.iter().map(ToString::to_string).collect();
    assert_eq!(calls, ["White moved.", "White says: Bonne chance, Zoë"]);
}

#[test]
fn messages_are_plain_text_and_limited() {
    let mut game = played(Rules::Wild16, "e2e4");
    assert_eq!(game.say(Color::White, &"é".repeat(201)), Err(ActError::MessageLength));
    for text in [&"é".repeat(200), "two", "a\u{1b}[2J\nb"] {
        game.say(Color::White, text).unwrap();
    }
    assert_eq!(game.view(Color::Black).calls[3].to_string(), "White says: a [2J b");
    assert_eq!(game.say(Color::White, "four"), Err(ActError::TooManyMessages));
    crate::play(&mut game, "e7e5");
    assert_eq!(game.say(Color::White, "four"), Ok(()));
}
