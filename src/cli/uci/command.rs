//! This module parses the commands of the Universal Chess Interface.

use std::time::Duration;

use super::error::{PositionError, UciError};
use crate::{
    chess::{ByColor, Game, Legality, Move, Position},
    engine::{
        Budget, Level, TimeLeft,
        search::{Limits, Searcher},
    },
};

/// Deeper counts would take years.
const DEEPEST_PERFT: u64 = 20;
const MOST_MEGABYTES: u64 = 4096;
/// No position has more legal moves than this.
const MOST_LINES: u64 = 256;
const MOST_THREADS: u64 = 256;

pub enum UciCommand {
    Uci,
    IsReady,
    NewGame,
    Set(UciOption),
    Position(Result<Box<Game>, PositionError>),
    Go(Go),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    /// The line is empty, or is a command that this engine has no use for.
    Nothing,
}

#[derive(Clone, Copy)]
pub enum UciOption {
    Hash(usize),
    Level(Level),
    MultiPv(usize),
    OwnBook(bool),
    Ponder(bool),
    Threads(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SearchMode {
    #[default]
    Ordinary,
    /// The move is held back until `stop`.
    Infinite,
    /// The search runs on the opponent's time, and becomes an ordinary one at `ponderhit`.
    Ponder,
}

#[derive(Default)]
pub struct Go {
    /// These leave out the clock, since that depends on whose turn it is.
    pub limits: Limits,
    pub time_left: ByColor<Option<TimeLeft>>,
    pub mode: SearchMode,
    /// These words were not understood, and were passed over.
    pub unknown_words: Vec<String>,
}

impl UciCommand {
    /// As the standard asks, unknown words before a command are passed over.
    pub fn parse(line: &str) -> Result<Self, UciError> {
        let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        for (index, word) in words.iter().enumerate() {
            let rest = &words[index + 1..];
            return Ok(match (*word, rest) {
                ("uci", _) => Self::Uci,
                ("isready", _) => Self::IsReady,
                ("ucinewgame", _) => Self::NewGame,
                ("setoption", _) => parse_option(rest)?,
                ("position", _) => Self::Position(parse_position(rest).map(Box::new)),
                ("go", ["perft", rest @ ..]) => {
                    Self::Perft(number("perft", rest.first(), DEEPEST_PERFT)? as u32)
                }
                ("go", _) => Self::Go(Go::parse(rest)),
                ("stop", _) => Self::Stop,
                ("ponderhit", _) => Self::PonderHit,
                ("quit", _) => Self::Quit,
                ("debug" | "register", _) => Self::Nothing,
                _ => continue,
            });
        }
        match words.first() {
            Some(word) => Err(UciError::UnknownCommand((*word).to_owned())),
            None => Ok(Self::Nothing),
        }
    }
}

/// Returns the answer to `uci`.
pub fn introduction() -> String {
    format!(
        "id name CCHESS {version}\n\
         id author the CCHESS authors\n\
         option name Hash type spin default {hash} min 1 max {MOST_MEGABYTES}\n\
         option name Clear Hash type button\n\
         option name Level type spin default {full} min {weakest} max {full}\n\
         option name MultiPV type spin default 1 min 1 max {MOST_LINES}\n\
         option name OwnBook type check default false\n\
         option name Ponder type check default false\n\
         option name Threads type spin default 1 min 1 max {MOST_THREADS}\n\
         uciok",
        version = env!("CARGO_PKG_VERSION"),
        hash = Searcher::DEFAULT_MEGABYTES,
        weakest = Level::WEAKEST,
        full = Level::FULL,
    )
}

fn parse_option(words: &[&str]) -> Result<UciCommand, UciError> {
    let text = words.join(" ").to_ascii_lowercase();
    let text = text.strip_prefix("name ").ok_or(UciError::OptionSyntax)?;
    let (name, value) = text.split_once(" value").unwrap_or((text, ""));
    Ok(UciCommand::Set(match (name, value.trim()) {
        ("clear hash", _) => return Ok(UciCommand::NewGame),
        ("hash", size) => UciOption::Hash(number("Hash", Some(&size), MOST_MEGABYTES)? as usize),
        ("level", level) => UciOption::Level(level.parse()?),
        ("multipv", lines) => UciOption::MultiPv(count("MultiPV", lines, MOST_LINES)?),
        ("ownbook", on) => UciOption::OwnBook(switch("OwnBook", on)?),
        ("ponder", on) => UciOption::Ponder(switch("Ponder", on)?),
        ("threads", threads) => UciOption::Threads(count("Threads", threads, MOST_THREADS)?),
        _ => return Err(UciError::UnknownOption(name.to_owned())),
    }))
}

fn parse_position(words: &[&str]) -> Result<Game, PositionError> {
    let (start, moves) = words.split_at(words.iter().take_while(|word| **word != "moves").count());
    let start = match start {
        ["startpos"] => Position::default(),
        ["fen", fields @ ..] => Position::from_fen(&fields.join(" "))?,
        _ => return Err(PositionError::Syntax),
    };
    start.rules()?;
    let mut game = Game::new(start);
    for word in moves.iter().skip(1) {
        let mv = word.parse().map_err(|_| PositionError::NotAMove((*word).to_owned()))?;
        let ply = game.play(mv).map_err(|why| PositionError::Unmovable(mv, why))?;
        if let Legality::Illegal(why) = ply.legality {
            return Err(PositionError::Illegal(mv, why));
        }
    }
    Ok(game)
}

impl Go {
    fn parse(words: &[&str]) -> Self {
        let mut go = Self::default();
        let mut time_left = ByColor::<TimeLeft>::default();
        let mut timed = ByColor::<bool>::default();
        let mut words = words.iter().peekable();
        while let Some(word) = words.next() {
            let number = words.next_if(|next| next.parse::<i128>().is_ok());
            // A clock that has run out may be sent as a negative time.
            let number = number.and_then(|number| number.parse::<i128>().ok());
            let number = number.map(|number| number.clamp(0, u64::MAX.into()) as u64);
            let small = |number| u8::try_from(number).unwrap_or(u8::MAX);
            let time = Duration::from_millis;
            match (*word, number) {
                ("infinite", _) => go.mode = SearchMode::Infinite,
                ("ponder", _) => go.mode = SearchMode::Ponder,
                ("searchmoves", _) => {
                    while let Some(mv) = words.peek().and_then(|next| next.parse::<Move>().ok()) {
                        go.limits.search_moves.push(mv);
                        words.next();
                    }
                }
                ("depth", Some(depth)) => go.limits.depth = small(depth),
                ("nodes", Some(nodes)) => go.limits.nodes = nodes,
                ("mate", Some(moves)) => go.limits.mate_in = Some(small(moves)),
                ("movetime", Some(ms)) => go.limits.budget = Some(Budget::exactly(time(ms))),
                ("wtime", Some(ms)) => (time_left.white.remaining, timed.white) = (time(ms), true),
                ("btime", Some(ms)) => (time_left.black.remaining, timed.black) = (time(ms), true),
                ("winc", Some(ms)) => time_left.white.increment = time(ms),
                ("binc", Some(ms)) => time_left.black.increment = time(ms),
                ("movestogo", Some(moves)) => {
                    let moves = (moves > 0).then_some(small(moves).into());
                    (time_left.white.moves_to_go, time_left.black.moves_to_go) = (moves, moves);
                }
                _ => go.unknown_words.push((*word).to_owned()),
            }
        }
        go.time_left = time_left.zip(timed).map(|(time_left, timed)| timed.then_some(time_left));
        go
    }
}

fn switch(name: &'static str, word: &str) -> Result<bool, UciError> {
    word.parse().or(Err(UciError::NotASwitch(name)))
}

fn count(name: &'static str, word: &str, most: u64) -> Result<usize, UciError> {
    match number(name, Some(&word), most)? {
        0 => Err(UciError::Zero(name)),
        count => Ok(count as usize),
    }
}

fn number(name: &'static str, word: Option<&&str>, most: u64) -> Result<u64, UciError> {
    match word.and_then(|word| word.parse().ok()) {
        Some(number) if number <= most => Ok(number),
        _ => Err(UciError::OutOfRange { name, most }),
    }
}
