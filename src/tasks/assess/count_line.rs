//! Comparing the count of assignments that an answer states with the course strategies' own.

use std::time::Duration;

use itertools::Itertools;

use crate::engines::course::{Counting, Effort, Strategy};
use crate::grid::{BLANK, Grid};
use crate::solve::{Outcome, SolveError, Solver, Verdict};

/// A strategy that was not asked for is worth no long wait.
const OTHER_STRATEGY_TIMEOUT: Duration = Duration::from_secs(1);
/// The strategies that the assignment defines. Strategy 4 is anyone's own.
const DEFINED: [Strategy; 3] =
    [Strategy::FirstEmpty, Strategy::FewestValues, Strategy::HiddenSingles];

/// How the count of assignments that an answer states compares with the course strategies' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CountMatch {
    /// It is that of a strategy that was asked for.
    Same,
    /// It differs, as other tie-breaks or another order of values may explain.
    Different,
    /// It is that of a strategy that was not asked for.
    OtherStrategy,
    /// No order of values could give it, under either convention.
    Impossible,
    /// The answer has no count line.
    Missing,
    /// The strategy ran out of time.
    NotCompared,
}

impl Solver {
    /// Gives the match, and a remark on it. A count that differs is worth no more than that, as the
    /// assignment leaves ties open. At least one strategy must be `asked` for.
    pub(super) fn compare_count(
        &self,
        stated: u64,
        puzzle: &Grid,
        asked: &[Strategy],
    ) -> Result<(CountMatch, String), SolveError> {
        let mut runs: Vec<(Strategy, Outcome, Effort)> = Vec::new();
        for &strategy in asked {
            let Some((outcome, effort)) = self.run_of(strategy, puzzle)? else { continue };
            if let Some(words) = matching(stated, strategy, effort) {
                return Ok((CountMatch::Same, format!("the count {stated} matches {words}")));
            }
            runs.push((strategy, outcome, effort));
        }
        let Some(&(strategy, _, Effort { placed, tried, .. })) = runs.first() else {
            let strategy = asked[0];
            let remark = format!(
                "strategy {strategy} ran out of time, so the count {stated} was not compared"
            );
            return Ok((CountMatch::NotCompared, remark));
        };
        let mut remark = format!(
            "the count {stated} matches neither convention for strategy {strategy}: \
             {placed} placed, {tried} tried"
        );
        let is_near = stated.abs_diff(placed) == 1 || stated.abs_diff(tried) == 1;
        if is_near {
            remark += "; it is off by one";
        }
        let brief = self.clone().with_timeout(Some(OTHER_STRATEGY_TIMEOUT));
        for other in DEFINED.into_iter().filter(|other| !asked.contains(other)) {
            let run = brief.run_of(other, puzzle)?;
            if let Some(words) = run.and_then(|(_, effort)| matching(stated, other, effort)) {
                return Ok((CountMatch::OtherStrategy, format!("{remark}; it matches {words}")));
            }
        }
        let is_ruled_out = |run: &(Strategy, Outcome, Effort)| !could_give(stated, puzzle, run);
        Ok(match !is_near && runs.len() == asked.len() && runs.iter().all(is_ruled_out) {
            true => (CountMatch::Impossible, remark + "; no order of values gives it"),
            false => (CountMatch::Different, remark),
        })
    }

    /// A strategy's search, if it finishes in time.
    fn run_of(
        &self,
        strategy: Strategy,
        puzzle: &Grid,
    ) -> Result<Option<(Outcome, Effort)>, SolveError> {
        let outcome = self.clone().with_oracle(false).solve_by(puzzle, strategy)?;
        let effort = outcome.effort.filter(|_| outcome.verdict != Verdict::Unknown);
        Ok(effort.map(|effort| (outcome, effort)))
    }
}

/// Whether some order of values might give a count that differs from ours. It says no only where the
/// order cannot change the search: if there is no guess, or strategy 1 has to try everything.
fn could_give(
    stated: u64,
    puzzle: &Grid,
    (strategy, outcome, effort): &(Strategy, Outcome, Effort),
) -> bool {
    let Some(solution) = outcome.solution() else { return *strategy != Strategy::FirstEmpty };
    if effort.guesses > 0 || *strategy == Strategy::Propagation {
        return true;
    }
    // Each empty cell is placed once. Its value is the k-th that is tried if that value stands k-th
    // in the order, so the count is lowest where the values that are needed most come first.
    let needed = solution.filled().filter(|entry| puzzle.values()[entry.cell] == BLANK);
    let times = needed.map(|entry| entry.value).counts().into_values().sorted().rev();
    let fewest_tried: usize = times.zip(1..).map(|(times, place)| times * place).sum();
    let blanks = puzzle.blank_count();
    // Strategy 3 tries no other value where a value has one place.
    let fewest = if *strategy == Strategy::HiddenSingles { blanks } else { fewest_tried };
    (fewest as u64..=(blanks * puzzle.shape().side()) as u64).contains(&stated)
}

fn matching(stated: u64, strategy: Strategy, effort: Effort) -> Option<String> {
    let counting =
        Counting::ALL.iter().find(|&&counting| effort.assignments(counting) == stated)?;
    Some(format!("strategy {strategy}, counting values {counting}"))
}
