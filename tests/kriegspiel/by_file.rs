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

fn opened(config: &Config) -> KriegspielFile {
    let envelope = Envelope::read(&read(config)).unwrap().unwrap();
    KriegspielFile::open(&envelope, Color::White, "ivory").unwrap()
}

fn bobs(anns: &Config) -> Config {
    let home = Home { disk: anns.home.disk.clone(), folder: "bob".into() };
    Config { home, ..Rig::config("BOB") }
}

/// White has played e2-e4, and Black has chosen a password. Each has a home of their own.
fn two_windows() -> (Config, Rig, Rig) {
    let config = Rig::config("ANN");
    let mut white = new_game(&config, Rules::Wild16, Passing::ByFile);
    white.run("enter e2-e4");
    let mut black = start(&bobs(&config), GAME);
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

    black.run("enter say Grüß dich\nenter f7-f6");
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
fn the_waiting_player_never_writes_the_file_and_loses_nothing_to_a_kill() {
    let (config, mut white, mut black) = two_windows();
    let before = read(&config);
    white.run("enter guess Nf6\nenter say Take your time\nenter resend\nkey Esc");
    let mut white = start(&config, GAME);
    white.run("enter ivory\nenter guess Qd8\nenter say Really");
    white.pass(A_WHILE);
    assert_eq!(read(&config), before);
    drop(white);

    black.run("enter e7-e5");
    let mut white = start(&config, GAME);
    white.run("enter ivory");
    white.assert_shows("Really");
    white.run("enter d2-d3");
    black.pass(A_WHILE);
    let game = opened(&config);
    assert_eq!(game.record().guesses(Color::White).to_string(), "3q4/8/5n2/8/8/8/8/8");
    let calls = game.record().view(Color::Black).calls;
    let calls: Vec<String> = calls[2..].iter().map(ToString::to_string).collect();
    assert_eq!(calls, ["White says: Take your time", "White says: Really", "White moved."]);
    black.assert_shows("White says: Really");
    assert!(!white.status().shows("To go with"));
}

#[test]
fn a_move_that_an_older_file_has_replaced_is_put_back_only_on_request() {
    for restarts in [false, true] {
        let config = Rig::config("ANN");
        let mut white = new_game(&config, Rules::Wild16, Passing::ByFile);
        white.run("enter e2-e4");
        let older = read(&config);
        let mut black = start(&bobs(&config), GAME);
        black.run("enter ebony\nenter ebony\nenter e7-e5\nenter say Oops");
        write(&config, &older);
        if restarts {
            black = start(&bobs(&config), GAME);
            black.run("enter ebony");
        }
        black.pass(A_WHILE);
        black.assert_shows("resend");
        assert_eq!((read(&config), black.status().moves), (older, vec!["e7e5".to_owned()]));

        black.run("enter resend");
        white.pass(A_WHILE);
        white.assert_shows("White: your turn");
        assert!(Envelope::read(&read(&config)).unwrap().unwrap().has_password(Color::Black));
        assert_eq!(opened(&config).record().held_texts(Color::Black).count(), 0);
        black.assert_shows("Oops");
    }
}

#[test]
fn the_player_to_move_plays_on_over_an_older_file_and_takes_no_try_back() {
    let (config, mut white, mut black) = two_windows();
    let older = read(&config);
    black.run("enter e7-e5");
    white.pass(A_WHILE);
    white.run("enter e4-e5");
    write(&config, &older);
    let mut white = start(&config, GAME);
    white.run("enter ivory");
    white.assert_shows("White tried e4-e5");
    white.run("enter g1-f3");
    black.pass(A_WHILE);
    black.assert_shows("Black: your turn");
}

#[test]
fn a_file_that_is_two_moves_behind_is_brought_on_by_each_player_in_turn() {
    let (config, mut white, mut black) = two_windows();
    let older = read(&config);
    black.run("enter e7-e5");
    white.pass(A_WHILE);
    white.run("enter g1-f3");
    write(&config, &older);
    white.pass(A_WHILE);
    white.run("enter resend");
    assert_eq!(read(&config), older);
    for player in [&mut black, &mut white] {
        player.pass(A_WHILE);
        player.run("enter resend");
    }
    black.pass(A_WHILE);
    black.assert_shows("Black: your turn");
}

#[test]
fn a_message_does_not_give_a_failed_try_away() {
    let (_, mut white, mut black) = two_windows();
    let waiting = white.status();
    black.run("enter say Watch this\nenter a7-b6");
    white.pass(A_WHILE);
    assert_eq!(white.status(), waiting);
    black.run("enter e7-e5");
    white.pass(A_WHILE);
    white.assert_shows("Black says: Watch this");
}

#[test]
fn whites_password_never_becomes_blacks() {
    let config = Rig::config("ANN");
    new_game(&config, Rules::Wild16, Passing::ByFile).run("enter e2-e4");
    let sent = read(&config);
    let mut white = start(&config, GAME);
    white.run("enter ivory\nenter ivory");
    assert_eq!(white.status().moves, ["e2e4"]);
    let mut black = start(&bobs(&config), GAME);
    black.run("enter ivory\nenter ivory");
    black.assert_shows("Black cannot have that password");
    assert_eq!((read(&config), black.status().moves), (sent, vec![]));
}

#[test]
fn a_file_that_is_gone_is_named_and_written_anew_on_request() {
    let (config, mut white, mut black) = two_windows();
    black.run("enter e7-e5");
    config.home.disk.remove(GAME.as_ref()).unwrap();
    black.pass(A_WHILE);
    black.assert_shows("is gone");
    black.run("enter resend");
    white.pass(A_WHILE);
    white.assert_shows("White: your turn");
    assert!(!black.status().shows("is gone"));
}

#[test]
fn the_end_is_put_back_unasked() {
    let (config, mut white, mut black) = two_windows();
    let older = read(&config);
    black.run("enter resign\nkey Y");
    write(&config, &older);
    black.pass(A_WHILE);
    white.pass(A_WHILE);
    assert_eq!(white.status().result, "1-0");
}

#[test]
fn the_pgn_has_a_date_and_keeps_its_messages_apart() {
    let (config, _, mut black) = two_windows();
    black.run("enter save");
    black.assert_shows("The game is saved");
    black.run("enter say well\nenter say bye\nenter resign\nkey Y\nkey S\nkey Enter");
    let pgn = config.home.read_text("games/game1.pgn".as_ref()).unwrap().replace('\n', " ");
    assert!(pgn.contains(r#"Black says "well". Black says "bye"."#), "{pgn}");
    assert!(!pgn.contains("????"), "{pgn}");
}

#[test]
fn a_file_that_is_no_reply_is_named_and_left_and_the_real_one_still_counts() {
    let (config, mut white, mut black) = two_windows();
    black.run("enter e7-e5");
    let reply = read(&config);
    let mut entropy = Entropy::new([1; 32]);
    let other = KriegspielFile::new(Rules::Wild16, Passing::ByFile, &mut entropy);
    for bytes in [&reply[..900], &other.write(&mut entropy).unwrap(), b""] {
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
    let (config, _, mut black) = two_windows();
    assert!(read(&config).starts_with(b"CCHESS Kriegspiel game, version 1\n"));
    black.run("enter say Your turn\nenter e7-e5");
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
    crate::play(&mut game, "e7e5");
    game.release_messages();
    assert_eq!(game.view(Color::Black).calls[4].to_string(), "White says: a [2J b");
    assert_eq!(game.say(Color::White, "four"), Err(ActError::TooManyMessages));
    crate::play(&mut game, "g1f3");
    assert_eq!(game.say(Color::White, "four"), Ok(()));
}
