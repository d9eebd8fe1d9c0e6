//! One player's board, the referee's window and the prompt for tries.

use super::{
    pencil::{self, Edits, Pencil},
    scene::{self, CallWindow},
    session::Session,
};
use crate::{
    app::{
        Context, Flow, Screen, Shown, Sound,
        ui::{Answer, Dialog, Field, Input, Painter, Picker, Style, promotion},
    },
    chess::{Color, Move, color_name, read_typed_move},
    kriegspiel::{Act, Call, Passing, Rules, View},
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
    AcceptDraw,
}

pub struct Table {
    session: Session,
    side: Color,
    view: View,
    prompt: Field,
    picker: Picker,
    pencil: Pencil,
    calls: CallWindow,
    question: Option<(Question, Dialog)>,
    problem: Option<String>,
}

impl Table {
    pub fn new(session: Session, side: Color) -> Self {
        let view = session.view(side);
        let offer = format!("{} offers a draw. Accept?", color_name(!side));
        Self {
            question: (view.is_to_move() && view.draw_is_offered)
                .then(|| (Question::AcceptDraw, Dialog::question(&offer).beside_board())),
            session,
            side,
            view,
            prompt: Field::default(),
            picker: Picker::default(),
            pencil: Pencil::default(),
            calls: CallWindow::default(),
            problem: None,
        }
    }

    fn respond(&mut self, input: &Input, cx: &mut Context) -> Result<Flow, String> {
        if self.question.is_some() {
            return self.answer(input, cx);
        }
        if self.calls.input(input) || self.prompt.input(input) {
            return Ok(Flow::Stay);
        }
        if let Some(edits) = self.pencil.input(input, &self.view, self.side) {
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
            Some(mv) => return self.guess(&pencil::slide(mv, &self.view)?, cx),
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
        picked | self.pencil.put_down() | !self.prompt.take().is_empty()
    }

    fn obey(&mut self, line: &str, cx: &mut Context) -> Result<Flow, String> {
        let word = line.to_lowercase();
        if let Some(guess) = word.strip_prefix("guess") {
            return self.guess(&pencil::read(guess, &self.view, self.side)?, cx);
        }
        match word.as_str() {
            "" if self.hands_over() => return Ok(self.session.clone().enter(self.side, cx)),
            "" => {}
            "exit" | "leave" | "quit" => return Ok(self.session.place.show(cx, None)),
            "help" | "?" => {
                cx.show(Dialog::message("Kriegspiel", HELP_TEXT).columns(60), |_, _, _| Ok(()))
            }
            "any" | "any?" => return self.act(Act::AskAny, cx),
            "draw" => return self.act(Act::OfferDraw, cx),
            "resign" => {
                self.require_turn()?;
                self.question =
                    Some((Question::Resign, Dialog::question("Resign the game?").beside_board()));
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
            (Question::Promotion(mv), _) => promotion::chosen(answer)
                .map(|role| Act::Try(Move { promotion: Some(role), ..*mv })),
            (Question::Resign, Answer::Button("Yes")) => Some(Act::Resign),
            (Question::AcceptDraw, Answer::Button("Yes")) => Some(Act::AcceptDraw),
            (Question::AcceptDraw, _) => Some(Act::DeclineDraw),
            _ => None,
        };
        self.question = None;
        act.map_or(Ok(Flow::Stay), |act| self.act(act, cx))
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Result<Flow, String> {
        self.require_turn()?;
        self.session.act(act, cx)?;
        self.view = self.session.view(self.side);
        self.picker.clear();
        self.problem = None;
        if self.view.outcome.is_some() {
            cx.sound(Sound::GameEnd);
            return Ok(self.session.clone().enter(self.side, cx));
        }
        if let Some(Call::No(_) | Call::Impossible(..)) =
            self.view.calls.last().map(|heard| &heard.call)
        {
            self.buzz(cx);
        }
        Ok(Flow::Stay)
    }

    fn guess(&mut self, edits: &Edits, cx: &mut Context) -> Result<Flow, String> {
        if !edits.is_empty() {
            self.session.guess(self.side, edits, cx)?;
            self.view = self.session.view(self.side);
        }
        self.problem = None;
        Ok(Flow::Stay)
    }

    /// At one machine the opponent is within earshot, and could count the failed tries.
    fn buzz(&self, cx: &mut Context) {
        if self.session.passing() == Passing::ByFile {
            cx.sound(Sound::Error);
        }
    }

    fn require_turn(&self) -> Result<(), String> {
        let waiting = || format!("It is {}'s turn.", color_name(!self.side));
        self.view.is_to_move().then_some(()).ok_or_else(waiting)
    }

    fn hands_over(&self) -> bool {
        !self.view.is_to_move() && self.session.passing() == Passing::OneMachine
    }

    fn heading(&self) -> String {
        let state = if self.view.is_to_move() { "your turn" } else { "waiting" };
        format!("{}: {state}", color_name(self.side))
    }

    /// What to do next.
    fn advice(&self) -> Option<String> {
        let other = color_name(!self.side);
        if self.hands_over() {
            Some(format!("Press Enter to hide your board, and call {other}."))
        } else if !self.view.is_to_move() {
            Some(format!("Saved. Send {} to {other}.", self.session.file.location()))
        } else if matches!(self.view.calls.last().map(|heard| &heard.call), Some(Call::OffersDraw))
        {
            Some("Now move. The offer goes with it.".to_owned())
        } else {
            let first = self.view.moves().next().is_none() && self.question.is_none();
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

impl Screen for Table {
    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let caption = format!("{}   {} rules", self.session.file.name(), self.view.rules.name());
        scene::draw_bars(painter, &caption, &self.hints());
        let mut pane = painter.stage.pane;
        scene::draw_heading(painter, pane.take_top(1), &self.heading());
        let label = if self.view.is_to_move() { "Your try: " } else { "> " };
        let prompt = painter.text(pane.take_bottom(1), label, Style::Quiet);
        self.prompt.draw(painter, prompt, self.question.is_none());
        painter.rule(pane.take_bottom(1), "");
        let notices = [self.session.warning.clone(), self.advice(), self.problem.clone()];
        self.calls.draw(
            painter,
            pane,
            &self.view,
            &notices.into_iter().flatten().collect::<Vec<_>>(),
        );
        self.pencil.draw(painter, painter.stage.under_board);

        let mut board = scene::board(&self.view, self.side, cx.settings.legend);
        self.picker.show(&mut board, cx.pointer);
        board.draw(painter);
        if let Some((_, dialog)) = &self.question {
            dialog.draw(painter);
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        self.respond(input, cx).unwrap_or_else(|problem| {
            self.problem = Some(problem);
            self.buzz(cx);
            Flow::Stay
        })
    }

    fn shown(&self, _cx: &Context) -> Option<Shown> {
        Some(scene::shown(&self.view))
    }

    fn question(&self, _cx: &Context) -> Option<String> {
        self.question.as_ref()?.1.asks()
    }

    fn title(&self, _cx: &Context) -> Option<String> {
        Some(self.heading())
    }
}
