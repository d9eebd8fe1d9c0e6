//! `cchess referee --connect` referees Kriegspiel in an IRC channel, by private messages.
//!
//! | Module | Its job |
//! |---|---|
//! | `channel` | Who is there, and what each message means |
//! | `request`, `wording` | What a person can type, and all that the referee says |
//! | `seeks` | Those who wait for an opponent |
//! | `game`, `games`, `store` | One game, all of them, and their files |
//! | `news` | What whoever runs the referee is told |
//! | `outbox` | The lines that wait for the flood limit |

mod channel;
mod game;
mod games;
mod news;
mod outbox;
mod request;
mod seeks;
mod store;
mod wording;

use std::{collections::VecDeque, time::Duration};

use channel::RefereedChannel;
use games::HostedGames;
pub use news::{RefereeFault, RefereeNews};
use store::GameStore;

use crate::{
    app::{Home, Incoming, core::home::FileError},
    conference::{Charset, LineAssembler},
    link::{IrcAddress, LinkEvent, same_name},
};

/// Games are called off, put to rest and saved again after a failure at least this often.
const HOUSEKEEPING: Duration = Duration::from_secs(5);

/// It is a state machine on time that is passed in. It takes what an IRC link delivers, and gives
/// the lines to send on that link.
pub struct IrcReferee {
    channel: RefereedChannel,
    wanted_nick: String,
    lines: LineAssembler,
    time: GameTime,
    /// These commands go out before any line that waits.
    commands: Vec<String>,
    news: VecDeque<RefereeNews>,
    /// A failure to save is told once, until saving works again.
    failure: Option<FileError>,
}

/// The games' time stands still while the link is down, so that no flag falls then.
#[derive(Default)]
struct GameTime {
    passed: Duration,
    /// This is the real time of that reading, if the link is up.
    read_at: Option<Duration>,
}

impl GameTime {
    fn at(&mut self, now: Duration) -> Duration {
        if let Some(read_at) = &mut self.read_at {
            self.passed += now.saturating_sub(std::mem::replace(read_at, now));
        }
        self.passed
    }
}

impl IrcReferee {
    /// Takes up the games that are kept for that channel.
    pub fn open(
        home: Home,
        address: &IrcAddress,
        nick: &str,
        seed: u64,
        calendar: fn() -> jiff::civil::DateTime,
    ) -> Result<Self, RefereeFault> {
        let store = GameStore::open(home, address, calendar)?;
        let (mut games, mut news) = (Vec::new(), VecDeque::new());
        for loaded in store.load_all()? {
            match loaded {
                Ok(game) => games.push(game),
                Err(fault) => news.push_back(RefereeNews::Fault(fault)),
            }
        }
        Ok(Self {
            channel: RefereedChannel::new(HostedGames::new(games, store), nick.to_owned(), seed),
            wanted_nick: nick.to_owned(),
            lines: LineAssembler::new(Charset::Utf8),
            time: GameTime::default(),
            commands: Vec::new(),
            news,
            failure: None,
        })
    }

    /// Fails if the link is down for good.
    pub fn handle(&mut self, now: Duration, incoming: Incoming) -> Result<(), RefereeFault> {
        let time = self.time.at(now);
        match incoming {
            Incoming::Link(event) => self.handle_event(now, event)?,
            Incoming::Bytes(bytes) => {
                for byte in bytes {
                    if let Some(line) = self.lines.push(byte) {
                        self.hear(time, &line.text);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Does what is due, and returns the lines to send now.
    pub fn advance(&mut self, now: Duration) -> Vec<String> {
        if self.time.read_at.is_none() {
            return Vec::new();
        }
        let time = self.time.at(now);
        let mut lines = std::mem::take(&mut self.commands);
        loop {
            self.save_and_tell(time);
            match self.channel.poll_line(time) {
                Some(line) => lines.push(line),
                None => return lines,
            }
        }
    }

    /// Returns when `advance` is next due, if the link is up.
    pub fn deadline(&self) -> Option<Duration> {
        let due = self.channel.deadline(self.time.passed).unwrap_or(Duration::MAX);
        Some(self.time.read_at? + due.saturating_sub(self.time.passed).min(HOUSEKEEPING))
    }

    pub fn poll_news(&mut self) -> Option<RefereeNews> {
        self.news.pop_front()
    }

    fn hear(&mut self, time: Duration, line: &str) {
        let Some((nick, text)) = line.split_once("> ") else { return };
        match text.strip_prefix("(private) ") {
            Some(text) => self.channel.hear_in_private(time, nick, text),
            None => self.channel.hear_in_public(time, nick, text),
        }
        self.save_and_tell(time);
    }

    fn handle_event(&mut self, now: Duration, event: LinkEvent) -> Result<(), RefereeFault> {
        let time = self.time.at(now);
        match event {
            LinkEvent::Up => {
                self.time.read_at = Some(now);
                self.channel.enter();
                let nick = self.channel.our_nick().to_owned();
                self.news
                    .push_back(RefereeNews::Ready { nick, games: self.channel.unfinished_games() });
            }
            LinkEvent::Down { reason, retrying: false } => return Err(RefereeFault::Link(reason)),
            LinkEvent::Down { reason, retrying: true } => {
                self.time.read_at = None;
                self.news.push_back(RefereeNews::Link(reason));
            }
            LinkEvent::Notice(text) => self.news.push_back(RefereeNews::Link(text)),
            LinkEvent::NamedUs(nick) => self.channel.set_our_nick(nick),
            LinkEvent::Present(nicks) => {
                for nick in nicks {
                    self.channel.joined(time, nick);
                }
            }
            LinkEvent::Joined(nick) => self.channel.joined(time, nick),
            // After a lost link our own ghost held the nick by which the players know us.
            LinkEvent::Left(nick) if same_name(&nick, &self.wanted_nick) => {
                self.commands.push(format!("/nick {}", self.wanted_nick));
            }
            LinkEvent::Left(nick) => self.channel.left(time, &nick),
            LinkEvent::Renamed { from, to } => {
                if let Err(error) = self.channel.renamed(time, &from, to) {
                    self.news.push_back(RefereeNews::Fault(error.into()));
                }
            }
            LinkEvent::Waiting(_) | LinkEvent::RemoteEcho(_) | LinkEvent::Channel { .. } => {}
        }
        Ok(())
    }

    fn save_and_tell(&mut self, time: Duration) {
        let failure = self.channel.advance(time).err();
        if let Some(error) = &failure
            && self.failure.is_none()
        {
            self.news.push_back(RefereeNews::Fault(error.clone().into()));
        }
        self.failure = failure;
    }
}
