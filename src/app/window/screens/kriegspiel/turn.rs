//! This page has one player's board, the referee's window and the prompt for tries.

use super::{
    calls::{CallLines, CallWindow},
    guesses::GuessTools,
    parts::{self, Panes},
};
use crate::{
    app::{
        core::{
            Command, View,
            kriegspiel::{
                Advice, KriegspielCommand, KriegspielQuestion, Scene, Table,
                words::{self, KriegspielEntry},
            },
        },
        window::{
            message::ScreenError,
            order::WindowOrder,
            screen::Context,
            shared::WindowView,
            sound::Sound,
            widgets::{
                Answer, Dialog, Field, Input, NoFields, Painter, Picker, Stage, Style, promotion,
            },
        },
    },
    chess::{Move, Role},
    kriegspiel::{Act, Passing, Rules},
    pc::input::{Code, Key},
};

const ANY: Code = Code::F(2);
const DRAW: Code = Code::F(3);
const RESIGN: Code = Code::F(4);
const HELP: Code = Code::F(10);
const HELP_TEXT: &str = "\
Try a move      d2-d4, Nf3 or O-O; or click, or drag
Place a guess   guess Nf6; or click its letter, then squares
Move a guess    guess f6-d5; or click, or drag
Remove a guess  guess -f6; or right-click it
Whole army      guess all, guess none
Other words     any (berkeley only), draw, resign, exit
Earlier calls   PgUp, PgDn or the wheel
Talk on a line  Just type it; begin with say to name a square

Try until a move is legal: that move stands. Every try is
saved at once, so you may leave at any time. A \"pawn try\"
is a pawn capture that is open to the next player.";

enum Confirming {
    Promotion(Move),
    Resign,
}

#[derive(Default)]
pub struct TurnPage {
    prompt: Field,
    picker: Picker,
    tools: GuessTools,
    calls: CallWindow,
    confirming: Option<(Confirming, Dialog<NoFields, Role>)>,
    /// An error is shown until there are more calls than this.
    problem: Option<(ScreenError, usize)>,
}

impl TurnPage {
    pub fn new(prompt: Field) -> Self {
        Self { prompt, ..Self::default() }
    }

    pub fn into_prompt(self) -> Field {
        self.prompt
    }

    pub fn draw(&self, painter: &mut Painter, table: &Table, view: &WindowView) {
        parts::draw_bars(painter, &parts::caption(table), &hints(table));
        let mut panes = Panes::new(painter.stage, table);
        panes.draw(painter, &parts::heading(table), table, view);
        let label = if table.view.is_to_move() { "Your try: " } else { "> " };
        let prompt = painter.text(panes.foot, label, Style::Quiet);
        self.prompt.draw(painter, prompt, self.confirming.is_none());
        // The clocks and the latest calls stay in sight, since a move is an answer too.
        let offer = draw_offer(&view.core, &self.prompt).map(|offer| {
            let top = panes.rows_above_calls();
            panes.calls.take_top(offer.rows_beside_board(&painter.stage));
            offer.beside_board_at(top)
        });
        self.calls.draw(painter, panes.calls, &self.call_lines(table));
        self.tools.draw(painter, painter.stage.under_board);

        let mut board = parts::board(table.view, table.side);
        self.picker.show(&mut board, view.pointer);
        board.draw(painter);
        if let Some((_, dialog)) = &self.confirming {
            dialog.draw(painter);
        } else if let Some(offer) = offer {
            offer.draw_among_others(painter);
        }
    }

    pub fn question(&self, core: &View) -> Option<String> {
        match &self.confirming {
            Some((_, dialog)) => dialog.asks(),
            None => draw_offer(core, &self.prompt)?.asks(),
        }
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) {
        let core = cx.core();
        let Scene::Playing(table) = core.kriegspiel().scene() else { return };
        let (passing, calls, has_moved) =
            (table.passing, table.view.calls.len(), !table.view.is_to_move());
        let entry = self.read(input, &table, &core, cx.stage());
        if passing == Passing::OneMachine
            && has_moved
            && matches!(entry, Ok(KriegspielEntry::Command(KriegspielCommand::Leave)))
        {
            cx.order(WindowOrder::HideCursor);
        }
        if let Err(error) = entry.and_then(|entry| self.carry_out(entry, cx)) {
            self.problem = Some((error, calls));
            // At one machine the opponent is within earshot, and could count the failed tries.
            if passing != Passing::OneMachine {
                cx.sound(Sound::Error);
            }
        }
    }

    fn call_lines(&self, table: &Table) -> CallLines {
        let mut notices = Vec::new();
        for advice in &table.advice {
            if self.confirming.is_none() || !matches!(advice, Advice::FirstTry) {
                notices.push(advice.to_string());
            }
        }
        notices.splice(..0, table.view.outcome.map(|outcome| format!("{outcome}.")));
        if let Some((problem, calls)) = &self.problem
            && *calls == table.view.calls.len()
        {
            notices.push(problem.to_string());
        }
        CallLines::new(table.view, notices)
    }

    fn read(
        &mut self,
        input: &Input,
        table: &Table,
        core: &View,
        stage: Stage,
    ) -> Result<KriegspielEntry, ScreenError> {
        if self.confirming.is_some() {
            return Ok(self.confirm(input).map_or(KriegspielEntry::Nothing, act));
        }
        let offer = draw_offer(core, &self.prompt);
        let typed = |line: &str| Ok(words::read(line, table, table.has_draw_to_answer())?);
        if (matches!(input, Input::Press(_) | Input::Answer(_))
            || input.plain() == Some(Code::Enter))
            && let Some(answer) = offer.and_then(|mut offer| offer.input(input))
        {
            return Ok(KriegspielEntry::Command(KriegspielCommand::Answer(answer == Answer::Yes)));
        }
        let area = Panes::new(stage, table).calls;
        if self.calls.input(input, area, &self.call_lines(table)) || self.prompt.input(input) {
            return Ok(KriegspielEntry::Nothing);
        }
        let guess = |edits| Ok(KriegspielEntry::Command(KriegspielCommand::Guess(edits)));
        if let Some(edits) = self.tools.input(input, table.view) {
            self.picker.clear();
            return if edits.is_empty() { Ok(KriegspielEntry::Nothing) } else { guess(edits) };
        }
        let (own, guesses) =
            (table.view.position.board().occupied(), table.view.guesses.occupied());
        // With an own piece in hand, a click on a guess is a try to capture there.
        let holds_own = self.picker.selected().is_some_and(|square| own.contains(square));
        let can_pick = |square| own.contains(square) || (guesses.contains(square) && !holds_own);
        match (self.picker.input(input, can_pick), input.plain()) {
            (Some(mv), _) if holds_own => Ok(words::try_entry(mv, table.view)),
            (Some(mv), _) => guess(words::slide_guess(mv, table.view)?),
            (_, Some(Code::Enter)) => typed(&self.prompt.take()),
            (_, Some(ANY)) => typed("any"),
            (_, Some(DRAW)) => typed("draw"),
            (_, Some(RESIGN)) => typed("resign"),
            (_, Some(HELP)) => typed("help"),
            (_, Some(Code::Esc)) if !self.drop_everything() => typed("exit"),
            _ => Ok(KriegspielEntry::Nothing),
        }
    }

    fn carry_out(&mut self, entry: KriegspielEntry, cx: &mut Context) -> Result<(), ScreenError> {
        match entry {
            KriegspielEntry::Nothing => return Ok(()),
            KriegspielEntry::Command(command) => {
                self.picker.clear();
                cx.try_command(command)?;
            }
            KriegspielEntry::Talk(text) => cx.try_command(Command::Say(text))?,
            KriegspielEntry::Promotion(mv) => {
                self.confirming = Some((Confirming::Promotion(mv), promotion::dialog()))
            }
            KriegspielEntry::Resign => {
                let dialog = Dialog::question("Resign the game?").spelled_out().beside_board();
                self.confirming = Some((Confirming::Resign, dialog.buttons(&[])));
            }
            KriegspielEntry::Help => {
                cx.show(Dialog::message("Kriegspiel", HELP_TEXT).columns(62), |_, _, _| Ok(()))
            }
        }
        self.problem = None;
        Ok(())
    }

    fn confirm(&mut self, input: &Input) -> Option<Act> {
        let answer = self.confirming.as_mut()?.1.input(input)?;
        if answer == Answer::Changed {
            return None;
        }
        match (self.confirming.take()?.0, answer) {
            (Confirming::Promotion(mv), Answer::Button(role)) => {
                Some(Act::Try(Move { promotion: Some(role), ..mv }))
            }
            (Confirming::Resign, Answer::Yes) => Some(Act::Resign),
            _ => None,
        }
    }

    /// Returns whether there was anything half done.
    fn drop_everything(&mut self) -> bool {
        let picked = std::mem::take(&mut self.picker).selected().is_some();
        picked | self.tools.put_down() | !self.prompt.take().is_empty()
    }
}

fn act(act: Act) -> KriegspielEntry {
    KriegspielEntry::Command(KriegspielCommand::Act(act))
}

/// The offer leaves the board and the prompt in use. A move declines it.
fn draw_offer(core: &View, prompt: &Field) -> Option<Dialog> {
    let offer @ KriegspielQuestion::Draw { .. } = core.kriegspiel().question()? else {
        return None;
    };
    let dialog =
        Dialog::question(&offer.to_string()).default_answer(prompt.is_empty().then_some(false));
    Some(dialog.text("Type yes or no.").beside_board())
}

fn hints(table: &Table) -> Vec<(Key, &'static str)> {
    let to_move = table.view.is_to_move();
    let may_resign = to_move || (table.passing.is_live() && table.view.outcome.is_none());
    parts::hints(&[
        (Code::Enter, "Hand over", table.passing == Passing::OneMachine && !to_move),
        (ANY, "Any?", to_move && table.view.rules == Rules::Berkeley),
        (DRAW, "Offer draw", to_move),
        (RESIGN, "Resign", may_resign),
        (HELP, "Help", true),
        (Code::Esc, "Leave", true),
    ])
}
