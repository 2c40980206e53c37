//! Making proper puzzles: take a full grid, and remove givens while the solution stays unique.
//!
//! Each puzzle has its own random stream, and searches are bounded in conflicts and not in time,
//! so a seed gives the same puzzles on any machine and however the work is split.

mod difficulty;
mod full_grid;

use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

pub use difficulty::Difficulty;
pub(crate) use full_grid::random_full_grid;

use crate::budget::Budget;
use crate::grid::{BLANK, Grid, Shape};
use crate::names::named;
use crate::solve::{Confirmation, Disagreement, Solver, are_unique, faults};

/// A given stays if proving the puzzle proper without it takes more conflicts than this.
const CONFLICTS_PER_REMOVAL: u64 = 600;
/// Bounds the attempts at one puzzle of a given difficulty: this divided by the cells of a grid.
const CELLS_BEFORE_GIVING_UP: usize = 300_000;
/// 9x9 puzzles are dug side by side, to fill the lanes.
const CLASSIC_BATCH: usize = 256;

/// Which puzzles to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The block shape.
    pub shape: Shape,
    /// The same seed gives the same puzzles, within a release.
    pub seed: u64,
    /// `None` takes whatever comes.
    pub difficulty: Option<Difficulty>,
    /// The pattern of the givens.
    pub symmetry: Symmetry,
}

impl Recipe {
    /// Puzzles of any difficulty and no symmetry.
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self { shape, seed, difficulty: None, symmetry: Symmetry::None }
    }
}

/// A pattern for the givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any.
    None,
    /// The same after half a turn.
    Rotational,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::None, Self::Rotational];
}

named!(Symmetry { Self::None => "none", Self::Rotational => "rotational" });

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// This many attempts gave no puzzle of the difficulty.
    #[error(
        "none of {0} puzzles of this shape had that difficulty: ask for another, or for larger blocks"
    )]
    NotFound(usize),
    /// Time ran out before a puzzle was made and confirmed.
    #[error("time ran out")]
    OutOfTime,
    /// The oracle contradicts an engine.
    #[error(transparent)]
    Disagreement(#[from] Disagreement),
}

impl Solver {
    /// Makes these puzzles of the recipe's endless series. Each has exactly one solution, which
    /// the oracle confirms; its difficulty is not put to the oracle.
    ///
    /// ```
    /// use satoku::{Recipe, Shape, Solver};
    ///
    /// let solver = Solver::new();
    /// for puzzle in solver.generate(&Recipe::new(Shape::CLASSIC, 7), 0..3) {
    ///     assert_eq!(solver.count(&puzzle?, 2)?.found, 1);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(
        &self,
        recipe: &Recipe,
        numbers: Range<u64>,
    ) -> Vec<Result<Grid, GenerateError>> {
        let is_batched = recipe.shape == Shape::CLASSIC && self.budget().deadline.is_none();
        let numbers: Vec<u64> = numbers.collect();
        let batches = numbers.chunks(if is_batched { CLASSIC_BATCH } else { 1 });
        batches.flat_map(|numbers| self.generate_batch(recipe, numbers)).collect()
    }

    fn generate_batch(&self, recipe: &Recipe, numbers: &[u64]) -> Vec<Result<Grid, GenerateError>> {
        let budget = Budget { steps: Some(CONFLICTS_PER_REMOVAL), ..self.budget() };
        if budget.is_cancelled() {
            return vec![Err(GenerateError::OutOfTime); numbers.len()];
        }
        let attempts = CELLS_BEFORE_GIVING_UP / recipe.shape.cell_count().max(30);
        let mut results: Vec<Result<Grid, GenerateError>> =
            vec![Err(GenerateError::NotFound(attempts)); numbers.len()];
        let mut sites: Vec<Site> = numbers
            .iter()
            .enumerate()
            .map(|(slot, &number)| Site::new(recipe, slot, number))
            .collect();
        for _ in 0..attempts {
            dig(&mut sites, recipe, budget);
            sites.retain(|site| {
                results[site.slot] =
                    match recipe.difficulty.map(|_| Difficulty::of(&site.puzzle, budget)) {
                        _ if budget.check().is_err() => Err(GenerateError::OutOfTime),
                        Some(Ok(found)) if Some(found) != recipe.difficulty => return true,
                        _ => self.confirmed(site, budget),
                    };
                false
            });
            if sites.is_empty() {
                break;
            }
        }
        results
    }

    fn confirmed(&self, site: &Site, budget: Budget<'_>) -> Result<Grid, GenerateError> {
        self.confirm_solution(&site.puzzle, &site.solution)?;
        match self.confirm_no_other(&site.puzzle, std::slice::from_ref(&site.solution), budget)? {
            Confirmation::Unconfirmed => Err(GenerateError::OutOfTime),
            _ => Ok(site.puzzle.clone()),
        }
    }
}

/// One puzzle in the making.
struct Site {
    /// Its place in the batch.
    slot: usize,
    random: ChaCha8Rng,
    solution: Grid,
    puzzle: Grid,
    /// The cells to try to clear, in order. With symmetry, each stands for its partner too.
    order: Vec<usize>,
}

impl Site {
    fn new(recipe: &Recipe, slot: usize, number: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(recipe.seed);
        random.set_stream(number);
        let cells = recipe.shape.cell_count();
        let order = (0..if recipe.symmetry == Symmetry::None { cells } else { cells.div_ceil(2) })
            .collect();
        Self {
            slot,
            random,
            solution: Grid::empty(recipe.shape),
            puzzle: Grid::empty(recipe.shape),
            order,
        }
    }

    fn without(&self, step: usize, symmetry: Symmetry) -> Grid {
        let cell = self.order[step];
        let mut trial = self.puzzle.with(cell, BLANK);
        if symmetry == Symmetry::Rotational {
            trial.set_at(trial.shape().cell_count() - 1 - cell, BLANK);
        }
        trial
    }
}

/// Digs a fresh puzzle at each site, all in step.
fn dig(sites: &mut [Site], recipe: &Recipe, budget: Budget<'_>) {
    for site in sites.iter_mut() {
        site.solution = faults::solution(random_full_grid(recipe.shape, &mut site.random));
        site.puzzle = site.solution.clone();
        site.order.shuffle(&mut site.random);
    }
    let steps = sites.first().map_or(0, |site| site.order.len());
    for step in (0..steps).take_while(|_| budget.check().is_ok()) {
        let trials: Vec<Grid> =
            sites.iter().map(|site| site.without(step, recipe.symmetry)).collect();
        let unique = are_unique(&trials.iter().collect::<Vec<&Grid>>(), budget);
        for ((site, trial), is_unique) in sites.iter_mut().zip(trials).zip(unique) {
            if is_unique && recipe.difficulty.is_none_or(|wanted| wanted.covers(&trial, budget)) {
                site.puzzle = trial;
            }
        }
    }
}
