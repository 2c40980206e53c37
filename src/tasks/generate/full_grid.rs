//! A random full grid to dig a puzzle from.

use rand::{Rng, RngExt};

use crate::budget::Budget;
use crate::engines::learning::Search;
use crate::grid::{Grid, Shape};
use crate::tasks::shuffle::shuffled;

/// Random, though not uniformly so over all grids.
pub(crate) fn random_full_grid(shape: Shape, random: &mut impl Rng) -> Grid {
    let mut search = Search::new(&Grid::empty(shape), random.random());
    let found = search.next_solution(Budget::default()).ok().flatten();
    shuffled(&found.expect("an empty grid has a solution"), random)
}
