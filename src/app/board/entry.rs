//! Turns what the user typed or clicked into a move, a command, an answer or talk.

use super::prompt::{Addressee, Typed};
use crate::{
    app::{
        Context, LinkState, Sound,
        core::{
            computer::ComputerSeat,
            words::{self, Meaning, Word},
        },
        desk::{self, files},
        ui::promotion,
    },
    chess::{CastlingSide, Legality, Move, NotationError, Position},
    play::{Action, Refusal},
};

/// Carries out a line. Returns its text if that may be talk, and was not sent.
pub fn enter(Typed { text, addressee, question }: Typed, cx: &mut Context) -> Option<String> {
    if addressee == Addressee::Opponent {
        return say(text, cx);
    }
    let open_question = cx.desk.question().map(|question| question.to_string());
    let may_answer = question.is_some() && question == open_question;
    let may_talk = !cx.desk.is_local() && !cx.config.classic;
    let line = text.trim();
    match words::meaning(line, cx.desk.table.game().position()) {
        Meaning::Word(word @ (Word::Yes | Word::No)) if may_answer => {
            desk::answer(word == Word::Yes, cx);
        }
        Meaning::Word(word) if !matches!(word, Word::Yes | Word::No) => obey(word, addressee, cx),
        Meaning::Move(_) | Meaning::ClaimWith(_) | Meaning::FailedMove(_)
            if !cx.desk.is_users_turn() =>
        {
            let advice = if may_talk { " To say it, press Esc first." } else { "" };
            cx.complain(format!("{}, so {line} was not played.{advice}", Refusal::NotYourTurn));
        }
        Meaning::ClaimWith(mv) => desk::act(Action::ClaimDrawWith(mv), cx),
        Meaning::Move(mv) => play_typed(mv, cx),
        Meaning::FailedMove(NotationError::NotAMove) => {
            cx.complain(format!("\"{line}\" is not a move. Type one like E2E4."));
        }
        Meaning::FailedMove(error) => {
            cx.complain(format!("{line}: {error}. Give both squares, like E2E4."));
        }
        Meaning::Sentence if may_talk => return say(text, cx),
        _ if addressee == Addressee::Either => return say(text, cx),
        _ if !cx.config.classic && cx.connection.state() != LinkState::Closed => {
            cx.complain(format!(
                "\"{line}\" is not a move like E2E4. Esc and Enter send it as talk."
            ));
            return Some(text);
        }
        _ => cx.complain(format!("\"{line}\" is not a move. Type one like E2E4.")),
    }
    None
}

/// Returns the text if it could not be sent.
fn say(text: String, cx: &mut Context) -> Option<String> {
    desk::say(&text, cx);
    (cx.connection.state() == LinkState::Closed).then_some(text)
}

fn obey(word: Word, addressee: Addressee, cx: &mut Context) {
    // Off turn the word may have been meant for the opponent, so it ends no game unasked.
    let asks_first = addressee == Addressee::Either;
    let action = match word {
        Word::Resign if asks_first => return desk::ask_to_resign(cx),
        Word::Exit if asks_first => {
            return cx.ask("End the game without a result?", |cx| desk::act(Action::Exit, cx));
        }
        Word::Save => return files::ask_to_save(false, cx),
        Word::Hint if ComputerSeat::can_hint(&cx.desk.table) => return desk::ask_for_hint(cx),
        Word::Hint => {
            return cx.complain("Hints are given on your turn, in a game on this machine.");
        }
        Word::Yes | Word::No => return,
        Word::Draw => Action::OfferDraw,
        Word::Claim => Action::ClaimDraw,
        Word::Reject => Action::Reject,
        Word::Takeback(None) => return desk::take_back(cx),
        Word::Takeback(Some(plies)) => Action::Takeback(plies),
        Word::Resend => Action::Resend,
        Word::Resign => Action::Resign,
        Word::Exit => Action::Exit,
        Word::Adjourn => Action::Adjourn,
    };
    desk::act(action, cx);
}

/// An illegal move that was typed may be meant, so the user is asked.
fn play_typed(mv: Move, cx: &mut Context) {
    let position = cx.desk.table.game().position().clone();
    cx.desk.review = None;
    if let Err(why) = position.after(mv) {
        return cx.complain(format!("{}.", Refusal::Unmovable(why)));
    }
    let Some(objection) = objection(mv, &position, cx.config.classic) else {
        return choose_piece_and_play(mv, position, cx);
    };
    let verb = if cx.desk.is_local() { "Play" } else { "Send" };
    cx.sound(Sound::Error);
    cx.ask(&format!("{objection} {verb} anyway?"), move |cx| {
        choose_piece_and_play(mv, position, cx)
    });
}

/// An illegal move that was made with the mouse is a slip, so the piece goes back.
pub fn play_picked(mv: Move, cx: &mut Context) {
    let position = cx.desk.table.game().position().clone();
    let mv = castling_onto_rook(mv, &position);
    if let Err(why) = position.after(mv) {
        return cx.complain(format!("{}.", Refusal::Unmovable(why)));
    }
    match objection(mv, &position, cx.config.classic) {
        Some(objection) => cx.notice(&objection),
        None => choose_piece_and_play(mv, position, cx),
    }
}

fn objection(mv: Move, position: &Position, classic: bool) -> Option<String> {
    match position.legality(mv) {
        Legality::Illegal(reason) if !classic => {
            Some(format!("{} is illegal: {reason}.", position.name_of(mv)))
        }
        _ => None,
    }
}

fn choose_piece_and_play(mv: Move, position: Position, cx: &mut Context) {
    if !position.is_promotion(mv) || mv.promotion.is_some() {
        return play_if_still(mv, &position, cx);
    }
    cx.show(promotion::dialog(), move |answer, _, cx| {
        play_if_still(Move { promotion: promotion::chosen(answer), ..mv }, &position, cx);
        Ok(())
    });
}

/// The game may have moved on while a dialog was open.
fn play_if_still(mv: Move, meant_for: &Position, cx: &mut Context) {
    if cx.desk.table.game().position() == meant_for {
        desk::act(Action::Move(mv), cx);
    } else {
        cx.complain("The board has changed, so the move was not made.");
    }
}

/// Dragging the king onto its own rook is how many programs castle.
fn castling_onto_rook(mv: Move, position: &Position) -> Move {
    let castles = Move::castle(position.turn(), CastlingSide::from_king_side(mv.to > mv.from));
    let meant = mv.from == castles.from && position.setup().castling_rights.contains(mv.to);
    if meant && mv.to.rank() == mv.from.rank() { castles } else { mv }
}
