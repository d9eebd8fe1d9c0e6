//! The command line can ask for a live game. One that was cut off is offered first.

use super::{
    command::{KriegspielCommand, Wish},
    listing::{self, FileState},
    live::LiveGame,
    services::Services,
};
use crate::{
    app::core::config::{Config, Meeting, Opening},
    conference::Peer,
    kriegspiel::Passing,
    play::kriegspiel::KriegspielTerms,
};

/// Returns what the command line asks for, unless that is a file or a list.
pub fn errand(config: &Config) -> Option<KriegspielCommand> {
    let Opening::Kriegspiel(None) = config.opening else { return None };
    let options = &config.kriegspiel;
    let (terms, color) =
        (KriegspielTerms { rules: options.rules, clock: config.clock }, config.color);
    if let Some(level) = options.computer {
        return Some(KriegspielCommand::PlayComputer { terms, color, level });
    }
    config.line.as_ref()?;
    let wish = |opponent: &Peer| Wish {
        opponent: opponent.clone(),
        terms,
        color,
        referee: options.referee.clone(),
    };
    Some(match &config.meeting {
        Some(Meeting::Start(peer)) => KriegspielCommand::Offer(wish(peer)),
        Some(Meeting::Await(peer)) => KriegspielCommand::Await(wish(peer)),
        _ => KriegspielCommand::Await(wish(&Peer::Anyone)),
    })
}

/// Opens the unsettled games that could go on in place of this errand, the latest first.
pub fn kept_games(errand: &KriegspielCommand, services: &Services) -> Vec<LiveGame> {
    let is_on_line = !matches!(errand, KriegspielCommand::PlayComputer { .. });
    let wanted = if is_on_line { Passing::Line } else { Passing::Computer };
    let home = &services.home;
    let mut games = Vec::new();
    for listed in listing::list(home, &home.folder).unwrap_or_default() {
        if matches!(listed.state, FileState::Game { turn: Some(_), passing, .. } if passing == wanted)
            && let Ok(game) = LiveGame::open(home, &listed.path)
            && !game.is_declined()
            && (!is_on_line || was_played_here(&game, services))
        {
            games.push(game);
        }
    }
    games
}

fn was_played_here(game: &LiveGame, services: &Services) -> bool {
    let lines = game.opponent().far().and_then(|far| far.line.as_ref()).zip(services.line.as_ref());
    game.our_id().eq_ignore_ascii_case(&services.our_id)
        && lines.is_none_or(|(then, now)| then.address.can_stand_for(&now.address))
}
