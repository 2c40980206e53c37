//! varisat as an independent judge of the engines' verdicts.
//!
//! Nothing here uses an engine, or the rows, columns and blocks of `grid`: the rules come from
//! `satoku_encodings` alone.

mod argument;
mod checker;
mod drat;
mod footprint;
mod kept;
mod lemmas;
mod proofs;
mod refutation;
mod sat;
mod solution;
mod standing;
mod together;
mod translate;
mod variant;

use satoku_encodings::{Formula, Options, Puzzle};

use crate::budget::{Budget, Stopped};
use crate::grid::argument::Premise;
use crate::grid::{Grid, RuleError, Shape};
pub(crate) use argument::{follows, follows_on_two_threads};
pub(crate) use drat::Drat;
pub(crate) use refutation::{Refutation, Ruling};
pub(crate) use sat::Sat;
pub(crate) use solution::accepts;
pub(crate) use standing::is_convinced;
pub(crate) use together::are_convinced;

impl From<&Grid> for Puzzle {
    fn from(grid: &Grid) -> Self {
        let shape = grid.shape();
        let mut puzzle = Self::new(shape.block_rows(), shape.block_columns(), grid.values())
            .expect("both crates take the same shapes and values");
        // A rule crosses over as its text, so that the encoder makes its own sense of it.
        for (index, rule) in grid.rules().iter().enumerate() {
            let stated = if rule.kind.is_passed_as_text() {
                grid.meaning_of(index)
            } else {
                std::slice::from_ref(rule)
            };
            for each in stated {
                puzzle.add_rule(&each.canonical()).expect("the encoder takes every rule that fits");
            }
        }
        puzzle
    }
}

impl Grid {
    /// An encoder's puzzle, with its rules.
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Result<Self, RuleError> {
        let mut grid = Self::encoded_by(puzzle, puzzle.cells());
        puzzle.rules().try_for_each(|rule| grid.restate_rule(rule.parse()?))?;
        Ok(grid)
    }

    /// These cells, in the shape of an encoder's puzzle.
    pub(crate) fn encoded_by(puzzle: &Puzzle, cells: &[u8]) -> Self {
        let (block_rows, block_columns) = puzzle.blocks();
        let shape = Shape::new(block_rows, block_columns).ok();
        shape
            .and_then(|shape| Self::from_values(shape, cells))
            .expect("both crates take the same shapes and values")
    }
}

/// varisat as an engine: a solution, or `None` if the formula has no model.
pub(crate) fn solve(puzzle: &Grid, budget: Budget<'_>) -> Result<Option<Grid>, Stopped> {
    Sat::within(budget).find(&search_formula(puzzle, &[]), std::iter::empty(), puzzle.shape())
}

/// Lets varisat's solver decide by itself whether some solution meets all the premises.
pub(crate) fn rule_on(puzzle: &Grid, premises: &[Premise], budget: Budget<'_>) -> Ruling {
    let formula = search_formula(puzzle, &[]);
    let clauses = premises.iter().filter_map(|it| translate::clause(&formula, it.iter().copied()));
    Sat::within(budget).find(&formula, clauses, puzzle.shape()).into()
}

/// The formula to search in: extended and pairwise, as that propagates best, and reduced.
fn search_formula(puzzle: &Grid, known: &[Grid]) -> Formula {
    let mut options = Options::default();
    options.reduce = true;
    excluding(known, puzzle, options)
}

/// The formula whose models are a shape's full grids.
fn rules_of(shape: Shape) -> Formula {
    excluding(&[], &Grid::empty(shape), Options::default())
}

/// A puzzle's formula, less some full grids of its shape. The numbering must be dense.
pub(crate) fn excluding(known: &[Grid], puzzle: &Grid, options: Options) -> Formula {
    let mut formula =
        Formula::new(puzzle.into(), options).expect("dense numbering suits every puzzle");
    for solution in known {
        formula.exclude(solution.values()).expect("known solutions are full grids");
    }
    formula
}

#[cfg(test)]
mod argument_tests;
#[cfg(test)]
mod tests;
