//! A person who plays at random, and uses everything that the program offers.

use std::time::Duration;

use cchess::internals::{
    chess::{Game, Move, Square},
    play::{Action, Games, Phase, QuestionKind, Topic},
};
use fastrand::Rng;

use super::{judge::Judge, wire::IDS};

pub struct Player {
    /// They resign when the game is this long.
    pub patience: usize,
}

impl Player {
    /// Does one thing, or nothing. `offered` says that the other player has offered a game.
    pub fn take_a_look(
        &self,
        now: Duration,
        table: &mut Games,
        offered: bool,
        judge: &mut Judge,
        rng: &mut Rng,
    ) {
        if let Some(question) = table.question() {
            let yes = match question.kind {
                QuestionKind::Game => offered,
                QuestionKind::Resume => true,
                QuestionKind::Takeback => rng.bool(),
                QuestionKind::Draw => rng.u8(..8) == 0,
                // Noise in the ID of an offer makes its true sender look like a stranger.
                QuestionKind::NewId => {
                    matches!(&question.topic, Topic::NewId { new, .. } if IDS.contains(&new.as_str()))
                }
                // They wait for a START that can be read.
                QuestionKind::Unreadable | QuestionKind::PlayWhite => return,
                _ => false,
            };
            if yes && question.kind == QuestionKind::Takeback {
                judge.note_takeback();
            }
            return table.answer(now, yes);
        }
        let Some(action) = self.choose(table, rng) else { return };
        match (table.act(now, table.color(), action), action) {
            (Ok(()), Action::Move(_) | Action::ClaimDrawWith(_)) => {
                judge.note_played(table.game(), table.game().plies().len() - 1)
            }
            (Ok(()), Action::Reject | Action::Takeback(_)) => judge.note_takeback(),
            _ => {}
        }
    }

    fn choose(&self, table: &Games, rng: &mut Rng) -> Option<Action> {
        let (game, checked) = (table.game(), table.delivered().is_some());
        if table.phase() == Phase::Idle {
            return Some(Action::Resume);
        }
        Some(match rng.u16(..400) {
            0..4 if checked => Action::Takeback(rng.usize(1..5)),
            4..8 if checked => Action::Reject,
            8..12 if checked => Action::OfferDraw,
            12 if checked => Action::Adjourn,
            101..140 if let Some(mv) = claiming_move(game) => Action::ClaimDrawWith(mv),
            13 if checked => Action::Resend,
            14..100 if checked && game.plies().len() > self.patience => Action::Resign,
            _ if table.phase() != Phase::OurTurn => return None,
            100 => Action::Move(any_move(game, rng)?),
            _ => Action::Move(
                rng.choice(game.position().legal_moves()).or_else(|| any_move(game, rng))?,
            ),
        })
    }
}

fn claiming_move(game: &Game) -> Option<Move> {
    let mut moves = game.position().legal_moves().into_iter();
    moves.find(|mv| game.claimable_draw_with(*mv).is_some())
}

/// Most likely an illegal one.
fn any_move(game: &Game, rng: &mut Rng) -> Option<Move> {
    let own = game.position().board().by_color(game.position().turn());
    Some(Move::new(rng.choice(own)?, rng.choice(Square::ALL)?))
}

/// The initial position, or now and then a game that is being restarted.
pub fn opening(rng: &mut Rng) -> Game {
    let mut game = Game::default();
    for _ in 0..if rng.u8(..8) == 0 { rng.u8(..30) } else { 0 } {
        let Some(mv) = rng.choice(game.position().legal_moves()) else { break };
        game.play(mv).expect("it is legal");
    }
    game
}
