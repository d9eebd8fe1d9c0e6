use fastrand::Rng;
use shakmaty::Bitboard;

use super::{
    Clues, KriegspielComputer, KriegspielLevel, army::Army, belief::Belief, clues::Clue, lone_king,
    open_tries,
};
use crate::{
    chess::{Color, Ending, Position},
    kriegspiel::{Act, Referee, RefereedGame, Rules, Ruling},
};

#[test]
fn the_enemy_king_is_always_on_a_square_where_it_can_be() {
    for seed in 0..10 {
        let mut rng = Rng::with_seed(seed);
        let mut computer = KriegspielComputer::new(KriegspielLevel::new(1).unwrap(), seed);
        let (mut game, mut position) =
            (RefereedGame::new(Rules::ALL[seed as usize % 2]), Position::default());
        while game.outcome().is_none() && game.plies() < 300 {
            let (side, clues) = (game.turn(), Clues::of(&game.view(Color::White)).unwrap());
            let king = position.board().king_of(Color::Black).unwrap();
            assert!(computer.catch_up(&clues).king_squares().contains(king), "{}", position.fen());
            let act = computer.next_act(&clues, &|| false);
            game.act(act.unwrap_or_else(|| Act::Try(rng.choice(position.legal_moves()).unwrap())))
                .unwrap();
            if game.turn() != side {
                position = position.after(game.view(side).moves().next_back().unwrap()).unwrap();
            }
        }
    }
}

/// Returns how many moves White takes to mate a king that could be anywhere. The king sees the
/// board: it takes what it can, and otherwise keeps to the middle.
fn moves_to_mate(fen: &str, seed: u64) -> Option<usize> {
    let mut position = Position::from_fen(fen).unwrap();
    let mut referee = Referee::at(position.clone());
    let army = Army::of(Color::White, position.board());
    let anywhere = !(army.attacks() | army.occupied());
    let (mut belief, mut rng) = (Belief::of_lone_king(army, anywhere), Rng::with_seed(seed));
    while position.move_number() <= 150 {
        let is_ours = position.turn() == Color::White;
        let mv = if is_ours {
            let tries = open_tries(&belief);
            let values =
                lone_king::values(&belief, &tries, KriegspielLevel::TOP.strength().depth, &|| {
                    false
                });
            tries.into_iter().zip(values).max_by(|a, b| a.1.total_cmp(&b.1))?.0
        } else {
            let mut moves = position.legal_moves();
            rng.shuffle(&mut moves);
            let is_empty = |square| position.board().piece_at(square).is_none();
            moves.into_iter().min_by_key(|mv| {
                (is_empty(mv.to), Bitboard(0xff81_8181_8181_81ff).contains(mv.to))
            })?
        };
        let Ruling::Moved(call) = referee.try_move(mv) else {
            belief.learn(&Clue::Refused(mv));
            continue;
        };
        if let Some(outcome) = call.end {
            return (outcome.ending == Ending::Checkmate)
                .then_some(position.move_number() as usize);
        }
        position = position.after(mv).unwrap();
        belief.learn(&if is_ours { Clue::WeMoved(mv, call) } else { Clue::TheyMoved(call) });
    }
    None
}

#[test]
fn a_lone_king_that_runs_is_mated() {
    for white in ["8/3QK3", "8/3RK3", "8/3RKR2", "4PP2/4K3", "8/2B1KB2"] {
        let fen = format!("8/8/2k5/8/8/8/{white} w - - 0 1");
        assert!(moves_to_mate(&fen, 1).is_some(), "{fen}");
    }
}
