//! A random full grid to dig a puzzle from.

use rand::{Rng, RngExt};

use super::GenerateError;
use crate::budget::{Budget, Stopped};
use crate::engines::learning::Search;
use crate::grid::{Grid, Shape};
use crate::solve::defects;
use crate::tasks::shuffle::shuffled;

/// Bounds the search for a full grid that keeps the rules.
const CONFLICTS_PER_GRID: u64 = 500_000;

/// Random, though not uniformly so over all grids.
pub(crate) fn random_full_grid(shape: Shape, random: &mut impl Rng) -> Grid {
    let mut search = Search::new(&Grid::empty(shape), random.random());
    let found = search.next_solution(Budget::default()).ok().flatten();
    shuffled(&found.expect("an empty grid has a solution"), random)
}

/// A random solution of a frame, which may have rules and givens.
pub(super) fn solution_of(
    frame: &Grid,
    seed: u64,
    budget: Budget<'_>,
) -> Result<Grid, GenerateError> {
    let searching = Budget { conflicts: Some(CONFLICTS_PER_GRID), ..budget };
    let is_bare = !frame.is_variant() && frame.filled().next().is_none();
    match Search::new(frame, seed).next_solution(searching) {
        Ok(Some(grid)) => Ok(defects::solution(if is_bare { grid.shuffled(seed) } else { grid })),
        Ok(None) => Err(GenerateError::Impossible("no full grid keeps these rules".into())),
        Err(Stopped) if budget.check().is_err() => Err(GenerateError::OutOfTime),
        Err(Stopped) => {
            Err(GenerateError::Unmet("no full grid turned up that keeps these rules".into()))
        }
    }
}
