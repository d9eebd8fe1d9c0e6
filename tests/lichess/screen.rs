//! Lichess at the window, on whole machines.

use std::time::Duration;

use cchess::internals::{app::Config, chess::Color, pc::video::Adapter};

use crate::support::{
    Rig,
    lichess::{ME, Model, Pace, Topic},
};

/// Does something on the server, and lets the news of it arrive.
fn on_server<T>(rig: &mut Rig, act: impl FnOnce(&mut Model) -> T) -> T {
    let result = act(&mut rig.lichess.model);
    rig.pass(Duration::from_millis(100));
    result
}

fn in_lobby(adapter: Adapter, has_token: bool) -> Rig {
    let mut rig = Rig::new(Config { adapter: Some(adapter), ..Rig::config("ann") });
    rig.lichess.has_token = has_token;
    if !rig.status().shows("Play online") {
        rig.run("key Alt-N");
    }
    rig.click("Play online");
    rig.click("FICS");
    rig.assert_shows("You log in");
    rig.click("Connect");
    rig.assert_shows("Lichess lobby");
    rig
}

#[test]
fn a_newcomer_seeks_logs_in_and_plays_with_the_mouse() {
    for adapter in Adapter::ALL {
        let mut rig = in_lobby(adapter, false);
        rig.run("key F2");
        rig.run("key Enter");
        rig.click("Yes");
        rig.assert_shows("http://127.0.0.1:49152");
        rig.lichess.finish_login();
        on_server(&mut rig, |_| {});
        rig.assert_shows("your seek");

        let id = on_server(&mut rig, |model| model.take_seek("Bob"));
        rig.run("click e2\nclick e4");
        on_server(&mut rig, |model| model.play(&id, "e7e5"));
        on_server(&mut rig, |model| model.say(&id, "Bob", "Good luck"));
        let status = rig.status();
        assert_eq!((status.moves.len(), status.online), (2, true));
        rig.assert_shows("1720");
        rig.assert_shows("(Bob) Good luck");
        assert!(rig.sent.is_empty() && rig.links.is_empty());
    }
}

#[test]
fn one_click_watches_tv_or_opens_a_game_by_correspondence() {
    for adapter in Adapter::ALL {
        let mut rig = in_lobby(adapter, true);
        on_server(&mut rig, |model| {
            let game = model.new_game(ME, "Bob", Pace::Days(3));
            model.begin(game);
            let featured = model.pair("Max", "Eve");
            model.play(&featured, "d2d4 d7d5");
            model.feature(&featured);
        });
        rig.click("Lichess TV: top rated");
        assert_eq!(rig.status().phase, "watching");
        rig.run("key F5");
        rig.click("your move");
        assert_eq!(rig.status().phase, "our-turn");
    }
}

#[test]
fn no_engine_runs_while_a_game_is_in_progress_even_out_of_sight() {
    let mut rig = in_lobby(Adapter::ALL[0], true);
    let id = on_server(&mut rig, |model| {
        let game = model.new_game("Bob", ME, Pace::Days(3));
        model.begin(game)
    });
    rig.run("key Esc\nkey Alt-N");
    rig.click("Play the computer");
    assert_eq!(rig.status().phase, "idle");
    on_server(&mut rig, |model| model.finish(&id, "resign", Some(Color::Black)));
    rig.click("Play the computer");
    assert_eq!(rig.status().phase, "our-turn");
}

#[test]
fn hanging_up_withdraws_our_challenge_and_closes_the_streams() {
    let mut rig = in_lobby(Adapter::ALL[0], true);
    rig.run("key F3\nenter Bob");
    assert_eq!(rig.lichess.model.challenges.len(), 1);
    rig.run("key Alt-H");
    if rig.status().question.is_some() {
        rig.run("key Y");
    }
    assert!(rig.lichess.model.challenges.is_empty());
    assert!(!rig.lichess.model.is_streaming(&Topic::Events));
    assert!(!rig.status().online);
}

#[test]
fn leaving_a_timed_game_is_asked_about() {
    let mut rig = in_lobby(Adapter::ALL[0], true);
    on_server(&mut rig, |model| model.pair(ME, "Bob"));
    rig.run("key Alt-X");
    assert!(rig.status().question.unwrap().contains("your clock on Lichess runs on"));
}
