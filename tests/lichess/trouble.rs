//! Broken and silent streams, rate limits, refused tokens and lines that make no sense.

use cchess::internals::{
    chess::{Color, Outcome},
    play::{Action, Request},
};
use serde_json::{Value, json};

use crate::{
    client::{Client, terms},
    support::lichess::{Model, Topic, VirtualHost},
};

#[test]
fn a_dropped_link_comes_back_with_the_game_where_the_server_has_it() {
    let (mut client, id) = Client::in_game("e2e4");
    client.host.model.is_unreachable = true;
    client.model(Model::close_streams);
    client.pass(120);
    assert_eq!(client.notice(), "Lichess cannot be reached: the connection broke. Trying again...");

    client.model(|model| model.play(&id, "c7c5"));
    client.model(|model| model.say(&id, "Bob", "Are you there?"));
    client.host.model.is_unreachable = false;
    client.pass(10);
    assert_eq!((client.moves().as_str(), client.phase()), ("e2e4 c7c5", "our-turn"));
    assert_eq!(client.talk, ["(Bob) Are you there?"]);
    assert!(!client.notice().contains("Trying"), "{}", client.notice());
}

#[test]
fn a_stream_that_has_died_is_noticed_and_a_quiet_one_is_left_alone() {
    let (mut client, id) = Client::in_game("e2e4");
    client.pass(300);
    assert_eq!(client.requests("stream"), 2);

    client.model(Model::kill_streams);
    client.model(|model| model.finish(&id, "resign", Some(Color::White)));
    client.pass(20);
    assert_eq!(client.notice(), "Lichess has fallen silent. Trying again...");
    client.pass(1);
    assert_eq!(Outcome::score(client.games.outcome()), "1-0");
    assert!(!client.games.has_server_game());
}

#[test]
fn a_move_that_is_lost_on_the_way_is_sent_again_and_one_that_arrived_is_not() {
    let (mut client, id) = Client::in_game("");
    client.host.model.is_unreachable = true;
    client.play("e2e4");
    client.pass(30);
    client.host.model.is_unreachable = false;
    client.pass(10);
    assert_eq!(client.host.model.game(&id).uci(), "e2e4");

    // The move arrives, but neither its answer nor the stream's news of it does.
    client.model(|model| model.play(&id, "e7e5"));
    client.host.delays_calls = true;
    client.play("g1f3");
    client.model(Model::kill_streams);
    client.model(|model| model.play(&id, "g1f3 b8c6"));
    client.pass(21);
    assert_eq!((client.moves().as_str(), client.phase()), ("e2e4 e7e5 g1f3 b8c6", "our-turn"));
    let moves = client.host.delayed.iter().filter(|(_, request)| request.path.contains("move"));
    assert_eq!(moves.count(), 1);
}

#[test]
fn one_call_is_made_at_a_time_and_a_move_goes_first() {
    let (mut client, _) = Client::in_game("");
    client.host.delays_calls = true;
    client.say("one");
    client.say("two");
    client.play("e2e4");
    assert_eq!(client.host.delayed.len(), 1);
    client.host.catch_up();
    client.settle();
    let posts = client.host.model.requests("board/game/game").into_iter().skip(1);
    let ends: Vec<_> = posts.map(|request| request.path.rsplit('/').next().unwrap()).collect();
    assert_eq!(ends, ["chat", "e2e4", "chat"]);
}

#[test]
fn nothing_is_sent_for_a_minute_after_a_429() {
    let (mut client, id) = Client::in_game("");
    client.host.model.refusal = Some(("move", 429, "Too many requests"));
    client.play("e2e4");
    assert_eq!(client.notice(), "Lichess asks us to wait 60 seconds.");
    let sent = client.requests("/");
    client.say("sorry");
    client.model(Model::close_streams);
    client.pass(59);
    assert_eq!(client.requests("/"), sent);
    client.pass(1);
    assert_eq!(client.host.model.game(&id).uci(), "e2e4");
    assert_eq!(client.talk, ["(Ann) sorry"]);
}

#[test]
fn a_move_that_waits_is_dropped_when_the_position_changes() {
    let (mut client, id) = Client::in_game("");
    client.host.model.refusal = Some(("move", 429, "Too many requests"));
    client.play("h2h4");
    client.model(|model| model.play(&id, "e2e4 e7e5"));
    client.pass(90);
    assert_eq!((client.moves().as_str(), client.requests("move")), ("e2e4 e7e5", 1));
}

#[test]
fn a_seek_is_withdrawn_while_we_would_not_hear_of_its_game() {
    let mut client = Client::logged_in();
    client.request(Request::Seek(terms("10+0"))).unwrap();
    client.model(|model| model.close(&Topic::Events));
    assert!(!client.host.model.is_streaming(&Topic::Seek));
    client.pass(1);
    assert!(client.host.model.is_streaming(&Topic::Seek));
}

#[test]
fn a_server_that_is_down_at_first_is_tried_again() {
    let mut host = VirtualHost::logged_in();
    host.model.refusal = Some(("account", 502, "Bad gateway"));
    let mut client = Client::on(host);
    assert_eq!(client.notice(), "Lichess is not working (status 502). Trying again...");
    client.pass(5);
    assert_eq!(client.notice(), "Logged in to Lichess as Ann.");
}

#[test]
fn a_game_goes_on_after_its_token_was_revoked_and_the_user_has_logged_in_again() {
    let (mut client, id) = Client::in_game("e2e4 e7e5");
    client.host.model.is_revoked = true;
    client.play("g1f3");
    assert!(client.notice().contains("expired or was revoked"), "{}", client.notice());
    assert!(!client.host.has_token);
    client.answer(true);
    client.host.finish_login();
    client.settle();
    client.play("d2d4");
    assert_eq!(client.host.model.game(&id).uci(), "e2e4 e7e5 d2d4");
}

#[test]
fn a_saved_game_that_has_ended_meanwhile_gets_its_result() {
    let (mut first, id) = Client::in_game("e2e4 e7e5");
    let save = first.saves.pop().unwrap();
    first.host.model.finish(&id, "timeout", Some(Color::Black));

    let mut second = Client::on(first.host);
    second.games.resume(second.now, save.clone()).unwrap();
    second.settle();
    assert_eq!(Outcome::score(second.saves.last().unwrap().outcome()), "0-1");

    let mut elsewhere = Client::logged_in();
    elsewhere.games.resume(elsewhere.now, save).unwrap();
    elsewhere.settle();
    elsewhere.pass(60);
    assert_eq!((elsewhere.notice(), elsewhere.requests(&id)), ("Lichess says: No such game", 1));
}

/// Replaces one value, somewhere in the message, by one of another kind or size.
fn spoil(value: &mut Value, rng: &mut fastrand::Rng) {
    let children: Vec<&mut Value> = match value {
        Value::Object(fields) if rng.u8(..8) > 0 => fields.values_mut().collect(),
        Value::Array(items) if rng.u8(..8) > 0 => items.iter_mut().collect(),
        other => {
            let odd =
                [json!(null), json!(-1), json!(u32::MAX), json!(i64::MAX), json!([]), json!("")];
            let texts = ["e2e5 0000 K@e4", "8/8/8/8/8/8/8/8 w", "../../token", "\u{0}é\n"];
            *other = rng.choice([&odd[..], &texts.map(Value::from)].concat()).unwrap();
            return;
        }
    };
    if let Some(child) = rng.choice(children) {
        spoil(child, rng);
    }
}

#[test]
fn lines_that_make_no_sense_are_survived() {
    let mut rng = fastrand::Rng::with_seed(13);
    for round in 0..40 {
        let (mut client, id) = Client::in_game("e2e4 e7e5");
        if round % 2 == 1 {
            client.act(Action::Resign).unwrap();
            let name = if round % 4 == 1 { "tv" } else { "Max" };
            client.model(|model| {
                let watched = model.pair("Max", "Eve");
                model.feature(&watched);
            });
            client.request(Request::Watch { name: name.into() }).unwrap();
        }
        let game = client.host.model.game(&id).clone();
        let samples = [
            game.full(),
            game.state(),
            game.featured(),
            game.frame(1),
            game.description(),
            json!({ "t": "fen", "d": game.frame(1) }),
            json!({ "type": "gameStart", "game": game.summary() }),
            json!({ "type": "challenge", "challenge": game.challenge(Color::Black) }),
            json!({ "type": "opponentGone", "gone": true, "claimWinInSeconds": 1 }),
        ];
        for _ in 0..50 {
            let mut line = rng.choice(&samples).unwrap().clone();
            spoil(&mut line, &mut rng);
            client.model(|model| model.send_raw(&line.to_string()));
            client.pass(1);
            client.games.lobby();
            client.question();
        }
        assert_eq!(client.requests(".."), 0);
    }

    let (mut client, id) = Client::in_game("e2e4");
    for line in ["{", "<html>", r#"{"type":"somethingNew"}"#, &"[".repeat(60_000)] {
        client.model(|model| model.send_raw(line));
    }
    client.model(|model| model.play(&id, "e7e5"));
    assert_eq!((client.moves().as_str(), client.phase()), ("e2e4 e7e5", "our-turn"));
}
