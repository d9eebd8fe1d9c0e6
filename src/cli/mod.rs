//! The command line: DOS switches, options and subcommands.

pub mod book;
pub mod convert;
mod dos;
mod launch;
mod manual;
mod options;
pub mod ports;
pub mod referee;
pub mod uci;

use std::{ffi::OsString, process::ExitCode};

use clap::{CommandFactory, Parser};
use options::{Command, CommandLine};

use crate::host;

#[derive(Debug)]
enum Failure {
    /// The command line is wrong.
    Usage(String),
    Work(String),
}

impl Failure {
    fn work(cause: impl ToString) -> Self {
        Self::Work(cause.to_string())
    }
}

/// Runs the program with this process's command line, and returns its exit status: 0 when done,
/// 1 when the work failed, and 2 when the command line is wrong.
pub fn run() -> ExitCode {
    host::log::start();
    #[cfg(unix)]
    host::disk::survive_size_limit();
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let launched = CommandLine::try_parse_from(&arguments).and_then(|line| match line.command {
        None => Ok(launch::run(&line.options, false).map(|()| ExitCode::SUCCESS)),
        // Its options may stand on either side of the word.
        Some(Command::Kriegspiel(_)) => {
            let word = arguments.iter().position(|argument| argument == "kriegspiel");
            arguments.drain(word.map_or(0..0, |word| word..word + 1));
            let options = CommandLine::try_parse_from(&arguments)?.options;
            Ok(launch::run(&options, true).map(|()| ExitCode::SUCCESS))
        }
        Some(Command::Convert(args)) => Ok(Ok(convert::run(args))),
        Some(Command::Engine) => Ok(Ok(uci::run())),
        Some(Command::Manual(args)) => Ok(Ok(manual::run(args, CommandLine::command()))),
        Some(Command::Ports) => Ok(Ok(ports::run())),
        Some(Command::Referee(args)) => Ok(Ok(referee::run(args))),
    });
    let (cause, status) = match launched {
        Ok(Ok(status)) => return status,
        Ok(Err(Failure::Work(cause))) => (cause, 1),
        Ok(Err(Failure::Usage(cause))) => (cause, 2),
        // clap quotes a wrong word as it is, and a wildcard can make a file's name such a word.
        Err(error) if error.use_stderr() && arguments.iter().any(has_control_code) => {
            (error.render().to_string().lines().next().unwrap_or_default().to_owned(), 2)
        }
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    host::warn(&cause);
    ExitCode::from(status)
}

fn has_control_code(argument: &OsString) -> bool {
    argument.to_string_lossy().contains(char::is_control)
}
