//! What the script language's `status` prints.

use serde::{Deserialize, Serialize};

use crate::app::{App, LinkState, ui::Painted};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub phase: String,
    pub fen: String,
    pub moves: Vec<String>,
    pub result: String,
    pub online: bool,
    pub question: Option<String>,
    pub screen: Vec<String>,
}

impl Status {
    pub(super) fn of(app: &App, painted: &Painted) -> Self {
        let shown = app.shown();
        Self {
            phase: shown.phase.name().to_owned(),
            fen: shown.fen,
            moves: shown.moves.iter().map(ToString::to_string).collect(),
            result: shown.result,
            online: app.cx.connection.state() == LinkState::Up,
            question: app.question(),
            screen: painted.lines(),
        }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and flags always serialize")
    }

    /// Whether any line of the screen holds this text.
    pub fn shows(&self, text: &str) -> bool {
        self.screen.iter().any(|line| line.contains(text))
    }
}
