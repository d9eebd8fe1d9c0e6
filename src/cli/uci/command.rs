//! The commands of the Universal Chess Interface, as parsed.

use std::time::Duration;

use crate::{
    chess::{ByColor, Game, Legality, Move, Position},
    engine::{Budget, Level, TimeLeft, search::Limits},
};

/// Deeper counts would take years.
const DEEPEST_PERFT: u64 = 20;
const MOST_MEGABYTES: u64 = 4096;

pub enum Command {
    Uci,
    IsReady,
    NewGame,
    Set(Setting),
    /// The error is why the position is refused.
    Position(Result<Box<Game>, String>),
    Go(Go),
    Perft(u32),
    Stop,
    Quit,
    /// One of the standard's commands that this engine has no use for.
    Nothing,
}

#[derive(Clone, Copy)]
pub enum Setting {
    Hash(usize),
    Level(Level),
    OwnBook(bool),
}

#[derive(Default)]
pub struct Go {
    /// Without the clocks, which depend on whose turn it is.
    pub limits: Limits,
    pub clocks: ByColor<Option<TimeLeft>>,
    /// The move is held back until `stop`.
    pub infinite: bool,
    /// What was not understood, and was passed over.
    pub faults: Vec<String>,
}

impl Command {
    /// As the standard asks, unknown words before a command are passed over.
    pub fn parse(line: &str) -> Result<Self, String> {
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
                ("stop" | "ponderhit", _) => Self::Stop,
                ("quit", _) => Self::Quit,
                ("debug" | "register", _) => Self::Nothing,
                _ => continue,
            });
        }
        let unknown =
            |word| Err(format!("unknown command {}; try uci, position or go", quoted(word)));
        words.first().map_or(Ok(Self::Nothing), |word| unknown(word))
    }
}

/// The answer to `uci`.
pub fn introduction() -> String {
    format!(
        "id name CCHESS {version}\n\
         id author the CCHESS authors\n\
         option name Hash type spin default {hash} min 1 max {MOST_MEGABYTES}\n\
         option name Clear Hash type button\n\
         option name Level type spin default {full} min {weakest} max {full}\n\
         option name OwnBook type check default false\n\
         uciok",
        version = env!("CARGO_PKG_VERSION"),
        hash = crate::engine::search::Searcher::DEFAULT_MEGABYTES,
        weakest = Level::WEAKEST,
        full = Level::FULL,
    )
}

fn parse_option(words: &[&str]) -> Result<Command, String> {
    let text = words.join(" ").to_ascii_lowercase();
    let text = text.strip_prefix("name ").ok_or("write: setoption name NAME value VALUE")?;
    let (name, value) = text.split_once(" value").unwrap_or((text, ""));
    Ok(Command::Set(match (name, value.trim()) {
        ("clear hash", _) => return Ok(Command::NewGame),
        ("hash", size) => Setting::Hash(number("Hash", Some(&size), MOST_MEGABYTES)? as usize),
        ("level", level) => Setting::Level(level.parse().map_err(|error| format!("{error}"))?),
        ("ownbook", on) => Setting::OwnBook(on.parse().or(Err("OwnBook is true or false"))?),
        _ => return Err(format!("there is no option {}; uci lists them", quoted(name))),
    }))
}

fn parse_position(words: &[&str]) -> Result<Game, String> {
    let (start, moves) = words.split_at(words.iter().take_while(|word| **word != "moves").count());
    let start = match start {
        ["startpos"] => Position::default(),
        ["fen", fields @ ..] => {
            Position::from_fen(&fields.join(" ")).map_err(|error| error.to_string())?
        }
        _ => return Err("write: position startpos|fen FEN [moves MOVE...]".to_owned()),
    };
    start.rules().map_err(|why| why.to_string())?;
    let mut game = Game::new(start);
    for word in moves.iter().skip(1) {
        let mv = word.parse().map_err(|_| format!("{} is not a move like e2e4", quoted(word)))?;
        let ply = game.play(mv).map_err(|why| format!("{mv} is illegal: {why}"))?;
        if let Legality::Illegal(why) = ply.legality {
            return Err(format!("{mv} is illegal: {why}"));
        }
    }
    Ok(game)
}

impl Go {
    fn parse(words: &[&str]) -> Self {
        let mut go = Self::default();
        let mut clocks = ByColor::<TimeLeft>::default();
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
                ("infinite" | "ponder", _) => go.infinite = true,
                ("searchmoves", _) => {
                    while let Some(mv) = words.peek().and_then(|next| next.parse::<Move>().ok()) {
                        go.limits.among.push(mv);
                        words.next();
                    }
                }
                ("depth", Some(depth)) => go.limits.depth = small(depth),
                ("nodes", Some(nodes)) => go.limits.nodes = nodes,
                ("mate", Some(moves)) => go.limits.mate_in = Some(small(moves)),
                ("movetime", Some(ms)) => go.limits.budget = Some(Budget::exactly(time(ms))),
                ("wtime", Some(ms)) => (clocks.white.remaining, timed.white) = (time(ms), true),
                ("btime", Some(ms)) => (clocks.black.remaining, timed.black) = (time(ms), true),
                ("winc", Some(ms)) => clocks.white.increment = time(ms),
                ("binc", Some(ms)) => clocks.black.increment = time(ms),
                ("movestogo", Some(moves)) => {
                    let moves = (moves > 0).then_some(small(moves).into());
                    (clocks.white.moves_to_go, clocks.black.moves_to_go) = (moves, moves);
                }
                _ => go.faults.push(format!("{} is unknown or lacks its number", quoted(word))),
            }
        }
        go.clocks = clocks.zip(timed).map(|(clocks, timed)| timed.then_some(clocks));
        go
    }
}

fn number(name: &str, word: Option<&&str>, most: u64) -> Result<u64, String> {
    let number = word.and_then(|word| word.parse().ok()).filter(|number| *number <= most);
    number.ok_or_else(|| format!("{name} takes a number up to {most}"))
}

/// Short, and safe to print on one line.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}
