//! Counting and listing solutions.

use itertools::Itertools;

use super::{Confirmation, Disagreement, Solver, are_classic};
use crate::budget::{Budget, Stopped};
use crate::engines::lanes::{self, Haul, Job};
use crate::engines::learning::Search;
use crate::grid::{Grid, Shape};

/// Up to this limit a 9x9 count takes milliseconds at most, so it needs no clock of its own.
const BATCHED_UP_TO: u64 = 10_000;
/// How many solutions a batch may hold for the oracle at one time.
const KEPT_SOLUTIONS: u64 = 100_000;

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many were found.
    pub found: u64,
    /// Whether there may be more.
    pub extent: Extent,
    /// The oracle's word on each solution found and, for an exact count, on there being no other.
    pub confirmation: Confirmation,
    /// The solutions, from [`Solver::list`] only.
    pub solutions: Vec<Grid>,
}

/// Why counting stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// There are no more solutions.
    Exact,
    /// The limit was reached.
    Limit,
    /// Time ran out.
    OutOfTime,
}

impl Count {
    fn unchecked(found: u64, limit: u64, solutions: Vec<Grid>) -> Self {
        let extent = if found < limit { Extent::Exact } else { Extent::Limit };
        Self { found, extent, confirmation: Confirmation::Off, solutions }
    }
}

impl Solver {
    /// Counts solutions up to a limit. A limit of 2 asks whether the puzzle is proper.
    ///
    /// ```
    /// use satoku::{Extent, Grid, Solver};
    ///
    /// let count = Solver::new().count(&Grid::empty("2x2".parse()?), 1000)?;
    /// assert_eq!((count.found, count.extent), (288, Extent::Exact));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, puzzle: &Grid, limit: u64) -> Result<Count, Disagreement> {
        self.count_all(&[puzzle], limit).remove(0)
    }

    /// Counts for each puzzle. Like [`solve_batch`](Self::solve_batch), it is fastest for many.
    pub fn count_batch(&self, puzzles: &[Grid], limit: u64) -> Vec<Result<Count, Disagreement>> {
        self.count_all(&puzzles.iter().collect::<Vec<&Grid>>(), limit)
    }

    /// As [`count_batch`](Self::count_batch), for puzzles that do not lie side by side.
    pub fn count_all(&self, puzzles: &[&Grid], limit: u64) -> Vec<Result<Count, Disagreement>> {
        let keeps = self.has_oracle;
        let without_solutions = |count: Count| Count { solutions: Vec::new(), ..count };
        let alone = |puzzle: &Grid| self.count_within(puzzle, limit, keeps, self.budget());
        if limit > BATCHED_UP_TO || limit == 0 || !are_classic(puzzles) {
            return puzzles.iter().map(|puzzle| alone(puzzle).map(without_solutions)).collect();
        }
        let mut counts: Vec<Result<Count, Disagreement>> = Vec::with_capacity(puzzles.len());
        for batch in
            puzzles.chunks(if keeps { (KEPT_SOLUTIONS / limit) as usize } else { usize::MAX })
        {
            let found = count_in_lanes(batch, limit, keeps, self.budget().without_deadline());
            counts.extend(batch.iter().zip(found).map(|(puzzle, count)| match count {
                Some(count) if !keeps => Ok(count),
                Some(count) => {
                    self.confirm_count(puzzle, count, self.budget()).map(without_solutions)
                }
                None => alone(puzzle).map(without_solutions),
            }));
        }
        counts
    }

    /// Counts as [`count`](Self::count) does, and keeps the solutions.
    pub fn list(&self, puzzle: &Grid, limit: u64) -> Result<Count, Disagreement> {
        self.count_within(puzzle, limit, true, self.budget())
    }

    pub(crate) fn count_within(
        &self,
        puzzle: &Grid,
        limit: u64,
        keeps: bool,
        budget: Budget<'_>,
    ) -> Result<Count, Disagreement> {
        let fits_lanes = puzzle.shape() == Shape::CLASSIC && limit > 0;
        let in_lanes =
            fits_lanes.then(|| count_in_lanes(&[puzzle], limit, keeps, budget).remove(0)).flatten();
        self.confirm_count(
            puzzle,
            in_lanes.unwrap_or_else(|| count_by_learning(puzzle, limit, keeps, budget)),
            budget,
        )
    }

    pub(super) fn confirm_count(
        &self,
        puzzle: &Grid,
        mut count: Count,
        budget: Budget<'_>,
    ) -> Result<Count, Disagreement> {
        if !self.has_oracle {
            return Ok(count);
        }
        count.confirmation = Confirmation::Unconfirmed;
        for (index, solution) in count.solutions.iter().enumerate() {
            if index > 0 && budget.check().is_err() {
                return Ok(count);
            }
            self.confirm_solution(puzzle, solution)?;
        }
        if !count.solutions.iter().all_unique() {
            return Err(Disagreement::new(puzzle, "a solution was counted twice"));
        }
        count.confirmation = match count.extent {
            Extent::Exact => self.confirm_no_other(puzzle, &count.solutions, budget)?,
            Extent::Limit => Confirmation::Confirmed,
            Extent::OutOfTime => Confirmation::Unconfirmed,
        };
        Ok(count)
    }
}

/// Whether each puzzle, all of one shape, is found to have exactly one solution within the budget.
pub(crate) fn are_unique(puzzles: &[&Grid], budget: Budget<'_>) -> Vec<bool> {
    let in_lanes = match are_classic(puzzles) {
        true => count_in_lanes(puzzles, 2, false, Budget::default()),
        false => vec![None; puzzles.len()],
    };
    let is_unique = |(puzzle, count): (&&Grid, Option<Count>)| {
        let count = count.unwrap_or_else(|| count_by_learning(puzzle, 2, false, budget));
        (count.found, count.extent) == (1, Extent::Exact)
    };
    puzzles.iter().zip(in_lanes).map(is_unique).collect()
}

/// `None` for a puzzle that needs the stronger engine.
fn count_in_lanes(
    puzzles: &[&Grid],
    limit: u64,
    keeps: bool,
    budget: Budget<'_>,
) -> Vec<Option<Count>> {
    let mut solutions: Vec<Vec<Grid>> = vec![Vec::new(); puzzles.len()];
    let mut keep = |index: usize, solution: Grid| solutions[index].push(solution);
    let on_solution = keeps.then_some(&mut keep as &mut dyn FnMut(usize, Grid));
    let hauls = lanes::search(Job { puzzles, limit, budget, on_solution });
    let count = |(haul, solutions): (Haul, Vec<Grid>)| {
        let count = Count::unchecked(haul.solutions, limit, solutions);
        match haul.is_abandoned {
            false => Some(count),
            true => budget.check().is_err().then_some(Count { extent: Extent::OutOfTime, ..count }),
        }
    };
    hauls.into_iter().zip(solutions).map(count).collect()
}

fn count_by_learning(puzzle: &Grid, limit: u64, keeps: bool, budget: Budget<'_>) -> Count {
    let mut search = Search::new(puzzle, 0, None);
    let (mut found, mut solutions): (u64, Vec<Grid>) = (0, Vec::new());
    while found < limit {
        match search.next_solution(budget) {
            Ok(Some(solution)) => {
                found += 1;
                solutions.extend(keeps.then_some(solution));
            }
            Ok(None) => break,
            Err(Stopped) => {
                return Count {
                    extent: Extent::OutOfTime,
                    ..Count::unchecked(found, limit, solutions)
                };
            }
        }
    }
    Count::unchecked(found, limit, solutions)
}
