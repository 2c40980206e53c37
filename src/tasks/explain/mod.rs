//! Why a puzzle has no solution, or more than one; and what a proper one is like.
//!
//! Every statement about solutions comes from counting those of a changed puzzle, so the oracle
//! confirms it. A difficulty and a [`Reason`] are worked out natively, and are not confirmed.
//! The findings grow step by step, and hold at whatever point time runs out.

mod ambiguity;
mod conflict;
mod json;
mod reason;
mod words;

pub use ambiguity::Ambiguity;
pub use conflict::{Conflict, Repair};
use reason::Reason;

use std::time::Duration;

use serde::Serialize;

use crate::grid::{Cell, Grid, Rule, Unsupported};
use crate::solve::{Confirmation, SolveError, Solver};
use crate::tasks::assurance::{Aspect, Assurance};
use crate::tasks::difficulty::Difficulty;
use crate::tasks::halt::Halt;
use crate::tasks::inquiry::{Clue, Inquiry};
use crate::tasks::path::Path;
use crate::tasks::rate::Rated;
use crate::tasks::show::{Absence, Forms, View, result};

/// A hard large grid may take hours to rate, and is then given a lower bound.
const TIME_TO_RATE: Duration = Duration::from_secs(3);

/// What is known about a puzzle. It prints as several lines, with drawings of the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What was found.
    pub finding: Finding,
    /// False if time ran out. The finding then holds, but its lists may be too short.
    pub is_complete: bool,
    confirmation: Confirmation,
    puzzle: Grid,
}

impl Explanation {
    /// What the oracle confirmed: the statements about solutions, but not a rating, a difficulty or a
    /// one-line reason. If time ran out, the statements that were made before that are still confirmed.
    pub fn assurance(&self) -> Assurance {
        let uncovered: &[Aspect] = match &self.finding {
            Finding::Unknown => return Assurance::OUT_OF_TIME,
            Finding::Unsolvable(Conflict { reason: Some(_), .. }) => &[Aspect::Reason],
            Finding::Proper(Proper { hardness: Ok(_), .. }) => {
                &[Aspect::Difficulty, Aspect::Rating]
            }
            _ => &[],
        };
        Assurance::new(self.confirmation, Aspect::Findings).except(uncovered)
    }

    /// The cells that the words point at, for a front end to highlight: the givens that conflict, the
    /// cells where a given should be added, or the givens that are not needed.
    ///
    /// ```
    /// use satoku::{Cell, Solver, View};
    ///
    /// let explanation = Solver::new().explain(&"1.1...2.....4...".parse()?)?;
    /// assert_eq!(explanation.marked_cells(), [Cell::new(0, 0), Cell::new(0, 2)]);
    ///
    /// let mut view = View::default();
    /// view.has_grids = false;
    /// let words = view.show(&explanation).to_string();
    /// assert!(words.starts_with("No solution: two 1s in row 1.\nThese givens cannot stand together"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn marked_cells(&self) -> Vec<Cell> {
        match &self.finding {
            Finding::Unsolvable(conflict) => conflict.givens.clone(),
            Finding::Ambiguous(ambiguity) => {
                ambiguity.additions.iter().map(|&(cell, _)| cell).collect()
            }
            Finding::Proper(proper) => proper.needless.clone(),
            Finding::Unknown => Vec::new(),
        }
    }
}

result!(Explanation);

impl Forms for Explanation {
    fn write(&self, view: View<'_>, output: &mut Vec<u8>) {
        words::write(self, view, output)
    }

    fn json(result: Result<&Self, Absence>, view: View<'_>) -> impl Serialize {
        json::of(result, view.style)
    }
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
    /// Givens of which any one can go, leaving the solution unique.
    pub needless: Vec<Cell>,
    /// Likewise, a variant's rules of which any one can go.
    pub needless_rules: Vec<Rule>,
    hardness: Result<(Difficulty, Rated), Unsupported>,
}

impl Proper {
    /// How hard the course strategies find a classic puzzle.
    pub fn difficulty(&self) -> Result<Difficulty, Unsupported> {
        self.hardness.clone().map(|(difficulty, _)| difficulty)
    }

    /// How hard a person finds a classic puzzle. At most three seconds are spent on this.
    pub fn rated(&self) -> Result<Rated, Unsupported> {
        self.hardness.clone().map(|(_, rated)| rated)
    }

    fn new(solution: &Grid, hardness: Result<(Difficulty, Rated), Unsupported>) -> Self {
        Self {
            solution: solution.clone(),
            needless: Vec::new(),
            needless_rules: Vec::new(),
            hardness,
        }
    }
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
    pub fn explain(&self, puzzle: &Grid) -> Result<Explanation, SolveError> {
        let solver = self.admitting(puzzle)?;
        let mut finding = Finding::Unknown;
        let inquiry = Inquiry { solver: &solver, budget: solver.budget() };
        let is_complete = match inquiry.explain(puzzle, &mut finding) {
            Ok(()) => true,
            Err(Halt::OutOfTime) => false,
            Err(Halt::Disagreement(disagreement)) => return Err(disagreement.into()),
        };
        let confirmation = solver.confirmation_if_settled();
        Ok(Explanation { finding, is_complete, confirmation, puzzle: puzzle.clone() })
    }
}

impl Inquiry<'_> {
    fn explain(&self, puzzle: &Grid, finding: &mut Finding) -> Result<(), Halt> {
        *finding = match &self.solutions(puzzle, 2)?[..] {
            [] => Finding::Unsolvable(Conflict::of_all(puzzle)),
            [only] => Finding::Proper(match puzzle.check_classic("a rating") {
                Ok(()) => Proper::new(only, Ok(self.hardness(puzzle, only)?)),
                Err(unsupported) => Proper::new(only, Err(unsupported)),
            }),
            [first, second, ..] => Finding::Ambiguous(Box::new(Ambiguity::between(first, second))),
        };
        match finding {
            Finding::Unsolvable(conflict) => {
                self.narrow(puzzle, conflict)?;
                self.find_repairs(puzzle, conflict)?;
                self.narrow_regions(puzzle, conflict)
            }
            Finding::Proper(proper) => self.find_needless(puzzle, proper),
            Finding::Ambiguous(ambiguity) => self.find_additions(puzzle, ambiguity),
            Finding::Unknown => Ok(()),
        }
    }

    fn hardness(&self, puzzle: &Grid, solution: &Grid) -> Result<(Difficulty, Rated), Halt> {
        let difficulty = Difficulty::of(puzzle, self.budget)?;
        let path = Path::new(puzzle, solution, self.budget.at_most(TIME_TO_RATE));
        Ok((difficulty, path.rate(|_| true)?))
    }

    fn find_needless(&self, puzzle: &Grid, proper: &mut Proper) -> Result<(), Halt> {
        for clue in Clue::all_of(puzzle) {
            match (self.has_only(&clue.taken_from(puzzle), &proper.solution)?, clue) {
                (false, _) => {}
                (true, Clue::Given(cell)) => proper.needless.push(puzzle.shape().cell_at(cell)),
                (true, Clue::Rule(rule)) => proper.needless_rules.push(rule),
            }
        }
        Ok(())
    }
}
