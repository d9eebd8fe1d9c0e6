//! Each of these makes an activity. Nothing that is open changes if one of them fails.

use std::path::Path;

use super::{
    activity::Activity,
    command::{KriegspielError, Wish},
    computer::ComputerOpponent,
    file::GameFile,
    finder::{Awaiting, Invitation},
    live::LiveGame,
    opponent::{FarOpponent, Opponent},
    our_end::OurEnd,
    services::{KriegspielEvent, Services},
    unlock::Unlocking,
};
use crate::{
    chess::Color,
    conference::GameId,
    kriegspiel::KriegspielLevel,
    play::{
        Games,
        kriegspiel::{KriegspielTerms, PlayerEnd, RefereeEnd},
    },
};

type Begun = Result<Activity, KriegspielError>;

pub fn open(path: &Path, games: &Games, services: &mut Services) -> Begun {
    let file = GameFile::read(&services.home, path)?;
    let envelope = file.envelope().map_err(|error| file.blame(error))?;
    let mut unlocking = Box::new(Unlocking::new(file));
    Ok(match envelope {
        Some(envelope) if envelope.passing().is_live() => {
            return resume(LiveGame::open(&services.home, path)?, games, services);
        }
        Some(envelope) => match unlocking.begin(envelope, services)? {
            Some(game) => Activity::Passed(Box::new(game)),
            None => Activity::Unlocking(unlocking),
        },
        None => Activity::Unlocking(unlocking),
    })
}

/// The game's own line is opened again, unless the user has chosen another.
pub fn resume(mut game: LiveGame, games: &Games, services: &mut Services) -> Begun {
    if let Some(far) = game.opponent().far()
        && !game.end().is_settled()
    {
        match &far.line {
            Some(line) if services.line.is_none() => {
                let reconnect = KriegspielEvent::Reconnect(line.clone(), game.our_id().to_owned());
                services.events.push_back(reconnect);
            }
            _ => check_line(games, services)?,
        }
    }
    game.set_declined(false);
    Ok(Activity::Live(Box::new(game)))
}

pub fn against_computer(
    terms: KriegspielTerms,
    color: Color,
    level: KriegspielLevel,
    services: &mut Services,
) -> Begun {
    let end = RefereeEnd::new(GameId::random(&mut services.random), terms);
    let computer = ComputerOpponent::new(level, services.random.u64(..));
    live(OurEnd::Referee(Box::new(end), color), Opponent::Computer(computer), services)
}

/// Awaits a game, unless it `offers` one.
pub fn meet(wish: Wish, offers: bool, games: &mut Games, services: &mut Services) -> Begun {
    check_line(games, services)?;
    let (now, to) = (services.now, wish.opponent.particular_name());
    if let Some(name) = &to
        && games.with_wire(now, None, |wire| !wire.is_direct() && wire.is_our_name(name))
    {
        return Err(KriegspielError::OwnId);
    }
    games.cancel(now);
    if !offers || wish.referee.is_some() {
        return Ok(Activity::Awaiting(Awaiting::new(wish, offers)));
    }
    let mut end = RefereeEnd::new(GameId::random(&mut services.random), wish.terms);
    end.invite(!wish.color, to, None);
    let far = FarOpponent::new(wish.opponent, None, services.line.clone());
    live(OurEnd::Referee(Box::new(end), wish.color), Opponent::Line(far), services)
}

pub fn join(
    invitation: Invitation,
    earlier: &Activity,
    games: &mut Games,
    services: &mut Services,
) -> Begun {
    let Invitation { from, offer, .. } = invitation;
    check_line(games, services)?;
    games.cancel(services.now);
    games.with_wire(services.now, None, |wire| wire.leave_logon());
    let end = PlayerEnd::join(&offer, services.random.u32(..));
    let far = FarOpponent::new(from, offer.opponent, services.line.clone());
    let game = LiveGame::begin(OurEnd::Player(Box::new(end)), Opponent::Line(far), services)?;
    let wait = if let Activity::Awaiting(wait) = earlier { Some(wait.clone()) } else { None };
    Ok(Activity::Live(Box::new(game.after_waiting(wait))))
}

fn live(end: OurEnd, opponent: Opponent, services: &mut Services) -> Begun {
    Ok(Activity::Live(Box::new(LiveGame::begin(end, opponent, services)?)))
}

fn check_line(games: &Games, services: &Services) -> Result<(), KriegspielError> {
    if services.line.is_none() {
        Err(KriegspielError::NoLine)
    } else if !games.has_checked_conference() {
        Err(KriegspielError::NotOnThisLine)
    } else if games.phase().in_game() && games.shown().is_some_and(|game| !game.is_local()) {
        Err(KriegspielError::ChessInProgress)
    } else {
        Ok(())
    }
}
