//! Partial credit: how many of a puzzle's empty cells an answer fills rightly.

use crate::format::{Answer, Stated};
use crate::grid::{BLANK, Grid};
use crate::solve::{Disagreement, Solver};

/// An answer's score by cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellScore {
    /// The cells that the puzzle leaves empty, or 0 if no solution of it was found.
    pub empty_cells: u64,
    /// Those of them that the answer fills rightly.
    pub right_cells: u64,
}

impl Solver {
    /// Scores an answer, or with `None` its absence. One that is no solution is held against the
    /// solver's own, which matters only if the puzzle has several.
    ///
    /// ```
    /// use satoku::{Answer, Solver, Stated};
    ///
    /// let answer = Answer::from(Stated::Solution("1234..1..3..4..3".parse()?));
    /// let score = Solver::new().score_cells(&"1..4..1..3..4..3".parse()?, Some(&answer))?;
    /// assert_eq!((score.right_cells, score.empty_cells), (2, 10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score_cells(
        &self,
        puzzle: &Grid,
        answer: Option<&Answer>,
    ) -> Result<CellScore, Disagreement> {
        let stated = match answer.map(|answer| &answer.stated) {
            Some(Stated::Solution(grid)) if grid.shape() == puzzle.shape() => Some(grid),
            _ => None,
        };
        let empty_cells = puzzle.blank_count() as u64;
        if stated.is_some_and(|grid| grid.check_solves(puzzle).is_ok()) {
            return Ok(CellScore { empty_cells, right_cells: empty_cells });
        }
        let outcome = self.solve(puzzle)?;
        let Some(solution) = outcome.solution() else { return Ok(CellScore::default()) };
        let right = stated.into_iter().flat_map(Grid::filled).filter(|entry| {
            puzzle.values()[entry.cell] == BLANK && solution.values()[entry.cell] == entry.value
        });
        Ok(CellScore { empty_cells, right_cells: right.count() as u64 })
    }
}
