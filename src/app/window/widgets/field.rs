//! A field is one line of text being typed.

use super::{Area, Input, Painter, Style, width};
use crate::pc::input::{Code, Key, Modifier};

const DEFAULT_LIMIT: usize = 255;

#[derive(Clone, Debug)]
pub struct Field {
    text: String,
    /// The cursor is counted in bytes.
    cursor: usize,
    limit: usize,
    /// The text was offered, not typed: the first character replaces it.
    offered: bool,
    secret: bool,
}

impl Default for Field {
    fn default() -> Self {
        Self::new("")
    }
}

impl Field {
    pub fn new(offer: &str) -> Self {
        let text = offer.to_owned();
        Self { cursor: text.len(), text, limit: DEFAULT_LIMIT, offered: true, secret: false }
    }

    /// Shows stars in place of the text.
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// Limits the text to this many characters.
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Returns whether the text was offered, so that the next character replaces it.
    pub fn is_offered(&self) -> bool {
        self.offered
    }

    pub fn set(&mut self, offer: &str) {
        *self = Self { limit: self.limit, secret: self.secret, ..Self::new(offer) };
    }

    pub fn take(&mut self) -> String {
        self.cursor = 0;
        std::mem::take(&mut self.text)
    }

    /// Returns whether the input was an edit.
    pub fn input(&mut self, input: &Input) -> bool {
        let before = self.text[..self.cursor].chars().next_back().map_or(0, char::len_utf8);
        let after = self.text[self.cursor..].chars().next().map_or(0, char::len_utf8);
        match (input, input.plain()) {
            (Input::Paste(text), _) => {
                self.insert(&text.trim_matches(['\r', '\n']).replace("\r\n", " "))
            }
            (Input::Key(Key(Modifier::Ctrl, Code::Char('u'))), _) => {
                self.take();
            }
            (_, Some(Code::Char(typed))) => self.insert(typed.encode_utf8(&mut [0; 4])),
            (_, Some(Code::Backspace)) => {
                self.cursor -= before;
                self.text.drain(self.cursor..self.cursor + before);
            }
            (_, Some(Code::Delete)) => {
                self.text.drain(self.cursor..self.cursor + after);
            }
            (_, Some(Code::Left)) => self.cursor -= before,
            (_, Some(Code::Right)) => self.cursor += after,
            (_, Some(Code::Home)) => self.cursor = 0,
            (_, Some(Code::End)) => self.cursor = self.text.len(),
            _ => return false,
        }
        self.offered = false;
        true
    }

    fn insert(&mut self, text: &str) {
        if self.offered {
            self.take();
        }
        let room = self.limit.saturating_sub(width(&self.text));
        let text: String =
            text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(room).collect();
        self.text.insert_str(self.cursor, &text);
        self.cursor += text.len();
    }

    /// Scrolls sideways to keep the cursor in sight.
    pub fn draw(&self, painter: &mut Painter, row: Area, focused: bool) {
        let cursor = width(&self.text[..self.cursor]);
        let hidden = (cursor + 1).saturating_sub(row.columns);
        let shown: String =
            self.text.chars().skip(hidden).map(|c| if self.secret { '*' } else { c }).collect();
        let style = if focused && self.offered { Style::Chosen } else { Style::Strong };
        painter.text(row, &shown, style);
        if focused {
            painter.cursor(row.part(cursor - hidden, 0, 1, 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(mut field: Field, keys: &str) -> String {
        for key in keys.split(' ') {
            assert!(field.input(&Input::Key(key.parse().unwrap())));
        }
        field.take()
    }

    #[test]
    fn typing_replaces_an_offer_and_editing_keeps_it() {
        assert_eq!(after(Field::new("BOB"), "a n n"), "ann");
        assert_eq!(after(Field::new("Bjørn"), "Left Left Backspace o Home Del"), "jorn");
    }

    #[test]
    fn a_paste_is_one_line_within_the_limit() {
        let mut field = Field::default().with_limit(7);
        field.input(&Input::Paste("one\r\ntwo\x1b[1m\n".into()));
        assert_eq!(field.text(), "one two");
    }
}
