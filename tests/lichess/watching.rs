//! Watching a player and Lichess TV, with no account.

use cchess::internals::{
    chess::{Color, Outcome},
    play::{Action, Request},
};

use crate::{
    client::Client,
    support::lichess::{Model, Topic, VirtualHost},
};

const OPENING: &str = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5";

fn watching(name: &str) -> (Client, String) {
    let mut client = Client::on(VirtualHost::default());
    let id = client.model(|model| model.pair("Max", "Eve"));
    client.model(|model| model.play(&id, OPENING));
    client.model(|model| model.feature(&id));
    client.request(Request::Watch { name: name.into() }).unwrap();
    (client, id)
}

#[test]
fn a_player_is_followed_from_game_to_game_with_the_earlier_moves() {
    let (mut client, id) = watching("max");
    assert_eq!((client.phase(), client.moves().as_str()), ("watching", OPENING));
    assert_eq!(client.games.details().unwrap().ratings.white, Some(1720));
    client.model(|model| model.play(&id, "e1g1"));
    client.pass(5);
    assert_eq!(client.seconds_left(Color::Black), 607);

    client.model(Model::close_streams);
    client.model(|model| model.play(&id, "d7d6"));
    client.pass(1);
    assert_eq!(client.moves(), format!("{OPENING} e1g1 d7d6"));
    assert!(client.notices.iter().all(|notice| !notice.contains("taken back")));

    client.model(|model| model.finish(&id, "resign", Some(Color::White)));
    client.pass(300);
    assert_eq!((client.phase(), client.notice()), ("over", "White wins by resignation."));
    assert_eq!(client.requests("stream/game"), 2);
    assert!(client.saves.is_empty() && !client.games.has_server_game());

    let next = client.model(|model| model.pair("Tal", "Max"));
    client.model(|model| model.play(&next, "d2d4"));
    client.pass(10);
    client.model(|model| model.play(&next, "g8f6"));
    assert_eq!((client.phase(), client.moves().as_str()), ("watching", "d2d4 g8f6"));

    // Nothing is asked during a game, nor once the watching has stopped.
    let asked = client.requests("current-game");
    client.pass(60);
    client.act(Action::Exit).unwrap();
    client.pass(60);
    assert_eq!(client.requests("current-game"), asked);
}

#[test]
fn a_player_who_is_not_playing_chess_is_explained() {
    let (mut client, id) = watching("Nobody");
    assert_eq!(client.notice(), "Lichess has no game of Nobody. Check the name.");

    client.model(|model| model.finish(&id, "draw", None));
    client.request(Request::Watch { name: "Eve".into() }).unwrap();
    assert_eq!(Outcome::score(client.games.outcome()), "1/2-1/2");

    client.host.model.game(&id).variant = ("horde", "Horde");
    client.request(Request::Watch { name: "Eve".into() }).unwrap();
    assert_eq!(client.notice(), "Eve is playing horde, which CCHESS cannot show.");
}

#[test]
fn tv_goes_from_game_to_game_until_it_is_left() {
    let (mut client, id) = watching("tv");
    client.model(|model| model.play(&id, "e1g1 e8g8"));
    assert_eq!((client.phase(), client.moves().as_str()), ("watching", "e1g1 e8g8"));

    // The export is held back, and has now reached the position at which we joined.
    client.model(|model| model.play(&id, "h2h3"));
    assert_eq!(client.moves(), format!("{OPENING} e1g1 e8g8 h2h3"));
    assert!(client.notices.iter().all(|notice| !notice.contains("taken back")));
    assert_eq!(client.games.clocks(client.now).unwrap().control.to_string(), "10+5");

    // Two moves are missed, so the record begins again.
    client.model(Model::close_streams);
    client.model(|model| model.play(&id, "d7d6 d2d3"));
    client.pass(1);
    client.model(|model| model.play(&id, "a7a6"));
    assert_eq!((client.moves().as_str(), client.games.game().start().move_number()), ("a7a6", 6));
    client.model(|model| model.play(&id, "a2a3 h7h6"));
    assert_eq!(client.games.game().plies().len(), 14);

    client.model(|model| {
        model.finish(&id, "resign", Some(Color::Black));
        let next = model.pair("Tal", "Fischer");
        model.feature(&next);
    });
    assert_eq!(client.games.names().unwrap().white, "Tal");
    assert_eq!(client.notice(), "Max against Eve: Black wins by resignation.");
    assert_eq!(client.games.open().iter().count(), 1);

    client.act(Action::Exit).unwrap();
    assert!(!client.host.model.is_streaming(&Topic::Tv));
    assert_eq!(client.phase(), "idle");
}

#[test]
fn a_game_of_our_own_ends_the_watching() {
    let mut client = Client::logged_in();
    let id = client.model(|model| model.pair("Max", "Eve"));
    client.model(|model| model.feature(&id));
    let channel = client.games.lobby().entries.pop().unwrap();
    client.request(Request::Choose(channel.id)).unwrap();
    assert_eq!(client.phase(), "watching");
    assert_eq!(client.host.model.requests("/api/tv/bullet/feed")[0].token, None);

    client.model(|model| model.pair("Ann", "Bob"));
    assert_eq!(client.phase(), "our-turn");
    assert!(!client.host.model.is_streaming(&Topic::Tv));
}
