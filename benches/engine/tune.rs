//! Fits the evaluation's weights to the engine's games against itself, and rewrites their file.
//! The method is Texel's: a logistic regression from quiet positions to how their games went.

use std::{collections::BTreeMap, fs};

use cchess::internals::{
    chess::{Color, Game},
    engine::{
        Unhurried,
        eval::{self, OPENING_PHASE, TERMS, Tally, Term},
        search::{Handicap, Limits, Searcher},
    },
};

const WEIGHTS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/eval/weights.rs");
const NODES_A_MOVE: u64 = 2_500;
/// The first moves are whimsical, so that the games differ.
const WHIMSICAL_PLIES: usize = 12;
/// A lead of this many centipawns counts as a win.
const DECISIVE: i32 = 900;
/// This many centipawns make the odds of winning e to 1.
const SCALE: f64 = 160.0;
/// This share of a position's label is the game's result, and the rest is the search's score.
const RESULT_SHARE: f64 = 0.4;
/// This holds a weight that few positions speak of near its old value.
const PULL: f64 = 0.003;
const STEPS: usize = 300;

/// Each weight has a middlegame and an endgame value.
type Weights = Vec<[f64; 2]>;

struct Sample {
    /// These are places in the list of all weights, with White's count less Black's.
    counts: Vec<(u16, i16)>,
    /// These are the shares of the middlegame and the endgame.
    blend: [f64; 2],
    /// These are White's expected points.
    label: f64,
}

#[derive(Default)]
struct Counts(BTreeMap<u16, i16>);

impl Tally for Counts {
    fn add(&mut self, side: Color, term: &Term, case: usize, count: usize) {
        if count > 0 {
            let before = TERMS.iter().take_while(|other| other.name != term.name);
            let place = before.map(|other| other.weights.len()).sum::<usize>() + case;
            *self.0.entry(place as u16).or_default() += count as i16 * side.fold_wb(1, -1);
        }
    }
}

pub fn run(games: usize) -> Result<(), String> {
    let mut seeds = fastrand::Rng::new();
    let mut samples = Vec::new();
    for _ in 0..games {
        samples.extend(self_play(&mut seeds)?);
    }
    let pairs = TERMS.iter().flat_map(|term| term.weights);
    let old: Weights =
        pairs.map(|pair| [pair.middlegame().into(), pair.endgame().into()]).collect();
    let (held_out, training) = samples.split_at(samples.len() / 10);
    let new = fit(training, &old);
    let [before, after] = [&old, &new].map(|weights| mean_error(held_out, weights));
    println!("{} positions; error on games not fitted: {before:.5} -> {after:.5}", samples.len());
    if after >= before {
        return Err("no better, so the weights stay as they are".to_owned());
    }
    let text = fs::read_to_string(WEIGHTS_FILE).map_err(|error| error.to_string())?;
    fs::write(WEIGHTS_FILE, with_weights(&text, &new)).map_err(|error| error.to_string())
}

fn self_play(seeds: &mut fastrand::Rng) -> Result<Vec<Sample>, String> {
    let mut searcher = Searcher::new(1);
    let mut game = Game::default();
    let mut samples = Vec::new();
    let result = loop {
        if let Some(outcome) = game.position().outcome().or_else(|| game.claimable_draw()) {
            break outcome.winner.map_or(0.5, |winner| winner.fold_wb(1.0, 0.0));
        }
        let whim = if game.plies().len() < WHIMSICAL_PLIES { 120 } else { 0 };
        let handicap = Handicap { whim, seed: seeds.u64(..), ..Handicap::default() };
        let limits = Limits { nodes: NODES_A_MOVE, handicap, ..Limits::default() };
        let found = searcher.search(&game, &limits, &Unhurried, &mut |_| ());
        let found = found.map_err(|fault| fault.to_string())?;
        let position = game.position();
        let score = found.analysis.best.score.centipawns() * position.turn().fold_wb(1, -1);
        if score.abs() > DECISIVE {
            break f64::from(score > 0);
        }
        let forcing =
            position.legal_move(found.analysis.best.mv).is_some_and(|mv| mv.is_conversion());
        if let Ok(chess) = position.rules()
            && !forcing
            && position.checked_king().is_none()
            && eval::is_ordinary(position.board())
        {
            let mut counts = Counts::default();
            eval::count_terms(chess, &mut counts);
            let counts = counts.0.into_iter().filter(|(_, count)| *count != 0).collect();
            let phase = f64::from(eval::phase(position.board())) / f64::from(OPENING_PHASE);
            samples.push(Sample {
                counts,
                blend: [phase, 1.0 - phase],
                label: points(score.into()),
            });
        }
        game.play(found.analysis.best.mv).map_err(|why| why.to_string())?;
    };
    for sample in &mut samples {
        sample.label += RESULT_SHARE * (result - sample.label);
    }
    Ok(samples)
}

fn points(centipawns: f64) -> f64 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

fn predict(sample: &Sample, weights: &Weights) -> f64 {
    let value = |&(place, count): &(u16, i16)| {
        let [middlegame, endgame] = weights[usize::from(place)];
        f64::from(count) * (middlegame * sample.blend[0] + endgame * sample.blend[1])
    };
    points(sample.counts.iter().map(value).sum())
}

fn mean_error(samples: &[Sample], weights: &Weights) -> f64 {
    let errors = samples.iter().map(|sample| (predict(sample, weights) - sample.label).powi(2));
    errors.sum::<f64>() / samples.len() as f64
}

/// Fits by gradient descent, with each weight's step scaled as in Adam.
fn fit(samples: &[Sample], old: &Weights) -> Weights {
    let mut weights = old.clone();
    let mut moments = vec![[(0.0, 0.0); 2]; old.len()];
    for step in 0..STEPS {
        let mut slopes = vec![[0.0; 2]; old.len()];
        for sample in samples {
            let guess = predict(sample, &weights);
            let slope = (guess - sample.label) * guess * (1.0 - guess);
            for &(place, count) in &sample.counts {
                for (sum, share) in slopes[usize::from(place)].iter_mut().zip(sample.blend) {
                    *sum += slope * share * f64::from(count);
                }
            }
        }
        let rate = 1.0 - step as f64 / STEPS as f64;
        for (place, half) in (0..old.len()).flat_map(|place| [(place, 0), (place, 1)]) {
            let weight = &mut weights[place][half];
            let slope = slopes[place][half] + PULL * SCALE * (*weight - old[place][half]);
            let (mean, square): &mut (f64, f64) = &mut moments[place][half];
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-9);
        }
    }
    weights
}

/// Returns the file's text with each pair of numbers replaced, in order.
fn with_weights(text: &str, weights: &Weights) -> String {
    let mut weights = weights.iter();
    let replace = |piece: &str| {
        let is_pair = |inside: &str| inside.split(", ").all(|number| number.parse::<i32>().is_ok());
        let rest = piece.split_once(')').filter(|(inside, _)| is_pair(inside));
        match rest.and_then(|(_, rest)| Some((rest, weights.next()?.map(|w| w.round() as i32)))) {
            Some((rest, [middlegame, endgame])) => format!("{middlegame}, {endgame}){rest}"),
            None => piece.to_owned(),
        }
    };
    text.split('(').map(replace).collect::<Vec<_>>().join("(")
}
