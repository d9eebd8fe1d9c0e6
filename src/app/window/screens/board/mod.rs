//! This is the main screen (the manual's section III), with the board, the moves and the talk.

mod draw;
mod entry;
mod players;
mod promotion;
mod prompt;

pub use self::players::redraw as redraw_players;
use std::time::Duration;

use prompt::{Prompt, Reaction, Situation};

use crate::{
    app::{
        core::{
            Command, GameCommand,
            entry::{EntryTarget, Typed},
            premove,
            wording::play::our_terms,
        },
        window::{
            menu::MenuBar,
            message::ScreenNotice,
            route::Route,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{
                Answer, Dialog, Input, MOVE, NoFields, Painter, Picker, Spot, until_clock_changes,
            },
        },
    },
    chess::{Move, Square, color_name},
    pc::input::{Code, Key, Modifier},
    play::{Phase, Topic},
};

const TALK_PAGE: isize = 4;

#[derive(Default)]
pub struct BoardScreen {
    menu: MenuBar,
    prompt: Prompt,
    picker: Picker,
    /// When this falls behind the count of games, what was typed belongs to an earlier one.
    games_seen: u64,
}

/// This button of "BOB is here. Play?" leads to the choice of colour and clock.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ChangeTerms;

/// Unlike a dialog, the game's question leaves the prompt in use, so it takes no bare letter.
fn question_box(view: &WindowView, prompt: &Prompt) -> Option<Dialog<NoFields, ChangeTerms>> {
    let question = view.core.question()?;
    let default = (!prompt.is_busy()).then_some(question.topic.default_answer());
    let dialog = Dialog::question(&question.to_string()).default_answer(default).beside_board();
    let dialog = match question.topic {
        Topic::Greeting { color, clock, .. } => {
            dialog.text(&our_terms(color, clock)).buttons(&[(ChangeTerms, "Change")])
        }
        _ => dialog.buttons(&[]),
    };
    Some(if view.core.config.classic { dialog } else { dialog.text("Type yes or no.") })
}

fn situation(view: &WindowView) -> Situation {
    let core = &view.core;
    Situation {
        in_game: core.in_game(),
        // While the computer thinks there is nobody to talk to, and the prompt's words still work.
        takes_moves: core.is_users_turn() || (core.in_game() && core.is_local()),
        is_over: core.games.phase() == Phase::Over,
        has_line: core.has_line(),
        question: core.question(),
        classic: view.core.config.classic,
    }
}

/// Returns whether the input went back or forth through the moves or the talk.
fn look_back(input: &Input, cx: &mut Context) -> bool {
    let view = cx.view();
    let is_over_board = view.pointer.is_some_and(|pointer| cx.stage().board.contains(pointer));
    let (shown, length) = (view.viewpoint.plies_shown(&view.core), view.core.game().plies().len());
    let viewpoint = cx.viewpoint_mut();
    match input {
        Input::Key(Key(Modifier::Shift, Code::Left)) => {
            viewpoint.look_at(shown.saturating_sub(1), length)
        }
        Input::Key(Key(Modifier::Shift, Code::Right)) => viewpoint.look_at(shown + 1, length),
        Input::Key(Key(Modifier::Shift, Code::Home)) => viewpoint.look_at(0, length),
        Input::Key(Key(Modifier::Shift, Code::End)) => viewpoint.look_at_latest(),
        Input::Key(Key(Modifier::Shift, Code::PgUp)) => cx.talk_mut().scroll(-TALK_PAGE),
        Input::Key(Key(Modifier::Shift, Code::PgDn)) => cx.talk_mut().scroll(TALK_PAGE),
        Input::Scroll(notches) if is_over_board => {
            viewpoint.look_at(shown.saturating_add_signed(*notches as isize), length)
        }
        Input::Scroll(notches) => cx.talk_mut().scroll(*notches as isize),
        _ if input.plain() == Some(Code::Esc) && viewpoint.is_looking_back() => {
            viewpoint.look_at_latest()
        }
        _ if let Some(plies) = input.pressed(MOVE) => viewpoint.look_at(plies, length),
        _ => return false,
    }
    true
}

impl BoardScreen {
    /// A pull-down, a question or a dragged piece can reach that far.
    pub fn may_cover_clocks(&self, view: &WindowView) -> bool {
        self.menu.is_open() || self.picker.selected().is_some() || view.core.question().is_some()
    }

    /// Says whether the user is in the middle of a line, to which a paste then belongs.
    pub fn is_typing(&self) -> bool {
        self.prompt.is_busy()
    }

    /// Takes a line that was typed for the board while a dialog had the keyboard.
    pub fn take_line(&mut self, text: String, cx: &mut Context) {
        self.enter(Typed { text, addressee: EntryTarget::Board, question: None }, cx);
    }

    /// Returns whether the input answered the game's question.
    fn answer(&mut self, input: &Input, cx: &mut Context) -> bool {
        let Some(mut question) = question_box(&cx.view(), &self.prompt) else { return false };
        let is_meant = match input {
            Input::Answer(_) => true,
            Input::Press(_) => !self.menu.is_open(),
            _ if input.plain() == Some(Code::Enter) => !self.menu.takes_enter(),
            _ => {
                matches!(input.typed(), Some('y' | 'Y' | 'n' | 'N'))
                    && cx.core().config.classic
                    && !self.prompt.is_busy()
                    && !self.menu.is_open()
            }
        };
        if !is_meant {
            return false;
        }
        let Some(answer) = question.input(input) else { return false };
        cx.command(Command::Answer(answer == Answer::Yes));
        if answer == Answer::Button(ChangeTerms) {
            let (game, color) = (Box::default(), cx.core().config.color);
            cx.go(Route::NewGame { game, color });
        }
        true
    }

    fn pick(&mut self, input: &Input, cx: &mut Context) {
        if let Input::Press(Spot::Square(_)) = input {
            if cx.view().viewpoint.is_looking_back() {
                return cx.viewpoint_mut().look_at_latest();
            }
            if !cx.core().in_game() {
                cx.notice(ScreenNotice::NoGameToClick);
            }
        }
        if let Some(ahead) = cx.core().premove_position() {
            // A click on another of our pieces is a recapture there, if it is within reach.
            let is_in_reach = |to| {
                let from = self.picker.selected();
                from.is_some_and(|from| {
                    from != to && premove::obstacle(Move::new(from, to), &ahead).is_none()
                })
            };
            let target = match input {
                Input::Press(Spot::Square(square)) if is_in_reach(*square) => Some(*square),
                _ => None,
            };
            let movable = |square| {
                ahead.board().color_at(square) == Some(ahead.turn()) && target != Some(square)
            };
            if let Some(mv) = self.picker.input(input, movable) {
                entry::premove_picked(mv, &ahead, cx);
            }
            return;
        }
        let (position, may_move) = (cx.core().game().position(), cx.core().is_users_turn());
        let movable =
            |square| may_move && position.board().color_at(square) == Some(position.turn());
        if let Some(mv) = self.picker.input(input, movable) {
            self.prompt.clear_board_line();
            entry::play_picked(mv, cx);
        }
    }

    fn enter(&mut self, mut typed: Typed, cx: &mut Context) {
        if typed.addressee == EntryTarget::Board {
            // A piece that was picked up goes to the square that is typed.
            if let Some(from) = self.picker.selected()
                && typed.text.trim().parse::<Square>().is_ok()
            {
                typed.text = format!("{from}{}", typed.text.trim());
            }
            self.picker.clear();
        }
        if let Some(unsent) = entry::enter(typed, cx) {
            self.prompt.keep_unsent(unsent);
        }
    }

    /// The user may be about to start a game, whose first move must not join half-typed talk.
    fn leave_prompt(&mut self, was_in_game: bool) {
        if !was_in_game {
            self.prompt.set_talk_aside();
        }
    }

    fn begin_game(&mut self, cx: &Context) {
        self.picker.clear();
        self.prompt.clear_board_line();
        if !cx.core().has_line() {
            self.prompt = Prompt::default();
        } else if cx.core().is_local() {
            self.prompt.set_talk_aside();
        }
    }
}

impl Screen for BoardScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        draw::draw(self, painter, view);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let situation = situation(&cx.view());
        if self.answer(input, cx) || self.menu.input(input, cx) {
            self.leave_prompt(situation.in_game);
            return Flow::Stay;
        }
        if look_back(input, cx) {
            return Flow::Stay;
        }
        let cancels = input.plain() == Some(Code::Esc) || matches!(input, Input::RightClick(_));
        if cancels && cx.core().gameplay.premove().is_some() {
            self.picker.clear();
            cx.command(GameCommand::CancelPremove);
            return Flow::Stay;
        }
        // The manual says that Backspace erases an entry made with the mouse too.
        if matches!(input.plain(), Some(Code::Backspace | Code::Esc))
            && self.picker.selected().is_some()
        {
            self.picker.clear();
            return Flow::Stay;
        }
        match self.prompt.input(input, &situation) {
            Reaction::Entered(typed) => self.enter(typed, cx),
            Reaction::Edited => {}
            Reaction::Ignored if matches!(input, Input::Key(_)) => {
                self.leave_prompt(situation.in_game);
                return Flow::Pass;
            }
            Reaction::Ignored => self.pick(input, cx),
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if self.games_seen != cx.view().viewpoint.games_begun() {
            self.games_seen = cx.view().viewpoint.games_begun();
            self.begin_game(cx);
        }
        // A piece stays in hand while the opponent's move comes, unless that move takes it.
        let core = cx.core();
        if let Some(from) = self.picker.selected()
            && (core.game().position().board().color_at(from) != core.gameplay.user()
                || !(core.is_users_turn() || core.premove_position().is_some()))
        {
            self.picker.clear();
        }
        Flow::Stay
    }

    fn deadline(&self, view: &WindowView) -> Option<Duration> {
        let clocks = view.core.games.clocks(view.core.now)?;
        until_clock_changes(clocks.left[clocks.running?]).map(|wait| view.core.now + wait)
    }

    fn question(&self, view: &WindowView) -> Option<String> {
        view.core.question().map(|question| question.to_string())
    }

    fn title(&self, view: &WindowView) -> Option<String> {
        let games = view.core.games;
        let turn = games.game().position().turn();
        match games.phase() {
            Phase::OurTurn if view.core.is_hotseat() => {
                Some(format!("{} to move", color_name(turn)))
            }
            Phase::OurTurn if view.core.is_users_turn() => Some("Your move".to_owned()),
            Phase::OurTurn | Phase::TheirTurn => {
                Some(format!("{} to move", players::name_of(turn, view)))
            }
            Phase::Awaiting | Phase::Starting => Some("Waiting for an opponent".to_owned()),
            Phase::Watching => Some("Watching".to_owned()),
            Phase::Over | Phase::Idle => games.outcome().map(|outcome| outcome.to_string()),
        }
    }
}
