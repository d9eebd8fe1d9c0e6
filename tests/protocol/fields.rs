//! The stored form of a game in progress.

use std::collections::BTreeMap;

use cchess::internals::{
    chess::{Color, Game, Position},
    play::{Action, FieldError, Snapshot},
};

use crate::rig::End;

type Fields = BTreeMap<String, String>;

fn first_version() -> (Game, Fields) {
    let fields = include_str!("../fixtures/play-v1.fields")
        .lines()
        .map(|line| line.split_once('=').unwrap());
    let game = Game::from_moves(Position::default(), ["e2e4".parse().unwrap()]).unwrap();
    (game, fields.map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
}

#[test]
fn the_first_version_resumes() {
    let (game, mut fields) = first_version();
    let stored = fields.clone();
    fields.insert("play.novelty".to_owned(), "?".to_owned());
    let snapshot = Snapshot::from_fields(game, &fields).unwrap();
    assert_eq!((snapshot.id().as_str(), snapshot.to_fields()), ("7K2M9QXA-W", stored));

    let mut ann = End::in_room();
    ann.with(|table, now| table.resume(now, snapshot)).unwrap();
    let sent = ann.sent();
    assert!(
        sent[0].starts_with("CHESS: RESUME 7K2M9QXAW ") && sent[1].starts_with("CHESS: MOVE E2E4 "),
        "{sent:?}"
    );
    assert_eq!(ann.time_left(Color::White), 298.5);
}

#[test]
fn fields_that_cannot_be_used_say_why() {
    let (game, fields) = first_version();
    let with = |name: &str, value: &str| {
        let mut fields = fields.clone();
        fields.insert(format!("play.{name}"), value.to_owned());
        Snapshot::from_fields(game.clone(), &fields).unwrap_err()
    };
    assert_eq!(with("version", "2"), FieldError::Later);
    assert_eq!(with("id", "../../ab"), FieldError::Damaged("id".to_owned()));
    assert_eq!(Snapshot::from_fields(game.clone(), &Fields::new()), Err(FieldError::Absent));
}

#[test]
fn no_damage_to_a_field_makes_a_game_that_panics() {
    let (game, fields) = first_version();
    let more = ["plain.floor", "takeback.keep", "takeback.asker", "ending", "closed", "draw-offer"];
    let names = fields.keys().cloned().chain(more.map(|name| format!("play.{name}")));
    let values = [
        "",
        "é",
        "0",
        "4294967295",
        "99999999999999999999",
        "line",
        "black",
        "4294967295,4294967295,GO",
    ];
    let mut refused = 0;
    for (name, value) in names.flat_map(|name| values.map(|value| (name.clone(), value))) {
        let mut fields = fields.clone();
        fields.insert(name, value.to_owned());
        let Ok(snapshot) = Snapshot::from_fields(game.clone(), &fields) else {
            refused += 1;
            continue;
        };
        let mut ann = End::in_room();
        ann.with(|table, now| table.resume(now, snapshot)).unwrap();
        ann.pass(60.0);
        ann.act(Action::Resign);
    }
    assert!(refused > 50);
}
