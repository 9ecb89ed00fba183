//! A terrain's weight maps, in which the levels of a pixel's layers sum to exactly 255.

use crate::tally::Tally;

const TOTAL: f32 = 255.0;

/// The layers that one file holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightMap {
    pub first: usize,
    /// Those past the last layer are 0.
    pub channels: usize,
}

/// Makes each sample's weights shares of their sum. What is negative or NaN counts as 0, and a
/// sample without any weight belongs to the first layer.
pub(super) fn to_shares(samples: &mut [f32], layers: usize) -> Tally {
    let mut tally = Tally::of(samples, &[]);
    for weights in samples.chunks_exact_mut(layers) {
        for weight in weights.iter_mut() {
            *weight = if *weight > 0.0 { weight.min(f32::MAX) } else { 0.0 };
        }
        let sum: f64 = weights.iter().map(|&weight| f64::from(weight)).sum();
        if sum > 0.0 {
            weights.iter_mut().for_each(|weight| *weight = (f64::from(*weight) / sum) as f32);
        } else {
            weights[0] = 1.0;
            tally.unweighted += 1;
        }
    }
    tally
}

impl WeightMap {
    /// Its pixels, from the shares of all layers. It is their running sum that is rounded, so no
    /// layer is off by a whole level, and one without weight gets none.
    pub(super) fn pixels(self, shares: &[f32], layers: usize) -> Vec<f32> {
        let mut pixels = Vec::with_capacity(shares.len() / layers * self.channels);
        for shares in shares.chunks_exact(layers) {
            let mut sum = shares[..self.first].iter().fold(0.0, |sum, share| sum + share);
            let level = |sum: f32| f32::from((TOTAL * sum + 0.5) as u8);
            for layer in self.first..self.first + self.channels {
                let before = level(sum);
                sum += shares.get(layer).unwrap_or(&0.0);
                pixels.push((level(sum) - before) / TOTAL);
            }
        }
        pixels
    }
}
