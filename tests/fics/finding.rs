//! The lobby, seeks, challenges and watching.

use cchess::internals::{
    app::{Config, Meeting},
    chess::Color,
    conference::Peer,
};

use crate::{
    DIALECTS, in_lobby, saves,
    support::{
        Rig,
        fics::{Dialect, Model, Visit},
    },
};

fn room(visit: &mut Visit) -> Vec<String> {
    visit.status().room.iter().map(|member| format!("{} {}", member.id, member.state)).collect()
}

fn meeting(meeting: Meeting) -> Config {
    Config { meeting: Some(meeting), clock: "5+3".parse().ok(), ..Visit::config("Ann") }
}

/// Magnus and Carol have played three moves.
fn with_a_game(dialect: Dialect) -> Model {
    let mut server = Visit::server_with(dialect, &["Bob", "Magnus", "Carol"]);
    server.run("Magnus", "match Carol 3 0 rated");
    for (name, line) in
        [("Carol", "accept"), ("Magnus", "e2e4"), ("Carol", "c7c5"), ("Magnus", "g1f3")]
    {
        server.run(name, line);
    }
    server
}

#[test]
fn a_newcomer_goes_from_the_start_dialog_to_a_game_in_three_steps() {
    let mut rig = Rig::new(Rig::config("Ann"));
    rig.run("key Alt-N");
    rig.click("Play online");
    rig.run("key Enter");
    assert_eq!(rig.links[0].address.to_string(), "fics://localhost:5000");
    assert_eq!(rig.links[0].framing.speed, 115_200);
    rig.line_up();
    let mut server = Visit::server_with(Dialect::Freechess, &["Bob"]);
    server.run("Bob", "seek 10 5 black");
    let mut visit = Visit::join(rig, server);
    visit.click("10+5");
    visit.assert_stands("our-turn", "", "*");
    visit.assert_shows("Our move");
}

#[test]
fn the_room_says_who_is_here_waiting_and_playing() {
    for dialect in DIALECTS {
        let mut visit = Visit::new(Visit::config("Ann"), with_a_game(dialect));
        assert_eq!(room(&mut visit), ["Bob here", "Carol playing", "Magnus playing"]);
        visit.other("Bob", "seek 5 0");
        visit.other("Carol", "resign");
        visit.pass(4);
        assert_eq!(room(&mut visit), ["Bob waiting", "Carol here", "Magnus here"]);
        visit.server.cut_off("Bob");
        visit.pass(5);
        assert_eq!(room(&mut visit), ["Carol here", "Magnus here"]);
        visit.drop_link();
        assert_eq!(room(&mut visit), [""; 0]);
    }
}

#[test]
fn a_seek_is_posted_withdrawn_and_taken_up() {
    for (dialect, sent) in
        DIALECTS.into_iter().zip(["$seek 10 5 unrated", "$seek 10 5 10 5 unrated"])
    {
        let mut visit = in_lobby(dialect);
        visit.run("key F2\nkey Enter");
        assert!(visit.typed().contains(&sent), "{:?}", visit.typed());
        assert_eq!(visit.status().phase, "awaiting");
        visit.click("your seek");
        visit.pass(7);
        assert_eq!(visit.status().phase, "idle");

        // The game begins while another dialog has the keyboard.
        visit.run("key F2\nkey Enter\nkey F3");
        visit.other("Bob", "play 2");
        visit.play("Bob", "e2e4");
        assert_eq!(room(&mut visit), ["Bob playing"]);
        assert_eq!(visit.server.moves_of("Bob").unwrap(), "e4");
    }
}

#[test]
fn the_seek_of_the_command_line_has_its_clock_and_colour_and_outlasts_the_link() {
    let config = meeting(Meeting::Seek(Some(Color::Black)));
    let mut visit = Visit::new(config, Model::new(Dialect::Freechess));
    for _ in 0..2 {
        assert!(visit.typed().contains(&"$seek 5 3 unrated black"));
        visit.assert_shows("5+3 as Black");
        visit.drop_link();
        visit.reconnect();
    }
}

#[test]
fn a_clock_or_a_name_that_the_server_cannot_take_is_refused_here() {
    let config = Config { clock: "0.5+0".parse().ok(), ..meeting(Meeting::Seek(None)) };
    Visit::new(config, Model::new(Dialect::Freechess)).assert_shows("whole minutes");
    let mut visit = in_lobby(Dialect::Lasker);
    visit.run("key F3\nenter Bob; quit");
    visit.assert_shows("a name there is 3 to 17 letters");
    assert!(!visit.typed().iter().any(|line| line.contains("quit")));
}

#[test]
fn a_refusal_is_in_the_servers_own_words() {
    let mut visit =
        Visit::new(Visit::config("Ann"), Visit::server_with(Dialect::Freechess, &["Carol"]));
    visit.other("Carol", "seek 5 0 rated");
    visit.click("Carol (1855)");
    visit.assert_shows("Only registered players can play rated games.");
    visit.run("key F3\nenter Nobody");
    visit.assert_shows("No user named \"Nobody\" is logged in.");
}

#[test]
fn a_player_is_challenged_by_a_click_and_may_decline() {
    for dialect in DIALECTS {
        let mut visit = in_lobby(dialect);
        visit.click("Bob");
        visit.run("key Enter");
        assert_eq!(visit.status().phase, "starting");
        visit.other("Bob", "decline");
        assert_eq!(visit.status().phase, "idle");
        visit.run("key F3\nenter bob");
        visit.click("Withdraw");
        assert!(visit.server.heard_by("Bob").contains("Ann withdraws the match offer."));
    }
}

#[test]
fn of_several_challenges_the_one_that_is_answered_is_the_one_that_was_asked() {
    for dialect in DIALECTS {
        let server = Visit::server_with(dialect, &["Bob", "Dora", "Eve"]);
        let mut visit = Visit::new(Visit::config("Ann"), server);
        for name in ["Bob", "Dora", "Eve"] {
            visit.other(name, "match Ann 3 2 white");
        }
        assert!(visit.status().question.unwrap().contains("Bob"));
        visit.run("enter no");
        assert!(visit.server.heard_by("Bob").contains("Ann declines"));
        visit.other("Dora", "withdraw");
        assert!(visit.status().question.unwrap().contains("Eve"));
        visit.run("key Y");
        visit.assert_stands("their-turn", "", "*");
        assert!(visit.server.moves_of("Eve").is_some());
    }
}

#[test]
fn start_waits_for_its_opponent_and_await_asks_about_no_other() {
    let mut visit =
        Visit::new(meeting(Meeting::Start(Peer::named("bob"))), Model::new(Dialect::Lasker));
    visit.server.arrive("Bob");
    visit.pass(20);
    assert_eq!(
        visit.server.heard_by("Bob").matches("[white] Bob (++++) unrated blitz 5 3").count(),
        1
    );
    assert_eq!(visit.status().phase, "starting");

    let server = Visit::server_with(Dialect::Freechess, &["Bob", "Eve"]);
    let mut visit = Visit::new(meeting(Meeting::Await(Peer::named("bob"))), server);
    visit.other("Eve", "match Ann 1 0");
    assert_eq!((visit.status().phase.as_str(), visit.status().question), ("awaiting", None));
    visit.other("Bob", "match Ann 1 0 black");
    visit.run("key Y");
    visit.assert_stands("our-turn", "", "*");
}

#[test]
fn a_variant_is_declined_by_name() {
    for dialect in DIALECTS {
        let mut visit = in_lobby(dialect);
        visit.other("Bob", "match Ann 3 0 crazyhouse");
        visit.assert_shows("Bob's challenge was declined: CCHESS cannot play crazyhouse.");
        assert_eq!(visit.typed().iter().filter(|line| line.starts_with("$decline")).count(), 1);
        assert_eq!(visit.status().question, None);
        visit.other("Bob", "seek 3 0 atomic");
        visit.pass(4);
        visit.click("atomic");
        visit.assert_shows("CCHESS cannot play or show atomic");
        assert_eq!(visit.server.moves_of("Bob"), None);
    }
}

#[test]
fn a_game_is_watched_with_its_earlier_moves_and_is_not_archived() {
    for dialect in DIALECTS {
        let config = Visit::config("Ann");
        let mut visit = Visit::new(config.clone(), with_a_game(dialect));
        visit.click("Magnus (2840) - Carol (1855)");
        visit.assert_stands("watching", "e2e4 c7c5 g1f3", "*");
        visit.assert_shows("2840  Magnus");
        visit.other("Carol", "d7d6");
        visit.other("Magnus", "draw");
        visit.run("enter resign");
        assert_eq!(visit.status().question, None);
        visit.other("Carol", "resign");
        visit.assert_stands("over", "e2e4 c7c5 g1f3 d7d6", "1-0");
        assert!(saves(&config, "games").is_empty() && saves(&config, "unfinished").is_empty());
    }
}

#[test]
fn watch_follows_its_player_over_a_lost_link_and_into_the_next_game() {
    let config = meeting(Meeting::Watch("carol".into()));
    let mut visit = Visit::new(config, with_a_game(Dialect::Freechess));
    visit.assert_stands("watching", "e2e4 c7c5 g1f3", "*");
    visit.drop_link();
    visit.server.run("Carol", "d7d6");
    visit.server.run("Magnus", "d2d4");
    visit.reconnect();
    visit.assert_stands("watching", "e2e4 c7c5 g1f3 d7d6 d2d4", "*");

    visit.other("Carol", "resign; match Bob 1 0");
    visit.other("Bob", "accept");
    visit.other("Carol", "b2b3");
    visit.pass(5);
    visit.assert_stands("watching", "b2b3", "*");
    visit.rig.menu("Commands", "Stop watching");
    visit.pass(10);
    visit.other("Bob", "e7e5");
    visit.assert_stands("idle", "b2b3", "*");
}
