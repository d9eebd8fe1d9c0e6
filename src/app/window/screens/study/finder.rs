//! A finder is a list below a line of words. It shows only the rows that hold them all.

use crate::{
    app::{
        core::library::fold,
        window::widgets::{Area, Field, Input, List, Painter, Style},
    },
    pc::input::Code,
};

#[derive(Default)]
pub struct Finder {
    field: Field,
    list: List,
    /// These rows match, of the first `searched`.
    found: Vec<usize>,
    searched: usize,
}

impl Finder {
    pub fn text(&self) -> &str {
        self.field.text()
    }

    pub fn selected(&self) -> Option<usize> {
        self.found.get(self.list.selected()?).copied()
    }

    /// Catches up with new words and new rows. `folded` gives a row's text as `fold` does.
    pub fn search<'a>(&mut self, rows: usize, folded: impl Fn(usize) -> &'a str) {
        let words = fold(self.field.text());
        let words: Vec<&str> = words.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let matches = |row: &usize| words.iter().all(|word| folded(*row).contains(word));
        self.found.extend((self.searched..rows).filter(matches));
        self.searched = rows;
        self.list.set_len(self.found.len());
    }

    /// Returns the row that was chosen, by Enter or a click. Search again afterwards.
    /// `rows` is the height of the area that it is drawn in.
    pub fn input(&mut self, input: &Input, rows: usize) -> Option<usize> {
        let is_edit = matches!(input, Input::Paste(_))
            || matches!(input.plain(), Some(Code::Char(_) | Code::Backspace));
        if is_edit && self.field.input(input) {
            *self = Self { field: std::mem::take(&mut self.field), ..Self::default() };
            return None;
        }

        self.list.input(input, rows.saturating_sub(1)).and(self.selected())
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        mut area: Area,
        prompt: &str,
        label: impl Fn(usize) -> String,
    ) {
        let row = painter.text(area.take_top(1), prompt, Style::Quiet);
        self.field.draw(painter, row, true);
        self.list.draw(painter, area, |row| label(self.found[row]));
    }
}
