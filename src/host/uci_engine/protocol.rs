//! The lines that go to an engine and come from it.

use crate::{
    chess::{Game, Legality, Position},
    engine::Score,
};

/// Describes the game from after its last illegal move, which the engine would not understand.
pub fn position_command(game: &Game) -> String {
    let last_illegal = game.plies().iter().rposition(|ply| ply.legality != Legality::Legal);
    let first = last_illegal.map_or(0, |index| index + 1);
    let mut command = match game.position_after(first) {
        start if *start == Position::default() => "position startpos".to_owned(),
        start => format!("position fen {start}"),
    };
    if first < game.plies().len() {
        command.push_str(" moves");
    }
    for mv in game.moves().skip(first) {
        command.push_str(&format!(" {mv}"));
    }
    command
}

/// Returns the score in an `info` line.
pub(super) fn read_score(line: &str) -> Option<Score> {
    let words: Vec<_> = line.split_whitespace().take_while(|word| *word != "string").collect();
    if words.first() != Some(&"info") {
        return None;
    }
    words.windows(3).find_map(|field| match field {
        ["score", "cp", value] => value.parse().ok().map(Score::Centipawns),
        ["score", "mate", moves] => moves.parse().ok().map(Score::MateIn),
        _ => None,
    })
}

/// Returns the text of a line that is meant for a person: an `info string`, or anything that is
/// not UCI.
pub(super) fn read_remark(line: &str) -> Option<&str> {
    match line.split_whitespace().next()? {
        "info" => line.strip_prefix("info string "),
        "id" | "option" | "uciok" | "readyok" | "bestmove" => None,
        _ => Some(line),
    }
}
