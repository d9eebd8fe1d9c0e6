//! A list scrolls. It asks only for the rows in sight, so its length costs nothing.

use super::{Area, Input, Painter, Spot, Style, fit};
use crate::pc::input::{Code, Key};

const ROW: &str = "list row";
const SCROLL: &str = "list scroll bar";
const ROWS_A_NOTCH: isize = 3;

#[derive(Clone, Debug)]
pub struct List {
    /// The spots of its rows and of its scroll bar are in these groups.
    groups: [&'static str; 2],
    len: usize,
    selected: usize,
    /// The list is scrolled to this row, unless that would hide the selected one.
    scrolled_to: usize,
}

/// Returns the neighbour of `index` in a ring of `len`.
pub fn step_round(index: usize, len: usize, forward: bool) -> usize {
    (if forward { index + 1 } else { index + len.saturating_sub(1) }) % len.max(1)
}

impl Default for List {
    fn default() -> Self {
        Self::in_groups(ROW, SCROLL)
    }
}

impl List {
    /// A second list on one screen needs groups of its own.
    pub fn in_groups(row: &'static str, scroll: &'static str) -> Self {
        Self { groups: [row, scroll], len: 0, selected: 0, scrolled_to: 0 }
    }

    /// Says whether the mouse has come onto this list, or has clicked it.
    pub fn is_under(&self, input: &Input) -> bool {
        self.groups.iter().any(|group| input.pressed(group).or(input.hovered(group)).is_some())
    }

    /// Returns how many columns of this area a label has.
    pub fn label_columns(&self, area: Area) -> usize {
        area.columns.saturating_sub(if self.len > area.rows { 3 } else { 1 })
    }

    pub fn new(len: usize) -> Self {
        Self { len, ..Self::default() }
    }

    pub fn set_len(&mut self, len: usize) {
        self.len = len;
        self.select(self.selected);
    }

    pub fn selected(&self) -> Option<usize> {
        (self.len > 0).then_some(self.selected)
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.len.saturating_sub(1));
    }

    /// Returns the row that was chosen, by Enter or a click. `rows` is how many are in sight.
    pub fn input(&mut self, input: &Input, rows: usize) -> Option<usize> {
        self.scrolled_to = self.first_in_sight(rows);
        let [row_group, scroll_group] = self.groups;
        if let Some(row) = input.pressed(row_group) {
            self.select(row);
            return self.selected();
        }
        let by = |rows: isize| self.selected.saturating_add_signed(rows);
        self.select(match (input, input.plain()) {
            (_, Some(Code::Enter)) => return self.selected(),
            (_, Some(Code::Up)) => by(-1),
            (_, Some(Code::Down)) => by(1),
            (_, Some(Code::PgUp)) => by(-(rows as isize)),
            (_, Some(Code::PgDn)) => by(rows as isize),
            (_, Some(Code::Home)) => 0,
            (_, Some(Code::End)) => self.len,
            (Input::Scroll(notches), _) => by(*notches as isize * ROWS_A_NOTCH),
            _ => input.hovered(row_group).or(input.pressed(scroll_group))?,
        });
        None
    }

    fn first_in_sight(&self, rows: usize) -> usize {
        let earliest = (self.selected + 1).saturating_sub(rows);
        self.scrolled_to.min(self.len.saturating_sub(rows)).min(self.selected).max(earliest)
    }

    pub fn draw(&self, painter: &mut Painter, area: Area, label: impl Fn(usize) -> String) {
        self.draw_beside_another(painter, area, true, label);
    }

    /// Only the list that has the keyboard marks its selected row.
    pub fn draw_beside_another(
        &self,
        painter: &mut Painter,
        mut area: Area,
        has_focus: bool,
        label: impl Fn(usize) -> String,
    ) {
        let first = self.first_in_sight(area.rows);
        if self.len > area.rows {
            self.draw_scroll_bar(painter, area.take_right(2).part(1, 0, 1, area.rows));
        }
        for (row, index) in area.each_row().zip(first..self.len) {
            let style =
                if has_focus && index == self.selected { Style::Chosen } else { Style::Strong };
            let text = fit(&format!(" {}", label(index)), row.columns);
            painter.link(row, &text, style, Spot::Item(self.groups[0], index));
        }
    }

    fn draw_scroll_bar(&self, painter: &mut Painter, mut bar: Area) {
        painter.link(bar.take_top(1), "▲", Style::Quiet, Spot::Key(Key::plain(Code::PgUp)));
        painter.link(bar.take_bottom(1), "▼", Style::Quiet, Spot::Key(Key::plain(Code::PgDn)));
        let ink = painter.inks(Style::Quiet).0;
        painter.frame(bar.rectangle(), ink);
        painter.fill(bar.row(self.selected * bar.rows / self.len).rectangle(), ink);
        for (number, row) in bar.each_row().enumerate() {
            painter.spot(
                row.rectangle(),
                Spot::Item(self.groups[1], (number * self.len).div_ceil(bar.rows)),
            );
        }
    }
}
