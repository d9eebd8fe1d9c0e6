//! This module recovers our open games that the server is not telling us of, as after a lost link.

use super::{handle::Handle, notice::FicsNotice, room::FicsRoom};
use crate::play::{
    game::{Closed, Details, GameKey, GameState, Progress, Report},
    open_games::OpenGames,
    remote::RemoteContext,
};

pub const REMOTE: &str = "fics";
/// A game that is played under an account has this note.
pub const ACCOUNT_NOTE: &str = "account";

/// Says whether this is a game on FICS that has not ended.
pub fn is_unfinished(game: &GameState) -> bool {
    game.details().remote.as_deref() == Some(REMOTE) && !game.is_over()
}

/// Returns our games that we take to be in progress, other than the one whose boards we get.
pub fn interrupted(games: &OpenGames, followed: Option<&GameKey>) -> Vec<GameKey> {
    let ours = games.iter().filter(|it| is_unfinished(it) && it.is_live() && !it.is_watched());
    let keys = ours.map(GameState::key);
    keys.filter(|key| Some(*key) != followed && !games.is_asked_about(key)).cloned().collect()
}

/// An interrupted game has been adjourned if the server lists it, and has ended otherwise. Returns
/// the opponent of one that can go on.
pub fn settle(
    cx: &mut RemoteContext,
    key: &GameKey,
    room: &FicsRoom,
    us: &Handle,
) -> Option<Handle> {
    let game = cx.games.get(key)?;
    // The server lists only the games of whoever is logged in.
    if let Some(account) = game.details().notes.get(ACCOUNT_NOTE)
        && !us.is(account)
    {
        cx.out.notice(FicsNotice::GameOfAccount(account.clone()));
        set_progress(cx, key, Progress::Adjourned);
        return None;
    }
    let opponent = Handle::new(game.opponent_name()).filter(|opponent| room.has_stored(opponent));
    if opponent.is_some() {
        set_progress(cx, key, Progress::Adjourned);
    } else {
        // This stops the clocks.
        set_progress(cx, key, Progress::Playing);
        cx.games.get_mut(key)?.close(Closed::Exited);
        cx.out.warn(FicsNotice::GameGone);
    }
    opponent
}

pub fn set_progress(cx: &mut RemoteContext, key: &GameKey, progress: Progress) {
    if let Some(game) = cx.games.get(key).filter(|game| !game.is_over()) {
        cx.report(report_of(game, progress));
    }
}

pub fn report_of(game: &GameState, progress: Progress) -> Report {
    Report {
        key: game.key().clone(),
        game: game.game().clone(),
        names: game.names().clone(),
        color: (!game.is_watched()).then(|| game.color()),
        clocks: game.status().clocks.map(|clocks| clocks.stopped()),
        offers: Default::default(),
        progress,
        details: Details { reason: None, ..game.details().clone() },
    }
}
