//! `cchess referee` is a Kriegspiel referee for other programs. One line in, one line of JSON out.

use std::{
    io::{self, BufRead, ErrorKind, Read, Write},
    process::ExitCode,
};

use clap::{ValueEnum, builder::PossibleValue};
use serde::Serialize;

use crate::{
    chess::{Ending, Move},
    kriegspiel::{Announcement, Check, Referee, Rules, Ruling, Victim},
};

/// The rest of a longer line is skipped, so that memory stays bounded.
const MAX_LINE_BYTES: usize = 256;

#[derive(Debug, clap::Args)]
#[command(after_help = "Each line of input is a try (e2e4, d2-d4, e7e8q), \"any\", or \"new\" \
                        for a fresh game. Each gets one line of JSON.")]
pub struct RefereeArgs {
    /// The rule set
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rules: Rules,
}

impl ValueEnum for Rules {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Moved {
        legal: bool,
        capture: Option<Capture>,
        checks: Vec<Check>,
        tries: Option<usize>,
        end: Option<&'static str>,
    },
    Refused {
        legal: bool,
    },
    Any {
        any: bool,
    },
    New {
        new: bool,
    },
    Error {
        error: String,
    },
}

#[derive(Serialize)]
struct Capture {
    square: String,
    kind: Option<Victim>,
}

impl From<Announcement> for Reply {
    fn from(Announcement { capture, checks, pawn_tries, end }: Announcement) -> Self {
        Self::Moved {
            legal: true,
            capture: capture.map(|capture| Capture {
                square: capture.square.to_string(),
                kind: capture.victim,
            }),
            checks,
            tries: pawn_tries,
            end: end.map(|outcome| match outcome.ending {
                Ending::Checkmate => "checkmate",
                Ending::Stalemate => "stalemate",
                _ => "draw",
            }),
        }
    }
}

pub fn run(args: RefereeArgs) -> ExitCode {
    match serve(args.rules, io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("cchess: the referee cannot use its standard input or output: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn serve(rules: Rules, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut referee = Referee::new(rules);
    loop {
        let mut line = Vec::new();
        if (&mut input).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let reply = if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Reply::Error { error: format!("the line is over the limit of {MAX_LINE_BYTES} bytes") }
        } else {
            answer(&mut referee, rules, &String::from_utf8_lossy(&line))
        };
        writeln!(output, "{}", serde_json::to_string(&reply)?)?;
        output.flush()?;
    }
}

fn answer(referee: &mut Referee, rules: Rules, line: &str) -> Reply {
    let text = line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c));
    match (text.to_ascii_lowercase().as_str(), read_try(text)) {
        ("any", _) => Reply::Any { any: referee.ask_any() },
        ("new", _) => {
            *referee = Referee::new(rules);
            Reply::New { new: true }
        }
        (_, Some(mv)) => match referee.try_move(mv) {
            Ruling::Moved(announcement) => announcement.into(),
            Ruling::No | Ruling::Impossible(_) => Reply::Refused { legal: false },
        },
        (_, None) => Reply::Error {
            error: format!("'{text}' is not a try; send e2e4, d2-d4, e7e8q, any or new"),
        },
    }
}

/// Reads two squares, perhaps joined by a dash of any kind, and perhaps a promotion.
fn read_try(text: &str) -> Option<Move> {
    let (from, rest) = text.split_at_checked(2)?;
    let rest =
        rest.strip_prefix(['-', '\u{2010}', '\u{2013}', '\u{2014}', '\u{2212}']).unwrap_or(rest);
    let (to, promotion) = rest.split_at_checked(2)?;
    let letter = promotion.strip_prefix('=').filter(|letter| !letter.is_empty());
    [from, to, letter.unwrap_or(promotion)].concat().parse().ok()
}
