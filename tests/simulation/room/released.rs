//! Simulates evenings whose old copies run the code of release 9743d35.
//!
//! `scripts/rooms-with-release` builds this file beside that release's `chess`, `conference`, `link`
//! and `play`, which are then the modules of this crate. It has the shape of `this_build.rs`, but
//! every type that it joins is the release's own, so the two cannot share their code.

#![allow(dead_code, unused_imports)]

mod chess;
mod conference;
mod link;
mod play;
#[path = "../../tests/simulation/room/mod.rs"]
mod room;

use std::{collections::BTreeMap, mem, process::ExitCode, time::Duration};

use cchess::internals::{chess as new_chess, play as new};
use conference::{Charset, LineAssembler, LineKind, Peer};
use link::{Address, Codec, Heard, Irc, LinkEvent};
use play::{Action, Config, Output, Phase, QuestionKind, Setup, Snapshot, Table};
use room::program::{News, Program, Save};

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let (rooms, first) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(0));
    let tally =
        room::simulate_evenings(first..first + rooms, || Box::new(Release::new("nobody", 0)));
    println!("{} evenings with the release\n{tally}", tally.rooms);
    ExitCode::from(u8::from(!tally.faults.is_empty()))
}

struct Release {
    disk: BTreeMap<String, Snapshot>,
    table: Table,
    irc: Irc,
    link: link::Output,
    assembler: LineAssembler,
    is_up: bool,
    news: Vec<News>,
}

impl Release {
    fn new(nick: &str, seed: u64) -> Self {
        let mut table =
            Table::new(Config { id: nick.to_owned(), classic: false, auto_await: true, seed });
        table.set_line(LineKind::Conference, Charset::Utf8, Duration::from_micros(87));
        let Ok(Address::Irc(address)) = Address::connect("irc://127.0.0.1/club") else { panic!() };
        Self {
            disk: BTreeMap::new(),
            table,
            irc: Irc::new(address, nick).unwrap(),
            link: link::Output::default(),
            assembler: LineAssembler::new(Charset::Utf8),
            is_up: false,
            news: Vec::new(),
        }
    }

    fn pass_on(&mut self, now: Duration, heard: Heard) {
        let table = &mut self.table;
        match heard {
            Heard::Bytes(bytes) => {
                for line in bytes.into_iter().filter_map(|byte| self.assembler.push(byte)) {
                    table.hear(now, &line);
                }
            }
            Heard::Event(LinkEvent::Up) => {
                self.is_up = true;
                table.line_up(now);
            }
            Heard::Event(LinkEvent::Joined(id)) => table.peer_joined(now, &id),
            Heard::Event(LinkEvent::Left(id)) => table.peer_left(now, &id),
            Heard::Event(LinkEvent::Renamed { from, to }) => table.peer_renamed(now, &from, &to),
            Heard::Event(_) => {}
        }
    }

    fn carry_out(&mut self, now: Duration) {
        while let Some(output) = self.table.poll() {
            match output {
                Output::Save(snapshot) => {
                    self.news.push(News::Saved(save_of(&snapshot)));
                    self.disk.insert(snapshot.id(), *snapshot);
                }
                Output::Wanted(id) => self.table.recall(now, &id, self.disk.get(&id).cloned()),
                Output::Send(line) => {
                    self.irc.handle_uart(&Charset::Utf8.encode_line(&line), &mut self.link);
                }
                Output::Notice(words) if words.starts_with("Game on") => {
                    let (_, opponent) = words.split_once(" against ").expect("it names them");
                    self.news.push(News::GameOn(opponent.to_owned()));
                }
                _ => {}
            }
        }
    }
}

impl Program for Release {
    fn launch(&mut self, now: Duration, nick: &str, seed: u64) {
        *self = Self { disk: mem::take(&mut self.disk), ..Self::new(nick, seed) };
        self.irc.handle_connect(now, &mut self.link);
        if let Some(game) = self.disk.values().find(|game| game.is_unfinished()) {
            self.table.ask_to_resume(now, game.clone());
        }
    }

    fn advance(&mut self, now: Duration, lines: Vec<String>) -> Vec<u8> {
        for line in lines {
            self.irc.handle_wire(format!("{line}\r\n").as_bytes(), now, &mut self.link).unwrap();
        }
        for heard in mem::take(&mut self.link.heard) {
            self.pass_on(now, heard);
            self.carry_out(now);
        }
        if self.table.deadline().is_some_and(|deadline| deadline <= now) {
            self.table.advance(now);
        }
        self.carry_out(now);
        self.irc.handle_time(now, true, &mut self.link).unwrap();
        mem::take(&mut self.link.wire)
    }

    fn close(&mut self, now: Duration) -> Vec<u8> {
        self.is_up = false;
        self.table.close(now);
        self.carry_out(now);
        self.irc.handle_time(now, true, &mut self.link).unwrap();
        self.irc.handle_close(&mut self.link);
        mem::take(&mut self.link.wire)
    }

    fn take_news(&mut self) -> Vec<News> {
        mem::take(&mut self.news)
    }

    fn phase(&self) -> Option<new::Phase> {
        self.is_up.then(|| match self.table.phase() {
            Phase::Idle => new::Phase::Idle,
            Phase::Awaiting => new::Phase::Awaiting,
            Phase::Starting => new::Phase::Starting,
            Phase::OurTurn => new::Phase::OurTurn,
            Phase::TheirTurn => new::Phase::TheirTurn,
            Phase::Over => new::Phase::Over,
        })
    }

    fn question(&self) -> Option<(new::QuestionKind, String)> {
        let question = self.table.question()?;
        let kind = match question.kind {
            QuestionKind::Game => new::QuestionKind::Game,
            QuestionKind::NewId => new::QuestionKind::NewId,
            _ => new::QuestionKind::Other,
        };
        Some((kind, question.text))
    }

    fn players(&self) -> Vec<new::Player> {
        self.table.speakers().map(new::Player::named).collect()
    }

    fn board(&self) -> (usize, Vec<new_chess::Move>) {
        let game = self.table.game();
        (game.plies().len(), game.position().legal_moves().into_iter().map(new_move).collect())
    }

    fn answer(&mut self, now: Duration, yes: bool) {
        self.table.answer(now, yes);
    }

    fn say(&mut self, now: Duration, text: &str) {
        self.table.say(now, text);
    }

    fn act(&mut self, now: Duration, action: new::Action) {
        let action = match action {
            new::Action::Move(mv) => Action::Move(mv.to_string().parse().expect("a move")),
            new::Action::Takeback(plies) => Action::Takeback(plies),
            new::Action::OfferDraw => Action::OfferDraw,
            new::Action::Resign => Action::Resign,
            other => panic!("nobody in the room does {other:?}"),
        };
        let _ = self.table.act(now, self.table.color(), action);
    }

    fn request(&mut self, now: Duration, request: new::Request) -> bool {
        match request {
            new::Request::Start(peer, setup) => {
                let clock = setup.clock.and_then(|clock| clock.to_string().parse().ok());
                let setup = Setup { color: setup.color, clock, ..Setup::default() };
                self.table.start(now, Peer::named(peer.name()), setup).is_ok()
            }
            new::Request::Await(_) => self.table.await_opponent(now, Peer::Anyone).is_ok(),
            new::Request::Cancel => {
                self.table.cancel(now);
                true
            }
            _ => false,
        }
    }
}

fn new_move(mv: chess::Move) -> new_chess::Move {
    mv.to_string().parse().expect("a move")
}

fn save_of(snapshot: &Snapshot) -> Save {
    Save {
        history: (snapshot.id()[..8].to_owned(), snapshot.game.moves().map(new_move).collect()),
        opponent: snapshot.opponent_name().to_owned(),
        is_our_turn: snapshot.game.position().turn() == snapshot.color(),
        is_checked: snapshot.is_checked(),
        result: (!snapshot.is_unfinished())
            .then(|| format!("{:?}", snapshot.outcome().map(|outcome| outcome.winner))),
    }
}
