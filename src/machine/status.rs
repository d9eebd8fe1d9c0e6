//! The script language's `status` prints this.

use serde::{Deserialize, Serialize};

use crate::app::{core::Core, window::Shown};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusReport {
    pub phase: String,
    pub fen: String,
    pub moves: Vec<String>,
    pub result: String,
    pub online: bool,
    pub question: Option<String>,
    pub screen: Vec<String>,
    #[serde(default)]
    pub premove: Option<String>,
    /// These are the others on the server or in the room.
    #[serde(default)]
    pub room: Vec<RoomMember>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomMember {
    pub id: String,
    pub state: String,
}

impl StatusReport {
    pub(super) fn of(
        core: &Core,
        shown: Shown,
        question: Option<String>,
        screen: Vec<String>,
    ) -> Self {
        let players = core.view().games.lobby().players.into_iter();
        Self {
            phase: shown.phase.name().to_owned(),
            fen: shown.fen,
            moves: shown.moves.iter().map(|mv| mv.spelling().collect()).collect(),
            result: shown.result,
            online: core.view().connection.is_up(),
            question,
            premove: core.view().gameplay.premove().map(|mv| mv.to_string()),
            screen,
            room: players
                .map(|it| RoomMember { id: it.name, state: it.presence.name().into() })
                .collect(),
        }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and flags always serialize")
    }

    /// Says whether any line of the screen holds this text.
    pub fn shows(&self, text: &str) -> bool {
        self.screen.iter().any(|line| line.contains(text))
    }
}
