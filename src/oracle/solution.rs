//! Confirming a solution: varisat shows that, with exactly that grid, no rule can be broken.
//!
//! The rules are the encoder's row, column and block constraints, negated: "some unit lacks some
//! value". A grid holds one value a cell, so if that is unsatisfiable with its placements assumed,
//! each unit holds each value exactly once. Asking for a model instead would make varisat assign
//! all N³ variables, which takes four times as long.
//!
//! A variant's solution must instead extend to a model of its formula, the very one on which
//! arguments are checked. If that formula is too large to keep, the encoder is given the solution
//! as the puzzle's givens. Nearly all of the formula then folds away, and varisat solves the rest.

use std::cell::RefCell;

use itertools::Itertools;
use satoku_encodings::{Constraint, Encoding, Formula, Literal, Options, Placement};

use super::kept::Kept;
use super::sat::Sat;
use super::variant::with_variant;
use super::{excluding, rules_of, translate};
use crate::budget::{Budget, Stopped};
use crate::grid::{Grid, Shape};

/// See [`accepts_as_givens`].
const CLAUSES_BETWEEN_SOLVES: usize = 1 << 19;

thread_local! {
    static NEGATED: RefCell<Kept<NegatedRules>> = const { RefCell::new(Kept::new()) };
}

/// Whether `solution` keeps the puzzle's givens, and varisat finds that it keeps the rules. Only a
/// variant's formula can take long to load, so a classic puzzle is never stopped.
pub(crate) fn accepts(puzzle: &Grid, solution: &Grid, budget: Budget<'_>) -> Result<bool, Stopped> {
    let shape = puzzle.shape();
    let keeps_givens =
        puzzle.filled().all(|given| solution.values().get(given.cell) == Some(&given.value));
    if solution.shape() != shape || !keeps_givens {
        return Ok(false);
    }
    if puzzle.is_variant() {
        return match solution.blank_count() {
            0 => with_variant(puzzle, budget, |variant| variant.accepts(solution))?
                .unwrap_or_else(|| accepts_as_givens(puzzle, solution, budget)),
            _ => Ok(false),
        };
    }
    Ok(NEGATED.with_borrow_mut(|kept| kept.get_or_make(shape, NegatedRules::new).accepts(solution)))
}

/// Whether the puzzle's rules have a model when every cell of the full `solution` is a given.
///
/// Only helper variables are left in that formula, and unit propagation decides them all. Sandwiches
/// and X-sums still leave many clauses, so varisat solves now and then: it then drops the clauses that
/// are satisfied, which keeps its memory small.
fn accepts_as_givens(puzzle: &Grid, solution: &Grid, budget: Budget<'_>) -> Result<bool, Stopped> {
    // The extended set would add derived sums, which take long to find and only help a search.
    let mut options = Options::default();
    (options.encoding, options.reduce) = (Encoding::Efficient, true);
    let formula = excluding(&[], &solution.under(puzzle.rules().into_iter().unique()), options);
    let (mut sat, mut added): (Sat<'_>, usize) = (Sat::unbounded(), 0);
    let ending = formula.for_each_clause_while(
        || budget.check().is_ok(),
        |clause| {
            sat.add(clause);
            added += 1;
            if added.is_multiple_of(CLAUSES_BETWEEN_SOLVES) {
                // If there is no model now, the last call will say so too.
                let _ = sat.allows([]);
            }
        },
    );
    ending.or(Err(Stopped))?;
    sat.allows([])
}

/// The negated rules of one shape.
struct NegatedRules {
    rules: Formula,
    /// Implies that some constraint has no placement.
    is_broken: Literal,
    sat: Sat<'static>,
}

impl NegatedRules {
    fn new(shape: Shape) -> Self {
        let rules = rules_of(shape);
        let is_broken = shape.side().pow(3) as Literal + 1;
        let mut sat = Sat::unbounded();
        let mut some_is_unmet: Vec<Literal> = vec![-is_broken];
        let in_units = rules
            .puzzle()
            .constraints()
            .filter(|constraint| !matches!(constraint, Constraint::Cell(_)));
        for (constraint, is_unmet) in in_units.zip(is_broken + 1..) {
            for placement in rules.puzzle().members(constraint).into_iter().flatten() {
                sat.add(&[-is_unmet, -number(&rules, placement)]);
            }
            some_is_unmet.push(is_unmet);
        }
        sat.add(&some_is_unmet);
        Self { rules, is_broken, sat }
    }

    fn accepts(&mut self, solution: &Grid) -> bool {
        let placements = solution.filled().map(translate::placement);
        let assumptions = placements.map(|placement| number(&self.rules, placement));
        self.sat.allows(assumptions.chain([self.is_broken])) == Ok(false)
    }
}

#[inline]
fn number(rules: &Formula, placement: Placement) -> Literal {
    translate::number(rules, placement).expect("an unreduced formula numbers every placement")
}
