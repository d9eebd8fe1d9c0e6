//! These types hold what the players are told and asked, as data. `app::core::wording::play` has
//! the English.

use super::{
    game::{Forbidden, GameState, Offer, Seat, TimeControl},
    lobby::{Player, Terms},
};
use crate::chess::{ByColor, Color, Illegal, Move, Outcome, Unmovable};

/// A cue is a moment that deserves a sound, or the user's attention.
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

/// Any kind of game can give this news. A bare string is the name of the player concerned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayNotice {
    /// We await this player, or anyone.
    Awaiting(Option<String>),
    /// We offer a game to this player, or to anyone.
    Offering(Option<String>),
    GameRefused(String),
    OfferWithdrawn(String),
    GameOn {
        color: Color,
        opponent: String,
        clock: Option<TimeControl>,
    },
    Watching(ByColor<String>),
    GoesOn,
    IllegalMove {
        name: String,
        why: Illegal,
    },
    TakenBack {
        first: String,
        plies: usize,
    },
    WeOffered {
        to: String,
        offer: Offer,
    },
    Declined {
        by: String,
        offer: Offer,
    },
    Adjourned,
    TheyAdjourned(String),
    Joined(String),
    Left(String),
    Returned(String),
    Renamed {
        from: String,
        to: String,
    },
    Exited(String),
    /// A reason is in a server's own words.
    Aborted {
        reason: Option<String>,
    },
    Ended {
        outcome: Outcome,
        reason: Option<String>,
    },
    /// A server says something in its own words, such as why it refuses.
    ServerSays {
        server: String,
        words: String,
    },
    /// The line is up, and a guest has yet to press Enter.
    AwaitingGuest,
    /// A remote has worded this from a notice type of its own.
    Remote(String),
    Peer(PeerNotice),
}

/// This is news of the conference protocol. A bare string is the name of the player concerned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerNotice {
    LineEchoes,
    EchoOrTwin,
    CommandWithoutId,
    CommandObstructed,
    CommandUnchecked,
    CommandUnreadable(String),
    DamagedLine,
    Namesake(String),
    NotWhomWeAwait {
        heard: String,
        wanted: String,
    },
    NotOurOpponent {
        heard: String,
        wanted: String,
    },
    IsWaiting(String),
    WaitsForNewGame(String),
    BothAwaiting(String),
    BothStarting,
    OneOfferPicked,
    OffersDuringGame(String),
    OffersUnawaited(String),
    OfferUnanswered,
    OffersAnother {
        from: String,
        to: String,
    },
    OfferTaken {
        from: String,
        by: String,
    },
    /// The room's way of naming a speaker is now known. `Games::prefix_form` has it.
    PrefixLearned,
    AwaitingTheirGame(String),
    CannotWatch(String),
    FetchUnanswered(ByColor<String>),
    IsFetching(String),
    Fetching {
        from: String,
        moves: usize,
    },
    FetchFailed(String),
    NoClock,
    NowChecked,
    MoveCorrected,
    MoveWithoutGame,
    MoveOutOfTurn {
        from: String,
        mv: Move,
    },
    MoveRepeated {
        from: String,
        mv: Move,
    },
    MoveImpossible {
        from: String,
        mv: Move,
        why: Unmovable,
    },
    RejectedMoveAgain {
        from: String,
        mv: Move,
    },
    Rejected(String),
    RejectBeforeMove(String),
    RejectOutOfTurn(String),
    Calling(String),
    GoesOnUnchecked,
    NoAnswer(String),
    TimeSeemsUp(String),
    Disowned(String),
    BoardsDiffer,
    HistoriesPart {
        move_number: u32,
    },
    HistoryUnreadable(String),
}

impl From<PeerNotice> for PlayNotice {
    fn from(notice: PeerNotice) -> Self {
        Self::Peer(notice)
    }
}

/// A refusal says why a request or an action was not carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoGame,
    InGame,
    NotYourTurn,
    NotYourSide,
    Watching,
    Unmovable(Unmovable),
    Illegal(Illegal),
    NothingToTakeBack,
    JustRejected,
    Unanswered,
    NoOffer,
    NoClaim,
    TooLateToAbort,
    NotChecked,
    NothingToResend,
    NothingToResume,
    OwnId,
    TooLong,
    NotConnected,
    /// This kind of opponent has no such thing.
    Unsupported,
    /// The lobby no longer has that entry.
    Gone,
    /// A remote has worded this from an error type of its own.
    Remote(String),
}

impl From<Forbidden> for Refusal {
    fn from(forbidden: Forbidden) -> Self {
        match forbidden {
            Forbidden::NoGame => Self::NoGame,
            Forbidden::InGame => Self::InGame,
            Forbidden::NotYourTurn => Self::NotYourTurn,
            Forbidden::Unmovable(why) => Self::Unmovable(why),
            Forbidden::Illegal(why) => Self::Illegal(why),
            Forbidden::NothingToTakeBack => Self::NothingToTakeBack,
            Forbidden::Unanswered => Self::Unanswered,
            Forbidden::NoOffer => Self::NoOffer,
            Forbidden::NoClaim => Self::NoClaim,
            Forbidden::TooLateToAbort => Self::TooLateToAbort,
            Forbidden::NothingToResend => Self::NothingToResend,
            Forbidden::NothingToResume => Self::NothingToResume,
        }
    }
}

/// A question is answered with yes or no.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub kind: QuestionKind,
    pub topic: Topic,
    /// This side must answer, and `seat` is who sits there.
    pub color: Color,
    pub seat: Seat,
}

/// A topic has all that is needed to word a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Someone awaits a game, in which we would have this colour and clock.
    Greeting {
        name: String,
        color: Color,
        clock: Option<TimeControl>,
    },
    /// A game is offered, in which we would play `color`. `Games::offered` has its board.
    Game {
        from: String,
        color: Color,
        first: Color,
        clock: Option<TimeControl>,
    },
    /// A challenge has come from a server. The `id` is that of its entry in the lobby.
    Challenge {
        id: String,
        from: Player,
        terms: Terms,
    },
    /// A START cannot be read. Shall we play from the board on the screen?
    Unreadable {
        from: String,
    },
    /// That was agreed. Shall we play White?
    PlayWhite,
    /// A draw, an abort or an adjournment is offered.
    Offer {
        from: String,
        offer: Offer,
    },
    Takeback {
        from: String,
        first: String,
        plies: usize,
    },
    /// A second REJECT has come in one turn.
    Reject {
        from: String,
        last: String,
    },
    Resume {
        /// There is none where two people play on this machine.
        opponent: Option<String>,
        move_number: u32,
    },
    /// The opponent seems to be back under another ID.
    NewId {
        new: String,
        old: String,
    },
    /// Is this line of an unknown room from the player with this name?
    Speaker {
        name: String,
        line: String,
    },
    /// A remote has worded this itself, and knows it again by its `id`.
    Remote {
        id: String,
        words: String,
    },
}

impl Topic {
    /// Returns the answer that Enter gives. It is yes only where no game or rating is at stake.
    pub fn default_answer(&self) -> bool {
        matches!(
            self,
            Self::Greeting { .. } | Self::Game { .. } | Self::Resume { .. } | Self::PlayWhite
        )
    }
}

/// This is the sort of a question, for those who answer without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    Greeting,
    Game,
    Unreadable,
    PlayWhite,
    Draw,
    Takeback,
    Reject,
    Resume,
    NewId,
    Other,
}

impl Question {
    pub fn new(topic: Topic, color: Color, seat: Seat) -> Self {
        let kind = match topic {
            Topic::Greeting { .. } => QuestionKind::Greeting,
            Topic::Game { .. } | Topic::Challenge { .. } => QuestionKind::Game,
            Topic::Unreadable { .. } => QuestionKind::Unreadable,
            Topic::PlayWhite => QuestionKind::PlayWhite,
            Topic::Offer { offer: Offer::Draw, .. } => QuestionKind::Draw,
            Topic::Takeback { .. } => QuestionKind::Takeback,
            Topic::Reject { .. } => QuestionKind::Reject,
            Topic::Resume { .. } => QuestionKind::Resume,
            Topic::NewId { .. } | Topic::Speaker { .. } => QuestionKind::NewId,
            Topic::Offer { .. } | Topic::Remote { .. } => QuestionKind::Other,
        };
        Self { kind, topic, color, seat }
    }

    /// Puts a question to whoever plays this game here.
    pub fn in_game(topic: Topic, game: &GameState) -> Self {
        Self::new(topic, game.color(), game.seats()[game.color()])
    }

    pub fn resume(game: &GameState) -> Self {
        let is_hotseat = game.seats().iter().all(|seat| *seat == Seat::Person);
        let opponent = if is_hotseat { None } else { Some(game.opponent_name().to_owned()) };
        let move_number = game.game().position().move_number();
        Self::in_game(Topic::Resume { opponent, move_number }, game)
    }

    /// Asks about an offer in this game, if it stands. The other side must answer.
    pub fn about_offer(game: &GameState, offer: Offer) -> Option<Self> {
        let offerer = game.offers().offerer(offer)?;
        let from = game.names()[offerer].clone();
        let topic = match game.offers().takeback {
            Some(takeback) if offer == Offer::Takeback => {
                let gone = game.game().plies().get(takeback.keep..)?;
                Topic::Takeback { from, first: gone.first()?.name.clone(), plies: gone.len() }
            }
            _ => Topic::Offer { from, offer },
        };
        Some(Self::new(topic, !offerer, game.seats()[!offerer]))
    }
}
