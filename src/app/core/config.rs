//! The program is started with the host's services and the command line's wishes.

use std::{path::PathBuf, sync::Arc};

use jiff::civil::DateTime;

use super::{guests::NewGuestRemote, home::Home};
use crate::{
    chess::{Color, Game},
    conference::{LineKind, Peer},
    engine::{EngineSource, Level, OnlyBuiltIn, SharedEngine},
    kriegspiel::{KriegspielLevel, Rules},
    link::{Address, PortInfo},
    pc::{
        ram_disk::RamDisk,
        serial::{Framing, Parity},
        video::Adapter,
    },
    play::TimeControl,
};

#[derive(Clone)]
pub struct Config {
    pub home: Home,
    /// This gives the local time.
    pub calendar: fn() -> DateTime,
    pub ports: fn() -> Vec<PortInfo>,
    /// The seed cannot be guessed, where the host is real.
    pub seed: [u8; 32],
    pub login: String,
    /// This engine takes the computer's seat at first.
    pub engine: SharedEngine,
    /// This is its program, if it is not our own engine.
    pub engine_program: Option<PathBuf>,
    pub engines: Arc<dyn EngineSource>,

    /// The machine supplies this.
    pub guest_remote: Option<NewGuestRemote>,

    /// The start dialog offers this FICS server.
    pub fics_server: String,
    /// This is used unless another is typed. It is empty for a guest.
    pub fics_password: String,

    /// These say what was amiss with the engine or the book.
    pub warnings: Vec<String>,

    /// The command line's choices come before the settings file's.
    pub id: Option<String>,
    pub adapter: Option<Adapter>,
    pub palette: Option<String>,
    pub level: Option<Level>,
    pub line: Option<LineWords>,
    pub line_kind: Option<LineKind>,
    pub opening: Opening,
    pub meeting: Option<Meeting>,
    pub color: Color,
    pub clock: Option<TimeControl>,
    pub kriegspiel: KriegspielOptions,

    /// With `/C` the other adapters are inhibited.
    pub cga_only: bool,
    /// `/X` sets this.
    pub debug: bool,
    pub classic: bool,
    /// The far end of the line has only a terminal.
    pub guest: bool,
    /// The text front end takes the window's place.
    pub text: bool,
    pub mute: bool,
    pub headless: bool,
    /// A run with a script shows no advert and no start dialog.
    pub scripted: bool,
}

/// This is what the command line says of the line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineWords {
    /// `None` is the port in the settings, or `com`.
    pub address: Option<Address>,
    pub com: Option<u8>,
    pub piggyback: bool,
    pub speed: Option<u32>,
    pub data_bits: Option<u8>,
    pub parity: Option<Parity>,
    pub stop_bits: Option<u8>,
}

/// The command line says this of a live game of Kriegspiel.
#[derive(Clone, Debug, Default)]
pub struct KriegspielOptions {
    pub rules: Rules,
    /// The computer is the opponent, at this level.
    pub computer: Option<KriegspielLevel>,
    /// The third party with this ID referees.
    pub referee: Option<String>,
}

/// This says what comes up first.
#[derive(Clone, Debug, Default)]
pub enum Opening {
    /// The start dialog lies over it, if there is no line and no script.
    #[default]
    Board,
    Computer(Game),
    Hotseat(Game),
    Demo(Game),
    /// This opens a file or folder of games, or a Kriegspiel game.
    File(PathBuf),
    /// This opens the Kriegspiel games of this folder, or this one game.
    Kriegspiel(Option<PathBuf>),
}

/// This says how to meet an opponent on the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meeting {
    Await(Peer),
    Start(Peer),
    /// It holds the colour, if one was asked for.
    Seek(Option<Color>),
    Watch(String),
}

impl Config {
    /// Describes a machine that touches nothing real.
    pub fn isolated(seed: [u8; 32]) -> Self {
        Self {
            home: Home { disk: Arc::new(RamDisk::default()), folder: "home".into() },
            calendar: || jiff::civil::date(1987, 12, 1).at(20, 0, 0, 0),
            ports: Vec::new,
            seed,
            login: String::new(),
            engine: OnlyBuiltIn.opponent(None),
            engine_program: None,
            engines: Arc::new(OnlyBuiltIn),
            guest_remote: None,
            fics_server: "localhost".into(),
            fics_password: String::new(),
            warnings: Vec::new(),
            id: None,
            adapter: None,
            palette: None,
            level: None,
            line: None,
            line_kind: None,
            opening: Opening::Board,
            meeting: None,
            color: Color::White,
            clock: None,
            kriegspiel: KriegspielOptions::default(),
            cga_only: false,
            debug: false,
            classic: false,
            guest: false,
            text: false,
            mute: false,
            headless: false,
            scripted: true,
        }
    }

    /// Says whether the computer takes our seat on the line.
    pub fn is_unattended(&self) -> bool {
        matches!(self.opening, Opening::Computer(_))
            && (self.line.is_some() || self.meeting.is_some())
    }

    pub fn is_piggyback(&self) -> bool {
        self.line.as_ref().is_some_and(|line| line.piggyback)
    }
}

impl LineWords {
    pub fn framing_over(&self, usual: Framing) -> Framing {
        Framing {
            speed: self.speed.unwrap_or(usual.speed),
            data_bits: self.data_bits.unwrap_or(usual.data_bits),
            parity: self.parity.unwrap_or(usual.parity),
            stop_bits: self.stop_bits.unwrap_or(usual.stop_bits),
        }
    }
}
