//! Proving the lemmas of an engine's argument about a variant.
//!
//! varisat's solver proves each on the encoder's clauses: on the puzzle's formula, or, much faster, on a
//! formula for the one sum that the lemma points to.

use rustc_hash::FxHashMap;
use satoku_encodings::{Literal, LoneSum};

use super::sat::Sat;
use super::variant::Variant;
use crate::budget::Budget;
use crate::grid::Candidate;
use crate::grid::argument::{Assertion, Sum, Term};

/// Bounds the memory for the solvers of single sums. Beyond this many, they are made afresh.
const MOST_LONE_SUMS: usize = 1000;
const SMALL_SUM: usize = 9;

/// What the proof checker has taken on trust, or the solver must know. Each has the meaning of the
/// [`Step`](crate::grid::argument::Step) of the same name.
pub(super) enum Obligation {
    Glossary(Vec<Term>, Vec<Sum>),
    Sum(Sum),
    Struck(Candidate),
    Lemma { clause: Vec<Assertion>, sum: Option<usize> },
}

/// Its methods give `None` if a lemma is false, or time runs out.
pub(super) struct Prover<'a> {
    variant: &'a mut Variant,
    budget: Budget<'a>,
    glossary: Glossary,
    /// The candidates that lemmas say are in no solution.
    struck: Vec<Candidate>,
    /// By the index of the sum.
    lone_sums: FxHashMap<usize, (LoneSum, Sat<'static>)>,
    /// Lemmas wait here so that many terms are defined at once, since varisat tidies its whole formula
    /// after each new fact.
    waiting: Vec<Vec<Literal>>,
}

/// Bounds the memory for lemmas that wait.
const MOST_WAITING: usize = 1 << 15;

impl<'a> Prover<'a> {
    pub fn new(variant: &'a mut Variant, budget: Budget<'a>) -> Self {
        Self {
            variant,
            budget,
            glossary: Glossary::default(),
            struck: Vec::new(),
            lone_sums: FxHashMap::default(),
            waiting: Vec::new(),
        }
    }

    /// Proves an obligation, or leaves it for [`Self::prove_waiting`].
    pub fn accept(&mut self, obligation: Obligation) -> Option<()> {
        match obligation {
            Obligation::Glossary(terms, sums) => {
                self.glossary = Glossary { literals: vec![None; terms.len()], terms, sums }
            }
            Obligation::Sum(sum) => {
                self.variant.formula.add_sum(&sum, &|| self.budget.check().is_ok())?
            }
            Obligation::Struck(candidate) => {
                self.waiting.push(vec![-self.variant.placed(candidate)]);
                self.struck.push(candidate);
            }
            Obligation::Lemma { clause, sum: Some(sum) } => self.prove_by_sum(&clause, sum)?,
            Obligation::Lemma { clause, sum: None } => self.postpone(&clause)?,
        }
        if self.waiting.len() < MOST_WAITING { Some(()) } else { self.prove_waiting() }
    }

    /// Short lemmas go first, as they help with the others. One that fails stays waiting.
    pub fn prove_waiting(&mut self) -> Option<()> {
        self.waiting.sort_by_key(|clause| clause.len().wrapping_sub(1));
        let are_proved = self.waiting.iter().all(|clause| self.variant.implies(clause) == Ok(true));
        are_proved.then(|| self.waiting.clear())
    }

    fn postpone(&mut self, clause: &[Assertion]) -> Option<()> {
        let literal =
            |&assertion: &Assertion| self.glossary.literal(assertion, self.variant, self.budget);
        let literals: Vec<Literal> = clause.iter().map(literal).collect::<Option<_>>()?;
        // "These two cages do not both hold a 4" needs a case for each cell of one cage. Left to find
        // that by itself, the solver may set out to solve the whole puzzle instead.
        if let &[one @ ..0, other @ ..0] = clause
            && let (Term::Holds(cells, value), Term::Holds(..)) =
                (self.glossary.term(one)?, self.glossary.term(other)?)
        {
            let case =
                |&cell| vec![-self.variant.placed(Candidate { cell, value: *value }), literals[1]];
            self.waiting.extend(cells.iter().map(case));
        }
        self.waiting.push(literals);
        Some(())
    }

    fn prove_by_sum(&mut self, clause: &[Assertion], sum: usize) -> Option<()> {
        if !self.lone_sums.contains_key(&sum) {
            self.load_sum(sum)?;
        }
        let (lone, sat) = self.lone_sums.get_mut(&sum)?;
        let opposite = |&assertion: &Assertion| {
            let variable = match self.glossary.term(assertion)? {
                Term::Placed(placed) => lone.variable(&[placed.cell], placed.value.into()),
                Term::Total(cells, total) => lone.variable(cells, *total),
                Term::Holds(..) | Term::Any(_) => None,
            };
            Some(-assertion.signum() * variable?)
        };
        let assumptions: Vec<Literal> = clause.iter().map(opposite).collect::<Option<_>>()?;
        (sat.allows(assumptions) == Ok(false)).then_some(())
    }

    fn load_sum(&mut self, index: usize) -> Option<()> {
        if self.lone_sums.len() >= MOST_LONE_SUMS {
            self.lone_sums.clear();
        }
        let sum = self.glossary.sums.get(index)?;
        // Watching the clock costs varisat a fifth of its time, and a small sum's proofs are all short.
        let is_small = sum.len() <= SMALL_SUM && sum.iter().all(|(_, weight)| weight.abs() <= 2);
        let mut sat = if is_small { Sat::unbounded() } else { Sat::assuming(self.budget) };
        sat.renew(self.budget);
        let goes_on = &|| self.budget.check().is_ok();
        let lone = self.variant.formula.lone_sum(sum, goes_on, |clause| sat.add(clause))?;
        let struck = self.struck.iter().filter_map(|it| lone.variable(&[it.cell], it.value.into()));
        struck.for_each(|variable| sat.add(&[-variable]));
        self.lone_sums.insert(index, (lone, sat));
        Some(())
    }
}

#[derive(Default)]
struct Glossary {
    terms: Vec<Term>,
    sums: Vec<Sum>,
    /// By term: its literal in the puzzle's formula, once it has been needed.
    literals: Vec<Option<Literal>>,
}

impl Glossary {
    fn term(&self, assertion: Assertion) -> Option<&Term> {
        Some(&self.terms[self.index_of(assertion)?])
    }

    fn index_of(&self, assertion: Assertion) -> Option<usize> {
        (assertion.unsigned_abs() as usize).checked_sub(1).filter(|&index| index < self.terms.len())
    }

    /// The literal for an assertion, which the formula defines when it is first asked.
    fn literal(
        &mut self,
        assertion: Assertion,
        variant: &mut Variant,
        budget: Budget<'_>,
    ) -> Option<Literal> {
        let (index, goes_on) = (self.index_of(assertion)?, &|| budget.check().is_ok());
        let literal = match (self.literals[index], &self.terms[index]) {
            (Some(known), _) => known,
            (_, &Term::Placed(candidate)) => variant.placed(candidate),
            (_, Term::Holds(cells, value)) => {
                variant.formula.holds(cells, (*value).into(), goes_on)
            }
            (_, Term::Total(cells, total)) => variant.formula.total(cells, *total, goes_on)?,
            (_, Term::Any(parts)) => {
                // A term that could refer to itself would have no truth.
                let are_earlier = parts.iter().all(|part| part.unsigned_abs() as usize <= index);
                let parts = are_earlier.then(|| parts.clone())?.into_iter();
                let parts =
                    parts.map(|part| self.literal(part, variant, budget)).collect::<Option<_>>()?;
                variant.formula.any(parts)
            }
        };
        self.literals[index] = Some(literal);
        Some(assertion.signum() * literal)
    }
}
