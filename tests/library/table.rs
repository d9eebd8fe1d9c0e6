//! Sorting and searching the listed games.

use cchess::internals::{
    app::core::library::{Column, GameFilter, GameTable},
    chess::{Color, Position},
    formats::read_all,
};

use crate::{FILE, disk_with, list, random};

const GAMES: &str = "[White \"Øst\"][Black \"holm\"][Date \"1991.02.01\"][Event \"Cup\"] 1. e4 e5 2. Nf3 1-0\n\
    [White \"Holm\"][Black \"Dahl\"][Date \"1987.??.??\"][Event \"b\"] 1. Nf3 e5 2. e4 d6 0-1\n\
    [White \"Berg\"][Black \"Øst\"][Date \"1990.12.24\"][Event \"Holm memorial\"] 1. d4 -- 2. e4 *\n";

fn games(table: &GameTable) -> Vec<usize> {
    table.rows().iter().map(|row| row.game).collect()
}

fn find(table: &mut GameTable, position: Position) -> Vec<(usize, usize)> {
    table.search(GameFilter { position: Some(position), ..GameFilter::default() });
    while table.is_searching() {
        table.advance();
    }
    table.rows().iter().map(|row| (row.game, row.ply)).collect()
}

#[test]
fn every_column_sorts_both_ways() {
    let mut table = list(&disk_with(GAMES));
    for (column, mut order) in [
        (Column::White, [2, 1, 0]),
        (Column::Black, [1, 0, 2]),
        (Column::Result, [2, 1, 0]),
        (Column::Date, [1, 2, 0]),
        (Column::Event, [1, 0, 2]),
        (Column::Opening, [2, 0, 1]),
        (Column::Number, [0, 1, 2]),
    ] {
        table.sort_by(column);
        assert_eq!(games(&table), order, "{column}");
        table.sort_by(column);
        order.reverse();
        assert_eq!(games(&table), order, "{column}");
    }
}

#[test]
fn a_player_is_found_by_colour() {
    let mut table = list(&disk_with(GAMES));
    for (words, player, found) in [
        ("holm", None, &[0, 1, 2][..]),
        ("holm", Some(Color::White), &[1]),
        ("HOLM", Some(Color::Black), &[0]),
        ("ost", Some(Color::Black), &[2]),
    ] {
        table.search(GameFilter { words: words.into(), player, position: None });
        assert_eq!(games(&table), found, "{words} {player:?}");
    }
}

#[test]
fn a_position_is_found_by_any_order_of_moves_and_after_a_pass_or_a_set_up() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    let mut table = list(&disk_with(format!("{GAMES}[FEN \"{fen}\"] Nc6 *")));
    assert_eq!(find(&mut table, Position::from_fen(fen).unwrap()), [(0, 3), (1, 3), (3, 0)]);
    assert_eq!(find(&mut table, Position::from_fen(&fen.replace(" b ", " w ")).unwrap()), []);
    let passed = Position::from_fen("rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b").unwrap();
    assert_eq!(find(&mut table, passed), [(2, 3)]);
}

#[test]
fn the_quick_search_finds_what_a_plain_replay_finds() {
    let pgn: String = (0..60).map(|seed| random::game(seed, 200).pgn).collect();
    let parsed = read_all(FILE.as_ref(), pgn.as_bytes());
    let played: Vec<_> = parsed.iter().map(|it| it.record.as_ref().unwrap().to_game()).collect();
    let mut table = list(&disk_with(&pgn));
    for (index, game) in played.iter().enumerate() {
        let wanted = game.position_after(index * index % 200);
        let same = |it: &Position| it.board() == wanted.board() && it.turn() == wanted.turn();
        let mut expected = Vec::new();
        for (number, other) in played.iter().enumerate() {
            let ply = (0..=other.plies().len()).find(|ply| same(other.position_after(*ply)));
            expected.extend(ply.map(|ply| (number, ply)));
        }
        assert_eq!(find(&mut table, wanted.clone()), expected);
    }
}
