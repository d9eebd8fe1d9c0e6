//! This module draws a game's moves: the main line a pair to a row, and its variations indented
//! below.

use crate::{
    app::{
        core::library::{MoveTree, NodeId, Study},
        window::widgets::{Area, Painter, Spot, Style, fit, width},
    },
    chess::Color,
    formats::{self, Item},
};

/// The moves' spots form this group. The index counts the moves in the order of the text.
pub const NOTATION: &str = "notation";
const NUMBER_COLUMNS: usize = 4;
const INDENT: usize = 2;
const COMMENT_MARK: char = '≡';

struct Word {
    column: usize,
    text: String,
    style: Style,
    /// A move has its node, and its index in `moves_in_order`.
    mv: Option<(NodeId, usize)>,
}

/// This puts words into rows of a given width.
struct Layout {
    rows: Vec<Vec<Word>>,
    columns: usize,
}

pub fn moves_in_order(tree: &MoveTree) -> impl Iterator<Item = NodeId> {
    tree.items().into_iter().filter(|(_, item)| item.is_move()).map(|(id, _)| id)
}

/// Returns the move with its signs. Only a sign that judges the move is written against it.
pub fn signed_name(tree: &MoveTree, id: NodeId) -> String {
    let node = tree.node(id);
    let mut name = node.name();
    if node.is_illegal() {
        name.push('*');
    }
    for nag in node.nags() {
        match (nag, formats::symbol_of(*nag)) {
            (1..=6, Some(symbol)) if !name.ends_with(['!', '?']) => name += symbol,
            (_, Some(symbol)) if symbol.is_ascii() || symbol == "∞" => name.extend([" ", symbol]),
            _ => name += &format!(" ${nag}"),
        }
    }
    name
}

/// Keeps the move that is shown in sight.
pub fn draw(painter: &mut Painter, area: Area, study: &Study) {
    let rows = lay_out(study.tree(), area.columns);
    let is_shown = |word: &Word| word.mv.is_some_and(|(id, _)| id == study.cursor());
    let current = rows.iter().position(|row| row.iter().any(is_shown)).unwrap_or(0);
    let first = current.saturating_sub(area.rows / 2).min(rows.len().saturating_sub(area.rows));
    for (row, words) in area.each_row().zip(&rows[first..]) {
        for word in words {
            let place = row.part(word.column, 0, row.columns, 1);
            let style = if is_shown(word) { Style::Chosen } else { word.style };
            match word.mv {
                Some((_, index)) => {
                    painter.link(place, &word.text, style, Spot::Item(NOTATION, index))
                }
                None => painter.text(place, &word.text, style),
            };
        }
    }
}

fn lay_out(tree: &MoveTree, columns: usize) -> Vec<Vec<Word>> {
    let mut layout = Layout { rows: Vec::new(), columns };
    let (mut depth, mut index) = (0, 0);
    let mut follows_move = false;
    let mut opens = "";
    for (id, item) in tree.items() {
        match item {
            Item::VariationStart => {
                depth += 1;
                follows_move = false;
                opens = "(";
                if depth == 1 {
                    layout.rows.push(Vec::new());
                }
            }
            Item::VariationEnd => {
                depth -= 1;
                follows_move = false;
                layout.close_variation();
            }
            Item::Move { .. } | Item::Unchecked { .. } => {
                let number = tree.number_of(id);
                let mut name = signed_name(tree, id);
                if !tree.node(id).annotations().text.is_empty() {
                    name.push(COMMENT_MARK);
                }
                let begins_pair = !follows_move || number.color() == Color::White;
                if depth == 0 {
                    layout.add_to_main_line(
                        number.number(),
                        number.color(),
                        begins_pair,
                        &name,
                        (id, index),
                    );
                } else {
                    let number = if begins_pair { number.to_string() } else { String::new() };
                    layout.add_to_variation(format!("{opens}{number}{name}"), Some((id, index)));
                }
                (index, follows_move, opens) = (index + 1, true, "");
            }
            Item::Comment(_) | Item::Nag(_) => {}
        }
    }
    layout.rows
}

impl Layout {
    fn add_to_main_line(
        &mut self,
        number: u64,
        color: Color,
        begins_row: bool,
        name: &str,
        mv: (NodeId, usize),
    ) {
        let half = (self.columns - NUMBER_COLUMNS) / 2;
        let word = |column, text, style, mv| Word { column, text, style, mv };
        if begins_row {
            let mut row = vec![word(0, format!("{number:>3}."), Style::Quiet, None)];
            if color == Color::Black {
                row.push(word(NUMBER_COLUMNS, fit(" ...", half), Style::Plain, None));
            }
            self.rows.push(row);
        }
        let column = NUMBER_COLUMNS + color.fold_wb(0, half);
        self.push(word(column, fit(&format!(" {name}"), half), Style::Strong, Some(mv)));
    }

    fn add_to_variation(&mut self, text: String, mv: Option<(NodeId, usize)>) {
        let mut column = self.end_of_row().map_or(INDENT, |end| end + 1);
        // One column is kept for a closing bracket.
        if column > INDENT && column + width(&text) >= self.columns {
            self.rows.push(Vec::new());
            column = INDENT + 1;
        }
        self.push(Word { column, text, style: Style::Plain, mv });
    }

    fn close_variation(&mut self) {
        match self.end_of_row() {
            Some(column) if column < self.columns => {
                self.push(Word { column, text: ")".into(), style: Style::Plain, mv: None });
            }
            _ => self.add_to_variation(")".into(), None),
        }
    }

    fn end_of_row(&self) -> Option<usize> {
        self.rows.last()?.last().map(|word| word.column + width(&word.text))
    }

    fn push(&mut self, word: Word) {
        if let Some(row) = self.rows.last_mut() {
            row.push(word);
        }
    }
}
