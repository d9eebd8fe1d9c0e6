//! How a dialog looks.

use super::{BUTTON, Dialog, EARLIER, OFFER, PART, Part};
use crate::app::ui::{Area, Painter, Spot, Style, fit, width, wrap};

/// An offer's spot holds both its field and its own number.
const OFFERS_A_FIELD: usize = 64;

pub(super) fn split_offer(spot: usize) -> (usize, usize) {
    (spot / OFFERS_A_FIELD, spot % OFFERS_A_FIELD)
}

fn rows_of(text: &str, columns: usize) -> usize {
    text.split('\n').map(|line| wrap(line, columns).len()).sum()
}

impl Dialog {
    /// As the only thing that can be clicked.
    pub fn draw(&self, painter: &mut Painter) {
        painter.begin_layer();
        self.draw_among_others(painter);
    }

    /// Leaves the rest of the screen alive.
    pub fn draw_among_others(&self, painter: &mut Painter) {
        let stage = painter.stage;
        let columns = self.columns.unwrap_or(stage.pane.columns - 4).min(stage.body.columns - 4);
        let error_rows = self.error.as_ref().map_or(0, |error| rows_of(error, columns));
        let button_rows = self.button_rows(columns);
        // A titled dialog has room to breathe, where the screen allows.
        let rows: usize = self.parts.iter().map(|part| part.rows(columns)).sum();
        let rows =
            rows + error_rows + button_rows.len() + usize::from(!self.buttons.is_empty()) + 2;
        let air = usize::from(self.columns.is_some() && rows + 2 <= stage.body.rows);
        let outside = match self.columns {
            Some(_) => stage.body.centered(columns + 4, rows + 2 * air),
            None => {
                stage.pane.part(0, 2.min(stage.pane.rows.saturating_sub(rows)), columns + 4, rows)
            }
        };
        let mut inside = painter.panel(outside, &self.title).inset(1, air);

        for (row, buttons) in inside.take_bottom(button_rows.len()).each_row().zip(button_rows) {
            self.draw_buttons(painter, row, buttons);
        }
        if let Some(error) = &self.error {
            painter.paragraph(inside.take_bottom(error_rows), error, Style::Alarm);
        }
        let labels = self.parts.iter().filter_map(Part::label).map(width).max().unwrap_or(0);
        for (index, part) in self.parts.iter().enumerate() {
            part.draw(
                painter,
                inside.take_top(part.rows(columns)),
                labels,
                index,
                index == self.focused(),
            );
        }
        if let (true, Some(Part::Text(text))) = (self.is_question, self.parts.first()) {
            painter.note_question(text);
        }
        painter.end_panel();
    }

    /// Which buttons go on each row.
    fn button_rows(&self, columns: usize) -> Vec<Vec<usize>> {
        let mut rows: Vec<Vec<usize>> = Vec::new();
        for button in 0..self.buttons.len() {
            match rows.last_mut() {
                Some(row) if self.width_of(row) + 1 + self.width_of(&[button]) <= columns => {
                    row.push(button)
                }
                _ => rows.push(vec![button]),
            }
        }
        rows
    }

    fn width_of(&self, buttons: &[usize]) -> usize {
        buttons.iter().map(|button| width(self.buttons[*button]) + 5).sum::<usize>() - 1
    }

    fn draw_buttons(&self, painter: &mut Painter, row: Area, buttons: Vec<usize>) {
        let mut rest = row.centered(self.width_of(&buttons), 1);
        for button in buttons {
            let focused = self.focused() == self.parts.len() + button;
            let style = if focused { Style::Chosen } else { Style::Strong };
            let text = format!("[ {} ]", self.buttons[button]);
            rest = painter.link(rest, &text, style, Spot::Item(BUTTON, button));
            rest.take_left(1);
        }
    }
}

impl Part {
    fn rows(&self, columns: usize) -> usize {
        match self {
            Self::Text(text) => rows_of(text, columns),
            Self::Field { offers, .. } => 1 + usize::from(!offers.is_empty()),
            Self::Choice { .. } => 1,
            Self::List { rows, .. } => *rows,
        }
    }

    fn draw(&self, painter: &mut Painter, area: Area, labels: usize, index: usize, focused: bool) {
        let mut row = area.row(0);
        if let Some(label) = self.label() {
            painter.spot(row.rectangle(), Spot::Item(PART, index));
            row = painter.text(row, &fit(label, labels + 1), Style::Quiet);
        }
        match self {
            Self::Text(text) => drop(painter.paragraph(area, text, Style::Strong)),
            Self::List { items, list, .. } => list.draw(painter, area, |item| items[item].clone()),
            Self::Field { field, offers, .. } => {
                row = painter.text(row, "[", Style::Quiet);
                let end = row.take_right(1);
                field.draw(painter, row, focused);
                painter.text(end, "]", Style::Quiet);
                let mut below = area.part(labels + 2, 1, area.columns, 1);
                for (number, offer) in offers.iter().enumerate().take(OFFERS_A_FIELD) {
                    if width(offer) <= below.columns {
                        let spot = Spot::Item(OFFER, index * OFFERS_A_FIELD + number);
                        below = painter.link(below, offer, Style::Notice, spot);
                        below.take_left(2);
                    }
                }
            }
            Self::Choice { options, chosen, .. } => {
                row = painter.link(row, "◄", Style::Quiet, Spot::Item(EARLIER, index));
                let widest = options.iter().map(|option| width(option)).max().unwrap_or(0);
                let option = options.get(*chosen).map_or("", String::as_str);
                let text = format!(" {} ", fit(option, widest.min(row.columns.saturating_sub(3))));
                row = painter.text(row, &text, if focused { Style::Chosen } else { Style::Strong });
                painter.text(row, "►", Style::Quiet);
            }
        }
    }
}
