//! Logging in, seeks, challenges and the lobby.

use cchess::internals::{
    chess::Color,
    conference::Peer,
    play::{Action, Listing, Pace, Refusal, Request, Seat, Setup, Terms},
};

use crate::{
    client::{Client, terms},
    support::lichess::{self, ME, Topic, VirtualHost},
};

const RAPID: lichess::Pace = lichess::Pace::Clock { limit: 900, increment: 10 };

fn challenge_from(
    client: &mut Client,
    name: &str,
    change: impl FnOnce(&mut lichess::Game),
) -> String {
    client.model(|model| {
        let mut game = model.new_game(name, ME, RAPID);
        change(&mut game);
        model.offer(game, Color::White)
    })
}

fn challenge_bob(client: &mut Client) -> String {
    client.request(Request::Challenge { name: "Bob".into(), terms: terms("5+3") }).unwrap();
    client.host.model.challenges.last().unwrap().0.id.clone()
}

#[test]
fn a_seek_waits_for_the_login_and_then_for_the_event_stream() {
    let mut client = Client::on(VirtualHost::default());
    assert_eq!(client.question(), None);
    client.request(Request::Seek(Terms { rated: true, ..terms("15+10") })).unwrap();
    assert!(client.answer(true).contains("Log in with your browser?"));
    assert_eq!(client.notice(), "Log in with your browser, at http://127.0.0.1:49152");
    assert_eq!(client.requests("/"), 0);

    client.host.finish_login();
    client.settle();
    let paths: Vec<_> = client.host.model.requests("/").iter().map(|it| &it.path).collect();
    assert_eq!(paths, ["/api/account", "/api/stream/event", "/api/board/seek"]);
    assert_eq!(client.form("seek"), "increment=10 rated=true time=15");
    assert_eq!(client.phase(), "awaiting");

    client.model(|model| model.take_seek("Bob"));
    client.pass(10);
    assert_eq!(client.phase(), "our-turn");
    assert!(client.notice().contains("Bob"), "{}", client.notice());
}

#[test]
fn a_login_can_be_declined_and_one_that_hangs_ends() {
    let mut client = Client::on(VirtualHost::default());
    client.request(Request::Seek(terms("10+0"))).unwrap();
    client.answer(false);
    assert_eq!((client.phase(), client.question()), ("idle", None));

    client.request(Request::LogIn).unwrap();
    client.pass(901);
    assert_eq!(client.notice(), "Not logged in: the browser never answered.");
    assert!(!client.host.is_logging_in);
}

#[test]
fn logging_out_revokes_the_token_and_says_so_if_it_cannot() {
    let mut client = Client::logged_in();
    client.request(Request::LogOut).unwrap();
    assert!(client.host.model.is_revoked && !client.host.has_token);
    assert!(client.games.lobby().options.can_log_in);
    assert!(!client.host.model.is_streaming(&Topic::Events));

    let mut client = Client::logged_in();
    client.host.model.is_unreachable = true;
    client.request(Request::LogOut).unwrap();
    assert!(client.notice().contains("revoke it under Security"), "{}", client.notice());
    assert!(!client.host.has_token);

    let (mut client, _) = Client::in_game("");
    assert_eq!(client.request(Request::LogOut), Err(Refusal::InGame));
}

#[test]
fn a_seek_ends_when_it_is_withdrawn_or_lapses_or_another_game_begins() {
    let mut client = Client::logged_in();
    client.request(Request::Seek(terms("10+0"))).unwrap();
    assert!(client.host.model.is_streaming(&Topic::Seek));
    let seek = client.games.lobby().entries.remove(0);
    assert_eq!(seek.listing, Listing::OurSeek);
    client.request(Request::Dismiss(seek.id)).unwrap();
    assert!(!client.host.model.is_streaming(&Topic::Seek));

    client.request(Request::Seek(Terms::default())).unwrap();
    assert_eq!(client.form("seek"), "increment=0 rated=false time=10");
    client.model(|model| model.close(&Topic::Seek));
    client.pass(4);
    assert_eq!(
        (client.phase(), client.notice()),
        ("idle", "Lichess has ended your seek. Nobody took it.")
    );

    client.request(Request::Seek(terms("10+0"))).unwrap();
    client.model(|model| model.pair("Bob", ME));
    assert!(!client.host.model.is_streaming(&Topic::Seek));
}

#[test]
fn every_time_control_on_offer_is_taken_and_others_are_refused_unsent() {
    let mut client = Client::logged_in();
    let options = client.games.lobby().options;
    for pace in &options.seek {
        client.request(Request::Seek(Terms { pace: *pace, ..Terms::default() })).unwrap();
    }
    assert_eq!(client.requests("seek"), options.seek.len());
    assert!(client.host.model.exchanges.iter().all(|exchange| exchange.status == 200));
    assert!(options.challenge.contains(&terms("3+0").pace));

    let sent = client.requests("/");
    let start = |name, setup| Request::Start(Peer::named(name), Box::new(setup));
    let bob = |terms| Request::Challenge { name: "Bob".into(), terms };
    for (request, words) in [
        (Request::Seek(terms("5+3")), "no seek faster than rapid"),
        (bob(terms("1+0")), "no game faster than blitz"),
        (bob(terms("7.3+0")), "whole minutes"),
        (start("Bob/../x", Setup::default()), "not the name of a player"),
        (start("open", Setup::default()), "not the name of a player"),
        (start("ANN", Setup::default()), "your own ID"),
        (start("Bob", Setup { seat: Seat::Engine, ..Setup::default() }), "forbids an engine"),
        (Request::ChallengeComputer { level: 9, terms: terms("5+3") }, "levels 1 to 8"),
    ] {
        let refusal = client.request(request).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(client.requests("/"), sent);
}

#[test]
fn our_challenge_is_kept_alive_until_it_is_answered_or_withdrawn() {
    let mut client = Client::logged_in();
    let setup = Setup { color: Color::Black, clock: "5+3".parse().ok(), ..Setup::default() };
    client.request(Request::Start(Peer::named("Bob"), Box::new(setup))).unwrap();
    assert_eq!(
        client.form("challenge/Bob"),
        "clock.increment=3 clock.limit=300 color=black keepAliveStream=true rated=false"
    );
    client.pass(300);
    assert_eq!((client.phase(), client.question()), ("starting", None));
    client.request(Request::Cancel).unwrap();
    assert!(client.host.model.challenges.is_empty());

    let id = challenge_bob(&mut client);
    client.model(|model| model.decline(&id, "Not now, thanks."));
    client.pass(10);
    assert_eq!((client.phase(), client.notice()), ("idle", "Bob declines: Not now, thanks."));

    let id = challenge_bob(&mut client);
    client.model(|model| model.accept(&id));
    assert_eq!(client.phase(), "our-turn");
}

#[test]
fn a_refusal_is_given_in_the_servers_words() {
    let mut client = Client::logged_in();
    client.host.model.refusal = Some(("challenge", 400, "Bob does not accept\nchallenges."));
    client.request(Request::Challenge { name: "Bob".into(), terms: terms("5+3") }).unwrap();
    assert_eq!(client.notice(), "Lichess says: Bob does not accept challenges.");
    assert_eq!(client.phase(), "idle");
}

#[test]
fn a_challenge_to_us_is_asked_about_unless_we_await_another_or_are_playing() {
    let mut client = Client::logged_in();
    challenge_from(&mut client, "Eve", |_| {});
    let question = client.answer(false);
    assert!(question.contains("Eve") && question.contains("1720") && question.contains("15+10"));
    assert_eq!(client.form("decline"), "reason=generic");

    client.request(Request::Await(Peer::named("bob"))).unwrap();
    let eves = challenge_from(&mut client, "Eve", |_| {});
    assert_eq!(client.question(), None);
    challenge_from(&mut client, "Bob", |_| {});
    assert!(client.answer(true).contains("Bob"));
    assert_eq!((client.phase(), client.question()), ("their-turn", None));
    assert_eq!(client.request(Request::Choose(eves.clone())), Err(Refusal::InGame));

    client.model(|model| model.cancel(&eves));
    assert!(client.games.lobby().entries.iter().all(|entry| entry.id != eves));
}

#[test]
fn what_we_cannot_play_is_declined_by_name() {
    let mut client = Client::logged_in();
    challenge_from(&mut client, "Eve", |game| game.variant = ("kingOfTheHill", "King of the Hill"));
    assert!(client.notice().contains("does not play King of the Hill"), "{}", client.notice());
    assert_eq!(client.form("decline"), "reason=variant");

    challenge_from(&mut client, "Eve", |game| {
        game.pace = lichess::Pace::Clock { limit: 60, increment: 0 }
    });
    assert_eq!(client.form("decline"), "reason=tooFast");
    assert_eq!(client.question(), None);

    client.model(|model| {
        let mut game = model.new_game(ME, "Eve", RAPID);
        game.variant = ("atomic", "Atomic");
        model.begin(game)
    });
    assert_eq!(client.notice(), "Your Atomic game against Eve must be played in the browser.");
    assert_eq!(client.requests("game/stream"), 0);
    assert!(client.games.has_server_game());
}

#[test]
fn lichesss_computer_is_played_and_played_again() {
    let mut client = Client::logged_in();
    let terms = Terms { color: Some(Color::Black), ..Terms::default() };
    client.request(Request::ChallengeComputer { level: 3, terms }).unwrap();
    assert_eq!(client.form("challenge/ai"), "color=black level=3");
    assert_eq!(client.games.names().unwrap().white, "Stockfish level 3");
    assert_eq!((client.phase(), client.games.clocks(client.now)), ("our-turn", None));
    client.play("e7e5");
    assert_eq!(client.games.game().plies().len(), 3);

    client.act(Action::Resign).unwrap();
    client.act(Action::Rematch).unwrap();
    assert_eq!(client.games.names().unwrap().black, "Stockfish level 3");
    assert_eq!((client.phase(), client.moves().as_str()), ("our-turn", ""));
}

#[test]
fn games_by_correspondence_wait_in_the_lobby_and_are_put_aside_there() {
    let mut host = VirtualHost::logged_in();
    let ids = ["Bob", "Eve"].map(|name| {
        let game = host.model.new_game(name, ME, lichess::Pace::Days(3));
        host.model.begin(game)
    });
    host.model.play(&ids[0], "d2d4");
    host.model.say(&ids[0], "Bob", "Take your time");
    let mut client = Client::on(host);
    let turns = |client: &Client| -> Vec<bool> {
        let turn = |listing| match listing {
            Listing::OurGame { our_turn, .. } => Some(our_turn),
            _ => None,
        };
        client.games.lobby().entries.into_iter().filter_map(|entry| turn(entry.listing)).collect()
    };
    assert_eq!((client.phase(), turns(&client)), ("idle", vec![true, false]));
    assert!(client.games.has_server_game());

    client.request(Request::Choose(ids[0].clone())).unwrap();
    assert_eq!(client.talk, ["(Bob) Take your time"]);
    assert_eq!(client.games.details().unwrap().days_per_move, Some(3));
    client.play("d7d5");
    client.request(Request::Choose(ids[1].clone())).unwrap();
    assert_eq!((client.moves().as_str(), turns(&client)), ("", vec![false, false]));
    assert!(!client.host.model.is_streaming(&Topic::Game(ids[0].clone())));

    client.act(Action::Exit).unwrap();
    assert_eq!(client.phase(), "idle");
    assert!(client.host.model.games.iter().all(|game| !game.is_over()));

    client
        .request(Request::Seek(Terms { pace: Pace::DaysPerMove(7), ..Terms::default() }))
        .unwrap();
    assert_eq!(client.form("seek"), "days=7 rated=false");
    client.model(|model| model.take_seek("Max"));
    assert_eq!(client.notice(), "Your game against Max is waiting in the lobby.");
}
