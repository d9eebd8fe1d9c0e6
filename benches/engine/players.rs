//! The programs that play the timed matches, each as a child process.

use std::{fmt::Display, process::Command, time::Duration};

use cchess::internals::{
    chess::{ByColor, Game},
    host::uci_engine::{Process, position_command},
};

/// This gives a tenth of a second a move.
pub const PERIOD: Duration = Duration::from_secs(4);
pub const MOVES_A_PERIOD: u32 = 40;

const PATIENCE: Duration = Duration::from_secs(30);

pub trait Player {
    fn name(&self) -> &str;
    fn new_game(&mut self) -> Result<(), String>;
    /// Returns the move as the program wrote it.
    fn play(
        &mut self,
        game: &Game,
        clocks: ByColor<Duration>,
        to_go: u32,
    ) -> Result<String, String>;
}

fn spawn(program: &str, arguments: &[&str]) -> Result<Process, String> {
    let mut command = Command::new(program);
    command.args(arguments);
    Process::spawn(command).map_err(|error| format!("cannot start {program}: {error}"))
}

/// Returns the lines before the one that begins with `prefix`, and the rest of that one.
fn read_until(process: &Process, prefix: &str) -> Result<(Vec<String>, String), String> {
    let mut before = Vec::new();
    loop {
        let line = process.receive(PATIENCE).map_err(|error| format!("no {prefix}: {error}"))?;
        match line.strip_prefix(prefix) {
            Some(rest) => return Ok((before, rest.trim().to_owned())),
            None => before.push(line),
        }
    }
}

pub struct Uci {
    name: String,
    process: Process,
}

impl Uci {
    pub fn ours() -> Result<Self, String> {
        Self::other_build(env!("CARGO_BIN_EXE_cchess"))
    }

    pub fn other_build(path: &str) -> Result<Self, String> {
        Self::greet(spawn(path, &["engine"])?)
    }

    pub fn stockfish(elo: Option<u32>) -> Result<Self, String> {
        let mut stockfish = Self::greet(spawn("/usr/games/stockfish", &[])?)?;
        if let Some(elo) = elo {
            stockfish.set("UCI_LimitStrength", true);
            stockfish.set("UCI_Elo", elo);
            stockfish.name += &format!(" at {elo}");
        }
        Ok(stockfish)
    }

    pub fn ethereal() -> Result<Self, String> {
        Self::greet(spawn("/usr/games/ethereal-chess", &[])?)
    }

    pub fn set(&self, option: &str, value: impl Display) {
        self.process.send(&format!("setoption name {option} value {value}"));
    }

    fn greet(process: Process) -> Result<Self, String> {
        process.send("uci");
        let (_, name) = read_until(&process, "id name")?;
        Ok(Self { name, process })
    }

    /// Returns the `info` lines and the move.
    pub fn go(&self, game: &Game, limits: &str) -> Result<(Vec<String>, String), String> {
        self.process.send(&position_command(game));
        self.process.send(&format!("go {limits}"));
        read_until(&self.process, "bestmove")
    }
}

impl Player for Uci {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self) -> Result<(), String> {
        self.process.send("ucinewgame\nisready");
        read_until(&self.process, "readyok").map(drop)
    }

    fn play(
        &mut self,
        game: &Game,
        clocks: ByColor<Duration>,
        to_go: u32,
    ) -> Result<String, String> {
        let ByColor { white, black } = clocks.map(|clock| clock.as_millis().max(1));
        let (_, answer) =
            self.go(game, &format!("wtime {white} btime {black} movestogo {to_go}"))?;
        Ok(answer.split(' ').next().unwrap_or_default().to_owned())
    }
}

/// It speaks the XBoard protocol.
pub struct FairyMax {
    process: Process,
    /// It knows this many plies of the game.
    told: usize,
}

impl FairyMax {
    pub fn start() -> Result<Self, String> {
        let process = spawn("/usr/games/fairymax", &[])?;
        process.send("xboard");
        Ok(Self { process, told: 0 })
    }
}

impl Player for FairyMax {
    fn name(&self) -> &str {
        "Fairy-Max"
    }

    fn new_game(&mut self) -> Result<(), String> {
        self.told = 0;
        let level = format!("level {MOVES_A_PERIOD} 0:{:02} 0", PERIOD.as_secs());
        self.process.send(&format!("new\neasy\nforce\n{level}\nping 1"));
        read_until(&self.process, "pong").map(drop)
    }

    fn play(&mut self, game: &Game, clocks: ByColor<Duration>, _: u32) -> Result<String, String> {
        for mv in game.moves().skip(self.told) {
            self.process.send(&mv.to_string());
        }
        self.told = game.plies().len() + 1;
        let centiseconds = clocks.get(game.position().turn()).as_millis().max(10) / 10;
        self.process.send(&format!("time {centiseconds}\ngo"));
        let (_, mv) = read_until(&self.process, "move ")?;
        self.process.send("force");
        Ok(mv)
    }
}
