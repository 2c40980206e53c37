//! Confirming that a puzzle has no solution, or none beyond those that are known.
//!
//! An engine offers its deductions as claims, and varisat's checker follows them to a contradiction.
//! Where they fall short, varisat's solver decides. Invariant: a clause is used only after it has
//! been shown to follow from the formula, so a false claim can at worst waste time.

use std::collections::HashSet;

use itertools::Itertools;
use satoku_encodings::{Formula, Literal, Placement};

use super::checker::Checker;
use super::sat::Sat;
use super::{accepts, search_formula, translate};
use crate::budget::{Budget, Stopped};
use crate::grid::{Claim, ClauseName, Constraint, Fact, Grid, Hint, Share};

/// The oracle's last word on "there is no other solution".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    Confirmed,
    /// This grid is a further solution.
    Disproved(Grid),
    /// The budget ran out, or the formula is too large to be held whole.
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
    puzzle: &'a Grid,
    known: &'a [Grid],
    budget: Budget<'a>,
    formula: Formula,
    /// Loaded at the first claim that says more than the givens do.
    checker: Option<Checker>,
    /// The single facts that are proved. They give the solver a start.
    facts: Vec<Fact>,
    ruling: Option<Ruling>,
    share: Share,
}

impl<'a> Refutation<'a> {
    /// `known` holds full grids of the puzzle's shape, which do not count as solutions.
    pub fn new(puzzle: &'a Grid, known: &'a [Grid], budget: Budget<'a>) -> Self {
        let formula = search_formula(puzzle, known);
        let (checker, facts, ruling) = Default::default();
        Self { puzzle, known, budget, formula, checker, facts, ruling, share: Share::WHOLE }
    }

    /// Makes it take the clauses outside a share as true. Its ruling then holds only if they are.
    pub(super) fn of_share(self, share: Share) -> Self {
        Self { share, ..self }
    }

    /// Proves a claim and uses it from then on, or refuses it. Says which. After varisat has
    /// refused one claim, it proves no other.
    pub fn consider(&mut self, claim: Claim<'_>) -> bool {
        match claim {
            _ if self.ruling == Some(Ruling::Confirmed) => true,
            Claim::Fact(fact, hint) => self.prove(None, &[fact], &[hint]),
            Claim::Contradiction(hint) => self.prove(None, &[], &[hint]),
            Claim::Clause { name, facts, hints } => self.prove(Some(name), facts, hints),
            Claim::Forget { name, facts } => {
                // The checker cannot drop a clause that it took as true.
                if self.share.has(name)
                    && let Some(clause) = self.clause_of(facts)
                {
                    self.checker().forget(name, &clause);
                }
                true
            }
            Claim::Solution(solution) => self.recognise(solution),
            Claim::Pigeonhole { pigeons, holes } => self.prove_pigeonhole(pigeons, holes).is_some(),
        }
    }

    /// The ruling, if the claims so far have settled it.
    pub fn ruling(&self) -> Option<&Ruling> {
        self.ruling.as_ref()
    }

    pub fn conclude(self) -> Ruling {
        self.ruling.clone().unwrap_or_else(|| self.search(&self.formula, Sat::within(self.budget)))
    }

    /// Lets a solver decide, on any formula for this puzzle and its known solutions.
    pub(super) fn search(&self, formula: &Formula, sat: Sat<'_>) -> Ruling {
        let units = self.facts.iter().filter_map(|&fact| translate::clause(formula, [fact]));
        sat.find(formula, units, self.puzzle.shape()).into()
    }

    pub(super) fn budget(&self) -> Budget<'a> {
        self.budget
    }

    fn checker(&mut self) -> &mut Checker {
        self.checker.get_or_insert_with(|| Checker::new(self.formula.clone(), self.budget))
    }

    fn clause_of(&self, facts: &[Fact]) -> Option<Vec<Literal>> {
        translate::clause(&self.formula, facts.iter().copied())
    }

    fn prove(&mut self, name: Option<ClauseName>, facts: &[Fact], hints: &[Hint]) -> bool {
        let Some(clause) = self.clause_of(facts) else { return true };
        if name.is_some_and(|name| !self.share.has(name)) {
            self.checker().take_as_true(&clause);
        } else if !self.checker().proves(&clause, hints) {
            return false;
        }
        match (facts, name) {
            _ if self.checker().has_contradiction() => self.ruling = Some(Ruling::Confirmed),
            (&[fact], _) => self.facts.push(fact),
            (_, Some(name)) => self.checker().name(name, &clause),
            (_, None) => {}
        }
        true
    }

    fn recognise(&mut self, solution: &Grid) -> bool {
        if !self.known.contains(solution) {
            if accepts(self.puzzle, solution, self.budget) == Ok(true) {
                self.ruling = Some(Ruling::Disproved(solution.clone()));
            }
            return false;
        }
        if let Some(clause) = translate::differs_from(&self.formula, solution) {
            self.checker().name_solution(&clause);
        }
        true
    }

    /// Resolution needs exponential time for the pigeonhole principle, so varisat shows only that
    /// the pigeons are confined, and the counting is done here.
    ///
    /// Pigeons that share no placement need one true placement each, and a hole holds only one.
    fn prove_pigeonhole(&mut self, pigeons: &[Constraint], holes: &[Constraint]) -> Option<()> {
        let demanded = translate::members(&self.formula, pigeons)?.concat();
        let offered = translate::members(&self.formula, holes)?.concat();
        if pigeons.len() < holes.len() || !demanded.iter().all_unique() {
            return None;
        }
        for escape in strikes(&demanded, &offered) {
            if let Some(clause) = self.clause_of(&[escape]) {
                self.checker().proves(&clause, &[]).then_some(())?;
            }
        }
        if pigeons.len() > holes.len() {
            self.ruling = Some(Ruling::Confirmed);
        }
        for intruder in strikes(&offered, &demanded) {
            if let Some(clause) = self.clause_of(&[intruder]) {
                self.checker().take_as_true(&clause);
                self.facts.push(intruder);
            }
        }
        Some(())
    }
}

/// That each of `these` is struck, but for those that are `spared`.
pub(super) fn strikes(these: &[Placement], spared: &[Placement]) -> Vec<Fact> {
    let spared: HashSet<&Placement> = spared.iter().collect();
    these
        .iter()
        .filter(|each| !spared.contains(each))
        .map(|&each| translate::struck(each))
        .collect()
}
