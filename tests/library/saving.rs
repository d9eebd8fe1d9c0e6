//! A saved game takes the place of its old text, and nothing else in the file changes.

use std::{path::Path, sync::Arc};

use cchess::internals::{
    app::core::library::{FileSpan, GameTable, Location, SaveError, Study},
    formats::{Problem, RewriteError, read_all},
    pc::{disk::Disk, ram_disk::RamDisk},
};

use crate::{FILE, disk_with, list, movetext, study};

const BEFORE: &str = "Club games\n\n[White   \"Müller\"]\n1.e4   e5 2.Xx ; odd\n 1-0\n\n";
const GAME: &str = "[Event \"Cup\"]\n[White \"Sørensen\"]\n\n1.d4 d5 *";
const AFTER: &str = "\n-----\n[Event \"Last\"]\n1. c4 {é} c5\n\n\x1a";

fn contents(disk: &RamDisk) -> Vec<u8> {
    disk.read(Path::new(FILE)).unwrap()
}

fn load(table: &GameTable, game: usize, disk: &RamDisk) -> Study {
    Study::new(table.entries()[game].location().load(disk).record.unwrap())
}

fn comment_and_save(
    table: &mut GameTable,
    game: usize,
    text: &str,
    disk: &RamDisk,
) -> Result<(), SaveError> {
    let mut study = load(table, game, disk);
    study.set_comment(text).unwrap();
    let saved =
        table.entries()[game].location().in_pgn().unwrap().replace(disk, &study.to_record())?;
    table.note_replaced(game, study.to_record(), &saved);
    Ok(())
}

#[test]
fn every_other_byte_stays_in_any_encoding_and_with_any_line_end() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.as_bytes().to_vec(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for line_end in ["\n", "\r\n", "\r"] {
            let saved_as = |text: &str| encode(&text.replace('\n', line_end));
            let disk = disk_with(saved_as(&[BEFORE, GAME, AFTER].concat()));
            let mut table = list(&disk);
            for text in ["A much longer remark than the next one", "Grüß"] {
                comment_and_save(&mut table, 1, text, &disk).unwrap();
            }
            let game = "[Event \"Cup\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
                [White \"Sørensen\"]\n[Black \"?\"]\n[Result \"*\"]\n\n{Grüß} 1. d4 d5 *";
            assert_eq!(contents(&disk), saved_as(&[BEFORE, game, AFTER].concat()));

            comment_and_save(&mut table, 2, "Last", &disk).unwrap();
            assert!(contents(&disk).starts_with(&saved_as(&[BEFORE, game].concat())));
            assert_eq!(movetext(&load(&list(&disk), 2, &disk)), "{Last} 1. c4 {é} 1... c5 *");
        }
    }
}

#[test]
fn text_in_a_set_that_was_guessed_wrongly_keeps_its_bytes() {
    let name = b"\xc8\xe2\xe0\xed\xee\xe2\xe0";
    let disk = disk_with([b"[White \"", &name[..], b"\"] 1. e4 *"].concat());
    let mut table = list(&disk);
    comment_and_save(&mut table, 0, "Good", &disk).unwrap();
    assert!(contents(&disk).windows(name.len()).any(|bytes| bytes == name));
    let refusal = comment_and_save(&mut table, 0, "Хорошо", &disk);
    assert!(matches!(refusal, Err(SaveError::Rewrite(RewriteError::Unencodable(_)))));
}

#[test]
fn nothing_is_written_to_a_full_disk_a_changed_file_or_beyond_a_limit() {
    let original = [BEFORE, GAME, AFTER].concat();
    let disk = disk_with(&original);
    let mut table = list(&disk);
    disk.set_full(true);
    assert!(matches!(comment_and_save(&mut table, 1, "x", &disk), Err(SaveError::Io(_))));
    disk.set_full(false);
    let refusal = comment_and_save(&mut table, 1, &"long ".repeat(300_000), &disk);
    assert!(matches!(refusal, Err(SaveError::Rewrite(RewriteError::TooLong))));
    assert_eq!(contents(&disk), original.as_bytes());

    let (record, location) = (load(&table, 1, &disk).to_record(), table.entries()[1].location());
    let changed = format!("New {original}");
    disk.write(Path::new(FILE), changed.as_bytes()).unwrap();
    assert!(matches!(location.in_pgn().unwrap().replace(&*disk, &record), Err(SaveError::Changed)));
    assert_eq!(location.load(&*disk).faults[0].problem, Problem::Changed);
    assert_eq!(contents(&disk), changed.as_bytes());
}

#[test]
fn a_game_is_added_to_a_new_or_an_old_pgn_file_but_to_no_other() {
    let record = study("1. e4 {New} *").to_record();
    for old in ["", "1. d4 d5", "1. d4 d5 *\r\n", "[Event \"A\"]\n1. d4 {never closed"] {
        let disk = if old.is_empty() { Arc::default() } else { disk_with(old) };
        let span = FileSpan::append(&*disk, Path::new(FILE), &record).unwrap();
        assert!(contents(&disk).starts_with(old.as_bytes()));
        assert_eq!(
            read_all(Path::new(FILE), &contents(&disk)).len(),
            2 - usize::from(old.is_empty())
        );
        assert_eq!(Location::File(span).load(&*disk).record.unwrap().items, record.items, "{old}");
    }
    let disk = RamDisk::default();
    disk.write(Path::new("letter.txt"), b"Dear reader").unwrap();
    for name in ["letter.txt", "a.chx"] {
        assert!(matches!(
            FileSpan::append(&disk, Path::new(name), &record),
            Err(SaveError::NotPgn)
        ));
    }
}
