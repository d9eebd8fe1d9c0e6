//! This module recovers our open games that the server is not telling us of, as after a lost link.

use super::{handle::Handle, notice::FicsNotice, room::FicsRoom};
use crate::{
    chess::{Color, Ending, Outcome},
    play::{
        game::{Closed, Details, GameKey, GameState, Progress, Report},
        open_games::OpenGames,
        remote::RemoteContext,
    },
};

pub const REMOTE: &str = "fics";
/// A game that is played under an account has this note.
pub const ACCOUNT_NOTE: &str = "account";
/// A game is aborted, not forfeited, until both sides have moved.
const PLIES_TO_FORFEIT: usize = 2;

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

pub fn opponents_in(games: &OpenGames, keys: &[GameKey]) -> Vec<Handle> {
    keys.iter().filter_map(|key| Handle::new(games.get(key)?.opponent_name())).collect()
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
    } else if let Some(loser) = forfeit_of(game, room) {
        cx.report(report_of_forfeit(game, loser));
    } else if game.details().notes.contains_key(ACCOUNT_NOTE)
        && room.may_hide_game_with(game.opponent_name())
    {
        set_progress(cx, key, Progress::Adjourned);
    } else {
        close_without_result(cx, key);
        cx.out.warn(FicsNotice::GameGone);
    }
    opponent
}

/// Closes a watched game that has ended while the link was down.
pub fn end_lost_watching(cx: &mut RemoteContext) {
    let lost =
        cx.games.iter().find(|game| is_unfinished(game) && game.is_watched() && game.is_live());
    if let Some(key) = lost.map(|game| game.key().clone()) {
        close_without_result(cx, &key);
        cx.out.notice(FicsNotice::GameGone);
    }
}

/// Ends our game as the server does when a guest leaves it. Lasker aborts every such game.
pub fn leave_as_guest(cx: &mut RemoteContext, key: &GameKey, is_on_lasker: bool) {
    let Some(game) = cx.games.get(key) else { return };
    if is_on_lasker || game.plies() < PLIES_TO_FORFEIT {
        cx.report(report_of(game, Progress::Aborted));
    } else {
        cx.report(report_of_forfeit(game, game.color()));
    }
}

pub fn close_without_result(cx: &mut RemoteContext, key: &GameKey) {
    // This stops the clocks.
    set_progress(cx, key, Progress::Playing);
    if let Some(game) = cx.games.get_mut(key) {
        game.close(Closed::Exited);
    }
}

/// A guest has no history once logged out, so the opponent's is the one to look in.
fn forfeit_of(game: &GameState, room: &FicsRoom) -> Option<Color> {
    let pace = game.status().clocks.map(|clocks| clocks.control).into();
    let history = room.history_of(game.opponent_name())?;
    if game.plies() < PLIES_TO_FORFEIT {
        return None;
    }
    history.forfeit_against(&game.names()[game.color()], game.color(), pace)
}

pub fn set_progress(cx: &mut RemoteContext, key: &GameKey, progress: Progress) {
    if let Some(game) = cx.games.get(key).filter(|game| !game.is_over()) {
        cx.report(report_of(game, progress));
    }
}

fn report_of_forfeit(game: &GameState, loser: Color) -> Report {
    let mut report = report_of(game, Progress::Over(Outcome::win(!loser, Ending::Adjudication)));
    report.details.reason = Some(FicsNotice::Forfeited(report.names[loser].clone()).to_string());
    report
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
