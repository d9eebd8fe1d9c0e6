//! A dialog is a panel of text, fields, choices, a list and buttons.
//!
//! Tab, Up and Down move between its parts. Enter presses the button in focus, or else the first.
//! Outside a field, a button's first letter presses it.

mod answer;
mod buttons;
mod layout;
mod part;

pub use answer::Answer;
use answer::NoButtons;
use buttons::Buttons;
use layout::Layout;
use part::{Effect, Part, rows_of};

use super::{Field, Input, List, Painter, Stage, Style, step_round};
use crate::{
    app::core::words,
    pc::input::{Code, Key, Modifier},
};

/// With its frame, a dialog of this width fits on the board.
const DEFAULT_COLUMNS: usize = 44;

/// This is the key of a dialog that has neither fields nor choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFields {}

/// Fields and choices are found by a key of type `K`, usually an enum of the dialog's own.
/// Buttons are told apart by a key of type `B`.
#[derive(Clone, Debug)]
pub struct Dialog<K = NoFields, B = NoButtons> {
    title: String,
    parts: Vec<Part<K>>,
    /// The parts at these indices are left out for now.
    hidden: Vec<usize>,
    /// With this the list stands at the left, this wide, and the other parts beside it.
    list_columns: Option<usize>,
    buttons: Buttons,
    /// Each button gives the answer at its own index.
    answers: Vec<Answer<B>>,
    focus: Focus,
    error: Option<String>,
    place: Place,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Form,
    /// The keys Y and N answer it.
    Question,
    /// The answer is typed into this field as a whole word.
    SpelledQuestion(Field),
}

#[derive(Clone, Copy, Debug)]
enum Focus {
    /// The first part or button that can have the focus has it.
    First,
    /// The index counts through the parts and then the buttons.
    At(usize),
    /// A question's default has it, unless an answer is being typed.
    Default {
        yes: bool,
    },
    Nowhere,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Centered {
        columns: usize,
    },
    /// Its top is at this row of the pane, if it fits there.
    BesideBoard {
        top: usize,
    },
}

impl Dialog {
    /// Begins a dialog without fields. `form` begins one that has some.
    pub fn new(title: &str) -> Self {
        Self::form(title)
    }

    pub fn message(title: &str, text: &str) -> Self {
        Self::new(title).text(text).submit_button("OK")
    }

    pub fn question(text: &str) -> Self {
        Self::form("").yes_or_no(text)
    }
}

impl<K: PartialEq> Dialog<K> {
    pub fn form(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            parts: Vec::new(),
            hidden: Vec::new(),
            list_columns: None,
            buttons: Buttons::default(),
            answers: Vec::new(),
            focus: Focus::First,
            error: None,
            place: Place::Centered { columns: DEFAULT_COLUMNS },
            kind: Kind::Form,
        }
    }

    /// Adds buttons that are told apart by their keys.
    pub fn buttons<B: Copy>(self, keyed: &[(B, &'static str)]) -> Dialog<K, B> {
        let mut dialog = Dialog {
            title: self.title,
            parts: self.parts,
            hidden: self.hidden,
            list_columns: self.list_columns,
            buttons: self.buttons,
            answers: self.answers.into_iter().map(Answer::among_buttons).collect(),
            focus: self.focus,
            error: self.error,
            place: self.place,
            kind: self.kind,
        };
        for (key, label) in keyed {
            dialog = dialog.with_button(Answer::Button(*key), label);
        }
        dialog
    }
}

impl<K: PartialEq, B: Copy> Dialog<K, B> {
    /// Makes it a question, which is answered with the button `Yes` or `No`. The default is
    /// `No`, so that one Enter too many does no harm.
    pub fn yes_or_no(self, text: &str) -> Self {
        Self {
            kind: Kind::Question,
            focus: Focus::Default { yes: false },
            ..self.text(text).with_button(Answer::Yes, "Yes").with_button(Answer::No, "No")
        }
    }

    /// Sets the answer that Enter gives. There is none while Enter belongs to a prompt beside it.
    pub fn default_answer(self, yes: Option<bool>) -> Self {
        Self { focus: yes.map_or(Focus::Nowhere, |yes| Focus::Default { yes }), ..self }
    }

    /// Makes a question take no bare letter, since that may be the start of a move or of talk.
    pub fn spelled_out(self) -> Self {
        Self { kind: Kind::SpelledQuestion(Field::default()), ..self }
    }

    /// Sets the width of its inside.
    pub fn columns(self, columns: usize) -> Self {
        Self { place: Place::Centered { columns }, ..self }
    }

    pub fn beside_board(self) -> Self {
        self.beside_board_at(2)
    }

    pub fn beside_board_at(self, top: usize) -> Self {
        Self { place: Place::BesideBoard { top }, ..self }
    }

    /// Gives the list this many columns at the left, and puts the other parts beside it.
    pub fn list_at_left(self, columns: usize) -> Self {
        Self { list_columns: Some(columns), ..self }
    }

    /// Adds a wrapped paragraph. An empty one is a blank row.
    pub fn text(self, text: &str) -> Self {
        self.with(Part::Text(text.to_owned()))
    }

    pub fn field(self, key: K, label: &'static str, offer: &str) -> Self {
        self.field_with_offers(key, label, offer, Vec::new())
    }

    /// Adds a field with values below it that a click, PgUp or PgDn fills in.
    pub fn field_with_offers(
        self,
        key: K,
        label: &'static str,
        offer: &str,
        offers: Vec<String>,
    ) -> Self {
        self.with(Part::Field { key, label, field: Field::new(offer), offers })
    }

    pub fn secret(self, key: K, label: &'static str) -> Self {
        self.with(Part::Field { key, label, field: Field::default().secret(), offers: Vec::new() })
    }

    pub fn choice<T: ToString>(
        self,
        key: K,
        label: &'static str,
        options: impl IntoIterator<Item = T>,
        chosen: usize,
    ) -> Self {
        let options: Vec<String> = options.into_iter().map(|option| option.to_string()).collect();
        let chosen = chosen.min(options.len().saturating_sub(1));
        self.with(Part::Choice { key, label, chosen, options })
    }

    pub fn toggle(self, key: K, label: &'static str, on: bool) -> Self {
        self.choice(key, label, ["Off", "On"], on.into())
    }

    /// Adds a list that shows at most `rows` of the items at a time. A dialog has one at most.
    pub fn list(self, items: Vec<String>, selected: usize, rows: usize) -> Self {
        let mut list = List::new(items.len());
        list.select(selected);
        self.with(Part::List { rows: rows.min(items.len()), items, list })
    }

    pub fn submit_button(self, label: &'static str) -> Self {
        self.with_button(Answer::Submitted, label)
    }

    pub fn cancel_button(self, label: &'static str) -> Self {
        self.with_button(Answer::Cancelled, label)
    }

    pub fn submit_or_cancel(self, label: &'static str) -> Self {
        self.submit_button(label).cancel_button("Cancel")
    }

    fn with_button(mut self, answer: Answer<B>, label: &'static str) -> Self {
        self.buttons.push(label);
        self.answers.push(answer);
        self
    }

    fn with(mut self, part: Part<K>) -> Self {
        self.parts.push(part);
        self
    }

    fn part(&self, key: K) -> Option<&Part<K>> {
        self.parts.iter().find(|part| part.key() == Some(&key))
    }

    pub fn has(&self, key: K) -> bool {
        self.part(key).is_some()
    }

    /// Returns a field's text exactly as typed, or the option that is chosen.
    pub fn value(&self, key: K) -> &str {
        match self.part(key) {
            Some(Part::Field { field, .. }) => field.text(),
            Some(Part::Choice { options, chosen, .. }) => {
                options.get(*chosen).map_or("", String::as_str)
            }
            _ => "",
        }
    }

    pub fn chosen(&self, key: K) -> usize {
        match self.part(key) {
            Some(Part::Choice { chosen, .. }) => *chosen,
            _ => 0,
        }
    }

    pub fn is_on(&self, key: K) -> bool {
        self.chosen(key) == 1
    }

    /// Returns the list's highlighted row.
    pub fn selected(&self) -> Option<usize> {
        self.parts.iter().find_map(|part| match part {
            Part::List { list, .. } => list.selected(),
            _ => None,
        })
    }

    fn is_question(&self) -> bool {
        !matches!(self.kind, Kind::Form)
    }

    /// Returns its text if it is a yes-or-no question.
    pub fn asks(&self) -> Option<String> {
        match self.parts.first() {
            Some(Part::Text(text)) if self.is_question() => Some(text.clone()),
            _ => None,
        }
    }

    /// Returns what has been typed so far at a question that is spelled out.
    pub fn typed_answer(&self) -> Option<&str> {
        match &self.kind {
            Kind::SpelledQuestion(field) => Some(field.text()),
            Kind::Form | Kind::Question => None,
        }
    }

    /// Fills a field, or picks the option of that name.
    pub fn set_value(&mut self, key: K, value: &str) {
        match self.parts.iter_mut().find(|part| part.key() == Some(&key)) {
            Some(Part::Field { field, .. }) => field.set(value),
            Some(Part::Choice { options, chosen, .. }) => {
                *chosen = options.iter().position(|option| option == value).unwrap_or(*chosen);
            }
            _ => {}
        }
    }

    /// Gives a choice other options.
    pub fn set_options(&mut self, key: K, new: Vec<String>, index: usize) {
        if let Some(Part::Choice { options, chosen, .. }) =
            self.parts.iter_mut().find(|part| part.key() == Some(&key))
        {
            (*options, *chosen) = (new, index);
        }
    }

    /// Hides a field or a choice that does not apply, or shows it again. It keeps its value.
    pub fn set_shown(&mut self, key: K, is_shown: bool) {
        if let Some(index) = self.parts.iter().position(|part| part.key() == Some(&key)) {
            self.hidden.retain(|hidden| *hidden != index);
            if !is_shown {
                self.hidden.push(index);
            }
        }
    }

    /// The error is shown above the buttons until the next change.
    pub fn set_error(&mut self, error: impl ToString) {
        self.error = Some(error.to_string());
    }

    pub fn input(&mut self, input: &Input) -> Option<Answer<B>> {
        if let Some(button) = Buttons::clicked(input) {
            return self.press(button);
        }
        if let Input::Answer(yes) = *input {
            return self.is_question().then_some(Answer::yes_or_no(yes));
        }
        if let Kind::SpelledQuestion(field) = &mut self.kind {
            if input.plain() == Some(Code::Enter) && !field.is_empty() {
                self.error = Some("Answer this first.".to_owned());
                return words::yes_or_no(&field.take()).map(Answer::yes_or_no);
            }
            let is_for_buttons =
                matches!(input.plain(), Some(Code::Left | Code::Right | Code::Char(' ')));
            if !(is_for_buttons && field.is_empty()) && field.input(input) {
                if let Focus::At(_) = self.focus {
                    self.focus = Focus::Default { yes: false };
                }
                self.error = None;
                return None;
            }
        }
        if let Some(index) = part::clicked(input) {
            self.focus = Focus::At(index);
        }
        let focus = self.focused();
        for (index, part) in self.parts.iter_mut().enumerate() {
            if let Some(effect) = part.input(input, index, focus == Some(index)) {
                self.error = None;
                return Some(match effect {
                    Effect::Changed => Answer::Changed,
                    Effect::RowChosen(row) => Answer::Item(row),
                });
            }
        }
        let part = focus.and_then(|index| self.parts.get(index));
        let in_list = matches!(part, Some(Part::List { .. }));
        let in_field = matches!(part, Some(Part::Field { .. }));
        match (input, input.plain()) {
            (Input::RightClick(_), _) if self.is_question() => {}
            (_, Some(Code::Esc)) if self.is_question() => return Some(Answer::No),
            (_, Some(Code::Esc)) | (Input::RightClick(_), _) => return Some(Answer::Cancelled),
            (_, Some(Code::Enter)) if part.is_some() => return self.press(0),
            (_, Some(Code::Enter | Code::Char(' '))) => return self.press(self.focused_button()?),
            (_, Some(Code::Char(letter))) if !in_field => {
                return self.press(self.buttons.with_key(letter)?);
            }
            (_, Some(Code::Tab)) => self.move_focus(true),
            (Input::Key(Key(Modifier::Shift, Code::Tab)), _) => self.move_focus(false),
            (_, Some(code @ (Code::Up | Code::Down))) if !in_list => {
                self.move_focus(code == Code::Down)
            }
            (_, Some(code @ (Code::Left | Code::Right))) if part.is_none() => {
                self.move_focus(code == Code::Right);
            }
            _ => {}
        }
        None
    }

    fn press(&self, button: usize) -> Option<Answer<B>> {
        self.answers.get(button).copied()
    }

    /// Returns the parts and buttons that can have the focus.
    fn stops(&self) -> Vec<usize> {
        let all = 0..self.parts.len() + self.buttons.count();
        let is_text = |index: usize| matches!(self.parts.get(index), Some(Part::Text(_)));
        all.filter(|index| !is_text(*index) && !self.hidden.contains(index)).collect()
    }

    fn focused(&self) -> Option<usize> {
        match self.focus {
            Focus::First => self.stops().first().copied(),
            Focus::At(index) => Some(index),
            Focus::Default { yes } if self.typed_answer().is_none_or(str::is_empty) => {
                Some(self.parts.len() + usize::from(!yes))
            }
            Focus::Default { .. } | Focus::Nowhere => None,
        }
    }

    fn focused_button(&self) -> Option<usize> {
        self.focused()?.checked_sub(self.parts.len())
    }

    fn move_focus(&mut self, forward: bool) {
        let stops = self.stops();
        self.focus = match stops.iter().position(|stop| Some(*stop) == self.focused()) {
            Some(here) => Focus::At(stops[step_round(here, stops.len(), forward)]),
            None => Focus::First,
        };
    }

    /// Draws it as the only thing that can be clicked.
    pub fn draw(&self, painter: &mut Painter) {
        painter.begin_layer();
        self.draw_among_others(painter);
    }

    pub fn rows_beside_board(&self, stage: &Stage) -> usize {
        self.rows(stage.pane.columns - 4)
    }

    /// Counts the frame too.
    fn rows(&self, columns: usize) -> usize {
        let error_rows = self.error.as_ref().map_or(0, |error| rows_of(error, columns));
        let button_rows = self.buttons.rows(columns).len();
        let answer_rows = usize::from(matches!(self.kind, Kind::SpelledQuestion(_)));
        let part_rows = self.layout().rows(columns);
        part_rows + answer_rows + error_rows + button_rows + usize::from(button_rows > 0) + 2
    }

    fn layout(&self) -> Layout<'_, K> {
        Layout::new(&self.parts, &self.hidden, self.list_columns)
    }

    /// Draws it, and leaves the rest of the screen in use.
    pub fn draw_among_others(&self, painter: &mut Painter) {
        let stage = painter.stage;
        let columns = match self.place {
            Place::Centered { columns } => columns.min(stage.body.columns - 4),
            Place::BesideBoard { .. } => stage.pane.columns - 4,
        };
        let rows = self.rows(columns);
        let mut inside = match self.place {
            Place::Centered { .. } => {
                let margin = usize::from(rows + 2 <= stage.body.rows);
                painter
                    .centered_panel(columns + 2, rows - 2 + 2 * margin, &self.title)
                    .inset(1, margin)
            }
            Place::BesideBoard { top } => {
                let top = stage.pane.rows.saturating_sub(rows).min(top);
                let place = stage.pane.part(0, top, columns + 4, rows).rectangle();
                painter.panel(place, &self.title).inset(1, 0)
            }
        };

        let button_rows = inside.take_bottom(self.buttons.rows(columns).len());
        self.buttons.draw(painter, button_rows, self.focused_button());
        if let Some(error) = &self.error {
            painter.paragraph(inside.take_bottom(rows_of(error, columns)), error, Style::Alarm);
        }
        let layout = self.layout();
        layout.draw(painter, inside.take_top(layout.rows(columns)), self.focused());
        if let Kind::SpelledQuestion(field) = &self.kind {
            let rest = painter.text(inside, "Type yes or no: ", Style::Quiet);
            field.draw(painter, rest, true);
        }
        painter.end_panel();
    }
}

#[cfg(test)]
mod tests;
