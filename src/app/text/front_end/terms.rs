//! The terms of a game may follow the word that asks for it, as in `play bob 5+3 black rated`.

use super::TextError;
use crate::{
    app::{
        core::{Choices, View},
        text::vocabulary,
    },
    chess::Color,
    link::Address,
    play::{Pace, Terms, TimeControl},
};

#[derive(Debug, Default)]
pub struct TypedTerms {
    color: Option<Color>,
    pace: Option<Pace>,
    rated: bool,
}

impl TypedTerms {
    /// Takes the terms off the end of the text, and returns what stands before them.
    pub fn split_off(text: &str) -> Result<(&str, Self), TextError> {
        let (mut rest, mut terms) = (text.trim(), Self::default());
        loop {
            let (before, last) = rest.rsplit_once(' ').unwrap_or(("", rest));
            let word = last.to_lowercase();
            if let Some(color) = vocabulary::read_color(&word) {
                terms.color = Some(color);
            } else if word == "rated" {
                terms.rated = true;
            } else if word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('+') {
                terms.pace = Some(Pace::Clock(word.parse().map_err(TextError::BadClock)?));
            } else if let Some(Ok(days)) = word.strip_suffix('d').map(str::parse) {
                terms.pace = Some(Pace::DaysPerMove(days));
            } else {
                return Ok((rest, terms));
            }
            rest = before.trim_end();
        }
    }

    pub fn has_color(&self) -> bool {
        self.color.is_some()
    }

    /// Says whether they ask for something that only a server has.
    pub fn need_server(&self) -> bool {
        self.rated || matches!(self.pace, Some(Pace::DaysPerMove(_)))
    }

    pub fn over(&self, choices: Choices) -> Choices {
        let clock = self.pace.map_or(choices.clock, Pace::clock);
        Choices { color: self.color.unwrap_or(choices.color), clock }
    }

    /// On a server, hardly anyone takes up a game that has no clock.
    pub fn for_lobby(&self, core: &View) -> Terms {
        let usual = if is_on_server(core) { Some(TimeControl::USUAL) } else { None };
        let clock = core.gameplay.next_game().choices().clock.or(usual);
        let pace = self.pace.unwrap_or(clock.into());
        Terms { color: self.color, pace, rated: self.rated, variant: None }
    }
}

pub fn is_on_server(core: &View) -> bool {
    let line = core.connection;
    core.has_lobby() && (line.has_server() || line.address().is_some_and(Address::is_server))
}
