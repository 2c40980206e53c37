//! varisat's proof checker over one of the encoder's formulas.
//!
//! The checker proves a clause by unit propagation, and looks only at the clauses that it is
//! pointed to, by their hashes. It works on its own copies of them, so a wrong hint can make it
//! refuse a true claim, but never accept a false one.

use std::collections::HashMap;

use satoku_encodings::{Constraint, Formula, Literal};
use varisat::{Lit, Var};
use varisat_checker::internal::SelfChecker;
use varisat_internal_proof::{ClauseHash, DeleteClauseProof, ProofStep, lit_code_hash};

use super::sat::lit;
use super::translate;
use crate::budget::Budget;
use crate::grid::{ClauseName, Hint};

/// varisat keeps this many of a hash's high bits. The low ones are poor, and crowd its table.
const HASH_BITS: u32 = 40;

pub(super) struct Checker {
    pub formula: Formula,
    /// Dropped at the first refusal, which can leave it in a state that makes it panic.
    varisat: Option<varisat_checker::Checker<'static>>,
    side: usize,
    /// The "at least one" clauses, by [`Self::index_of`].
    needed: Vec<Option<ClauseHash>>,
    named: HashMap<ClauseName, ClauseHash>,
    solution: Option<ClauseHash>,
    literals: Vec<Lit>,
    hashes: Vec<ClauseHash>,
}

impl Checker {
    /// The formula must be extended and pairwise, as the hints refer to those clauses.
    /// If the budget runs out before the formula is loaded, the checker refuses every claim.
    pub fn new(formula: Formula, budget: Budget<'_>) -> Self {
        let side = formula.puzzle().cells().len().isqrt();
        let mut checker = Self {
            formula: formula.clone(),
            varisat: Some(varisat_checker::Checker::new()),
            side,
            needed: vec![None; 4 * side * side],
            named: HashMap::new(),
            solution: None,
            literals: Vec::new(),
            hashes: Vec::new(),
        };
        submit(&mut checker.varisat, ProofStep::ChangeHashBits { bits: HASH_BITS });
        let loading = formula.for_each_clause_while(
            || budget.check().is_ok(),
            |clause| checker.take_as_true(clause),
        );
        checker.varisat.take_if(|_| loading.is_err());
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
        self.varisat.is_none()
    }

    /// Adds a clause unproved.
    pub fn take_as_true(&mut self, clause: &[Literal]) {
        self.load(clause);
        self.varisat.take_if(|varisat| varisat.add_clause(&self.literals).is_err());
    }

    /// Adds a clause if the hints prove it, and says whether they did.
    pub fn proves(&mut self, clause: &[Literal], hints: &[Hint]) -> bool {
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(hints.iter().filter_map(|&hint| self.hash_of(hint)));
        self.load(clause);
        let (clause, propagation_hashes) = (&self.literals[..], &hashes[..]);
        let proof_step = ProofStep::AtClause { redundant: true, clause, propagation_hashes };
        submit(&mut self.varisat, proof_step);
        self.hashes = hashes;
        !self.has_refused()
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
            self.load(clause);
            let (clause, proof) = (&self.literals[..], DeleteClauseProof::Redundant);
            let proof_step = ProofStep::DeleteClause { clause, proof };
            submit(&mut self.varisat, proof_step);
        }
    }

    fn load(&mut self, clause: &[Literal]) {
        self.literals.clear();
        self.literals.extend(clause.iter().copied().map(lit));
    }

    #[inline]
    fn hash_of(&self, hint: Hint) -> Option<ClauseHash> {
        match hint {
            Hint::Rivals(first, second) => {
                let number = |rival| translate::number(&self.formula, translate::placement(rival));
                hash(&[-number(first)?, -number(second)?])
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

fn submit(varisat: &mut Option<varisat_checker::Checker<'_>>, proof_step: ProofStep<'_>) {
    varisat.take_if(|varisat| varisat.self_check_step(proof_step).is_err());
}

/// The hash under which varisat files a clause whose variables no solver has renamed. It keeps
/// unit clauses apart and always applies them, so they have none.
#[inline]
fn hash(clause: &[Literal]) -> Option<ClauseHash> {
    let of_literal = |&literal: &Literal| lit_code_hash(lit(literal).code() + 2 * Var::max_count());
    let whole = clause.iter().map(of_literal).fold(0, |all, one| all ^ one);
    (clause.len() > 1).then_some(whole >> (ClauseHash::BITS - HASH_BITS))
}
