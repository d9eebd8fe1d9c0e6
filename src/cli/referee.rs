//! `cchess referee` is a Kriegspiel referee for other programs. One line in, one line of JSON out.

use std::{
    io::{self, BufRead, ErrorKind, Read, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use clap::{ValueEnum, builder::PossibleValue};
use serde::Serialize;

use super::{
    error::{Failure, UsageError, WorkError},
    home::home_folder,
};
use crate::{
    app::{Home, LinkRequest, Named, text::referee::IrcReferee},
    chess::{Color, Ending, Move},
    host::{
        self,
        disk::{RealDisk, local_time},
    },
    kriegspiel::{
        Act, Announcement, Check, Clues, KriegspielComputer, KriegspielLevel, Referee,
        RefereedGame, Rules, Ruling, Victim,
    },
    link::Address,
    pc::serial::Framing,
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
    /// The computer plays Black, and the answer to each legal try gains its "reply"
    #[arg(long)]
    computer: bool,
    /// The computer's strength
    #[arg(long, value_name = "1..3", default_value_t = KriegspielLevel::TOP, requires = "computer")]
    level: KriegspielLevel,
    /// The longest that the computer thinks about a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000, requires = "computer")]
    movetime: u32,
    /// Sit in this channel, and referee its games by private messages
    #[arg(long, value_name = "irc://HOST/CHANNEL", conflicts_with_all = ["computer", "rules"])]
    connect: Option<String>,
    /// The referee's nick
    #[arg(long, value_name = "NICK", default_value = "referee", requires = "connect")]
    id: String,
    /// Where the channel's games are kept
    #[arg(long, value_name = "DIR", requires = "connect")]
    home: Option<PathBuf>,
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
enum Answer {
    Moved {
        legal: bool,
        capture: Option<Capture>,
        checks: Vec<Check>,
        tries: Option<usize>,
        end: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reply: Option<Box<Answer>>,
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

impl Answer {
    fn moved(call: Announcement, reply: Option<Announcement>) -> Self {
        let Announcement { capture, checks, pawn_tries, end } = call;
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
            reply: reply.map(|call| Box::new(Self::moved(call, None))),
        }
    }
}

pub fn run(args: RefereeArgs) -> Result<ExitCode, Failure> {
    if let Some(url) = &args.connect {
        return sit_in_channel(url, &args);
    }
    Ok(match serve(&args, io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("cchess: the referee cannot use its standard input or output: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    })
}

/// Returns only when the link is down for good.
fn sit_in_channel(url: &str, args: &RefereeArgs) -> Result<ExitCode, Failure> {
    let address = Address::connect(url)
        .map_err(|cause| UsageError::Address { option: "--connect", cause })?;
    let Address::Irc(channel) = &address else {
        return Err(UsageError::RefereeWithoutChannel.into());
    };
    let home = Home { disk: Arc::new(RealDisk), folder: home_folder(args.home.as_deref())? };
    let seed = getrandom::u64().map_err(WorkError::NoRandomNumbers)?;
    let calendar = || local_time(SystemTime::now());
    let referee =
        IrcReferee::open(home, channel, &args.id, seed, calendar).map_err(WorkError::Referee)?;
    let link = LinkRequest {
        address,
        framing: Framing::NETWORK,
        our_id: args.id.clone(),
        persistent: false,
        named: Named::default(),
    };
    Err(WorkError::Referee(host::referee::run(referee, link)).into())
}

fn serve(args: &RefereeArgs, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut table = Sitting::new(args);
    loop {
        let mut line = Vec::new();
        if (&mut input).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let answer = if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Answer::Error { error: format!("the line is over the limit of {MAX_LINE_BYTES} bytes") }
        } else {
            table.answer(&String::from_utf8_lossy(&line))
        };
        writeln!(output, "{}", serde_json::to_string(&answer)?)?;
        output.flush()?;
    }
}

/// This is the game that is being played.
struct Sitting<'a> {
    args: &'a RefereeArgs,
    referee: Referee,
    /// The computer gets its clues from this record of the game.
    black: Option<(KriegspielComputer, RefereedGame)>,
}

impl<'a> Sitting<'a> {
    fn new(args: &'a RefereeArgs) -> Self {
        let computer = KriegspielComputer::new(args.level, fastrand::u64(..));
        let black = args.computer.then(|| (computer, RefereedGame::new(args.rules)));
        Self { args, referee: Referee::new(args.rules), black }
    }

    fn answer(&mut self, line: &str) -> Answer {
        let text = line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c));
        match (text.to_ascii_lowercase().as_str(), read_try(text)) {
            ("any", _) => {
                if let Some((_, game)) = &mut self.black {
                    // Only a first question under Berkeley rules is heard by Black.
                    let _ = game.act(Act::AskAny);
                }
                Answer::Any { any: self.referee.ask_any() }
            }
            ("new", _) => {
                *self = Self::new(self.args);
                Answer::New { new: true }
            }
            (_, Some(mv)) => match self.referee.try_move(mv) {
                Ruling::Moved(call) => Answer::moved(call, self.reply_to(mv)),
                Ruling::No | Ruling::Impossible(_) => Answer::Refused { legal: false },
            },
            (_, None) => Answer::Error {
                error: format!("'{text}' is not a try; send e2e4, d2-d4, e7e8q, any or new"),
            },
        }
    }

    /// Has the computer move, if it plays and the game goes on, and returns the call on that.
    fn reply_to(&mut self, whites_move: Move) -> Option<Announcement> {
        let (computer, game) = self.black.as_mut()?;
        // The rest of the time is for the tries that may still be refused.
        let thinking = Duration::from_millis(self.args.movetime.into()) * 4 / 5;
        let start = Instant::now();
        game.act(Act::Try(whites_move)).ok()?;
        loop {
            let clues = Clues::of(&game.view(Color::Black))?;
            let act = computer.next_act(&clues, &|| start.elapsed() >= thinking)?;
            game.act(act).ok()?;
            if let Act::Try(mv) = act
                && let Ruling::Moved(call) = self.referee.try_move(mv)
            {
                return Some(call);
            }
        }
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
