//! Before a game is shown, this page asks for its rules or a password.

use super::forms::{self, UnlockField};
use crate::{
    app::{
        core::kriegspiel::{KriegspielCommand, Scene},
        window::{
            message::ScreenError,
            screen::Context,
            sound::Sound,
            widgets::{Answer, Dialog, Input, Painter},
        },
    },
    pc::input::{Code, Key},
};

pub struct UnlockPage {
    /// There is none while a job works on the password.
    form: Option<Dialog<UnlockField>>,
}

impl UnlockPage {
    /// Returns `None` for a scene of any other kind.
    pub fn new(scene: &Scene) -> Option<Self> {
        let (mut form, problem) = match *scene {
            Scene::SetUp => (forms::set_up(), None),
            Scene::Password { turn, plies, problem } => (forms::password(turn, plies), problem),
            Scene::NewPassword { side, problem } => (forms::new_password(side), problem),
            Scene::Working => return Some(Self { form: None }),
            _ => return None,
        };
        if let Some(problem) = problem {
            form.set_error(problem);
        }
        Some(Self { form: Some(form) })
    }

    pub fn is_working(&self) -> bool {
        self.form.is_none()
    }

    pub fn draw(&self, painter: &mut Painter) {
        match &self.form {
            Some(form) => form.draw(painter),
            None => Dialog::new("").text("One moment: working on the password.").draw(painter),
        }
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) {
        let Some(form) = &mut self.form else { return };
        match form.input(input) {
            Some(Answer::Cancelled) => cx.command(KriegspielCommand::Leave),
            Some(Answer::Submitted) => {
                if let Err(error) = submit(form, cx) {
                    // The passwords are typed anew, from the first.
                    if let Some(fresh) =
                        Self::new(&cx.core().kriegspiel().scene()).and_then(|it| it.form)
                    {
                        *form = fresh;
                    }
                    form.set_error(error);
                    cx.sound(Sound::Error);
                }
            }
            _ => {}
        }
    }
}

fn submit(form: &mut Dialog<UnlockField>, cx: &mut Context) -> Result<(), ScreenError> {
    if form.has(UnlockField::Rules) {
        let (rules, passing) = forms::read_set_up(form);
        return Ok(cx.try_command(KriegspielCommand::SetUp(rules, passing))?);
    }
    let password = form.value(UnlockField::Password).to_owned();
    if form.has(UnlockField::Again) && !password.is_empty() {
        if form.value(UnlockField::Again).is_empty() {
            form.input(&Input::Key(Key::plain(Code::Tab)));
            return Ok(());
        } else if form.value(UnlockField::Again) != password {
            return Err(ScreenError::PasswordsDiffer);
        }
    }
    Ok(cx.try_command(KriegspielCommand::Password(password))?)
}
