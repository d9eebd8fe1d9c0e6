//! These lines go to an engine and come from it.

use std::time::Duration;

use shakmaty::{CastlingMode, Chess, Position as _};

use crate::{
    chess::{Game, Legality, Move, Position},
    engine::Score,
};

/// Describes the game from after the last move that an engine might not understand: an illegal
/// one, or one that was made while there was a castling right of Chess960.
pub fn position_command(game: &Game) -> String {
    if game.position().is_chess960() {
        return format!("position fen {}", game.position().shredder_fen());
    }
    let is_unusual = |index: &usize| {
        game.plies()[*index].legality != Legality::Legal
            || game.position_after(*index).is_chess960()
    };
    let first = (0..game.plies().len()).rfind(is_unusual).map_or(0, |index| index + 1);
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

/// Asks for a search of a fixed time, among those of `search_moves` that are legal, if any is.
pub(super) fn go_command(position: &Position, time: Duration, search_moves: &[Move]) -> String {
    let mode = CastlingMode::from_chess960(position.is_chess960());
    let legal = search_moves.iter().filter_map(|mv| position.legal_move(*mv));
    let legal: Vec<String> = legal.map(|mv| mv.to_uci(mode).to_string()).collect();
    let mut command = format!("go movetime {}", time.as_millis().max(1));
    if !legal.is_empty() {
        command.push_str(&format!(" searchmoves {}", legal.join(" ")));
    }
    command
}

/// Finds the legal move that an engine means. In Chess960 it castles onto the rook's square.
pub(super) fn find_legal(chess: &Chess, mv: Move) -> Option<shakmaty::Move> {
    chess.legal_moves().into_iter().find(|legal| {
        let onto_rook = legal.is_castle() && legal.from() == Some(mv.from) && legal.to() == mv.to;
        onto_rook || Move::from(*legal) == mv
    })
}

/// This is an `info` line that gives a score.
pub(super) struct Info {
    pub depth: u8,
    /// The best line is number 1.
    pub multi_pv: usize,
    pub score: Score,
    /// The search was cut short, and the true score lies beyond this one.
    pub is_bound: bool,
    /// The moves may be illegal.
    pub pv: Vec<Move>,
}

impl Info {
    pub fn read(line: &str) -> Option<Self> {
        // All that follows `string` is prose.
        let words: Vec<_> = line.split_whitespace().take_while(|word| *word != "string").collect();
        if words.first() != Some(&"info") {
            return None;
        }
        let after = |key: &str| match words.iter().position(|word| *word == key) {
            Some(index) => &words[index + 1..],
            None => &[],
        };
        let number = |key: &str| after(key).first()?.parse::<usize>().ok();
        let score = match after("score") {
            ["cp", value, ..] => Score::Centipawns(value.parse().ok()?),
            ["mate", moves, ..] => Score::MateIn(moves.parse().ok()?),
            _ => return None,
        };
        Some(Self {
            depth: number("depth").unwrap_or(0).try_into().unwrap_or(u8::MAX),
            multi_pv: number("multipv").unwrap_or(1),
            score,
            is_bound: words.contains(&"lowerbound") || words.contains(&"upperbound"),
            pv: after("pv").iter().map_while(|word| word.parse().ok()).collect(),
        })
    }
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
