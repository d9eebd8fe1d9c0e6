//! Seeded properties of all formats together.

use std::path::Path;

use cchess::internals::{
    chess::{Game, Position, Role},
    formats::{
        Chunk, ExportRefusal, Format, GameRecord, Loss, ParsedGame, ReadOptions, Splitter, export,
    },
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{clean, random, read, to_pgn, written};

fn seeded() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1987),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Writes the record and reads it again, leaving the reader to tell the format by the content.
fn there_and_back(record: &GameRecord, format: Format) -> GameRecord {
    let count: &[u8] = if format == Format::Book { b"1\n" } else { b"" };
    clean("game", [count, &written(record, format)].concat()).remove(0)
}

/// The rest of a game, as one that starts from a set-up.
fn from_ply(record: &GameRecord, ply: usize) -> GameRecord {
    let game = record.to_game();
    let rest = Game::from_moves(game.position_after(ply).clone(), game.moves().skip(ply));
    GameRecord::from_game(&rest.unwrap())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn games_survive_every_format(seed: u64, plies in 1..300_usize) {
        let game = random::game(seed, plies);
        let record = clean("a.pgn", &game.pgn).remove(0);
        prop_assert_eq!(record.final_position().fen(), game.final_fen);
        let pgn = to_pgn(&record);
        prop_assert!(pgn.split_whitespace().eq(game.pgn.split_whitespace()));
        prop_assert!(pgn.lines().all(|line| line.len() < 80));

        for format in [Format::Pgn, Format::Chx, Format::Sav] {
            let mut back = there_and_back(&record, format);
            back.tags.sort_by_key(|(name, _)| record.tags.iter().position(|tag| tag.0 == *name));
            prop_assert_eq!(to_pgn(&back), to_pgn(&record));
        }
        prop_assert_eq!(there_and_back(&record, Format::Fen).start, record.final_position());
        prop_assert!(there_and_back(&record, Format::Position).start.repeats(&record.final_position()));
        if record.legal_moves().all(|mv| mv.promotion.is_none_or(|role| role == Role::Queen)) {
            prop_assert_eq!(there_and_back(&record, Format::Book).items, record.items);
        }
    }

    #[test]
    fn set_ups_survive_or_their_loss_is_told(seed: u64, ply in 0..120_usize) {
        let record = from_ply(&clean("a.pgn", random::game(seed, 140).pgn)[0], ply);
        for format in [Format::Pgn, Format::Sav] {
            prop_assert_eq!(there_and_back(&record, format).to_game(), record.to_game());
        }
        let entry = ParsedGame::from(record.clone());
        match export(&entry, Format::Chx, Default::default()).unwrap() {
            Ok(exported) => {
                let back = clean("a.chx", exported.bytes).remove(0);
                prop_assert_eq!(&back.items, &record.items);
                prop_assert_eq!(!back.start.repeats(&record.start), exported.losses.contains(&Loss::Rights));
            }
            Err(refusal) => prop_assert_eq!(refusal, ExportRefusal::EnPassant),
        }
    }

    #[test]
    fn any_text_stays_text(text in "[ -~åøß\\n\\t]{0,200}") {
        let mut record = GameRecord::from_game(&Game::from_moves(Position::default(), ["e2e4".parse().unwrap()]).unwrap());
        record.set_tag("White", &text);
        record.comment(&text);
        for format in [Format::Pgn, Format::Chx] {
            let back = there_and_back(&record, format);
            let on_one_line = record.tag("White").map(|name| name.replace(['\n', '\t'], " "));
            prop_assert_eq!(back.tag("White"), on_one_line.as_deref().filter(|name| name.contains(|c| !"?. ".contains(c))));
            prop_assert_eq!(back.to_game(), record.to_game());
        }
    }

    #[test]
    fn a_damaged_game_never_harms_its_neighbours(seed: u64, at: prop::sample::Index, junk in "[{}()\\[\\]\";$*%a-hKQ0-9 \\n]{1,3}") {
        let games = [0, 1, 2].map(|nth| random::game(seed.wrapping_add(nth), 30));
        let mut damaged = games[1].pgn.clone();
        damaged.insert_str(1 + at.index(damaged.len() - 3), &junk);
        let entries = read("a.pgn", [&*games[0].pgn, &damaged, &games[2].pgn].concat());
        for (entry, game) in [(&entries[0], &games[0]), (&entries[entries.len() - 1], &games[2])] {
            prop_assert_eq!(entry.record.as_ref(), Some(&clean("a.pgn", &game.pgn)[0]));
        }
    }
}

/// Several times the splitter's window, in both widths of character.
#[test]
fn a_long_file_is_split_right_and_any_game_can_be_read_again() {
    let games: Vec<_> = (0..50).map(|seed| random::game(seed, 20)).collect();
    let padding = format!("{{♞ 𝄞{}}}\r\n\r\n", " word".repeat(13_000));
    let text: String =
        games.iter().map(|game| game.pgn.trim().replace('\n', "\r\n") + &padding).collect();
    let wide: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        let splitter = Splitter::new(bytes, Path::new("a.pgn"), ReadOptions::default()).unwrap();
        let parser = splitter.parser();
        let pieces: Vec<Chunk> = splitter.collect();
        assert_eq!(pieces.len(), games.len());
        for (nth, (piece, game)) in pieces.into_iter().zip(&games).enumerate() {
            let Chunk::Game(text) = &piece else { panic!("{piece:?}") };
            assert_eq!(text.line, 1 + 14 * nth as u64);
            let again = parser
                .parse_span(&bytes[text.span.start as usize..text.span.end as usize], text.line);
            assert_eq!(again.record.as_ref().unwrap().final_position().fen(), game.final_fen);
            assert_eq!(again, parser.parse(piece));
        }
    }
}
