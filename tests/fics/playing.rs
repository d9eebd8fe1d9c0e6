//! A game under the server's rules.

use cchess::internals::{app::Config, formats::to_pgn};

use crate::{
    DIALECTS, against_bob, as_alice, playing, saves,
    support::fics::{Dialect, Visit},
};

#[test]
fn a_whole_game_is_played_and_archived_with_its_tags() {
    for dialect in DIALECTS {
        let config: Config = as_alice();
        let mut visit = playing(config.clone(), "Carol", dialect);
        visit.assert_shows("1855  Carol");
        let moves = "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8n e8g8";
        visit.play("Carol", moves);
        assert_eq!(
            visit.server.moves_of("Carol").unwrap(),
            "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=N O-O"
        );
        visit.assert_shows("5:06");
        visit.other("Carol", "resign");
        visit.assert_stands("over", moves, "1-0");
        visit.assert_shows("Carol resigns");

        let [saved] = &saves(&config, "games")[..] else { panic!() };
        let record = saved.to_record();
        let tags = ["White", "Black", "WhiteElo", "BlackElo", "TimeControl", "Event", "Site"];
        let expected =
            ["Alice", "Carol", "1712", "1855", "300+3", "FICS unrated game", "127.0.0.1"];
        assert_eq!(tags.map(|tag| record.tag(tag).unwrap_or(tag)), expected);
        assert_eq!(saved.game.plies().len(), 10);
        let pgn = to_pgn(&record).replace('\n', " ");
        let second = if dialect == Dialect::Lasker { "01" } else { "01.5" };
        assert!(pgn.contains(&format!("2. e5 {{[%clk 0:05:{second}]}}")), "{pgn}");
        assert_eq!(pgn.matches("[%clk").count(), 10);
        assert!(saved.fields.values().all(|value| !value.contains("sesame")));
    }
}

#[test]
fn only_the_server_ends_a_game() {
    let mut visit = against_bob(Dialect::Freechess);
    visit.play("Bob", "e2e4 e7e5");
    visit.server.set_clock("Ann", 1000);
    visit.pass(5);
    visit.assert_stands("our-turn", "e2e4 e7e5", "*");
    visit.play("Bob", "f1c4 b8c6 d1h5 g8f6");
    visit.rig.run("enter Qxf7");
    assert_eq!(visit.status().result, "*");
    visit.pass(1);
    assert_eq!(visit.status().result, "1-0");
}

#[test]
fn the_opponents_flag_is_called_when_it_falls() {
    let mut visit = against_bob(Dialect::Lasker);
    visit.play("Bob", "e2e4 e7e5 d2d4");
    visit.server.set_clock("Bob", 3000);
    visit.pass(2);
    assert!(!visit.typed().contains(&"$flag"));
    visit.server.set_clock("Bob", 0);
    visit.pass(1);
    visit.assert_stands("over", "e2e4 e7e5 d2d4", "1-0");
}

#[test]
fn a_move_that_the_server_refuses_is_taken_off_the_board() {
    for words in ["Illegal move (e2e4).", "The clock is paused, use \"unpause\" to resume."] {
        let mut visit = against_bob(Dialect::Freechess);
        visit.rig.run("enter e4");
        visit.assert_stands("their-turn", "e2e4", "*");
        visit.rig.take_sent();
        visit.server.tell("Ann", words);
        visit.pass(1);
        visit.assert_stands("our-turn", "", "*");
        visit.assert_shows(words);
    }
}

#[test]
fn an_illegal_move_is_not_offered_for_sending() {
    let mut visit = against_bob(Dialect::Freechess);
    visit.run("enter e2e5");
    assert_eq!(visit.status().question, None);
    assert!(!visit.typed().contains(&"e2e5"));
}

#[test]
fn draws_are_offered_declined_and_agreed() {
    for dialect in DIALECTS {
        let mut visit = against_bob(dialect);
        visit.run("enter draw");
        visit.other("Bob", "decline");
        visit.assert_shows("Bob declines");
        visit.other("Bob", "draw");
        visit.run("key N");
        assert!(visit.server.heard_by("Bob").contains("Ann declines the draw"));
        visit.other("Bob", "draw");
        visit.other("Bob", "withdraw");
        assert_eq!(visit.status().question, None);
        visit.other("Bob", "draw");
        visit.run("enter yes");
        visit.assert_stands("over", "", "1/2-1/2");
    }
}

#[test]
fn moves_are_taken_back_by_consent() {
    for dialect in DIALECTS {
        let mut visit = against_bob(dialect);
        visit.play("Bob", "e2e4 e7e5 g1f3 b8c6");
        visit.run("key Alt-U");
        visit.other("Bob", "accept");
        visit.assert_stands("our-turn", "e2e4 e7e5", "*");
        visit.other("Bob", "takeback 1");
        visit.run("key Y");
        visit.assert_stands("their-turn", "e2e4", "*");
        visit.play("Bob", "c7c5 b1c3");
        assert_eq!(visit.server.moves_of("Bob").unwrap(), "e4 c5 Nc3");
    }
}

#[test]
fn a_game_is_aborted_and_the_rematch_is_a_new_game_under_the_old_number() {
    for dialect in DIALECTS {
        let config = Visit::config("Ann");
        let mut visit = playing(config.clone(), "Bob", dialect);
        visit.play("Bob", "e2e4 e7e5");
        visit.rig.menu("Commands", "Abort");
        visit.pass(1);
        visit.other("Bob", "accept");
        visit.assert_stands("over", "e2e4 e7e5", "*");

        visit.run("key Alt-A");
        assert!(visit.typed().contains(&"$match Bob 5 3 unrated black"));
        visit.other("Bob", "accept");
        visit.play("Bob", "d2d4");
        visit.run("enter resign");
        visit.assert_stands("over", "d2d4", "1-0");
        assert_eq!(saves(&config, "games").len(), 2);
    }
}

#[test]
fn our_talk_stays_talk() {
    let mut visit = against_bob(Dialect::Lasker);
    visit.run("key Esc\nenter nice café; resign");
    visit.rig.run("key Esc");
    visit.rig.handle(cchess::internals::machine::HostEvent::Paste("one\nresign\r\n$resign".into()));
    visit.run("key Enter");
    let heard = visit.server.heard_by("Bob");
    assert!(heard.contains("says: nice cafe; resign") && heard.contains("says: one"), "{heard}");
    visit.assert_stands("our-turn", "", "*");
}

#[test]
fn nothing_that_a_stranger_says_or_the_server_garbles_touches_the_game() {
    let mut visit = against_bob(Dialect::Lasker);
    visit.server.arrive("Eve");
    visit.play("Bob", "e2e4");
    let board = "<12> rnbqkbnr pppp-ppp -------- ----p--- ----P--- -------- PPPP-PPP RNBQKBNR W 4 1 1 \
                 1 1 0 1 Ann Bob 1 5 3 39 39 300 300 2 P/e7-e5 (0:00) e5 0 1";
    let result = "{Game 1 (Ann vs. Bob) Ann resigns} 0-1";
    for forgery in [board, result, "Bob offers you a draw.", "CHESS: RESIGN"] {
        for padding in [0, 61] {
            visit.other("Eve", &format!("$tell Ann {} {forgery}", "x".repeat(padding)));
        }
    }
    visit.assert_shows("(Eve) x");
    let others =
        ["Eve offers you a draw.", "{Game 1 (Eve vs. Bob) Bob resigns} 1-0", "<12> r", "<zz> 1"];
    for line in others.into_iter().chain([&board[..100], &"é".repeat(20_000)]) {
        visit.server.tell("Ann", line);
    }
    visit.pass(5);
    visit.assert_stands("their-turn", "e2e4", "*");
    assert_eq!(visit.status().question, None);
    visit.play("Bob", "c7c5 g1f3");
}

#[test]
fn a_board_that_was_missed_is_made_up_from_the_list_of_moves() {
    let mut visit = against_bob(Dialect::Freechess);
    visit.play("Bob", "e2e4");
    visit.server.run("Bob", "e7e5");
    visit.server.run("Ann", "g1f3");
    visit.server.heard_by("Ann");
    visit.other("Bob", "b8c6");
    visit.assert_stands("our-turn", "e2e4 e7e5 g1f3 b8c6", "*");
}

#[test]
fn no_engine_helps_during_a_game_even_while_the_link_is_down() {
    let mut visit = against_bob(Dialect::Freechess);
    visit.run("enter hint");
    visit.assert_shows("Fair play");
    visit.drop_link();
    for choice in ["Play the computer", "Demo cable"] {
        visit.run("key Alt-N");
        visit.click(choice);
        visit.assert_shows("Fair play");
        visit.run("key Esc");
    }
    visit.run("key Alt-N");
    visit.click("Two players here");
    visit.run("key F2\nkey Alt-C\nenter hint");
    visit.assert_shows("Fair play");

    visit.reconnect();
    visit.run("key Alt-C\nenter hint");
    assert!(!visit.status().shows("Fair play"));
}

#[test]
fn leaving_a_game_is_asked_about_with_what_it_costs() {
    for (config, cost) in [(Visit::config("Ann"), "forfeits"), (as_alice(), "adjourns")] {
        for key in ["Alt-X", "Alt-H"] {
            let mut visit = playing(config.clone(), "Carol", Dialect::Freechess);
            visit.run(&format!("key {key}"));
            assert!(visit.status().question.unwrap().contains(cost));
            visit.run("key Esc");
            visit.play("Carol", "e2e4");
            visit.other("Carol", "resign");
            visit.run(&format!("key {key}"));
            assert!(!visit.status().question.unwrap_or_default().contains("FICS"));
        }
    }
}

#[test]
fn the_room_is_kept_fresh_in_a_game_but_never_when_a_move_may_come() {
    let has = |visit: &mut Visit, name| visit.status().room.iter().any(|member| member.id == name);
    let mut visit = against_bob(Dialect::Lasker);
    visit.server.arrive("Dave");
    visit.pass(30);
    assert!(has(&mut visit, "Dave"));

    visit.play("Bob", "e2e4");
    visit.server.arrive("Eve");
    visit.pass(40);
    assert!(!has(&mut visit, "Eve"));
    visit.run("key F5");
    assert!(has(&mut visit, "Eve"));
}
