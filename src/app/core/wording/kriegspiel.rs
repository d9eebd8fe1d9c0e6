//! This has Kriegspiel's notices, errors, questions and advice.

use std::{fmt, path::Path};

use crate::{
    app::core::kriegspiel::{
        Advice, KriegspielError, KriegspielNotice, KriegspielQuestion, NameError, SEEN_FILE, Wait,
        Wish, listing::FileState,
    },
    chess::color_name,
    conference::Peer,
    kriegspiel::{Act, KsgError, Passing, dashed},
    play::kriegspiel::{KriegspielTerms, Reach},
};

impl fmt::Display for KriegspielNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(name) => {
                write!(f, "{name} has declined the game of Kriegspiel, or is busy.")
            }
            Self::Withdrawn(name) => {
                write!(f, "The game of Kriegspiel with {name} is no longer on offer.")
            }
            Self::OffersAnother { from, to } => {
                write!(f, "{from} offers Kriegspiel to {to}, which is not your ID.")
            }
            Self::OffersDuringGame(name) => {
                write!(f, "{name} offered Kriegspiel, and was told that you are busy.")
            }
            Self::OffersAnew(name) => {
                write!(f, "{name} offers a new game. Leave this one if you want to be asked.")
            }
            Self::WaitsToGoOn(name) => {
                write!(
                    f,
                    "{name} is ready to go on with your game. Leave any other, and choose it in the Kriegspiel list."
                )
            }
            Self::NotResumed(error) => write!(f, "A game of Kriegspiel cannot go on. {error}"),
        }
    }
}

impl fmt::Display for KriegspielError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(error) => error.fmt(f),
            Self::NotATry { line, why } => write!(f, "{line}: {why}. Type a try like d2-d4."),
            Self::MayBeATry => f.write_str(
                "That is no try like d2-d4, and as talk it might give one away. To send it, begin with \"say\".",
            ),
            Self::BadGuess => f.write_str("Type guess Nf6, guess f6-d5, guess -f6, guess all or guess none."),
            Self::NoGuess(square) => write!(f, "You have no guess on {square}."),
            Self::SavesItself => f.write_str("The game is saved after every try. Its PGN can be saved once it is over."),
            Self::NothingToResend => f.write_str("The file does not lack your move, or holds something else. It is left as it is."),
            Self::NotNow => f.write_str("That cannot be done now."),

            Self::File(error) => error.fmt(f),
            Self::BadFile { name, error } => write!(f, "{name} {error}"),
            Self::NotSaved(why) => write!(f, "Nothing was done. {why}"),
            Self::ChangedOutside { name } => write!(f, "{name} was changed from outside. Try again in a moment, or leave and open it again."),
            Self::PasswordTaken => f.write_str("Black cannot have that password. If you play White, leave and send the file."),
            Self::InUse { name } => write!(f, "{name} is open in another copy of CCHESS."),
            Self::Exists { name } => write!(f, "{name} exists already. Choose another name."),
            Self::BadName(error) => error.fmt(f),
            Self::BadSeenFile(error) => write!(f, "{SEEN_FILE} {error}: delete it to begin a new one."),
            Self::NoPassword => f.write_str("Type a password."),
            Self::WrongPassword => f.write_str("Wrong password. Try again."),

            Self::NoLine => f.write_str("No line is open."),
            Self::NotOnThisLine => {
                f.write_str("Kriegspiel cannot be played on a chess server, with a guest or with --classic.")
            }
            Self::ChessInProgress => f.write_str("A game of chess is in progress on the line. Finish or adjourn it first."),
            Self::OwnId => f.write_str("That is your own ID."),
        }
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("Type a name for the game."),
            Self::NotPlain => f.write_str(
                r#"Use a plain file name: no dot in front, and none of / \ : * ? " < > |"#,
            ),
            Self::Device(name) => write!(f, "{name} is a device on Windows. Choose another name."),
            Self::TooLong(most) => write!(f, "Use a name of at most {most} letters."),
        }
    }
}

impl fmt::Display for KriegspielQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OlderCopy { name } => write!(
                f,
                "{name} is an older copy: this game was seen here with tries or moves that it lacks. \
                 If you play on from it, your opponent is told. Open it anyway?"
            ),
            Self::Greeting { name, color, terms } => {
                write!(
                    f,
                    "{name} is here. Play Kriegspiel as {}, with {}?",
                    color_name(*color),
                    of_terms(*terms)
                )
            }
            Self::Offer { from, opponent, color, terms } => {
                write!(f, "{from} offers Kriegspiel")?;
                if let Some(opponent) = opponent {
                    write!(f, " against {opponent}")?;
                }
                write!(f, ", with {}, and referees. Play {}?", of_terms(*terms), color_name(*color))
            }
            Self::Resume { opponent, move_number } => {
                write!(f, "Resume the game of Kriegspiel with {opponent}, at move {move_number}?")
            }
            Self::NewId { new, old } => {
                write!(f, "{new} speaks for the other end of this game. Is that {old}?")
            }
            Self::Draw { from } => write!(f, "{} offers a draw. Accept?", color_name(*from)),
        }
    }
}

impl fmt::Display for Wait<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Awaiting(Wish { referee: Some(referee), opponent, .. }) => {
                write!(f, "Asking {referee} to referee a game with {}.", whom(opponent))
            }
            Self::Awaiting(wish) => {
                write!(f, "Waiting for {} to offer a game.", whom(&wish.opponent))
            }
            Self::Offering { to, color, terms, is_considered, reach } => {
                let (to, color) = (to.unwrap_or("anyone"), color_name(color));
                write!(f, "Offering {to} a game, with {}. You play {color}.", of_terms(terms))?;
                if is_considered {
                    f.write_str(" The offer has arrived, and awaits an answer.")
                } else if reach == Reach::Silent {
                    f.write_str(" Nothing answers so far. The other end needs a CCHESS that has Kriegspiel on a line.")
                } else {
                    Ok(())
                }
            }
            Self::Joining(referee) => write!(f, "Waiting for {referee} to begin the game."),
        }
    }
}

impl fmt::Display for Advice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FirstTry => f.write_str("Click a piece and a square, or type a try like d2-d4."),
            Self::MoveWithOffer => f.write_str("Now move. The offer goes with it."),
            Self::HandOver(to) => {
                write!(f, "Press Enter to hide your board, and call {}.", color_name(to))
            }
            Self::SendFile(path, to) => {
                write!(
                    f,
                    "Saved. Send {} to {}. Their reply is noticed when it replaces this file. A message goes with your next move: type say and your words.",
                    location(path),
                    color_name(to)
                )
            }
            Self::SendEnd(path) => {
                write!(f, "If your opponent has not seen the end, send them {}.", location(path))
            }
            Self::NotTheReply(path) => write!(
                f,
                "{} has changed, but is damaged, or does not fit this game. It is left as it is.",
                location(path)
            ),
            Self::FileIsGone(path) => write!(
                f,
                "{} is gone. The game is kept here. Put the reply in its place, or type resend to write it anew.",
                location(path)
            ),
            Self::FileLacksOurMove(path) => write!(
                f,
                "{} is an older copy, from before your move. The move is kept here. Type resend to put it back.",
                location(path)
            ),
            Self::FileLacksTheirMove(path, side) => write!(
                f,
                "{} is an older copy. The game is kept here, and goes on when {}'s file arrives.",
                location(path),
                color_name(side)
            ),
            Self::HeldMessage(text) => write!(f, "To go with your next move: {text}"),
            Self::OlderCopiesUnnoticed(why) => {
                write!(f, "{why} Older copies go unnoticed meanwhile.")
            }
            Self::Unsaved(why) => write!(f, "{why} The game goes on as soon as it can be saved."),
            Self::Unanswered(Act::Try(mv)) => write!(f, "{} is with the referee.", dashed(mv)),
            Self::Unanswered(_) => f.write_str("Waiting for the referee."),
            Self::Unreachable(name, Reach::Left) => {
                write!(f, "{name} has left. The game goes on when you are both back.")
            }
            Self::Unreachable(name, Reach::Refused) => {
                write!(f, "{name} does not know this game. It is kept here.")
            }
            Self::Unreachable(name, Reach::OutOfStep) => write!(
                f,
                "What {name} says does not fit the game so far, as if one end had gone back to an older save. \
                 Play has stopped."
            ),
            Self::Unreachable(name, _) => {
                write!(f, "Calling {name}. The clocks stand, and nothing is lost.")
            }
            Self::LineDown => f.write_str("The game goes on when the line is back."),
            Self::LogOn => f.write_str("Log on and join the conference (F1), then type resend."),
            Self::Fetching(name) => write!(f, "Fetching the hidden moves from {name}."),
            Self::EndUndelivered(name) => {
                write!(f, "{name} may not have all of the end yet, and gets it on coming back.")
            }
            Self::AuditAgrees => {
                f.write_str("Every call has been checked against the moves, and was right.")
            }
            Self::AuditDiffers(name, plies) => write!(
                f,
                "{name}'s calls do not fit the moves, from move {} on. The result cannot be trusted.",
                plies / 2 + 1
            ),
        }
    }
}

impl fmt::Display for FileState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => f.write_str("cannot be read"),
            Self::Bad(KsgError::Later(_)) => f.write_str("from a later version"),
            Self::Bad(_) => f.write_str("damaged"),
            Self::New => f.write_str("new game"),
            Self::Game { turn, move_number, passing, .. } => {
                let turn = turn
                    .map_or("game over".to_owned(), |side| format!("{} to move", color_name(side)));
                let passing = match passing {
                    Passing::ByFile => "  by file",
                    Passing::Line => "  on a line",
                    Passing::OneMachine | Passing::Computer => "",
                };
                write!(f, "{turn:13}  move {move_number:<3}{passing}")
            }
        }
    }
}

fn of_terms(terms: KriegspielTerms) -> String {
    match terms.clock {
        Some(clock) => format!("{} rules and a clock of {clock}", terms.rules.name()),
        None => format!("{} rules", terms.rules.name()),
    }
}

fn whom(peer: &Peer) -> String {
    peer.particular_name().unwrap_or_else(|| "anyone".to_owned())
}

/// Returns the path that tells the player which file to send.
fn location(path: &Path) -> std::path::Display<'_> {
    path.strip_prefix(".").unwrap_or(path).display()
}
