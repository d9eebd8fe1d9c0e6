//! These are the study screen's keys. One table gives the keys, the hints and the help, so they
//! agree.

use crate::{
    app::window::widgets::{Painter, Spot, Style, fit},
    pc::input::{Code, Key, Modifier},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyCommand {
    Back,
    Forward,
    ToStart,
    ToEnd,
    NextAlternative,
    PreviousAlternative,
    AutoPlay,
    Slower,
    Faster,
    TurnBoard,
    SwitchPage,
    FirstGame,
    LastGame,
    FindPosition,
    Analyse,
    ChooseEngine,
    Review,
    Comment,
    Sign,
    Promote,
    Delete,
    Undo,
    Redo,
    Save,
    StartGame,
    Export,
    CopyPgn,
    CopyFen,
    ChoosePlayer,
    SortByNext,
    Reverse,
    Help,
}

/// The screen shows either the table of games or the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Table,
    Board,
}

struct StudyKey {
    command: StudyCommand,
    key: Key,
    label: &'static str,
    /// Without a page, the key works on both.
    page: Option<Page>,
}

const fn both(command: StudyCommand, key: Key, label: &'static str) -> StudyKey {
    StudyKey { command, key, label, page: None }
}

const fn board(command: StudyCommand, key: Key, label: &'static str) -> StudyKey {
    StudyKey { command, key, label, page: Some(Page::Board) }
}

const fn table(command: StudyCommand, key: Key, label: &'static str) -> StudyKey {
    StudyKey { command, key, label, page: Some(Page::Table) }
}

const fn function(number: u8) -> Key {
    Key::plain(Code::F(number))
}

const fn ctrl(letter: char) -> Key {
    Key(Modifier::Ctrl, Code::Char(letter))
}

#[rustfmt::skip]
static KEYS: &[StudyKey] = {
    use StudyCommand::*;
    &[
        both(Back, Key::plain(Code::Left), "One move back"),
        both(Forward, Key::plain(Code::Right), "One move on"),
        both(ToStart, Key::plain(Code::Home), "The start"),
        both(ToEnd, Key::plain(Code::End), "The end of the line"),
        board(NextAlternative, Key(Modifier::Shift, Code::Down), "Into the next variation"),
        board(PreviousAlternative, Key(Modifier::Shift, Code::Up), "Out of the variation"),
        both(AutoPlay, Key::char(' '), "Play or stop"),
        both(Slower, Key::char('-'), "Slower"),
        both(Faster, Key::char('+'), "Faster"),
        both(TurnBoard, Key::alt('v'), "Turn the board"),
        both(SwitchPage, Key::plain(Code::Tab), "Games or board"),
        both(FirstGame, Key(Modifier::Ctrl, Code::Home), "The first game"),
        both(LastGame, Key(Modifier::Ctrl, Code::End), "The last game"),
        both(FindPosition, ctrl('f'), "Find this position"),
        table(ChoosePlayer, function(2), "Find as White or Black"),
        table(SortByNext, function(7), "Sort by the next column"),
        table(Reverse, function(8), "Reverse the order"),
        board(Analyse, function(2), "Analysis on or off"),
        board(ChooseEngine, Key(Modifier::Shift, Code::F(2)), "Choose the engine"),
        both(Review, function(6), "Review the game"),
        board(Comment, function(7), "Edit the comment"),
        board(Sign, function(8), "Give a sign"),
        board(Promote, ctrl('p'), "Promote variation"),
        board(Delete, Key::plain(Code::Delete), "Delete from here"),
        board(Undo, ctrl('z'), "Undo"),
        board(Redo, ctrl('y'), "Redo"),
        both(Save, ctrl('s'), "Save the game"),
        both(StartGame, function(3), "Start a game here"),
        both(Export, function(5), "Export as PGN"),
        both(CopyPgn, Key::alt('y'), "Copy as PGN"),
        both(CopyFen, ctrl('c'), "Copy FEN"),
        both(Help, function(10), "These keys"),
    ]
};

impl StudyCommand {
    pub fn of_key(key: Key, page: Page) -> Option<Self> {
        // The board looks back with Shift and these keys, so Shift does no harm here.
        let key = match key {
            Key(Modifier::Shift, code @ (Code::Left | Code::Right | Code::Home | Code::End)) => {
                Key::plain(code)
            }
            _ => key,
        };
        keys_of(page).find(|known| known.key == key).map(|known| known.command)
    }

    pub fn key(self) -> Key {
        let known = KEYS.iter().find(|known| known.command == self);
        known.map_or(Key::plain(Code::Esc), |known| known.key)
    }

    pub fn label(self) -> &'static str {
        KEYS.iter().find(|known| known.command == self).map_or("", |known| known.label)
    }

    /// Tells whether it only shows another position of the game.
    pub fn only_looks(self) -> bool {
        matches!(self, Self::Back | Self::Forward | Self::ToStart | Self::ToEnd)
    }
}

fn keys_of(page: Page) -> impl Iterator<Item = &'static StudyKey> {
    KEYS.iter().filter(move |known| known.page.is_none_or(|only| only == page))
}

/// Lists the page's keys over the screen. Each can be clicked.
pub fn draw_help(painter: &mut Painter, page: Page) {
    const COLUMNS: usize = 78;
    const KEY_COLUMNS: usize = 11;

    let how = match page {
        Page::Board => "Move a piece, or type a move or a sign and Enter. Up, Down: other games.",
        Page::Table => "Type to search. Click a heading to sort by it. Enter opens the game.",
    };
    let keys: Vec<&StudyKey> = keys_of(page).collect();
    let rows = keys.len().div_ceil(2);
    painter.begin_layer();
    let mut inside = painter.centered_panel(COLUMNS - 2, rows + 2, "Keys").inset(1, 0);
    painter.text(inside.take_top(2), how, Style::Plain);
    for half in keys.chunks(rows) {
        for (row, known) in inside.take_left((COLUMNS - 4) / 2).each_row().zip(half) {
            painter.spot(row.rectangle(), Spot::Key(known.key));
            let rest = painter.text(row, &fit(&known.key.to_string(), KEY_COLUMNS), Style::Notice);
            painter.text(rest, known.label, Style::Plain);
        }
    }
    painter.end_panel();
}
