//! Puzzles without a solution, made from those that have one.

use std::time::Duration;

use itertools::iproduct;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use satoku::{Cell, Grid, Solver, Verdict};

use crate::Arguments;

const ADDED_GIVENS: usize = 3;

/// The puzzle with further givens at random, if they are found to leave it no solution.
pub fn from(puzzle: &Grid, arguments: &Arguments) -> Option<Grid> {
    let side = puzzle.shape().side();
    let mut choices: Vec<(Cell, u8)> = iproduct!(0..side, 0..side, 1..=side as u8)
        .map(|(row, column, value)| (Cell::new(row, column), value))
        .collect();
    choices.shuffle(&mut ChaCha8Rng::seed_from_u64(arguments.seed));
    let (mut puzzle, mut choices) = (puzzle.clone(), choices.into_iter());
    for _ in 0..ADDED_GIVENS {
        puzzle = choices.find_map(|(cell, value)| {
            let mut fuller = puzzle.clone();
            fuller.set(cell, Some(value)).ok()?;
            (puzzle.get(cell).is_none() && fuller.clash().is_none()).then_some(fuller)
        })?;
    }
    let cap = Some(Duration::from_secs(arguments.cap));
    let outcome = Solver::new().with_oracle(false).with_timeout(cap).solve(&puzzle).ok()?;
    (outcome.verdict == Verdict::Unsolvable).then_some(puzzle)
}
