//! `irc://` and `ircs://` through the real binary and a real ngIRCd.

use std::{fs, path::Path, process::Stdio, thread};

use crate::{
    FOOLS_MATE, Match, SCHOLARS_MATE, assert_fails,
    rigs::IrcServer,
    support::{Guard, Program, TextProgram, cchess},
};

fn start(url: &str, arguments: &[&str], variables: &[(&str, &str)], home: &Path) -> Program {
    let mut command = cchess();
    command.args(["--headless", "--connect", url]).args(arguments).arg("--home").arg(home);
    Program::spawn(command.env_remove("SSL_CERT_DIR").envs(variables.iter().copied()))
}

fn begin(url: &str, names: [&str; 2], variables: &[(&str, &str)], home: &Path) -> Match {
    Match::begin(names, |side, meeting| {
        let mut program = start(url, meeting, variables, &home.join(names[side]));
        program.until(|status| status.online);
        program
    })
}

fn two_games_and_a_talker(server: &IrcServer, url: &str) {
    let (home, authority) = (tempfile::tempdir().unwrap(), server.authority());
    let trust = [("SSL_CERT_FILE", authority.as_str())];
    let mut talker = server.visitor("eve");
    let begin = |names| begin(url, names, &trust, home.path());
    let (mut first, mut second) = thread::scope(|scope| {
        let second = scope.spawn(|| begin(["cy", "dot"]));
        (begin(["ann", "bob"]), second.join().unwrap())
    });
    talker
        .say("PONG :x\r\nPRIVMSG #chess :CHESS: RESIGN\r\nPRIVMSG #chess :ann> CHESS: RESIGN\r\n");
    talker.say("PRIVMSG #chess :bonne chance, Zoë\r\n");
    for side in first.0.iter_mut().chain(&mut second.0) {
        side.until_shown("eve> bonne chance, Zoë");
    }
    first.0[1].run("enter //quit, café");
    talker.hear("PRIVMSG #chess :/quit, café\r\n");
    thread::scope(|scope| {
        scope.spawn(|| first.play(&SCHOLARS_MATE, 0..7));
        second.play(&FOOLS_MATE, 0..4);
    });
    first.assert_over("1-0");
    second.assert_over("0-1");
}

#[test]
fn two_games_and_a_talker_share_a_channel() {
    let server = IrcServer::start("");
    two_games_and_a_talker(&server, &server.url("chess"));
}

#[test]
fn two_games_and_a_talker_share_a_channel_over_tls() {
    let server = IrcServer::start("");
    two_games_and_a_talker(&server, &format!("ircs://localhost:{}/chess", server.tls.port));
}

#[test]
fn two_players_in_text_meet_in_a_channel_and_play_to_mate() {
    let server = IrcServer::start("");
    let url = server.url("chess");
    let mut ann = TextProgram::spawn(cchess().args(["--id", "ann", "--connect", &url]));
    ann.expect("LOBBY lists");
    let mut bob = TextProgram::spawn(cchess().args(["--id", "bob"]));
    bob.enter(&format!("dial {url}"));
    bob.expect("LOBBY lists");
    ann.expect("bob has joined.");
    ann.enter("play bob white");
    bob.enter("await");
    bob.expect("Type yes or no.");
    bob.enter("yes");
    ann.expect("Your move.");
    ann.enter("say good luck");
    bob.expect("ann> good luck");
    for (white, black, heard) in [("f3", "e5", "1... e5."), ("g4", "Qh4", "wins by checkmate")] {
        ann.enter(white);
        bob.expect(&format!("{white}. Your move."));
        bob.enter(black);
        ann.expect(heard);
    }
}

#[test]
fn a_game_outlives_the_server_and_the_opponents_leaving_is_told() {
    let (mut server, home) = (IrcServer::start(""), tempfile::tempdir().unwrap());
    let mut game = begin(&server.url("chess"), ["ann", "bob"], &[], home.path());
    game.play(&SCHOLARS_MATE, 0..2);
    server.restart();
    game.0.iter_mut().for_each(|side| drop(side.until_shown("The line is back")));
    game.play(&SCHOLARS_MATE, 2..4);
    let Match([mut ann, bob]) = game;
    drop(bob);
    assert_eq!(ann.until_shown("bob has left").moves.len(), 4);
}

#[test]
fn passwords_come_from_the_environment_and_are_written_nowhere() {
    let (server, home) = (IrcServer::start("swordfish"), tempfile::tempdir().unwrap());
    let (url, home) = (server.url("locked"), home.path());
    let secrets = [("CCHESS_IRC_PASSWORD", "swordfish"), ("CCHESS_IRC_KEY", "sesame")];
    assert_fails(start(&url, &[], &[], home), &["password", "CCHESS_IRC_PASSWORD"]);
    assert_fails(start(&url, &[], &secrets[..1], home), &["#locked", "CCHESS_IRC_KEY"]);

    let mut game = begin(&url, ["ann", "bob"], &secrets, home);
    game.play(&FOOLS_MATE, 0..1);
    let mut written = String::new();
    for side in &mut game.0 {
        written += &side.status().screen.concat();
        assert_eq!(side.finish(), Some(0));
        written += &side.errors();
    }
    for file in glob::glob(&format!("{}/**/*", home.display())).unwrap() {
        written += &String::from_utf8_lossy(&fs::read(file.unwrap()).unwrap_or_default());
    }
    assert!(written.contains(&url), "the saved game names its line");
    assert!(secrets.iter().all(|(_, secret)| !written.contains(secret)));
}

#[test]
fn each_refusal_says_why_and_what_to_do() {
    let (server, stranger) = (IrcServer::start(""), IrcServer::start(""));
    let (home, ours, theirs) =
        (tempfile::tempdir().unwrap(), server.authority(), stranger.authority());
    let _eve = server.visitor("eve");
    let by_name = format!("ircs://localhost:{}/chess", server.tls.port);
    let at = |port: &crate::rigs::Reserved, scheme| format!("{}/chess", port.url(scheme));
    let cases: [(String, &str, &str, [&str; 2]); 8] = [
        (server.url("chess"), "eve", &ours, ["in use", "another ID"]),
        (server.url("chess"), "9lives", &ours, ["cannot be a nick", "another ID"]),
        (server.url("club"), "ann", &ours, ["Cannot join #club", "another channel"]),
        (by_name.clone(), "bob", &theirs, ["certificate", "SSL_CERT_FILE"]),
        (by_name, "cy", "/nonexistent", ["no trusted certificates", "SSL_CERT_FILE"]),
        (at(&server.tls, "ircs"), "dot", &ours, ["certificate", "another name"]),
        (at(&server.tls, "irc"), "ed", &ours, ["hung up", "6697"]),
        (server.url("chess"), "Bob Smith", &ours, ["cannot be a nick", "another ID"]),
    ];
    for (url, id, trusted, words) in cases {
        assert_fails(
            start(&url, &["--id", id], &[("SSL_CERT_FILE", trusted)], home.path()),
            &words,
        );
    }
}

#[test]
fn a_self_made_certificate_is_refused_with_the_true_cause() {
    let (mut server, home) = (IrcServer::start(""), tempfile::tempdir().unwrap());
    server.use_self_made_certificate();
    let url = format!("ircs://localhost:{}/chess", server.tls.port);
    let program = start(&url, &[], &[("SSL_CERT_FILE", &server.authority())], home.path());
    assert_fails(program, &["certificate", "CA:FALSE"]);
}

#[test]
fn people_play_kriegspiel_through_a_referee_that_is_killed_and_started_again() {
    let (server, home) = (IrcServer::start(""), tempfile::tempdir().unwrap());
    let (mut ann, mut bob) = (server.visitor("ann"), server.visitor("bob"));
    let start_referee = || {
        let mut command = cchess();
        command.args(["referee", "--connect", &server.url("chess"), "--home"]).arg(home.path());
        Guard(command.stderr(Stdio::null()).spawn().unwrap())
    };
    let referee = start_referee();
    ann.hear("type /msg referee play");
    ann.say("PRIVMSG referee :play\r\n");
    bob.hear("ann wants to play Kriegspiel");
    bob.say("PRIVMSG referee :play ann\r\n");
    ann.hear("You play White against bob");
    ann.say("PRIVMSG referee :e2-e4\r\n");
    ann.hear("PRIVMSG ann :White played e2-e4.");
    drop(referee);
    bob.hear(" QUIT ");
    let _referee = start_referee();
    assert!(!bob.hear("h7. White moved. Your move.").contains("e2-e4. "));
    bob.say("PRIVMSG referee :d5\r\n");
    ann.hear("PRIVMSG #chess :[ann v bob] Black moved. 1 pawn try");
}
