//! This module splits received text into characters, controls and ANSI sequences.
//!
//! Unlike a full ECMA-48 parser it gives up on a sequence at the end of a line, so that line noise
//! can never swallow the text after it.

const ESC: char = '\x1B';
const MAX_PARAMETERS: usize = 16;
const MAX_SEQUENCE_CHARS: u16 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnsiToken {
    Print(char),
    Control(char),
    /// This character followed ESC.
    Escape(char),
    /// These parameters and this final character followed `ESC [`.
    Sequence(Parameters, char),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parameters {
    mark: Option<char>,
    values: [u16; MAX_PARAMETERS],
    last: usize,
}

impl Parameters {
    /// Returns the `?` of a private sequence, or any other mark that makes it not a standard one.
    pub fn mark(&self) -> Option<char> {
        self.mark
    }

    /// A missing one is 0, so there is always one.
    pub fn all(&self) -> &[u16] {
        &self.values[..=self.last.min(MAX_PARAMETERS - 1)]
    }

    pub fn first(&self) -> u16 {
        self.values[0]
    }

    /// Returns a count or a position, for which 0 and nothing both mean 1.
    pub fn count(&self, index: usize) -> usize {
        self.values.get(index).map_or(1, |value| usize::from(*value).max(1))
    }

    fn push(&mut self, next: char) {
        match (next.to_digit(10), self.values.get_mut(self.last)) {
            (Some(digit), Some(value)) => {
                *value = value.saturating_mul(10).saturating_add(digit as u16);
            }
            (Some(_), None) => {}
            (None, _) if next == ';' => self.last += 1,
            (None, _) => self.mark = Some(next),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Text,
    Escape,
    /// A character set is being chosen, as by `ESC ( B`.
    Designation,
    Sequence(Parameters),
    /// A window title or the like runs up to BEL or `ESC \`.
    String,
}

#[derive(Debug, Default)]
pub struct Parser {
    state: State,
    length: u16,
}

impl Parser {
    pub fn push(&mut self, next: char) -> Option<AnsiToken> {
        self.length = if next == ESC { 0 } else { self.length.saturating_add(1) };
        let state = std::mem::take(&mut self.state);
        let state = if self.length > MAX_SEQUENCE_CHARS { State::Text } else { state };
        self.state = match (state, next) {
            (_, ESC) => State::Escape,
            (State::String, '\x07') => State::Text,
            // Services pad with NULs anywhere.
            (_, '\0') => state,
            _ if next.is_control() => return Some(AnsiToken::Control(next)),
            (State::Escape, '[') => State::Sequence(Parameters::default()),
            (State::Escape, ']' | 'P' | '_' | '^') | (State::String, _) => State::String,
            (State::Escape, ' '..='/') => State::Designation,
            (State::Escape, '0'..='~') => return Some(AnsiToken::Escape(next)),
            (State::Designation, _) => State::Text,
            (State::Sequence(mut parameters), ' '..='?') => {
                parameters.push(next);
                State::Sequence(parameters)
            }
            (State::Sequence(parameters), '@'..='~') => {
                return Some(AnsiToken::Sequence(parameters, next));
            }
            _ => return Some(AnsiToken::Print(next)),
        };
        None
    }
}
