//! A game that the server tells us of is put together from its boards.

use std::time::Duration;

use super::{
    listing,
    style12::{Style12, ply_of},
};
use crate::{
    chess::{ByColor, Game, Move, Position, WrittenMove},
    play::game::{Clocks, GameKey, Offer, Progress, Report, Takeback},
};

/// Lasker ends no game on time by itself. We claim it, and again this often until it agrees.
const FLAG_AGAIN: Duration = Duration::from_secs(1);
const SHORT_TIME: Duration = Duration::from_secs(90);

/// The server has yet to confirm this move of ours.
#[derive(Clone, Copy, Debug)]
struct SentMove {
    mv: Move,
    at: Duration,
}

#[derive(Debug)]
pub struct ServerGame {
    number: u32,
    confirmed: Report,
    sent: Option<SentMove>,
    /// These are the server's numbers for the opponent's offers.
    offer_numbers: Vec<(Offer, u32)>,
    flag_not_before: Duration,
}

impl ServerGame {
    pub fn new(number: u32, report: Report) -> Self {
        Self {
            number,
            confirmed: report,
            sent: None,
            offer_numbers: Vec::new(),
            flag_not_before: Duration::ZERO,
        }
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn confirmed(&self) -> &Report {
        &self.confirmed
    }

    pub fn is(&self, number: u32, names: &ByColor<String>) -> bool {
        self.number == number && self.confirmed.names == *names
    }

    pub fn has_sent_move(&self) -> bool {
        self.sent.is_some()
    }

    /// Says whether a move may come at any moment, or time is so short that one soon will.
    pub fn needs_free_line(&self) -> bool {
        let Report { game, color, clocks, .. } = &self.confirmed;
        let is_our_turn = self.sent.is_none() && *color == Some(game.position().turn());
        !is_our_turn || clocks.is_some_and(|it| it.left.iter().any(|left| *left < SHORT_TIME))
    }

    /// Returns the game as the user should see it, with our move already made.
    pub fn report(&self) -> Report {
        let mut report = self.confirmed.clone();
        if let Some(SentMove { mv, .. }) = self.sent
            && report.game.play(mv).is_ok()
        {
            report.clocks = self.clocks();
        }
        report
    }

    /// Takes a board, and says whether the moves that we know lead to it. It may show the next
    /// move or two, the same position again, or an earlier one after a takeback.
    pub fn follow(&mut self, board: &Style12, now: Duration) -> bool {
        let game = &mut self.confirmed.game;
        let Some(ply) = ply_of(&board.position).checked_sub(ply_of(game.start())) else {
            return false;
        };
        let known = game.plies().len();
        if ply <= known && looks_like(game.position_after(ply), &board.position) {
            game.truncate(ply);
        } else if ply == known + 1
            && let Some(mv) = board.last_move.as_ref().and_then(|name| find(game.position(), name))
            && game.position().after(mv).is_ok_and(|after| looks_like(&after, &board.position))
        {
            let _ = game.play(mv);
        } else if known > 0
            && let Some(missed @ 1..=2) = ply.checked_sub(known)
            && let Some(moves) = moves_between(game.position(), &board.position, missed)
        {
            for mv in moves {
                let _ = game.play(mv);
            }
        } else {
            return false;
        }
        if ply != known {
            self.remove_offer(Offer::Takeback);
        }
        self.sent = None;
        self.set_clocks(board, now);
        self.confirmed.note_move_clock(ply.min(known));
        true
    }

    /// Takes the moves of the server's list. If they do not lead to the board, as when the game
    /// began from another position, the game is taken to begin at that board. Says whether they do.
    pub fn catch_up(&mut self, names: &[String], board: &Style12, now: Duration) -> bool {
        let mut game = Game::default();
        for name in names {
            let Some(mv) = find(game.position(), name) else { break };
            let _ = game.play(mv);
        }
        let kept = self.confirmed.game.plies_shared_with(&game);
        self.confirmed.details.move_clocks.truncate(kept);
        self.confirmed.game = game;
        let leads_there = self.follow(board, now);
        if !leads_there {
            log::debug!("FICS: the moves of game {} do not lead to its board", self.number);
            self.confirmed.game = Game::new(board.position.clone());
            self.follow(board, now);
        }
        leads_there
    }

    /// Has the game go on in a file of its own.
    pub fn set_key(&mut self, key: GameKey) {
        self.confirmed.key = key;
    }

    pub fn set_ratings(&mut self, ratings: ByColor<Option<u16>>) {
        self.confirmed.details.ratings = ratings;
    }

    pub fn set_rated(&mut self, rated: bool) {
        let event = if rated { "FICS rated game" } else { "FICS unrated game" };
        self.confirmed.details.rated = rated;
        self.confirmed.details.tags.insert("Event".into(), event.into());
    }

    pub fn end(&mut self, progress: Progress, reason: String, now: Duration) {
        self.sent = None;
        let report = &mut self.confirmed;
        report.clocks = report.clocks.map(|clocks| clocks.at(now).stopped());
        report.offers = Default::default();
        report.progress = progress;
        report.details.reason = Some(reason);
    }

    /// A move declines whatever the opponent has offered.
    pub fn send_move(&mut self, mv: Move, now: Duration) {
        self.sent = Some(SentMove { mv, at: now });
        self.confirmed.offers = Default::default();
        self.offer_numbers.clear();
    }

    pub fn take_back_sent_move(&mut self) {
        self.sent = None;
    }

    pub fn add_offer(&mut self, offer: Offer, plies: usize, number: Option<u32>) {
        let Some(them) = self.confirmed.color.map(|us| !us) else { return };
        let (offers, known) = (&mut self.confirmed.offers, self.confirmed.game.plies().len());
        match offer {
            Offer::Draw => offers.draw = Some(them),
            Offer::Abort => offers.abort = Some(them),
            Offer::Adjourn => offers.adjourn = Some(them),
            Offer::Takeback if !(1..=known).contains(&plies) => return,
            Offer::Takeback => {
                offers.takeback = Some(Takeback { asker: them, keep: known - plies })
            }
        }
        if let Some(number) = number {
            self.offer_numbers.retain(|(known, _)| *known != offer);
            self.offer_numbers.push((offer, number));
        }
    }

    pub fn remove_offer(&mut self, offer: Offer) {
        self.confirmed.offers.remove(offer);
        self.offer_numbers.retain(|(known, _)| *known != offer);
    }

    pub fn offer_numbered(&self, number: u32) -> Option<Offer> {
        self.offer_numbers.iter().find(|(_, known)| *known == number).map(|(offer, _)| *offer)
    }

    pub fn number_of(&self, offer: Offer) -> Option<u32> {
        self.offer_numbers.iter().find(|(known, _)| *known == offer).map(|(_, number)| *number)
    }

    /// Returns when to claim that the opponent's time is up.
    pub fn flag_at(&self) -> Option<Duration> {
        let clocks = self.clocks()?;
        if clocks.running? == self.confirmed.color? {
            return None;
        }
        Some(clocks.when_down_to(Duration::ZERO)?.max(self.flag_not_before))
    }

    pub fn note_flag(&mut self, now: Duration) {
        self.flag_not_before = now + FLAG_AGAIN;
    }

    fn clocks(&self) -> Option<Clocks> {
        let mut clocks = self.confirmed.clocks?;
        if let Some(sent) = self.sent {
            clocks = clocks.at(sent.at);
            clocks.running = clocks.running.map(|mover| !mover);
        }
        Some(clocks)
    }

    fn set_clocks(&mut self, board: &Style12, now: Duration) {
        // Lasker leaves a game of 0+1 untimed, with nothing on either clock.
        let is_untimed =
            self.confirmed.clocks.is_none() && board.left.iter().all(Duration::is_zero);
        let control = listing::pace(board.minutes, board.increment).clock();
        let running = board.is_clock_running.then_some(board.position.turn());
        if let Some(control) = control
            && !is_untimed
        {
            self.confirmed.clocks = Some(Clocks::reading(now, control, board.left, running));
        }
    }
}

/// The servers differ on the rights to castle and to take en passant, so those are not compared.
fn looks_like(ours: &Position, theirs: &Position) -> bool {
    ours.board() == theirs.board() && ours.turn() == theirs.turn()
}

/// A game that is taken up again may lack our last move and the answer to it, and its first board
/// names no move. So few moves can be worked out.
fn moves_between(from: &Position, to: &Position, plies: usize) -> Option<Vec<Move>> {
    if plies == 0 {
        return looks_like(from, to).then(Vec::new);
    }
    from.legal_moves().into_iter().find_map(|mv| {
        let mut moves = moves_between(&from.after(mv).ok()?, to, plies - 1)?;
        moves.insert(0, mv);
        Some(moves)
    })
}

fn find(position: &Position, name: &str) -> Option<Move> {
    let legal = WrittenMove::parse(name.as_bytes())?.find_legal(position.rules().ok()?);
    legal.ok().map(Move::from)
}
