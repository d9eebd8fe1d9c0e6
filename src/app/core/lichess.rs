//! This module joins the Lichess remote to the host, whose HTTP runs beside the UART.

use std::time::Duration;

use super::{
    connection::{CallCommand, Connection, LinkState},
    event::Order,
    outbox::CoreOutbox,
};
use crate::play::{
    Games, Remote,
    lichess::{Condition, FromHost, Lichess, ToHost},
};

pub fn handle(now: Duration, news: FromHost, games: &mut Games) {
    games.with_remote(now, |lichess: &mut Lichess, cx| lichess.handle(cx, news));
}

/// Call it once the games are saved, so that no move is sent before that.
pub fn pass_on_orders(games: &mut Games, outbox: &mut CoreOutbox) {
    while let Some(order) = games.remote_mut().and_then(Lichess::poll_order) {
        outbox.order(Order::Lichess(order));
    }
}

/// Returns what would bring the link's state up to date, since no line reports it.
pub fn follow(games: &Games, connection: &Connection) -> Option<CallCommand> {
    let lichess: &Lichess = games.remote()?;
    let state = match lichess.condition() {
        Condition::Unusable(reason) => return Some(CallCommand::GiveUp(reason)),
        Condition::Connecting => LinkState::Opening,
        Condition::Retrying(_) => LinkState::Down { retrying: true },
        _ if lichess.is_interrupted() => LinkState::Down { retrying: true },
        _ => LinkState::Up,
    };
    (state != connection.state()).then_some(CallCommand::FollowServer(state))
}

/// Withdraws our challenge and ends the stay, if we are on Lichess.
pub fn leave(now: Duration, games: &mut Games, outbox: &mut CoreOutbox) {
    if games.with_remote(now, |lichess: &mut Lichess, cx| lichess.close(cx)).is_some() {
        pass_on_orders(games, outbox);
        outbox.order(Order::Lichess(ToHost::Disconnect));
    }
}
