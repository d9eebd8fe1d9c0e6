//! `cchess engine`: our engine for other chess programs, by the Universal Chess Interface.

mod command;
mod worker;

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    process::ExitCode,
    sync::{atomic::Ordering, mpsc},
    thread,
};

use self::{
    command::Command,
    worker::{Marks, Task, Worker},
};
use crate::host::outside_engine::read_line;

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
        Reader { tasks, marks, thinker: thinker.thread(), sent: 0, brief_perft: false }.serve();
    });
    ExitCode::SUCCESS
}

/// Answers what cannot wait, and queues the rest in order.
struct Reader<'a> {
    tasks: mpsc::Sender<Task>,
    marks: &'a Marks,
    thinker: &'a thread::Thread,
    sent: u64,
    /// The last `go` was one.
    brief_perft: bool,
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
                self.brief_perft = false;
                self.supersede();
                self.queue(Task::Go(go));
            }
            Command::Perft(depth) => {
                self.brief_perft = depth <= BRIEF_PERFT;
                self.supersede();
                self.queue(Task::Perft(depth));
            }
            Command::Quit if self.brief_perft => {}
            Command::Stop | Command::Quit => {
                self.marks.stopped.store(self.sent, Ordering::Release);
                self.thinker.unpark();
            }
            Command::Nothing => {}
        }
    }

    fn queue(&mut self, task: Task) {
        self.sent += u64::from(self.tasks.send(task).is_ok());
    }

    fn supersede(&self) {
        self.marks.superseded.store(self.sent, Ordering::Release);
        self.thinker.unpark();
    }
}

/// With nobody listening there is nobody to tell, and the end of the input will follow.
fn say(line: impl Display) {
    writeln!(io::stdout().lock(), "{line}").ok();
}
