//! Confirming a solution: varisat shows that, with exactly that grid, no rule can be broken.
//!
//! The rules are the encoder's row, column and block constraints, negated: "some unit lacks some
//! value". A grid holds one value a cell, so if that is unsatisfiable with its placements assumed,
//! each unit holds each value exactly once. Asking for a model instead would make varisat assign
//! all N³ variables, which takes four times as long.
//!
//! A variant's solution must instead extend to a model of its whole formula, the very one on which
//! refutations are confirmed. If that formula is too large to keep, the encoder is given the solution
//! as the puzzle's givens. Nearly all of the formula then folds away, and varisat solves the rest.

use std::cell::RefCell;

use itertools::Itertools;
use satoku_encodings::{Constraint, Encoding, Formula, Literal, Options, Placement};

use super::kept::Kept;
use super::sat::{Loaded, Sat};
use super::{excluding, rules_of, search_formula, translate};
use crate::budget::{Budget, Stopped};
use crate::grid::{Fact, Grid, Shape};

/// The bytes that a variant's formula may take. It is held while the engine searches on, and while the
/// oracle refutes, so it must leave room for those.
const ROOM_TO_KEEP: usize = if cfg!(test) { 1 << 20 } else { 64 << 20 };
/// See [`accepts_as_givens`].
const CLAUSES_BETWEEN_SOLVES: usize = 1 << 19;

thread_local! {
    static NEGATED: RefCell<Kept<NegatedRules>> = const { RefCell::new(Kept::new()) };
    static LATEST_VARIANT: RefCell<Option<Variant>> = const { RefCell::new(None) };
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
        return LATEST_VARIANT.with_borrow_mut(|latest| {
            latest.take_if(|variant| variant.puzzle != *puzzle);
            let variant = match latest {
                Some(variant) => variant,
                None => latest.insert(Variant::new(puzzle, budget)?),
            };
            variant.accepts(solution, budget)
        });
    }
    Ok(NEGATED.with_borrow_mut(|kept| kept.get_or_make(shape, NegatedRules::new).accepts(solution)))
}

/// A variant's formula, kept for its further solutions.
struct Variant {
    puzzle: Grid,
    /// `None` if the formula is too large to keep.
    loaded: Option<(Formula, Sat<'static>)>,
}

impl Variant {
    fn new(puzzle: &Grid, budget: Budget<'_>) -> Result<Self, Stopped> {
        let (formula, mut sat) = (search_formula(puzzle, &[]), Sat::unbounded());
        let is_whole = sat.load(&formula, ROOM_TO_KEEP, budget)? == Loaded::Whole;
        Ok(Self { puzzle: puzzle.clone(), loaded: is_whole.then_some((formula, sat)) })
    }

    fn accepts(&mut self, solution: &Grid, budget: Budget<'_>) -> Result<bool, Stopped> {
        if solution.blank_count() > 0 {
            return Ok(false);
        }
        let Some((formula, sat)) = &mut self.loaded else {
            return accepts_as_givens(&self.puzzle, solution, budget);
        };
        let open =
            solution.filled().filter_map(|each| translate::clause(formula, [Fact::Placed(each)]));
        // A placement that the givens rule out leaves an empty clause.
        let assumptions: Option<Vec<Literal>> = open.map(|unit| unit.first().copied()).collect();
        assumptions.map_or(Ok(false), |placed| sat.allows(placed))
    }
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
