//! One running copy: the games and the IRC client, joined as the core joins them.

use std::{collections::BTreeMap, time::Duration};

use cchess::internals::{
    conference::{Charset, LineAssembler, LineKind},
    link::{self, Address, Codec, Decoded, Irc, LinkEvent},
    play::{Games, GamesConfig, Output, PlayNotice, Snapshot, Venue},
};

pub type Disk = BTreeMap<String, Snapshot>;

pub struct Program {
    pub games: Games,
    /// An old copy stands for the release: the room's lines neither reach it nor come from it.
    is_old: bool,
    irc: Irc,
    link: link::CodecOutput,
    assembler: LineAssembler,
    pub is_up: bool,
    pub notices: Vec<PlayNotice>,
    pub saves: Vec<Snapshot>,
}

impl Program {
    pub fn new(now: Duration, nick: &str, is_old: bool, seed: u64) -> Self {
        let mut games =
            Games::new(GamesConfig { id: nick.to_owned(), classic: false, auto_await: true, seed });
        games.set_line(LineKind::Conference, Charset::Utf8, Duration::from_micros(87));
        let Ok(Address::Irc(address)) = Address::connect("irc://127.0.0.1/club") else { panic!() };
        let (mut irc, mut link) = (Irc::new(address, nick).unwrap(), link::CodecOutput::default());
        irc.handle_connect(now, &mut link);
        let (assembler, notices, saves) =
            (LineAssembler::new(Charset::Utf8), Vec::new(), Vec::new());
        Self { games, is_old, irc, link, assembler, is_up: false, notices, saves }
    }

    /// Takes the server's lines, and gives the bytes for it.
    pub fn advance(&mut self, now: Duration, lines: Vec<String>, disk: &mut Disk) -> Vec<u8> {
        for line in lines {
            self.irc.handle_wire(format!("{line}\r\n").as_bytes(), now, &mut self.link).unwrap();
        }
        for heard in std::mem::take(&mut self.link.heard) {
            self.pass_on(now, heard);
            self.carry_out(now, disk);
        }
        if self.games.deadline().is_some_and(|deadline| deadline <= now) {
            self.games.advance(now);
        }
        self.carry_out(now, disk);
        self.irc.handle_time(now, true, &mut self.link).unwrap();
        std::mem::take(&mut self.link.wire)
    }

    pub fn close(&mut self, now: Duration, disk: &mut Disk) -> Vec<u8> {
        self.games.close(now);
        self.carry_out(now, disk);
        self.irc.handle_close(&mut self.link);
        std::mem::take(&mut self.link.wire)
    }

    fn pass_on(&mut self, now: Duration, heard: Decoded) {
        let games = &mut self.games;
        match heard {
            Decoded::Bytes(bytes) => {
                for line in bytes.into_iter().filter_map(|byte| self.assembler.push(byte)) {
                    if !(self.is_old
                        && (is_rooms_own(&line.text) || line.text.contains("(private)")))
                    {
                        games.hear(now, &line);
                    }
                }
            }
            Decoded::Event(LinkEvent::Channel { name, topic }) if !self.is_old => {
                games.set_venue(now, Venue::Channel { name, topic });
            }
            Decoded::Event(LinkEvent::Up) => {
                self.is_up = true;
                games.line_up(now);
            }
            Decoded::Event(LinkEvent::NamedUs(id)) => games.set_id(&id),
            Decoded::Event(LinkEvent::Present(ids)) => games.peers_present(now, &ids),
            Decoded::Event(LinkEvent::Joined(id)) => games.peer_joined(now, &id),
            Decoded::Event(LinkEvent::Left(id)) => games.peer_left(now, &id),
            Decoded::Event(LinkEvent::Renamed { from, to }) => games.peer_renamed(now, &from, &to),
            Decoded::Event(_) => {}
        }
    }

    fn carry_out(&mut self, now: Duration, disk: &mut Disk) {
        while let Some(output) = self.games.poll() {
            match output {
                Output::Save(snapshot) => {
                    self.saves.push((*snapshot).clone());
                    disk.insert(snapshot.id(), *snapshot);
                }
                Output::Wanted(id) => self.games.recall(now, &id, disk.get(&id).cloned()),
                Output::Send(line) if !(self.is_old && is_rooms_own(&line)) => {
                    self.irc.handle_uart(&Charset::Utf8.encode_line(&line), &mut self.link);
                }
                Output::Notice(notice) => self.notices.push(notice),
                _ => {}
            }
        }
    }
}

fn is_rooms_own(line: &str) -> bool {
    let words = ["CHESS: WHO ", "CHESS: HERE ", "CHESS: ASK ", "CHESS: SHOW ", " __ "];
    words.iter().any(|word| line.contains(word))
}
