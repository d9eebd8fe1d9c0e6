//! The main screen (the manual's section III): the board, the history, the talk and the prompt.

mod draw;
mod entry;
pub mod place;
mod prompt;

use std::time::Duration;

use prompt::{Entered, Prompt};

use super::{
    Context, Flow, Screen,
    command::MenuBar,
    desk,
    ui::{Answer, Dialog, Input, MOVE, Painter, Picker},
};
use crate::{
    chess::color_name,
    pc::input::{Code, Key, Modifier},
    play::Phase,
};

const TALK_PAGE: isize = 4;

#[derive(Default)]
pub struct BoardScreen {
    menu: MenuBar,
    prompt: Prompt,
    picker: Picker,
}

/// The table's question. Unlike a dialog, it leaves the rest of the screen in use.
fn question_box(cx: &Context) -> Option<Dialog> {
    cx.desk.question().map(|question| Dialog::question(&question.text).beside_board())
}

impl BoardScreen {
    fn answer(&mut self, input: &Input, cx: &mut Context) -> bool {
        // A half-typed line keeps the keyboard, and Enter alone decides nothing.
        let says_yes_or_no =
            matches!(input.typed(), Some('y' | 'Y' | 'n' | 'N')) && !self.prompt.is_busy();
        let meant = says_yes_or_no || matches!(input, Input::Press(_));
        let answer =
            question_box(cx).filter(|_| meant).and_then(|mut question| question.input(input));
        answer.inspect(|answer| desk::answer(*answer == Answer::Button("Yes"), cx)).is_some()
    }

    fn look_back(&mut self, input: &Input, cx: &mut Context) -> bool {
        let (shown, desk) = (cx.desk.plies_shown(), &mut cx.desk);
        match input {
            Input::Key(Key(Modifier::Shift, Code::Left)) => desk.look_at(shown.saturating_sub(1)),
            Input::Key(Key(Modifier::Shift, Code::Right)) => desk.look_at(shown + 1),
            Input::Key(Key(Modifier::Shift, Code::Home)) => desk.look_at(0),
            Input::Key(Key(Modifier::Shift, Code::End)) => desk.review = None,
            Input::Key(Key(Modifier::Shift, Code::PgUp)) => cx.talk.scroll(-TALK_PAGE),
            Input::Key(Key(Modifier::Shift, Code::PgDn)) => cx.talk.scroll(TALK_PAGE),
            Input::Scroll(notches) => cx.talk.scroll(*notches as isize),
            _ if input.plain() == Some(Code::Esc) && desk.review.is_some() => desk.review = None,
            _ => return input.pressed(MOVE).inspect(|plies| desk.look_at(*plies)).is_some(),
        }
        true
    }

    fn pick(&mut self, input: &Input, cx: &mut Context) {
        if let Input::Press(super::ui::Spot::Square(_)) = input {
            if cx.desk.review.take().is_some() {
                return;
            }
            entry::explain_if_no_game(cx);
        }
        let (position, may_move) = (cx.desk.game().position(), cx.desk.is_users_turn());
        let movable =
            |square| may_move && position.board().color_at(square) == Some(position.turn());
        if let Some(mv) = self.picker.input(input, movable) {
            self.prompt.clear_move();
            entry::play(entry::castling_onto_rook(mv, position), cx);
        }
    }
}

impl Screen for BoardScreen {
    fn draw(&self, painter: &mut Painter, cx: &Context) {
        draw::draw(self, painter, cx);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if self.menu.input(input, cx) || self.answer(input, cx) || self.look_back(input, cx) {
            return Flow::Stay;
        }
        // The manual: Backspace erases an entry made with the mouse too.
        if matches!(input.plain(), Some(Code::Backspace | Code::Esc))
            && self.picker.selected().is_some()
        {
            self.picker.clear();
            return Flow::Stay;
        }
        match self.prompt.input(input, cx) {
            Entered::Move(text) => {
                let from =
                    self.picker.selected().filter(|_| text.parse::<crate::chess::Square>().is_ok());
                self.picker.clear();
                entry::enter(&from.map_or(text.clone(), |from| format!("{from}{text}")), cx);
            }
            Entered::Talk(text) => desk::say(&text, cx),
            Entered::Edit => {}
            Entered::Nothing if matches!(input, Input::Key(_)) => return Flow::Pass,
            Entered::Nothing => self.pick(input, cx),
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if !cx.desk.is_users_turn() {
            self.picker.clear();
        }
        Flow::Stay
    }

    fn deadline(&self, cx: &Context) -> Option<Duration> {
        let clocks = cx.desk.table.clocks(cx.now)?;
        draw::until_clock_changes(clocks.left[clocks.running?]).map(|wait| cx.now + wait)
    }

    fn question(&self, cx: &Context) -> Option<String> {
        cx.desk.question().map(|question| question.text)
    }

    fn title(&self, cx: &Context) -> Option<String> {
        let table = &cx.desk.table;
        let turn = table.game().position().turn();
        let both_here = table.seats().is_some_and(|seats| seats.white == seats.black);
        match table.phase() {
            Phase::OurTurn if both_here => Some(format!("{} to move", color_name(turn))),
            Phase::OurTurn if cx.desk.is_users_turn() => Some("Your move".to_owned()),
            Phase::OurTurn | Phase::TheirTurn => {
                Some(format!("{} to move", draw::name_of(turn, cx)))
            }
            Phase::Awaiting | Phase::Starting => Some("Waiting for an opponent".to_owned()),
            Phase::Over | Phase::Idle => table.outcome().map(|outcome| outcome.to_string()),
        }
    }
}
