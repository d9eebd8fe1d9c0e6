//! `cchess door`: its drop files, its calls in virtual time, and real processes on one home.

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    process::{Output, Stdio},
    time::Duration,
};

use cchess::internals::{
    app::{
        Home,
        text::door::{Caller, Door, DoorConfig, read_drop_file},
    },
    engine::Level,
};

use crate::{
    FOOLS_MATE,
    support::{Guard, Rig, cchess},
};

const DOOR32: &str = include_str!("../fixtures/door/door32.sys");
const DOOR_SYS: &str = include_str!("../fixtures/door/DOOR.SYS");
const DORINFO: &str = include_str!("../fixtures/door/DORINFO1.DEF");

fn caller(alias: &str, minutes: u64) -> Caller {
    Caller {
        alias: alias.to_owned(),
        time_left: Duration::from_secs(60 * minutes),
        has_ansi: false,
    }
}

#[test]
fn each_drop_file_reads_alike_however_it_was_saved() {
    for (name, text) in [("door32.sys", DOOR32), ("DOOR.SYS", DOOR_SYS), ("dorinfo3.def", DORINFO)]
    {
        let unix = text.replace("\r\n", "\n");
        let forms = [
            unix.replace('\n', "\r\n") + "\x1A",
            unix.replace('\n', " \r"),
            format!("\u{FEFF}{}", unix.trim_end()),
            unix,
        ];
        for form in forms {
            assert_eq!(
                read_drop_file(name, form.as_bytes()),
                Ok(caller("Rook Lifter", 45)),
                "{form:?}"
            );
        }
    }
    let cp437 = DOOR32
        .replace("Rook Lifter", "Ren?")
        .bytes()
        .map(|it| if it == b'?' { 0x82 } else { it })
        .collect::<Vec<_>>();
    assert_eq!(read_drop_file("DOOR32.SYS", &cp437).unwrap().alias, "René");
}

#[test]
fn a_bad_drop_file_names_its_line_and_quotes_nothing() {
    let error = |name, text: &str| read_drop_file(name, text.as_bytes()).unwrap_err().to_string();
    assert_eq!(
        error("door32.sys", &DOOR32.replace("45", "soon")),
        "line 9 should hold the minutes left"
    );
    assert!(error("door32.sys", "").starts_with("line 1 is missing"));
    let shifted = error("DOOR.SYS", &format!("\n\n\n\n{DOOR_SYS}"));
    assert_eq!(shifted, "line 4 should hold the node's number");
    assert!(error("chain.txt", DOOR32).contains("DOOR32.SYS"));
}

struct Call {
    door: Door,
    now: Duration,
}

impl Call {
    fn new(home: &Home, caller: Caller) -> Self {
        let config = Rig::config("bbs");
        let (home, calendar, engine) = (home.clone(), config.calendar, config.engine);
        let door = Door::new(DoorConfig {
            caller,
            home,
            calendar,
            engine,
            level: Level::WEAKEST,
            seed: 1,
        });
        Self { door, now: Duration::ZERO }
    }

    fn wait(&mut self, seconds: u64) -> String {
        self.now += Duration::from_secs(seconds);
        let text = String::from_utf8_lossy(&self.door.advance(self.now)).into_owned();
        assert!(self.door.exit().is_some() || self.door.deadline() > self.now);
        text.replace("\r\n", " ")
    }

    fn enter(&mut self, line: &str) -> String {
        self.door.receive(self.now, format!("{line}\r\n").as_bytes());
        self.wait(1)
    }
}

#[test]
fn two_members_play_on_two_nodes_and_a_third_cannot_reach_their_game() {
    let home = Rig::config("bbs").home;
    let [mut ann, mut bob, mut eve] =
        ["Ann", "../Bob", "Eve"].map(|name| Call::new(&home, caller(name, 60)));
    assert!(ann.enter("play nobody").contains("MEMBERS"));
    assert!(ann.enter("play ../BOB").contains("you play White against ../Bob"));
    ann.enter(FOOLS_MATE[0]);
    ann.enter("say Have fun");
    assert!(ann.enter("e5").contains("not your turn"));
    assert!(
        eve.enter("1").contains("no such game") && eve.enter("resign").contains("No game is open")
    );

    assert!(bob.enter("games").contains("1. Ann, your move"));
    let opened = bob.enter("1");
    assert!(opened.contains("Ann plays 1. f3.") && opened.contains("(Ann) Have fun"), "{opened}");
    bob.enter("draw");
    assert!(ann.wait(3).contains("../Bob offers a draw."));
    assert!(bob.enter("yes").contains("No question"));
    ann.enter("no");
    assert!(bob.enter(FOOLS_MATE[1]).contains("Ann declines the draw."));
    assert!(ann.enter("takeback").contains("only against the computer"));
    ann.enter(FOOLS_MATE[2]);
    bob.enter(FOOLS_MATE[3]);
    assert!(ann.wait(3).contains("Black wins by checkmate."));
    let table = eve.enter("results").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(table.contains("../Bob 1 0 0 Ann 0 0 1"), "{table}");
}

#[test]
fn a_caller_is_told_once_of_a_game_that_another_member_begins() {
    let home = Rig::config("bbs").home;
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|alias| Call::new(&home, caller(alias, 60)));
    ann.wait(3);
    bob.wait(3);
    assert!(!(ann.enter("play bob") + &ann.wait(3)).contains("has begun"));
    assert!(bob.wait(2).contains("Ann has begun a game with you."));
    assert_eq!(bob.wait(2), "");
}

#[test]
fn the_time_limit_and_the_idle_limit_are_kept() {
    let home = Rig::config("bbs").home;
    let mut ann = Call::new(&home, caller("Ann", 2));
    assert!(!ann.wait(59).contains("within a minute") && ann.wait(1).contains("within a minute"));
    assert!(ann.wait(60).contains("Your time is up") && ann.door.exit() == Some(&Ok(())));
    let mut bob = Call::new(&home, caller("Bob", 546));
    bob.wait(0);
    assert!(bob.wait(600).contains("idle too long"));
}

#[test]
fn the_first_version_of_a_members_file_opens() {
    let home = Rig::config("bbs").home;
    let text = include_bytes!("../fixtures/door/member-v1.toml");
    home.write(&home.folder.join("door/members/0123456789abcdef01234567.toml"), text).unwrap();
    assert!(Call::new(&home, caller("Ann", 5)).enter("members").contains("Ann, Rook Lifter."));
}

fn start(home: &Path) -> Guard {
    let mut command = cchess();
    command.args(["door", "tests/fixtures/door/door.sys", "--level", "1", "--home"]).arg(home);
    Guard(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
}

fn read_until(door: &mut Guard, wanted: &str) -> String {
    let mut text = String::new();
    while !text.contains(wanted) {
        let mut byte = [0];
        let read = door.0.stdout.as_mut().unwrap().read_exact(&mut byte);
        assert!(read.is_ok(), "no {wanted:?} in {text}");
        text.push(char::from(byte[0]));
    }
    text
}

#[test]
fn a_kill_loses_no_move_and_the_password_is_never_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut first = start(home.path());
    first.0.stdin.as_ref().unwrap().write_all(b"play computer\r\na3\r\n").unwrap();
    assert!(read_until(&mut first, "plays 1. a3.").contains("Welcome to CCHESS, Rook Lifter."));
    read_until(&mut start(home.path()), "another node");
    drop(first);

    let mut second = start(home.path());
    second.0.stdin.take().unwrap().write_all(b"h3\r\nmoves\r\n").unwrap();
    read_until(&mut second, "plays 2... ");
    read_until(&mut second, "1. a3 ");
    assert!(second.0.wait().unwrap().success());
    let files: Vec<_> = glob::glob(&format!("{}/door/*/*.*", home.path().display()))
        .unwrap()
        .flatten()
        .filter(|path| path.is_file())
        .collect();
    assert!(files.len() >= 2);
    for file in files {
        assert!(!String::from_utf8_lossy(&fs::read(file).unwrap()).contains("SWORDFISH"));
    }
}

#[test]
fn a_bad_drop_file_ends_the_door_with_status_1() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("door32.sys");
    fs::write(&file, "2\r\n-1\r\n").unwrap();
    let Output { status, stderr, .. } =
        cchess().arg("door").arg(&file).arg("--home").arg(home.path()).output().unwrap();
    assert_eq!(status.code(), Some(1));
    assert!(String::from_utf8_lossy(&stderr).contains("door32.sys: line 5 is missing"));
}
