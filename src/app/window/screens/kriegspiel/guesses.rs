//! This module places, moves and removes guesses with the mouse.

use crate::{
    app::{
        core::kriegspiel::{GuessEdits, words},
        window::widgets::{Area, Input, Painter, Spot, Style},
    },
    chess::{Role, Square},
    kriegspiel::KriegspielView,
};

const TOOL: &str = "guess tool";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    /// It waits for squares to be clicked. `None` erases.
    Put(Option<Role>),
    /// This puts the enemy's whole army on its home squares.
    All,
    None,
}

const TOOLS: [(&str, Tool); 9] = [
    ("K", Tool::Put(Some(Role::King))),
    ("Q", Tool::Put(Some(Role::Queen))),
    ("R", Tool::Put(Some(Role::Rook))),
    ("B", Tool::Put(Some(Role::Bishop))),
    ("N", Tool::Put(Some(Role::Knight))),
    ("P", Tool::Put(Some(Role::Pawn))),
    ("Erase", Tool::Put(None)),
    ("All", Tool::All),
    ("None", Tool::None),
];

#[derive(Default)]
pub struct GuessTools {
    held: Option<Tool>,
}

impl GuessTools {
    /// Returns whether a tool was held.
    pub fn put_down(&mut self) -> bool {
        self.held.take().is_some()
    }

    /// `None` leaves the input to others. A click on an own piece puts the tool down.
    pub fn input(&mut self, input: &Input, view: &KriegspielView) -> Option<GuessEdits> {
        if let Some((_, tool)) = input.pressed(TOOL).and_then(|index| TOOLS.get(index)) {
            let is_taken_up = matches!(tool, Tool::Put(_)) && self.held != Some(*tool);
            self.held = is_taken_up.then_some(*tool);
            return Some(match tool {
                Tool::Put(_) => GuessEdits::new(),
                Tool::All => words::guess_all(view),
                Tool::None => words::guess_none(view),
            });
        }
        match (input, self.held) {
            (Input::RightClick(Spot::Square(square)), _)
                if view.guesses.occupied().contains(*square) =>
            {
                Some(vec![(*square, None)])
            }
            (Input::Press(Spot::Square(square)), Some(Tool::Put(role)))
                if is_empty(view, *square) =>
            {
                Some(vec![(*square, role)])
            }
            (Input::Press(Spot::Square(_)) | Input::RightClick(_), _) => {
                self.put_down();
                None
            }
            _ => None,
        }
    }

    pub fn draw(&self, painter: &mut Painter, row: Area) {
        let mut rest = painter.text(row, "Guess:", Style::Quiet);
        for (index, (name, tool)) in TOOLS.iter().enumerate() {
            let style = if self.held == Some(*tool) { Style::Chosen } else { Style::Strong };
            rest = painter.link(rest, &format!(" {name} "), style, Spot::Item(TOOL, index));
        }
    }
}

fn is_empty(view: &KriegspielView, square: Square) -> bool {
    !view.position.board().occupied().contains(square)
}
