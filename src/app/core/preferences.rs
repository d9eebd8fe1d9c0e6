//! These are the user's wishes: the command line's, the settings file's, and this run's changes.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    command::TerminalShape,
    config::{Config, LineWords},
    connection::{LineOptions, Named, Playing, usual_framing},
    home::FileError,
};
use crate::{
    conference::{self, LineKind},
    hayes::ModemProfile,
    link::{self, Address},
    pc::{serial::Framing, timer::MillisecondLoop},
    settings::{Settings, Stored},
};

/// Writing a new `CCHESS.DFT` waits for the disk, so it comes after the first frame.
const FIRST_WRITE: Duration = Duration::from_millis(300);
/// A terminal has this many rows until the front end says otherwise.
const USUAL_ROWS: usize = 24;

pub struct Preferences {
    config: Config,
    settings: Settings,
    /// A server may have given us another ID than the user chose.
    id: String,
    /// `--engine` names this program, whichever the user has seated since.
    named_engine: Option<PathBuf>,
    line_kind: Option<LineKind>,
    expects_guest: bool,
    terminal: TerminalShape,
    create_file_at: Option<Duration>,
}

impl Preferences {
    /// A damaged settings file is left as it is. Its fault is returned beside the defaults.
    pub(super) fn load(config: Config) -> (Self, Option<FileError>) {
        let (settings, fault) = match config.home.load::<Settings>() {
            Ok(settings) => (settings, None),
            Err(fault) => (Settings::default(), Some(fault)),
        };
        let is_new = !config.home.has(&config.home.folder.join(Settings::FILE));
        let first_write = if config.headless { Duration::ZERO } else { FIRST_WRITE };
        let mut preferences = Self {
            settings,
            id: String::new(),
            named_engine: config.engine_program.clone(),
            line_kind: config.line_kind,
            terminal: TerminalShape { rows: USUAL_ROWS, has_status_row: false, is_shown: false },
            expects_guest: config.guest,
            create_file_at: is_new.then_some(first_write),
            config,
        };
        preferences.id = preferences.chosen_id();
        (preferences, fault)
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn chosen_id(&self) -> String {
        let named = self.config.id.as_ref().or(self.settings.id.as_ref());
        named.cloned().unwrap_or_else(|| conference::default_id(&self.config.login))
    }

    pub fn named_engine(&self) -> Option<&Path> {
        self.named_engine.as_deref()
    }

    /// Returns the program that analyses and reviews, or `None` for our own engine.
    pub fn analysis_engine(&self) -> Option<PathBuf> {
        if self.named_engine.is_some() {
            return self.named_engine.clone();
        }
        self.installed_engine(Path::new(self.settings.analysis_engine.as_ref()?))
    }

    /// Finds a program by its path or bare name. A file may name any, but only one that is
    /// installed is run.
    pub(super) fn installed_engine(&self, program: &Path) -> Option<PathBuf> {
        self.config.engines.installed().into_iter().find(|installed| installed.ends_with(program))
    }

    pub fn line_kind(&self) -> Option<LineKind> {
        self.line_kind
    }

    pub fn expects_guest(&self) -> bool {
        self.expects_guest
    }

    /// Says whether a guest is to call our modem. One in a room is reached by calling the room.
    pub(super) fn expects_guests_call(&self) -> bool {
        self.expects_guest && self.line_kind != Some(LineKind::Conference)
    }

    pub fn terminal(&self) -> TerminalShape {
        self.terminal
    }

    pub fn default_port(&self) -> Address {
        self.port_named(&self.settings.port)
    }

    /// The name is `COMn`, which the settings may map to another device, or a device's path.
    fn port_named(&self, name: &str) -> Address {
        let path = match link::com_number(name) {
            Some(number) => match self.settings.com_device(number.into()) {
                Some(device) => device.to_owned(),
                None => link::com_path(number),
            },
            None => name.to_owned(),
        };
        Address::Serial { path, piggyback: self.config.is_piggyback() }
    }

    /// Returns the line that the command line asks for.
    pub(super) fn first_line(&self) -> Option<(Address, Framing)> {
        let words = self.config.line.as_ref()?;
        let address = match (&words.address, words.com) {
            (Some(address), _) => address.clone(),
            (None, Some(number)) => self.port_named(&format!("COM{number}")),
            (None, None) => self.default_port(),
        };
        let usual =
            if address.is_serial() { self.settings.framing } else { usual_framing(&address) };
        Some((address, words.framing_over(usual)))
    }

    pub(super) fn line_options(&self, playing: Playing) -> LineOptions {
        LineOptions {
            id: self.id.clone(),
            kind: self.line_kind,
            default_port: self.default_port(),
            default_framing: self.settings.framing,
            named: self.config.line.as_ref().map(named_in).unwrap_or_default(),
            modem: ModemProfile::new(&self.settings),
            piggyback: self.config.is_piggyback(),
            echo: self.settings.echo,
            suppress_blank_lines: self.settings.suppress_blank_lines,
            timer: MillisecondLoop::new(self.settings.millisecond_loop, self.settings.cpu_mhz),
            downloads: self.config.home.downloads(),
            terminal_has_status_row: self.terminal.has_status_row,
            terminal_rows: self.terminal.rows,
            expects_guest: self.expects_guest,
            playing,
            terminal_is_shown: self.terminal.is_shown,
        }
    }

    pub(super) fn set_id(&mut self, id: &str) {
        id.clone_into(&mut self.id);
    }

    pub(super) fn set_engine_program(&mut self, program: Option<PathBuf>) {
        self.config.engine_program = program;
    }

    pub(super) fn set_line_kind(&mut self, kind: Option<LineKind>) {
        self.line_kind = kind;
    }

    pub(super) fn set_expects_guest(&mut self, expects: bool) {
        self.expects_guest = expects;
    }

    pub(super) fn set_terminal(&mut self, shape: TerminalShape) {
        self.terminal = shape;
    }

    pub(super) fn use_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    pub(super) fn remember(&mut self, change: &dyn Fn(&mut Settings)) -> Result<(), FileError> {
        change(&mut self.settings);
        // A damaged file was named at the start, and is left as it is.
        let Ok(mut stored) = self.config.home.load::<Settings>() else { return Ok(()) };
        change(&mut stored);
        self.config.home.store(&stored)
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.create_file_at
    }

    pub(super) fn advance(&mut self, now: Duration) -> Result<(), FileError> {
        if self.create_file_at.is_none_or(|due| now < due) {
            return Ok(());
        }
        self.create_file_at = None;
        self.remember(&|_| {})
    }
}

fn named_in(words: &LineWords) -> Named {
    Named {
        speed: words.speed.is_some(),
        data_bits: words.data_bits.is_some(),
        parity: words.parity.is_some(),
        stop_bits: words.stop_bits.is_some(),
    }
}
