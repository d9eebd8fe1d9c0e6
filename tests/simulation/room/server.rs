//! An IRC server with one channel, and the flood rules of ircu or of solanum.

use std::{collections::VecDeque, time::Duration};

pub const CHANNEL: &str = "#club";
/// ircu reads a client's next message only while it is less than this far ahead.
const IRCU_CREDIT: Duration = Duration::from_secs(10);
const IRCU_RECEIVE_QUEUE: usize = 1024;
/// On solanum all unvoiced users share this many messages, of which one comes back each second.
const SOLANUM_MESSAGES: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Ircu,
    Solanum,
}

#[derive(Default)]
struct Client {
    nick: String,
    is_in_channel: bool,
    unread: VecDeque<String>,
    since: Duration,
    outgoing: Vec<String>,
}

pub struct Server {
    rules: Rules,
    clients: Vec<Client>,
    channel_paid_until: Duration,
    pub dropped: u64,
    /// These are all the messages, for showing a fault.
    pub trace: Vec<String>,
}

/// The client has sent more than the server will hold.
pub struct ExcessFlood;

impl Server {
    pub fn new(rules: Rules, clients: usize) -> Self {
        let clients = (0..clients).map(|_| Client::default()).collect();
        Self { rules, clients, channel_paid_until: Duration::ZERO, dropped: 0, trace: Vec::new() }
    }

    pub fn receive(&mut self, from: usize, wire: &[u8]) -> Result<(), ExcessFlood> {
        let unread = &mut self.clients[from].unread;
        unread.extend(String::from_utf8_lossy(wire).lines().map(str::to_owned));
        let bytes: usize = unread.iter().map(|line| line.len() + 2).sum();
        if bytes > IRCU_RECEIVE_QUEUE { Err(ExcessFlood) } else { Ok(()) }
    }

    pub fn throw_off(&mut self, now: Duration, client: usize) {
        self.obey(now, client, "QUIT :Excess Flood");
    }

    pub fn take_outgoing(&mut self, to: usize) -> Vec<String> {
        std::mem::take(&mut self.clients[to].outgoing)
    }

    pub fn is_connected(&self, client: usize) -> bool {
        !self.clients[client].nick.is_empty() || !self.clients[client].unread.is_empty()
    }

    pub fn advance(&mut self, now: Duration) {
        for from in 0..self.clients.len() {
            while self.rules == Rules::Solanum || self.clients[from].since < now + IRCU_CREDIT {
                let client = &mut self.clients[from];
                let Some(line) = client.unread.pop_front() else { break };
                // Registration is not charged.
                if client.is_in_channel {
                    client.since =
                        client.since.max(now) + Duration::from_secs(2 + line.len() as u64 / 120);
                }
                self.obey(now, from, &line);
            }
        }
    }

    fn obey(&mut self, now: Duration, from: usize, line: &str) {
        let nick = self.clients[from].nick.clone();
        let relayed = format!(":{nick}!u@h {line}");
        self.trace.push(format!("{now:.1?} {nick} {line}"));
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["NICK", new] => {
                if self.clients[from].is_in_channel {
                    self.tell_channel(None, &relayed);
                }
                new.clone_into(&mut self.clients[from].nick);
            }
            ["USER", ..] => self.clients[from].outgoing.push(format!(":s.x 001 {nick} :Welcome")),
            ["PING", ..] => self.clients[from].outgoing.push(":s.x PONG s.x".to_owned()),
            ["JOIN", CHANNEL] => {
                self.clients[from].is_in_channel = true;
                self.tell_channel(None, &relayed);
                let present = self.clients.iter().filter(|client| client.is_in_channel);
                let names =
                    present.map(|client| client.nick.as_str()).collect::<Vec<_>>().join(" ");
                self.clients[from].outgoing.push(format!(":s.x 353 {nick} = {CHANNEL} :{names}"));
            }
            ["QUIT", ..] => {
                self.clients[from] = Client::default();
                self.tell_channel(None, &relayed);
            }
            ["PRIVMSG", CHANNEL, ..] if self.is_throttled(now) => {
                self.dropped += 1;
                self.clients[from]
                    .outgoing
                    .push(format!(":s.x NOTICE {nick} :*** Message throttled"));
            }
            ["PRIVMSG", CHANNEL, ..] => self.tell_channel(Some(from), &relayed),
            ["PRIVMSG", to, ..] => {
                if let Some(client) = self.clients.iter_mut().find(|client| client.nick == to) {
                    client.outgoing.push(relayed);
                }
            }
            _ => {}
        }
    }

    fn is_throttled(&mut self, now: Duration) -> bool {
        let paid_until = self.channel_paid_until.max(now) + Duration::from_secs(1);
        if self.rules == Rules::Solanum
            && paid_until > now + Duration::from_secs(1) * SOLANUM_MESSAGES
        {
            return true;
        }
        self.channel_paid_until = paid_until;
        false
    }

    fn tell_channel(&mut self, except: Option<usize>, line: &str) {
        for (index, client) in self.clients.iter_mut().enumerate() {
            if client.is_in_channel && Some(index) != except {
                client.outgoing.push(line.to_owned());
            }
        }
    }
}
