//! Why a puzzle has no solution, or more than one; and what a proper one is like.
//!
//! Every statement about solutions comes from counting those of a changed puzzle, so the oracle
//! confirms it. A difficulty and a [`Reason`] are worked out natively, and are not confirmed.
//! The findings grow step by step, and hold at whatever point time runs out.

mod ambiguity;
mod conflict;
mod reason;

pub use ambiguity::Ambiguity;
pub use conflict::{Conflict, Repair};
pub use reason::Reason;

use std::time::Duration;

use crate::budget::Budget;
use crate::grid::{BLANK, Cell, Grid};
use crate::solve::{Disagreement, Solver};
use crate::tasks::generate::Difficulty;
use crate::tasks::path::Path;
use crate::tasks::rate::Rated;

/// A hard large grid may take hours to rate, and is then given a lower bound.
const TIME_TO_RATE: Duration = Duration::from_secs(3);

/// What is known about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What was found.
    pub finding: Finding,
    /// False if time ran out. The finding then holds, but its lists may be too short.
    pub is_complete: bool,
}

/// How many solutions a puzzle has, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// None.
    Unsolvable(Conflict),
    /// Exactly one.
    Proper(Proper),
    /// Several.
    Ambiguous(Box<Ambiguity>),
    /// Time ran out before even that was known.
    Unknown,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proper {
    /// The solution.
    pub solution: Grid,
    /// How hard the course strategies find it: expert for a variant, which none of them solves.
    pub difficulty: Difficulty,
    /// How hard a person finds it. At most three seconds are spent on this, and none on a
    /// variant, which gets the lower bound 0.0.
    pub rated: Rated,
    /// Givens of which any one can go, leaving the solution unique.
    pub needless: Vec<Cell>,
}

impl Solver {
    /// Explains a puzzle.
    ///
    /// ```
    /// use satoku::{Finding, Solver};
    ///
    /// let explanation = Solver::new().explain(&"1.1...2.....4...".parse()?)?;
    /// let Finding::Unsolvable(conflict) = explanation.finding else { unreachable!() };
    /// let names: Vec<String> = conflict.givens.iter().map(|cell| cell.to_string()).collect();
    /// assert_eq!(names, ["r1c1", "r1c3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, puzzle: &Grid) -> Result<Explanation, Disagreement> {
        let mut finding = Finding::Unknown;
        match (Inquiry { solver: self, budget: self.budget() }).explain(puzzle, &mut finding) {
            Ok(()) => Ok(Explanation { finding, is_complete: true }),
            Err(Halt::OutOfTime) => Ok(Explanation { finding, is_complete: false }),
            Err(Halt::Disagreement(disagreement)) => Err(disagreement),
        }
    }
}

enum Halt {
    OutOfTime,
    Disagreement(Disagreement),
}

/// Questions that share one budget.
struct Inquiry<'a> {
    solver: &'a Solver,
    budget: Budget<'a>,
}

impl Inquiry<'_> {
    fn explain(&self, puzzle: &Grid, finding: &mut Finding) -> Result<(), Halt> {
        *finding = match &self.solutions(puzzle, 2)?[..] {
            [] => Finding::Unsolvable(Conflict::of_all(puzzle)),
            [only] if puzzle.is_variant() => Finding::Proper(Proper {
                solution: only.clone(),
                difficulty: Difficulty::Expert,
                rated: Rated { is_lower_bound: true, ..Rated::default() },
                needless: Vec::new(),
            }),
            [only] => Finding::Proper(Proper {
                solution: only.clone(),
                difficulty: Difficulty::of(puzzle, self.budget).or(Err(Halt::OutOfTime))?,
                rated: self.rate(puzzle, only)?,
                needless: Vec::new(),
            }),
            [first, second, ..] => Finding::Ambiguous(Box::new(Ambiguity::between(first, second))),
        };
        match finding {
            Finding::Unsolvable(conflict) => {
                self.narrow(puzzle, conflict).and_then(|()| self.find_repairs(puzzle, conflict))
            }
            Finding::Proper(proper) => self.find_needless(puzzle, proper),
            Finding::Ambiguous(ambiguity) => self.find_additions(puzzle, ambiguity),
            Finding::Unknown => Ok(()),
        }
    }

    fn rate(&self, start: &Grid, solution: &Grid) -> Result<Rated, Halt> {
        let budget = self.budget.at_most(TIME_TO_RATE);
        Path::new(start, solution, budget).rate(|_| true).map_err(Halt::Disagreement)
    }

    fn find_needless(&self, puzzle: &Grid, proper: &mut Proper) -> Result<(), Halt> {
        for given in puzzle.filled() {
            if self.is_proper(&puzzle.with(given.cell, BLANK))? {
                proper.needless.push(puzzle.shape().cell_at(given.cell));
            }
        }
        Ok(())
    }

    fn is_solvable(&self, puzzle: &Grid) -> Result<bool, Halt> {
        Ok(!self.solutions(puzzle, 1)?.is_empty())
    }

    fn is_proper(&self, puzzle: &Grid) -> Result<bool, Halt> {
        Ok(self.solutions(puzzle, 2)?.len() == 1)
    }

    fn solutions(&self, puzzle: &Grid, limit: u64) -> Result<Vec<Grid>, Halt> {
        self.budget.check().or(Err(Halt::OutOfTime))?;
        let count =
            self.solver.list_within(puzzle, limit, self.budget).map_err(Halt::Disagreement)?;

        if count.is_open() { Err(Halt::OutOfTime) } else { Ok(count.solutions) }
    }
}
