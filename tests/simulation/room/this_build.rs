//! This build's games and IRC client are joined here as the core joins them.

use std::{collections::BTreeMap, mem, time::Duration};

use cchess::internals::{
    chess::Move,
    conference::{Charset, Line, LineAssembler, LineKind, Peer, Speaker},
    link::{Address, Codec, CodecOutput, Decoded, Irc, LinkEvent},
    play::{
        Action, Games, GamesConfig, Listing, Output, PeerNotice, Phase, PlayNotice, Player,
        QuestionKind, Request, Setup, Snapshot, Venue,
    },
};

use super::program::{History, News, Program, Save};

pub struct ThisBuild {
    /// It stands in for the release, by being kept from finding out that it is in a room.
    acts_old: bool,
    disk: BTreeMap<String, Snapshot>,
    games: Games,
    irc: Irc,
    link: CodecOutput,
    assembler: LineAssembler,
    is_up: bool,
    news: Vec<News>,
}

pub fn current() -> Box<dyn Program> {
    Box::new(ThisBuild::new("nobody", false, 0))
}

pub fn stand_in() -> Box<dyn Program> {
    Box::new(ThisBuild::new("nobody", true, 0))
}

impl ThisBuild {
    fn new(nick: &str, acts_old: bool, seed: u64) -> Self {
        let mut games =
            Games::new(GamesConfig { id: nick.to_owned(), classic: false, auto_await: true, seed });
        games.set_line(LineKind::Conference, Charset::Utf8, Duration::from_micros(87));
        if acts_old {
            // A copy that has never offered a game takes others' play as the sign of a room.
            games.start(Duration::ZERO, Peer::named("no one"), Setup::default()).unwrap();
            games.cancel(Duration::ZERO);
        }
        let Ok(Address::Irc(address)) = Address::connect("irc://127.0.0.1/club") else { panic!() };
        Self {
            acts_old,
            disk: BTreeMap::new(),
            games,
            irc: Irc::new(address, nick).unwrap(),
            link: CodecOutput::default(),
            assembler: LineAssembler::new(Charset::Utf8),
            is_up: false,
            news: Vec::new(),
        }
    }

    fn pass_on(&mut self, now: Duration, heard: Decoded) {
        let games = &mut self.games;
        match heard {
            Decoded::Bytes(bytes) => {
                for byte in bytes {
                    if let Some(line) = self.assembler.push(byte) {
                        self.hear(now, line);
                    }
                }
            }
            Decoded::Event(LinkEvent::Channel { name, topic }) if !self.acts_old => {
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

    /// To the release, the room's own lines, private lines, and a bystander's HELLO or WAITING are
    /// no more than signs of life. So it takes up any NEW from someone who is welcome.
    fn hear(&mut self, now: Duration, mut line: Line) {
        if self.acts_old {
            let (speaker, said) = Speaker::split(&line.text).expect("IRC names every speaker");
            let is_bystander = !self.games.opponent().is_some_and(|peer| peer.names(&speaker));
            let is_call = said.starts_with("CHESS: HELLO") || said == "CHESS: WAITING";
            if is_rooms_own(said) || said.starts_with("(private)") || (is_call && is_bystander) {
                line.text = format!("{}> noise", speaker.name());
            }
        }
        self.games.hear(now, &line);
    }

    fn carry_out(&mut self, now: Duration) {
        while let Some(output) = self.games.poll() {
            match output {
                Output::Save(snapshot) => {
                    self.news.push(News::Saved(save_of(&snapshot)));
                    self.disk.insert(snapshot.id(), *snapshot);
                }
                Output::Wanted(id) => self.games.recall(now, &id, self.disk.get(&id).cloned()),
                Output::Send(line) if !(self.acts_old && is_rooms_own(&line)) => {
                    self.irc.handle_uart(&Charset::Utf8.encode_line(&line), &mut self.link);
                }
                Output::Notice(PlayNotice::GameOn { opponent, .. }) => {
                    self.news.push(News::GameOn(opponent));
                }
                Output::Notice(PlayNotice::Peer(PeerNotice::BoardsDiffer)) => {
                    self.news.push(News::BoardsDiffer);
                }
                Output::Notice(PlayNotice::Watching(_)) => self.news.push(News::Watching),
                _ => {}
            }
        }
    }
}

impl Program for ThisBuild {
    fn launch(&mut self, now: Duration, nick: &str, seed: u64) {
        *self = Self { disk: mem::take(&mut self.disk), ..Self::new(nick, self.acts_old, seed) };
        self.irc.handle_connect(now, &mut self.link);
        if let Some(game) = self.disk.values().find(|game| game.is_unfinished()) {
            self.games.ask_to_resume(now, game.clone());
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
        if self.games.deadline().is_some_and(|deadline| deadline <= now) {
            self.games.advance(now);
        }
        self.carry_out(now);
        self.irc.handle_time(now, true, &mut self.link).unwrap();
        mem::take(&mut self.link.wire)
    }

    fn close(&mut self, now: Duration) -> Vec<u8> {
        self.is_up = false;
        self.games.close(now);
        self.carry_out(now);
        self.irc.handle_close(&mut self.link);
        mem::take(&mut self.link.wire)
    }

    fn take_news(&mut self) -> Vec<News> {
        mem::take(&mut self.news)
    }

    fn phase(&self) -> Option<Phase> {
        self.is_up.then(|| self.games.phase())
    }

    fn question(&self) -> Option<(QuestionKind, String)> {
        self.games.question().map(|question| (question.kind, question.to_string()))
    }

    fn players(&self) -> Vec<Player> {
        self.games.lobby().players
    }

    fn board(&self) -> (usize, Vec<Move>) {
        let game = self.games.game();
        (game.plies().len(), game.position().legal_moves())
    }

    fn answer(&mut self, now: Duration, yes: bool) {
        self.games.answer(now, yes);
    }

    fn say(&mut self, now: Duration, text: &str) {
        self.games.say(now, text);
    }

    fn act(&mut self, now: Duration, action: Action) {
        let _ = self.games.act(now, self.games.color(), action);
    }

    fn request(&mut self, now: Duration, request: Request) -> bool {
        self.games.request(now, request).is_ok()
    }

    fn listed_games(&self) -> usize {
        let entries = self.games.lobby().entries;
        entries.iter().filter(|entry| matches!(entry.listing, Listing::Game(_))).count()
    }

    fn watched(&self) -> Option<History> {
        let game = self.games.shown()?;
        let history = || (game.key().as_str()[..8].to_owned(), game.game().moves().collect());
        (self.games.phase() == Phase::Watching).then(history)
    }
}

fn save_of(snapshot: &Snapshot) -> Save {
    Save {
        history: (snapshot.id()[..8].to_owned(), snapshot.game.moves().collect()),
        opponent: snapshot.opponent_name().to_owned(),
        is_our_turn: snapshot.game.position().turn() == snapshot.color(),
        is_checked: snapshot.is_checked(),
        result: (!snapshot.is_unfinished())
            .then(|| format!("{:?}", snapshot.outcome().map(|outcome| outcome.winner))),
    }
}

fn is_rooms_own(line: &str) -> bool {
    let words = ["CHESS: WHO ", "CHESS: HERE ", "CHESS: ASK ", "CHESS: SHOW ", " __ "];
    words.iter().any(|word| line.contains(word))
}
