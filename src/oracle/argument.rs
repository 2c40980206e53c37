//! Following an engine's argument that no solution of a variant meets some premises.
//!
//! Each lemma is proved by varisat's solver on the encoder's clauses: on the puzzle's formula, or, much
//! faster, on a formula for the one sum that it points to. varisat's proof checker then follows the
//! derived clauses from the lemmas and the premises to a contradiction.
//!
//! Why that is enough: take a solution that meets the premises, and give each term its truth in that
//! grid. Every formula here has a model that agrees, so every lemma is true, and so is all that follows.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use satoku_encodings::{Literal, LoneSum};

use super::proofs::{ClauseHash, Proofs, hash};
use super::sat::Sat;
use super::variant::{Variant, with_variant};
use crate::budget::Budget;
use crate::grid::argument::{Assertion, Audience, Name, Premise, Step, Sum, Term};
use crate::grid::{Candidate, Fact, Grid, Share};

/// Bounds the memory for the solvers of single sums. Beyond this many, they are made afresh.
const MOST_LONE_SUMS: usize = 1000;
const SMALL_SUM: usize = 9;

/// Whether the steps that `argue` makes prove that no solution of the puzzle meets all the premises.
pub(crate) fn follows(
    puzzle: &Grid,
    premises: &[Premise],
    budget: Budget<'_>,
    argue: impl FnOnce(Audience<'_>),
) -> bool {
    follows_share((puzzle, premises), Share::WHOLE, budget, argue)
}

/// The same, if the lemmas and the derived clauses outside this share are true.
pub(super) fn follows_share(
    (puzzle, premises): (&Grid, &[Premise]),
    share: Share,
    budget: Budget<'_>,
    argue: impl FnOnce(Audience<'_>),
) -> bool {
    let hear = |variant: &mut Variant| {
        let mut hearing = Hearing {
            variant,
            premises,
            share,
            budget,
            glossary: Glossary::default(),
            struck: FxHashSet::default(),
            lone_sums: FxHashMap::default(),
            proofs: Proofs::new(),
            proved: FxHashMap::default(),
            unproved: Vec::new(),
        };
        argue(&mut |step| hearing.consider(step).is_some());
        hearing.proofs.has_contradiction() && hearing.prove_lemmas().is_some()
    };
    with_variant(puzzle, budget, hear) == Ok(Some(true))
}

#[derive(Default)]
struct Glossary {
    terms: Vec<Term>,
    sums: Vec<Sum>,
    /// By term: its literal in the puzzle's formula, once it has been needed.
    literals: Vec<Option<Literal>>,
    /// The term for each placement that has one.
    placements: FxHashMap<Candidate, Assertion>,
}

impl Glossary {
    fn new(terms: &[Term], sums: &[Sum]) -> Self {
        let placement = |(term, number): (&Term, Assertion)| match term {
            Term::Placed(candidate) => Some((*candidate, number)),
            _ => None,
        };
        let placements = terms.iter().zip(1..).filter_map(placement).collect();
        Self {
            terms: terms.into(),
            sums: sums.into(),
            literals: vec![None; terms.len()],
            placements,
        }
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

struct Hearing<'a> {
    variant: &'a mut Variant,
    premises: &'a [Premise],
    share: Share,
    budget: Budget<'a>,
    glossary: Glossary,
    /// The candidates that lemmas say are in no solution.
    struck: FxHashSet<Candidate>,
    /// By the index of the sum.
    lone_sums: FxHashMap<usize, (LoneSum, Sat<'static>)>,
    /// Its variables are the terms.
    proofs: Proofs,
    proved: FxHashMap<Name, (Option<ClauseHash>, Box<[Assertion]>)>,
    /// Lemmas that the checker has been given, and that the solver has yet to prove. They wait so that
    /// their terms are defined all at once, since varisat tidies its whole formula after each new fact.
    unproved: Vec<Vec<Literal>>,
}

impl Hearing<'_> {
    /// `None` if the step is refused.
    fn consider(&mut self, step: Step<'_>) -> Option<()> {
        let goes_on = &|| self.budget.check().is_ok();
        match step {
            // Once the lemmas so far are proved, nothing further is needed.
            Step::Keep(_) if self.proofs.has_contradiction() => self.prove_lemmas(),
            _ if self.proofs.has_contradiction() => Some(()),
            Step::Glossary(terms, sums) => {
                // What is proved about some terms must not be taken to be about others.
                self.glossary.terms.is_empty().then(|| self.glossary = Glossary::new(terms, sums))
            }
            Step::Sum(sum) => self.variant.formula.add_sum(sum, goes_on),
            Step::Struck(candidate) => {
                self.unproved.push(vec![-self.variant.placed(candidate)]);
                self.struck.insert(candidate);
                Some(())
            }
            Step::Premise { name, nth } => {
                let clause = self.premise(nth)?;
                self.proofs.take_as_true(&clause);
                self.note(name, &clause)
            }
            Step::Lemma { name, clause, sum } => {
                match sum {
                    // A sum's lemmas are in one share, so that only one thread loads its formula.
                    Some(sum) if !self.share.has(sum as Name) => {
                        self.has_terms_for(clause).then_some(())
                    }
                    Some(sum) => self.prove_by_sum(clause, sum),
                    None => self.postpone(name, clause),
                }?;
                self.proofs.take_as_true(clause);
                self.note(name, clause)
            }
            Step::Derived { name, clause, .. } if !self.share.has(name) => {
                self.has_terms_for(clause).then(|| self.proofs.take_as_true(clause))?;
                self.note(name, clause)
            }
            Step::Derived { name, clause, hints } => {
                let hashes = hints.iter().filter_map(|hint| self.proved.get(hint)?.0).collect_vec();
                (self.has_terms_for(clause) && goes_on() && self.proofs.proves(clause, &hashes))
                    .then(|| self.note(name, clause))?
            }
            Step::Keep(names) => {
                self.prove_lemmas()?;
                // The checker cannot drop a clause that it took as true, so it starts again.
                let kept = names.iter().filter_map(|name| self.proved.remove_entry(name)).collect();
                (self.proved, self.proofs) = (kept, Proofs::new());
                self.proved.values().for_each(|(_, clause)| self.proofs.take_as_true(clause));
                Some(())
            }
        }
    }

    fn has_terms_for(&self, clause: &[Assertion]) -> bool {
        clause.iter().all(|&assertion| self.glossary.index_of(assertion).is_some())
    }

    /// Names a clause that is proved.
    fn note(&mut self, name: Name, clause: &[Assertion]) -> Option<()> {
        let clause: Box<[Assertion]> = clause.iter().copied().sorted_unstable().dedup().collect();
        self.proved.insert(name, (hash(&clause), clause));
        Some(())
    }

    /// A premise, less the placements that are proved impossible.
    fn premise(&self, nth: usize) -> Option<Vec<Assertion>> {
        let is_possible =
            |fact: &&Fact| !matches!(fact, Fact::Placed(it) if self.struck.contains(it));
        let assertion = |fact: &Fact| match fact {
            Fact::Placed(candidate) => self.glossary.placements.get(candidate).copied(),
            Fact::Struck(candidate) => self.glossary.placements.get(candidate).map(|term| -term),
        };
        self.premises.get(nth)?.iter().filter(is_possible).map(assertion).collect()
    }

    /// Every thread defines the terms, and proves the lemmas of one literal: both help with the rest.
    fn postpone(&mut self, name: Name, clause: &[Assertion]) -> Option<()> {
        let literal =
            |&assertion: &Assertion| self.glossary.literal(assertion, self.variant, self.budget);
        let clause: Vec<Literal> = clause.iter().map(literal).collect::<Option<_>>()?;
        if clause.len() == 1 || self.share.has(name) {
            self.unproved.push(clause);
        }
        Some(())
    }

    /// Short lemmas go first, as they help with the others. One that fails stays unproved.
    fn prove_lemmas(&mut self) -> Option<()> {
        self.unproved.sort_by_key(|clause| clause.len().wrapping_sub(1));
        let are_proved =
            self.unproved.iter().all(|clause| self.variant.implies(clause) == Ok(true));
        are_proved.then(|| self.unproved.clear())
    }

    fn prove_by_sum(&mut self, clause: &[Assertion], sum: usize) -> Option<()> {
        if !self.lone_sums.contains_key(&sum) {
            self.load_sum(sum)?;
        }
        let (lone, sat) = self.lone_sums.get_mut(&sum)?;
        let opposite = |&assertion: &Assertion| {
            let variable = match &self.glossary.terms[self.glossary.index_of(assertion)?] {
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
