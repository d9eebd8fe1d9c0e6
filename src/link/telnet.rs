//! The telnet protocol, RFC 854. We only ever answer, so a negotiation cannot loop.

use std::{collections::BTreeSet, mem, time::Duration};

use super::{Codec, Fault, Heard, LinkEvent, Output};

const SE: u8 = 240;
const BRK: u8 = 243;
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
const IAC: u8 = 255;

/// RFC 856. We never send in binary, so that a server always knows our line ends.
const BINARY: u8 = 0;
/// RFC 857.
const ECHO: u8 = 1;
/// RFC 858.
const SUPPRESS_GO_AHEAD: u8 = 3;
/// RFC 1091.
const TERMINAL_TYPE: u8 = 24;
const IS: u8 = 0;
const SEND: u8 = 1;
/// RFC 1073.
const WINDOW_SIZE: u8 = 31;

const THEY_MAY: [u8; 3] = [BINARY, ECHO, SUPPRESS_GO_AHEAD];
const WE_WILL: [u8; 3] = [SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE];
/// A subnegotiation longer than this has lost its end, and what follows is data again.
const LONGEST_SUBNEGOTIATION: usize = 4096;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Data,
    AfterReturn,
    Command,
    Option(u8),
    Subnegotiation,
    SubnegotiationCommand,
}

#[derive(Default)]
pub struct Telnet {
    state: State,
    subnegotiation: Vec<u8>,
    ours: BTreeSet<u8>,
    theirs: BTreeSet<u8>,
    sent_return: bool,
}

impl Telnet {
    fn step(&mut self, byte: u8, data: &mut Vec<u8>, wire: &mut Vec<u8>) -> State {
        match (self.state, byte) {
            (State::Data | State::AfterReturn, IAC) => State::Command,
            (State::AfterReturn, 0) => State::Data,
            (State::Data | State::AfterReturn, _) | (State::Command, IAC) => {
                data.push(byte);
                let padded = byte == b'\r' && !self.theirs.contains(&BINARY);
                if padded { State::AfterReturn } else { State::Data }
            }
            (State::Command, WILL..=DONT) => State::Option(byte),
            (State::Command, SB) => {
                self.subnegotiation.clear();
                State::Subnegotiation
            }
            (State::Command, _) => State::Data,
            (State::Option(verb), option) => {
                self.negotiate(verb, option, wire);
                State::Data
            }
            (State::Subnegotiation, IAC) => State::SubnegotiationCommand,
            (State::SubnegotiationCommand, SE) => {
                let asked = self.subnegotiation == [TERMINAL_TYPE, SEND];
                if asked && self.ours.contains(&TERMINAL_TYPE) {
                    subnegotiate(&[&[TERMINAL_TYPE, IS], &b"ANSI"[..]].concat(), wire);
                }
                State::Data
            }
            (State::Subnegotiation | State::SubnegotiationCommand, _) => {
                self.subnegotiation.push(byte);
                let endless = self.subnegotiation.len() >= LONGEST_SUBNEGOTIATION;
                if endless { State::Data } else { State::Subnegotiation }
            }
        }
    }

    /// A request for the state that we are in already gets no answer.
    fn negotiate(&mut self, verb: u8, option: u8, wire: &mut Vec<u8>) {
        let answer = match verb {
            WILL if THEY_MAY.contains(&option) => self.theirs.insert(option).then_some(DO),
            WILL => Some(DONT),
            WONT => self.theirs.remove(&option).then_some(DONT),
            DO if WE_WILL.contains(&option) => self.ours.insert(option).then_some(WILL),
            DO => Some(WONT),
            _ => self.ours.remove(&option).then_some(WONT),
        };
        let Some(answer) = answer else { return };
        wire.extend([IAC, answer, option]);
        if (answer, option) == (WILL, WINDOW_SIZE) {
            subnegotiate(&[WINDOW_SIZE, 0, 80, 0, 24], wire);
        }
    }
}

fn subnegotiate(body: &[u8], wire: &mut Vec<u8>) {
    wire.extend([&[IAC, SB], body, &[IAC, SE]].concat());
}

impl Codec for Telnet {
    fn handle_connect(&mut self, _: Duration, out: &mut Output) {
        *self = Self::default();
        out.tell(LinkEvent::Up);
    }

    fn handle_wire(&mut self, bytes: &[u8], _: Duration, out: &mut Output) -> Result<(), Fault> {
        let mut data = Vec::new();
        for &byte in bytes {
            self.state = self.step(byte, &mut data, &mut out.wire);
        }
        out.heard.push(Heard::Bytes(data));
        Ok(())
    }

    fn handle_uart(&mut self, bytes: &[u8], out: &mut Output) {
        for &byte in bytes {
            match (mem::replace(&mut self.sent_return, byte == b'\r'), byte) {
                (_, b'\r') => out.wire.extend(b"\r\n"),
                (true, b'\n') => {}
                (_, IAC) => out.wire.extend([IAC, IAC]),
                _ => out.wire.push(byte),
            }
        }
    }

    fn handle_break(&mut self, out: &mut Output) {
        out.wire.extend([IAC, BRK]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The data and the answers that come of these pieces.
    fn receive<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> (Vec<u8>, Vec<u8>) {
        let (mut telnet, mut out) = (Telnet::default(), Output::default());
        for piece in pieces {
            telnet.handle_wire(piece, Duration::ZERO, &mut out).unwrap();
        }
        let data = out.heard.into_iter().flat_map(|heard| match heard {
            Heard::Bytes(bytes) => bytes,
            Heard::Event(event) => panic!("{event:?}"),
        });
        (data.collect(), out.wire)
    }

    #[test]
    fn commands_are_taken_out_of_the_data() {
        let wire = b"a\xff\xffb\r\0c\r\n\xff\xf1d\xff\xfa\x63x\xff\xffy\xff\xf0e";
        assert_eq!(receive([&wire[..]]), (b"a\xffb\rc\r\nde".to_vec(), vec![]));
    }

    #[test]
    fn only_a_change_or_a_refusal_is_answered() {
        let asked = [[WILL, ECHO], [WILL, ECHO], [DO, 99], [WONT, 99], [DONT, ECHO], [WONT, ECHO]];
        let wire = asked.map(|[verb, option]| [IAC, verb, option]).concat();
        assert_eq!(receive([&wire[..]]).1, [IAC, DO, ECHO, IAC, WONT, 99, IAC, DONT, ECHO]);
    }

    #[test]
    fn a_server_learns_that_we_are_an_ansi_terminal_of_80_by_24() {
        let (_, answers) = receive([&b"\xff\xfd\x18\xff\xfa\x18\x01\xff\xf0\xff\xfd\x1f"[..]]);
        let kind = b"\xff\xfb\x18\xff\xfa\x18\0ANSI\xff\xf0";
        assert_eq!(answers, [&kind[..], b"\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0"].concat());
    }

    #[test]
    fn an_endless_subnegotiation_does_not_silence_the_line() {
        let (data, _) = receive([&[IAC, SB][..], &[b'x'; LONGEST_SUBNEGOTIATION], b"hello"]);
        assert_eq!(data, b"hello");
    }

    #[test]
    fn line_ends_ff_and_breaks_go_out_in_telnet_form() {
        let (mut telnet, mut out) = (Telnet::default(), Output::default());
        telnet.handle_uart(b"a\rb\xff\r", &mut out);
        telnet.handle_uart(b"\n", &mut out);
        telnet.handle_break(&mut out);
        assert_eq!(out.wire, b"a\r\nb\xff\xff\r\n\xff\xf3");
    }

    #[test]
    fn any_split_of_any_bytes_reads_the_same() {
        let mut random = fastrand::Rng::with_seed(854);
        let alphabet = [IAC, IAC, IAC, SB, SE, WILL, WONT, DO, DONT, 0, 1, 24, 31, b'\r', b'a'];
        for _ in 0..500 {
            let wire: Vec<u8> = (0..200).filter_map(|_| random.choice(alphabet)).collect();
            assert_eq!(receive(wire.chunks(random.usize(1..9))), receive([&wire[..]]));
        }
    }
}
