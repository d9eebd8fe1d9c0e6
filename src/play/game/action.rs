//! These types say what a player can do, why they may not, and what has happened to a game.

use super::status::Offer;
use crate::chess::{Color, Illegal, Legality, Move, Outcome, Unmovable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// An illegal move is played too, unless a referee stands between the players.
    Move(Move),
    /// This refuses the opponent's last move.
    Reject,
    /// This offers a draw, or claims it where it can be claimed.
    OfferDraw,
    ClaimDraw,
    /// This makes the move, and claims the draw that it allows.
    ClaimDrawWith(Move),
    Accept(Offer),
    Decline(Offer),
    Resign,
    /// This ends the game without a result. In a watched game it ends the watching.
    Exit,
    /// This calls off a game that has hardly begun.
    Abort,
    /// This keeps the game for later and stops the clocks.
    Adjourn,
    /// This takes back that many plies. It needs consent, except on one machine.
    Takeback(usize),
    Rematch,
    Resend,
    /// This goes on with the adjourned game, or calls the opponent after a lost carrier.
    Resume,
}

/// This says why the state of a game does not allow an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forbidden {
    NoGame,
    InGame,
    NotYourTurn,
    Unmovable(Unmovable),
    Illegal(Illegal),
    NothingToTakeBack,
    Unanswered,
    NoOffer,
    NoClaim,
    TooLateToAbort,
    NothingToResend,
    NothingToResume,
}

/// A change is something that has happened to a game. A colour is the side that did it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Moved {
        color: Color,
        mv: Move,
        name: String,
        legality: Legality,
    },
    /// That many plies are gone, of which `first` was the earliest.
    TakenBack {
        first: String,
        plies: usize,
    },
    Offered(Color, Offer),
    Declined(Color, Offer),
    Adjourned(Color),
    Exited(Color),
    Aborted,
    TimeLow(Color),
    FlagFell(Color),
    Ended(Outcome),
}
