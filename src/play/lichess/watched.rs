//! A watched game is put together from what Lichess gives a spectator.
//!
//! A spectator is sent positions, so each move is found by comparing one with the next.

use std::time::Duration;

use super::{
    messages::{ExportedGame, NamedStatus, Side, TvPlayer, TvPosition},
    names::Name,
    paces,
    reports::{self, Heading, MOST_PLIES, REMOTE},
};
use crate::{
    chess::{ByColor, Color, Game, Position, WrittenMove},
    play::{
        game::{GameKey, Progress, Report},
        lobby::Pace,
    },
};

#[derive(Debug)]
pub struct Watched {
    id: Name,
    report: Report,
    /// A game's stream replays it from the start. This many of its plies have come so far.
    replayed: usize,
}

impl Watched {
    /// Returns the game as Lichess has exported it, for its stream to take further.
    pub fn exported(site: &str, game: &ExportedGame) -> Option<Self> {
        Some(Self { id: game.id.clone(), report: report_of(site, game)?, replayed: 0 })
    }

    /// Returns a game of Lichess TV, which begins at the position that the channel has reached.
    pub fn featured(
        now: Duration,
        site: &str,
        id: Name,
        players: &[TvPlayer],
        fen: &str,
    ) -> Option<Self> {
        Some(Self { report: featured_report(now, site, &id, players, fen)?, id, replayed: 0 })
    }

    pub fn id(&self) -> &Name {
        &self.id
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn is_over(&self) -> bool {
        self.report.progress != Progress::Playing
    }

    pub fn rewind(&mut self) {
        self.replayed = 0;
    }

    pub fn set_status(&mut self, status: &NamedStatus, winner: Option<Side>) {
        reports::set_status(&mut self.report, &status.name, winner);
    }

    /// Puts the exported moves before those that we have seen, and says whether the two meet. They
    /// may not yet, since Lichess holds an export back.
    pub fn take_earlier_moves(&mut self, exported: &Self) -> bool {
        let (mut whole, seen) = (exported.report.clone(), &self.report);
        let start = seen.game.start();
        let is_start = |plies: &usize| {
            let position = whole.game.position_after(*plies);
            // A FEN that lacks its move number reads as the first move.
            position.board() == start.board()
                && [1, position.move_number()].contains(&start.move_number())
        };
        let Some(earlier) = (0..=whole.game.plies().len()).find(is_start) else { return false };
        whole.game.truncate(earlier);
        if !seen.game.moves().all(|mv| whole.game.play(mv).is_ok()) {
            return false;
        }
        // Only the export names the time control, and only the channel has the times.
        let control = whole.clocks.map(|clocks| clocks.control);
        whole.clocks = seen.clocks.map(|mut clocks| {
            clocks.control = control.unwrap_or(clocks.control);
            clocks
        });
        self.replayed = whole.game.plies().len();
        self.report = whole;
        true
    }

    pub fn take_frame(&mut self, now: Duration, frame: &TvPosition) {
        let Ok(position) = Position::from_fen(&frame.fen) else { return };
        self.go_to(position);
        if let (Some(white), Some(black)) = (frame.wc, frame.bc)
            && self.replayed == self.report.game.plies().len()
        {
            reports::set_clocks(&mut self.report, now, ByColor { white, black }.map(seconds));
        }
    }

    /// Only the boards are compared, since a frame may lack the rest of its FEN.
    fn go_to(&mut self, position: Position) {
        let game = &mut self.report.game;
        let is_it = |other: &Position| other.board() == position.board();
        let here = game.position_after(self.replayed);
        if is_it(here) {
            return;
        }
        if self.replayed < game.plies().len() && is_it(game.position_after(self.replayed + 1)) {
            self.replayed += 1;
            return;
        }
        let leads_there = |mv: &_| here.after(*mv).is_ok_and(|after| is_it(&after));
        let mv = here.legal_moves().into_iter().find(leads_there);
        let earlier = (0..=game.plies().len()).rfind(|plies| is_it(game.position_after(*plies)));
        match (mv, earlier) {
            (Some(mv), _) if self.replayed < MOST_PLIES => {
                game.truncate(self.replayed);
                let _ = game.play(mv);
            }
            (_, Some(plies)) => game.truncate(plies),
            // Moves were missed, so the record begins again here.
            _ => *game = Game::new(position),
        }
        self.replayed = game.plies().len();
    }
}

fn seconds(time: u32) -> Duration {
    Duration::from_secs(time.into())
}

fn report_of(site: &str, game: &ExportedGame) -> Option<Report> {
    let pace = match game.clock {
        Some(clock) => paces::clock(seconds(clock.initial), seconds(clock.increment)),
        None => game.days_per_turn.map_or(Pace::Untimed, Pace::DaysPerMove),
    };
    let players = ByColor { white: &game.players.white, black: &game.players.black };
    let heading = Heading { site, id: &game.id, players, rated: game.rated, pace };
    let start = reports::start_position(game.initial_fen.as_deref())?;
    let mut report = heading.report(GameKey::new(&format!("{REMOTE}-{}", game.id)), start);
    for word in game.moves.split_whitespace().take(MOST_PLIES) {
        let rules = report.game.position().rules().ok()?;
        let mv = WrittenMove::parse(word.as_bytes())?.find_legal(rules).ok()?;
        report.game.play(mv.into()).ok()?;
    }
    reports::set_status(&mut report, &game.status, game.winner);
    if report.progress != Progress::Playing {
        // Only the stream has the times.
        report.clocks = None;
    }
    Some(report)
}

/// Lichess TV does not name the time control, so the most time that is left stands for it.
fn featured_report(
    now: Duration,
    site: &str,
    id: &Name,
    players: &[TvPlayer],
    fen: &str,
) -> Option<Report> {
    let find = |color| players.iter().find(|player| player.color.color() == Some(color));
    let both = ByColor { white: find(Color::White)?, black: find(Color::Black)? };
    let left = both.map(|side| seconds(side.seconds.unwrap_or_default()));
    let pace = paces::clock(left.white.max(left.black), Duration::ZERO);
    let heading = Heading { site, id, players: both.map(|side| &side.player), rated: true, pace };
    // The game with its earlier moves is another record, and so has another key.
    let key = GameKey::new(&format!("{REMOTE}-tv-{id}"));
    let mut report = heading.report(key, Position::from_fen(fen).ok()?);
    reports::set_clocks(&mut report, now, left);
    Some(report)
}
