//! The command line has DOS switches, options and subcommands.

mod annotate;
pub mod book;
pub mod convert;
mod door;
mod dos;
mod error;
mod home;
mod kriegspiel;
mod launch;
mod manual;
mod options;
pub mod ports;
pub mod referee;
pub mod uci;

use std::{ffi::OsString, process::ExitCode};

use clap::{CommandFactory, Parser};
use error::Failure;
use options::{CliCommand, CommandLine};

use crate::host;

/// Runs the program with this process's command line, and returns its exit status: 0 when done,
/// 1 when the work failed, and 2 when the command line is wrong.
pub fn run() -> ExitCode {
    host::log::start();
    #[cfg(unix)]
    host::disk::survive_size_limit();
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let (cause, status) = match dispatch(&arguments) {
        Ok(status) => return status,
        Err(Failure::Work(error)) => (error.to_string(), 1),
        Err(Failure::Usage(error)) => (error.to_string(), 2),
        // clap quotes a wrong word as it is, and a wildcard can make a file's name such a word.
        Err(Failure::Clap(error))
            if error.use_stderr() && arguments.iter().any(has_control_code) =>
        {
            (error.render().to_string().lines().next().unwrap_or_default().to_owned(), 2)
        }
        // This is also how clap answers --help and --version.
        Err(Failure::Clap(error)) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    host::warn(&cause);
    ExitCode::from(status)
}

fn dispatch(arguments: &[OsString]) -> Result<ExitCode, Failure> {
    let arguments = &join_values(arguments);
    let line = CommandLine::try_parse_from(arguments)?;
    match line.command {
        None => launch::run(&line.options, false),
        // Its options may stand on either side of the word.
        Some(CliCommand::Kriegspiel(_)) => {
            let mut others = arguments.to_vec();
            if let Some(word) = others.iter().position(|argument| argument == "kriegspiel") {
                others.remove(word);
            }
            launch::run(&CommandLine::try_parse_from(others)?.options, true)
        }
        Some(CliCommand::Annotate(args)) => Ok(annotate::run(args)),
        Some(CliCommand::Convert(args)) => Ok(convert::run(args)),
        Some(CliCommand::Door(args)) => door::run(args),
        Some(CliCommand::Engine) => Ok(uci::run()),
        Some(CliCommand::Manual(args)) => Ok(manual::run(args, CommandLine::command())),
        Some(CliCommand::Ports) => Ok(ports::run()),
        Some(CliCommand::Referee(args)) => referee::run(args),
    }
}

/// Writes `--id engine` as `--id=engine`, since clap would take that value for a subcommand.
fn join_values(arguments: &[OsString]) -> Vec<OsString> {
    let command = CommandLine::command();
    let takes_value = |word: &OsString| {
        let long = word.to_str().and_then(|word| word.strip_prefix("--"));
        let mut options =
            command.get_arguments().filter(|option| option.get_action().takes_values());
        long.is_some() && options.any(|option| option.get_long() == long)
    };
    let mut joined: Vec<OsString> = Vec::new();
    for word in arguments {
        match joined.last_mut() {
            Some(option) if command.find_subcommand(word).is_some() && takes_value(option) => {
                option.push("=");
                option.push(word);
            }
            _ => joined.push(word.clone()),
        }
    }
    joined
}

fn has_control_code(argument: &OsString) -> bool {
    argument.to_string_lossy().contains(char::is_control)
}
