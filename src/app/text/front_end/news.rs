//! This module puts the core's events into words.

use crate::{
    app::core::{
        Event, Notice, View,
        connection::{CallEvent, TraceDirection},
        wording,
    },
    play::Cue,
};

/// The line's notices name the window's keys, for each of which there is a word here.
const WORDS_FOR_KEYS: [(&str, &str); 5] = [
    ("Alt-D", "DIAL"),
    ("Alt-R", "REDIAL"),
    ("Alt-H", "HANGUP"),
    ("F4", "ANSWER"),
    ("F1", "SCREEN"),
];

pub fn of_event(event: Event, core: &View) -> Option<String> {
    Some(match event {
        Event::Talk(line) | Event::Call(CallEvent::OpenFailed(line)) => line,
        Event::Traffic(TraceDirection::Sent, command) => format!("Sent: {command}"),
        Event::Traffic(TraceDirection::Received, command) => format!("Received: {command}"),
        Event::Notice(notice @ (Notice::Line(_) | Notice::Unsent(_))) => {
            let mut text = wording::notice(&notice, core.home());
            for (key, word) in WORDS_FOR_KEYS {
                text = text.replace(&format!(" {key} "), &format!(" {word} "));
            }
            text
        }
        Event::Notice(notice) => wording::notice(&notice, core.home()),
        Event::Cue(Cue::ClockWarning) => "Your time is running low.".to_owned(),
        Event::Call(CallEvent::Begun) => format!("{}...", core.connection.progress()?.0),
        Event::Call(CallEvent::Failed { failure, .. }) => failure.to_string(),
        Event::Call(CallEvent::TerminalWanted) => {
            "SEND TEXT types a line at the service.".to_owned()
        }
        // The others are for sounds and for screens.
        _ => return None,
    })
}
