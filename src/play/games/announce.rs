//! This module tells the players at this machine what has happened in the shown game.

use crate::{
    chess::Legality,
    play::{
        event::{Cue, PlayNotice},
        game::{Arbiter, Change, GameState, Offer, Seat},
        output::Outputs,
    },
};

pub(super) fn announce(change: &Change, game: &GameState, out: &mut Outputs) {
    let (seats, name_of) = (game.seats(), |color| String::clone(&game.names()[color]));
    let reason = game.details().reason.clone();
    match change.clone() {
        Change::Moved { color, name, legality: Legality::Illegal(why), .. }
            if seats[color] == Seat::Line && game.status().referee == Arbiter::Players =>
        {
            out.warn(PlayNotice::IllegalMove { name, why });
        }
        Change::Moved { color, .. } if seats[color] != Seat::Person => cue_turn(game, out),
        Change::TakenBack { first, plies } => out.notice(PlayNotice::TakenBack { first, plies }),
        Change::Offered(..) | Change::Declined(..) if game.is_watched() || game.is_over() => {}
        Change::Offered(color, _) if seats[color] == Seat::Line => out.cue(Cue::Question),
        Change::Offered(color, offer) => {
            out.notice(PlayNotice::WeOffered { to: name_of(!color), offer })
        }
        Change::Declined(color, offer) if seats[color] != Seat::Person => {
            out.notice(PlayNotice::Declined { by: name_of(color), offer });
            if offer == Offer::Takeback {
                cue_turn(game, out);
            }
        }
        Change::Adjourned(color) if color == game.color() => out.notice(PlayNotice::Adjourned),
        Change::Adjourned(color) if game.is_live() => {
            out.notice(PlayNotice::TheyAdjourned(name_of(color)));
        }
        Change::TimeLow(color) if seats[color] == Seat::Person => out.cue(Cue::ClockWarning),
        Change::Exited(color) => end(PlayNotice::Exited(name_of(color)), out),
        Change::Aborted => end(PlayNotice::Aborted { reason }, out),
        Change::Ended(outcome) => end(PlayNotice::Ended { outcome, reason }, out),
        Change::Moved { .. }
        | Change::Declined(..)
        | Change::Adjourned(_)
        | Change::TimeLow(_)
        | Change::FlagFell(_) => {}
    }
}

fn cue_turn(game: &GameState, out: &mut Outputs) {
    if game.is_persons_turn() {
        out.cue(Cue::OurTurn);
    }
}

fn end(notice: PlayNotice, out: &mut Outputs) {
    out.notice(notice);
    out.cue(Cue::GameEnd);
}
