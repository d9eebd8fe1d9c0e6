//! Whole machines in one channel, which passes on their lines as the IRC link would.

use std::{mem, time::Duration};

use cchess::internals::{
    app::{Config, Incoming, LineWords},
    link::{Address, LinkEvent},
    machine::HostEvent,
};

use super::Rig;

#[derive(Default)]
pub struct Channel {
    members: Vec<Member>,
}

struct Member {
    nick: String,
    rig: Rig,
}

impl Channel {
    /// Change its fields, and pass it to `join`.
    pub fn config(nick: &str) -> Config {
        let address = Address::connect("irc://127.0.0.1/club").ok();
        Config { line: Some(LineWords { address, ..LineWords::default() }), ..Rig::config(nick) }
    }

    /// Five seconds pass after the join.
    pub fn join(&mut self, config: Config) {
        let nick = config.id.clone().unwrap();
        let tell = |rig: &mut Rig, event| rig.handle(HostEvent::Line(Incoming::Link(event)));
        let mut rig = Rig::new(config);
        let topic = Some("Club night: blitz from eight".to_owned());
        tell(&mut rig, LinkEvent::Channel { name: "#club".to_owned(), topic });
        tell(&mut rig, LinkEvent::Present(self.members.iter().map(|it| it.nick.clone()).collect()));
        for member in &mut self.members {
            tell(&mut member.rig, LinkEvent::Joined(nick.clone()));
        }
        self.members.push(Member { nick, rig });
        self.pass(5);
    }

    pub fn rig(&mut self, nick: &str) -> &mut Rig {
        &mut self.members.iter_mut().find(|member| member.nick == nick).unwrap().rig
    }

    /// They type a line, and a second passes.
    pub fn enter(&mut self, nick: &str, line: &str) {
        self.rig(nick).run(&format!("enter {line}"));
        self.pass(1);
    }

    pub fn pass(&mut self, seconds: u32) {
        for _ in 0..4 * seconds {
            for index in 0..self.members.len() {
                let Member { nick, rig } = &mut self.members[index];
                rig.pass(Duration::from_millis(250));
                let whole = rig.sent.iter().rposition(|byte| *byte == b'\r').map_or(0, |at| at + 1);
                let unfinished = rig.sent.split_off(whole);
                let sent = String::from_utf8(mem::replace(&mut rig.sent, unfinished)).unwrap();
                let from = nick.clone();
                for line in sent.split_terminator('\r') {
                    self.relay(&from, line);
                }
            }
        }
    }

    fn relay(&mut self, from: &str, line: &str) {
        let private = line.strip_prefix("/msg ").and_then(|rest| rest.split_once(' '));
        for Member { nick, rig } in &mut self.members {
            let heard = match private {
                Some((to, text)) if to == nick => format!("{from}> (private) {text}\r\n"),
                None if from != nick => format!("{from}> {line}\r\n"),
                _ => continue,
            };
            rig.handle(HostEvent::Line(Incoming::Bytes(heard.into_bytes())));
        }
    }
}
