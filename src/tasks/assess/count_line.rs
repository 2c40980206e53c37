//! Comparing the count of assignments that an answer states with the course strategies' own.

use std::time::Duration;

use crate::engines::course::{Counting, Effort, Strategy};
use crate::grid::Grid;
use crate::solve::{SolveError, Solver, Verdict};

/// A strategy that was not asked for is worth no long wait.
const OTHER_STRATEGY_TIMEOUT: Duration = Duration::from_secs(1);
/// The strategies that the assignment defines. Strategy 4 is anyone's own.
const DEFINED: [Strategy; 3] =
    [Strategy::FirstEmpty, Strategy::FewestValues, Strategy::HiddenSingles];

impl Solver {
    /// A count that differs is worth a remark and no more, as the assignment leaves ties open.
    /// At least one strategy must be `asked` for.
    pub(super) fn remark_on_count(
        &self,
        stated: u64,
        puzzle: &Grid,
        asked: &[Strategy],
    ) -> Result<String, SolveError> {
        let mut first: Option<(Strategy, Effort)> = None;
        for &strategy in asked {
            let Some(effort) = self.effort_of(strategy, puzzle)? else { continue };
            if let Some(words) = matching(stated, strategy, effort) {
                return Ok(format!("the count {stated} matches {words}"));
            }
            first.get_or_insert((strategy, effort));
        }
        let Some((strategy, Effort { placed, tried, .. })) = first else {
            let strategy = asked[0];
            return Ok(format!(
                "strategy {strategy} ran out of time, so the count {stated} was not compared"
            ));
        };
        let mut remark = format!(
            "the count {stated} matches neither convention for strategy {strategy}: \
             {placed} placed, {tried} tried"
        );
        if stated.abs_diff(placed) == 1 || stated.abs_diff(tried) == 1 {
            remark += "; it is off by one";
        }
        let brief = self.clone().with_timeout(Some(OTHER_STRATEGY_TIMEOUT));
        for other in DEFINED.into_iter().filter(|other| !asked.contains(other)) {
            let effort = brief.effort_of(other, puzzle)?;
            if let Some(words) = effort.and_then(|effort| matching(stated, other, effort)) {
                return Ok(format!("{remark}; it matches {words}"));
            }
        }
        Ok(remark)
    }

    /// The work of a strategy, if it finishes in time.
    fn effort_of(&self, strategy: Strategy, puzzle: &Grid) -> Result<Option<Effort>, SolveError> {
        let outcome = self.clone().with_oracle(false).solve_by(puzzle, strategy)?;
        Ok(outcome.effort.filter(|_| outcome.verdict != Verdict::Unknown))
    }
}

fn matching(stated: u64, strategy: Strategy, effort: Effort) -> Option<String> {
    let counting =
        Counting::ALL.iter().find(|&&counting| effort.assignments(counting) == stated)?;
    Some(format!("strategy {strategy}, counting values {counting}"))
}
