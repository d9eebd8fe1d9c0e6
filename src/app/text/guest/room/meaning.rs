//! In a room most of what a guest says is talk. This module picks out what is meant for the game.

use super::listener::{Aim, Remark};
use crate::{
    app::{
        core::words::Word,
        text::vocabulary::{self, Query, TextCommand},
    },
    play::{GameState, Offer},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Talk,
    Help,
    /// It asks for a game.
    Play,
    /// It asks about the game, and nobody else needs the answer.
    Query(Query),
    /// It may be a move, or a word such as `draw`.
    Prompt,
}

/// `game` is the speaker's game, and `is_invited` says that they have yet to answer an invitation.
pub fn purpose(
    remark: &Remark,
    our_id: &str,
    game: Option<&GameState>,
    is_invited: bool,
) -> Purpose {
    let is_for_us = remark.aim != Aim::AtTheRoom;
    let is_playing = game.is_some_and(|game| !game.is_over());
    match vocabulary::read(&remark.text) {
        // "e5?" doubts a move, and does not make it.
        TextCommand::Prompt(text) if text.ends_with('?') => Purpose::Talk,
        TextCommand::Help if is_for_us || remark.text != "?" => Purpose::Help,
        TextCommand::Query(query) => Purpose::Query(query),
        TextCommand::Rematch => Purpose::Play,
        TextCommand::Play(whom) if whom.is_empty() || whom.eq_ignore_ascii_case(our_id) => {
            Purpose::Play
        }
        TextCommand::Prompt(text) if matches!(Word::read(&text), Some(Word::Yes | Word::No)) => {
            let is_asked = is_invited || game.is_some_and(has_offer_for_guest);
            if is_asked { Purpose::Prompt } else { Purpose::Talk }
        }
        TextCommand::Prompt(_) | TextCommand::Abort | TextCommand::Quit
            if is_playing || is_for_us =>
        {
            Purpose::Prompt
        }
        _ => Purpose::Talk,
    }
}

fn has_offer_for_guest(game: &GameState) -> bool {
    Offer::ALL.into_iter().any(|offer| game.offers().offerer(offer) == Some(game.color()))
}
