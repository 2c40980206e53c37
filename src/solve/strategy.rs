//! Solving with a course strategy.

use std::ops::ControlFlow;

use super::{Outcome, SolveError, Solver};
use crate::engines::course::{self, Event, Strategy, Watcher};
use crate::grid::Grid;

impl Solver {
    /// Solves a classic puzzle with a course strategy, which reports its [`Effort`](crate::Effort).
    ///
    /// ```
    /// use satoku::{Solver, Strategy};
    ///
    /// let outcome = Solver::new().solve_by(&"1..4..1..3..4..3".parse()?, Strategy::FewestValues)?;
    /// assert_eq!(outcome.effort.unwrap().placed, 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_by(&self, puzzle: &Grid, strategy: Strategy) -> Result<Outcome, SolveError> {
        self.run_strategy(puzzle, strategy, None)
    }

    /// As [`solve_by`](Self::solve_by), and shows each move to `watcher`. If that breaks, the
    /// verdict is [`Verdict::Unknown`](crate::Verdict::Unknown).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use satoku::{Solver, Strategy};
    ///
    /// let mut lines = Vec::new();
    /// Solver::new().watch(&".234341221434321".parse()?, Strategy::FirstEmpty, |event| {
    ///     lines.push(event.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(lines, ["place r1c1 1 the only value left"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn watch(
        &self,
        puzzle: &Grid,
        strategy: Strategy,
        mut watcher: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Outcome, SolveError> {
        self.run_strategy(puzzle, strategy, Some(&mut watcher))
    }

    fn run_strategy(
        &self,
        puzzle: &Grid,
        strategy: Strategy,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Outcome, SolveError> {
        puzzle.check_classic("a course strategy")?;
        let solver = self.admitting(puzzle)?;
        let budget = solver.budget();
        let (found, effort) = course::solve(puzzle, strategy, budget, watcher);
        Ok(Outcome { effort: Some(effort), ..self.conclude(puzzle, found, None, budget)? })
    }
}
