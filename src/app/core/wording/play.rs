//! This is the English for what `play` tells and asks.

use std::fmt::{self, Display, Formatter};

use crate::{
    chess::{Color, Ending, Move, color_name},
    play::{
        Offer, Pace, PeerNotice, PlayNotice, Player, Question, Refusal, Terms, TimeControl, Topic,
    },
};

impl Display for PlayNotice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Awaiting(name) => write!(f, "Awaiting {}.", name.as_deref().unwrap_or("anyone")),
            Self::Offering(None) => write!(f, "Offering a game."),
            Self::Offering(Some(name)) => write!(f, "Offering {name} a game."),
            Self::GameRefused(name) => write!(f, "{name} has refused the game."),
            Self::OfferWithdrawn(name) => write!(f, "{name} has withdrawn the offer."),
            Self::GameOn { color, opponent, clock } => {
                let (color, clock) = (color_name(*color), clock_sentence(*clock));
                write!(f, "Game on: you play {color} against {opponent}.{clock}")
            }
            Self::Watching(names) => write!(f, "Watching {} against {}.", names.white, names.black),
            Self::GoesOn => write!(f, "The game goes on."),
            Self::IllegalMove { name, why } => {
                write!(f, "{name} is illegal: {why}. You may REJECT it.")
            }
            Self::TakenBack { first, plies: 1 } => write!(f, "{first} is taken back."),
            Self::TakenBack { first, .. } => write!(f, "Taken back to before {first}."),
            Self::WeOffered { offer: Offer::Draw, .. } => write!(f, "Draw offered."),
            Self::WeOffered { to, offer: Offer::Takeback } => {
                write!(f, "Asking {to} for a takeback.")
            }
            Self::WeOffered { to, offer: Offer::Abort } => {
                write!(f, "Asking {to} to abort the game.")
            }
            Self::WeOffered { to, offer: Offer::Adjourn } => write!(f, "Asking {to} to adjourn."),
            Self::Declined { by, offer } => {
                let what = match offer {
                    Offer::Draw => "the draw",
                    Offer::Takeback => "the takeback",
                    Offer::Abort => "to abort",
                    Offer::Adjourn => "to adjourn",
                };
                write!(f, "{by} declines {what}.")
            }
            Self::Adjourned => write!(f, "The game is adjourned."),
            Self::TheyAdjourned(name) => {
                write!(f, "{name} has adjourned. The game goes on when they are back.")
            }
            Self::Joined(name) => write!(f, "{name} has joined."),
            Self::Left(name) => write!(f, "{name} has left."),
            Self::Returned(name) => write!(f, "{name} is there. The game goes on."),
            Self::Renamed { from, to } => write!(f, "{from} is now {to}."),
            Self::Exited(name) => write!(f, "{name} has ended the game."),
            Self::Aborted { reason: None } => write!(f, "The game is aborted."),
            Self::Aborted { reason: Some(reason) } => write!(f, "The game is aborted ({reason})."),
            Self::Ended { outcome, reason: None }
                if outcome.winner.is_none()
                    && matches!(outcome.ending, Ending::Resignation | Ending::Time) =>
            {
                write!(f, "{outcome}, since the other side has nothing to mate with.")
            }
            Self::Ended { outcome, reason: None } => write!(f, "{outcome}."),
            Self::Ended { outcome, reason: Some(reason) } => write!(f, "{outcome} ({reason})."),
            Self::ServerSays { server, words } => write!(f, "{server}: {words}"),
            Self::AwaitingGuest => f.write_str("The guest presses Enter to begin."),
            Self::Remote(words) => f.write_str(words),
            Self::Peer(notice) => notice.fmt(f),
        }
    }
}

impl Display for PeerNotice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sent = |mv: &Move| mv.to_string().to_ascii_uppercase();
        match self {
            Self::LineEchoes => f.write_str(
                "The line returns all we send. Is it a modem that has not dialed, or a loopback plug?",
            ),
            Self::EchoOrTwin => {
                write!(f, "The line returns what we send (an echo), or both sides are doing the same.")
            }
            Self::CommandWithoutId => f.write_str(
                "A command came with no ID, so it did not act. Without a service in between, use --line direct.",
            ),
            Self::CommandObstructed => f.write_str(
                "A command did not act: other text stands before it. Turn the service's prompt off, and ask for a Resend.",
            ),
            Self::CommandUnchecked => write!(f, "A command without its check was ignored."),
            Self::CommandUnreadable(name) => {
                write!(f, "A command from {name} cannot be read. Ask them to Resend.")
            }
            Self::DamagedLine => write!(f, "Line noise: a damaged line was ignored."),
            Self::Namesake(name) => {
                write!(f, "A command came from another {name}, or with a new handle. It did not act.")
            }
            Self::NotWhomWeAwait { heard, wanted } => {
                write!(f, "Commands come from {heard}, not {wanted}. To play {heard}, give that ID.")
            }
            Self::NotOurOpponent { heard, wanted } => {
                write!(f, "Commands come from {heard}, but the game is with {wanted}.")
            }
            Self::IsWaiting(name) => write!(f, "{name} is waiting for a game."),
            Self::WaitsForNewGame(name) => write!(f, "{name} is waiting for a new game. EXIT to start one."),
            Self::BothAwaiting(name) => {
                write!(f, "{name} is waiting too. Both are awaiting: one must Start game.")
            }
            Self::BothStarting => write!(f, "Both are starting. One must cancel, and Await opponent."),
            Self::OneOfferPicked => write!(f, "Both are starting, so one offer is picked."),
            Self::OffersDuringGame(name) => write!(f, "{name} offers a game. End this one first."),
            Self::OffersUnawaited(name) => {
                write!(f, "{name} offers a game. Choose Await opponent to see it.")
            }
            Self::OfferUnanswered => {
                write!(f, "No answer yet. The other side must Await opponent, and accept.")
            }
            Self::Fetching { from, moves } => {
                write!(f, "Fetching the game that {from} offers: {moves} moves so far.")
            }
            Self::OffersAnother { from, to } => write!(f, "{from} offers a game to {to}, not to you."),
            Self::OfferTaken { from, by } => write!(f, "{by} has taken the game that {from} offered."),
            Self::PrefixLearned => write!(f, "The way that this room names its speakers is now known."),
            Self::AwaitingTheirGame(name) => write!(f, "Waiting for a game of {name}'s to watch."),
            Self::CannotWatch(name) => write!(
                f,
                "{name}'s game cannot be watched: it must be checked, and one player must have this version."
            ),
            Self::FetchUnanswered(names) => {
                write!(f, "{} and {} have not sent their moves so far.", names.white, names.black)
            }
            Self::IsFetching(name) => write!(f, "{name} is fetching the moves. A long game takes a while."),
            Self::FetchFailed(name) => write!(f, "The game that {name} offers did not arrive."),
            Self::NoClock => write!(f, "No clock: that needs checked play at both ends."),
            Self::NowChecked => write!(f, "The game is now checked."),
            Self::MoveCorrected => write!(f, "Line noise had changed a move. The board is now right."),
            Self::MoveWithoutGame => write!(f, "A move came, but no game is on. Start one, or resume it."),
            Self::MoveOutOfTurn { from, mv } => write!(f, "{from} sent {} out of turn. Ignored.", sent(mv)),
            Self::MoveRepeated { from, mv } => {
                write!(f, "{from} repeats {}. If your move was lost, Resend it.", sent(mv))
            }
            Self::MoveImpossible { from, mv, why } => {
                write!(f, "{from} sent {}, but {why}. Ignored; ask them to Resend.", sent(mv))
            }
            Self::RejectedMoveAgain { from, mv } => {
                write!(f, "{from} plays the rejected {} again.", sent(mv))
            }
            Self::Rejected(name) => write!(f, "{name} rejects the move."),
            Self::RejectBeforeMove(name) => write!(f, "{name} sent REJECT before any move. Ignored."),
            Self::RejectOutOfTurn(name) => write!(f, "{name} sent REJECT out of turn. Ignored."),
            Self::Calling(name) => write!(f, "Calling {name}."),
            Self::GoesOnUnchecked => {
                write!(f, "The game goes on. If a move was lost, its sender must Resend it.")
            }
            Self::NoAnswer(name) => write!(f, "No answer from {name} yet. Still trying."),
            Self::TimeSeemsUp(name) => write!(f, "{name}'s time seems to be up. Asking their program."),
            Self::Disowned(name) => {
                write!(f, "{name} does not have this game. Start it again from the save.")
            }
            Self::BoardsDiffer => {
                write!(f, "The boards differ, so play has stopped. Both histories are being kept.")
            }
            Self::HistoriesPart { move_number } => write!(
                f,
                "The histories part at move {move_number}. Restart either saved game to go on."
            ),
            Self::HistoryUnreadable(name) => write!(f, "{name}'s history cannot be read. Ours is kept."),
        }
    }
}

impl Display for Question {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.topic {
            Topic::Greeting { name, .. } => write!(f, "{name} is here. Play?"),
            Topic::Game { from, color, first, clock } => {
                let first = if *first == Color::Black { " Black moves first." } else { "" };
                let (color, clock) = (color_name(*color), clock_sentence(*clock));
                write!(f, "{from} offers a game. You play {color}.{first}{clock} Accept?")
            }
            Topic::Challenge { from, terms, .. } => {
                write!(f, "{} challenges you: {}. Accept?", player(from), challenge_terms(terms))
            }
            Topic::Unreadable { from } => {
                write!(f, "{from}'s START cannot be read. Play from the board on the screen?")
            }
            Topic::PlayWhite => write!(f, "Do you play White?"),
            Topic::Offer { from, offer } => match offer {
                Offer::Draw => write!(f, "{from} offers a draw. Accept?"),
                Offer::Takeback => write!(f, "{from} asks for a takeback. Agree?"),
                Offer::Abort => write!(f, "{from} asks to abort the game. Agree?"),
                Offer::Adjourn => write!(f, "{from} asks to adjourn the game. Agree?"),
            },
            Topic::Takeback { from, first, plies: 1 } => {
                write!(f, "{from} asks to take back {first}. Agree?")
            }
            Topic::Takeback { from, first, plies } => {
                write!(f, "{from} asks to take back {plies} moves, from {first} on. Agree?")
            }
            Topic::Reject { from, last } => {
                write!(
                    f,
                    "{from} sent REJECT again, perhaps only as a Resend. Take back {last} too?"
                )
            }
            Topic::Resume { opponent: None, move_number } => {
                write!(f, "Resume the game of two players at move {move_number}?")
            }
            Topic::Resume { opponent: Some(opponent), move_number } => {
                write!(f, "Resume the game against {opponent} at move {move_number}?")
            }
            Topic::NewId { new, old } => {
                write!(f, "Is {new} your opponent {old}, back under another ID?")
            }
            Topic::Speaker { name, line } => {
                let prefix = line.split("CHESS:").next().unwrap_or_default();
                write!(f, "Is this line from {name}? \"{prefix}...\"")
            }
            Topic::Remote { words, .. } => f.write_str(words),
        }
    }
}

/// A refusal has no full stop, so that a caller can add to it.
impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoGame => "No game is in progress",
            Self::InGame => "End or adjourn this game first",
            Self::NotYourTurn => "It is not your turn",
            Self::NotYourSide => "That side is the opponent's",
            Self::Watching => "You are only watching this game",
            Self::Unmovable(why) => return write!(f, "Cannot move: {why}"),
            Self::Illegal(why) => return write!(f, "That move is illegal: {why}"),
            Self::NothingToTakeBack => "There is no move to take back",
            Self::JustRejected => "Only one move can be rejected at a time",
            Self::Unanswered => "The opponent has yet to answer",
            Self::NoOffer => "There is no such offer",
            Self::NoClaim => "There is no draw to claim",
            Self::TooLateToAbort => "Both sides have moved, so the game cannot be aborted",
            Self::NotChecked => "The opponent's program can only REJECT one move",
            Self::NothingToResend => "There is nothing to send again",
            Self::NothingToResume => "There is no game to resume",
            Self::OwnId => "That is your own ID; give the opponent's",
            Self::TooLong => "That game is too long to send; offer its position instead",
            Self::NotConnected => "The line of this game is not connected",
            Self::Unsupported => "That cannot be done on this line",
            Self::Gone => "That is no longer on offer",
            Self::Remote(words) => words,
        })
    }
}

/// Words a player with their rating, as in `BOB (1650)`.
pub fn player(player: &Player) -> String {
    match player.rating {
        Some(rating) => format!("{} ({rating})", player.name),
        None => player.name.clone(),
    }
}

pub fn pace(pace: Pace) -> String {
    match pace {
        Pace::Untimed => "no clock".to_owned(),
        Pace::Clock(control) => control.to_string(),
        Pace::DaysPerMove(1) => "1 day a move".to_owned(),
        Pace::DaysPerMove(days) => format!("{days} days a move"),
    }
}

/// Words the game that a yes to "BOB is here. Play?" would offer.
pub fn our_terms(color: Color, clock: Option<TimeControl>) -> String {
    format!("You play {}, {}.", color_name(color), pace(clock.into()))
}

/// Words the terms of a challenge for the player who gets it.
fn challenge_terms(terms: &Terms) -> String {
    let mut parts = Vec::from_iter(terms.variant.clone());
    parts.push(pace(terms.pace));
    parts.push(if terms.rated { "rated" } else { "unrated" }.to_owned());
    if let Some(color) = terms.color {
        parts.push(format!("you play {}", color_name(!color)));
    }
    parts.join(", ")
}

fn clock_sentence(clock: Option<TimeControl>) -> String {
    clock.map_or(String::new(), |clock| format!(" Clock {clock}."))
}
