//! How far a solver gets in a puzzle that may have several solutions.

use std::cmp::Reverse;
use std::fmt;

use super::step::Step;
use crate::budget::Budget;
use crate::grid::{Candidate, Grid, ValueSet};
use crate::solve::{Confirmation, Disagreement, Solver};
use crate::tasks::lesson::Lesson;
use crate::tasks::path::Improper;
use crate::techniques::{Allowed, Layout, Rating, Technique};

impl Solver {
    /// The lesson whose steps hold in every solution of a draft.
    pub(super) fn lesson_for_a_draft<'a>(
        &self,
        draft: &'a Grid,
        budget: Budget<'a>,
    ) -> Result<Result<Lesson<'a>, Improper>, Disagreement> {
        let cover = self.cover(draft, 1, budget)?;
        if !cover.is_complete || cover.confirmation == Confirmation::Unconfirmed {
            return Ok(Err(Improper::Unknown));
        } else if cover.solutions.is_empty() {
            return Ok(Err(Improper::NoSolution));
        }
        let possible_in = |cell: usize| {
            let values = ValueSet::all(draft.shape().side()).iter();
            values.filter(|&value| cover.count_of(Candidate { cell, value }) > 0).collect()
        };
        // Among the many candidates of an open draft, nested chains take minutes, and no person would find them.
        let limit = match cover.solutions.len() {
            1 => Rating::BEYOND,
            _ => Rating(Technique::NestedChains.rating().tenths() - 1),
        };
        Ok(Ok(Lesson {
            start: draft,
            layout: Layout::of(draft),
            possible: (0..draft.values().len()).map(possible_in).collect(),
            allowed: Allowed { limit, has_uniqueness: false, ..Allowed::ALL },
            has_marks: false,
            budget,
        }))
    }
}

/// Where the steps of a draft have led. It prints as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftSummary {
    /// The draft with the values that the steps place, and with the candidates that they leave.
    pub grid: Grid,
    /// How many cells the steps fill.
    pub filled: usize,
    /// The first of the hardest steps, if there is any step.
    pub hardest: Option<(Technique, Rating)>,
    /// How many of the candidates that are left are in no solution. Only nested chains could strike those.
    pub out_of_reach: usize,
}

impl DraftSummary {
    pub(super) fn of(steps: &[Step], lesson: &Lesson<'_>) -> Self {
        let marks = steps.last().map_or_else(|| lesson.first_marks(), Step::marks_left);
        let mut grid = marks.grid.clone();
        let mut out_of_reach = 0;
        for (cell, &possible) in lesson.possible.iter().enumerate() {
            out_of_reach += (marks.values(cell) - possible).len();
            grid.confine(cell, marks.options(cell));
        }
        let hardest = steps.iter().min_by_key(|step| Reverse(step.rating()));
        Self {
            filled: lesson.start.blank_count() - grid.blank_count(),
            hardest: hardest.map(|step| (step.technique(), step.rating())),
            grid,
            out_of_reach,
        }
    }
}

impl fmt::Display for DraftSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (filled, open) = (self.filled, self.grid.blank_count());
        match (self.hardest, open) {
            (None, 0) => return f.write_str("The grid is full."),
            (None, _) => write!(f, "No step can be taken.")?,
            (Some((technique, rating)), 0) => {
                return write!(
                    f,
                    "The steps fill the grid, and the hardest is {technique} ({rating})."
                );
            }
            (Some((technique, rating)), _) => write!(
                f,
                "The steps fill {filled} of the {} empty cells, and the hardest is {technique} ({rating}).",
                filled + open
            )?,
        }
        match self.out_of_reach {
            0 => write!(f, " Every candidate that is left is in some solution."),
            1 => write!(
                f,
                " One candidate that is left is in no solution, but only nested chains would show it."
            ),
            more => write!(
                f,
                " {more} candidates that are left are in no solution, but only nested chains would show it."
            ),
        }
    }
}
