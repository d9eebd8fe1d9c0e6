//! A guest's terminal, which is the independent emulator `vt100`, on a cable to a whole machine.

use std::{mem, time::Duration};

use cchess::internals::app::Config;

use crate::support::Rig;

/// These are a terminal's answers to the probe.
pub const ANSI: &[u8] = b"\x1B[1;1R";
pub const VT100: &[u8] = b"\x1B[?1;2c\x1B[1;1R";
pub const WITH_PARITY: &[u8] = b"\x1B\xDB\xB1\xBB\xB1\xD2";
pub const DUMB: &[u8] = b"";

pub fn emulator() -> vt100::Parser {
    vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)
}

pub struct Guest {
    pub host: Rig,
    pub terminal: vt100::Parser,
}

impl Guest {
    pub fn config() -> Config {
        Config { guest: true, ..Rig::wired("ann") }
    }

    pub fn new(config: Config) -> Self {
        Self { host: Rig::new(config), terminal: emulator() }
    }

    /// Bob has given his name and taken the game.
    pub fn playing(config: Config, answer: &[u8]) -> Self {
        let mut guest = Self::new(config);
        guest.log_on("bob", answer);
        guest.enter("yes");
        guest
    }

    pub fn log_on(&mut self, name: &str, answer: &[u8]) -> String {
        assert!(self.enter("").contains("\x1B[6n"));
        self.host.hear(answer);
        self.enter(name)
    }

    pub fn enter(&mut self, line: &str) -> String {
        self.send(format!("{line}\r"))
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> String {
        self.host.hear(bytes);
        self.read()
    }

    pub fn host_types(&mut self, line: &str) -> String {
        self.host.run(&format!("enter {line}"));
        self.read()
    }

    /// Returns what arrives until the line falls silent, with a character for each byte.
    pub fn read(&mut self) -> String {
        let mut length = usize::MAX;
        while mem::replace(&mut length, self.host.sent.len()) != length {
            self.host.pass(Duration::from_millis(200));
        }
        let table = &oem_cp::code_table::DECODING_TABLE_CP437;
        let text = oem_cp::decode_string_complete_table(&mem::take(&mut self.host.sent), table);
        self.terminal.process(text.as_bytes());
        text
    }

    #[track_caller]
    pub fn assert_sees(&self, text: &str) {
        let screen = self.terminal.screen().contents();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}
