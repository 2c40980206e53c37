//! Following the techniques through a proper puzzle, and checking each step against its solution.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::assurance::{Aspect, Assurance};
use crate::budget::Budget;
use crate::grid::{Candidate, Grid, ValueSet};
use crate::solve::{Confirmation, Disagreement, Solver, defects};
use crate::techniques::{self, Allowed, Deduction, Layout, Mark, Marks, Rating, Unfinished};

/// Why a puzzle gets no rating or hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Improper {
    /// It has no solution.
    #[error("no solution")]
    NoSolution,
    /// It has more than one.
    #[error("several solutions")]
    Several,
    /// Time ran out before it was known, and confirmed, to have exactly one.
    #[error("time ran out")]
    Unknown,
}

impl Improper {
    /// `confirmation` is what the oracle said, unless time ran out.
    pub(super) fn assurance(self, confirmation: Confirmation) -> Assurance {
        match self {
            Self::NoSolution => Assurance::new(confirmation, Aspect::NoSolution),
            Self::Several => Assurance::new(confirmation, Aspect::SeveralSolutions),
            Self::Unknown => Assurance::OUT_OF_TIME,
        }
    }
}

pub(super) enum Ending {
    /// The grid is full, or the watcher has seen enough.
    Done,
    /// No technique applies.
    Stuck,
    OutOfTime(Unfinished),
}

/// A solving path: the easiest step that applies, taken again and again from `start` until the grid is full.
pub(super) struct Path<'a> {
    pub start: &'a Grid,
    pub layout: Arc<Layout>,
    /// The puzzle's only solution.
    pub solution: &'a Grid,
    /// A path that needs any other technique is stuck.
    pub allowed: Allowed,
    pub budget: Budget<'a>,
}

impl Solver {
    /// The solution that a path leads to, if the puzzle is proper.
    pub(super) fn sole_solution(
        &self,
        puzzle: &Grid,
        budget: Budget<'_>,
    ) -> Result<Result<Grid, Improper>, Disagreement> {
        let mut count = self.list_within(puzzle, 2, budget)?;
        Ok(match count.found {
            _ if count.is_open() => Err(Improper::Unknown),
            0 | 1 => count.solutions.pop().ok_or(Improper::NoSolution),
            _ => Err(Improper::Several),
        })
    }
}

impl<'a> Path<'a> {
    /// A path on the current scale, with no limit.
    pub fn new(start: &'a Grid, solution: &'a Grid, budget: Budget<'a>) -> Self {
        Self { start, layout: Layout::of(start), solution, allowed: Allowed::ALL, budget }
    }

    /// Calls `watch` with each deduction and the candidates before it, until `watch` breaks. When it
    /// continues, it returns a rating. Chains up to that rating are then applied many at a time, which is
    /// faster than searching for the easiest one after each.
    pub fn follow<'s>(
        &'s self,
        mut watch: impl FnMut(&Deduction, &Marks<'s>) -> ControlFlow<(), Rating>,
    ) -> Result<Ending, Disagreement> {
        let (mut marks, mut free) = (Marks::new(&self.layout, self.start), Rating::default());
        while !marks.is_full() {
            let deductions = match techniques::easiest(&marks, self.allowed, free, self.budget) {
                Ok(found) if found.is_empty() => return Ok(Ending::Stuck),
                Ok(found) => found,
                Err(unfinished) => return Ok(Ending::OutOfTime(unfinished)),
            };
            for mut deduction in deductions {
                defects::step(&mut deduction.place, &mut deduction.strikes);
                check(
                    &deduction,
                    &marks,
                    |cell| ValueSet::only(self.solution.values()[cell]),
                    self.start,
                )?;
                let ControlFlow::Continue(next) = watch(&deduction, &marks) else {
                    return Ok(Ending::Done);
                };
                free = next;
                deduction.apply(&mut marks);
            }
        }
        Ok(Ending::Done)
    }
}

/// Holds a step against the values that each cell of the puzzle has in some solution.
pub(super) fn check(
    deduction: &Deduction,
    marks: &Marks,
    possible: impl Fn(usize) -> ValueSet,
    puzzle: &Grid,
) -> Result<(), Disagreement> {
    let candidate = |&mark: &Mark| marks.layout.candidate(mark);
    let is_certain = |it: Candidate| possible(it.cell).single() == Some(it.value);
    let is_possible = |it: Candidate| possible(it.cell).contains(it.value);
    match deduction.place.iter().map(candidate).all(is_certain)
        && !deduction.strikes.iter().map(candidate).any(is_possible)
    {
        true => Ok(()),
        false => Err(Disagreement::new(puzzle, "a step contradicts the solution")),
    }
}
