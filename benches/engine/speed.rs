//! Nodes a second beside Stockfish's: one thread each, in turns on the same positions.

use std::time::Instant;

use cchess::internals::chess::{Game, Position};

use crate::{
    players::{Player, Uci},
    referee::pairings,
};

const LATER_POSITIONS: [&str; 4] = [
    "r2q1rk1/1b2bppp/p1np1n2/1p2p3/3PP3/1B3N1P/PP1N1PP1/R1BQR1K1 w - - 0 14",
    "2rr2k1/pb2qpp1/1p2pn1p/8/2PP4/3B1N2/P3QPPP/2RR2K1 b - - 0 19",
    "3r2k1/p4pp1/1p2b2p/4P3/2p2P2/2N4P/PP4P1/4R1K1 w - - 0 27",
    "8/5pk1/R5p1/7p/P6P/r5P1/5PK1/8 b - - 0 41",
];

pub fn compare() -> Result<(), String> {
    let later = LATER_POSITIONS.iter().flat_map(|fen| Position::from_fen(fen)).map(Game::new);
    let games = pairings(8).step_by(2).map(|(game, _)| game).chain(later);
    let mut engines = [Uci::ours()?, Uci::stockfish(None)?].map(|engine| (engine, 0.0, 0.0));
    for game in games {
        for (engine, nodes, seconds) in &mut engines {
            engine.new_game()?;
            let began = Instant::now();
            let (infos, _) = engine.go(&game, "movetime 1000")?;
            *seconds += began.elapsed().as_secs_f64();
            *nodes +=
                infos.iter().rev().find_map(|line| read_nodes(line)).ok_or("no count of nodes")?;
        }
    }
    let [ours, theirs] = engines.map(|(engine, nodes, seconds)| {
        println!("{}: {:.2} million nodes a second", engine.name(), nodes / seconds / 1e6);
        nodes / seconds
    });
    println!("Ratio: {:.2}", ours / theirs);
    Ok(())
}

fn read_nodes(line: &str) -> Option<f64> {
    line.split(' ').skip_while(|word| *word != "nodes").nth(1)?.parse().ok()
}
