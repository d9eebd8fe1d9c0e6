//! Another UCI engine in the computer's seat.

mod process;

use std::{
    fmt::Write as _,
    path::{Path, PathBuf},
    process::Command,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

pub use process::{Process, read_line};

use crate::{
    chess::{Game, Legality, Move, Position},
    engine::{Control, EngineFault, Level, Request, Score, Thinker, Thought, playable},
};

/// How long an engine may take over `uci`, `isready` or `stop`.
const PATIENCE: Duration = Duration::from_secs(5);
/// How long after its time is up an engine is told to stop.
const OVERTIME: Duration = Duration::from_millis(200);
/// How often "move now" is looked for.
const GLANCE: Duration = Duration::from_millis(20);
/// Debian keeps its engines here, which is not on every user's search path.
const GAMES_FOLDER: &str = "/usr/games";

/// The program is started when it is needed, and again after a fault.
pub struct OutsideEngine {
    path: PathBuf,
    patience: Duration,
    running: Option<Session>,
}

impl OutsideEngine {
    pub fn new(path: &Path) -> Self {
        let places = [".", GAMES_FOLDER].map(|folder| Path::new(folder).join(path));
        let is_bare_name = path.parent() == Some(Path::new(""));
        let found = places.into_iter().find(|place| is_bare_name && place.is_file());
        Self { path: found.unwrap_or_else(|| path.to_owned()), patience: PATIENCE, running: None }
    }

    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Starts the program without waiting for it, so that a wrong path is known at once.
    pub fn start(&mut self) -> Result<(), EngineFault> {
        self.running = Some(self.session()?);
        Ok(())
    }

    fn session(&mut self) -> Result<Session, EngineFault> {
        if let Some(session) = self.running.take() {
            return Ok(session);
        }
        let process = Process::spawn(Command::new(&self.path)).map_err(|error| {
            let engine = self.path.display().to_string();
            EngineFault::Missing { engine, why: error.to_string() }
        })?;
        Ok(Session {
            process,
            name: self.name(),
            patience: self.patience,
            dials: None,
            level: None,
        })
    }
}

impl Thinker for OutsideEngine {
    fn name(&self) -> String {
        self.path.file_stem().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned()
    }

    fn think(
        &mut self,
        game: &Game,
        request: Request,
        control: &dyn Control,
    ) -> Result<Thought, EngineFault> {
        playable(game)?;
        let mut session = self.session()?;
        session.prepare(request.level)?;
        let thought = session.choose(game, request, control)?;
        self.running = Some(session);
        Ok(thought)
    }
}

/// One run of the program.
struct Session {
    process: Process,
    name: String,
    patience: Duration,
    /// Known once it has answered `uci`.
    dials: Option<Vec<Dial>>,
    level: Option<Level>,
}

impl Session {
    fn prepare(&mut self, level: Level) -> Result<(), EngineFault> {
        if self.dials.is_none() {
            let mut dials: Vec<Dial> = Vec::new();
            self.ask("uci", "uciok", |line| {
                let is_new = |dial: &Dial| dials.iter().all(|known| known.name != dial.name);
                dials.extend(Dial::parse(line).filter(is_new));
            })?;
            self.process.send("ucinewgame");
            self.dials = Some(dials);
        }
        if self.level.replace(level) != Some(level) {
            for dial in self.dials.iter().flatten() {
                dial.set(level, &self.process);
            }
        }
        // This also passes over anything that it has said since its last move.
        self.ask("isready", "readyok", |_| ())
    }

    fn ask(
        &mut self,
        command: &'static str,
        answer: &str,
        mut other: impl FnMut(&str),
    ) -> Result<(), EngineFault> {
        self.process.send(command);
        let asked = Instant::now();
        while asked.elapsed() < self.patience {
            match self.next_line()? {
                Some(line) if line == answer => return Ok(()),
                Some(line) => other(&line),
                None => {}
            }
        }
        Err(self.hung(command))
    }

    fn choose(
        &mut self,
        game: &Game,
        request: Request,
        control: &dyn Control,
    ) -> Result<Thought, EngineFault> {
        // A fixed time, even with a clock: only so can a hang be told from a long think.
        let budget = request.level.budget(request.clocks);
        let time = budget.aim.unwrap_or(budget.limit);
        self.process.send(&position_command(game));
        self.process.send(&format!("go movetime {}", time.as_millis().max(1)));

        let began = Instant::now();
        let mut stopped: Option<Instant> = None;
        let mut score = None;
        while stopped.is_none_or(|at| at.elapsed() < self.patience) {
            if stopped.is_none() && (control.should_stop() || began.elapsed() > time + OVERTIME) {
                self.process.send("stop");
                stopped = Some(Instant::now());
            }
            let line = self.next_line()?.unwrap_or_default();
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["bestmove", ref rest @ ..] => {
                    let mv = self.legal(game.position(), rest.first().unwrap_or(&""))?;
                    return Ok(Thought { mv, score });
                }
                ["info", "string", ..] => {}
                ["info", ref rest @ ..] => score = rest.windows(3).find_map(read_score).or(score),
                _ => {}
            }
        }
        Err(self.hung("go"))
    }

    fn legal(&self, position: &Position, text: &str) -> Result<Move, EngineFault> {
        let legal = text.parse().ok().and_then(|mv| position.legal_move(mv));
        legal.map(Move::from).ok_or_else(|| EngineFault::IllegalMove {
            engine: self.name.clone(),
            mv: text.chars().filter(char::is_ascii_graphic).take(16).collect(),
        })
    }

    fn next_line(&mut self) -> Result<Option<String>, EngineFault> {
        match self.process.receive(GLANCE) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let how = self.process.await_exit().map(|status| status.to_string());
                let how = how.unwrap_or_else(|| "it closed its output".to_owned());
                Err(EngineFault::Crashed { engine: self.name.clone(), how })
            }
        }
    }

    fn hung(&self, command: &'static str) -> EngineFault {
        EngineFault::Hung { engine: self.name.clone(), command }
    }
}

/// An option that sets an engine's strength.
struct Dial {
    name: &'static str,
    min: i32,
    max: i32,
}

impl Dial {
    /// The standard's own option, Stockfish's and ours.
    const NAMES: [&str; 3] = ["UCI_Elo", "Skill Level", "Level"];

    fn parse(line: &str) -> Option<Self> {
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type spin ")?;
        let after =
            |key| rest.split_whitespace().skip_while(|word| *word != key).nth(1)?.parse().ok();
        let name = Self::NAMES.into_iter().find(|known| *known == name)?;
        Some(Self { name, min: after("min")?, max: after("max")? })
    }

    /// Spreads the levels evenly over the option's range.
    fn set(&self, level: Level, process: &Process) {
        let steps = |level: Level| i64::from(level.number() - Level::WEAKEST.number());
        let (min, max) = (i64::from(self.min), i64::from(self.max));
        let value = min + (max - min) * steps(level) / steps(Level::FULL);
        if self.name == "UCI_Elo" {
            process
                .send(&format!("setoption name UCI_LimitStrength value {}", level < Level::FULL));
        }
        process.send(&format!("setoption name {} value {value}", self.name));
    }
}

fn read_score(words: &[&str]) -> Option<Score> {
    match words {
        ["score", "cp", value] => value.parse().ok().map(Score::Centipawns),
        ["score", "mate", moves] => moves.parse().ok().map(Score::MateIn),
        _ => None,
    }
}

/// The game from after its last illegal move, which the engine would not understand.
pub fn position_command(game: &Game) -> String {
    let last_illegal = game.plies().iter().rposition(|ply| ply.legality != Legality::Legal);
    let first = last_illegal.map_or(0, |index| index + 1);
    let mut command = match game.position_after(first) {
        start if *start == Position::default() => "position startpos".to_owned(),
        start => format!("position fen {start}"),
    };
    for (index, mv) in game.moves().skip(first).enumerate() {
        write!(command, "{} {mv}", if index == 0 { " moves" } else { "" }).ok();
    }
    command
}
