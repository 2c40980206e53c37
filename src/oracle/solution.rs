//! Confirming a solution: varisat shows that, with exactly that grid, no rule can be broken.
//!
//! The rules are the encoder's row, column and block constraints, negated: "some unit lacks some
//! value". A grid holds one value a cell, so if that is unsatisfiable with its placements assumed,
//! each unit holds each value exactly once. Asking for a model instead would make varisat assign
//! all N³ variables, which takes four times as long.
//!
//! A variant's solution must instead extend to a model of its whole formula, the very one on which
//! refutations are confirmed.

use std::cell::RefCell;

use satoku_encodings::{Constraint, Formula, Literal, Placement};

use super::kept::Kept;
use super::sat::Sat;
use super::{rules_of, search_formula, translate};
use crate::grid::{Fact, Grid, Shape};

thread_local! {
    static NEGATED: RefCell<Kept<NegatedRules>> = const { RefCell::new(Kept::new()) };
    static LATEST_VARIANT: RefCell<Option<Loaded>> = const { RefCell::new(None) };
}

/// Whether `solution` keeps the puzzle's givens, and varisat finds that it keeps the rules.
pub(crate) fn accepts(puzzle: &Grid, solution: &Grid) -> bool {
    let shape = puzzle.shape();
    let keeps_givens =
        puzzle.filled().all(|given| solution.values().get(given.cell) == Some(&given.value));
    if solution.shape() != shape || !keeps_givens {
        return false;
    }
    if puzzle.is_variant() {
        return LATEST_VARIANT.with_borrow_mut(|latest| {
            latest.take_if(|loaded| loaded.puzzle != *puzzle);
            latest.get_or_insert_with(|| Loaded::new(puzzle)).accepts(solution)
        });
    }
    NEGATED.with_borrow_mut(|kept| kept.get_or_make(shape, NegatedRules::new).accepts(solution))
}

/// A variant's formula, kept for its further solutions.
struct Loaded {
    puzzle: Grid,
    formula: Formula,
    sat: Sat<'static>,
}

impl Loaded {
    fn new(puzzle: &Grid) -> Self {
        let (formula, mut sat) = (search_formula(puzzle, &[]), Sat::unbounded());
        sat.load(&formula);
        Self { puzzle: puzzle.clone(), formula, sat }
    }

    fn accepts(&mut self, solution: &Grid) -> bool {
        let open = solution
            .filled()
            .filter_map(|each| translate::clause(&self.formula, [Fact::Placed(each)]));
        // A placement that the givens rule out leaves an empty clause.
        let assumptions: Option<Vec<Literal>> = open.map(|unit| unit.first().copied()).collect();
        solution.blank_count() == 0
            && assumptions.is_some_and(|placed| self.sat.allows(placed) == Ok(true))
    }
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
