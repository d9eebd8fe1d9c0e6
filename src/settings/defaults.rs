//! `CCHESS.DFT` has the settings of the manual's section XII, and what is remembered between runs.

use toml_edit::Value;

use super::{
    document::{Stored, parse_flat, rewrite_flat},
    error::{InvalidValue, SettingsError},
    field::{
        StoredKey, ToToml, adapter, field, flag, framing, name_of, number, one_of, optional,
        parity, required, size, speed, trimmed, verbatim,
    },
};
use crate::pc::{serial::Framing, video::Adapter};

const HEADING: &str = "CCHESS settings. Edit them here, or with Alt-S, Alt-P and Alt-O.\n\
    Comments and keys that the program does not know are kept.\n";

/// These are the ways to an opponent, as the start dialog offers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Cable,
    Modem,
    Host,
    Call,
    Irc,
    Online,
}

const ROUTES: [(&str, Option<Way>); 7] = [
    ("", None),
    ("cable", Some(Way::Cable)),
    ("modem", Some(Way::Modem)),
    ("host", Some(Way::Host)),
    ("call", Some(Way::Call)),
    ("irc", Some(Way::Irc)),
    ("online", Some(Way::Online)),
];

impl ToToml for Option<Way> {
    fn value(&self) -> Value {
        name_of(&ROUTES, self).into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub id: Option<String>,
    pub adapter: Adapter,
    pub palette: Option<String>,
    pub exact_pixels: bool,
    pub legend: bool,
    pub keyboard_buffer: bool,
    pub text_lines: Option<u8>,
    pub level: u8,
    /// The start dialog offers this program for the computer. `None` is our own engine.
    pub engine: Option<String>,
    /// It offers this clock too, as it was typed there.
    pub clock: Option<String>,
    /// This program analyses and reviews. `None` is our own engine.
    pub analysis_engine: Option<String>,
    /// The window was last left with this width and height.
    pub window_size: Option<(u32, u32)>,
    pub save_file: String,
    pub log_file: String,
    pub millisecond_loop: u32,
    pub cpu_mhz: f64,
    pub break_ms: u32,
    pub advert: bool,
    pub exit_query: bool,
    pub echo: bool,
    pub suppress_blank_lines: bool,
    pub status_line: bool,
    pub ice_colors: bool,
    pub ega_43_rows: bool,
    pub rts_cts: bool,
    /// This is `COMn`, or a device's path.
    pub port: String,
    pub framing: Framing,
    /// These are the devices behind COM1 to COM4, where they are not the system's own.
    pub com: [Option<String>; 4],
    pub modem_init: String,
    pub modem_dial: String,
    pub modem_hang_up: String,
    pub dial_seconds: u32,
    pub redial_seconds: u32,
    pub last_route: Option<Way>,
    pub last_address: String,
    pub last_framing: Framing,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            id: None,
            adapter: Adapter::default(),
            palette: None,
            exact_pixels: false,
            legend: true,
            keyboard_buffer: true,
            text_lines: None,
            level: 3,
            engine: None,
            clock: None,
            analysis_engine: None,
            window_size: None,
            save_file: "CCHESS.SAV".into(),
            log_file: "CCHESS.LOG".into(),
            millisecond_loop: 260,
            cpu_mhz: 4.77,
            break_ms: 350,
            advert: true,
            exit_query: false,
            echo: false,
            suppress_blank_lines: false,
            status_line: true,
            ice_colors: false,
            ega_43_rows: false,
            rts_cts: false,
            port: "COM2".into(),
            framing: Framing::SERIAL,
            com: Default::default(),
            modem_init: "ATE1Q0V1!".into(),
            modem_dial: "ATDT".into(),
            modem_hang_up: "~~~+++~~~ATH0!".into(),
            dial_seconds: 60,
            redial_seconds: 3,
            last_route: None,
            last_address: String::new(),
            last_framing: Framing::NETWORK,
        }
    }
}

fn text_lines(text: &str) -> Result<Option<u8>, InvalidValue> {
    let lines = number(0..=40)(text)?;
    Ok(if lines == 0 { None } else { Some(lines) })
}

#[rustfmt::skip]
const FIELDS: &[StoredKey<Settings>] = &[
    field!("id", id, optional, "Your ID. Empty takes it from your login name."),
    field!("adapter", adapter, adapter, "The video adapter: \"hercules\", \"cga\" or \"ega\"."),
    field!("palette", palette, optional, "The monitor, by name or file. Empty is the adapter's usual one."),
    field!("exact_pixels", exact_pixels, flag, "Scale the picture by whole numbers only: true or false."),
    field!("legend", legend, flag, "Show the board's letters and numbers."),
    field!("keyboard_buffer", keyboard_buffer, flag, "Type talk on the long line under the board, rather than in the talk pane."),
    field!("text_lines", text_lines, text_lines, "Lines of talk beside the board, up to 40 as they fit. 0 suits the adapter."),
    field!("level", level, number(1..=8), "The computer's strength, 1 to 8."),
    field!("engine", engine, optional, "The installed engine that the start dialog offers. Empty is the built-in one."),
    field!("clock", clock, optional, "The clock that it offers, such as \"5+3\". Empty is none."),
    field!("analysis_engine", analysis_engine, optional, "The installed engine that analyses and reviews. Empty is the built-in one."),
    field!("window_size", window_size, size, "The window's size, such as \"1280x960\". Empty suits the desktop."),
    field!("save_file", save_file, required, "The default save file. A bare name is in this folder."),
    field!("log_file", log_file, required, "The default log file, for transcripts."),
    field!("millisecond_loop", millisecond_loop, number(0..=65_535), "LOOP instructions in a millisecond. It times tones, the break and playback.\nUnder 10, the program works it out."),
    field!("cpu_mhz", cpu_mhz, number(1.0..=1000.0), "The emulated CPU's clock in MHz. A loop of 260 suits 4.77, and 432 suits 8."),
    field!("break_ms", break_ms, number(1..=10_000), "The break delay: how many milliseconds Ctrl-End holds the line."),
    field!("advert", advert, flag, "Show the initial advert (the title screen)."),
    field!("exit_query", exit_query, flag, "Ask before Alt-X exits."),
    field!("echo", echo, flag, "Show what you type on the CRT side (half duplex)."),
    field!("suppress_blank_lines", suppress_blank_lines, flag, "Leave out blank lines on the CRT side."),
    field!("status_line", status_line, flag, "Keep the last row of the CRT side for the status line."),
    field!("ice_colors", ice_colors, flag, "Show bright backgrounds on the CRT side in place of blinking."),
    field!("ega_43_rows", ega_43_rows, flag, "Give the CRT side 43 rows on EGA, rather than 25."),
    field!("rts_cts", rts_cts, flag, "Use RTS/CTS flow control on a serial port."),
    field!("port", port, required, "The serial port when none is named: \"COM1\" to \"COM4\", or a device."),
    field!("speed", framing.speed, speed, "Its speed, 300 to 115200."),
    field!("parity", framing.parity, parity, "Its parity: \"none\", \"even\" or \"odd\"."),
    field!("data_bits", framing.data_bits, number(7..=8), "Its data bits, 7 or 8."),
    field!("stop_bits", framing.stop_bits, number(1..=2), "Its stop bits, 1 or 2."),
    field!("com1", com[0], optional, "The device behind COM1, such as \"/dev/ttyUSB0\". Empty is the system's own."),
    field!("com2", com[1], optional, "The device behind COM2."),
    field!("com3", com[2], optional, "The device behind COM3."),
    field!("com4", com[3], optional, "The device behind COM4."),
    field!("modem_init", modem_init, verbatim, "The modem's initialization string. ! is Enter, and ~ waits half a second."),
    field!("modem_dial", modem_dial, verbatim, "What goes before a number: ATDT for tones, ATDP for pulses."),
    field!("modem_hang_up", modem_hang_up, verbatim, "The hang-up string, sent if dropping DTR does not end the call."),
    field!("dial_seconds", dial_seconds, number(5..=255), "How long to wait for an answer, 5 to 255 seconds."),
    field!("redial_seconds", redial_seconds, number(1..=3600), "The pause before a redial, 1 to 3600 seconds."),
    field!("last_route", last_route, |text| one_of(text, &ROUTES), "The start dialog's last choice: \"cable\", \"modem\", \"host\", \"call\", \"irc\" or \"online\"."),
    field!("last_address", last_address, trimmed, "The port or address that went with it."),
    field!("last_framing", last_framing, framing, "And the framing that went with it."),
];

impl Settings {
    pub const FIELDS: &[StoredKey<Self>] = FIELDS;

    /// Returns the device that the user has put behind `COMn`.
    pub fn com_device(&self, number: usize) -> Option<&str> {
        self.com.get(number.checked_sub(1)?)?.as_deref()
    }
}

impl Stored for Settings {
    const FILE: &str = "CCHESS.DFT";

    fn parse(text: &str) -> Result<Self, SettingsError> {
        parse_flat(text, FIELDS)
    }

    fn rewrite(&self, old: &str) -> Result<String, SettingsError> {
        rewrite_flat(self, old, FIELDS, HEADING)
    }
}
