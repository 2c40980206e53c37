//! Confirming that a puzzle has no solution, or none beyond those that are known.
//!
//! An engine may offer claims to shorten the work. Invariant: a clause enters the solver only
//! after it has been shown to follow from the formula, so a false claim can at worst waste time.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use satoku_encodings::{self as encodings, Formula, Literal, Placement, Variable};

use super::sat::Sat;
use super::search_formula;
use crate::budget::{Budget, Stopped};
use crate::grid::{Claim, Constraint, Fact, Grid, Shape, Unit};

/// varisat cannot delete a clause, so it is reloaded once this many have been forgotten.
const FORGOTTEN_BEFORE_RELOAD: usize = if cfg!(test) { 20 } else { 4000 };

/// The oracle's last word on "there is no other solution".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    Confirmed,
    /// This grid is a further solution.
    Disproved(Grid),
    OutOfTime,
}

impl From<Result<Option<Grid>, Stopped>> for Ruling {
    fn from(search: Result<Option<Grid>, Stopped>) -> Self {
        match search {
            Ok(None) => Self::Confirmed,
            Ok(Some(solution)) => Self::Disproved(solution),
            Err(Stopped) => Self::OutOfTime,
        }
    }
}

pub(crate) struct Refutation<'a> {
    shape: Shape,
    formula: Formula,
    budget: Budget<'a>,
    /// Loaded at the first claim.
    sat: Option<Sat<'a>>,
    lemmas: BTreeSet<Vec<Literal>>,
    forgotten: usize,
}

impl<'a> Refutation<'a> {
    /// `known` holds full grids of the puzzle's shape, which do not count as solutions.
    pub fn new(puzzle: &Grid, known: &[Grid], budget: Budget<'a>) -> Self {
        let mut formula = search_formula(puzzle);
        for solution in known {
            formula.exclude(solution.values()).expect("known solutions are full grids");
        }
        Self {
            shape: puzzle.shape(),
            formula,
            budget,
            sat: None,
            lemmas: BTreeSet::new(),
            forgotten: 0,
        }
    }

    /// Proves a claim and uses it from then on, or refuses it. Says which.
    pub fn consider(&mut self, claim: &Claim) -> bool {
        let outcome = match claim {
            Claim::Clause(facts) => self.prove_clause(facts),
            Claim::Forget(facts) => self.forget(facts),
            Claim::Pigeonhole { pigeons, holes } => self.prove_pigeonhole(pigeons, holes),
        };
        outcome.is_some()
    }

    pub fn conclude(mut self) -> Ruling {
        let mut sat = self.sat.take().unwrap_or_else(|| self.loaded(Sat::within(self.budget)));
        sat.find(&self.formula, self.shape).into()
    }

    fn loaded(&self, mut sat: Sat<'a>) -> Sat<'a> {
        sat.load(&self.formula);
        self.lemmas.iter().for_each(|lemma| sat.add(lemma));
        sat
    }

    fn sat(&mut self) -> &mut Sat<'a> {
        if self.sat.is_none() {
            self.sat = Some(self.loaded(Sat::assuming(self.budget)));
        }
        self.sat.as_mut().expect("it was just loaded")
    }

    fn prove_clause(&mut self, facts: &[Fact]) -> Option<()> {
        let clause = self.clause_of(facts)?;
        self.refute(clause.iter().map(|&literal| -literal))?;
        self.keep(clause);
        Some(())
    }

    fn forget(&mut self, facts: &[Fact]) -> Option<()> {
        let clause = self.clause_of(facts)?;
        self.forgotten += usize::from(self.lemmas.remove(&clause));
        if self.forgotten >= FORGOTTEN_BEFORE_RELOAD.max(self.lemmas.len() / 2) {
            (self.sat, self.forgotten) = (None, 0);
        }
        Some(())
    }

    /// Resolution needs exponential time for the pigeonhole principle, so varisat proves only that
    /// the pigeons are confined, and the counting is done here.
    ///
    /// Pigeons that share no placement need one true placement each, and a hole holds only one.
    fn prove_pigeonhole(&mut self, pigeons: &[Constraint], holes: &[Constraint]) -> Option<()> {
        let (demanded, offered) = (self.placements_of(pigeons)?, self.placements_of(holes)?);
        if pigeons.len() < holes.len() || !demanded.iter().all_unique() {
            return None;
        }
        for escape in difference(&demanded, &offered) {
            if let Some(clause) = self.exclusion_of(escape) {
                self.refute(clause.iter().map(|&literal| -literal))?;
            }
        }
        if pigeons.len() > holes.len() {
            self.keep(Vec::new());
        }
        for intruder in difference(&offered, &demanded) {
            if let Some(clause) = self.exclusion_of(intruder) {
                self.keep(clause);
            }
        }
        Some(())
    }

    fn refute(&mut self, assumptions: impl Iterator<Item = Literal>) -> Option<()> {
        (self.sat().allows(assumptions) == Ok(false)).then_some(())
    }

    fn keep(&mut self, clause: Vec<Literal>) {
        self.sat().add(&clause);
        self.lemmas.insert(clause);
    }

    /// The clause that says a placement is false, or `None` if the givens already say so.
    fn exclusion_of(&self, placement: Placement) -> Option<Vec<Literal>> {
        match self.formula.variable(placement)? {
            Variable::Numbered(number) => Some(vec![-number]),
            Variable::Settled(true) => Some(Vec::new()),
            Variable::Settled(false) => None,
        }
    }

    /// `None` if a fact lies outside the grid, or the givens make the clause true and so useless.
    fn clause_of(&self, facts: &[Fact]) -> Option<Vec<Literal>> {
        let mut clause: Vec<Literal> = Vec::with_capacity(facts.len());
        for &fact in facts {
            let (Fact::Placed(candidate) | Fact::Struck(candidate)) = fact;
            let is_placed = matches!(fact, Fact::Placed(_));
            match self
                .formula
                .variable(Placement { cell: candidate.cell, value: candidate.value })?
            {
                Variable::Numbered(number) => clause.push(if is_placed { number } else { -number }),
                Variable::Settled(truth) if truth == is_placed => return None,
                Variable::Settled(_) => {}
            }
        }
        clause.sort_unstable();
        Some(clause)
    }

    fn placements_of(&self, constraints: &[Constraint]) -> Option<Vec<Placement>> {
        let members = |constraint: &Constraint| {
            self.formula.puzzle().members(match *constraint {
                Constraint::Cell(cell) => encodings::Constraint::Cell(cell),
                Constraint::Place(Unit::Row(row), value) => encodings::Constraint::Row(row, value),
                Constraint::Place(Unit::Column(column), value) => {
                    encodings::Constraint::Column(column, value)
                }
                Constraint::Place(Unit::Block(block), value) => {
                    encodings::Constraint::Block(block, value)
                }
            })
        };
        Some(constraints.iter().map(members).collect::<Option<Vec<_>>>()?.concat())
    }
}

fn difference(these: &[Placement], those: &[Placement]) -> Vec<Placement> {
    let those: HashSet<&Placement> = those.iter().collect();
    these.iter().copied().filter(|placement| !those.contains(placement)).collect()
}
