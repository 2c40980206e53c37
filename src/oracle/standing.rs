//! Confirming that small puzzles have no further solution, one after another, on one formula of
//! the classic rules that stays loaded.
//!
//! The checker holds the empty grid's formula. Each puzzle gets a fresh variable, *known*, and for
//! each of its known solutions the clause "this grid implies known". The engine's claims must then
//! prove "the givens imply known". Clauses of earlier puzzles stay, and are harmless: each follows
//! from the classic rules, or holds once its own puzzle's variable is true.

use std::cell::RefCell;

use satoku_encodings::Literal;

use super::checker::Checker;
use super::kept::Kept;
use super::{rules_of, translate};
use crate::budget::Budget;
use crate::grid::{Claim, ClauseName, Grid, Hint, Listener, Shape};

/// The formula is loaded afresh once this many clauses have been added to it.
const ADDED_BEFORE_RELOAD: usize = if cfg!(test) { 200 } else { 3500 };

thread_local! {
    static STANDING: RefCell<Kept<Standing>> = const { RefCell::new(Kept::new()) };
}

/// Whether the claims that `make_claims` makes prove that the puzzle has no solution but the
/// `known` ones, which are full grids of its shape. The last clause must finish the proof.
/// The rules that stay loaded are the classic ones, so for a variant it is never convinced.
pub(crate) fn is_convinced(
    puzzle: &Grid,
    known: &[Grid],
    make_claims: impl FnOnce(Listener<'_>),
) -> bool {
    !puzzle.is_variant()
        && STANDING.with_borrow_mut(|kept| {
            let standing = kept.get_or_make(puzzle.shape(), Standing::new);
            if standing.checker.has_refused() || standing.added > ADDED_BEFORE_RELOAD {
                *standing = Standing::new(puzzle.shape());
            }
            standing.hear(puzzle, known, make_claims).is_some()
        })
}

struct Standing {
    checker: Checker,
    /// The current puzzle's variable.
    is_known: Literal,
    added: usize,
}

impl Standing {
    fn new(shape: Shape) -> Self {
        let rules = rules_of(shape);
        Self {
            checker: Checker::new(rules, Budget::default()),
            is_known: shape.side().pow(3) as Literal,
            added: 0,
        }
    }

    fn hear(
        &mut self,
        puzzle: &Grid,
        known: &[Grid],
        make_claims: impl FnOnce(Listener<'_>),
    ) -> Option<()> {
        self.is_known += 1;
        self.added += known.len() + 1;
        for solution in known {
            let clause = self.implies_known(solution)?;
            self.checker.take_as_true(&clause);
        }
        let mut last: Option<ClauseName> = None;
        make_claims(&mut |claim| last = self.consider(claim));
        let goal = self.implies_known(puzzle)?;
        self.checker.proves(&goal, &[Hint::Clause(last?)]).then_some(())
    }

    /// The name of the clause that the claim adds, if it adds one.
    fn consider(&mut self, claim: Claim<'_>) -> Option<ClauseName> {
        match claim {
            Claim::Clause { name, facts, hints } => {
                let mut clause = translate::clause(&self.checker.formula, facts.iter().copied())?;
                clause.push(self.is_known);
                self.added += 1;
                self.checker.proves(&clause, hints).then(|| self.checker.name(name, &clause))?;
                Some(name)
            }
            Claim::Solution(solution) => {
                let clause = self.implies_known(solution)?;
                self.checker.name_solution(&clause);
                None
            }
            _ => None,
        }
    }

    fn implies_known(&self, grid: &Grid) -> Option<Vec<Literal>> {
        let mut clause = translate::differs_from(&self.checker.formula, grid)?;
        clause.push(self.is_known);
        Some(clause)
    }
}
