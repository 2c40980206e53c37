//! Making proper puzzles to order.
//!
//! Each puzzle has its own random stream, and searches are bounded in conflicts and not in time,
//! so a seed gives the same puzzles on any machine and however the work is split.

mod approach;
mod clue_kind;
mod clues;
mod dig;
mod full_grid;
mod jigsaw;
mod killer;
mod level;
mod miss;
mod nested;
mod recipe;
mod series;
mod setter;
mod sketch;
mod space;
mod symmetry;
mod variant;

use std::ops::Range;

use itertools::Itertools;

pub use clue_kind::ClueKind;
pub(crate) use full_grid::random_full_grid;
pub use level::Level;
pub use recipe::Recipe;
pub use symmetry::Symmetry;

use super::difficulty::Difficulty;
use super::explain::Finding;
use super::show::View;
use crate::budget::Budget;
use crate::format::{Format, Style};
use crate::grid::{Grid, Shape};
use crate::solve::{Confirmation, Disagreement, SolveError, Solver};
use approach::Approach;
use dig::{Site, dig};

/// A given stays if proving the puzzle proper without it takes more conflicts than this.
const CONFLICTS_PER_REMOVAL: u64 = 600;
/// The most attempts at one puzzle of a given difficulty is this number divided by the cells of the grid,
/// which is about 3,700 for a 9x9.
const CELLS_BEFORE_GIVING_UP: usize = 300_000;
/// Givens are removed from this many 9x9 puzzles at once, which keeps every SIMD lane busy.
const CLASSIC_BATCH: usize = 256;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// This many attempts gave no puzzle of the difficulty.
    #[error(
        "none of {0} puzzles of this shape had that difficulty: ask for another, or for larger blocks"
    )]
    NotFound(usize),
    /// No puzzle can meet the recipe, for this reason.
    #[error("no puzzle meets this order: {0}")]
    Impossible(String),
    /// The search for a puzzle that meets the recipe was given up, with this result.
    #[error("no puzzle was found for this order: {0}")]
    Unmet(String),
    /// Time ran out before a puzzle was made and confirmed.
    #[error("time ran out")]
    OutOfTime,
    /// The oracle contradicts an engine.
    #[error(transparent)]
    Disagreement(#[from] Disagreement),
    /// After this many puzzles of a series, only repeats turn up.
    #[error("no more than {0} different puzzles of this kind turn up")]
    Exhausted(u64),
}

impl Solver {
    /// Makes the recipe's puzzles that have these numbers. Among small grids, two numbers may give the same
    /// puzzle.
    pub(crate) fn generate_numbered(
        &self,
        recipe: &Recipe,
        numbers: Range<u64>,
    ) -> Vec<Result<Grid, GenerateError>> {
        let mut puzzles: Vec<Result<Grid, GenerateError>> = Vec::new();
        if recipe.is_variant() {
            puzzles.extend(self.generate_variants(recipe, numbers));
        } else if let Some(reason) = recipe.objection() {
            puzzles.extend(numbers.map(|_| Err(GenerateError::Impossible(reason.clone()))));
        } else if recipe.needs_search() {
            puzzles.extend(numbers.map(|number| self.search_for(recipe, number)));
        } else {
            let is_batched = recipe.shape == Shape::CLASSIC && self.budget().deadline.is_none();
            for batch in &numbers.chunks(if is_batched { CLASSIC_BATCH } else { 1 }) {
                puzzles.extend(self.generate_batch(recipe, &batch.collect_vec()));
            }
        }
        puzzles
    }

    fn generate_variants(
        &self,
        recipe: &Recipe,
        numbers: Range<u64>,
    ) -> impl Iterator<Item = Result<Grid, GenerateError>> {
        let frame = variant::frame_for(recipe).map_err(GenerateError::Impossible);
        let make = move |number: u64| {
            let (frame, budget) = (frame.as_ref().map_err(Clone::clone)?, self.budget());
            self.confirmed(&variant::make(recipe, frame, number, budget)?, budget)
        };
        numbers.map(make)
    }

    /// Explains why a recipe's draft has no solution, if it has none. If time runs out first, or its rules do not
    /// fit, each puzzle of the series will say so.
    fn check_draft(&self, recipe: &Recipe) -> Result<(), GenerateError> {
        let Some(frame) = recipe.draft.as_ref().and_then(|_| recipe.frame().ok()) else {
            return Ok(());
        };
        let explanation = self
            .count(&frame, 1)
            .and_then(|count| (count.found == 0).then(|| self.explain(&frame)).transpose());
        match explanation {
            Ok(Some(explanation)) if matches!(explanation.finding, Finding::Unsolvable(_)) => {
                let view = View { has_grids: false, ..View::new(Style::of(&frame, Format::Line)) };
                let reason = format!("the draft cannot be finished. {}", view.show(&explanation));
                Err(GenerateError::Impossible(reason))
            }
            Err(SolveError::Disagreement(disagreement)) => Err(disagreement.into()),
            Err(error) if !error.is_out_of_time() => {
                Err(GenerateError::Impossible(error.to_string()))
            }
            _ => Ok(()),
        }
    }

    fn search_for(&self, recipe: &Recipe, number: u64) -> Result<Grid, GenerateError> {
        let budget = Budget { conflicts: Some(CONFLICTS_PER_REMOVAL), ..self.budget() };
        let orbits = &recipe.symmetry.orbits(recipe.shape);
        let site = &mut Site::new(recipe, number, orbits);
        let dig = &|site: &mut Site| {
            dig(&mut [site], recipe, orbits, budget);
            Ok(())
        };
        let mut approach = Approach { recipe, orbits, site, budget, dig };
        if nested::suits(recipe) {
            nested::search(&mut approach)?
        } else {
            approach.search()?
        }
        self.confirmed(site, budget)
    }

    fn generate_batch(&self, recipe: &Recipe, numbers: &[u64]) -> Vec<Result<Grid, GenerateError>> {
        let budget = Budget { conflicts: Some(CONFLICTS_PER_REMOVAL), ..self.budget() };
        if budget.is_cancelled() {
            return vec![Err(GenerateError::OutOfTime); numbers.len()];
        }
        let attempts = CELLS_BEFORE_GIVING_UP / recipe.shape.cell_count().max(30);
        let mut results: Vec<Result<Grid, GenerateError>> =
            vec![Err(GenerateError::NotFound(attempts)); numbers.len()];
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let mut sites: Vec<(usize, Site)> =
            numbers.iter().map(|&number| Site::new(recipe, number, &orbits)).enumerate().collect();
        for _ in 0..attempts {
            let mut open: Vec<&mut Site> = sites.iter_mut().map(|(_, site)| site).collect();
            dig(&mut open, recipe, &orbits, budget);
            sites.retain(|(slot, site)| {
                results[*slot] =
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
        if self.confirm_solution(&site.puzzle, &site.solution, budget)? == Confirmation::Unconfirmed
        {
            return Err(GenerateError::OutOfTime);
        }
        match self.confirm_no_other(&site.puzzle, std::slice::from_ref(&site.solution), budget)? {
            Confirmation::Unconfirmed => Err(GenerateError::OutOfTime),
            _ => Ok(site.puzzle.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::testing::shape;

    fn series(threads: usize, recipe: &Recipe, count: u64) -> Vec<Result<Grid, GenerateError>> {
        let mut made = Vec::new();
        Solver::new().with_threads(threads).generate(recipe, count, |puzzle| {
            made.push(puzzle);
            ControlFlow::Continue(())
        });
        made
    }

    #[test]
    fn a_puzzle_depends_only_on_its_seed_and_number() {
        for name in ["3x3", "2x3"] {
            let generate = |seed, numbers| {
                Solver::new().generate_numbered(&Recipe::new(shape(name), seed), numbers)
            };
            assert_eq!(
                generate(4, 0..40),
                [generate(4, 0..1), generate(4, 1..33), generate(4, 33..40)].concat()
            );
            assert_ne!(generate(4, 0..1), generate(5, 0..1));
            assert!(generate(4, 0..40).into_iter().map(Result::unwrap).all_unique());
        }
    }

    #[test]
    fn a_series_is_the_numbered_puzzles_without_repeats_on_any_threads() {
        let mut recipe = Recipe::new(shape("1x3"), 5);
        let numbered = Solver::new().generate_numbered(&recipe, 0..400);
        let numbered = numbered.into_iter().flatten().collect_vec();
        assert!(!numbered[..40].iter().all_unique());
        let expected = numbered.into_iter().unique().take(40).map(Ok).collect_vec();
        for threads in [1, 2, 7] {
            assert_eq!(series(threads, &recipe, 40), expected);
        }
        recipe.shape = Shape::CLASSIC;
        assert_eq!(series(3, &recipe, 9), Solver::new().generate_numbered(&recipe, 0..9));
    }
}
