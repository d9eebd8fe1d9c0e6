//! The table has the listed games, narrowed by a search and sorted by a column.

use super::{CatalogEntry, Column, Location, Saved, fold};
use crate::{
    chess::{Color, Position},
    formats::{GameRecord, ParsedGame},
};

/// So many games are searched for a position in a few hundredths of a second.
const GAMES_A_SLICE: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameFilter {
    /// A game must have each of these words, whatever the case and accents.
    pub words: String,
    /// The words must then be in this player's name, and not in just any tag.
    pub player: Option<Color>,
    pub position: Option<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SortOrder {
    pub column: Column,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// This is the game's index among all entries.
    pub game: usize,
    /// The game reaches the position that was asked for after this many plies.
    pub ply: usize,
}

pub struct GameTable {
    entries: Vec<CatalogEntry>,
    query: GameFilter,
    order: SortOrder,
    /// These are the games that match, among the first `searched`.
    rows: Vec<Row>,
    searched: usize,
    /// Each column's longest text has this many characters.
    widths: [usize; Column::ALL.len()],
}

impl GameTable {
    pub fn new(entries: Vec<CatalogEntry>) -> Self {
        let mut table = Self {
            entries: Vec::new(),
            query: GameFilter::default(),
            order: SortOrder { column: Column::Number, descending: false },
            rows: Vec::new(),
            searched: 0,
            widths: [0; Column::ALL.len()],
        };
        table.extend(entries);
        table
    }

    pub fn extend(&mut self, entries: Vec<CatalogEntry>) {
        for entry in &entries {
            for (width, column) in self.widths.iter_mut().zip(Column::ALL) {
                *width = entry.text(column).chars().count().max(*width);
            }
        }
        self.entries.extend(entries);
        self.advance();
    }

    pub fn entries(&self) -> &[CatalogEntry] {
        &self.entries
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn query(&self) -> &GameFilter {
        &self.query
    }

    pub fn order(&self) -> SortOrder {
        self.order
    }

    pub fn width_of(&self, column: Column) -> usize {
        match column {
            Column::Number => self.entries.len().to_string().len(),
            _ => self.widths[column as usize],
        }
    }

    pub fn search(&mut self, query: GameFilter) {
        self.query = query;
        self.rows.clear();
        self.searched = 0;
        self.advance();
    }

    pub fn is_searching(&self) -> bool {
        self.searched < self.entries.len()
    }

    /// Goes on with the search. One for a position needs several calls in a large collection.
    pub fn advance(&mut self) {
        if !self.is_searching() {
            return;
        }
        let GameFilter { words, player, position } = &self.query;
        let folded = fold(words);
        let words: Vec<&str> = folded.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let slice = if position.is_some() { GAMES_A_SLICE } else { self.entries.len() };
        for (game, entry) in self.entries.iter().enumerate().skip(self.searched).take(slice) {
            if words.iter().all(|word| entry.mentions(word, *player))
                && let Some(ply) = position.as_ref().map_or(Some(0), |wanted| entry.reaches(wanted))
            {
                self.rows.push(Row { game, ply });
            }
            self.searched = game + 1;
        }
        self.sort_rows();
    }

    /// Sorts by the column. If the table is sorted by it already, the order is turned round.
    pub fn sort_by(&mut self, column: Column) {
        let descending = self.order.column == column && !self.order.descending;
        self.order = SortOrder { column, descending };
        self.sort_rows();
    }

    pub fn accept_repair(&mut self, game: usize) {
        self.entries[game].location_mut().accept_repair();
    }

    /// Takes note that the game has been saved over its old text.
    pub fn note_replaced(&mut self, game: usize, record: GameRecord, saved: &Saved) {
        for entry in &mut self.entries {
            if let Location::File(span) = entry.location_mut() {
                saved.shift(span);
            }
        }
        self.relocate(game, record, Location::File(saved.span.clone()));
    }

    /// Takes note that the game is from now on to be found elsewhere.
    pub fn relocate(&mut self, game: usize, record: GameRecord, location: Location) {
        self.entries[game].renew(&ParsedGame::from(record), location);
    }

    fn sort_rows(&mut self) {
        let SortOrder { column, descending } = self.order;
        self.rows.sort_by(|one, other| {
            let by_column = self.entries[one.game].compare(&self.entries[other.game], column);
            let ordering = by_column.then(one.game.cmp(&other.game));
            if descending { ordering.reverse() } else { ordering }
        });
    }
}
