//! The dialogs of the study board. They lie within its screen, since their answers change its game.

use std::path::{Path, PathBuf};

use super::commands::{self, Page, StudyCommand};
use crate::{
    app::{
        core::{View, home::Home, library::SaveFailure},
        window::{
            forms::game,
            widgets::{
                Answer, Dialog, Field, Input, NoFields, Painter, Style,
                promotion::{self, PromotionDialog},
                wrap,
            },
        },
    },
    chess::Move,
    formats,
    pc::input::{Code, Key},
};

const USUAL_FILE: &str = "STUDY.PGN";
const MAX_COMMENT_CHARS: usize = 4000;
const SIGNS: [(u8, &str); 15] = [
    (1, "Good move"),
    (2, "Mistake"),
    (3, "Brilliant move"),
    (4, "Blunder"),
    (5, "Interesting move"),
    (6, "Inaccuracy"),
    (10, "Equal"),
    (13, "Unclear"),
    (14, "White has an edge"),
    (15, "Black has an edge"),
    (16, "White is better"),
    (17, "Black is better"),
    (18, "White is winning"),
    (19, "Black is winning"),
    (146, "Novelty"),
];

/// The right mouse button offers these on a move.
const MOVE_MENU: [StudyCommand; 5] = [
    StudyCommand::Comment,
    StudyCommand::Sign,
    StudyCommand::Promote,
    StudyCommand::Delete,
    StudyCommand::FindPosition,
];

/// The user wants to go here from a game with unsaved work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Close,
    SelectedGame,
}

#[derive(PartialEq)]
pub struct FileName;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SaveFirst;

pub enum Popup {
    Help(Page),
    Repair(Dialog),
    Leave(Dialog<NoFields, SaveFirst>, Departure),
    MoveMenu(Dialog),
    Comment(Field),
    Sign(Dialog),
    Promotion(PromotionDialog, Move),
    Engine(Dialog, Vec<Option<PathBuf>>),
    SaveAs(Dialog<FileName>),
}

pub enum PopupAnswer {
    Cancelled,
    Key(Key),
    Repair,
    Leave(Departure),
    SaveAndLeave(Departure),
    Stay,
    Comment(String),
    Sign(u8),
    Move(Move),
    Engine(Option<PathBuf>),
    SaveAs(String),
}

impl Popup {
    /// A bare letter is no answer, since it may begin a move or a search.
    pub fn repair(offer: &str) -> Self {
        Self::Repair(Dialog::question(offer).beside_board().spelled_out())
    }

    /// Esc answers no, so no must be the answer that loses nothing.
    pub fn leave(departure: Departure) -> Self {
        let dialog = Dialog::question("This game has unsaved changes. Leave, and lose them?");
        let dialog = dialog.columns(54).spelled_out().buttons(&[(SaveFirst, "Save first")]);
        Self::Leave(dialog, departure)
    }

    pub fn move_menu(move_name: &str) -> Self {
        let labels = MOVE_MENU.map(|command| command.label().to_owned()).to_vec();
        Self::MoveMenu(Dialog::new(move_name).beside_board().list(labels, 0, MOVE_MENU.len()))
    }

    pub fn comment(text: &str) -> Self {
        let mut field = Field::new(text).with_limit(MAX_COMMENT_CHARS);
        // After this, typing adds to the old text, where it would otherwise replace it.
        field.input(&Input::Key(Key::plain(Code::End)));
        Self::Comment(field)
    }

    pub fn sign() -> Self {
        let row =
            |(nag, meaning)| format!("{:4}{meaning}", formats::symbol_of(nag).unwrap_or_default());
        Self::Sign(Dialog::new("Sign").beside_board().list(SIGNS.map(row).to_vec(), 0, SIGNS.len()))
    }

    pub fn promotion(mv: Move) -> Self {
        Self::Promotion(promotion::dialog(), mv)
    }

    pub fn engine(core: &View, current: Option<&Path>) -> Self {
        let (names, programs): (Vec<_>, Vec<_>) = game::engines(core).into_iter().unzip();
        let selected = programs.iter().position(|program| program.as_deref() == current);
        let dialog = Dialog::new("Analyse with").beside_board();
        Self::Engine(dialog.list(names, selected.unwrap_or(0), programs.len().min(10)), programs)
    }

    /// Asks for a file, and says why the last one would not do.
    pub fn save_as(failure: Option<&SaveFailure>, home: &Home) -> Self {
        let dialog = Dialog::form("Save the game").columns(60).field(FileName, "File", USUAL_FILE);
        let folder = home.folder.display();
        let how = format!("It is added to the file's end. A bare name is in {folder}");
        let mut dialog = dialog.text("").text(&how).submit_or_cancel("Save");
        if let Some(failure) = failure {
            dialog.set_error(failure);
        }
        Self::SaveAs(dialog)
    }

    pub fn question(&self) -> Option<String> {
        match self {
            Self::Repair(dialog) => dialog.asks(),
            Self::Leave(dialog, _) => dialog.asks(),
            _ => None,
        }
    }

    pub fn input(&mut self, input: &Input) -> Option<PopupAnswer> {
        let answer = match self {
            Self::Help(_) => {
                return match input {
                    Input::Key(Key(_, Code::Esc | Code::F(10))) => Some(PopupAnswer::Cancelled),
                    Input::Key(key) => Some(PopupAnswer::Key(*key)),
                    Input::Press(_) | Input::RightClick(_) => Some(PopupAnswer::Cancelled),
                    _ => None,
                };
            }
            Self::Comment(field) => {
                field.input(input);
                return match input.plain() {
                    Some(Code::Enter) => Some(PopupAnswer::Comment(field.take())),
                    Some(Code::Esc) => Some(PopupAnswer::Cancelled),
                    _ => None,
                };
            }
            Self::SaveAs(dialog) => dialog.input(input)?,
            Self::Repair(dialog)
            | Self::MoveMenu(dialog)
            | Self::Sign(dialog)
            | Self::Engine(dialog, _) => dialog.input(input)?,
            Self::Leave(dialog, departure) => {
                return Some(match dialog.input(input)? {
                    Answer::Yes => PopupAnswer::Leave(*departure),
                    Answer::Button(SaveFirst) => PopupAnswer::SaveAndLeave(*departure),
                    _ => PopupAnswer::Stay,
                });
            }
            Self::Promotion(dialog, mv) => {
                return Some(match dialog.input(input)? {
                    Answer::Button(role) => {
                        PopupAnswer::Move(Move { promotion: Some(role), ..*mv })
                    }
                    _ => PopupAnswer::Cancelled,
                });
            }
        };
        Some(match (self, answer) {
            (_, Answer::Changed) => return None,
            (Self::Repair(_), Answer::Yes) => PopupAnswer::Repair,
            (Self::MoveMenu(_), Answer::Item(row)) => PopupAnswer::Key(MOVE_MENU[row].key()),
            (Self::Sign(_), Answer::Item(row)) => PopupAnswer::Sign(SIGNS[row].0),
            (Self::Engine(_, programs), Answer::Item(row)) => {
                PopupAnswer::Engine(programs[row].clone())
            }
            (Self::SaveAs(dialog), Answer::Submitted) => match dialog.value(FileName).trim() {
                "" => PopupAnswer::SaveAs(USUAL_FILE.to_owned()),
                name => PopupAnswer::SaveAs(name.to_owned()),
            },
            _ => PopupAnswer::Cancelled,
        })
    }

    pub fn draw(&self, painter: &mut Painter) {
        match self {
            Self::Help(page) => commands::draw_help(painter, *page),
            Self::Comment(field) => draw_comment(painter, field),
            // The user may look through the game before answering.
            Self::Repair(dialog) => dialog.draw_among_others(painter),
            Self::SaveAs(dialog) => dialog.draw(painter),
            Self::Promotion(dialog, _) => dialog.draw(painter),
            Self::Leave(dialog, _) => dialog.draw(painter),
            Self::MoveMenu(dialog) | Self::Sign(dialog) | Self::Engine(dialog, _) => {
                dialog.draw(painter)
            }
        }
    }
}

/// A comment is typed beside the board. One that is too long for its field is also shown above it.
fn draw_comment(painter: &mut Painter, field: &Field) {
    const MAX_ROWS: usize = 12;

    let mut pane = painter.stage.pane;
    let mut lines = wrap(field.text(), pane.columns - 5);
    lines.drain(..if lines.len() == 1 { 1 } else { lines.len().saturating_sub(MAX_ROWS) });
    let rows = lines.len() + usize::from(!lines.is_empty()) + 6;
    painter.begin_layer();
    let mut inside = painter.panel(pane.take_bottom(rows).rectangle(), "Comment").inset(1, 0);
    if !lines.is_empty() {
        painter.pieces(inside.take_top(lines.len()), &lines, 0, Style::Plain);
        painter.rule(inside.take_top(1), "");
    }
    field.draw(painter, inside.take_top(1), true);
    painter.text(inside.take_bottom(1), " Ctrl-U Clear", Style::Quiet);
    let keys = [(Key::plain(Code::Enter), "Keep"), (Key::plain(Code::Esc), "Cancel")];
    painter.key_hints(inside.take_bottom(1), &keys, Style::Quiet);
    painter.end_panel();
}
