//! This module puts the core's events into words.

use crate::{
    app::core::{
        Event, View,
        connection::{CallEvent, TraceDirection},
        kriegspiel::KriegspielNews,
        wording,
    },
    play::Cue,
};

/// The core's advice names the window's keys and menus, for each of which there is a word here.
const ADVICE_IN_WORDS: [(&str, &str); 17] = [
    ("Alt-R redials", "REDIAL calls again"),
    ("Alt-R", "REDIAL"),
    ("Alt-D dials", "DIAL and a number calls"),
    ("Alt-D has", "DIAL lists"),
    ("Alt-P", "SPEED"),
    ("F4 answers it", "ANSWER picks it up"),
    ("Log in to play on", "Type LOGIN to play on"),
    ("F3 asks", "NOW asks"),
    ("F5 shows", "LOBBY lists"),
    ("F1 shows the CRT side, for", "SEND TEXT types a line, for"),
    ("(F1), then choose Resume under Commands", "with SEND, and then type RESUME"),
    ("on the terminal (F1): type guest, or your name", "with SEND guest, or SEND and your name"),
    ("On the terminal (F1), type:", "Type: send"),
    (
        "press Alt-N, choose Play online, and give the password",
        "start again with that --id, and the password in CCHESS_FICS_PASSWORD",
    ),
    ("must Start game", "must type PLAY"),
    ("must cancel, and Await opponent", "must type CANCEL, and then AWAIT"),
    ("Choose Await opponent", "Type AWAIT"),
];

pub fn of_event(event: Event, core: &View) -> Option<String> {
    Some(match event {
        Event::Talk(line) if line.trim().is_empty() => return None,
        Event::Talk(line) | Event::Call(CallEvent::OpenFailed(line)) => line,
        Event::Traffic(TraceDirection::Sent, command) => format!("Sent: {command}"),
        Event::Traffic(TraceDirection::Received, command) => format!("Received: {command}"),
        Event::Notice(notice) => without_keys(wording::notice(&notice, core.home())),
        Event::Cue(Cue::ClockWarning)
        | Event::Kriegspiel(KriegspielNews::Cue(Cue::ClockWarning)) => {
            "Your time is running low.".to_owned()
        }
        Event::Call(CallEvent::Failed { failure, can_redial: true, .. }) => {
            format!("{failure} REDIAL keeps trying.")
        }
        Event::Call(CallEvent::Failed { failure, .. }) => failure.to_string(),
        Event::Call(CallEvent::TerminalWanted) => {
            "SEND TEXT types a line at the service.".to_owned()
        }
        // The others are for sounds and for screens.
        _ => return None,
    })
}

pub fn without_keys(mut advice: String) -> String {
    for (for_window, for_text) in ADVICE_IN_WORDS {
        advice = advice.replace(for_window, for_text);
    }
    advice
}

#[cfg(test)]
mod tests {
    use super::without_keys;

    #[test]
    fn no_advice_names_a_key_of_the_window() {
        for source in [
            include_str!("../../core/wording/command.rs"),
            include_str!("../../core/wording/computer.rs"),
            include_str!("../../core/wording/connection.rs"),
            include_str!("../../core/wording/fics.rs"),
            include_str!("../../core/wording/lichess.rs"),
            include_str!("../../core/wording/play.rs"),
        ] {
            for line in without_keys(source.to_owned()).lines() {
                let names_key = |key: &str| line.contains(key) && line.contains('"');
                let has_function_key = (1..=9).any(|number| names_key(&format!("F{number}")));
                assert!(!has_function_key && !names_key("Alt-"), "{line}");
            }
        }
    }
}
