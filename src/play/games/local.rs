//! These games are played on this machine alone, between people or engines.

use crate::{
    chess::{ByColor, Color, Game},
    conference::GameId,
    play::{
        event::PlayNotice,
        game::{
            Action, Arbiter, Attendance, Clocks, Details, GameKey, GameState, Seat, Status,
            TimeControl, rules, side_played_here,
        },
        remote::RemoteContext,
    },
};

pub(super) fn begin(
    cx: &mut RemoteContext,
    game: Game,
    seats: ByColor<Seat>,
    names: ByColor<String>,
    clock: Option<TimeControl>,
) {
    // An engine needs the rules, even in classic play.
    let is_judged = !cx.profile.classic || seats.iter().any(|seat| *seat == Seat::Engine);
    let referee = if is_judged { Arbiter::Here } else { Arbiter::Nobody };
    let status = Status::new(referee, clock.map(Clocks::new));
    let key = GameKey::of_side(GameId::random(cx.rng), side_played_here(seats));
    cx.games.insert(GameState::new(key.clone(), game, names, seats, status, Details::default()));
    cx.begin(&key);
}

pub(super) fn act(cx: &mut RemoteContext, key: &GameKey, color: Color, action: Action) {
    let Some(game) = cx.games.get_mut(key) else { return };
    if action != Action::Rematch {
        return rules::apply(game, color, action);
    }
    let (seats, mut names) = (game.seats().into_swapped(), game.names().clone());
    // Two players at one keyboard are named after their colours.
    if seats.iter().any(|seat| *seat != Seat::Person) {
        names = names.into_swapped();
    }
    let clock = game.status().clocks.map(|clocks| clocks.control);
    let start = Game::new(game.game().start().clone());
    begin(cx, start, seats, names, clock);
}

pub(super) fn resume(cx: &mut RemoteContext, key: &GameKey) {
    let Some(game) = cx.games.get_mut(key) else { return };
    game.set_attendance(Attendance::Present);
    if !game.is_over() {
        game.go_on(game.color());
        cx.out.notice(PlayNotice::GoesOn);
    }
    cx.games.show(key);
}

/// Stops or starts the clock of the shown game, if it is a local one.
pub(super) fn set_attendance(cx: &mut RemoteContext, attendance: Attendance) {
    if let Some(key) = cx.games.shown_key().cloned()
        && let Some(game) = cx.games.get_mut(&key)
        && game.is_local()
    {
        game.set_attendance(attendance);
    }
}

/// The program is ending, so a game in progress is adjourned.
pub(super) fn close(cx: &mut RemoteContext) {
    if let Some(game) = cx.games.playing()
        && game.is_local()
    {
        let (key, color) = (game.key().clone(), game.color());
        act(cx, &key, color, Action::Adjourn);
    }
}
