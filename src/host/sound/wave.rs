//! This module turns the speaker's square wave into samples.

use std::f64::consts::{PI, TAU};

use crate::pc::speaker::Tone;

/// This is about 20 dB below full scale: a square wave is loud for its height.
const VOLUME: f64 = 0.1;
/// Harmonics stop here, or at half the sample rate, beyond which they would fold back as noise.
const HIGHEST_HERTZ: f64 = 12_000.0;
/// Each tone fades in and out over this many seconds, so that the gate does not click.
const FADE: f64 = 0.003;

pub fn samples(tones: Vec<Tone>, rate: u32) -> impl Iterator<Item = f32> + Send {
    let rate = f64::from(rate);
    tones.into_iter().flat_map(move |tone| {
        let count = (tone.length.as_secs_f64() * rate).round() as u64;
        (0..count).map(move |index| {
            let Some(hertz) = tone.hertz().filter(|hertz| hertz.is_finite()) else { return 0.0 };
            let from_edge = index.min(count - 1 - index) as f64 / rate;
            let gain = (1.0 - (PI * (from_edge / FADE).min(1.0)).cos()) / 2.0;
            let harmonics = (HIGHEST_HERTZ.min(rate / 2.0) / hertz) as u32;
            (VOLUME * gain * square(TAU * hertz * index as f64 / rate, harmonics)) as f32
        })
    })
}

/// Returns the sum of sin(kx)/k over odd k, with each sine found from the two before it.
fn square(phase: f64, harmonics: u32) -> f64 {
    let step = 2.0 * (2.0 * phase).cos();
    let (mut sine, mut sum) = (phase.sin(), 0.0);
    let mut previous = -sine;
    for harmonic in (1..=harmonics).step_by(2) {
        sum += sine / f64::from(harmonic);
        (previous, sine) = (sine, step * sine - previous);
    }
    sum * 4.0 / PI
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const RATE: u32 = 44_100;

    fn second_of(divisor: Option<u16>) -> Vec<f32> {
        samples(vec![Tone { divisor, length: Duration::from_secs(1) }], RATE).collect()
    }

    /// Returns how strongly one frequency is present, as a share of the volume.
    fn strength(samples: &[f32], hertz: f64) -> f64 {
        let (mut sines, mut cosines) = (0.0, 0.0);
        for (index, sample) in (0..).zip(samples) {
            let (sine, cosine) = (TAU * hertz * f64::from(index) / f64::from(RATE)).sin_cos();
            sines += sine * f64::from(*sample);
            cosines += cosine * f64::from(*sample);
        }
        2.0 * sines.hypot(cosines) / samples.len() as f64 / VOLUME
    }

    #[test]
    fn a_tone_has_a_square_waves_harmonics_and_no_alias() {
        let (tone, hertz) = (second_of(Some(597)), 1_193_182.0 / 597.0);
        assert_eq!(tone.len(), RATE as usize);
        for harmonic in [1.0, 3.0, 5.0] {
            assert!((strength(&tone, harmonic * hertz) * harmonic * PI / 4.0 - 1.0).abs() < 0.01);
        }
        assert!(strength(&tone, 2.0 * hertz) < 0.001);
        assert!(strength(&tone, f64::from(RATE) - 13.0 * hertz) < 0.001);
    }

    #[test]
    fn a_tone_starts_and_ends_gently_and_is_never_loud() {
        let tone = second_of(Some(2712));
        assert!(tone[..4].iter().chain(tone.iter().rev().take(4)).all(|edge| edge.abs() < 0.001));
        assert!(tone.iter().all(|sample| sample.abs() < 0.13));
    }

    #[test]
    fn rests_and_inaudible_divisors_are_silent() {
        for divisor in [None, Some(0), Some(1)] {
            assert!(second_of(divisor).iter().all(|sample| *sample == 0.0), "{divisor:?}");
        }
    }
}
