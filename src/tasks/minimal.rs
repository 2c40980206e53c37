//! Whether a puzzle needs every one of its givens.

use crate::budget::Budget;
use crate::grid::{BLANK, Grid, Shape};
use crate::solve::{Count, Disagreement, Solver};

impl Solver {
    /// Whether the puzzle has exactly one solution, and would have more without any one given.
    /// `None` if time ran out.
    ///
    /// ```
    /// let solver = satoku::Solver::new();
    /// assert_eq!(solver.is_minimal(&"1..4..1..3..4..3".parse()?)?, Some(false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_minimal(&self, puzzle: &Grid) -> Result<Option<bool>, Disagreement> {
        let lesser = puzzle.filled().map(|given| puzzle.with(given.cell, BLANK));
        let grids: Vec<Grid> = [puzzle.clone()].into_iter().chain(lesser).collect();
        let is_as_needed =
            |(index, count): (usize, &Count)| count.found == if index == 0 { 1 } else { 2 };
        // One count can show that the puzzle is not minimal, and then only that one is confirmed.
        let mut deciding = 0..grids.len();
        let budget = self.budget();
        let mut counts = self.count_to_two(&grids, false, budget)?;
        if let Some(index) = counts.iter().enumerate().position(|each| !is_as_needed(each)) {
            deciding = index..index + 1;
        }
        counts = match self.has_oracle() {
            true => self.count_to_two(&grids[deciding.clone()], true, budget)?,
            false => counts.drain(deciding.clone()).collect(),
        };
        Ok((!counts.iter().any(Count::is_open)).then(|| deciding.zip(&counts).all(is_as_needed)))
    }

    fn count_to_two(
        &self,
        grids: &[Grid],
        has_oracle: bool,
        budget: Budget<'_>,
    ) -> Result<Vec<Count>, Disagreement> {
        let solver = self.clone().with_oracle(has_oracle);
        match grids[0].shape() {
            Shape::CLASSIC => solver.count_batch(grids, 2).into_iter().collect(),
            _ => grids.iter().map(|grid| solver.list_within(grid, 2, budget)).collect(),
        }
    }
}
