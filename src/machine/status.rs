//! The script language's `status` prints this.

use serde::{Deserialize, Serialize, Serializer, ser::SerializeSeq};

use crate::{
    app::{core::Core, window::Shown},
    chess::Move,
};

/// Whoever reads the JSON has the moves as strings. We write it from the moves themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusReport<Moves = Vec<String>> {
    pub phase: String,
    pub fen: String,
    pub moves: Moves,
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

/// These are written as a list of strings, without making one for each move of a long game.
pub(super) struct SpeltMoves(Vec<Move>);

impl Serialize for SpeltMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut text) = (serializer.serialize_seq(Some(self.0.len()))?, String::new());
        for mv in &self.0 {
            text.clear();
            mv.spell(&mut text);
            list.serialize_element(&text)?;
        }
        list.end()
    }
}

impl StatusReport<SpeltMoves> {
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
            moves: SpeltMoves(shown.moves),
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
}

impl StatusReport {
    /// Says whether any line of the screen holds this text.
    pub fn shows(&self, text: &str) -> bool {
        self.screen.iter().any(|line| line.contains(text))
    }
}
