//! Fits the evaluation's weights to the engine's games against itself, and rewrites their file.
//! The method is Texel's: a logistic regression from quiet positions to how their games went.

use std::fs;

use cchess::internals::engine::eval::TERMS;

use crate::{
    samples::{self, Sample, points},
    self_play,
};

const WEIGHTS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/eval/weights.rs");
/// This holds a weight that few positions speak of near its old value.
const PULL: f32 = 0.05;
/// Single squares have the most weights and the least to say, so they are held near zero.
const SQUARE_PULL: f32 = 1.0;
/// The fit goes through all samples this often.
const EPOCHS: usize = 20;
/// It takes a step after this many samples.
const BATCH: usize = 8192;
/// The first steps move a weight by about this many centipawns.
const FIRST_RATE: f32 = 1.0;

/// Each weight has a middlegame and an endgame value.
type Weights = Vec<[f32; 2]>;

pub fn run(games: usize) -> Result<(), String> {
    let games = self_play::newest(games)?;
    // The old weights have not seen the newest games either, so those judge both fairly.
    let (training, held_out) = games.split_at(games.len() - games.len() / 20);
    let (held_out, mut training) = (samples::from_games(held_out)?, samples::from_games(training)?);
    fastrand::Rng::with_seed(0).shuffle(&mut training);
    let pairs = TERMS.iter().flat_map(|term| term.weights);
    let old: Weights =
        pairs.map(|pair| [pair.middlegame() as f32, pair.endgame() as f32]).collect();
    let new = fit(&training, &old);
    let [before, after] = [&old, &new].map(|weights| mean_error(&held_out, weights));
    println!("{} positions; error on games not fitted: {before:.5} -> {after:.5}", training.len());
    if held_out.is_empty() || after >= before {
        return Err("no better, so the weights stay as they are".to_owned());
    }
    let text = fs::read_to_string(WEIGHTS_FILE).map_err(|error| error.to_string())?;
    fs::write(WEIGHTS_FILE, with_weights(&text, &new)).map_err(|error| error.to_string())
}

fn predict(sample: &Sample, weights: &Weights) -> f32 {
    let (mut middlegame, mut endgame) = (0.0, 0.0);
    for &(place, count) in &sample.counts {
        middlegame += f32::from(count) * weights[usize::from(place)][0];
        endgame += f32::from(count) * weights[usize::from(place)][1];
    }
    points(middlegame * sample.blend[0] + endgame * sample.blend[1])
}

fn mean_error(samples: &[Sample], weights: &Weights) -> f64 {
    let error = |sample: &Sample| f64::from(predict(sample, weights) - sample.label).powi(2);
    samples.iter().map(error).sum::<f64>() / samples.len() as f64
}

/// Returns how the error of these samples grows with each weight.
fn slopes(samples: &[Sample], weights: &Weights) -> Weights {
    let mut slopes = vec![[0.0; 2]; weights.len()];
    for sample in samples {
        let guess = predict(sample, weights);
        let slope = (guess - sample.label) * guess * (1.0 - guess);
        for &(place, count) in &sample.counts {
            for (sum, share) in slopes[usize::from(place)].iter_mut().zip(sample.blend) {
                *sum += slope * share * f32::from(count);
            }
        }
    }
    slopes
}

/// Fits by gradient descent, with each weight's step scaled as in Adam.
fn fit(samples: &[Sample], old: &Weights) -> Weights {
    let mut weights = old.clone();
    let mut moments = vec![[(0.0, 0.0); 2]; old.len()];
    let is_square: Vec<_> =
        TERMS.iter().flat_map(|term| vec![term.name == "SQUARE"; term.weights.len()]).collect();
    let steps = EPOCHS * samples.len().div_ceil(BATCH);
    for (step, batch) in samples.chunks(BATCH).cycle().take(steps).enumerate() {
        let slopes = slopes(batch, &weights);
        let rate = FIRST_RATE * (1.0 - step as f32 / steps as f32);
        let share = batch.len() as f32 / samples.len() as f32;
        for (place, half) in (0..old.len()).flat_map(|place| [(place, 0), (place, 1)]) {
            let weight = &mut weights[place][half];
            let pull = if is_square[place] {
                SQUARE_PULL * *weight
            } else {
                PULL * (*weight - old[place][half])
            };
            let slope = slopes[place][half] + share * pull;
            let (mean, square): &mut (f32, f32) = &mut moments[place][half];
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
