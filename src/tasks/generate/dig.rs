//! Taking a full grid, and removing givens while the solution stays unique.

use itertools::izip;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::symmetry::Orbit;
use super::{Recipe, random_full_grid};
use crate::budget::Budget;
use crate::grid::{BLANK, Grid};
use crate::solve::{are_unique, defects};

/// One puzzle in the making.
pub(super) struct Site {
    pub random: ChaCha8Rng,
    pub solution: Grid,
    pub puzzle: Grid,
    /// The orbits to try to clear, by their indices.
    order: Vec<usize>,
}

impl Site {
    pub fn new(recipe: &Recipe, number: u64, orbits: &[Orbit]) -> Self {
        let (random, empty) = (recipe.random(number), Grid::empty(recipe.shape));
        Self { random, solution: empty.clone(), puzzle: empty, order: (0..orbits.len()).collect() }
    }

    /// The number of givens at which to stop removing them. It is drawn from the recipe's range, since removing all
    /// that the range allows would put every puzzle at its lower end.
    pub fn draw_fewest_givens(&mut self, recipe: &Recipe) -> usize {
        match recipe.clues {
            Some((fewest, most)) if fewest < most => {
                self.random.random_range(fewest..=most.min(recipe.shape.cell_count()).max(fewest))
            }
            clues => clues.unwrap_or_default().0,
        }
    }
}

/// Digs a fresh puzzle at each site, all side by side.
pub(super) fn dig(sites: &mut [&mut Site], recipe: &Recipe, orbits: &[Orbit], budget: Budget<'_>) {
    for site in sites.iter_mut() {
        site.solution = defects::solution(random_full_grid(recipe.shape, &mut site.random));
        site.puzzle = site.solution.clone();
    }
    clear(sites, recipe, orbits, budget);
}

/// Removes from each site's puzzle the givens that it can do without, in a random order.
pub(super) fn clear(
    sites: &mut [&mut Site],
    recipe: &Recipe,
    orbits: &[Orbit],
    budget: Budget<'_>,
) {
    sites.iter_mut().for_each(|site| site.order.shuffle(&mut site.random));
    let fewest: Vec<usize> = sites.iter_mut().map(|site| site.draw_fewest_givens(recipe)).collect();
    for nth in (0..orbits.len()).take_while(|_| budget.check().is_ok()) {
        let trials: Vec<Grid> =
            sites.iter().map(|site| without(&site.puzzle, &orbits[site.order[nth]])).collect();
        let unique = are_unique(&trials.iter().collect::<Vec<&Grid>>(), budget);
        for (site, trial, is_unique, &fewest) in izip!(sites.iter_mut(), trials, unique, &fewest) {
            if is_unique
                && (fewest == 0 || trial.filled().count() >= fewest)
                && is_not_too_bare(&trial, recipe, budget)
            {
                site.puzzle = trial;
            }
        }
    }
}

pub(super) fn without(puzzle: &Grid, orbit: &Orbit) -> Grid {
    let mut lesser = puzzle.clone();
    orbit.iter().for_each(|&cell| lesser.set_at(cell, BLANK));
    lesser
}

/// Whether a proper puzzle has givens enough for the recipe's clues and difficulty.
pub(super) fn is_not_too_bare(puzzle: &Grid, recipe: &Recipe, budget: Budget<'_>) -> bool {
    recipe.clues.is_none_or(|(fewest, _)| puzzle.filled().count() >= fewest)
        && recipe.difficulty.is_none_or(|wanted| wanted.covers(puzzle, budget))
}
