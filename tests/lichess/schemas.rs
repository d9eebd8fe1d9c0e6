//! Our requests and the model's answers, checked against Lichess's own specification.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use cchess::internals::{
    chess::Color,
    play::{Action, Pace, Request, Terms},
};
use serde_json::{Value, json};

use crate::{
    client::{Client, terms},
    support::{lichess, skip},
};

/// The shared copy of the specification has no pages for these. A whole one has.
const NOT_SHARED: [&str; 5] =
    ["/game/export/", "/api/token", "/current-game", "/api/stream/game/", "/api/tv/rapid"];

/// Makes every kind of request, and has the model send every kind of line.
fn tour() -> Value {
    let mut client = Client::logged_in();
    let days = Terms { pace: Pace::DaysPerMove(3), color: Some(Color::Black), ..Terms::default() };
    for terms in [Terms { color: Some(Color::White), ..terms("1.5+10") }, days, Terms::default()] {
        client.request(Request::Seek(terms.clone())).unwrap();
        client.request(Request::Challenge { name: "Bob".into(), terms: terms.clone() }).unwrap();
        let id = client.host.model.challenges[0].0.id.clone();
        client.request(Request::Dismiss(id)).unwrap();
        client.request(Request::ChallengeComputer { level: 8, terms }).unwrap();
        client.act(Action::Abort).unwrap();
    }
    for (variant, limit) in
        [("atomic", 600), ("standard", 60), ("standard", 600), ("standard", 900)]
    {
        client.model(|model| {
            let mut game =
                model.new_game("Bob", "Ann", lichess::Pace::Clock { limit, increment: 0 });
            (game.variant.0, game.rated) = (variant, true);
            model.offer(game, Color::White)
        });
    }
    client.answer(false);
    client.answer(true);
    let id = client.host.model.games.last().unwrap().id.clone();
    client.model(|model| model.play(&id, "e2e4"));
    client.play("e7e5");
    client.say("Good luck");
    client.model(|model| model.change(&id, |game| game.draw_offer = Some(Color::White)));
    client.answer(false);
    client.model(|model| model.change(&id, |game| game.takeback_offer = Some(Color::White)));
    client.answer(false);
    for action in [Action::OfferDraw, Action::Takeback(1), Action::Abort] {
        client.act(action).unwrap();
    }
    client.model(|model| model.leave(&id, 0));
    client.answer(true);
    client.pass(10);

    let id = client.model(|model| model.pair("Ann", "Eve"));
    client.model(|model| model.play(&id, "e2e4 e7e5"));
    client.act(Action::Resign).unwrap();
    let id = client.model(|model| model.pair("Max", "Eve"));
    for (name, mv) in [("tv", "d2d4"), ("tv/rapid", "d7d5"), ("Max", "c2c4")] {
        client.model(|model| model.feature(&id));
        client.request(Request::Watch { name: name.into() }).unwrap();
        client.model(|model| model.play(&id, mv));
    }
    client.request(Request::LogOut).unwrap();
    json!(client.host.model.exchanges)
}

fn faults(specs: &Path, exchanges: &Value) -> Vec<String> {
    let input = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&input, exchanges).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/check-lichess.py");
    let output = Command::new(script).arg(specs).stdin(input.reopen().unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let is_expected =
        |line: &str| line.ends_with("no page") && NOT_SHARED.iter().any(|path| line.contains(path));
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.lines().filter(|line| !is_expected(line)).map(str::to_owned).collect()
}

#[test]
fn our_requests_and_the_models_lines_fit_the_specification() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/reference/lichess-api");
    let specs = env::var_os("CCHESS_LICHESS_SPECS").map_or(shared, PathBuf::from);
    if !specs.is_dir() {
        return skip("Lichess's specification is neither in ../shared nor in CCHESS_LICHESS_SPECS");
    }
    let exchanges = tour();
    assert_eq!(faults(&specs, &exchanges), [""; 0]);

    let spoiled =
        exchanges.to_string().replace("wtime", "time").replace("\"level\":\"8", "\"level\":\"9");
    let found = faults(&specs, &serde_json::from_str(&spoiled).unwrap()).join("\n");
    assert!(found.contains("/game/stream/") && found.contains("9 is greater"), "{found}");
}
