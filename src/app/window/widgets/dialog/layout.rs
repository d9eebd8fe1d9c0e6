//! A dialog's parts stand one above another, or beside its list.

use super::part::Part;
use crate::app::window::widgets::{Area, Painter, width};

/// This many columns part a list from what stands beside it.
const GAP: usize = 2;

pub struct Layout<'a, K> {
    /// Each part has its index in the dialog.
    stacked: Vec<(usize, &'a Part<K>)>,
    at_left: Option<(usize, &'a Part<K>)>,
    list_columns: usize,
    /// This is the width of the widest label. Hidden ones count, so that nothing shifts.
    labels: usize,
}

impl<'a, K> Layout<'a, K> {
    pub fn new(parts: &'a [Part<K>], hidden: &[usize], list_columns: Option<usize>) -> Self {
        let mut layout = Self {
            stacked: Vec::new(),
            at_left: None,
            list_columns: list_columns.map_or(0, |columns| columns + GAP),
            labels: parts.iter().filter_map(Part::label).map(width).max().unwrap_or(0),
        };
        for (index, part) in parts.iter().enumerate() {
            if list_columns.is_some() && matches!(part, Part::List { .. }) {
                layout.at_left = Some((index, part));
            } else if !hidden.contains(&index) {
                layout.stacked.push((index, part));
            }
        }
        layout
    }

    pub fn rows(&self, columns: usize) -> usize {
        let rows = |(_, part): &(usize, &Part<K>)| {
            part.rows(columns.saturating_sub(self.list_columns), self.labels)
        };
        self.stacked.iter().map(rows).sum::<usize>().max(self.at_left.as_ref().map_or(0, rows))
    }

    pub fn draw(&self, painter: &mut Painter, mut area: Area, focused: Option<usize>) {
        let mut left = area.take_left(self.list_columns);
        if let Some((index, list)) = self.at_left {
            left.take_right(GAP);
            let rows = left.take_top(list.rows(left.columns, self.labels));
            list.draw(painter, rows, self.labels, index, focused == Some(index));
        }
        for (index, part) in &self.stacked {
            let rows = area.take_top(part.rows(area.columns, self.labels));
            part.draw(painter, rows, self.labels, *index, focused == Some(*index));
        }
    }
}
