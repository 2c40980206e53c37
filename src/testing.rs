//! Seeded puzzles for the unit tests.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::grid::{BLANK, Grid, Shape, ValueSet};
use crate::tasks::generate::random_full_grid;

pub fn shape(name: &str) -> Shape {
    name.parse().unwrap()
}

pub fn grid(blocks: &str, cells: &str) -> Grid {
    let value = |symbol: char| symbol.to_digit(36).unwrap_or(0) as u8;
    Grid::from_values(shape(blocks), &cells.chars().map(value).collect::<Vec<_>>()).unwrap()
}

/// A solvable puzzle with about this share of its cells given.
pub fn solvable(shape: Shape, share: f64, seed: u64) -> Grid {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut puzzle = random_full_grid(shape, &mut random);
    (0..shape.cell_count())
        .filter(|_| !random.random_bool(share))
        .for_each(|cell| puzzle.set_at(cell, BLANK));
    puzzle
}

/// The puzzle with more givens that clash with nothing, which often leave it unsolvable.
pub fn tampered(puzzle: &Grid, additions: usize, seed: u64) -> Grid {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (shape, mut puzzle) = (puzzle.shape(), puzzle.clone());
    for _ in 0..additions {
        let blanks = (0..shape.cell_count()).filter(|&cell| puzzle.values()[cell] == BLANK);
        let Some(&cell) = blanks.collect::<Vec<_>>().choose(&mut random) else { break };
        let is_legal =
            |&value: &u8| shape.units().peers(cell).all(|peer| puzzle.values()[peer] != value);
        let legal: Vec<u8> = ValueSet::all(shape.side()).iter().filter(is_legal).collect();
        puzzle.set_at(cell, legal.choose(&mut random).copied().unwrap_or(BLANK));
    }
    puzzle
}

/// Solvable and unsolvable puzzles of one shape, around the share of givens where they are hard.
pub fn assorted(shape: Shape, count: u64) -> impl Iterator<Item = Grid> {
    (0..count).map(move |seed| {
        tampered(&solvable(shape, 0.3 + 0.04 * (seed % 5) as f64, seed), seed as usize % 4, seed)
    })
}
