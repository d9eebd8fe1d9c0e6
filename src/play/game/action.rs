//! What a player can do, why they may not, and what has happened to a game.

use super::status::Offer;
use crate::chess::{Color, Illegal, Legality, Move, Outcome, Unmovable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// An illegal move is played too, unless a referee stands between the players.
    Move(Move),
    /// Refuses the opponent's last move.
    Reject,
    /// Offers a draw, or claims it where it can be claimed.
    OfferDraw,
    ClaimDraw,
    /// Makes the move, and claims the draw that it allows.
    ClaimDrawWith(Move),
    Accept(Offer),
    Decline(Offer),
    Resign,
    /// Ends the game without a result. In a watched game it ends the watching.
    Exit,
    /// Calls off a game that has hardly begun.
    Abort,
    /// Keeps the game for later and stops the clocks.
    Adjourn,
    /// Takes back that many plies. It needs consent, except on one machine.
    Takeback(usize),
    Rematch,
    Resend,
    /// Goes on with the adjourned game, or calls the opponent after a lost carrier.
    Resume,
}

/// Why the state of a game does not allow an action.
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

/// Something that has happened to a game. A colour is the side that did it.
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
