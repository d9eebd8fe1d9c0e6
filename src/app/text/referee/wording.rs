//! This is all that the referee says to the players and to the channel.

use std::{fmt, time::Duration};

use super::{
    game::{GameSaying, HostedGame},
    games::{MAX_GAMES, MAX_GAMES_EACH, MAX_KEPT, NoGame},
    request::Wishes,
    seeks::{MAX_SEEKS, Seek},
};
use crate::{
    app::text::view::clock_face,
    chess::{Color, NotationError, Outcome, Role, color_name, role_name},
    kriegspiel::{ActError, Heard, RefereeCall},
    play::kriegspiel::KriegspielTerms,
};

/// `board` repeats this many of the latest calls.
const RECENT_CALLS: usize = 2;

pub(super) enum Saying<'a> {
    /// This has the referee's nick.
    Greeting(&'a str),
    Help,
    BadWish,
    NotPlaying,
    NoGame(NoGame),
    Waiting,
    /// This has the referee's nick.
    Seeking(&'a Seek, &'a str),
    Cancelled,
    Listing(Vec<&'a HostedGame>, Vec<&'a Seek>),
    OfGame(GameSaying<'a>),
    Moves(&'a HostedGame),
    NotATry(NotationError),
    Refused(ActError),
    CannotSave,
}

impl fmt::Display for Saying<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greeting(us) => write!(
                f,
                "I referee Kriegspiel, which is chess in which you see only your own pieces. To \
                 play, type /msg {us} play"
            ),
            Self::Help => f.write_str(
                "Tell me these in private. To begin: play [NICK] [white|black] [wild16|berkeley] \
                 [15+10], cancel, games. In a game: a try such as e2-e4 or Nf3, until I find one \
                 legal; board; any (berkeley); draw, yes, no; resign. After it: moves.",
            ),
            Self::BadWish => f.write_str(
                "After play you may give a nick, white or black, wild16 or berkeley, and a clock \
                 such as 15+10.",
            ),
            Self::NotPlaying => f.write_str("You have no game. Tell me play, or help."),
            Self::NoGame(why) => why.fmt(f),
            Self::Waiting => {
                f.write_str("You are waiting for an opponent. To stop, tell me cancel.")
            }
            Self::Seeking(seek, us) => {
                write!(f, "{seek}. To accept, type /msg {us} play {}", seek.player.nick)
            }
            Self::Cancelled => f.write_str("You are not waiting for a game any more."),
            Self::Listing(games, seeks) if games.is_empty() && seeks.is_empty() => {
                f.write_str("Nobody is playing or waiting.")
            }
            Self::Listing(games, seeks) => {
                let games = games.iter().map(|game| format!("{} is being played.", title(game)));
                let seeks = seeks.iter().map(|seek| format!("{seek}."));
                f.write_str(&games.chain(seeks).collect::<Vec<_>>().join(" "))
            }
            Self::OfGame(saying) => saying.fmt(f),
            Self::Moves(game) => write_moves(f, game),
            Self::NotATry(why) => write!(f, "Not tried: {why}. Name two squares, as in e2-e4."),
            Self::Refused(why) => why.fmt(f),
            Self::CannotSave => f.write_str("I cannot save your game, so it waits until I can."),
        }
    }
}

impl fmt::Display for GameSaying<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CalledOff(nick) => write!(f, "{nick} has not come, so there is no game."),
            Self::GameBegun(game) => {
                write!(f, "[{}] The game begins: {}.", title(game), terms(game.end().terms()))
            }
            Self::YourGame(game, side) => write!(
                f,
                "You play {} against {}: {}. {}",
                color_name(*side),
                game.players()[!*side].nick,
                terms(game.end().terms()),
                side.fold_wb("Your move: tell me a try, such as e2-e4.", "White moves first.")
            ),
            Self::PublicCalls(game, calls) => {
                write!(f, "[{}] {}", title(game), sentences(calls))?;
                game.end().game().outcome().map_or(Ok(()), |outcome| write!(f, " {outcome}."))
            }
            Self::OwnCalls(game, side, calls, now) => {
                f.write_str(&sentences(calls))?;
                let has_moved = |heard: &Heard| matches!(heard.call, RefereeCall::Moved(..));
                if game.is_over() || calls.iter().any(has_moved) {
                    write!(f, " {}", turn(game, *side, *now))?;
                }
                Ok(())
            }
            Self::Standing(game, side, now) => write_standing(f, game, *side, *now),
            Self::OpponentLeft(nick) => write!(f, "{nick} has left. The game is kept."),
        }
    }
}

impl fmt::Display for NoGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInChannel => f.write_str("Join my channel first."),
            Self::Playing => f.write_str("You have a game. Tell me board to see it, or resign."),
            Self::TooManyUnfinished => write!(f, "You have {MAX_GAMES_EACH} unfinished games."),
            Self::Busy => write!(f, "I referee at most {MAX_GAMES} games at once. Try later."),
            Self::Full => write!(f, "I keep at most {MAX_KEPT} games, and have no room."),
            Self::TooManySeeks => write!(f, "{MAX_SEEKS} players are waiting. Tell me games."),
        }
    }
}

impl fmt::Display for Seek {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Wishes { opponent, color, rules, clock } = &self.wishes;
        let parts = [
            Some(format!("{} wants to play Kriegspiel", self.player.nick)),
            opponent.as_ref().map(|nick| format!("against {nick}")),
            color.map(|color| format!("as {}", color_name(color))),
            rules.map(|rules| format!("by {} rules", rules.name())),
            clock.map(|clock| format!("at {clock}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

fn title(game: &HostedGame) -> String {
    format!("{} v {}", game.players().white.nick, game.players().black.nick)
}

fn terms(KriegspielTerms { rules, clock }: KriegspielTerms) -> String {
    let clock = clock.map_or("no clock".to_owned(), |clock| format!("clock {clock}"));
    format!("{} rules, {clock}", rules.name())
}

fn sentences(calls: &[Heard]) -> String {
    calls.iter().map(Heard::to_string).collect::<Vec<_>>().join(" ")
}

fn turn(game: &HostedGame, side: Color, now: Duration) -> String {
    let view = game.end().game().view(side);
    let turn = match view.outcome {
        Some(outcome) => return format!("{outcome}. To see the whole game, tell me moves."),
        None if !view.is_to_move() => format!("{} to move.", color_name(!side)),
        None if view.draw_is_offered => "Your move, or tell me yes to accept the draw.".to_owned(),
        None => "Your move.".to_owned(),
    };
    let Some(clocks) = game.end().clocks(now) else { return turn };
    format!("{turn} You have {}.", clock_face(clocks.left[side]))
}

/// A diagram would take nine lines, and so a third of a minute.
fn write_standing(
    f: &mut fmt::Formatter<'_>,
    game: &HostedGame,
    side: Color,
    now: Duration,
) -> fmt::Result {
    let view = game.end().game().view(side);
    let mut groups = Vec::new();
    for role in Role::ALL.into_iter().rev() {
        let squares = view.position.board().by_role(role).into_iter();
        let mut squares: Vec<String> = squares.map(|square| square.to_string()).collect();
        squares.sort();
        if !squares.is_empty() {
            groups.push(format!("{} {}", role_name(role), squares.join(" ")));
        }
    }
    let opponent = &game.players()[!side].nick;
    write!(f, "You have {} against {opponent}: {}. ", color_name(side), groups.join(", "))?;
    for heard in &view.calls[view.calls.len().saturating_sub(RECENT_CALLS)..] {
        write!(f, "{heard} ")?;
    }
    f.write_str(&turn(game, side, now))
}

fn write_moves(f: &mut fmt::Formatter<'_>, game: &HostedGame) -> fmt::Result {
    let Some(moves) = game.end().game().finished_game() else {
        return f.write_str("The moves are secret until the game is over.");
    };
    for (number, pair) in moves.plies().chunks(2).enumerate() {
        let names: Vec<&str> = pair.iter().map(|ply| ply.name.as_str()).collect();
        write!(f, "{}. {} ", number + 1, names.join(" "))?;
    }
    f.write_str(Outcome::score(game.end().game().outcome()))
}
