//! A profile has the strings and time limits with which the user's modem is driven.

use std::time::Duration;

use crate::settings::{
    Settings,
    macros::{MacroPart, expand_for_modem},
};

#[derive(Clone, Debug)]
pub struct ModemProfile {
    pub initialization: Vec<MacroPart>,
    pub dial_prefix: String,
    pub hang_up: Vec<MacroPart>,
    pub answer_limit: Duration,
    pub redial_pause: Duration,
}

impl ModemProfile {
    pub fn new(settings: &Settings) -> Self {
        Self {
            initialization: with_enter(&settings.modem_init),
            dial_prefix: settings.modem_dial.clone(),
            hang_up: with_enter(&settings.modem_hang_up),
            answer_limit: Duration::from_secs(settings.dial_seconds.into()),
            redial_pause: Duration::from_secs(settings.redial_seconds.into()),
        }
    }

    /// Returns the whole command that dials a phone number or a host.
    pub fn dial_command(&self, number: &str) -> String {
        // Zimodem takes the letters that follow ATD for modifiers. A blank ends them.
        let needs_blank =
            self.dial_prefix.ends_with(char::is_alphabetic) && number.contains(char::is_alphabetic);
        let blank = if needs_blank { " " } else { "" };
        format!("{}{blank}{}", self.dial_prefix, deunicode::deunicode(number))
    }
}

/// Expands a string of the user's, and adds the Enter that is easily forgotten.
fn with_enter(text: &str) -> Vec<MacroPart> {
    let mut pieces = expand_for_modem(text);
    for piece in pieces.iter_mut().rev() {
        if let MacroPart::Text(last) = piece {
            if !last.ends_with(['\r', '\n', '+']) {
                last.push('\r');
            }
            break;
        }
    }
    pieces
}
