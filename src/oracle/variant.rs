//! A variant's formula in a solver, which a thread keeps for all its questions about that puzzle.
//!
//! The formula has no derived sums: finding and loading those takes ten times as long as the rest.
//! An argument brings in the ones that it uses. Every clause that is added holds in all of the
//! puzzle's solutions, so no question changes the answer to a later one.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;
use satoku_encodings::{Extension, Literal};
use smallvec::SmallVec;

use super::footprint::Footprint;
use super::sat::Sat;
use super::search_formula;
use crate::budget::{Budget, Stopped};
use crate::grid::{Candidate, Grid};

/// The bytes that the formula may take. It is held while the engine searches on, so it must leave
/// room for that.
const ROOM_TO_KEEP: usize = if cfg!(test) { 2 << 20 } else { 64 << 20 };
/// Bounds the memory of the clauses that are kept to be looked up.
const MOST_LISTED: usize = 1 << 17;

thread_local! {
    /// The latest puzzle, and its formula unless that is too large to keep.
    static LATEST: RefCell<Option<(Grid, Option<Variant>)>> = const { RefCell::new(None) };
}

/// Asks about a puzzle's formula. That gives `None` if it is too large to keep.
pub(super) fn with_variant<T>(
    puzzle: &Grid,
    budget: Budget<'_>,
    ask: impl FnOnce(&mut Variant) -> T,
) -> Result<Option<T>, Stopped> {
    let usable = LATEST.take().filter(|(kept, variant)| {
        kept == puzzle && !variant.as_ref().is_some_and(|it| it.solver.sat.has_failed())
    });
    let (puzzle, mut variant) = match usable {
        Some(latest) => latest,
        None => (puzzle.clone(), Variant::new(puzzle, budget)?),
    };
    let answer = variant.as_mut().map(|variant| {
        variant.solver.sat.renew(budget);
        let answer = ask(variant);
        // varisat looks at its budget once more when it is dropped, which for a kept solver is as the
        // thread ends. By then the caller's cancel check may rely on things that are gone.
        variant.solver.sat.renew(Budget::default());
        answer
    });
    LATEST.set(Some((puzzle, variant)));
    Ok(answer)
}

pub(super) struct Variant {
    pub formula: Extension,
    solver: Solver,
}

struct Solver {
    sat: Sat<'static>,
    /// Some of its clauses, each in ascending order. Most lemmas are among them.
    listed: FxHashSet<Sorted>,
}

type Sorted = SmallVec<[Literal; 4]>;

fn sorted(clause: &[Literal]) -> Sorted {
    let mut sorted = Sorted::from_slice(clause);
    sorted.sort_unstable();
    sorted
}

impl Solver {
    fn add(&mut self, clause: &[Literal]) {
        self.sat.add(clause);
        if self.listed.len() < MOST_LISTED {
            self.listed.insert(sorted(clause));
        }
    }
}

impl Variant {
    fn new(puzzle: &Grid, budget: Budget<'_>) -> Result<Option<Self>, Stopped> {
        let mut solver = Solver { sat: Sat::assuming(budget), listed: FxHashSet::default() };
        let (is_full, mut footprint) = (Cell::new(false), Footprint::default());
        let formula = Extension::new(
            search_formula(puzzle, &[]),
            || !is_full.get() && budget.check().is_ok(),
            |clause| {
                solver.add(clause);
                footprint.add(clause);
                is_full.set(footprint.bytes() > ROOM_TO_KEEP);
            },
        );
        match formula {
            Ok(formula) => Ok(Some(Self { formula, solver })),
            Err(_) if is_full.get() => Ok(None),
            Err(_) => Err(Stopped),
        }
    }

    pub fn placed(&self, Candidate { cell, value }: Candidate) -> Literal {
        self.formula.placed(cell, value.into())
    }

    /// Whether a full grid extends to a model.
    pub fn accepts(&mut self, solution: &Grid) -> Result<bool, Stopped> {
        self.allows(solution.filled().map(|each| self.placed(each)).collect())
    }

    /// Whether a clause holds in every model.
    pub fn implies(&mut self, clause: &[Literal]) -> Result<bool, Stopped> {
        self.catch_up();
        if matches!(*clause, [one, other] if one == -other)
            || self.solver.listed.contains(&sorted(clause))
        {
            return Ok(true);
        }
        let follows = !self.allows(clause.iter().map(|literal| -literal).collect())?;
        if follows && clause.len() <= 2 {
            self.solver.add(clause);
        }
        Ok(follows)
    }

    fn allows(&mut self, assumptions: Vec<Literal>) -> Result<bool, Stopped> {
        self.catch_up();
        self.solver.sat.allows(assumptions)
    }

    fn catch_up(&mut self) {
        self.formula.take_clauses().iter().for_each(|clause| self.solver.add(clause));
    }
}
