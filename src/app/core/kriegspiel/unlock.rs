//! Before a passed game is shown, the user is asked about its rules, a password or an older copy.

use super::{
    command::KriegspielError,
    file::GameFile,
    own_copy,
    passed::{PassedGame, load_seen},
    scene::{KriegspielQuestion, Scene},
    services::Services,
};
use crate::{
    chess::Color,
    kriegspiel::{Envelope, KriegspielFile, KsgError, Passing, Rules},
    pc::job::Task,
};

/// A step gives the game, once nothing more needs to be asked.
pub type Step = Result<Option<PassedGame>, KriegspielError>;

enum Need {
    SetUp,
    /// The envelope shows the file to be an older copy.
    OlderTurn(Envelope),
    Password(Envelope),
    /// The side to move has no password yet.
    NewPassword(KriegspielFile),
    /// Only its contents show the file to be an older copy.
    OlderTries(KriegspielFile, Color),
}

pub struct Unlocking {
    file: GameFile,
    need: Need,
    /// The player has agreed to open an older copy.
    is_warned: bool,
    deriving: Option<Task<Result<(KriegspielFile, Color), KsgError>>>,
    /// This says why the last password did not open the game.
    problem: Option<KriegspielError>,
}

impl Unlocking {
    /// It stands for an empty file until it is told to `begin`.
    pub fn new(file: GameFile) -> Self {
        Self { file, need: Need::SetUp, is_warned: false, deriving: None, problem: None }
    }

    pub fn file(&self) -> &GameFile {
        &self.file
    }

    pub fn scene(&self) -> Scene<'_> {
        let problem = self.problem.as_ref();
        match &self.need {
            _ if self.deriving.is_some() => Scene::Working,
            Need::SetUp => Scene::SetUp,
            Need::OlderTurn(_) | Need::OlderTries(..) => Scene::Blank,
            Need::Password(envelope) => {
                let turn = envelope.turn().unwrap_or(Color::White);
                Scene::Password { turn, plies: envelope.plies(), problem }
            }
            Need::NewPassword(game) => Scene::NewPassword { side: game.record().turn(), problem },
        }
    }

    pub fn question(&self) -> Option<KriegspielQuestion> {
        let is_older = matches!(self.need, Need::OlderTurn(_) | Need::OlderTries(..));
        is_older.then(|| KriegspielQuestion::OlderCopy { name: self.file.name() })
    }

    pub fn begin(&mut self, envelope: Envelope, services: &mut Services) -> Step {
        let side = envelope.turn().unwrap_or(Color::White);
        let own = |side| own_copy::read(&services.home, envelope.id(), side);
        let is_past = load_seen(&services.home).is_ok_and(|seen| seen.is_past(&envelope));
        // An own copy makes an older file good, so there may be nothing to ask.
        if is_past && !self.is_warned && own(side).or_else(|| own(!side)).is_none() {
            return self.ask(Need::OlderTurn(envelope));
        }
        if envelope.has_password(side) {
            return self.ask(Need::Password(envelope));
        }
        // The file is from before this side chose its password, which still guards the own copy.
        if envelope.turn().is_some()
            && let Some(own) = own(side)
            && own.has_password(side)
        {
            return self.ask(Need::Password(own));
        }
        let game =
            KriegspielFile::open(&envelope, side, "").map_err(|error| self.file.blame(error))?;
        if envelope.passing() == Passing::ByFile && envelope.turn().is_some() {
            return self.ask(Need::NewPassword(game));
        }
        self.admit(game, side, false, services)
    }

    pub fn set_up(&mut self, rules: Rules, passing: Passing, services: &mut Services) -> Step {
        let game = KriegspielFile::new(rules, passing, &mut services.entropy);
        match (&self.need, passing) {
            (Need::SetUp, Passing::OneMachine) => self.admit(game, Color::White, true, services),
            (Need::SetUp, Passing::ByFile) => self.ask(Need::NewPassword(game)),
            _ => Err(KriegspielError::NotNow),
        }
    }

    pub fn accept_older_copy(&mut self, services: &mut Services) -> Step {
        self.is_warned = true;
        match &self.need {
            Need::OlderTurn(envelope) => self.begin(envelope.clone(), services),
            Need::OlderTries(game, side) => self.admit(game.clone(), *side, false, services),
            _ => Err(KriegspielError::NotNow),
        }
    }

    pub fn take_password(&mut self, password: String, services: &mut Services) -> Step {
        if password.is_empty() {
            return Err(KriegspielError::NoPassword);
        }
        self.deriving = Some(match &self.need {
            Need::Password(envelope) => {
                let envelope = envelope.clone();
                services.spawn(move |worker| worker.report(open_either_side(&envelope, &password)))
            }
            Need::NewPassword(game) => {
                let (mut game, mut entropy) = (game.clone(), services.entropy.fork());
                services.spawn(move |worker| {
                    let side = game.record().turn();
                    if game.is_password_of(!side, &password) {
                        return worker.report(Ok((game, !side)));
                    }
                    let locked = game.set_password(side, &password, &mut entropy);
                    worker.report(locked.map(|()| (game, side)));
                })
            }
            _ => return Err(KriegspielError::NotNow),
        });
        self.problem = None;
        Ok(None)
    }

    /// Gives the game, if the job has just opened it.
    pub fn advance(&mut self, services: &mut Services) -> Option<PassedGame> {
        let derived = self.deriving.as_ref()?.poll()?;
        self.deriving = None;
        let is_new = matches!(self.need, Need::NewPassword(_));
        let step = match derived {
            // Only a home where White has played makes it sure that White has typed this password.
            Ok((game, side)) if is_new && side != game.record().turn() => {
                match own_copy::read(&services.home, game.id(), side) {
                    Some(_) => self.admit(game, side, false, services),
                    None => Err(KriegspielError::PasswordTaken),
                }
            }
            Ok((game, side)) => self.admit(game, side, is_new, services),
            Err(KsgError::WrongPassword) => Err(KriegspielError::WrongPassword),
            Err(error) => Err(self.file.blame(error)),
        };
        step.unwrap_or_else(|problem| {
            self.problem = Some(problem);
            None
        })
    }

    fn ask(&mut self, need: Need) -> Step {
        self.need = need;
        Ok(None)
    }

    fn admit(
        &mut self,
        saved: KriegspielFile,
        side: Color,
        is_changed: bool,
        services: &mut Services,
    ) -> Step {
        let mut game = PassedGame::new(self.file.clone(), saved.clone(), side, services);
        if is_changed {
            game.save(services)?;
            self.file = game.file().clone();
        }
        if game.is_older() && !self.is_warned {
            return self.ask(Need::OlderTries(saved, side));
        }
        game.remember(services);
        Ok(Some(game))
    }
}

/// The player who is waiting may look at their own side too.
fn open_either_side(
    envelope: &Envelope,
    password: &str,
) -> Result<(KriegspielFile, Color), KsgError> {
    let mover = envelope.turn().unwrap_or(Color::White);
    let open = |side| KriegspielFile::open(envelope, side, password).map(|game| (game, side));
    match open(mover) {
        Err(KsgError::WrongPassword) if envelope.has_password(!mover) => open(!mover),
        opened => opened,
    }
}
