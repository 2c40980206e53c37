//! Putting an engine's results to the oracle.

use std::time::Duration;

use itertools::Itertools;
use web_time::Instant;

use super::{Confirmation, Disagreement, Engine, Solver, Verdict, refute, team};
use crate::budget::{Budget, Stopped};
use crate::engines::learning::{Search, claim_by_cases, suits_cases};
use crate::grid::argument::{Premise, other_than};
use crate::grid::{Grid, Listener};
use crate::oracle::{self, Refutation, Ruling};

const LEAST_PATIENCE: Duration = Duration::from_secs(60);
/// Confirming a hard refutation takes a few times as long as one thread takes to find it.
const PATIENCE_PER_SEARCH: u32 = 20;
/// The conflicts after which an argument about pencil marks gives way to claims.
const SHORT_ARGUMENT: u64 = 5000;

impl Solver {
    /// `search` is the one that came to the verdict, if the clause-learning engine did.
    pub(super) fn confirm(
        &self,
        puzzle: &Grid,
        verdict: &Verdict,
        search: Option<Search>,
        budget: Budget<'_>,
    ) -> Result<Confirmation, Disagreement> {
        if self.has_oracle && budget.is_cancelled() {
            return Ok(Confirmation::Unconfirmed);
        }
        let is_varisats = self.has_oracle && self.engine == Engine::Sat;
        match verdict {
            Verdict::Solved(_) | Verdict::Unsolvable if is_varisats => {
                self.confirm_natively(puzzle, verdict, budget)
            }
            Verdict::Solved(solution) => self.confirm_solution(puzzle, solution, budget),
            Verdict::Unsolvable => match self.is_shown_by(search, puzzle, &[], budget) {
                true => Ok(Confirmation::Confirmed),
                false => self.confirm_no_other(puzzle, &[], budget),
            },
            Verdict::Unknown if self.has_oracle => Ok(Confirmation::Unconfirmed),
            Verdict::Unknown => Ok(Confirmation::Off),
        }
    }

    /// varisat cannot vouch for itself: a mistake in the encoder would mislead it both times.
    fn confirm_natively(
        &self,
        puzzle: &Grid,
        verdict: &Verdict,
        budget: Budget<'_>,
    ) -> Result<Confirmation, Disagreement> {
        let objection = |what: &'static str| Err(Disagreement::new(puzzle, what));
        if let Verdict::Solved(solution) = verdict {
            return match solution.check_solves(puzzle) {
                Ok(()) => Ok(Confirmation::Confirmed),
                Err(_) => objection("varisat's solution breaks the rules"),
            };
        }
        match team::next_solution(&mut Search::new(puzzle, 0), &self.threads, oracle_budget(budget))
        {
            Ok(None) => Ok(Confirmation::Confirmed),
            Ok(Some(_)) => objection("a native engine has a solution that varisat missed"),
            Err(Stopped) => Ok(Confirmation::Unconfirmed),
        }
    }

    /// Puts a solution to the plain check of the rules, and then to the oracle. The two share no
    /// code, so a rule that the engine and the encoder both get wrong is still noticed.
    pub(crate) fn confirm_solution(
        &self,
        puzzle: &Grid,
        solution: &Grid,
        budget: Budget<'_>,
    ) -> Result<Confirmation, Disagreement> {
        let objection = |what: &'static str| Err(Disagreement::new(puzzle, what));
        if !self.has_oracle {
            return Ok(Confirmation::Off);
        }
        if solution.check_solves(puzzle).is_err() {
            return objection("a solution that was found breaks the rules");
        }
        match oracle::accepts(puzzle, solution, budget) {
            Ok(true) => Ok(Confirmation::Confirmed),
            Ok(false) => objection("the oracle rejects a solution that was found"),
            Err(Stopped) => Ok(Confirmation::Unconfirmed),
        }
    }

    /// Whether the oracle is convinced by the record of a search that found the `known` solutions, and
    /// then no more.
    pub(super) fn is_shown_by(
        &self,
        search: Option<Search>,
        puzzle: &Grid,
        known: &[Grid],
        budget: Budget<'_>,
    ) -> bool {
        search.filter(|it| it.has_record() && budget.check().is_ok()).is_some_and(|search| {
            refute::is_shown_by(search, (puzzle, known), &self.threads, oracle_budget(budget))
        })
    }

    /// Confirms, by a fresh search, that the puzzle has no solution but the `known` ones.
    pub(crate) fn confirm_no_other(
        &self,
        puzzle: &Grid,
        known: &[Grid],
        budget: Budget<'_>,
    ) -> Result<Confirmation, Disagreement> {
        if !self.has_oracle {
            return Ok(Confirmation::Off);
        }
        let budget = oracle_budget(budget);
        if budget.check().is_err() {
            return Ok(Confirmation::Unconfirmed);
        }
        let by_cases = |claim: Listener<'_>| claim_by_cases(puzzle, known, claim);
        let by_argument = |budget: Budget<'_>| {
            self.is_argued(puzzle, &known.iter().map(other_than).collect_vec(), budget)
        };
        if (suits_cases(puzzle.shape()) && oracle::is_convinced(puzzle, known, by_cases))
            || budget_to_argue(puzzle, budget).is_some_and(by_argument)
        {
            return Ok(Confirmation::Confirmed);
        }
        let mut refutation = Refutation::new(puzzle, known, budget);
        refute::claim_by_learning((puzzle, known), &self.threads, budget, &mut |claim| {
            refutation.consider(claim);
        });
        confirmation(refutation.conclude(), puzzle)
    }

    /// Confirms that no solution of the puzzle meets all the premises.
    pub(super) fn confirm_none(
        &self,
        puzzle: &Grid,
        premises: &[Premise],
        budget: Budget<'_>,
    ) -> Result<Confirmation, Disagreement> {
        let budget = oracle_budget(budget);
        match self.has_oracle {
            false => Ok(Confirmation::Off),
            true if self.is_argued(puzzle, premises, budget) => Ok(Confirmation::Confirmed),
            true => confirmation(oracle::rule_on(puzzle, premises, budget), puzzle),
        }
    }

    fn is_argued(&self, puzzle: &Grid, premises: &[Premise], budget: Budget<'_>) -> bool {
        oracle::follows(puzzle, premises, budget, |tell| {
            refute::argue((puzzle, premises), &self.threads, budget, tell)
        })
    }
}

fn confirmation(ruling: Ruling, puzzle: &Grid) -> Result<Confirmation, Disagreement> {
    match ruling {
        Ruling::Confirmed => Ok(Confirmation::Confirmed),
        Ruling::OutOfTime => Ok(Confirmation::Unconfirmed),
        Ruling::Disproved(_) => Err(Disagreement::missed_solution(puzzle)),
    }
}

/// The budget for an argument about a puzzle, unless claims about the classic rules suit it better.
///
/// Pencil marks alone suit both. An argument starts sooner, as it uses the formula that confirmed the
/// solutions, but claims are checked several times as fast, and can show a large grid's pigeonholes.
fn budget_to_argue<'a>(puzzle: &Grid, budget: Budget<'a>) -> Option<Budget<'a>> {
    if !puzzle.further_rules().is_empty() {
        return Some(budget);
    }
    (puzzle.is_variant() && suits_cases(puzzle.shape()))
        .then_some(Budget { conflicts: Some(SHORT_ARGUMENT), ..budget })
}

/// The budget for confirming a search that has just ended. If that had no deadline, the oracle's
/// patience sets one.
pub(crate) fn oracle_budget(budget: Budget<'_>) -> Budget<'_> {
    let searched = budget.start.map_or(Duration::ZERO, |start| start.elapsed());
    let patience = LEAST_PATIENCE + searched * PATIENCE_PER_SEARCH;
    Budget {
        deadline: budget.deadline.or(Some(Instant::now() + patience)),
        conflicts: None,
        ..budget
    }
}
