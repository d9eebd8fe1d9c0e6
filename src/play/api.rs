//! What goes into a table, and what comes out of it.

use super::{Snapshot, TimeControl};
use crate::chess::{Color, Game, Move, Unmovable};

#[derive(Clone, Debug)]
pub struct Config {
    pub id: String,
    /// Only the manual's messages are sent, and the rules of chess end no game.
    pub classic: bool,
    /// On a direct line, unless classic: await anyone, and ask "BOB is here. Play?".
    pub auto_await: bool,
    /// It names games, so it must differ from run to run and from copy to copy.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    Engine,
    Line,
}

/// A game that we offer over the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// With its history, when a save is restarted.
    pub game: Game,
    pub color: Color,
    pub clock: Option<TimeControl>,
    /// Who plays our side.
    pub seat: Seat,
}

impl Default for Setup {
    fn default() -> Self {
        Self { game: Game::default(), color: Color::White, clock: None, seat: Seat::Person }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// No game, or one that we have adjourned.
    Idle,
    Awaiting,
    Starting,
    /// In a game on this machine alone: a person's turn.
    OurTurn,
    TheirTurn,
    /// With a result or, after an exit, without one.
    Over,
}

impl Phase {
    /// As `status` prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Awaiting => "awaiting",
            Self::Starting => "starting",
            Self::OurTurn => "our-turn",
            Self::TheirTurn => "their-turn",
            Self::Over => "over",
        }
    }

    pub fn in_game(self) -> bool {
        matches!(self, Self::OurTurn | Self::TheirTurn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Played whether it is legal or not.
    Move(Move),
    /// In checked play, a legal move is taken back only by consent.
    Reject,
    /// Claims the draw instead, where it can be claimed.
    OfferDraw,
    ClaimDraw,
    /// Makes the move, and claims the draw that it allows.
    ClaimDrawWith(Move),
    Resign,
    /// Ends the game without a result.
    Exit,
    /// Keeps the game for later and stops the clocks.
    Adjourn,
    /// That many plies. It takes consent over the line, and none on one machine.
    Takeback(usize),
    Rematch,
    Resend,
    /// Goes on with the adjourned game, or calls the opponent after a lost carrier.
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("No game is in progress")]
    NoGame,
    #[error("End or adjourn this game first")]
    InGame,
    #[error("It is not your turn")]
    NotYourTurn,
    #[error("That side is the opponent's")]
    NotYourSide,
    #[error("Cannot move: {0}")]
    Unmovable(#[from] Unmovable),
    #[error("There is no move to take back")]
    NothingToTakeBack,
    #[error("Only one move can be rejected at a time")]
    JustRejected,
    #[error("The opponent has yet to answer")]
    Unanswered,
    #[error("There is no draw to claim")]
    NoClaim,
    #[error("The opponent's program can only REJECT one move")]
    NotChecked,
    #[error("There is nothing to send again")]
    NothingToResend,
    #[error("There is no game to resume")]
    NothingToResume,
    #[error("That is your own ID; give the opponent's")]
    OwnId,
    #[error("That game is too long to send; offer its position instead")]
    TooLong,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Replaces the stored snapshot that has the same [`Snapshot::id`].
    Save(Box<Snapshot>),
    /// One line, for [`Charset::encode_line`](crate::conference::Charset::encode_line).
    Send(String),
    /// A line for the talk pane, with its speaker.
    Talk(String),
    Notice(String),
    Cue(Cue),
    /// Someone calls for the game with this [`Snapshot::id`]. Answer with `Table::recall`.
    Wanted(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    GameStart,
    /// The line or an engine has moved, or has given the turn back.
    OurTurn,
    /// The opponent has asked something.
    Question,
    Error,
    ClockWarning,
    GameEnd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub kind: QuestionKind,
    pub text: String,
    /// The side that must answer, and who sits there.
    pub color: Color,
    pub seat: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    /// "BOB is here. Play?"
    Greeting,
    /// A game is offered; `Table::offered` has its board.
    Game,
    /// A START cannot be read: play from the board on the screen?
    Unreadable,
    /// After yes to that: play White?
    PlayWhite,
    Draw,
    Takeback,
    /// A second REJECT has come in one turn.
    Reject,
    Resume,
    /// The opponent seems to be back under another ID.
    NewId,
}
