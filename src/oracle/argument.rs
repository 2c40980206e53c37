//! Following an engine's argument that no solution of a variant meets some premises.
//!
//! varisat's proof checker follows the derived clauses from the lemmas and the premises to a
//! contradiction. It takes the lemmas on trust, and hands each to the prover of `lemmas.rs`.
//!
//! Why that is enough: take a solution that meets the premises, and give each term its truth in that
//! grid. Every formula here has a model that agrees, so every lemma is true, and so is all that follows.

use std::sync::mpsc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lemmas::{Obligation, Prover};
use super::proofs::{ClauseHash, Proofs, hash};
use super::variant::{Variant, with_variant};
use crate::budget::Budget;
use crate::grid::argument::{Assertion, Audience, Name, Premise, Step, Term};
use crate::grid::{Candidate, Fact, Grid};

/// Whether the steps that `argue` makes prove that no solution of the puzzle meets all the premises.
pub(crate) fn follows(
    puzzle: &Grid,
    premises: &[Premise],
    budget: Budget<'_>,
    argue: impl FnOnce(Audience<'_>),
) -> bool {
    let hear = |variant: &mut Variant| {
        let mut prover = Prover::new(variant, budget);
        is_contradicted(premises, budget, argue, &mut |obligation| prover.accept(obligation))
            && prover.prove_waiting().is_some()
    };
    with_variant(puzzle, budget, hear) == Ok(Some(true))
}

/// The same, with `argue` and the proof checker on a further thread. Meanwhile the caller's thread
/// loads the puzzle's formula, unless it has that already, and proves the lemmas as they come.
pub(crate) fn follows_on_two_threads(
    puzzle: &Grid,
    premises: &[Premise],
    budget: Budget<'_>,
    argue: impl FnOnce(Audience<'_>) + Send,
) -> bool {
    let (sender, obligations) = mpsc::channel::<Obligation>();
    let check = move || is_contradicted(premises, budget, argue, &mut |it| sender.send(it).ok());
    let prove = move |variant: &mut Variant| {
        let mut prover = Prover::new(variant, budget);
        obligations.iter().try_for_each(|first| {
            prover.accept(first)?;
            obligations.try_iter().try_for_each(|next| prover.accept(next))?;
            prover.prove_waiting()
        })
    };
    std::thread::scope(|scope| {
        let checker = scope.spawn(check);
        let are_proved = with_variant(puzzle, budget, prove) == Ok(Some(Some(())));
        checker.join().is_ok_and(|is_contradicted| is_contradicted && are_proved)
    })
}

/// Whether the steps lead to a contradiction, if all that `oblige` is given is true.
fn is_contradicted(
    premises: &[Premise],
    budget: Budget<'_>,
    argue: impl FnOnce(Audience<'_>),
    oblige: &mut dyn FnMut(Obligation) -> Option<()>,
) -> bool {
    let mut hearing = Hearing {
        premises,
        budget,
        oblige,
        term_count: 0,
        placements: FxHashMap::default(),
        struck: FxHashSet::default(),
        proofs: Proofs::new(),
        proved: FxHashMap::default(),
    };
    argue(&mut |step| hearing.consider(step).is_some());
    hearing.proofs.has_contradiction()
}

struct Hearing<'a> {
    premises: &'a [Premise],
    budget: Budget<'a>,
    oblige: &'a mut dyn FnMut(Obligation) -> Option<()>,
    term_count: usize,
    /// The term for each placement that has one.
    placements: FxHashMap<Candidate, Assertion>,
    /// The candidates that lemmas say are in no solution.
    struck: FxHashSet<Candidate>,
    /// Its variables are the terms.
    proofs: Proofs,
    proved: FxHashMap<Name, (Option<ClauseHash>, Box<[Assertion]>)>,
}

impl Hearing<'_> {
    /// `None` if the step is refused.
    fn consider(&mut self, step: Step<'_>) -> Option<()> {
        match step {
            _ if self.proofs.has_contradiction() => Some(()),
            // What is proved about some terms must not be taken to be about others.
            Step::Glossary(..) if self.term_count > 0 => None,
            Step::Glossary(terms, sums) => {
                (self.oblige)(Obligation::Glossary(terms.into(), sums.into()))?;
                let placement = |(term, number): (&Term, Assertion)| match term {
                    Term::Placed(candidate) => Some((*candidate, number)),
                    _ => None,
                };
                self.placements = terms.iter().zip(1..).filter_map(placement).collect();
                self.term_count = terms.len();
                Some(())
            }
            Step::Sum(sum) => (self.oblige)(Obligation::Sum(sum.clone())),
            Step::Struck(candidate) => {
                (self.oblige)(Obligation::Struck(candidate))?;
                self.struck.insert(candidate);
                Some(())
            }
            Step::Premise { name, nth } => {
                let clause = self.premise(nth)?;
                self.proofs.take_as_true(&clause);
                self.note(name, &clause)
            }
            Step::Lemma { name, clause, sum } => {
                self.has_terms_for(clause).then_some(())?;
                (self.oblige)(Obligation::Lemma { clause: clause.into(), sum })?;
                // A rule that names a cell twice may repeat a literal, which would hide a unit clause.
                let clause = clause.iter().copied().sorted_unstable().dedup().collect_vec();
                self.proofs.take_as_true(&clause);
                self.note(name, &clause)
            }
            Step::Derived { name, clause, hints } => {
                let hashes = hints.iter().filter_map(|hint| self.proved.get(hint)?.0).collect_vec();
                let may_try = self.has_terms_for(clause) && self.budget.check().is_ok();
                (may_try && self.proofs.proves(clause, &hashes)).then(|| self.note(name, clause))?
            }
            Step::Keep(names) => {
                // The checker cannot drop a clause that it took as true, so it starts again.
                let kept = names.iter().filter_map(|name| self.proved.remove_entry(name)).collect();
                (self.proved, self.proofs) = (kept, Proofs::new());
                self.proved.values().for_each(|(_, clause)| self.proofs.take_as_true(clause));
                Some(())
            }
        }
    }

    fn has_terms_for(&self, clause: &[Assertion]) -> bool {
        clause.iter().all(|it| (1..=self.term_count).contains(&(it.unsigned_abs() as usize)))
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
            Fact::Placed(candidate) => self.placements.get(candidate).copied(),
            Fact::Struck(candidate) => self.placements.get(candidate).map(|term| -term),
        };
        self.premises.get(nth)?.iter().filter(is_possible).map(assertion).collect()
    }
}
