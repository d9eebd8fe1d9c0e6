//! From what the user typed or clicked to a move or a command.

use crate::{
    app::{
        Context, Sound,
        core::computer::ComputerSeat,
        desk::{self, files},
        ui::promotion,
    },
    chess::{self, CastlingSide, Legality, Move, NotationError, Position},
    play::{Action, Refusal},
};

pub fn enter(text: &str, cx: &mut Context) {
    let upper = text.to_ascii_uppercase();
    let action = match upper.split_whitespace().collect::<Vec<_>>()[..] {
        ["REJECT"] => Action::Reject,
        ["DRAW"] => Action::OfferDraw,
        ["CLAIM"] => Action::ClaimDraw,
        ["CLAIM" | "DRAW", _]
            if let Some((_, typed)) = text.split_once(' ')
                && let Ok(mv) =
                    chess::read_typed_move(typed.trim(), cx.desk.table.game().position()) =>
        {
            Action::ClaimDrawWith(mv)
        }
        ["RESIGN"] => Action::Resign,
        ["EXIT"] => Action::Exit,
        ["ADJOURN"] => Action::Adjourn,
        ["RESEND"] => Action::Resend,
        ["TAKEBACK" | "UNDO"] => return desk::take_back(cx),
        ["TAKEBACK" | "UNDO", plies] if let Ok(plies) = plies.parse() => Action::Takeback(plies),
        ["SAVE"] => return files::ask_to_save(false, cx),
        ["HINT"] if ComputerSeat::can_hint(&cx.desk.table) => return desk::ask_for_hint(cx),
        _ if !cx.desk.is_users_turn() => return cx.complain(format!("{}.", Refusal::NotYourTurn)),
        _ => {
            return match chess::read_typed_move(text, cx.desk.table.game().position()) {
                Ok(mv) => play(mv, cx),
                Err(NotationError::NotAMove) => {
                    cx.complain(format!(
                        "\"{text}\" is not a move. Type one like E2E4, or Esc to talk."
                    ));
                }
                Err(error) => {
                    cx.complain(format!("{text}: {error}. Give both squares, like E2E4."))
                }
            };
        }
    };
    desk::act(action, cx);
}

/// Asks what has to be asked, and then makes the move.
pub fn play(mv: Move, cx: &mut Context) {
    cx.desk.review = None;
    let position = cx.desk.table.game().position().clone();
    if let Err(why) = position.after(mv) {
        return cx.complain(format!("{}.", Refusal::Unmovable(why)));
    }
    match position.legality(mv) {
        Legality::Illegal(reason) if !cx.config.classic => {
            let verb = if cx.desk.is_local() { "Play" } else { "Send" };
            let question = format!("{} is illegal: {reason}. {verb} anyway?", position.name_of(mv));
            cx.sound(Sound::Error);
            cx.ask(&question, move |cx| choose_piece_and_play(mv, position, cx));
        }
        _ => choose_piece_and_play(mv, position, cx),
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
pub fn castling_onto_rook(mv: Move, position: &Position) -> Move {
    let castles = Move::castle(position.turn(), CastlingSide::from_king_side(mv.to > mv.from));
    let meant = mv.from == castles.from && position.setup().castling_rights.contains(mv.to);
    if meant && mv.to.rank() == mv.from.rank() { castles } else { mv }
}

pub fn explain_if_no_game(cx: &mut Context) {
    if !cx.desk.in_game() {
        cx.notice("No game is in progress. Start one under Commands, or move pieces under Setup.");
    }
}
