//! These are the options and subcommands, as `--help` shows them.

use std::{ffi::OsString, path::PathBuf};

use clap::{Arg, Args, Parser, Subcommand, ValueEnum};

use super::{annotate, convert, door, manual, referee};
use crate::{engine::Level, host::window::Presenter, kriegspiel::Rules, play::TimeControl};

const DOS_WORDS: &str = "\
DOS words, in any case and order:
  /C /G /H /E           CGA only, force Hercules, Hercules, EGA
  /P /X                 piggyback on an open line, debug view
  COM1 to COM4          the serial port
  300 to 115200         its speed
  EVEN ODD NONE  DATA7 DATA8  STOP1 STOP2

Examples:
  cchess                              the window, with the start dialog
  cchess /C COM1 2400                 as typed in 1987
  cchess --port /dev/ttyUSB0 9600     a null-modem cable, USB adapter or modem
  cchess --listen 0.0.0.0:1987        one laptop waits ...
  cchess --connect tcp://host:1987    ... and the other calls
  cchess --connect fics://freechess.org
                                      find an opponent online
  cchess --guest --listen 1987        the opponent has only a terminal
  cchess --text                       play in this terminal
  cchess --play computer              a game at once
  cchess game.pgn                     replay a file

Exit status: 0 done, 1 the work failed, 2 the command line is wrong.";

const KRIEGSPIEL_EXAMPLES: &str = "\
Examples:
  cchess kriegspiel --play computer             a game at once
  cchess kriegspiel --listen 0.0.0.0:1987       one laptop waits ...
  cchess kriegspiel --connect tcp://host:1987   ... and the other calls
  cchess kriegspiel ~/games                     list a folder's games, or begin one there";

/// Chess as in 1987: play online, against the computer, or over a cable, a modem, TCP or IRC
#[derive(Debug, Parser)]
#[command(name = "cchess", version, after_help = DOS_WORDS, subcommand_precedence_over_arg = true)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, Subcommand)]
pub enum CliCommand {
    /// Convert game and position files
    Convert(convert::Args),
    /// Review games with an engine: scores, bad moves and better lines
    Annotate(annotate::Args),
    /// Be a BBS door on standard input and output
    Door(door::Args),
    /// List serial ports, and say which cannot be opened and why
    Ports,
    /// Be a UCI chess engine on standard input and output
    Engine,
    /// Play Kriegspiel: on a line, against the computer, or from a folder or .ksg file
    #[command(after_help = KRIEGSPIEL_EXAMPLES, mut_args(describe_for_kriegspiel))]
    Kriegspiel(Box<Options>),
    /// Referee Kriegspiel on standard input and output, or in an IRC channel
    Referee(referee::RefereeArgs),
    /// Write the manual pages and shell completions
    #[command(hide = true)]
    Manual(manual::ManualArgs),
}

/// Kriegspiel shares the options of chess. Its help leaves out those that do nothing for it.
fn describe_for_kriegspiel(option: Arg) -> Arg {
    match option.get_id().as_str() {
        "guest" | "watch" | "engine" | "book" | "seek" | "classic" => option.hide(true),
        "words" => option.help("DOS words (see cchess --help), and a .ksg file or a folder"),
        "connect" => option
            .help("tcp://host:port, telnet://host[:port], irc://host[:port]/channel or ircs://..."),
        "play" => {
            option.help("Play the computer").value_name("computer").hide_possible_values(true)
        }
        "start" => option.help("Offer this player a game, or anyone with *"),
        "level" => option.help("The computer's strength").value_name("1..3"),
        _ => option,
    }
}

#[derive(Debug, Args)]
pub struct Options {
    /// DOS words (see below), and a file or folder of games
    #[arg(value_name = "WORD|FILE")]
    pub words: Vec<OsString>,

    /// The serial device
    #[arg(long, value_name = "PATH", group = "link", help_heading = "The line")]
    pub port: Option<String>,
    /// tcp://host:port, telnet://host[:port], fics://host[:port],
    /// lichess://, irc://host[:port]/channel or ircs://...
    #[arg(
        long,
        value_name = "URL",
        group = "link",
        help_heading = "The line",
        verbatim_doc_comment
    )]
    pub connect: Option<String>,
    /// Wait for one TCP caller, and again after it leaves; a bare port means loopback
    #[arg(long, value_name = "[ADDR:]PORT", group = "link", help_heading = "The line")]
    pub listen: Option<String>,
    /// Whether this program (direct) or a service (conference) puts your ID before each line
    #[arg(long, value_name = "KIND", help_heading = "The line")]
    pub line: Option<LineKindOption>,
    /// Your name on the line [default: your login name]
    #[arg(long, value_name = "NAME", help_heading = "The line")]
    pub id: Option<String>,
    /// The opponent has only a terminal (on a cable, a call or --listen), or a room's chat client
    #[arg(long, conflicts_with_all = ["classic", "seek", "watch"], help_heading = "The line")]
    pub guest: bool,
    /// /P: take over a line that another program has open, and leave it as it was
    #[arg(long, help_heading = "The line")]
    pub piggyback: bool,
    /// /X: offer a view of the bytes and the UART's registers
    #[arg(long, help_heading = "The line")]
    pub debug: bool,

    /// Await this opponent; * takes anyone
    #[arg(long = "await", value_name = "ID", group = "meeting", help_heading = "The game")]
    pub awaited: Option<String>,
    /// Offer this opponent a game from the initial position
    #[arg(long, value_name = "ID", group = "meeting", help_heading = "The game")]
    pub start: Option<String>,
    /// Seek a game with anyone on a server or in a room, with --clock
    #[arg(long, group = "meeting", help_heading = "The game")]
    pub seek: bool,
    /// Watch this player's game on a server or in a room
    #[arg(
        long,
        value_name = "ID",
        group = "meeting",
        conflicts_with = "play",
        help_heading = "The game"
    )]
    pub watch: Option<String>,
    /// Your side, with --start, --seek or --play [default: white; for a seek, either]
    #[arg(long, ignore_case = true, help_heading = "The game")]
    pub color: Option<ColorChoice>,
    /// Play here; with a line and --await, the computer plays whoever comes
    #[arg(long, value_name = "WHOM", help_heading = "The game")]
    pub play: Option<Play>,
    /// The computer's strength; in Kriegspiel it is 1 to 3
    #[arg(long, value_name = "1..8", help_heading = "The game")]
    pub level: Option<Level>,
    /// A UCI engine, in place of the built-in one
    #[arg(long, value_name = "PATH", help_heading = "The game")]
    pub engine: Option<PathBuf>,
    /// An opening book: a PGN file, a Polyglot .bin or a Javachess book
    #[arg(long, value_name = "FILE", help_heading = "The game")]
    pub book: Option<PathBuf>,
    /// Minutes, and seconds added a move
    #[arg(long, value_name = "5+3", help_heading = "The game")]
    pub clock: Option<TimeControl>,
    /// The rules of Kriegspiel on a line or against the computer [default: wild16]
    #[arg(long, ignore_case = true, help_heading = "The game")]
    pub rules: Option<Rules>,
    /// Have this nick in the IRC channel, a `cchess referee`, referee your Kriegspiel
    #[arg(long, value_name = "NICK", help_heading = "The game")]
    pub referee: Option<String>,
    /// As in 1987: send only that year's messages, and do not test moves for legality
    #[arg(long, help_heading = "The game")]
    pub classic: bool,

    /// /C: CGA, 640x200, and no other adapter
    #[arg(long, help_heading = "The screen")]
    pub cga: bool,
    /// /G: Hercules, whatever else is asked for
    #[arg(long, help_heading = "The screen")]
    pub force_hercules: bool,
    /// /H: Hercules, 720x348
    #[arg(long, help_heading = "The screen")]
    pub hercules: bool,
    /// /E: EGA, 640x350
    #[arg(long, help_heading = "The screen")]
    pub ega: bool,
    /// The monitor, such as green, amber, paper-white or cga-yellow
    #[arg(long, value_name = "NAME|FILE", help_heading = "The screen")]
    pub palette: Option<String>,
    /// What shows the picture
    #[arg(long, default_value = "auto", help_heading = "The screen")]
    pub presenter: Presenter,
    /// Keep the speaker silent
    #[arg(long, help_heading = "The screen")]
    pub mute: bool,

    /// Where settings, saves and logs live
    #[arg(long, value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// Run the commands in this file; - is standard input
    #[arg(long, value_name = "FILE|-")]
    pub script: Option<PathBuf>,
    /// Use no window and no sound device
    #[arg(long)]
    pub headless: bool,
    /// Play in this terminal, in lines of text, with no window
    #[arg(long, conflicts_with = "script")]
    pub text: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum LineKindOption {
    Direct,
    Conference,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum ColorChoice {
    White,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Play {
    Computer,
    Hotseat,
    Demo,
}
