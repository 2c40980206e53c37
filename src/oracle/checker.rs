//! The proof checker over one of the encoder's formulas, with hints in an engine's words.

use itertools::iproduct;
use rustc_hash::FxHashMap;
use satoku_encodings::{Constraint, Formula, Literal, Placement};

use super::proofs::{ClauseHash, Proofs, hash, hash_of_literal};
use super::translate;
use crate::budget::Budget;
use crate::grid::{Candidate, ClauseName, Hint};

pub(super) struct Checker {
    pub formula: Formula,
    proofs: Proofs,
    side: usize,
    /// The "at least one" clauses, by [`Self::index_of`].
    needed: Vec<Option<ClauseHash>>,
    /// By cell and value: the hash of the literal that strikes a placement, unless the givens settle it.
    strikes: Vec<Option<ClauseHash>>,
    named: FxHashMap<ClauseName, ClauseHash>,
    solution: Option<ClauseHash>,
    hashes: Vec<ClauseHash>,
}

impl Checker {
    /// The formula must be extended and pairwise, as the hints refer to those clauses.
    /// If the budget runs out before the formula is loaded, the checker refuses every claim.
    pub fn new(formula: Formula, budget: Budget<'_>) -> Self {
        let side = formula.puzzle().cells().len().isqrt();
        let strike = |(cell, value): (usize, u8)| {
            translate::number(&formula, Placement { cell, value })
                .map(|number| hash_of_literal(-number))
        };
        let mut checker = Self {
            formula: formula.clone(),
            proofs: Proofs::new(),
            side,
            needed: vec![None; 4 * side * side],
            strikes: iproduct!(0..side * side, 1..=side as u8).map(strike).collect(),
            named: FxHashMap::default(),
            solution: None,
            hashes: Vec::new(),
        };
        let loading = formula.for_each_clause_while(
            || budget.check().is_ok(),
            |clause| checker.take_as_true(clause),
        );
        if loading.is_err() {
            checker.proofs.refuse_all();
        }
        for constraint in formula.puzzle().constraints() {
            let members = formula.puzzle().members(constraint).into_iter().flatten();
            let open: Vec<Literal> =
                members.filter_map(|member| translate::number(&formula, member)).collect();
            let index = checker.index_of(constraint).expect("the grid has this constraint");
            checker.needed[index] = hash(&open);
        }
        checker
    }

    pub fn has_refused(&self) -> bool {
        self.proofs.has_refused()
    }

    pub fn has_contradiction(&self) -> bool {
        self.proofs.has_contradiction()
    }

    /// Adds a clause unproved.
    pub fn take_as_true(&mut self, clause: &[Literal]) {
        self.proofs.take_as_true(clause);
    }

    /// Adds a clause if the hints prove it, and says whether they did.
    pub fn proves(&mut self, clause: &[Literal], hints: &[Hint]) -> bool {
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(hints.iter().filter_map(|&hint| self.hash_of(hint)));
        self.hashes = hashes;
        self.proofs.proves(clause, &self.hashes)
    }

    /// Lets later hints refer to a clause by a name.
    pub fn name(&mut self, name: ClauseName, clause: &[Literal]) {
        match hash(clause) {
            Some(hash) => self.named.insert(name, hash),
            None => self.named.remove(&name),
        };
    }

    /// Lets later hints refer to a clause as the one that rules out a solution.
    pub fn name_solution(&mut self, clause: &[Literal]) {
        self.solution = hash(clause);
    }

    pub fn forget(&mut self, name: ClauseName, clause: &[Literal]) {
        if self.named.remove(&name).is_some() {
            self.proofs.forget(clause);
        }
    }

    #[inline]
    fn hash_of(&self, hint: Hint) -> Option<ClauseHash> {
        match hint {
            Hint::Rivals(first, second) => {
                let strike = |Candidate { cell, value }: Candidate| {
                    *self.strikes.get((cell * self.side + usize::from(value)).checked_sub(1)?)?
                };
                Some(strike(first)? ^ strike(second)?)
            }
            Hint::Needed(constraint) => {
                *self.needed.get(self.index_of(translate::constraint(constraint))?)?
            }
            Hint::Clause(name) => self.named.get(&name).copied(),
            Hint::Solution => self.solution,
        }
    }

    #[inline]
    fn index_of(&self, constraint: Constraint) -> Option<usize> {
        let (group, unit, value) = match constraint {
            Constraint::Cell(cell) => return Some(cell),
            Constraint::Row(row, value) => (1, row, value),
            Constraint::Column(column, value) => (2, column, value),
            Constraint::Block(block, value) => (3, block, value),
            _ => return None,
        };
        Some((group * self.side + unit) * self.side + usize::from(value) - 1)
    }
}
