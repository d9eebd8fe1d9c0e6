//! A lost link, and a program that is started again.

use cchess::internals::{app::Config, formats::sav::SavedGame};

use crate::{
    DIALECTS, as_alice, playing, saves,
    support::{
        Rig,
        fics::{Dialect, Visit},
    },
};

#[test]
fn an_adjourned_game_is_taken_up_where_the_server_has_it() {
    for dialect in DIALECTS {
        let config = as_alice();
        let mut visit = playing(config.clone(), "Carol", dialect);
        visit.play("Carol", "e2e4 e7e5");
        // This move never reaches the server.
        visit.rig.run("enter Nf3");
        visit.drop_link();
        visit.assert_shows("The line to FICS is lost.");
        visit.reconnect();
        visit.other("Carol", "accept");
        visit.assert_stands("our-turn", "e2e4 e7e5", "*");
        visit.play("Carol", "f2f4");
        visit.other("Carol", "resign");
        let lengths: Vec<_> =
            saves(&config, "games").iter().map(|it| it.game.plies().len()).collect();
        assert_eq!(lengths, [3]);
        assert!(saves(&config, "unfinished").is_empty());
    }
}

#[test]
fn the_opponent_may_be_the_one_who_is_cut_off() {
    let config = as_alice();
    let mut visit = playing(config.clone(), "Carol", Dialect::Freechess);
    visit.play("Carol", "e2e4 e7e5 g1f3");
    visit.server.cut_off("Carol");
    visit.pass(2);
    visit.assert_stands("idle", "e2e4 e7e5 g1f3", "*");
    visit.server.arrive("Carol");
    visit.run("key F5");
    visit.click("Resume");
    visit.other("Carol", "accept");
    visit.play("Carol", "b8c6");
    visit.assert_shows("Our move");
    assert_eq!(saves(&config, "unfinished").len(), 1);
}

#[test]
fn a_forfeit_is_learned_from_the_opponents_history() {
    // The history cuts the second name short.
    for name in ["Ann", "Annabellatheguest"] {
        let config = Visit::config(name);
        let mut visit = playing(config.clone(), "Bob", Dialect::Freechess);
        visit.play("Bob", "e2e4 e7e5");
        visit.drop_link();
        visit.run("enter Nf3");
        visit.reconnect();
        visit.assert_stands("over", "e2e4 e7e5", "0-1");
        visit.assert_shows("disconnection");
        let [saved] = &saves(&config, "games")[..] else { panic!() };
        assert_eq!(saved.result.to_string(), "0-1");
    }
}

#[test]
fn an_aborted_game_does_not_get_the_result_of_the_one_before_it() {
    let config = Visit::config("Ann");
    let mut visit = playing(config.clone(), "Bob", Dialect::Lasker);
    visit.other("Bob", "resign");
    visit.other("Bob", "match Ann 5 3 black");
    visit.run("key Y");
    visit.play("Bob", "e2e4 e7e5");
    visit.drop_link();
    visit.reconnect();
    visit.assert_stands("over", "e2e4 e7e5", "*");
    visit.assert_shows("FICS ended the game while we were away");
    assert_eq!(saves(&config, "games").len(), 2);
}

/// The server has these moves after 1. e4 e5, and will not list them.
fn resumed_without_a_move_list(config: &Config, missed: &str) -> Visit {
    let mut visit = playing(config.clone(), "Carol", Dialect::Freechess);
    visit.play("Carol", "e2e4 e7e5");
    visit.drop_link();
    visit.server.add_stored_moves(missed);
    visit.server.withholds_move_lists = true;
    visit.reconnect();
    visit.other("Carol", "accept");
    visit
}

#[test]
fn two_missed_moves_are_worked_out_at_once() {
    let mut visit = resumed_without_a_move_list(&as_alice(), "g1f3 b8c6");
    visit.assert_stands("our-turn", "e2e4 e7e5 g1f3 b8c6", "*");
}

#[test]
fn moves_that_do_not_lead_to_the_servers_board_are_kept() {
    let config = as_alice();
    let mut visit = resumed_without_a_move_list(&config, "g1f3 b8c6 f1b5 a7a6");
    visit.pass(10);
    visit.assert_shows("FICS has not sent the moves");
    visit.play("Carol", "b5a4");
    visit.other("Carol", "resign");
    let part = |saved: &SavedGame| (saved.game.start().move_number(), saved.game.plies().len());
    let mut parts: Vec<_> = saves(&config, "games").iter().map(part).collect();
    parts.sort();
    assert_eq!(parts, [(1, 2), (4, 1)]);
    assert!(saves(&config, "unfinished").is_empty());
}

#[test]
fn after_a_crash_the_game_goes_on_but_only_under_its_account() {
    let config = as_alice();
    let mut visit = playing(config.clone(), "Carol", Dialect::Freechess);
    visit.play("Carol", "e2e4 e7e5");
    visit.drop_link();
    let Visit { rig, server, .. } = visit;
    drop(rig);

    let mut visit = Visit::new(Config { fics_password: String::new(), ..config.clone() }, server);
    visit.run("key Y");
    visit.pass(1);
    visit.assert_shows("log in as Alice");
    let Visit { rig, server, .. } = visit;
    drop(rig);

    // The save knows the address.
    let mut rig = Rig::new(Config { line: None, ..config.clone() });
    rig.run("key Y");
    rig.line_up();
    let mut visit = Visit::join(rig, server);
    visit.other("Carol", "accept");
    visit.assert_stands("our-turn", "e2e4 e7e5", "*");
    visit.play("Carol", "g1f3");
    let [saved] = &saves(&config, "unfinished")[..] else { panic!() };
    assert_eq!(saved.fields["play.move-clocks"], "300000 300000 301500");
}

#[test]
fn a_servers_game_is_not_offered_on_a_cable() {
    let config = as_alice();
    playing(config.clone(), "Carol", Dialect::Freechess).play("Carol", "e2e4 e7e5");
    let mut rig = Rig::new(Config { home: config.home, ..Rig::wired("Alice") });
    assert_eq!(rig.status().question, None);
}

#[test]
fn a_guest_who_hangs_up_has_no_game_to_resume() {
    for (dialect, result) in [(Dialect::Freechess, "0-1"), (Dialect::Lasker, "*")] {
        let config = Visit::config("Ann");
        let mut visit = playing(config.clone(), "Bob", dialect);
        visit.play("Bob", "e2e4 e7e5");
        visit.run("key Alt-H\nkey Y");
        visit.assert_stands("over", "e2e4 e7e5", result);
        assert_eq!((saves(&config, "games").len(), saves(&config, "unfinished").len()), (1, 0));
    }
}

#[test]
fn another_line_is_opened_only_once_the_link_is_lost_and_does_not_become_the_games() {
    let config = as_alice();
    let mut visit = playing(config.clone(), "Carol", Dialect::Freechess);
    visit.play("Carol", "e2e4 e7e5");
    visit.run("key Alt-N");
    visit.click("Host: wait");
    visit.assert_shows("Finish the game");

    visit.drop_link();
    visit.click("Host: wait");
    visit.run("key Enter");
    assert_eq!(visit.status().question, None);
    let [saved] = &saves(&config, "unfinished")[..] else { panic!() };
    assert!(saved.fields["desk.address"].starts_with("fics://"));
}

#[test]
fn a_server_with_no_list_of_adjourned_games_tells_of_one_when_the_opponent_is_there() {
    let config = as_alice();
    let mut visit = playing(config.clone(), "Carol", Dialect::Freechess);
    visit.play("Carol", "e2e4 e7e5");
    visit.server.lacks_stored = true;
    visit.drop_link();
    visit.server.cut_off("Carol");
    visit.reconnect();
    assert_eq!(saves(&config, "unfinished").len(), 1);

    visit.server.arrive("Carol");
    visit.server.tell("Alice", "1 player who has an adjourned game with you is online: Carol");
    visit.pass(1);
    visit.run("key F5");
    visit.click("Resume");
    visit.other("Carol", "accept");
    visit.assert_stands("our-turn", "e2e4 e7e5", "*");
}

#[test]
fn a_watched_game_that_has_ended_meanwhile_does_not_seem_to_go_on() {
    let mut visit =
        Visit::new(Visit::config("Ann"), Visit::server_with(Dialect::Lasker, &["Bob", "Eve"]));
    for (name, line) in [("Bob", "match Eve 5 0"), ("Eve", "accept"), ("Bob", "e2e4")] {
        visit.other(name, line);
    }
    visit.pass(3);
    visit.click("Watch");
    visit.assert_stands("watching", "e2e4", "*");
    visit.drop_link();
    visit.other("Eve", "resign");
    visit.reconnect();
    visit.pass(8);
    visit.assert_stands("over", "e2e4", "*");
}
