//! varisat's proof checker.
//!
//! It proves a clause by unit propagation, and looks only at the clauses that it is pointed to, by
//! their hashes. It works on its own copies of them, so a wrong hint can make it refuse a true claim,
//! but never accept a false one.

use rustc_hash::FxHashSet;
use satoku_encodings::Literal;
use varisat::{Lit, Var};
use varisat_checker::Checker;
use varisat_checker::internal::SelfChecker;
pub(super) use varisat_internal_proof::ClauseHash;
use varisat_internal_proof::{DeleteClauseProof, ProofStep, lit_code_hash};

use super::sat::lit;

/// varisat keeps this many of a hash's high bits. The low ones are poor, and crowd its table.
const HASH_BITS: u32 = 40;

pub(super) struct Proofs {
    /// Dropped at the first refusal, which can leave it in a state that makes it panic.
    varisat: Option<Checker<'static>>,
    literals: Vec<Lit>,
    /// The clauses of one literal. If two are opposite, varisat has no hint by which to say so.
    units: FxHashSet<Literal>,
    has_contradiction: bool,
}

impl Proofs {
    pub fn new() -> Self {
        let mut varisat = Some(Checker::new());
        submit(&mut varisat, ProofStep::ChangeHashBits { bits: HASH_BITS });
        Self {
            varisat,
            literals: Vec::new(),
            units: FxHashSet::default(),
            has_contradiction: false,
        }
    }

    pub fn has_refused(&self) -> bool {
        self.varisat.is_none()
    }

    /// Whether its clauses were seen to have no model before it refused any.
    pub fn has_contradiction(&self) -> bool {
        self.has_contradiction
    }

    pub fn refuse_all(&mut self) {
        self.varisat = None;
    }

    /// Adds a clause unproved.
    pub fn take_as_true(&mut self, clause: &[Literal]) {
        self.load(clause);
        self.varisat.take_if(|varisat| varisat.add_clause(&self.literals).is_err());
        self.note(clause);
    }

    /// Adds a clause if the clauses with these hashes prove it, and says whether they did.
    pub fn proves(&mut self, clause: &[Literal], propagation_hashes: &[ClauseHash]) -> bool {
        self.load(clause);
        let step =
            ProofStep::AtClause { redundant: true, clause: &self.literals, propagation_hashes };
        submit(&mut self.varisat, step);
        self.note(clause);
        !self.has_refused()
    }

    /// Drops a clause that was proved.
    pub fn forget(&mut self, clause: &[Literal]) {
        self.load(clause);
        let (clause, proof) = (&self.literals[..], DeleteClauseProof::Redundant);
        submit(&mut self.varisat, ProofStep::DeleteClause { clause, proof });
    }

    #[inline]
    fn note(&mut self, added: &[Literal]) {
        self.has_contradiction |= !self.has_refused()
            && match *added {
                [] => true,
                [unit] => self.units.insert(unit) && self.units.contains(&-unit),
                _ => false,
            };
    }

    fn load(&mut self, clause: &[Literal]) {
        self.literals.clear();
        self.literals.extend(clause.iter().copied().map(lit));
    }
}

fn submit(varisat: &mut Option<Checker<'_>>, proof_step: ProofStep<'_>) {
    varisat.take_if(|varisat| varisat.self_check_step(proof_step).is_err());
}

/// The hash under which varisat files a clause whose variables no solver has renamed. It keeps
/// unit clauses apart and always applies them, so they have none.
#[inline]
pub(super) fn hash(clause: &[Literal]) -> Option<ClauseHash> {
    (clause.len() > 1)
        .then(|| clause.iter().fold(0, |all, &literal| all ^ hash_of_literal(literal)))
}

/// A clause's hash is the exclusive or of those of its literals.
#[inline]
pub(super) fn hash_of_literal(literal: Literal) -> ClauseHash {
    lit_code_hash(lit(literal).code() + 2 * Var::max_count()) >> (ClauseHash::BITS - HASH_BITS)
}
