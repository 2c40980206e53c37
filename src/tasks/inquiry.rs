//! Many confirmed questions about a puzzle and its changed copies, within one budget.

use super::halt::Halt;
use crate::budget::Budget;
use crate::grid::{BLANK, Grid, Kind, Rule};
use crate::solve::Solver;

#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a> {
    pub solver: &'a Solver,
    pub budget: Budget<'a>,
}

impl Inquiry<'_> {
    pub fn is_solvable(&self, puzzle: &Grid) -> Result<bool, Halt> {
        Ok(!self.solutions(puzzle, 1)?.is_empty())
    }

    pub fn is_proper(&self, puzzle: &Grid) -> Result<bool, Halt> {
        Ok(self.solutions(puzzle, 2)?.len() == 1)
    }

    /// Whether this is the puzzle's one solution. Without a dot, a negative rule may allow another.
    pub fn has_only(&self, puzzle: &Grid, solution: &Grid) -> Result<bool, Halt> {
        Ok(matches!(&self.solutions(puzzle, 2)?[..], [only] if only.values() == solution.values()))
    }

    pub fn solutions(&self, puzzle: &Grid, limit: u64) -> Result<Vec<Grid>, Halt> {
        self.budget.check()?;
        let count = self.solver.list_within(puzzle, limit, self.budget)?;
        if count.is_open() { Err(Halt::OutOfTime) } else { Ok(count.solutions) }
    }
}

/// What a setter could take out of a puzzle.
pub(super) enum Clue {
    /// The given in the cell with this index.
    Given(usize),
    Rule(Rule),
}

impl Clue {
    /// A jigsaw's regions are no clue, since without them it would have blocks.
    pub fn all_of(puzzle: &Grid) -> Vec<Self> {
        let rules = puzzle.rules().into_iter().filter(|rule| rule.kind != Kind::Regions);
        puzzle.filled().map(|given| Self::Given(given.cell)).chain(rules.map(Self::Rule)).collect()
    }

    pub fn taken_from(&self, puzzle: &Grid) -> Grid {
        let mut rest = puzzle.clone();
        match self {
            Self::Given(cell) => rest.set_at(*cell, BLANK),
            Self::Rule(rule) => drop(rest.remove_rule(rule)),
        }
        rest
    }
}
