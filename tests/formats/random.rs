//! Seeded random games, named by shakmaty so that they do not depend on our own writer.

use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, san::SanPlus};

pub struct RandomGame {
    pub pgn: String,
    pub final_fen: String,
}

/// A legal game of up to `plies` half moves, with tags as a database has them.
pub fn game(seed: u64, plies: usize) -> RandomGame {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut chess = Chess::default();
    let mut moves = String::new();
    for ply in 0..plies {
        let Some(mv) = dice.choice(chess.legal_moves()) else { break };
        if ply % 2 == 0 {
            moves += &format!("{}. ", ply / 2 + 1);
        }
        moves += &SanPlus::from_move_and_play_unchecked(&mut chess, mv).to_string();
        moves.push(if ply % 12 == 11 { '\n' } else { ' ' });
    }
    let result = match chess.outcome().known() {
        Some(outcome) => outcome.as_str(),
        None => ["1-0", "0-1", "1/2-1/2", "*"][dice.usize(..4)],
    };
    let (white, black) = (dice.u32(1000..2800), dice.u32(1000..2800));
    let pgn = format!(
        "[Event \"Open {seed}\"]\n[Site \"Town\"]\n[Date \"1987.12.01\"]\n[Round \"{}\"]\n\
         [White \"Player, {white}\"]\n[Black \"Player, {black}\"]\n[Result \"{result}\"]\n\
         [WhiteElo \"{white}\"]\n[BlackElo \"{black}\"]\n[ECO \"A00\"]\n\n{moves}{result}\n\n",
        seed % 9 + 1
    );
    RandomGame { pgn, final_fen: Fen::from_position(&chess, EnPassantMode::Legal).to_string() }
}
