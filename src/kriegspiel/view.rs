//! A view holds what one player may know. Screens get nothing else, so they have nothing to leak.

use std::fmt;

use super::{Announcement, RefereeCall, Rules};
use crate::chess::{Board, Color, Move, Outcome, Position, color_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Color),
    Referee,
}

/// This is a call, and whose act it answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    pub by: Color,
    /// This many moves had been made before it.
    pub ply: usize,
    pub call: RefereeCall,
}

impl Heard {
    /// Returns as much of it as reaches that viewer.
    pub(super) fn reaching(&self, viewer: Viewer, rules: Rules) -> Option<Self> {
        let call = match &self.call {
            call if viewer != Viewer::Player(!self.by) => call.clone(),
            RefereeCall::Moved(_, announcement) => RefereeCall::Moved(None, announcement.clone()),
            RefereeCall::No(_) if rules == Rules::Berkeley => RefereeCall::No(None),
            RefereeCall::No(_) | RefereeCall::Impossible(..) => return None,
            public @ (RefereeCall::Any(_)
            | RefereeCall::OffersDraw
            | RefereeCall::AcceptsDraw
            | RefereeCall::DeclinesDraw
            | RefereeCall::Resigns
            | RefereeCall::OutOfTime(_)
            | RefereeCall::Says(_)
            | RefereeCall::UsesOlderCopy) => public.clone(),
        };
        Some(Self { call, ..*self })
    }
}

/// Says whether `mover` has a draw offer to answer, after these calls and that many moves. An offer
/// goes with the offerer's move, and stands until it is answered or the other moves.
pub(super) fn draw_is_offered<'a>(
    calls: impl DoubleEndedIterator<Item = &'a Heard>,
    mover: Color,
    plies: usize,
) -> bool {
    for heard in calls.rev().take_while(|heard| heard.ply + 1 >= plies) {
        match heard.call {
            RefereeCall::OffersDraw if heard.by != mover => return true,
            RefereeCall::DeclinesDraw if heard.by == mover => return false,
            _ => {}
        }
    }
    false
}

impl fmt::Display for Heard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", color_name(self.by), self.call)?;
        let RefereeCall::Moved(_, announcement) = &self.call else { return Ok(()) };
        match (announcement.pawn_tries, color_name(!self.by)) {
            (None | Some(0), _) => Ok(()),
            (Some(1), next) => write!(f, " 1 pawn try for {next}."),
            (Some(tries), next) => write!(f, " {tries} pawn tries for {next}."),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KriegspielView {
    pub viewer: Viewer,
    pub rules: Rules,
    /// This has only the pieces that the viewer sees.
    pub position: Position,
    pub guesses: Board,
    pub calls: Vec<Heard>,
    /// The player to move has a draw offer to answer.
    pub draw_is_offered: bool,
    pub outcome: Option<Outcome>,
}

impl KriegspielView {
    pub fn is_to_move(&self) -> bool {
        self.outcome.is_none() && self.viewer == Viewer::Player(self.position.turn())
    }

    /// Returns how many moves both sides have made.
    pub fn plies(&self) -> usize {
        2 * (self.position.move_number() as usize - 1) + self.position.turn().fold_wb(0, 1)
    }

    /// Returns the moves that the viewer knows.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        self.calls.iter().filter_map(|heard| match heard.call {
            RefereeCall::Moved(mv, _) => mv,
            _ => None,
        })
    }

    /// Returns what was called on the latest move.
    pub fn announcement(&self) -> Option<&Announcement> {
        self.calls.iter().rev().find_map(|heard| match &heard.call {
            RefereeCall::Moved(_, announcement) => Some(announcement),
            _ => None,
        })
    }
}
