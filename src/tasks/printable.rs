//! What a booklet needs to know of a puzzle.

use std::time::Duration;

use super::generate::Level;
use super::path::{Improper, Path};
use super::publish::check_pills;
use crate::grid::Grid;
use crate::solve::{SolveError, Solver};

/// A hard large grid may take hours to rate. Unless the solver has a timeout, it gets a lower bound
/// after this long.
const TIME_TO_RATE: Duration = Duration::from_secs(10);

/// What [`Booklet::add`](crate::Booklet::add) takes beside a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Printable {
    /// The only solution.
    pub solution: Grid,
    /// The rating in words.
    pub label: String,
    /// The level that the rating is in. If time ran out, the true one may be higher.
    pub level: Level,
}

impl Solver {
    /// Finds the solution and the label of a puzzle for a booklet, unless it is unfit to print.
    ///
    /// ```
    /// let printable = satoku::Solver::new().printable(&"1..4..1..3..4..3".parse()?)??;
    /// assert_eq!(printable.label, "rating 1.2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn printable(&self, puzzle: &Grid) -> Result<Result<Printable, Improper>, SolveError> {
        check_pills(puzzle)?;
        let solver = self.admitting(puzzle)?;
        let budget = solver.budget();
        let solution = match solver.sole_solution(puzzle, budget)? {
            Ok(solution) => solution,
            Err(improper) => return Ok(Err(improper)),
        };
        let budget = if budget.deadline.is_some() { budget } else { budget.at_most(TIME_TO_RATE) };
        let rated = Path::new(puzzle, &solution, budget).rate(|_| true)?;
        Ok(Ok(Printable {
            solution,
            label: format!("rating {}", rated.rating_text()),
            level: Level::of(rated.rating),
        }))
    }
}
