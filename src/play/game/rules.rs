//! The rules say what a player may do in a game, and what that does where this program is the
//! referee.

use super::{
    action::{Action, Forbidden},
    state::GameState,
    status::{Arbiter, Closed, Offer, Takeback},
};
use crate::chess::{Color, Ending, Legality, Move, Outcome};

/// Says whether the state of the game lets `color` do this now.
pub fn allows(game: &GameState, color: Color, action: Action) -> Result<(), Forbidden> {
    let referee = game.status().referee;
    match action {
        Action::Resend => Err(Forbidden::NothingToResend),
        Action::Resume => {
            require(!game.is_over() && !game.is_attended(), Forbidden::NothingToResume)
        }
        Action::Rematch => require(game.is_over(), Forbidden::InGame),
        Action::Reject | Action::Takeback(_) if !game.is_live() && !can_reopen(game) => {
            Err(Forbidden::NoGame)
        }
        Action::Reject => on_turn(game, color).and(allows_takeback(game, color, 1)),
        Action::Takeback(plies) => allows_takeback(game, color, plies),
        _ if !game.is_live() => Err(Forbidden::NoGame),
        Action::Move(mv) => on_turn(game, color).and(allows_move(game, mv)),
        // The manual's prompt takes these words only on turn.
        Action::OfferDraw | Action::Resign
            if referee == Arbiter::Nobody && game.turn() != color =>
        {
            Err(Forbidden::NotYourTurn)
        }
        Action::OfferDraw if allows(game, color, Action::ClaimDraw).is_ok() => Ok(()),
        Action::OfferDraw => require(game.offers().draw.is_none(), Forbidden::Unanswered),
        Action::ClaimDraw => allows_claim(game, color, game.game().claimable_draw()),
        Action::ClaimDrawWith(mv) => allows_claim(game, color, game.game().claimable_draw_with(mv)),
        Action::Accept(offer) | Action::Decline(offer) => {
            require(game.offers().offerer(offer) == Some(!color), Forbidden::NoOffer)
        }
        Action::Abort => {
            require(referee == Arbiter::Server || game.plies() < 2, Forbidden::TooLateToAbort)
        }
        Action::Resign | Action::Exit | Action::Adjourn => Ok(()),
    }
}

/// Carries out an action that [`allows`] has passed. Rematch, Resend and Resume are left to the
/// caller.
pub fn apply(game: &mut GameState, color: Color, action: Action) {
    match action {
        Action::Move(mv) => make_move(game, mv),
        Action::ClaimDrawWith(mv) => {
            game.decline(color, Offer::Draw);
            game.offer_draw(color);
            make_move(game, mv);
        }
        Action::OfferDraw | Action::ClaimDraw => match game.game().claimable_draw() {
            Some(draw) if game.status().referee != Arbiter::Nobody => game.end(draw),
            _ => game.offer_draw(color),
        },
        Action::Accept(offer) => accept(game, offer),
        Action::Decline(offer) => drop(game.decline(color, offer)),
        Action::Resign if game.status().referee == Arbiter::Nobody => {
            game.end(Outcome::win(!color, Ending::Resignation));
        }
        Action::Resign => game.end(game.game().forfeit(color, Ending::Resignation)),
        Action::Exit => game.exit(color),
        Action::Abort => game.close(Closed::Aborted),
        Action::Adjourn if game.is_local() => game.adjourn(game.color()),
        Action::Adjourn => game.adjourn(color),
        Action::Reject => go_back(game, color, 1),
        Action::Takeback(plies) => go_back(game, color, plies),
        Action::Rematch | Action::Resend | Action::Resume => {}
    }
    if let Some(draw) = game.due_draw() {
        game.end(draw);
    }
}

/// Carries out what an offer proposes.
pub fn accept(game: &mut GameState, offer: Offer) {
    match (offer, game.offers().takeback) {
        (Offer::Takeback, Some(takeback)) => game.take_back(takeback.keep),
        (Offer::Takeback, None) => {}
        (Offer::Draw, _) => game.end(Outcome::draw(Ending::Agreement)),
        (Offer::Abort, _) => game.close(Closed::Aborted),
        (Offer::Adjourn, _) => game.adjourn(game.color()),
    }
    game.remove_offer(offer);
}

/// A move declines whatever the other side has offered.
fn make_move(game: &mut GameState, mv: Move) {
    for offer in Offer::ALL {
        game.decline(game.turn(), offer);
    }
    if let Err(why) = game.play(mv) {
        log::debug!("game {}: {mv} was not played: {why}", game.key());
    }
}

fn go_back(game: &mut GameState, color: Color, plies: usize) {
    let keep = game.plies().saturating_sub(plies);
    if game.is_local() {
        game.take_back(keep);
    } else {
        game.ask_takeback(Takeback { asker: color, keep });
    }
}

fn on_turn(game: &GameState, color: Color) -> Result<(), Forbidden> {
    require(game.turn() == color, Forbidden::NotYourTurn)?;
    require(!game.awaits_takeback(color), Forbidden::Unanswered)
}

fn allows_move(game: &GameState, mv: Move) -> Result<(), Forbidden> {
    let position = game.game().position();
    position.after(mv).map_err(Forbidden::Unmovable)?;
    let has_referee = matches!(game.status().referee, Arbiter::Here | Arbiter::Server);
    if has_referee
        && !game.is_local()
        && let Legality::Illegal(why) = position.legality(mv)
    {
        return Err(Forbidden::Illegal(why));
    }
    Ok(())
}

fn allows_claim(game: &GameState, color: Color, draw: Option<Outcome>) -> Result<(), Forbidden> {
    on_turn(game, color)?;
    require(game.status().referee != Arbiter::Nobody && draw.is_some(), Forbidden::NoClaim)
}

fn allows_takeback(game: &GameState, color: Color, plies: usize) -> Result<(), Forbidden> {
    require((1..=game.plies()).contains(&plies), Forbidden::NothingToTakeBack)?;
    if game.is_local() {
        return Ok(());
    }
    let is_reject = plies == 1 && game.turn() == color;
    require(is_reject || game.is_live(), Forbidden::NoGame)?;
    require(game.offers().takeback.is_none(), Forbidden::Unanswered)
}

/// Says whether taking back the last move may undo the game's end.
fn can_reopen(game: &GameState) -> bool {
    game.is_ended_by_board() && (game.is_local() || !game.last_move_is_legal())
}

fn require(condition: bool, otherwise: Forbidden) -> Result<(), Forbidden> {
    if condition { Ok(()) } else { Err(otherwise) }
}
