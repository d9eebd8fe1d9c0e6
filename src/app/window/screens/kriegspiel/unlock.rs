//! Before a game is shown, this screen asks about its rules, a password or an older copy.

use std::path::Path;

use super::{
    Origin,
    file::GameFile,
    forms::{self, Asked},
    open_game::{OpenGame, load_seen},
    parts,
};
use crate::{
    app::window::{
        screen::{Context, Flow, Screen},
        shared::WindowView,
        sound::Sound,
        viewpoint::Shown,
        widgets::{Answer, Dialog, Input, Painter},
    },
    chess::Color,
    kriegspiel::{Envelope, KriegspielFile, KsgError, Passing},
    pc::{
        input::{Code, Key},
        job::Task,
    },
};

enum Page {
    SetUp,
    /// The envelope shows the file to be an older copy.
    OlderTurn(Envelope),
    Password(Envelope),
    /// The side to move has no password yet.
    NewPassword(KriegspielFile),
    /// Only its contents show the file to be an older copy.
    OlderTries(OpenGame, Color),
}

impl Page {
    fn dialog(&self, file: &GameFile) -> Dialog<Asked> {
        match self {
            Self::SetUp => forms::set_up(),
            Self::OlderTurn(_) | Self::OlderTries(..) => forms::older_copy(&file.name()),
            Self::Password(envelope) => forms::password(envelope),
            Self::NewPassword(game) => forms::new_password(game.record().turn()),
        }
    }
}

struct UnlockScreen {
    origin: Origin,
    file: GameFile,
    page: Page,
    dialog: Dialog<Asked>,
    /// The player has agreed to open an older copy.
    warned: bool,
    deriving: Option<Task<Result<(KriegspielFile, Color), KsgError>>>,
}

/// Opens the first screen that the game needs, or else the list, with the reason.
pub fn open(cx: &mut Context, origin: Origin, path: &Path) {
    let opened = GameFile::read(cx.home(), path).and_then(|file| {
        let envelope = file.envelope().map_err(|error| file.blame(error))?;
        let (page, dialog) = (Page::SetUp, forms::set_up());
        let mut screen = UnlockScreen {
            origin: origin.clone(),
            file,
            page,
            dialog,
            warned: false,
            deriving: None,
        };
        let flow = match envelope {
            None => Flow::Stay,
            Some(envelope) if load_seen(cx.home()).is_ok_and(|seen| seen.is_past(&envelope)) => {
                screen.ask(Page::OlderTurn(envelope))
            }
            Some(envelope) => screen.unlock(envelope, cx)?,
        };
        if flow == Flow::Stay {
            cx.open(screen);
        }
        Ok(())
    });
    if let Err(problem) = opened {
        origin.show(cx, Some(&problem));
    }
}

impl UnlockScreen {
    fn ask(&mut self, page: Page) -> Flow {
        self.dialog = page.dialog(&self.file);
        self.page = page;
        Flow::Stay
    }

    fn unlock(&mut self, envelope: Envelope, cx: &mut Context) -> Result<Flow, String> {
        let side = envelope.turn().unwrap_or(Color::White);
        if envelope.has_password(side) {
            return Ok(self.ask(Page::Password(envelope)));
        }
        let game =
            KriegspielFile::open(&envelope, side, "").map_err(|error| self.file.blame(error))?;
        if envelope.passing() == Passing::ByFile && envelope.turn().is_some() {
            return Ok(self.ask(Page::NewPassword(game)));
        }
        self.admit(game, side, false, cx)
    }

    fn admit(
        &mut self,
        saved: KriegspielFile,
        side: Color,
        is_changed: bool,
        cx: &mut Context,
    ) -> Result<Flow, String> {
        let mut game = OpenGame::new(self.origin.clone(), self.file.clone(), saved, cx.home());
        if is_changed {
            game.save(cx)?;
        }
        if game.is_older() && !self.warned {
            return Ok(self.ask(Page::OlderTries(game, side)));
        }
        Ok(super::show_game(game, side, cx))
    }

    fn confirm(&mut self, cx: &mut Context) -> Result<Flow, String> {
        let password = self.dialog.value(Asked::Password).to_owned();
        match &self.page {
            Page::SetUp => {
                let (rules, passing) = forms::read_set_up(&self.dialog);
                let game = KriegspielFile::new(rules, passing, cx.entropy_mut());
                return match passing {
                    Passing::OneMachine => self.admit(game, Color::White, true, cx),
                    Passing::ByFile => Ok(self.ask(Page::NewPassword(game))),
                };
            }
            Page::OlderTurn(envelope) => {
                self.warned = true;
                return self.unlock(envelope.clone(), cx);
            }
            Page::OlderTries(game, side) => return Ok(super::show_game(game.clone(), *side, cx)),
            _ if password.is_empty() => return Err("Type a password.".into()),
            Page::Password(envelope) => {
                let envelope = envelope.clone();
                self.deriving =
                    Some(cx.spawn(move |worker| {
                        worker.report(open_either_side(&envelope, &password))
                    }));
            }
            Page::NewPassword(_) if self.dialog.value(Asked::Again).is_empty() => {
                self.dialog.input(&Input::Key(Key::plain(Code::Tab)));
            }
            Page::NewPassword(_) if self.dialog.value(Asked::Again) != password => {
                return Err("The two differ. Type the password again, twice.".into());
            }
            Page::NewPassword(game) => {
                let (mut game, mut entropy) = (game.clone(), cx.entropy_mut().fork());
                self.deriving = Some(cx.spawn(move |worker| {
                    let side = game.record().turn();
                    worker.report(
                        game.set_password(side, &password, &mut entropy).map(|()| (game, side)),
                    );
                }));
            }
        }
        Ok(Flow::Stay)
    }

    fn show_any_error(&mut self, result: Result<Flow, String>, cx: &mut Context) -> Flow {
        result.unwrap_or_else(|error| {
            self.dialog = self.page.dialog(&self.file);
            self.dialog.set_error(error);
            cx.sound(Sound::Error);
            Flow::Stay
        })
    }
}

impl Screen for UnlockScreen {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        parts::draw_bars(painter, &self.file.name(), parts::DIALOG_HINTS);
        match self.deriving {
            Some(_) => Dialog::new("").text("One moment: working on the password.").draw(painter),
            None => self.dialog.draw(painter),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match self.dialog.input(input) {
            Some(Answer::Cancelled | Answer::No) => self.origin.show(cx, None),
            Some(Answer::Submitted | Answer::Yes) if self.deriving.is_none() => {
                let result = self.confirm(cx);
                self.show_any_error(result, cx)
            }
            _ => Flow::Stay,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let Some(derived) = self.deriving.as_ref().and_then(Task::poll) else { return Flow::Stay };
        self.deriving = None;
        let is_changed = matches!(self.page, Page::NewPassword(_));
        let result = match derived {
            Ok((game, side)) => self.admit(game, side, is_changed, cx),
            Err(KsgError::WrongPassword) => Err("Wrong password. Try again.".into()),
            Err(error) => Err(self.file.blame(error)),
        };
        self.show_any_error(result, cx)
    }

    fn is_busy(&self) -> bool {
        self.deriving.is_some()
    }

    fn shown(&self, _view: &WindowView) -> Option<Shown> {
        Some(parts::nothing_shown())
    }

    fn question(&self, _view: &WindowView) -> Option<String> {
        self.dialog.asks()
    }

    fn title(&self, _view: &WindowView) -> Option<String> {
        Some(self.file.name())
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
