//! `cchess engine` offers our engine to other chess programs, by the Universal Chess Interface.

mod command;
mod control;
mod error;
mod helpers;
mod search_thread;

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    process::ExitCode,
    sync::mpsc,
    thread,
};

use self::{
    command::UciCommand,
    control::Interruptions,
    error::{PositionError, UciError},
    search_thread::{QueuedCommand, SearchThread},
};
use crate::host::uci_engine::read_line;

/// This is room for the longest game that the rules allow.
const LONGEST_LINE: u64 = 128 << 10;
/// A count this shallow is finished before `quit` takes effect, so that both can be piped in.
const BRIEF_PERFT: u32 = 6;

pub fn run() -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("This is a UCI engine for other programs. Type uci to begin, or quit.");
    }
    let interruptions = &Interruptions::default();
    let (commands, queue) = mpsc::channel();
    thread::scope(|scope| {
        let searcher = scope.spawn(move || {
            let mut search_thread = SearchThread::new();
            for (command, number) in queue.iter().zip(1..) {
                search_thread.run(command, number, interruptions);
            }
        });
        CommandReader {
            commands,
            interruptions,
            searcher: searcher.thread(),
            sent: 0,
            last_long_command: 0,
        }
        .serve();
    });
    ExitCode::SUCCESS
}

/// The reader answers what cannot wait, and queues the rest in order.
struct CommandReader<'a> {
    commands: mpsc::Sender<QueuedCommand>,
    interruptions: &'a Interruptions,
    searcher: &'a thread::Thread,
    sent: u64,
    /// This is the number of the last command that `quit` does not wait for.
    last_long_command: u64,
}

impl CommandReader<'_> {
    fn serve(mut self) {
        let mut input = io::stdin().lock();
        while let Some((line, whole)) = read_line(&mut input, LONGEST_LINE) {
            match UciCommand::parse(&line) {
                Ok(UciCommand::Position(_)) if !whole => {
                    self.obey(UciCommand::Position(Err(PositionError::LineTooLong(LONGEST_LINE))))
                }
                _ if !whole => complain(&UciError::LineTooLong(LONGEST_LINE)),
                Ok(UciCommand::Quit) => {
                    self.obey(UciCommand::Quit);
                    break;
                }
                Ok(command) => self.obey(command),
                Err(why) => complain(&why),
            }
        }
        self.supersede();
    }

    fn obey(&mut self, command: UciCommand) {
        match command {
            UciCommand::Uci => say(command::introduction()),
            UciCommand::IsReady => say("readyok"),
            UciCommand::NewGame => self.queue(QueuedCommand::NewGame),
            UciCommand::Set(option) => self.queue(QueuedCommand::Set(option)),
            UciCommand::Position(game) => {
                if let Err(why) = &game {
                    complain(&why.clone().into());
                }
                self.queue(QueuedCommand::Position(game));
            }
            UciCommand::Go(go) => {
                if let Some(word) = go.unknown_words.first() {
                    complain(&UciError::UnknownLimit(word.clone()));
                }
                self.supersede();
                self.queue(QueuedCommand::Go(go));
                self.last_long_command = self.sent;
            }
            UciCommand::Perft(depth) => {
                self.supersede();
                self.queue(QueuedCommand::Perft(depth));
                if depth > BRIEF_PERFT {
                    self.last_long_command = self.sent;
                }
            }
            UciCommand::Stop => self.stop_up_to(self.sent),
            UciCommand::PonderHit => {
                self.interruptions.ponder_hit_up_to(self.sent);
                self.searcher.unpark();
            }
            UciCommand::Quit => self.stop_up_to(self.last_long_command),
            UciCommand::Nothing => {}
        }
    }

    fn queue(&mut self, command: QueuedCommand) {
        if self.commands.send(command).is_ok() {
            self.sent += 1;
        }
    }

    fn supersede(&self) {
        self.interruptions.supersede_up_to(self.sent);
        self.searcher.unpark();
    }

    fn stop_up_to(&self, number: u64) {
        self.interruptions.stop_up_to(number);
        self.searcher.unpark();
    }
}

fn complain(error: &UciError) {
    say(format_args!("info string {error}"));
}

/// With nobody listening there is nobody to tell, and the end of the input will follow.
fn say(line: impl Display) {
    writeln!(io::stdout().lock(), "{line}").ok();
}
