//! What one player may know. Screens get nothing else, so they have nothing to leak.

use std::fmt;

use super::{Announcement, Call, Record, Rules, referee::own_side};
use crate::chess::{Board, Color, Move, Outcome, Position, color_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Color),
    Referee,
}

/// A call, and whose act it answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    pub by: Color,
    /// How many moves had been made before it.
    pub ply: usize,
    pub call: Call,
}

impl Heard {
    /// As much of it as reaches that viewer.
    fn reaching(&self, viewer: Viewer, rules: Rules) -> Option<Self> {
        let call = match &self.call {
            call if viewer != Viewer::Player(!self.by) => call.clone(),
            Call::Moved(_, announcement) => Call::Moved(None, announcement.clone()),
            Call::No(_) if rules == Rules::Berkeley => Call::No(None),
            Call::No(_) | Call::Impossible(..) => return None,
            public @ (Call::Any(_)
            | Call::OffersDraw
            | Call::AcceptsDraw
            | Call::DeclinesDraw
            | Call::Resigns
            | Call::UsesOlderCopy) => public.clone(),
        };
        Some(Self { call, ..*self })
    }
}

impl fmt::Display for Heard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", color_name(self.by), self.call)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub viewer: Viewer,
    pub rules: Rules,
    /// Only the pieces that the viewer sees.
    pub position: Position,
    pub guesses: Board,
    pub calls: Vec<Heard>,
    /// The player to move has a draw offer to answer.
    pub draw_is_offered: bool,
    pub outcome: Option<Outcome>,
}

impl View {
    pub fn is_to_move(&self) -> bool {
        self.outcome.is_none() && self.viewer == Viewer::Player(self.position.turn())
    }

    /// The moves that the viewer knows.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        self.calls.iter().filter_map(|heard| match heard.call {
            Call::Moved(mv, _) => mv,
            _ => None,
        })
    }

    /// What was called on the latest move.
    pub fn announcement(&self) -> Option<&Announcement> {
        self.calls.iter().rev().find_map(|heard| match &heard.call {
            Call::Moved(_, announcement) => Some(announcement),
            _ => None,
        })
    }
}

impl Record {
    /// The game now, as that player knows it.
    pub fn view(&self, side: Color) -> View {
        View {
            guesses: self.guesses[side].clone(),
            draw_is_offered: self.draw_is_offered(),
            ..self.view_after(Viewer::Player(side), self.plies())
        }
    }

    /// The game after that many moves, through anyone's eyes, but only once it is over.
    pub fn review(&self, viewer: Viewer, plies: usize) -> Option<View> {
        self.outcome().map(|_| self.view_after(viewer, plies))
    }

    fn view_after(&self, viewer: Viewer, plies: usize) -> View {
        let is_latest = plies >= self.plies();
        let position = self.game.position_after(plies);
        let calls = self.entries.iter().map(|(_, heard)| heard);
        let calls = calls.take_while(|heard| is_latest || heard.ply < plies);
        View {
            viewer,
            rules: self.rules(),
            position: match viewer {
                Viewer::Player(side) => own_side(position, side),
                Viewer::Referee => position.clone(),
            },
            guesses: Board::empty(),
            calls: calls.filter_map(|heard| heard.reaching(viewer, self.rules())).collect(),
            draw_is_offered: false,
            outcome: self.outcome().filter(|_| is_latest),
        }
    }
}
