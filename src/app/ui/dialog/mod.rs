//! The one kind of dialog: a panel of text, fields, choices, a list and buttons.
//!
//! Tab, Up and Down move between its parts. Enter presses the button in focus, or else the first.
//! Outside a field, a button's first letter presses it. Parts are found again by their labels.

mod draw;

use super::{Field, Input, List};
use crate::pc::input::{Code, Key, Modifier};

const PART: &str = "dialog part";
const EARLIER: &str = "dialog choice back";
const OFFER: &str = "dialog offer";
const BUTTON: &str = "dialog button";
const DEFAULT_COLUMNS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Button(&'static str),
    /// This row of the list was chosen.
    Item(usize),
    /// The field or choice with this label has a new value.
    Changed(&'static str),
    /// By Esc, the right mouse button or a button named Cancel or Close.
    Cancelled,
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Field { label: &'static str, field: Field, offers: Vec<String> },
    Choice { label: &'static str, options: Vec<String>, chosen: usize },
    List { items: Vec<String>, list: List, rows: usize },
}

#[derive(Clone, Debug)]
pub struct Dialog {
    title: String,
    parts: Vec<Part>,
    buttons: Vec<&'static str>,
    /// Counts through the parts and then the buttons. `None` is the first that can have it.
    focus: Option<usize>,
    error: Option<String>,
    /// `None` is beside the board, which then stays in sight.
    columns: Option<usize>,
    is_question: bool,
}

/// Building.
impl Dialog {
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            parts: Vec::new(),
            buttons: Vec::new(),
            focus: None,
            error: None,
            columns: Some(DEFAULT_COLUMNS),
            is_question: false,
        }
    }

    pub fn message(title: &str, text: &str) -> Self {
        Self::new(title).text(text).buttons(&["OK"])
    }

    /// Answers with the button `Yes` or `No`, and shows in `status`. Neither has the focus at
    /// first, so that one Enter too many decides nothing.
    pub fn question(text: &str) -> Self {
        Self {
            is_question: true,
            focus: Some(usize::MAX),
            ..Self::new("").text(text).buttons(&["Yes", "No"])
        }
    }

    /// The width of its inside.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns: Some(columns), ..self }
    }

    pub fn beside_board(self) -> Self {
        Self { columns: None, ..self }
    }

    /// A wrapped paragraph; an empty one is a blank row.
    pub fn text(self, text: &str) -> Self {
        self.with(Part::Text(text.to_owned()))
    }

    pub fn field(self, label: &'static str, offer: &str) -> Self {
        self.field_with_offers(label, offer, Vec::new())
    }

    /// A field with values below it that a click, PgUp or PgDn fills in.
    pub fn field_with_offers(self, label: &'static str, offer: &str, offers: Vec<String>) -> Self {
        self.with(Part::Field { label, field: Field::new(offer), offers })
    }

    pub fn secret(self, label: &'static str) -> Self {
        self.with(Part::Field { label, field: Field::default().secret(), offers: Vec::new() })
    }

    pub fn choice<T: ToString>(
        self,
        label: &'static str,
        options: impl IntoIterator<Item = T>,
        chosen: usize,
    ) -> Self {
        let options: Vec<String> = options.into_iter().map(|option| option.to_string()).collect();
        self.with(Part::Choice {
            label,
            chosen: chosen.min(options.len().saturating_sub(1)),
            options,
        })
    }

    pub fn toggle(self, label: &'static str, on: bool) -> Self {
        self.choice(label, ["Off", "On"], on.into())
    }

    /// Shows at most `rows` of the items at a time. A dialog has one list at most.
    pub fn list(self, items: Vec<String>, selected: usize, rows: usize) -> Self {
        let mut list = List::new(items.len());
        list.select(selected);
        self.with(Part::List { rows: rows.min(items.len()), items, list })
    }

    pub fn buttons(self, buttons: &[&'static str]) -> Self {
        Self { buttons: buttons.to_vec(), ..self }
    }

    fn with(mut self, part: Part) -> Self {
        self.parts.push(part);
        self
    }
}

/// Reading and changing its values.
impl Dialog {
    /// A field's text exactly as typed, or the option that is chosen.
    pub fn value(&self, label: &str) -> &str {
        match self.parts.iter().find(|part| part.label() == Some(label)) {
            Some(Part::Field { field, .. }) => field.text(),
            Some(Part::Choice { options, chosen, .. }) => {
                options.get(*chosen).map_or("", String::as_str)
            }
            _ => "",
        }
    }

    pub fn chosen(&self, label: &str) -> usize {
        match self.parts.iter().find(|part| part.label() == Some(label)) {
            Some(Part::Choice { chosen, .. }) => *chosen,
            _ => 0,
        }
    }

    pub fn is_on(&self, label: &str) -> bool {
        self.chosen(label) == 1
    }

    /// The list's highlighted row.
    pub fn selected(&self) -> Option<usize> {
        self.parts.iter().find_map(|part| match part {
            Part::List { list, .. } => list.selected(),
            _ => None,
        })
    }

    /// Fills a field, or picks the option of that name.
    pub fn set_value(&mut self, label: &str, value: &str) {
        match self.parts.iter_mut().find(|part| part.label() == Some(label)) {
            Some(Part::Field { field, .. }) => field.set(value),
            Some(Part::Choice { options, chosen, .. }) => {
                *chosen = options.iter().position(|option| option == value).unwrap_or(*chosen);
            }
            _ => {}
        }
    }

    /// Shown above the buttons until the next change.
    pub fn set_error(&mut self, error: impl ToString) {
        self.error = Some(error.to_string());
    }
}

impl Dialog {
    pub fn input(&mut self, input: &Input) -> Option<Answer> {
        if let Some(button) = input.pressed(BUTTON) {
            return self.press(button);
        }
        let clicked = input.pressed(PART).or(input.pressed(EARLIER));
        self.focus = clicked.or(self.focus);
        let focus = self.focused();
        if let Some(answer) = self.pass_to_parts(input, focus) {
            self.error = None;
            return Some(answer);
        }
        let part = self.parts.get(focus);
        let in_list = matches!(part, Some(Part::List { .. }));
        let in_field = matches!(part, Some(Part::Field { .. }));
        match (input, input.plain()) {
            (Input::RightClick(_), _) if self.is_question => {}
            (_, Some(Code::Esc)) if self.is_question => return self.press(1),
            (_, Some(Code::Esc)) | (Input::RightClick(_), _) => return Some(Answer::Cancelled),
            (_, Some(Code::Enter)) => return self.press(focus.saturating_sub(self.parts.len())),
            (_, Some(Code::Char(' '))) if part.is_none() => {
                return self.press(focus - self.parts.len());
            }
            (_, Some(Code::Char(letter))) if !in_field => {
                // A button's key is its first capital, as in "kNight".
                let keyed =
                    |name: &&str| begins_with(name.trim_start_matches(char::is_lowercase), letter);
                let button = self.buttons.iter().position(keyed);
                return self.press(button?);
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

    /// Keys go to the part in focus. The mouse also reaches a list or an offer without it.
    fn pass_to_parts(&mut self, input: &Input, focus: usize) -> Option<Answer> {
        let by_mouse = !matches!(input, Input::Key(_) | Input::Paste(_));
        let offer = input.pressed(OFFER).map(draw::split_offer);
        self.parts.iter_mut().enumerate().find_map(|(index, part)| match part {
            Part::List { list, .. } if by_mouse || index == focus => {
                list.input(input).map(Answer::Item)
            }
            Part::Field { label, field, offers }
                if offer.is_some_and(|(part, _)| part == index) =>
            {
                field.set(offers.get(offer?.1)?);
                Some(Answer::Changed(label))
            }
            _ if index == focus => part.edit(input).then(|| part.label().map(Answer::Changed))?,
            _ => None,
        })
    }

    fn press(&self, button: usize) -> Option<Answer> {
        let name = *self.buttons.get(button)?;
        Some(if matches!(name, "Cancel" | "Close") {
            Answer::Cancelled
        } else {
            Answer::Button(name)
        })
    }

    fn stops(&self) -> Vec<usize> {
        let all = 0..self.parts.len() + self.buttons.len();
        all.filter(|index| !matches!(self.parts.get(*index), Some(Part::Text(_)))).collect()
    }

    fn focused(&self) -> usize {
        self.focus.or_else(|| self.stops().first().copied()).unwrap_or(self.parts.len())
    }

    fn move_focus(&mut self, forward: bool) {
        let stops = self.stops();
        let here = stops.iter().position(|stop| *stop == self.focused());
        self.focus = here.map(|here| stops[step_round(here, stops.len(), forward)]);
    }
}

impl Part {
    fn label(&self) -> Option<&'static str> {
        match self {
            Self::Field { label, .. } | Self::Choice { label, .. } => Some(label),
            Self::Text(_) | Self::List { .. } => None,
        }
    }

    /// Returns whether the value changed.
    fn edit(&mut self, input: &Input) -> bool {
        match (self, input.plain()) {
            (Self::Field { field, offers, .. }, Some(code @ (Code::PgUp | Code::PgDn))) => {
                let here = offers.iter().position(|offer| offer == field.text());
                let next =
                    here.map_or(0, |here| step_round(here, offers.len(), code == Code::PgDn));
                offers.get(next).inspect(|offer| field.set(offer)).is_some()
            }
            (Self::Field { field, .. }, _) => field.input(input),
            (Self::Choice { options, chosen, .. }, code) => {
                let back = code == Some(Code::Left) || input.pressed(EARLIER).is_some();
                let on = matches!(code, Some(Code::Right | Code::Char(' ')))
                    || input.pressed(PART).is_some();
                let round = (1..=options.len()).map(|step| (*chosen + step) % options.len());
                let named =
                    |letter| round.clone().find(|index| begins_with(&options[*index], letter));
                let next = (back || on).then(|| step_round(*chosen, options.len(), on));
                next.or_else(|| named(input.typed()?)).inspect(|next| *chosen = *next).is_some()
            }
            _ => false,
        }
    }
}

/// The neighbour of `index` in a ring of `len`.
pub fn step_round(index: usize, len: usize, forward: bool) -> usize {
    (if forward { index + 1 } else { index + len.saturating_sub(1) }) % len.max(1)
}

pub fn begins_with(name: &str, letter: char) -> bool {
    name.chars().next().is_some_and(|first| first.eq_ignore_ascii_case(&letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(dialog: &mut Dialog, keys: &str) -> Option<Answer> {
        keys.split(' ').map(|key| dialog.input(&Input::Key(key.parse().unwrap()))).last()?
    }

    #[test]
    fn a_form_is_filled_by_keyboard() {
        let mut form = Dialog::new("Start")
            .text("Who?")
            .field_with_offers("Opponent", "", vec!["ANN".into(), "BOB".into()])
            .choice("Colour", ["White", "Black"], 0)
            .buttons(&["Start", "Cancel"]);
        assert_eq!(press(&mut form, "c s"), Some(Answer::Changed("Opponent")));
        assert_eq!(press(&mut form, "PgDn PgDn Down b Enter"), Some(Answer::Button("Start")));
        assert_eq!((form.value("Opponent"), form.value("Colour")), ("BOB", "Black"));
        assert_eq!(press(&mut form, "Tab Right Enter"), Some(Answer::Cancelled));
    }

    #[test]
    fn a_question_takes_y_and_n_and_esc_is_no() {
        assert_eq!(press(&mut Dialog::question("Play?"), "Enter"), None);
        for (key, answer) in [("Tab Enter", "Yes"), ("Y", "Yes"), ("n", "No"), ("Esc", "No")] {
            assert_eq!(press(&mut Dialog::question("Play?"), key), Some(Answer::Button(answer)));
        }
    }
}
