//! The tuner learns from samples: quiet positions of played games, each with how its game went on.

use std::collections::HashMap;

use cchess::internals::{
    chess::{Color, Position},
    engine::eval::{self, Pair, TERMS, Tally, Term},
};

use crate::self_play::{PlayedGame, WHIMSICAL_PLIES};

/// This many centipawns make the odds of winning e to 1.
const SCALE: f32 = 170.0;
/// A label is this much of the next position's label, and the rest is the position's own score.
/// That is Sutton's TD(λ): it has less noise than the result, and less bias than the score.
const LAMBDA: f32 = 0.95;

pub struct Sample {
    /// These are places in the list of all weights, with White's count less Black's.
    pub counts: Box<[(u16, i16)]>,
    /// These are the shares of the middlegame and the endgame.
    pub blend: [f32; 2],
    /// These are White's expected points.
    pub label: f32,
}

/// Returns the points that a side can expect with that lead.
pub fn points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

pub fn from_games(games: &[PlayedGame]) -> Result<Vec<Sample>, String> {
    let mut counter = Counter::new();
    let mut samples = Vec::new();
    for game in games {
        let mut position = Position::default();
        for (ply, ((mv, _), label)) in game.moves.iter().zip(labels(game)).enumerate() {
            let legal = position.legal_move(*mv).ok_or(format!("{mv} is illegal in {position}"))?;
            if let Ok(chess) = position.rules()
                && ply >= WHIMSICAL_PLIES
                && !legal.is_conversion()
                && position.checked_king().is_none()
                && eval::against_lone_king(position.board()).is_none()
            {
                eval::count_terms(chess, &mut counter);
                let (counts, sum) = counter.take();
                let blend = eval::blend(position.board(), sum);
                let blend = blend.map(|share| share as f32 / eval::WHOLE as f32);
                samples.push(Sample { counts, blend, label });
            }
            position = position.after(*mv).map_err(|why| why.to_string())?;
        }
    }
    Ok(samples)
}

fn labels(game: &PlayedGame) -> Vec<f32> {
    let mut labels = vec![0.0; game.moves.len()];
    let mut later = game.result;
    for (label, (_, score)) in labels.iter_mut().zip(&game.moves).rev() {
        later = LAMBDA * later + (1.0 - LAMBDA) * points(*score as f32);
        *label = later;
    }
    labels
}

/// A counter notes how often each weight applies in one position.
struct Counter {
    /// Each term's weights begin at this place in the list of all.
    first_places: HashMap<&'static str, usize>,
    counts: Vec<i16>,
    sum: Pair,
}

impl Counter {
    fn new() -> Self {
        let mut first_places = HashMap::new();
        let mut places = 0;
        for term in TERMS {
            first_places.insert(term.name, places);
            places += term.weights.len();
        }
        Self { first_places, counts: vec![0; places], sum: Pair::default() }
    }

    /// Returns the counts that are not zero and the sum of their weights, and starts afresh.
    fn take(&mut self) -> (Box<[(u16, i16)]>, Pair) {
        let places = (0..).zip(self.counts.iter().copied());
        let counts = places.filter(|(_, count)| *count != 0).collect();
        self.counts.fill(0);
        (counts, std::mem::take(&mut self.sum))
    }
}

impl Tally for Counter {
    fn add(&mut self, side: Color, term: &Term, case: usize, count: usize) {
        if count > 0 {
            self.sum.add(side, term, case, count);
            self.counts[self.first_places[term.name] + case] += count as i16 * side.fold_wb(1, -1);
        }
    }
}
