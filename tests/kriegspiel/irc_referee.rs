//! The referee in an IRC channel, on virtual time.

use std::{path::Path, sync::Arc, time::Duration};

use cchess::internals::{
    app::{Home, Incoming, text::referee::IrcReferee},
    chess::Color,
    conference::{Retry, SealKey},
    kriegspiel::{Audit, Rules},
    link::{Address, LinkEvent},
    pc::{disk::Disk, ram_disk::RamDisk},
    play::{
        Wire,
        kriegspiel::{FarLine, KriegspielCall, KriegspielTerms, PlayerEnd},
    },
};

const TICK: Duration = Duration::from_millis(250);
const FOLDER: &str = "home/referee/localhost-chess";
const CHANNEL: &str = "#chess";
const MEMBERS: [&str; 12] =
    ["ann", "bob", "cy", "dot", "e1", "e2", "e3", "e4", "e5", "e6", "e7", "e8"];

struct Room {
    disk: Arc<RamDisk>,
    referee: Option<IrcReferee>,
    now: Duration,
    /// Each line that the referee sent stands here with its time and its recipient.
    sent: Vec<(Duration, String, String)>,
    copies: Vec<(String, Option<PlayerEnd>)>,
}

struct Collector(Duration, Vec<String>);

impl Wire for Collector {
    fn send(&mut self, line: &str) {
        self.1.push(line.to_owned());
    }

    fn call_key(&self) -> SealKey {
        SealKey::default()
    }

    fn is_open(&self) -> bool {
        true
    }

    fn tried(&self, retry: &mut Retry) {
        retry.tried(self.0, self.0, Duration::from_secs(1));
    }
}

impl Room {
    fn new() -> Self {
        let (disk, referee, now, sent, copies) = Default::default();
        let mut room = Self { disk, referee, now, sent, copies };
        room.restart();
        room
    }

    fn restart(&mut self) {
        self.referee = None;
        let Ok(Address::Irc(address)) = Address::connect("irc://localhost/chess") else { panic!() };
        let home = Home { disk: self.disk.clone(), folder: "home".into() };
        self.referee = Some(
            IrcReferee::open(home, &address, "referee", self.now.as_secs(), Default::default)
                .unwrap(),
        );
        self.event(LinkEvent::Up);
        self.event(LinkEvent::Present(MEMBERS.map(str::to_owned).into()));
        self.wait(20);
    }

    fn deliver(&mut self, incoming: Incoming) {
        self.referee.as_mut().unwrap().handle(self.now, incoming).unwrap();
    }

    fn event(&mut self, event: LinkEvent) {
        self.deliver(Incoming::Link(event));
    }

    fn whisper(&mut self, nick: &str, text: &str) {
        self.deliver(Incoming::Bytes(format!("{nick}> (private) {text}\r\n").into_bytes()));
    }

    /// Returns what the referee answers to that person.
    fn ask(&mut self, nick: &str, text: &str) -> String {
        let before = self.heard(nick).len();
        self.whisper(nick, text);
        self.wait(20);
        self.heard(nick)[before..].to_owned()
    }

    fn heard(&self, recipient: &str) -> String {
        let own = self.sent.iter().filter(|(_, to, _)| to == recipient);
        own.map(|(_, _, text)| format!("{text}\n")).collect()
    }

    fn news(&mut self) -> String {
        let referee = self.referee.as_mut().unwrap();
        std::iter::from_fn(|| referee.poll_news()).map(|news| format!("{news}\n")).collect()
    }

    fn wait(&mut self, seconds: u64) {
        let until = self.now + Duration::from_secs(seconds);
        while self.now < until {
            self.now += TICK;
            let referee = self.referee.as_mut().unwrap();
            let lines = referee.advance(self.now);
            assert!(referee.deadline().is_none_or(|due| due > self.now), "it would spin");
            for line in lines {
                let private = line.strip_prefix("/msg ").and_then(|rest| rest.split_once(' '));
                let (to, text) = private.unwrap_or((CHANNEL, &line));
                self.sent.push((self.now, to.to_owned(), text.to_owned()));
                self.pass_to_copy(to, text);
            }
            for index in 0..self.copies.len() {
                let (nick, mut wire) = (self.copies[index].0.clone(), Collector(self.now, vec![]));
                if let Some(end) = &mut self.copies[index].1 {
                    end.transmit(self.now, &mut wire);
                }
                for line in wire.1 {
                    self.whisper(&nick, &line);
                }
            }
        }
    }

    fn pass_to_copy(&mut self, to: &str, text: &str) {
        let Some((_, end)) = self.copies.iter_mut().find(|(nick, _)| nick == to) else { return };
        let line = FarLine::read(text.strip_prefix("CHESS: ").unwrap(), None);
        match (&mut *end, &line) {
            (Some(end), _) => assert!(end.hear(self.now, &line), "{text}"),
            (None, FarLine::Call(KriegspielCall::Offer(offer))) => {
                *end = Some(PlayerEnd::join(offer, 1987));
            }
            _ => {}
        }
    }

    fn seek_as_copy(&mut self, nick: &str, rules: Rules) {
        let terms = KriegspielTerms { rules, clock: None };
        let seek = KriegspielCall::Seek { terms, color: None, opponent: None };
        self.copies.push((nick.to_owned(), None));
        self.whisper(nick, &seek.seal(&SealKey::default()));
    }

    fn copy_acts(&mut self, index: usize, act: &str) {
        self.copies[index].1.as_mut().unwrap().act(self.now, act.parse().unwrap()).unwrap();
        self.wait(20);
    }

    fn files(&self, extension: &str) -> Vec<std::path::PathBuf> {
        let paths = self.disk.list(Path::new(FOLDER)).unwrap().into_iter().map(|entry| entry.path);
        paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
    }
}

fn ann_against_bob(wishes: &str) -> Room {
    let mut room = Room::new();
    assert!(room.ask("ann", &format!("play {wishes}")).contains("You are waiting"));
    assert!(room.ask("bob", "PLAY Ann").contains("You play Black against ann"));
    room
}

#[test]
fn two_games_run_at_once_and_the_channel_hears_only_the_public_calls() {
    let mut room = ann_against_bob("");
    room.ask("cy", "play dot black berkeley");
    assert!(room.ask("dot", "play").contains("You play White against cy: berkeley rules"));
    assert_eq!(room.ask("ann", "e4"), "White played e2-e4. Black to move.\n");
    assert_eq!(room.ask("ann", "d4"), "It is Black's turn.\n");
    assert_eq!(room.ask("dot", "e2-f3"), "White tried e2-f3: No.\n");
    assert_eq!(room.ask("dot", "Any?"), "White asked \"Any?\": None.\n");
    assert_eq!(room.ask("bob", "a7-b6"), "Black tried a7-b6: No.\n");
    assert!(room.ask("bob", "moves").contains("secret"));
    for (nick, text) in [("bob", "f5"), ("ann", "exf5"), ("bob", "g7g5")] {
        room.ask(nick, text);
    }
    let board = room.ask("bob", "board");
    assert!(
        board.contains("pawn a7 b7 c7 d7 e7 g5 h7. White moved. Pawn captured on f5."),
        "{board}"
    );
    assert!(room.ask("ann", "Qh5").contains("White wins by checkmate."));

    let public = room.heard(CHANNEL);
    assert!(public.contains("[ann v bob] White moved. Pawn captured on f5."), "{public}");
    assert!(public.contains("[dot v cy] White tried a move: No."), "{public}");
    assert!(public.contains("[ann v bob] White moved. White wins by checkmate."), "{public}");
    assert!(!public.contains("Black tried") && !public.contains("played"), "{public}");
    assert!(!room.heard("ann").contains("Black tried") && !room.heard("ann").contains("g5"));
    assert_eq!(room.ask("bob", "moves"), "1. e4 f5 2. exf5 g5 3. Qh5# 1-0\n");

    room.wait(700);
    assert_eq!((room.files("json").len(), room.files("pgn").len()), (1, 1));
}

#[test]
fn a_copy_plays_a_person_through_a_restart_and_a_new_nick_and_checks_the_calls() {
    let mut room = Room::new();
    room.seek_as_copy("ann", Rules::Berkeley);
    assert!(room.ask("bob", "play").contains("against ann: berkeley rules"));
    room.copy_acts(0, "f2f3");
    room.whisper("bob", "e7-e5");
    room.restart();
    assert!(room.heard("bob").ends_with("Black played e7-e5. White to move.\n"));

    room.event(LinkEvent::Left("ann".into()));
    room.copies[0].0 = "ann_1".into();
    room.copy_acts(0, "g2g4");
    room.event(LinkEvent::Renamed { from: "bob".into(), to: "rob".into() });
    room.restart();
    room.copies[0].1.as_mut().unwrap().look_for(room.now);
    room.event(LinkEvent::Left("ann".into()));
    assert!(room.ask("rob", "Qh4").contains("Black wins by checkmate."));
    room.wait(60);
    let copy = room.copies[0].1.as_ref().unwrap();
    assert_eq!(copy.view().outcome.unwrap().winner, Some(Color::Black));
    assert!(matches!(copy.audit(), Some(Audit::Agrees(_))));
}

#[test]
fn a_copy_that_never_takes_its_seat_frees_the_other_player() {
    let mut room = Room::new();
    room.seek_as_copy("ann", Rules::Wild16);
    room.copies.clear();
    room.ask("bob", "play");
    room.wait(120);
    assert!(room.heard("bob").contains("ann has not come"));
    assert!(room.ask("bob", "play").contains("You are waiting"));
}

#[test]
fn a_try_is_answered_only_once_it_is_saved() {
    let mut room = ann_against_bob("");
    room.disk.set_full(true);
    assert_eq!(room.ask("ann", "e4"), "");
    assert!(room.ask("ann", "board").contains("I cannot save"));
    assert_eq!(room.news().matches("Cannot write").count(), 1);
    room.disk.set_full(false);
    room.wait(20);
    assert!(room.heard("bob").ends_with("White moved. Your move.\n"));
}

#[test]
fn a_flag_falls_but_not_while_the_link_is_down() {
    let mut room = ann_against_bob("2+0");
    room.ask("ann", "e4");
    room.ask("bob", "e5");
    room.event(LinkEvent::Down { reason: "Lost.".into(), retrying: true });
    room.wait(600);
    room.event(LinkEvent::Up);
    assert!(room.ask("ann", "board").contains("Your move. You have 1:40."));
    room.wait(100);
    assert!(room.heard("bob").contains("White ran out of time. Black wins on time."));
}

#[test]
fn a_flood_stays_within_the_servers_limit_and_a_try_still_gets_its_answer() {
    let mut room = ann_against_bob("");
    let start = room.sent.len();
    for round in 0..60 {
        for stranger in 0..40 {
            room.whisper(&format!("eve{stranger}"), ["help", "play", "CHESS: x", "?"][round % 4]);
        }
        room.whisper("bob", "board");
        room.whisper("cy", ["play white", "play black"][round % 2]);
        if round == 10 {
            room.whisper("ann", "e4");
        }
        room.wait(1);
    }
    assert!(room.heard("ann").contains("White played e2-e4."));
    room.wait(120);
    let sent = &room.sent[start..];
    assert!(sent.iter().all(|(_, _, text)| text.len() <= 350));
    // RFC 1459 allows five lines at once, and then one in two seconds.
    for (index, (time, ..)) in sent.iter().enumerate().skip(5) {
        assert!(*time - sent[0].0 >= Duration::from_secs(2) * (index as u32 - 4));
    }
    assert!(sent[sent.len() - 1].0 + Duration::from_secs(10) < room.now);
}

#[test]
fn each_limit_is_named() {
    let mut room = ann_against_bob("");
    assert_eq!(room.ask("zed", "play"), "Join my channel first.\n");
    assert!(room.ask("ann", "play").contains("You have a game."));
    assert!(room.ask("cy", "play CHESS: RESIGN").contains("After play you may give"));
    assert!(room.ask("cy", "e4").contains("You have no game."));
    assert!(room.ask("ann", "hello").contains("that is not a move"));
    for nick in &MEMBERS[2..8] {
        room.ask(nick, "play");
    }
    assert!(room.ask("e5", "play").contains("at most 4 games at once"));
    room.wait(600);
    assert!(room.ask("e5", "play").contains("You are waiting"));
    assert!(room.ask("ann", "e4").contains("White played e2-e4."));
}

#[test]
fn a_file_of_version_1_opens_and_a_bad_one_is_named_and_left() {
    let mut room = Room::new();
    let fixture = include_str!("../fixtures/referee-v1.json");
    let files = [
        ("K1987ABC.json", format!("\u{feff}{}", fixture.replace('\n', "\r\n"))),
        ("copy.json", fixture.to_owned()),
        ("cut.json", fixture[..100].to_owned()),
        ("later.json", r#"{"version": 2, "more": 1}"#.to_owned()),
    ];
    for (name, text) in files {
        room.disk.write(&Path::new(FOLDER).join(name), text.as_bytes()).unwrap();
    }
    room.restart();
    let news = room.news();
    for part in ["copy.json is not named", "cut.json is damaged", "later.json is from a later"] {
        assert!(news.contains(part), "{news}");
    }
    assert!(room.ask("bob", "d5").contains("Black played d7-d5. 1 pawn try for White."));
    assert_eq!(room.files("json").len(), 4);
}
