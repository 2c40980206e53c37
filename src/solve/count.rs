//! Counting solutions.

use itertools::Itertools;

use super::list::PIECE;
use super::search::{self, Keep};
use super::{Confirmation, Count, Disagreement, Extent, SolveError, Solver, fit_lanes};
use crate::budget::Budget;
use crate::engines::learning::Search;
use crate::grid::Grid;

/// Up to this limit a 9x9 count takes milliseconds at most, so it needs no clock of its own.
const BATCHED_UP_TO: u64 = 10_000;
/// How many solutions a batch may hold for the oracle at one time.
const KEPT_SOLUTIONS: u64 = 100_000;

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
    pub fn count(&self, puzzle: &Grid, limit: u64) -> Result<Count, SolveError> {
        self.count_all(&[puzzle], limit).remove(0)
    }

    /// Counts for each puzzle. Like [`solve_all`](Self::solve_all), it is much faster than a loop.
    pub fn count_all(&self, puzzles: &[&Grid], limit: u64) -> Vec<Result<Count, SolveError>> {
        if puzzles.iter().any(|puzzle| self.doubts(puzzle)) {
            return self.count_doubted(puzzles, limit);
        }
        self.count_all_within(puzzles, limit, &|| self.budget())
    }

    /// `budget` is called as the work on each puzzle starts. It may give each a fresh budget, or give
    /// them all the same one.
    pub(crate) fn count_all_within<'a>(
        &self,
        puzzles: &[&Grid],
        limit: u64,
        budget: &dyn Fn() -> Budget<'a>,
    ) -> Vec<Result<Count, SolveError>> {
        let _working = self.threads.enter();
        let (keep, batched_up_to) =
            if self.has_oracle { (Keep::Any, PIECE) } else { (Keep::Nothing, BATCHED_UP_TO) };
        if !(1..=batched_up_to).contains(&limit) || !fit_lanes(puzzles) {
            return puzzles
                .iter()
                .map(|puzzle| Ok(self.count_alone(puzzle, limit, budget())?))
                .collect();
        }
        let batch_size =
            if self.has_oracle { (KEPT_SOLUTIONS / limit) as usize } else { usize::MAX };
        let mut counts: Vec<Result<Count, SolveError>> = Vec::with_capacity(puzzles.len());
        for batch in puzzles.chunks(batch_size) {
            let found = search::count_in_lanes(batch, limit, keep, budget().without_deadline());
            counts.extend(batch.iter().zip(found).map(|(puzzle, count)| match count {
                Some(count) if !self.has_oracle => Ok(count),
                Some(count) => Ok(self.confirm_count(puzzle, count, None, budget())?),
                None => Ok(self.count_alone(puzzle, limit, budget())?),
            }));
        }
        counts
    }

    fn count_alone(
        &self,
        puzzle: &Grid,
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<Count, Disagreement> {
        let count_up_to = |limit: u64, keep: Keep| {
            if fit_lanes(&[puzzle]) {
                return (search::count(puzzle, limit, keep, budget), None);
            }
            let mut search =
                if keep == Keep::Any { self.search(puzzle) } else { Search::new(puzzle, 0) };
            (search::count_by((&mut search, &self.threads), limit, keep, budget), Some(search))
        };
        if self.has_oracle {
            let (few, search) = count_up_to(limit.min(PIECE), Keep::Any);
            if few.extent != Extent::Limit || limit <= PIECE {
                return self.confirm_count(puzzle, few, search, budget);
            }
        }
        // The number comes first, so that there is one to give if confirming it takes too long.
        let (count, _) = count_up_to(limit, Keep::Nothing);
        if !self.has_oracle {
            return Ok(count);
        }
        let listed = self.stream(puzzle, limit, budget, &mut |_| true)?;
        if [count.extent, listed.extent].contains(&Extent::OutOfTime) {
            return Ok(Count { confirmation: Confirmation::Unconfirmed, ..count });
        }
        if listed.found == count.found { Ok(listed) } else { Err(miscounted(puzzle)) }
    }

    /// Confirms a count that holds its solutions, and drops those. `search` is the one that found them,
    /// if the clause-learning engine did.
    pub(super) fn confirm_count(
        &self,
        puzzle: &Grid,
        mut count: Count,
        search: Option<Search>,
        budget: Budget<'_>,
    ) -> Result<Count, Disagreement> {
        let solutions = std::mem::take(&mut count.solutions);
        if solutions.iter().unique().count() as u64 != count.found {
            return Err(miscounted(puzzle));
        }
        // The record comes first, so that a variant's formula can be loaded while it is being checked.
        let is_shown =
            count.extent == Extent::Exact && self.is_shown_by(search, puzzle, &solutions, budget);
        count.confirmation = Confirmation::Unconfirmed;
        for (index, solution) in solutions.iter().enumerate() {
            if (index > 0 && budget.check().is_err())
                || self.confirm_solution(puzzle, solution, budget)? == Confirmation::Unconfirmed
            {
                return Ok(count);
            }
        }
        count.confirmation = match count.extent {
            Extent::Exact if !is_shown => self.confirm_no_other(puzzle, &solutions, budget)?,
            Extent::Exact | Extent::Limit => Confirmation::Confirmed,
            Extent::OutOfTime => Confirmation::Unconfirmed,
        };
        Ok(count)
    }
}

fn miscounted(puzzle: &Grid) -> Disagreement {
    Disagreement::new(puzzle, "the count is not the number of different solutions")
}
