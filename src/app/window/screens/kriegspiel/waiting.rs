//! This page is shown until a game on the line begins. The players can talk meanwhile.

use super::{new_game, parts};
use crate::{
    app::{
        core::{
            Command,
            kriegspiel::{KriegspielCommand, Scene, Wait},
        },
        window::{
            screen::{Context, Flow},
            shared::WindowView,
            widgets::{BoardView, Field, Input, Painter, Style},
        },
    },
    chess::{Board, Color},
    pc::input::{Code, Key},
};

const OFFER: Code = Code::F(2);
const RESEND: Code = Code::F(3);
/// This is the keymap's key.
const ANSWER_PHONE: Code = Code::F(4);

#[derive(Default)]
pub struct WaitingPage {
    prompt: Field,
}

impl WaitingPage {
    /// Returns the talk that is being typed, in a form that a game's prompt cannot take for a try.
    pub fn into_prompt(self) -> Field {
        let mut prompt = Field::default();
        if !self.prompt.is_empty() {
            prompt.input(&Input::Paste(format!("say {}", self.prompt.text())));
        }
        prompt
    }

    pub fn draw(&self, painter: &mut Painter, wait: Wait, view: &WindowView) {
        let hints = [
            (Code::F(1), "Terminal", !view.core.config.is_piggyback()),
            (OFFER, "Offer a game", true),
            (RESEND, "Call again", true),
            (ANSWER_PHONE, "Answer", view.core.connection.phone().is_ringing()),
            (Code::Esc, "Leave", true),
        ];
        let line = view.core.connection.address().map(ToString::to_string).unwrap_or_default();
        parts::draw_bars(painter, &format!("{}   {line}", view.core.id()), &parts::hints(&hints));
        let mut pane = painter.stage.pane;
        let state = if view.core.connection.is_up() { "Waiting" } else { "Waiting for the line" };
        parts::draw_heading(painter, pane.take_top(1), state);
        let prompt = painter.text(pane.take_bottom(1), "Talk: ", Style::Quiet);
        self.prompt.draw(painter, prompt, view.core.kriegspiel().question().is_none());
        painter.rule(pane.take_bottom(1), "");
        let mut below = painter.paragraph(pane, &wait.to_string(), Style::Notice);
        if view.core.connection.is_up() && !view.core.kriegspiel().is_line_open() {
            below = painter.paragraph(below, "Log on first, and then press F3.", Style::Strong);
        }
        parts::draw_talk(painter, below, view);

        let side = if let Wait::Offering { color, .. } = wait { Some(color) } else { None };
        let army =
            Board::new().into_iter().filter(|(_, piece)| Some(piece.color) == side).collect();
        BoardView::new(&army, side.unwrap_or(Color::White)).draw(painter);
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if self.prompt.input(input) {
            return Flow::Stay;
        }
        match input.plain() {
            Some(Code::Enter) => cx.command(Command::Say(self.prompt.take())),
            Some(OFFER) => {
                let wish = match cx.core().kriegspiel().scene() {
                    Scene::Waiting(Wait::Awaiting(wish)) => Some(wish.clone()),
                    _ => None,
                };
                new_game::ask_for_line(wish, cx);
            }
            Some(RESEND) => cx.command(KriegspielCommand::CallAgain),
            Some(Code::Esc) if self.prompt.take().is_empty() => {
                cx.command(KriegspielCommand::Leave)
            }
            _ if *input == Input::Key(Key::plain(ANSWER_PHONE)) => return Flow::Pass,
            _ => {}
        }
        Flow::Stay
    }
}
