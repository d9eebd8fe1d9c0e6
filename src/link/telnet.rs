//! This is the telnet protocol, RFC 854. Options are negotiated as in RFC 1143, so they cannot
//! loop.

use std::{collections::BTreeMap, mem, time::Duration};

use super::{Codec, CodecOutput, Decoded, LinkEvent, LinkFault, TerminalMode};

const SE: u8 = 240;
const BRK: u8 = 243;
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
const IAC: u8 = 255;

// These options are those of RFCs 856, 857, 858, 1091 and 1073.
const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
const TERMINAL_TYPE: u8 = 24;
const WINDOW_SIZE: u8 = 31;

const IS: u8 = 0;
const SEND: u8 = 1;
const COLUMNS: u8 = 80;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OptionState {
    Off,
    /// We have asked for it, and act as if it were on until it is refused.
    Requested,
    /// It is on because we asked, so we turn it off again.
    Granted,
    On,
    /// We have turned it off, and the acknowledgement needs no answer.
    Withdrawn,
}

/// These are the options of one direction.
struct Options {
    allowed: &'static [u8],
    /// We agree with the first of these verbs, and refuse with the second.
    verbs: [u8; 2],
    states: BTreeMap<u8, OptionState>,
}

impl Options {
    fn state(&self, option: u8) -> OptionState {
        self.states.get(&option).copied().unwrap_or(OptionState::Off)
    }

    fn is_on(&self, option: u8) -> bool {
        !matches!(self.state(option), OptionState::Off | OptionState::Withdrawn)
    }

    /// Takes the far side's word for or against an option. Only a change or a refusal is answered.
    fn handle(&mut self, option: u8, is_wanted: bool, wire: &mut Vec<u8>) {
        let [agree, refuse] = self.verbs;
        let (state, answer) = match (self.state(option), is_wanted) {
            (OptionState::Off, true) if self.allowed.contains(&option) => {
                (OptionState::On, Some(agree))
            }
            (OptionState::Off, true) => (OptionState::Off, Some(refuse)),
            (OptionState::Requested, true) => (OptionState::Granted, None),
            (state, true) => (state, None),
            (OptionState::On | OptionState::Granted, false) => (OptionState::Off, Some(refuse)),
            (_, false) => (OptionState::Off, None),
        };
        self.states.insert(option, state);
        if let Some(verb) = answer {
            wire.extend([IAC, verb, option]);
        }
    }

    /// Asks for an option, or gives back one that we asked for.
    fn request(&mut self, option: u8, is_wanted: bool, wire: &mut Vec<u8>) {
        let [agree, refuse] = self.verbs;
        let (state, verb) = match (self.state(option), is_wanted) {
            (OptionState::Off | OptionState::Withdrawn, true) => (OptionState::Requested, agree),
            (OptionState::Requested | OptionState::Granted, false) => {
                (OptionState::Withdrawn, refuse)
            }
            _ => return,
        };
        self.states.insert(option, state);
        wire.extend([IAC, verb, option]);
    }
}

pub struct Telnet {
    state: State,
    subnegotiation: Vec<u8>,
    ours: Options,
    theirs: Options,
    terminal: TerminalMode,
    sent_return: bool,
}

impl Default for Telnet {
    fn default() -> Self {
        let options = |allowed, verbs| Options { allowed, verbs, states: BTreeMap::new() };
        Self {
            state: State::Data,
            subnegotiation: Vec::new(),
            ours: options(&[BINARY, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE], [WILL, WONT]),
            theirs: options(&[BINARY, ECHO, SUPPRESS_GO_AHEAD], [DO, DONT]),
            terminal: TerminalMode::default(),
            sent_return: false,
        }
    }
}

impl Telnet {
    /// Makes the server's end, which asks for each key as it is typed and does the echoing.
    pub fn server(wire: &mut Vec<u8>) -> Self {
        let mut telnet = Self::default();
        telnet.ours.allowed = &[BINARY, ECHO, SUPPRESS_GO_AHEAD];
        telnet.theirs.allowed = &[BINARY, SUPPRESS_GO_AHEAD];
        telnet.ours.request(ECHO, true, wire);
        telnet.ours.request(SUPPRESS_GO_AHEAD, true, wire);
        telnet
    }

    fn receive(&mut self, byte: u8, out: &mut CodecOutput) -> State {
        match (self.state, byte) {
            (State::Data | State::AfterReturn, IAC) => State::Command,
            (State::AfterReturn, 0) => State::Data,
            (State::Data | State::AfterReturn, _) | (State::Command, IAC) => {
                match out.heard.last_mut() {
                    Some(Decoded::Bytes(data)) => data.push(byte),
                    _ => out.heard.push(Decoded::Bytes(vec![byte])),
                }
                let may_be_padded = byte == b'\r' && !self.theirs.is_on(BINARY);
                if may_be_padded { State::AfterReturn } else { State::Data }
            }
            (State::Command, WILL..=DONT) => State::Option(byte),
            (State::Command, SB) => {
                self.subnegotiation.clear();
                State::Subnegotiation
            }
            (State::Command, _) => State::Data,
            (State::Option(verb), option) => {
                self.negotiate(verb, option, out);
                State::Data
            }
            (State::Subnegotiation, IAC) => State::SubnegotiationCommand,
            (State::SubnegotiationCommand, SE) => {
                if self.subnegotiation == [TERMINAL_TYPE, SEND] && self.ours.is_on(TERMINAL_TYPE) {
                    subnegotiate(&[&[TERMINAL_TYPE, IS], &b"ANSI"[..]].concat(), &mut out.wire);
                }
                State::Data
            }
            (State::Subnegotiation | State::SubnegotiationCommand, _) => {
                self.subnegotiation.push(byte);
                let is_endless = self.subnegotiation.len() >= LONGEST_SUBNEGOTIATION;
                if is_endless { State::Data } else { State::Subnegotiation }
            }
        }
    }

    fn negotiate(&mut self, verb: u8, option: u8, out: &mut CodecOutput) {
        let had_window_size = self.ours.is_on(WINDOW_SIZE);
        match verb {
            WILL | WONT => self.theirs.handle(option, verb == WILL, &mut out.wire),
            _ => self.ours.handle(option, verb == DO, &mut out.wire),
        }
        if matches!((verb, option), (WILL | WONT, ECHO)) {
            out.tell(LinkEvent::RemoteEcho(verb == WILL));
        }
        if !had_window_size {
            self.tell_window_size(&mut out.wire);
        }
    }

    fn tell_window_size(&self, wire: &mut Vec<u8>) {
        if self.ours.is_on(WINDOW_SIZE) {
            subnegotiate(&[WINDOW_SIZE, 0, COLUMNS, 0, self.terminal.rows], wire);
        }
    }
}

fn subnegotiate(body: &[u8], wire: &mut Vec<u8>) {
    wire.extend([&[IAC, SB], body, &[IAC, SE]].concat());
}

impl Codec for Telnet {
    fn handle_connect(&mut self, _: Duration, out: &mut CodecOutput) {
        *self = Self::default();
        out.tell(LinkEvent::Up);
    }

    fn handle_wire(
        &mut self,
        bytes: &[u8],
        _: Duration,
        out: &mut CodecOutput,
    ) -> Result<(), LinkFault> {
        for &byte in bytes {
            self.state = self.receive(byte, out);
        }
        Ok(())
    }

    fn handle_uart(&mut self, bytes: &[u8], out: &mut CodecOutput) {
        for &byte in bytes {
            let follows_return = mem::replace(&mut self.sent_return, byte == b'\r');
            match byte {
                IAC => out.wire.extend([IAC, IAC]),
                _ if self.ours.is_on(BINARY) => out.wire.push(byte),
                // The server has refused binary mode, and takes the NUL out again.
                b'\r' if self.terminal.is_transferring => out.wire.extend(b"\r\0"),
                b'\r' => out.wire.extend(b"\r\n"),
                b'\n' if follows_return && !self.terminal.is_transferring => {}
                _ => out.wire.push(byte),
            }
        }
    }

    fn handle_break(&mut self, out: &mut CodecOutput) {
        out.wire.extend([IAC, BRK]);
    }

    fn handle_terminal(&mut self, mode: TerminalMode, out: &mut CodecOutput) {
        let before = mem::replace(&mut self.terminal, mode);
        if mode.rows != before.rows {
            self.tell_window_size(&mut out.wire);
        }
        if mode.is_transferring != before.is_transferring {
            self.ours.request(BINARY, mode.is_transferring, &mut out.wire);
            self.theirs.request(BINARY, mode.is_transferring, &mut out.wire);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the data and the answers that come of these pieces.
    fn receive<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> (Vec<u8>, Vec<u8>) {
        let (mut telnet, mut out) = (Telnet::default(), CodecOutput::default());
        for piece in pieces {
            telnet.handle_wire(piece, Duration::ZERO, &mut out).unwrap();
        }
        let data = out.heard.into_iter().flat_map(|heard| match heard {
            Decoded::Bytes(bytes) => bytes,
            Decoded::Event(_) => Vec::new(),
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
    fn a_server_learns_of_each_change_of_size() {
        let (mut telnet, mut out) = (Telnet::default(), CodecOutput::default());
        telnet.handle_terminal(TerminalMode { rows: 42, is_transferring: false }, &mut out);
        telnet.handle_wire(&[IAC, DO, WINDOW_SIZE], Duration::ZERO, &mut out).unwrap();
        for _ in 0..2 {
            telnet.handle_terminal(TerminalMode { rows: 25, is_transferring: false }, &mut out);
        }
        let size = |rows| [IAC, SB, WINDOW_SIZE, 0, 80, 0, rows, IAC, SE];
        assert_eq!(out.wire, [&[IAC, WILL, WINDOW_SIZE][..], &size(42), &size(25)].concat());
    }

    #[test]
    fn the_servers_word_on_echo_is_passed_on_in_its_place() {
        let (mut telnet, mut out) = (Telnet::default(), CodecOutput::default());
        let wire = [IAC, WILL, ECHO, b'a', IAC, WONT, ECHO];
        telnet.handle_wire(&wire, Duration::ZERO, &mut out).unwrap();
        let echo = |echoes| Decoded::Event(LinkEvent::RemoteEcho(echoes));
        assert_eq!(out.heard, [echo(true), Decoded::Bytes(b"a".into()), echo(false)]);
    }

    #[test]
    fn in_binary_mode_only_ff_is_changed() {
        let (mut telnet, mut out) = (Telnet::default(), CodecOutput::default());
        telnet.handle_wire(b"\xff\xfd\0\xff\xfb\0\r\0", Duration::ZERO, &mut out).unwrap();
        telnet.handle_uart(b"\r\n\r\xff", &mut out);
        assert_eq!(out.wire, b"\xff\xfb\0\xff\xfd\0\r\n\r\xff\xff");
        assert_eq!(out.heard, [Decoded::Bytes(b"\r\0".into())]);
    }

    #[test]
    fn a_transfer_borrows_binary_mode_or_else_pads_its_returns() {
        for (answers, sent) in
            [([DO, WILL], &b"\r\n\xff\xfc\0\xff\xfe\0\r\n"[..]), ([DONT, WONT], b"\r\0\n\r\n")]
        {
            let (mut telnet, mut out) = (Telnet::default(), CodecOutput::default());
            telnet.handle_terminal(TerminalMode { rows: 24, is_transferring: true }, &mut out);
            assert_eq!(mem::take(&mut out.wire), [IAC, WILL, BINARY, IAC, DO, BINARY]);
            let answers = answers.map(|verb| [IAC, verb, BINARY]).concat();
            telnet.handle_wire(&answers, Duration::ZERO, &mut out).unwrap();
            telnet.handle_uart(b"\r\n", &mut out);
            telnet.handle_terminal(TerminalMode::default(), &mut out);
            telnet.handle_wire(b"\xff\xfe\0\xff\xfc\0", Duration::ZERO, &mut out).unwrap();
            telnet.handle_uart(b"\r", &mut out);
            assert_eq!(out.wire, sent);
        }
    }

    #[test]
    fn an_endless_subnegotiation_does_not_silence_the_line() {
        let (data, _) = receive([&[IAC, SB][..], &[b'x'; LONGEST_SUBNEGOTIATION], b"hello"]);
        assert_eq!(data, b"hello");
    }

    #[test]
    fn line_ends_ff_and_breaks_go_out_in_telnet_form() {
        let (mut telnet, mut out) = (Telnet::default(), CodecOutput::default());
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
