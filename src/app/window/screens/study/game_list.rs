//! The table of games fills the screen. It can be searched and sorted.

use crate::{
    app::{
        core::library::{CatalogEntry, Column, GameFilter, GameTable, Row},
        window::widgets::{Area, Field, Input, List, Painter, Spot, Stage, Style, fit},
    },
    chess::{Color, Position},
    pc::{input::Code, job::Task},
};

const HEADING: &str = "column heading";
/// The search and the headings stand above the rows.
const ROWS_ABOVE: usize = 2;
/// A rule and two rows about the selected game stand below them.
pub const ROWS_BELOW: usize = 3;
/// Of the screen's 80 columns, a blank takes the first and the scroll bar the last two.
const ROOM: usize = 77;
const LONG_NAME: usize = 24;
const SHORT_TITLE: usize = 15;
const SHORTEST_TITLE: usize = 8;

/// Each report is more games, and whether they are the last.
pub type Indexing = Task<(Vec<CatalogEntry>, bool)>;

pub struct GameList {
    table: GameTable,
    indexing: Option<Indexing>,
    is_folder: bool,
    /// These are the user's own games, which are told apart by their openings.
    is_own: bool,
    words: Field,
    list: List,
}

impl GameList {
    pub fn new(games: Vec<CatalogEntry>, indexing: Option<Indexing>, is_folder: bool) -> Self {
        let table = GameTable::new(games);
        let list = List::new(table.rows().len());
        Self { table, indexing, is_folder, is_own: false, words: Field::default(), list }
    }

    /// Makes it the table of the user's own games, which even a single game gets.
    pub fn of_user(self) -> Self {
        Self { is_own: true, ..self }
    }

    pub fn table(&self) -> &GameTable {
        &self.table
    }

    pub fn table_mut(&mut self) -> &mut GameTable {
        &mut self.table
    }

    pub fn is_indexing(&self) -> bool {
        self.indexing.is_some()
    }

    pub fn has_many(&self) -> bool {
        self.table.entries().len() > 1 || self.is_indexing() || self.is_own
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn is_narrowed(&self) -> bool {
        self.has_words() || self.table.query().position.is_some()
    }

    pub fn selected(&self) -> Option<Row> {
        self.table.rows().get(self.list.selected()?).copied()
    }

    /// Selects the game, if it is among those found.
    pub fn select(&mut self, game: usize) {
        if let Some(index) = self.table.rows().iter().position(|row| row.game == game) {
            self.list.select(index);
        }
    }

    pub fn select_last(&mut self, last: bool) {
        self.list.select(if last { usize::MAX } else { 0 });
    }

    /// Takes in newly listed games, and goes on with a search.
    pub fn advance(&mut self) {
        if !self.is_indexing() && !self.table.is_searching() {
            return;
        }
        // The top row stays selected while rows are sorted in above it. Any other keeps its game.
        let kept = if self.list.selected() > Some(0) { self.selected() } else { None };
        while let Some((more, is_last)) = self.indexing.as_ref().and_then(Task::poll) {
            self.table.extend(more);
            if is_last {
                self.indexing = None;
            }
        }
        self.table.advance();
        self.list.set_len(self.table.rows().len());
        if let Some(row) = kept {
            self.select(row.game);
        }
    }

    pub fn find_position(&mut self, position: &Position) {
        self.words = Field::default();
        self.search(GameFilter { position: Some(position.clone()), ..GameFilter::default() });
    }

    pub fn show_all(&mut self) {
        self.words = Field::default();
        self.search(GameFilter::default());
    }

    /// Looks for the words in White's name, then in Black's, and then in all tags again.
    pub fn choose_next_player(&mut self) {
        let player = match self.table.query().player {
            None => Some(Color::White),
            Some(Color::White) => Some(Color::Black),
            Some(Color::Black) => None,
        };
        self.search(GameFilter { player, ..self.table.query().clone() });
    }

    pub fn sort_by_next_column(&mut self) {
        let shown: Vec<Column> = self.layout().into_iter().map(|(column, _)| column).collect();
        let now = shown.iter().position(|column| *column == self.table.order().column);
        self.sort_by(shown[now.map_or(0, |index| (index + 1) % shown.len())]);
    }

    pub fn reverse(&mut self) {
        self.sort_by(self.table.order().column);
    }

    /// Returns whether a game was chosen, by Enter or a click.
    pub fn input(&mut self, input: &Input, stage: Stage) -> bool {
        let is_edit = matches!(input, Input::Paste(_))
            || matches!(input.plain(), Some(Code::Char(_) | Code::Backspace));
        if is_edit && self.words.input(input) {
            self.search(GameFilter {
                words: self.words.text().to_owned(),
                ..self.table.query().clone()
            });
        } else if let Some(index) = input.pressed(HEADING) {
            self.sort_by(Column::ALL[index]);
        } else {
            return self.list.input(input, stage.body.rows - ROWS_ABOVE - ROWS_BELOW).is_some();
        }
        false
    }

    fn search(&mut self, query: GameFilter) {
        self.table.search(query);
        self.list = List::new(self.table.rows().len());
    }

    fn sort_by(&mut self, column: Column) {
        self.table.sort_by(column);
        self.list = List::new(self.table.rows().len());
    }

    /// A column in which no game has anything is left out.
    fn filled_columns(&self) -> Vec<Column> {
        let mut columns = Column::ALL.to_vec();
        columns.retain(|column| self.table.width_of(*column) > 0);
        columns.retain(|column| *column != Column::File || self.is_folder);
        columns
    }

    /// Gives each column the room that it wants. If that is too much, the names are cut last.
    fn layout(&self) -> Vec<(Column, usize)> {
        let wanted = |column: Column| {
            // The heading has the sign of the order beside it, and a number the mark of a fault.
            let text = match column {
                Column::Number => self.table.width_of(column) + 1,
                _ => self.table.width_of(column),
            };
            (column, text.max(column.to_string().len() + 1).min(ROOM))
        };
        let all: Vec<(Column, usize)> = self.filled_columns().into_iter().map(wanted).collect();
        let mut columns = all.clone();
        shorten_long_texts(&mut columns);
        if is_too_wide(&columns) {
            // The selected game's moves and event still stand below the table.
            let dropped = if self.is_own { Column::Event } else { Column::Opening };
            columns = all.into_iter().filter(|(column, _)| *column != dropped).collect();
            shorten_long_texts(&mut columns);
        }
        narrow(&mut columns, &[Column::Event, Column::File], SHORTEST_TITLE);
        narrow(&mut columns, &[Column::White, Column::Black, Column::Event, Column::File], 0);
        columns
    }

    pub fn draw(&self, painter: &mut Painter, mut area: Area) {
        self.draw_search(painter, area.take_top(1).inset(1, 0));
        let columns = self.layout();
        let mut headings = area.take_top(1).inset(1, 0);
        let order = self.table.order();
        for (column, width) in &columns {
            let (sign, style) = match (order.column == *column, order.descending) {
                (false, _) => ("", Style::Quiet),
                (true, false) => ("▲", Style::Notice),
                (true, true) => ("▼", Style::Notice),
            };
            let text = fit(&format!("{column}{sign}"), *width) + " ";
            headings = painter.link(headings, &text, style, Spot::Item(HEADING, *column as usize));
        }
        let shows_event = columns.iter().any(|(column, _)| *column == Column::Event);
        self.list.draw(painter, area, |index| {
            let game = self.table.rows()[index].game;
            let entry = &self.table.entries()[game];
            let cell = |(column, width): &(Column, usize)| match column {
                Column::Number => {
                    let mark = if entry.is_sound() { ' ' } else { '*' };
                    format!("{:>width$}", format!("{}{mark}", game + 1))
                }
                // A game without names has only its event to be known by.
                Column::White if !shows_event && entry.text(*column).is_empty() => {
                    fit(entry.text(Column::Event), *width)
                }
                Column::Result => fit(&entry.text(*column).replace("1/2", "½"), *width),
                _ => fit(entry.text(*column), *width),
            };
            columns.iter().map(cell).collect::<Vec<_>>().join(" ")
        });
    }

    fn draw_search(&self, painter: &mut Painter, mut row: Area) {
        let query = self.table.query();
        if self.is_narrowed() {
            let what = if query.position.is_some() { " with this position" } else { "" };
            let more = if self.table.is_searching() { " so far" } else { "" };
            let found = format!(" {} found{what}{more}", self.table.rows().len());
            row = painter.right_text(row, &found, Style::Notice);
        }
        let prompt = match query.player {
            None => "Find: ",
            Some(Color::White) => "Find as White: ",
            Some(Color::Black) => "Find as Black: ",
        };
        row = painter.text(row, prompt, Style::Quiet);
        self.words.draw(painter, row, true);
    }
}

fn is_too_wide(columns: &[(Column, usize)]) -> bool {
    columns.iter().map(|(_, width)| width + 1).sum::<usize>() > ROOM + 1
}

fn shorten_long_texts(columns: &mut [(Column, usize)]) {
    narrow(columns, &[Column::White, Column::Black], LONG_NAME);
    narrow(columns, &[Column::Opening, Column::Event, Column::File], SHORT_TITLE);
}

/// Takes from the widest of the `narrowed` columns until all fit, but leaves each its `least`.
fn narrow(columns: &mut [(Column, usize)], narrowed: &[Column], least: usize) {
    while is_too_wide(columns) {
        let candidates = columns.iter_mut().filter(|(column, _)| narrowed.contains(column));
        match candidates.map(|(_, width)| width).max() {
            Some(width) if *width > least => *width -= 1,
            _ => break,
        }
    }
}
