//! The search for a position in 100,000 games, beside pgn-extract: `cargo bench --bench search`.
//! It needs Debian's `pgn-extract`.

#[path = "../tests/formats/random.rs"]
mod random;

use std::{
    collections::BTreeSet,
    fs,
    process::{Command, ExitCode},
    sync::Arc,
    time::Instant,
};

use cchess::internals::{
    app::core::library::{GameFilter, GameTable, Indexer},
    chess::Position,
    host::disk::RealDisk,
    pc::disk::Disk,
};

const GAMES: u64 = 100_000;
const TARGET_SECONDS: f64 = 2.0;
const AFTER_E4_E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
/// With no pawn at home and few pieces, this rules out no game early.
const BARE_KINGS: &str = "8/8/4k3/8/8/3K4/8/8 w - - 0 1";

/// Returns the games that reach the position.
fn search(table: &mut GameTable, position: Position) -> BTreeSet<usize> {
    table.search(GameFilter { position: Some(position), ..GameFilter::default() });
    while table.is_searching() {
        table.advance();
    }
    table.rows().iter().map(|row| row.game).collect()
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    // From 40 to 120 half moves, which averages what master games do.
    let games: Vec<_> =
        (0..GAMES).map(|seed| random::game(seed, 40 + seed as usize % 81)).collect();
    fs::write(&path, games.iter().map(|game| &*game.pgn).collect::<String>()).unwrap();

    let began = Instant::now();
    let mut indexer = Indexer::new(&path, &(Arc::new(RealDisk) as Arc<dyn Disk>)).unwrap();
    let mut table = GameTable::new(Vec::new());
    while !indexer.is_done() {
        table.extend(indexer.next_batch());
    }
    println!(
        "{} games are listed in {:.2} s",
        table.entries().len(),
        began.elapsed().as_secs_f64()
    );

    let mut holds = true;
    let late = &*games[games.len() - 1].final_fen;
    for (name, fen) in [("opening", AFTER_E4_E5), ("middle game", late), ("bare kings", BARE_KINGS)]
    {
        let position = Position::from_fen(fen).unwrap();
        let began = Instant::now();
        let mut found = search(&mut table, position.clone());
        let (seconds, count) = (began.elapsed().as_secs_f64(), found.len());
        // pgn-extract does not mind whose move it is.
        found.extend(search(&mut table, position.passed()));

        let criteria = folder.path().join("criteria");
        fs::write(&criteria, format!("FEN \"{fen}\"\n")).unwrap();
        let began = Instant::now();
        let mut peer = Command::new("/usr/games/pgn-extract");
        let output = peer.args(["--quiet", "-t"]).args([&criteria, &path]).output().unwrap();
        let ratio = began.elapsed().as_secs_f64() / seconds;
        assert_eq!(
            String::from_utf8_lossy(&output.stdout).matches("[Event ").count(),
            found.len(),
            "{name}"
        );
        holds &= seconds < TARGET_SECONDS;
        println!(
            "{name:12} {count:4} found in {seconds:.2} s, {ratio:.0}x the speed of pgn-extract"
        );
    }
    println!("{}: each search under {TARGET_SECONDS} s", if holds { "ok" } else { "MISSED" });
    ExitCode::from(u8::from(!holds))
}
