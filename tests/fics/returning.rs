//! A lost link, and a program that is started again.

use cchess::internals::app::Config;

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
fn a_game_that_the_server_has_ended_meanwhile_is_archived_without_a_result() {
    let config = Visit::config("Ann");
    let mut visit = playing(config.clone(), "Bob", Dialect::Freechess);
    visit.play("Bob", "e2e4 e7e5");
    visit.drop_link();
    visit.run("enter Nf3");
    visit.reconnect();
    visit.assert_stands("over", "e2e4 e7e5", "*");
    visit.assert_shows("FICS ended the game while we were away");
    assert_eq!(saves(&config, "games").len(), 1);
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
    assert_eq!(saves(&config, "unfinished").len(), 1);
}

#[test]
fn a_servers_game_is_not_offered_on_a_cable() {
    let config = as_alice();
    playing(config.clone(), "Carol", Dialect::Freechess).play("Carol", "e2e4 e7e5");
    let mut rig = Rig::new(Config { home: config.home, ..Rig::wired("Alice") });
    assert_eq!(rig.status().question, None);
}
