//! This module turns Lichess's description of a game into ours.

use std::time::Duration;

use shakmaty::uci::UciMove;

use super::{
    messages::{PlayerInfo, Side, plain},
    names::Name,
    notice::ServerEnding,
};
use crate::{
    chess::{ByColor, Ending, Game, Outcome, Position},
    play::{
        game::{Clocks, Details, GameKey, Offers, Progress, Report},
        lobby::Pace,
    },
};

/// This is the name of this remote, in saves too.
pub const REMOTE: &str = "lichess";
/// Lichess ends a game at 600 plies.
pub const MOST_PLIES: usize = 1200;

/// A heading says who plays a game, and under what terms.
pub struct Heading<'a> {
    pub site: &'a str,
    pub id: &'a Name,
    pub players: ByColor<&'a PlayerInfo>,
    pub rated: bool,
    pub pace: Pace,
}

impl Heading<'_> {
    /// Returns the report of a watched game that has only just begun.
    pub fn report(&self, key: GameKey, start: Position) -> Report {
        let mut details = Details::of_remote(REMOTE);
        details.ratings = self.players.map(|player| player.rating);
        details.rated = self.rated;
        details.tags.insert("Site".to_owned(), format!("{}/{}", self.site, self.id));
        if let Pace::DaysPerMove(days) = self.pace {
            details.days_per_move = Some(days);
        }
        Report {
            key,
            game: Game::new(start),
            names: self.players.map(name_of),
            color: None,
            clocks: self.pace.clock().map(Clocks::new),
            offers: Offers::default(),
            progress: Progress::Playing,
            details,
        }
    }
}

fn name_of(player: &PlayerInfo) -> String {
    let name = player.name.as_ref().or(player.user.as_ref().map(|user| &user.name));
    match (name, player.ai_level) {
        (Some(name), _) => plain(name),
        // These are the names that Lichess uses elsewhere.
        (None, Some(level)) => format!("Stockfish level {level}"),
        (None, None) => "Anonymous".to_owned(),
    }
}

pub fn start_position(fen: Option<&str>) -> Option<Position> {
    match fen {
        None | Some("startpos") => Some(Position::default()),
        Some(fen) => Position::from_fen(fen).ok(),
    }
}

/// Returns the game that these moves make. Castling may be the king's own move, or its move onto
/// the rook.
pub fn replay(known: &Game, moves: &str) -> Option<Game> {
    let mut game = known.clone();
    let mut plies = 0;
    for word in moves.split_whitespace().take(MOST_PLIES) {
        let before = game.position_after(plies);
        let mv = word.parse::<UciMove>().ok()?.to_move(before.rules().ok()?).ok()?.into();
        // Naming a move is the costly part, so the moves that we know are kept.
        if game.plies().get(plies).is_none_or(|ply| ply.mv != mv) {
            game.truncate(plies);
            game.play(mv).ok()?;
        }
        plies += 1;
    }
    game.truncate(plies);
    Some(game)
}

/// Lichess starts the clocks when both sides have moved.
pub fn set_clocks(report: &mut Report, now: Duration, left: ByColor<Duration>) {
    let position = report.game.position();
    let is_joined_late = report.color.is_none() && position.move_number() > 1;
    let has_begun = report.game.plies().len() >= 2 || is_joined_late;
    let running = (has_begun && report.progress == Progress::Playing).then_some(position.turn());
    report.clocks = report.clocks.map(|old| Clocks::reading(now, old.control, left, running));
}

/// Every status but the first two ends the game.
pub fn set_status(report: &mut Report, status: &str, winner: Option<Side>) {
    let winner = winner.and_then(Side::color);
    let over = |ending| Progress::Over(Outcome { winner, ending });
    let decided = over(Ending::Adjudication);
    let decided_or_void = if winner.is_some() { decided } else { Progress::Aborted };
    let (progress, verdict) = match status {
        "created" | "started" => (Progress::Playing, None),
        "aborted" => (Progress::Aborted, None),
        "mate" => (over(Ending::Checkmate), None),
        "resign" => (over(Ending::Resignation), None),
        "stalemate" => (over(Ending::Stalemate), None),
        "outoftime" => (over(Ending::Time), None),
        "insufficientMaterialClaim" => (over(Ending::DeadMaterial), None),
        "draw" => {
            let by_rule = report.game.position().outcome().or(report.game.claimable_draw());
            (over(by_rule.map_or(Ending::Agreement, |draw| draw.ending)), None)
        }
        "timeout" => (decided, Some(ServerEnding::Left)),
        "noStart" => (decided_or_void, Some(ServerEnding::NeverMoved)),
        "cheat" => (decided_or_void, Some(ServerEnding::Cheating)),
        other => (decided_or_void, Some(ServerEnding::Other(plain(other)))),
    };
    report.progress = progress;
    report.details.reason = verdict.map(|verdict| verdict.to_string());
}
