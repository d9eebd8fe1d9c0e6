//! A game, from its first move to the archive.

use cchess::internals::{
    chess::{Color, Outcome},
    play::{Action, Request},
};

use crate::{
    client::Client,
    support::lichess::{ME, Pace, SITE},
};

#[test]
fn a_game_has_the_servers_clocks_and_result_and_is_saved_with_its_tags() {
    let mut client = Client::logged_in();
    let id = client.model(|model| {
        let mut game = model.new_game("Bob", ME, Pace::Clock { limit: 600, increment: 5 });
        game.rated = true;
        model.begin(game)
    });
    client.pass(15);
    assert_eq!(client.seconds_left(Color::White), 600);
    client.model(|model| model.play(&id, "f2f3"));
    client.play("e7e5");
    client.pass(10);
    assert_eq!([Color::White, Color::Black].map(|side| client.seconds_left(side)), [594, 604]);
    client.model(|model| model.play(&id, "g2g4"));
    client.play("d8h4");

    assert_eq!((client.phase(), client.notice()), ("over", "Black wins by checkmate."));
    assert_eq!(client.talk, ["Your rating is now 1507 (+7)."]);
    assert!(!client.games.has_server_game());
    let save = client.saves.last().unwrap();
    assert_eq!((save.game.plies().len(), save.is_over()), (4, true));
    let site = format!("{SITE}/{id}");
    for tag in
        [("Site", &*site), ("TimeControl", "600+5"), ("WhiteElo", "1720"), ("BlackElo", "1500")]
    {
        assert!(save.tags().contains(&(tag.0.into(), tag.1.into())), "{tag:?}");
    }
}

#[test]
fn only_the_server_calls_a_flag() {
    let (mut client, id) = Client::in_game("e2e4 e7e5");
    client.pass(700);
    assert_eq!((client.phase(), client.seconds_left(Color::White)), ("our-turn", 0));
    client.model(|model| model.finish(&id, "outoftime", Some(Color::Black)));
    assert_eq!(client.notice(), "Black wins on time.");
}

#[test]
fn every_ending_is_named() {
    for (status, winner, score, words) in [
        ("resign", Some(Color::White), "1-0", "by resignation"),
        ("draw", None, "1/2-1/2", "by agreement"),
        ("outoftime", None, "1/2-1/2", "on time"),
        ("timeout", Some(Color::Black), "0-1", "a player left the game"),
        ("noStart", Some(Color::White), "1-0", "a player never moved"),
        ("cheat", Some(Color::White), "1-0", "cheating"),
        ("aborted", None, "*", "aborted"),
    ] {
        let (mut client, id) = Client::in_game("e2e4 e7e5");
        client.model(|model| model.finish(&id, status, winner));
        assert_eq!((client.phase(), Outcome::score(client.games.outcome())), ("over", score));
        assert!(client.notice().contains(words), "{}", client.notice());
    }
}

#[test]
fn castling_comes_both_ways_and_a_pawn_is_promoted() {
    let opening = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5";
    let (mut client, id) = Client::in_game(opening);
    client.play("e1g1");
    assert!(client.host.model.game(&id).uci().ends_with("e1h1"));
    let mut state = client.host.model.game(&id).state();
    state["moves"] = format!("{opening} e1g1 e8h8").into();
    client.model(|model| model.send_raw(&state.to_string()));
    assert_eq!(client.moves(), format!("{opening} e1g1 e8g8"));

    let mut client = Client::logged_in();
    client.model(|model| {
        let mut game = model.new_game(ME, "Bob", Pace::Clock { limit: 600, increment: 0 });
        game.variant = ("fromPosition", "From Position");
        game.fen = Some("7k/P6p/8/8/8/8/8/K7 w - - 0 50".into());
        model.begin(game)
    });
    client.play("a7a8");
    assert_eq!(client.requests("/move/a7a8q"), 1);
}

#[test]
fn our_move_shows_at_once_and_goes_back_if_it_is_refused() {
    let (mut client, id) = Client::in_game("");
    client.host.delays_calls = true;
    client.play("e2e4");
    client.model(|model| model.change(&id, |_| {}));
    assert_eq!((client.moves().as_str(), client.phase()), ("e2e4", "their-turn"));

    client.host.model.refusal = Some(("move", 400, "Not your turn, or game already over"));
    client.host.catch_up();
    client.settle();
    assert_eq!((client.moves().as_str(), client.phase()), ("", "our-turn"));
    let words = "Lichess says: Not your turn, or game already over";
    assert!(client.notices.iter().any(|notice| notice == words), "{:?}", client.notices);
}

#[test]
fn draws_are_offered_declined_and_accepted() {
    let (mut client, id) = Client::in_game("e2e4 e7e5");
    client.act(Action::OfferDraw).unwrap();
    assert_eq!(client.host.model.game(&id).draw_offer, Some(Color::White));
    client.model(|model| model.change(&id, |game| game.draw_offer = None));
    assert!(client.notice().contains("Bob declines"), "{}", client.notice());

    for yes in [false, true] {
        client.model(|model| model.change(&id, |game| game.draw_offer = Some(Color::Black)));
        client.host.delays_calls = true;
        assert!(client.answer(yes).contains("draw"));
        assert_eq!(client.question(), None);
        client.host.catch_up();
        client.settle();
    }
    assert_eq!((client.requests("draw/false"), client.notice()), (1, "Draw by agreement."));
}

#[test]
fn takebacks_go_to_before_the_askers_move() {
    let (mut client, id) = Client::in_game("e2e4 e7e5 g1f3");
    client.model(|model| model.change(&id, |game| game.takeback_offer = Some(Color::Black)));
    assert!(client.answer(true).contains("e5"));
    assert_eq!(client.moves(), "e2e4");

    client.act(Action::Takeback(1)).unwrap();
    assert_eq!(client.host.model.game(&id).takeback_offer, Some(Color::White));
    client.model(|model| {
        model.change(&id, |game| (game.moves, game.takeback_offer) = (Vec::new(), None));
    });
    assert_eq!((client.moves().as_str(), client.phase()), ("", "our-turn"));
}

#[test]
fn a_game_is_aborted_only_early_and_a_rematch_changes_the_colours() {
    let (mut client, _) = Client::in_game("e2e4");
    client.act(Action::Exit).unwrap();
    assert_eq!(client.notice(), "The game is aborted.");

    let (mut client, _) = Client::in_game("e2e4 e7e5");
    assert!(client.act(Action::Exit).unwrap_err().to_string().contains("resign"));
    assert!(client.act(Action::Adjourn).is_err());
    client.act(Action::Abort).unwrap();
    assert_eq!(client.notice(), "Lichess says: This game can no longer be aborted");
    client.act(Action::Resign).unwrap();
    client.act(Action::Rematch).unwrap();
    assert!(
        client.form("challenge/Bob").starts_with("clock.increment=5 clock.limit=600 color=black")
    );
}

#[test]
fn the_win_is_claimed_when_the_opponent_stays_away() {
    let (mut client, id) = Client::in_game("e2e4 e7e5 g1f3");
    client.model(|model| model.leave(&id, 20));
    assert_eq!(client.notice(), "Bob has left. You can claim the win in 20 seconds.");
    client.pass(10);
    client.model(|model| model.come_back(&id));
    client.pass(30);
    assert_eq!(client.question(), None);

    client.model(|model| model.leave(&id, 20));
    client.pass(20);
    assert_eq!(client.answer(false), "Bob has left. Claim the win?");
    client.model(|model| model.leave(&id, 0));
    assert_eq!(client.question(), None);
    client.pass(60);
    client.answer(true);
    assert_eq!(Outcome::score(client.games.outcome()), "1-0");
}

#[test]
fn talk_stays_talk_both_ways() {
    let (mut client, id) = Client::in_game("e2e4");
    client.say("hi&room=spectator\r\n/resign");
    assert_eq!(client.form("chat"), "room=player text=hi&room=spectator  /resign");
    client.say(&"\u{1f600}".repeat(100));
    assert_eq!(client.host.model.game(&id).chat.len(), 3);

    client.talk.clear();
    let forged = "gg\n{\"type\":\"gameState\",\"status\":\"resign\"}\u{1b}[2J";
    client.model(|model| model.say(&id, "Bob", forged));
    let advice = r#"{"type":"chatLine","room":"spectator","username":"Eve","text":"Qh5!"}"#;
    client.model(|model| model.send_raw(advice));
    assert_eq!(client.talk, [r#"(Bob) gg {"type":"gameState","status":"resign"}[2J"#]);
    assert_eq!(client.phase(), "their-turn");
}

#[test]
fn the_last_words_are_fetched_after_the_stream_has_closed() {
    let (mut client, id) = Client::in_game("e2e4 e7e5");
    client.model(|model| model.say(&id, "Bob", "gl"));
    client.act(Action::Resign).unwrap();
    client.say("gg");
    client.model(|model| model.say(&id, "Bob", "gl"));
    client.pass(600);
    assert_eq!(client.talk, ["(Bob) gl", "(Ann) gg", "(Bob) gl"]);
    assert_eq!(client.requests("game/stream"), 1);
}

#[test]
fn a_second_game_waits_while_a_clock_runs_in_the_first() {
    let (mut client, _) = Client::in_game("e2e4");
    let second = client.model(|model| model.pair("Eve", ME));
    assert_eq!(client.notice(), "Your game against Eve is waiting in the lobby.");
    client.model(|model| model.play(&second, "d2d4"));
    assert_eq!(client.moves(), "e2e4");
    client.request(Request::Choose(second)).unwrap();
    assert_eq!((client.moves().as_str(), client.phase()), ("d2d4", "our-turn"));
}

#[test]
fn the_time_left_after_each_move_is_saved_and_outlives_a_lost_stream() {
    let (mut client, id) = Client::in_game("");
    client.play("e2e4");
    client.model(|model| model.play(&id, "e7e5"));
    client.play("g1f3");
    client.host.model.close_streams();
    client.host.model.play(&id, "b8c6 f1b5");
    client.settle();
    client.pass(2);
    let saved = client.saves.last().unwrap().to_fields();
    assert_eq!(saved["play.move-clocks"], "604000 604000 608000 - 612000");
}
