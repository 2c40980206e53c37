//! A random full grid to dig a puzzle from.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::engines::learning::Search;
use crate::grid::{Grid, Shape};

/// Random, though not uniformly so over all grids.
pub(crate) fn random_full_grid(shape: Shape, random: &mut impl Rng) -> Grid {
    let mut search = Search::new(&Grid::empty(shape), random.random(), None);
    let found = search.next_solution(Budget::default()).ok().flatten();
    shuffled(&found.expect("an empty grid has a solution"), random)
}

impl Grid {
    /// An equivalent puzzle: its values renamed, and its rows and columns moved within the rules.
    /// The same seed gives the same result, within a release.
    pub fn shuffled(&self, seed: u64) -> Self {
        shuffled(self, &mut ChaCha8Rng::seed_from_u64(seed))
    }
}

fn shuffled(grid: &Grid, random: &mut impl Rng) -> Grid {
    let shape = grid.shape();
    let rows = shuffled_lines(shape.block_rows(), shape.side(), random);
    let columns = shuffled_lines(shape.block_columns(), shape.side(), random);
    let mut names: Vec<u8> = (0..=shape.side() as u8).collect();
    names[1..].shuffle(random);

    let mut result = Grid::empty(shape);
    for (index, (row, column)) in itertools::iproduct!(&rows, &columns).enumerate() {
        result.set_at(index, names[usize::from(grid.values()[row * shape.side() + column])]);
    }
    result
}

/// An order of the lines that keeps each band of `thickness` together.
fn shuffled_lines(thickness: usize, side: usize, random: &mut impl Rng) -> Vec<usize> {
    let mut bands: Vec<Vec<usize>> =
        (0..side).step_by(thickness).map(|first| (first..first + thickness).collect()).collect();
    bands.iter_mut().for_each(|band| band.shuffle(random));
    bands.shuffle(random);
    bands.concat()
}
