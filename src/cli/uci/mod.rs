//! `cchess engine`: our engine for other chess programs, by the Universal Chess Interface.

mod command;
mod worker;

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    process::ExitCode,
    sync::{
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
};

use self::{
    command::Command,
    worker::{Marks, Task, Worker},
};
use crate::host::uci_engine::read_line;

/// Room for the longest game that the rules allow.
const LONGEST_LINE: u64 = 128 << 10;
/// A count this shallow is finished before `quit` takes effect, so that both can be piped in.
const BRIEF_PERFT: u32 = 6;

pub fn run() -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("This is a UCI engine for other programs. Type uci to begin, or quit.");
    }
    let marks = &Marks::default();
    let (tasks, queue) = mpsc::channel();
    thread::scope(|scope| {
        let thinker = scope.spawn(move || {
            let mut worker = Worker::new();
            queue.iter().zip(1..).for_each(|(task, number)| worker.run(task, number, marks));
        });
        Reader { tasks, marks, thinker: thinker.thread(), sent: 0, last_long_task: 0 }.serve();
    });
    ExitCode::SUCCESS
}

/// Answers what cannot wait, and queues the rest in order.
struct Reader<'a> {
    tasks: mpsc::Sender<Task>,
    marks: &'a Marks,
    thinker: &'a thread::Thread,
    sent: u64,
    /// The number of the last task that `quit` does not wait for.
    last_long_task: u64,
}

impl Reader<'_> {
    fn serve(mut self) {
        let mut input = io::stdin().lock();
        while let Some((line, whole)) = read_line(&mut input, LONGEST_LINE) {
            let too_long = || format!("a line may have {LONGEST_LINE} bytes");
            match Command::parse(&line) {
                Ok(Command::Position(_)) if !whole => self.obey(Command::Position(Err(too_long()))),
                _ if !whole => say(format_args!("info string {}", too_long())),
                Ok(Command::Quit) => {
                    self.obey(Command::Quit);
                    break;
                }
                Ok(command) => self.obey(command),
                Err(why) => say(format_args!("info string {why}")),
            }
        }
        self.supersede();
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Uci => say(command::introduction()),
            Command::IsReady => say("readyok"),
            Command::NewGame => self.queue(Task::NewGame),
            Command::Set(setting) => self.queue(Task::Set(setting)),
            Command::Position(game) => {
                if let Err(why) = &game {
                    say(format_args!("info string {}", worker::refused(why)));
                }
                self.queue(Task::Position(game));
            }
            Command::Go(go) => {
                if let Some(fault) = go.faults.first() {
                    say(format_args!("info string go: {fault}"));
                }
                self.supersede();
                self.queue(Task::Go(go));
                self.last_long_task = self.sent;
            }
            Command::Perft(depth) => {
                self.supersede();
                self.queue(Task::Perft(depth));
                if depth > BRIEF_PERFT {
                    self.last_long_task = self.sent;
                }
            }
            Command::Stop => self.raise(&self.marks.stopped, self.sent),
            Command::Quit => self.raise(&self.marks.stopped, self.last_long_task),
            Command::Nothing => {}
        }
    }

    fn queue(&mut self, task: Task) {
        self.sent += u64::from(self.tasks.send(task).is_ok());
    }

    fn supersede(&self) {
        self.raise(&self.marks.superseded, self.sent);
    }

    fn raise(&self, mark: &AtomicU64, number: u64) {
        mark.fetch_max(number, Ordering::Release);
        self.thinker.unpark();
    }
}

/// With nobody listening there is nobody to tell, and the end of the input will follow.
fn say(line: impl Display) {
    writeln!(io::stdout().lock(), "{line}").ok();
}
