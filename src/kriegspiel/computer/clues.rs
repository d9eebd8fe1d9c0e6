//! Clues are all that the computer is given. They have no room for an enemy's piece or move.

use crate::{
    chess::{Color, Move},
    kriegspiel::{Announcement, KriegspielView, RefereeCall, Rules, Viewer},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Clue {
    WeMoved(Move, Announcement),
    TheyMoved(Announcement),
    /// The referee said "No" to our try.
    Refused(Move),
    /// This answers the "Any?" of that side.
    Any(Color, bool),
}

/// These are one player's own tries and the referee's calls, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clues {
    side: Color,
    rules: Rules,
    list: Vec<Clue>,
    is_to_move: bool,
    draw_is_offered: bool,
}

impl Clues {
    /// Returns `None` for the referee's view, which is no player's.
    pub fn of(view: &KriegspielView) -> Option<Self> {
        let Viewer::Player(side) = view.viewer else {
            return None;
        };
        let list = view.calls.iter().filter_map(|heard| match (&heard.call, heard.by == side) {
            (RefereeCall::Moved(Some(mv), call), true) => Some(Clue::WeMoved(*mv, call.clone())),
            (RefereeCall::Moved(_, call), false) => Some(Clue::TheyMoved(call.clone())),
            (RefereeCall::No(Some(mv)) | RefereeCall::Impossible(mv, _), true) => {
                Some(Clue::Refused(*mv))
            }
            (RefereeCall::Any(answer), _) => Some(Clue::Any(heard.by, *answer)),
            _ => None,
        });
        Some(Self {
            side,
            rules: view.rules,
            list: list.collect(),
            is_to_move: view.is_to_move(),
            draw_is_offered: view.draw_is_offered,
        })
    }

    pub(super) fn side(&self) -> Color {
        self.side
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn list(&self) -> &[Clue] {
        &self.list
    }

    pub(super) fn is_to_move(&self) -> bool {
        self.is_to_move
    }

    pub(super) fn draw_is_offered(&self) -> bool {
        self.draw_is_offered
    }
}
