//! Matches: the openings, the clocks and the score.

use std::{
    fmt,
    time::{Duration, Instant},
};

use cchess::internals::{
    chess::{ByColor, Color, Game, Move, Outcome, Position},
    engine::Book,
};

use crate::players::{MOVES_A_PERIOD, PERIOD, Player, Uci};

const OPENING_PLIES: usize = 8;

/// Returns each opening twice, with the first player's colour.
pub fn pairings(games: usize) -> impl Iterator<Item = (Game, Color)> {
    let mut lines: Vec<_> = Book::built_in_lines().collect();
    fastrand::Rng::with_seed(1987).shuffle(&mut lines);
    let start = |line: Vec<Move>| {
        Game::from_moves(Position::default(), line.into_iter().take(OPENING_PLIES)).ok()
    };
    let both_colors = |game: Game| Color::ALL.map(|color| (game.clone(), color));
    lines.into_iter().filter_map(start).flat_map(both_colors).cycle().take(games)
}

/// Every game is played to its end by the rules; none is adjudicated.
pub fn play_out(
    game: &mut Game,
    mut choose: impl FnMut(&Game) -> Result<Move, String>,
) -> Result<Outcome, String> {
    loop {
        if let Some(outcome) = game.position().outcome().or_else(|| game.claimable_draw()) {
            return Ok(outcome);
        }
        let mv = choose(game)?;
        if game.position().legal_move(mv).is_none() || game.play(mv).is_err() {
            return Err(format!("the illegal move {mv} was played in {}", game.position()));
        }
    }
}

#[derive(Default)]
pub struct MatchScore {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl MatchScore {
    pub fn add(&mut self, outcome: Outcome, side: Color) {
        match outcome.winner {
            Some(winner) if winner == side => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
    }

    pub fn share(&self) -> f64 {
        f64::from(2 * self.wins + self.draws)
            / f64::from(2 * (self.wins + self.draws + self.losses))
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses } = self;
        write!(f, "+{wins} ={draws} -{losses} ({:.1}%)", 100.0 * self.share())
    }
}

struct TimedPlayer<'a> {
    player: &'a mut dyn Player,
    used: Duration,
    moves: u32,
    /// A game goes on after a flag falls, so that no point is won on time.
    flags: u32,
}

impl<'a> TimedPlayer<'a> {
    fn new(player: &'a mut dyn Player) -> Self {
        Self { player, used: Duration::ZERO, moves: 0, flags: 0 }
    }

    fn play(&mut self, game: &Game, clocks: &mut ByColor<Duration>) -> Result<Move, String> {
        let to_go = MOVES_A_PERIOD - (game.position().move_number() - 1) % MOVES_A_PERIOD;
        let began = Instant::now();
        let text = self.player.play(game, *clocks, to_go)?;
        let took = began.elapsed();
        let clock = clocks.get_mut(game.position().turn());
        self.flags += u32::from(took > *clock && !clock.is_zero());
        *clock = clock.saturating_sub(took) + if to_go == 1 { PERIOD } else { Duration::ZERO };
        self.used += took;
        self.moves += 1;
        text.parse().map_err(|_| format!("{} played {text:?}", self.player.name()))
    }
}

/// Returns our share of the points, with the same clock for both.
pub fn timed_match(opponent: &mut dyn Player, games: usize) -> Result<f64, String> {
    let mut ours = Uci::ours()?;
    let mut seats = [TimedPlayer::new(&mut ours), TimedPlayer::new(opponent)];
    let mut score = MatchScore::default();
    for (mut game, side) in pairings(games) {
        for seat in &mut seats {
            seat.player.new_game()?;
        }
        let mut clocks = ByColor::new_with(|_| PERIOD);
        let outcome = play_out(&mut game, |game| {
            seats[usize::from(game.position().turn() != side)].play(game, &mut clocks)
        })?;
        score.add(outcome, side);
        eprintln!("  as {side}, {} moves: {outcome}; {score}", game.position().move_number());
    }
    println!("Against {}: {score}, no illegal move", seats[1].player.name());
    for TimedPlayer { player, used, moves, flags } in &seats {
        let mean = used.as_secs_f64() / f64::from(*moves);
        println!("  {}: {mean:.3} s a move, out of time {flags} times", player.name());
    }
    if seats[0].flags > 0 {
        Err("our engine ran out of time".to_owned())
    } else {
        Ok(score.share())
    }
}
