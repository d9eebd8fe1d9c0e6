//! This module places, moves and removes guesses, by mouse or by typing.

use crate::{
    app::window::widgets::{Area, Input, Painter, Spot, Style},
    chess::{Board, Color, Move, Role, Square},
    kriegspiel::KriegspielView,
};

const TOOL: &str = "guess tool";
const USAGE: &str = "Type guess Nf6, guess f6-d5, guess -f6, guess all or guess none.";

/// Edits say what squares are to hold.
pub type Edits = Vec<(Square, Option<Role>)>;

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
    pub fn input(&mut self, input: &Input, view: &KriegspielView, side: Color) -> Option<Edits> {
        if let Some((_, tool)) = input.pressed(TOOL).and_then(|index| TOOLS.get(index)) {
            let is_taken_up = matches!(tool, Tool::Put(_)) && self.held != Some(*tool);
            self.held = is_taken_up.then_some(*tool);
            return Some(match tool {
                Tool::Put(_) => Edits::new(),
                Tool::All => army_at_home(view, !side),
                Tool::None => clear(view),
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

/// Reads what follows the word "guess", in lower case.
pub fn read(text: &str, view: &KriegspielView, side: Color) -> Result<Edits, String> {
    let square = |name: &str| name.parse::<Square>().map_err(|_| USAGE.to_owned());
    let text: String = text.split_whitespace().collect();
    if let Ok(mv) = text.replace('-', "").parse() {
        return slide(mv, view);
    }
    Ok(match (text.as_str(), text.split_at_checked(1)) {
        ("all", _) => army_at_home(view, !side),
        ("none", _) => clear(view),
        (_, Some(("-", name))) => vec![(square(name)?, None)],
        (_, Some((letter, name))) if name.len() == 2 => {
            let role = letter.chars().next().and_then(Role::from_char).ok_or(USAGE)?;
            vec![(square(name)?, Some(role))]
        }
        (name, _) => vec![(square(name)?, Some(Role::Pawn))],
    })
}

pub fn slide(Move { from, to, .. }: Move, view: &KriegspielView) -> Result<Edits, String> {
    let role = view.guesses.role_at(from).ok_or_else(|| format!("You have no guess on {from}."))?;
    Ok(vec![(from, None), (to, Some(role))])
}

fn is_empty(view: &KriegspielView, square: Square) -> bool {
    !view.position.board().occupied().contains(square)
}

fn clear(view: &KriegspielView) -> Edits {
    view.guesses.occupied().into_iter().map(|square| (square, None)).collect()
}

fn army_at_home(view: &KriegspielView, army: Color) -> Edits {
    let home = Board::new()
        .into_iter()
        .filter(|(square, piece)| piece.color == army && is_empty(view, *square));
    clear(view).into_iter().chain(home.map(|(square, piece)| (square, Some(piece.role)))).collect()
}
