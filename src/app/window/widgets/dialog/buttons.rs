//! A dialog has its buttons at its foot.

use crate::app::window::widgets::{Area, Input, Painter, Spot, Style, begins_with, width};

const BUTTON: &str = "dialog button";

#[derive(Clone, Debug, Default)]
pub struct Buttons(Vec<&'static str>);

impl Buttons {
    pub fn push(&mut self, label: &'static str) {
        self.0.push(label);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn clicked(input: &Input) -> Option<usize> {
        input.pressed(BUTTON)
    }

    /// Finds a button by its key, which is its first capital, as in "kNight".
    pub fn with_key(&self, letter: char) -> Option<usize> {
        self.0
            .iter()
            .position(|name| begins_with(name.trim_start_matches(char::is_lowercase), letter))
    }

    /// Returns the buttons that go on each row.
    pub fn rows(&self, columns: usize) -> Vec<Vec<usize>> {
        let mut rows: Vec<Vec<usize>> = Vec::new();
        for button in 0..self.count() {
            match rows.last_mut() {
                Some(row) if self.width_of(row) + 1 + self.width_of(&[button]) <= columns => {
                    row.push(button)
                }
                _ => rows.push(vec![button]),
            }
        }
        rows
    }

    pub fn draw(&self, painter: &mut Painter, area: Area, focused: Option<usize>) {
        for (row, buttons) in area.each_row().zip(self.rows(area.columns)) {
            let mut rest = row.centered(self.width_of(&buttons), 1);
            for button in buttons {
                let style = if focused == Some(button) { Style::Chosen } else { Style::Strong };
                let text = format!("[ {} ]", self.0[button]);
                rest = painter.link(rest, &text, style, Spot::Item(BUTTON, button));
                rest.take_left(1);
            }
        }
    }

    fn width_of(&self, buttons: &[usize]) -> usize {
        buttons.iter().map(|button| width(self.0[*button]) + 5).sum::<usize>() - 1
    }
}
