//! This screen has one player's board, the referee's window and the prompt for tries.

use super::{
    calls::{CallLines, CallWindow},
    guesses::{self, Edits, GuessTools},
    open_game::OpenGame,
    parts,
};
use crate::{
    app::{
        core::words,
        window::{
            order::WindowOrder,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            viewpoint::Shown,
            widgets::{Answer, Dialog, Field, Input, NoFields, Painter, Picker, Style, promotion},
        },
    },
    chess::{Color, Move, Role, color_name, read_typed_move},
    kriegspiel::{Act, KriegspielView, Passing, RefereeCall, Rules},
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

Try until a move is legal: that move stands. Every try is
saved at once, so you may leave at any time. A \"pawn try\"
is a pawn capture that is open to the next player.";

enum Question {
    Promotion(Move),
    Resign,
}

pub struct TurnScreen {
    game: OpenGame,
    side: Color,
    view: KriegspielView,
    prompt: Field,
    picker: Picker,
    tools: GuessTools,
    calls: CallWindow,
    question: Option<(Question, Dialog<NoFields, Role>)>,
    problem: Option<String>,
}

impl TurnScreen {
    pub fn new(game: OpenGame, side: Color) -> Self {
        let view = game.view(side);
        Self {
            question: None,
            game,
            side,
            view,
            prompt: Field::default(),
            picker: Picker::default(),
            tools: GuessTools::default(),
            calls: CallWindow::default(),
            problem: None,
        }
    }

    /// The offer leaves the board and the prompt in use. A move declines it.
    fn draw_offer(&self) -> Option<Dialog> {
        if !self.view.is_to_move() || !self.view.draw_is_offered || self.question.is_some() {
            return None;
        }
        let offer = format!("{} offers a draw. Accept?", color_name(!self.side));
        Some(Dialog::question(&offer).text("Type yes or no.").beside_board())
    }

    fn answer_draw_offer(&mut self, yes: bool, cx: &mut Context) -> Result<Flow, String> {
        self.act(if yes { Act::AcceptDraw } else { Act::DeclineDraw }, cx)
    }

    fn call_lines(&self) -> CallLines {
        let notices = [self.game.warning().map(str::to_owned), self.advice(), self.problem.clone()];
        CallLines::new(&self.view, notices.into_iter().flatten())
    }

    fn respond(&mut self, input: &Input, cx: &mut Context) -> Result<Flow, String> {
        if self.question.is_some() {
            return self.answer(input, cx);
        }
        if matches!(input, Input::Press(_) | Input::Answer(_))
            && let Some(answer) = self.draw_offer().and_then(|mut offer| offer.input(input))
        {
            return self.answer_draw_offer(answer == Answer::Yes, cx);
        }
        let stage = cx.stage();
        if self.calls.input(input, &self.call_lines(), stage) || self.prompt.input(input) {
            return Ok(Flow::Stay);
        }
        if let Some(edits) = self.tools.input(input, &self.view, self.side) {
            self.picker.clear();
            return self.guess(&edits, cx);
        }
        let (own, guesses) = (self.view.position.board().occupied(), self.view.guesses.occupied());
        // With an own piece in hand, a click on a guess is a try to capture there.
        let holds_own = self.picker.selected().is_some_and(|square| own.contains(square));
        match self
            .picker
            .input(input, |square| own.contains(square) || (guesses.contains(square) && !holds_own))
        {
            Some(mv) if holds_own => return self.try_move(mv, cx),
            Some(mv) => return self.guess(&guesses::slide(mv, &self.view)?, cx),
            None => {}
        }
        match input.plain() {
            Some(Code::Enter) => {
                let line = self.prompt.take();
                return self.obey(line.trim(), cx);
            }
            Some(ANY) => return self.obey("any", cx),
            Some(DRAW) => return self.obey("draw", cx),
            Some(RESIGN) => return self.obey("resign", cx),
            Some(HELP) => return self.obey("help", cx),
            Some(Code::Esc) if !self.drop_everything() => return self.obey("exit", cx),
            _ => {}
        }
        Ok(Flow::Stay)
    }

    /// Returns whether there was anything half done.
    fn drop_everything(&mut self) -> bool {
        let picked = std::mem::take(&mut self.picker).selected().is_some();
        picked | self.tools.put_down() | !self.prompt.take().is_empty()
    }

    fn obey(&mut self, line: &str, cx: &mut Context) -> Result<Flow, String> {
        if self.draw_offer().is_some()
            && let Some(yes) = words::yes_or_no(line)
        {
            return self.answer_draw_offer(yes, cx);
        }
        let word = line.to_lowercase();
        if let Some(guess) = word.strip_prefix("guess") {
            return self.guess(&guesses::read(guess, &self.view, self.side)?, cx);
        }
        match word.as_str() {
            "" if self.hands_over() => return Ok(super::hand_over(self.game.clone(), cx)),
            "" => {}
            "exit" | "leave" | "quit" => {
                if self.hands_over() {
                    cx.order(WindowOrder::HideCursor);
                }
                return Ok(self.game.origin().show(cx, None));
            }
            "help" | "?" => {
                cx.show(Dialog::message("Kriegspiel", HELP_TEXT).columns(60), |_, _, _| Ok(()))
            }
            "any" | "any?" => return self.act(Act::AskAny, cx),
            "draw" => return self.act(Act::OfferDraw, cx),
            "resign" => {
                self.require_turn()?;
                self.question = Some((
                    Question::Resign,
                    Dialog::question("Resign the game?").spelled_out().beside_board().buttons(&[]),
                ));
            }
            _ => {
                self.require_turn()?;
                let mv = read_typed_move(line, &self.view.position);
                return self.try_move(
                    mv.map_err(|why| format!("{line}: {why}. Type a try like d2-d4."))?,
                    cx,
                );
            }
        }
        Ok(Flow::Stay)
    }

    fn try_move(&mut self, mv: Move, cx: &mut Context) -> Result<Flow, String> {
        let position = &self.view.position;
        let promotes = position.is_promotion(mv) && mv.from.distance(mv.to) == 1;
        if !promotes || mv.promotion.is_some() {
            return self.act(Act::Try(mv), cx);
        }
        self.question = Some((Question::Promotion(mv), promotion::dialog()));
        Ok(Flow::Stay)
    }

    fn answer(&mut self, input: &Input, cx: &mut Context) -> Result<Flow, String> {
        let Some((question, dialog)) = &mut self.question else { return Ok(Flow::Stay) };
        let Some(answer) = dialog.input(input) else { return Ok(Flow::Stay) };
        let act = match (question, answer) {
            (Question::Promotion(mv), Answer::Button(role)) => {
                Some(Act::Try(Move { promotion: Some(role), ..*mv }))
            }
            (Question::Resign, Answer::Yes) => Some(Act::Resign),
            _ => None,
        };
        self.question = None;
        match act {
            Some(act) => self.act(act, cx),
            None => Ok(Flow::Stay),
        }
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Result<Flow, String> {
        self.require_turn()?;
        self.game.act(act, cx)?;
        self.view = self.game.view(self.side);
        self.picker.clear();
        self.problem = None;
        if self.view.outcome.is_some() {
            cx.sound(Sound::GameEnd);
            return Ok(super::show_game(self.game.clone(), self.side, cx));
        }
        if let Some(RefereeCall::No(_) | RefereeCall::Impossible(..)) =
            self.view.calls.last().map(|heard| &heard.call)
        {
            self.buzz(cx);
        }
        Ok(Flow::Stay)
    }

    fn guess(&mut self, edits: &Edits, cx: &mut Context) -> Result<Flow, String> {
        if !edits.is_empty() {
            self.game.guess(self.side, edits, cx)?;
            self.view = self.game.view(self.side);
        }
        self.problem = None;
        Ok(Flow::Stay)
    }

    /// At one machine the opponent is within earshot, and could count the failed tries.
    fn buzz(&self, cx: &mut Context) {
        if self.game.passing() == Passing::ByFile {
            cx.sound(Sound::Error);
        }
    }

    fn require_turn(&self) -> Result<(), String> {
        if !self.view.is_to_move() {
            return Err(format!("It is {}'s turn.", color_name(!self.side)));
        }
        Ok(())
    }

    fn hands_over(&self) -> bool {
        !self.view.is_to_move() && self.game.passing() == Passing::OneMachine
    }

    fn heading(&self) -> String {
        let state = if self.view.is_to_move() { "your turn" } else { "waiting" };
        format!("{}: {state}", color_name(self.side))
    }

    /// Says what to do next.
    fn advice(&self) -> Option<String> {
        let other = color_name(!self.side);
        if self.hands_over() {
            Some(format!("Press Enter to hide your board, and call {other}."))
        } else if !self.view.is_to_move() {
            Some(format!("Saved. Send {} to {other}.", self.game.file().location()))
        } else if matches!(
            self.view.calls.last().map(|heard| &heard.call),
            Some(RefereeCall::OffersDraw)
        ) {
            Some("Now move. The offer goes with it.".to_owned())
        } else {
            let first = self.view.moves().next().is_none()
                && self.question.is_none()
                && !self.view.draw_is_offered;
            first.then(|| "Click a piece and a square, or type a try like d2-d4.".to_owned())
        }
    }

    fn hints(&self) -> Vec<(Key, &'static str)> {
        let to_move = self.view.is_to_move();
        let hints = [
            (Code::Enter, "Hand over", self.hands_over()),
            (ANY, "Any?", to_move && self.view.rules == Rules::Berkeley),
            (DRAW, "Offer draw", to_move),
            (RESIGN, "Resign", to_move),
            (HELP, "Help", true),
            (Code::Esc, "Leave", true),
        ];
        hints
            .into_iter()
            .filter(|hint| hint.2)
            .map(|(code, does, _)| (Key::plain(code), does))
            .collect()
    }
}

impl Screen for TurnScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let caption = format!("{}   {} rules", self.game.file().name(), self.view.rules.name());
        parts::draw_bars(painter, &caption, &self.hints());
        let mut pane = painter.stage.pane;
        parts::draw_heading(painter, pane.take_top(1), &self.heading());
        let label = if self.view.is_to_move() { "Your try: " } else { "> " };
        let prompt = painter.text(pane.take_bottom(1), label, Style::Quiet);
        self.prompt.draw(painter, prompt, self.question.is_none());
        painter.rule(pane.take_bottom(1), "");
        self.calls.draw(painter, &self.call_lines());
        self.tools.draw(painter, painter.stage.under_board);

        let mut board = parts::board(&self.view, self.side, view.core.settings.legend);
        self.picker.show(&mut board, view.pointer);
        board.draw(painter);
        if let Some((_, dialog)) = &self.question {
            dialog.draw(painter);
        } else if let Some(offer) = self.draw_offer() {
            offer.draw_among_others(painter);
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        self.respond(input, cx).unwrap_or_else(|problem| {
            self.problem = Some(problem);
            self.buzz(cx);
            Flow::Stay
        })
    }

    fn shown(&self, _view: &WindowView) -> Option<Shown> {
        Some(parts::shown(&self.view))
    }

    fn question(&self, _view: &WindowView) -> Option<String> {
        match &self.question {
            Some((_, dialog)) => dialog.asks(),
            None => self.draw_offer()?.asks(),
        }
    }

    fn title(&self, _view: &WindowView) -> Option<String> {
        Some(self.heading())
    }
}
