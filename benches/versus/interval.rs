//! How far a ratio of total times could have come out otherwise, on other shuffles.
//!
//! This is Efron's bootstrap, drawing among each puzzle's own copies. It cannot know of a rare,
//! very slow run that the sample lacks, so with few copies it is too narrow.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

const DRAWS: usize = 2000;

/// The 5th and 95th percentile. Each puzzle's `copies` must lie side by side.
pub fn of_ratio(own: &[f64], base: &[f64], copies: usize) -> Option<[f64; 2]> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let draw = |_| {
        let copy_of = |input: usize| input - input % copies + random.random_range(0..copies);
        let drawn: Vec<usize> = (0..own.len()).map(copy_of).collect();
        let total = |seconds: &[f64]| -> f64 { drawn.iter().map(|&input| seconds[input]).sum() };
        total(own) / total(base)
    };
    let mut ratios: Vec<f64> = (0..DRAWS).map(draw).collect();
    ratios.sort_by(f64::total_cmp);
    (copies > 1).then(|| [ratios[DRAWS / 20], ratios[DRAWS - DRAWS / 20]])
}
