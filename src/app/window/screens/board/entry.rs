//! This carries out what the user typed or clicked, and asks what is left to ask.

use super::promotion::PromotionScreen;
use crate::{
    app::{
        core::{
            Command, CommandError, GameCommand,
            entry::{self, EntryError, EntryMeaning, Typed},
            premove, wording,
        },
        window::{keymap, message::ScreenError, route::Route, screen::Context, sound::Sound},
    },
    chess::{CastlingSide, Move, Position},
    play::Action,
};

/// Carries out a line. Returns its text if that may be talk, and was not sent.
pub fn enter(typed: Typed, cx: &mut Context) -> Option<String> {
    match entry::interpret(&typed, &cx.core()) {
        Ok(EntryMeaning::Do(Command::Game(GameCommand::Act(action)))) => cx.act(action),
        Ok(EntryMeaning::Do(command)) => match cx.try_command(command) {
            Ok(()) => {}
            Err(CommandError::NoLineForTalk) => {
                cx.complain(ScreenError::NoLineForTalk);
                return Some(typed.text);
            }
            Err(error @ CommandError::NotSent(_)) => {
                cx.complain(error);
                return Some(typed.text);
            }
            Err(error) => cx.complain(error),
        },
        Ok(EntryMeaning::Confirm(action)) => {
            cx.ask(wording::confirmation(action), move |cx| cx.act(action));
        }
        Ok(EntryMeaning::Move(mv)) => play_typed(mv, cx),
        Ok(EntryMeaning::TakeBack) => keymap::take_back(cx),
        Ok(EntryMeaning::Save) => cx.go(Route::Save),
        Err(error @ EntryError::OffTurn(_)) if entry::may_talk(&cx.core()) => {
            cx.complain(ScreenError::EntryOffTurn(error));
        }
        Err(
            error @ (EntryError::MayBeTalk(_)
            | EntryError::GameOver(_)
            | EntryError::Unanswered(_)
            | EntryError::NoGame(_)),
        ) if cx.core().has_line() => {
            cx.complain(ScreenError::EntryMayBeTalk(error));
            return Some(typed.text);
        }
        Err(error) => cx.complain(ScreenError::Entry(error)),
    }
    None
}

/// An illegal move that was typed may be meant, so the user is asked.
fn play_typed(mv: Move, cx: &mut Context) {
    let position = cx.core().games.game().position().clone();
    cx.viewpoint_mut().look_at_latest();
    match entry::objection(mv, &cx.core()) {
        Ok(None) => choose_piece_and_play(mv, position, cx),
        Ok(Some(objection)) => {
            let verb = if cx.core().is_local() { "Play" } else { "Send" };
            cx.sound(Sound::Error);
            cx.ask(&format!("{objection} {verb} anyway?"), move |cx| {
                choose_piece_and_play(mv, position, cx);
            });
        }
        Err(refusal) => cx.complain(CommandError::Refused(refusal)),
    }
}

/// An illegal move that was made with the mouse is a slip, so the piece goes back.
pub fn play_picked(mv: Move, cx: &mut Context) {
    let position = cx.core().games.game().position().clone();
    let mv = castling_onto_rook(mv, &position);
    match entry::objection(mv, &cx.core()) {
        Ok(None) => choose_piece_and_play(mv, position, cx),
        Ok(Some(objection)) => cx.remark(ScreenError::Illegal(objection)),
        Err(refusal) => cx.complain(CommandError::Refused(refusal)),
    }
}

/// A premove that is out of reach is a slip too.
pub fn premove_picked(mv: Move, ahead: &Position, cx: &mut Context) {
    if mv.promotion.is_none() && ahead.is_promotion(mv) && premove::obstacle(mv, ahead).is_none() {
        cx.open(PromotionScreen::new(mv, cx.core().game().position().clone()));
    } else if let Err(error) = cx.try_command(GameCommand::Premove(castling_onto_rook(mv, ahead))) {
        cx.remark(error);
    }
}

fn choose_piece_and_play(mv: Move, position: Position, cx: &mut Context) {
    // The game may have moved on while a dialog was open.
    if *cx.core().games.game().position() != position {
        cx.complain(ScreenError::BoardChanged);
    } else if position.is_promotion(mv) && mv.promotion.is_none() {
        cx.open(PromotionScreen::new(mv, position));
    } else {
        cx.act(Action::Move(mv));
    }
}

/// Dragging the king onto its own rook is how many programs castle.
fn castling_onto_rook(mv: Move, position: &Position) -> Move {
    let castles = Move::castle(position.turn(), CastlingSide::from_king_side(mv.to > mv.from));
    let meant = mv.from == castles.from && position.setup().castling_rights.contains(mv.to);
    if meant && mv.to.rank() == mv.from.rank() { castles } else { mv }
}
