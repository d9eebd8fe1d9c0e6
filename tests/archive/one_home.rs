//! Games at one machine, in a home that other copies and stray files share.

use std::{path::Path, sync::Arc, time::Duration};

use cchess::internals::{
    app::{
        Config,
        core::archive::{Archive, ArchiveStage, ArchivedGame},
    },
    chess::{Color, Game},
    formats::{GameResult, sav::SavedGame},
    machine::HostEvent,
    pc::{disk::Disk, ram_disk::RamDisk},
};

use crate::{
    config_on, faulty_disk::FaultyDisk, lengths_in, play, saves_in, start_two_players, support::Rig,
};

const STRAY: &str = "home/unfinished/0 (copy).SAV";

fn playing(moves: &str) -> (Arc<RamDisk>, Config, Rig) {
    let disk = Arc::new(RamDisk::default());
    let config = config_on(disk.clone());
    let mut rig = Rig::new(config.clone());
    start_two_players(&mut rig);
    play(&mut rig, moves);
    (disk, config, rig)
}

fn resumed(config: &Config) -> Rig {
    let mut rig = Rig::new(config.clone());
    assert!(rig.status().question.unwrap().starts_with("Resume"));
    rig.run("key Y");
    rig
}

#[test]
fn a_dialog_left_open_resumes_the_newer_state() {
    let (disk, config, _) = playing("f3");
    let mut first = Rig::new(config.clone());
    first.run("key N\nkey Alt-N");
    let mut second = Rig::new(config);
    second.run("key Alt-N");
    second.click("Two players, move 1");
    play(&mut second, "e5 g4 Qh4");
    drop(second);

    first.click("Two players, move 1");
    let status = first.status();
    assert_eq!((status.moves.len(), status.result.as_str()), (4, "0-1"));
    assert!(!status.shows("goes on"));
    assert_eq!((lengths_in("games", &*disk), lengths_in("unfinished", &*disk)), (vec![4], vec![]));
}

#[test]
fn a_stray_copy_neither_revives_a_finished_game_nor_is_touched() {
    let (disk, config, mut rig) = playing("f3");
    let early = saves_in("unfinished", &*disk).remove(0).1.write();
    disk.write(Path::new(STRAY), &early).unwrap();
    play(&mut rig, "e5 g4 Qh4");
    drop(rig);

    let mut rig = Rig::new(config);
    assert_eq!(rig.status().question, None);
    rig.run("key Alt-N");
    assert!(!rig.status().shows("Resume:"));
    assert_eq!(lengths_in("games", &*disk), [4]);
    assert_eq!(disk.read(Path::new(STRAY)).unwrap(), early);
}

#[test]
fn a_takeback_is_newer_than_a_stray_copy_with_more_moves() {
    let (disk, config, mut rig) = playing("e4 e5 Nf3");
    disk.write(Path::new(STRAY), &saves_in("unfinished", &*disk)[0].1.write()).unwrap();
    rig.run("key Alt-U");
    drop(rig);
    assert_eq!(resumed(&config).status().moves.len(), 2);
}

#[test]
fn saves_without_a_revision_are_ordered_by_time_and_then_by_length() {
    // The stray has three plies, and the game's own file two.
    for (stray_hour, own_hour, expected) in [(9, 10, 2), (10, 9, 3), (10, 10, 3)] {
        let (disk, config, mut rig) = playing("e4 e5");
        let (own_path, own) = saves_in("unfinished", &*disk).remove(0);
        play(&mut rig, "Nf3");
        drop(rig);
        let stray = saves_in("unfinished", &*disk).remove(0).1;
        for (path, mut saved, hour) in
            [(&*own_path, own, own_hour), (Path::new(STRAY), stray, stray_hour)]
        {
            assert!(saved.fields.remove("desk.revision").is_some());
            saved.saved_at = saved.saved_at.date().at(hour, 0, 0, 0);
            disk.write(path, &saved.write()).unwrap();
        }
        let mut rig = resumed(&config);
        assert_eq!(rig.status().moves.len(), expected);
        rig.run("key Alt-U");
        drop(rig);
        assert_eq!(resumed(&config).status().moves.len(), expected - 1);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_set_aside_before_it_is_replaced() {
    let (disk, _, mut rig) = playing("e4");
    let path = saves_in("unfinished", &*disk).remove(0).0;
    disk.write(&path, b"from a later version").unwrap();
    play(&mut rig, "e5");
    let aside = disk.list(Path::new("home/games")).unwrap().remove(0).path;
    assert_eq!(disk.read(&aside).unwrap(), b"from a later version");
    assert_eq!(lengths_in("unfinished", &*disk), [2]);
}

#[test]
fn without_locks_the_copy_that_is_behind_gives_way_and_keeps_its_move() {
    let (disk, _, _) = playing("e4");
    let [mut first, mut second] =
        [(); 2].map(|()| resumed(&config_on(FaultyDisk::new(&disk, false))));
    play(&mut second, "e5 Nf3");
    play(&mut first, "c5");
    assert_eq!(first.status().phase, "idle");
    assert!(first.warnings[0].contains("Another copy"));
    assert_eq!(lengths_in("unfinished", &*disk), [3]);
    assert_eq!(saves_in("games", &*disk)[0].1.game.plies()[1].name, "c5");
}

#[test]
fn a_game_that_ends_on_a_full_disk_is_saved_when_there_is_room() {
    let afterwards: [fn(&mut Rig); 2] =
        [|rig| rig.pass(Duration::from_secs(6)), |rig| rig.handle(HostEvent::Terminate(Ok(())))];
    for then in afterwards {
        let (disk, config, mut rig) = playing("f3 e5");
        disk.set_full(true);
        play(&mut rig, "g4 Qh4");
        start_two_players(&mut rig);
        // Nobody else may go on from the two plies on the disk.
        assert_eq!(Rig::new(config).status().question, None);
        disk.set_full(false);
        then(&mut rig);
        assert_eq!(lengths_in("games", &*disk), [4]);
        assert!(saves_in("unfinished", &*disk).is_empty());
    }
}

#[test]
fn leaving_with_an_unsaved_game_takes_a_yes_and_prints_the_game() {
    let (disk, _, mut rig) = playing("f3 e5");
    disk.set_full(true);
    play(&mut rig, "g4 Qh4");
    rig.handle(HostEvent::Close);
    assert!(rig.status().question.unwrap().contains("could not be saved"));
    assert_eq!(rig.machine.exit(), None);
    rig.run("key Y");
    assert_eq!(rig.machine.exit(), Some(&Ok(())));
    assert!(rig.warnings.last().unwrap().contains("1. f3 e5 2. g4 Qh4# 0-1"));
}

#[test]
fn going_back_to_the_start_takes_a_yes_and_keeps_the_moves() {
    let (disk, _, mut rig) = playing("e4 e5 Nf3 Nc6 Bb5 a6");
    rig.run("key Shift-Home\nkey Alt-U");
    assert!(rig.status().question.unwrap().starts_with("Take back 6 half moves?"));
    rig.run("key N\nkey Shift-End");
    assert_eq!(rig.status().moves.len(), 6);
    assert!(saves_in("games", &*disk).is_empty());

    rig.run("key Shift-Home\nkey Alt-U\nkey Y");
    assert!(rig.status().moves.is_empty());
    rig.assert_shows("games/");
    play(&mut rig, "d4");
    assert_eq!((lengths_in("games", &*disk), lengths_in("unfinished", &*disk)), (vec![6], vec![1]));
}

#[test]
fn moves_that_were_set_aside_are_restored_by_the_name_in_the_notice() {
    let (disk, config, mut rig) = playing("e4 e5 Nf3 Nc6");
    rig.run("enter TAKEBACK 4");
    let name = config.home.name_of(&saves_in("games", &*disk)[0].0);
    rig.assert_shows(&name);
    drop(rig);
    let mut rig = Rig::new(config);
    rig.menu("Setup", "Restore position");
    rig.run(&format!("enter {name}"));
    assert_eq!(rig.status().moves.len(), 4);
}

#[test]
fn a_correction_leaves_no_file_but_a_run_of_takebacks_leaves_one() {
    let (disk, _, mut rig) = playing("e4 e5 Nf3 Nc6 Bb5");
    rig.run("key Alt-U\nkey Alt-U\nenter d6");
    assert!(saves_in("games", &*disk).is_empty());
    rig.run("key Alt-U\nkey Alt-U\nkey Alt-U\nkey Alt-U");
    assert_eq!(lengths_in("games", &*disk), [4]);
}

#[test]
fn a_save_by_name_asks_before_it_drops_moves_of_the_same_game() {
    let (_, _, mut rig) = playing("e4 e5");
    rig.run("enter SAVE\nkey Enter\nenter Nf3\nenter SAVE\nkey Enter");
    assert_eq!(rig.status().question, None);
    rig.run("key Alt-U\nenter SAVE\nkey Enter");
    assert!(rig.status().question.unwrap().contains("holds more of this game"));
}

#[test]
fn the_archive_lists_saves_of_any_kind_the_latest_first() {
    let config = config_on(Arc::new(RamDisk::default()));
    let mut archive = Archive::new(config.home.clone());
    for (id, day) in [("server-a", 2), ("server-b", 3), ("server-c", 1)] {
        let time = jiff::civil::date(1987, 12, day).at(20, 0, 0, 0);
        let mut saved = SavedGame::new(Game::default(), Color::White, time);
        saved.result = GameResult::Draw;
        saved.fields.insert("tag.Site".into(), id.into());
        archive.store(
            Duration::ZERO,
            ArchivedGame { id: id.into(), stage: ArchiveStage::Finished, saved },
        );
    }
    let games = Archive::new(config.home).list(ArchiveStage::Finished, 10);
    let sites: Vec<&str> = games.iter().map(|game| &*game.saved.fields["tag.Site"]).collect();
    assert_eq!(sites, ["server-b", "server-a", "server-c"]);
}
