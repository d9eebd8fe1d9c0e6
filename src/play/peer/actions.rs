//! This module says what our actions do to a game between two programs, and the events that tell
//! the other one.

use std::time::Duration;

use crate::{
    chess::{Color, Ending, Move, Outcome},
    conference::{Digest, PeerEvent},
    play::game::{Action, GameState, Offer, Takeback, rules},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Plain,
    Checked,
}

/// Carries out an action that is allowed.
pub(super) fn perform(game: &mut GameState, action: Action, dialect: Dialect) -> Vec<PeerEvent> {
    let us = game.color();
    match action {
        Action::Move(mv) => {
            let draws =
                dialect == Dialect::Checked && game.game().automatic_draw_with(mv).is_some();
            make_move(game, mv, draws)
        }
        Action::ClaimDrawWith(mv) => make_move(game, mv, true),
        Action::OfferDraw if rules::allows(game, us, Action::ClaimDraw).is_err() => {
            game.offer_draw(us);
            vec![PeerEvent::Draw]
        }
        Action::OfferDraw | Action::ClaimDraw => Vec::from_iter(claim(game)),
        Action::Accept(offer) => {
            accept(game, offer);
            vec![if offer == Offer::Draw { PeerEvent::OkDraw } else { PeerEvent::OkBack }]
        }
        Action::Decline(offer) => Vec::from_iter(decline(game, offer)),
        Action::Resign => vec![resign(game, dialect)],
        Action::Exit => {
            game.exit(us);
            vec![PeerEvent::Exit]
        }
        Action::Adjourn => {
            game.adjourn(us);
            vec![PeerEvent::Pause]
        }
        Action::Reject => vec![go_back(game, 1, dialect)],
        Action::Takeback(plies) => vec![go_back(game, plies, dialect)],
        Action::Abort | Action::Rematch | Action::Resend | Action::Resume => Vec::new(),
    }
}

/// Claims the draw in the present position, if there is one.
pub(super) fn claim(game: &mut GameState) -> Option<PeerEvent> {
    end(game, game.game().claimable_draw()?);
    Some(PeerEvent::Claim)
}

/// Carries out an offer that either side has accepted.
pub(super) fn accept(game: &mut GameState, offer: Offer) {
    if offer == Offer::Draw {
        game.remove_offer(offer);
        end(game, Outcome::draw(Ending::Agreement));
    } else {
        rules::accept(game, offer);
    }
}

/// Takes the opponent's answer to our offer, if that still stands.
pub(super) fn hear_answer(game: &mut GameState, offer: Offer, agreed: bool) {
    let us = game.color();
    if !agreed {
        game.decline(!us, offer);
    } else if game.offers().offerer(offer) == Some(us) {
        accept(game, offer);
    }
}

/// Takes a FLAG. One with time on its clock, or with no clock, is a resignation.
pub(super) fn hear_flag(game: &mut GameState, color: Color, clock: Option<Duration>) {
    let ending = if clock == Some(Duration::ZERO) { Ending::Time } else { Ending::Resignation };
    end(game, game.game().forfeit(color, ending));
}

/// Ends the game. Two endings can cross on the line, so both sides keep the one that ranks first.
pub(super) fn end(game: &mut GameState, outcome: Outcome) {
    if game.status().verdict.is_none_or(|earlier| rank(outcome) < rank(earlier)) {
        game.end(outcome);
    }
}

fn rank(outcome: Outcome) -> (u8, bool, bool) {
    let place = match (outcome.ending, outcome.winner) {
        // A resignation that draws has travelled as FLAG.
        (Ending::Time, _) | (Ending::Resignation, None) => 0,
        (Ending::Repetition, _) => 1,
        (Ending::FiftyMoves, _) => 2,
        (Ending::Agreement, _) => 3,
        _ => 4,
    };
    (place, outcome.winner == Some(Color::White), outcome.winner.is_none())
}

/// Only the side to move may send CLAIM. So with `claims` it goes before the move if it can, and
/// else an offer goes, which the opponent's program turns into the claim.
fn make_move(game: &mut GameState, mv: Move, claims: bool) -> Vec<PeerEvent> {
    let mut events = Vec::new();
    events.extend(decline(game, Offer::Takeback));
    events.extend(decline(game, Offer::Draw));
    if claims {
        if let Some(event) = claim(game) {
            events.push(event);
        } else if game.offers().draw.is_none() {
            game.offer_draw(game.color());
            events.push(PeerEvent::Draw);
        }
    }
    if let Ok(played) = game.play(mv) {
        events.push(PeerEvent::Move(played, Digest::of(&game.game().position().fen())));
    }
    events
}

fn decline(game: &mut GameState, offer: Offer) -> Option<PeerEvent> {
    if !game.decline(game.color(), offer) {
        return None;
    }
    Some(if offer == Offer::Draw { PeerEvent::NoDraw } else { PeerEvent::NoBack })
}

fn resign(game: &mut GameState, dialect: Dialect) -> PeerEvent {
    let us = game.color();
    let outcome = game.game().forfeit(us, Ending::Resignation);
    if outcome.winner.is_none() && dialect == Dialect::Checked {
        // Every version scores FLAG as a draw here, and RESIGN as a loss.
        end(game, outcome);
        PeerEvent::Flag
    } else {
        end(game, Outcome::win(!us, Ending::Resignation));
        PeerEvent::Resign
    }
}

fn go_back(game: &mut GameState, plies: usize, dialect: Dialect) -> PeerEvent {
    let (us, keep) = (game.color(), game.plies().saturating_sub(plies));
    let rejects_illegal = plies == 1 && game.turn() == us && !game.last_move_is_legal();
    if dialect == Dialect::Plain || rejects_illegal {
        game.take_back(keep);
        PeerEvent::Reject
    } else {
        game.ask_takeback(Takeback { asker: us, keep });
        PeerEvent::Back(keep)
    }
}
