//! Other engines are programs that speak the Universal Chess Interface.

mod lines;
mod locate;
mod options;
mod process;
mod protocol;
mod session;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

pub use locate::installed;
pub use process::{Process, read_line};
pub use protocol::position_command;
pub use session::Patience;
use session::UciSession;

use crate::{
    chess::Game,
    engine::{
        Analysis, AnalysisRequest, BestMove, Control, Engine, EngineFault, MoveRequest, playable,
    },
};

/// The program is started when it is needed, and again after a fault.
pub struct UciEngine {
    /// This is the path or bare name as the user gave it.
    program: PathBuf,
    patience: Patience,
    session: Option<UciSession>,
}

impl UciEngine {
    pub fn new(program: &Path) -> Self {
        Self { program: program.to_owned(), patience: Patience::default(), session: None }
    }

    pub fn with_patience(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }

    /// Starts the program without waiting for it, so that a wrong path is known at once.
    pub fn start(&mut self) -> Result<(), EngineFault> {
        self.with_session(|_| Ok(()))
    }

    /// Starts the program if need be, and ends it if the work shows it to be faulty.
    fn with_session<T>(
        &mut self,
        work: impl FnOnce(&mut UciSession) -> Result<T, EngineFault>,
    ) -> Result<T, EngineFault> {
        let mut session = match self.session.take() {
            Some(session) => session,
            None => UciSession::new(self.spawn()?, self.name(), self.patience),
        };
        let result = work(&mut session);
        match &result {
            Ok(_) | Err(EngineFault::Cancelled) => self.session = Some(session),
            Err(fault) => log::debug!("engine {}: ended, because {fault}", self.name()),
        }
        result
    }

    /// Engines look for their networks and books in the current folder, so that is their own.
    fn spawn(&self) -> Result<Process, EngineFault> {
        let spawned = locate::locate(&self.program).and_then(|path| {
            let mut command = Command::new(&path);
            if let Some(folder) = path.canonicalize()?.parent() {
                command.current_dir(folder);
            }
            Process::spawn(command)
        });
        spawned.map_err(|error| EngineFault::Missing {
            engine: self.program.display().to_string(),
            why: error.to_string(),
        })
    }
}

impl Engine for UciEngine {
    fn name(&self) -> String {
        let name = self.program.file_stem().unwrap_or(self.program.as_os_str());
        name.to_string_lossy().into_owned()
    }

    fn best_move(
        &mut self,
        game: &Game,
        request: MoveRequest,
        control: &dyn Control,
    ) -> Result<BestMove, EngineFault> {
        playable(game)?;
        self.with_session(|session| session.best_move(game, request, control))
    }

    fn analyse(
        &mut self,
        game: &Game,
        request: &AnalysisRequest,
        control: &dyn Control,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineFault> {
        playable(game)?;
        self.with_session(|session| session.analyse(game, request, control, report))
    }
}
