//! Telling a record as the argument that a variant has no further solution.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::super::literal::Lit;
use super::super::problem::Problem;
use super::super::variant::Glossary;
use super::ledger::{Ground, key};
use super::record::{Line, Record};
use super::replay::Cited;
use crate::grid::Candidate;
use crate::grid::argument::{Assertion, Audience, Name, Step};

/// Tells the parts of one search's record. Its methods give `None` once a step is refused.
#[derive(Clone)]
pub(crate) struct Arguer {
    glossary: Arc<Glossary>,
    has_begun: bool,
    /// The lemmas that the audience has, by the key of their literals, and whether this part cites them.
    lemmas: FxHashMap<u64, (Name, bool)>,
    /// Lemmas are named downwards, so that their names differ from those of the ledger's entries.
    last_lemma: Name,
    /// The lemma for each of this part's entries that comes from the rules.
    lemma_of: FxHashMap<Name, Name>,
}

impl Arguer {
    pub(in super::super) fn new(glossary: Arc<Glossary>) -> Self {
        let (lemmas, lemma_of) = Default::default();
        Self { glossary, has_begun: false, lemmas, last_lemma: Name::MAX, lemma_of }
    }

    /// Says what the search's variables mean, and which candidates have none.
    fn begin(&self, problem: &Problem, tell: Audience<'_>) -> Option<()> {
        let glossary = &self.glossary;
        let shape = problem.shape();
        let candidates = iproduct!(0..shape.cell_count(), 1..=shape.side() as u8);
        let candidates = candidates.map(|(cell, value)| Candidate { cell, value });
        let struck = candidates.filter(|&it| problem.var_of(it).is_none()).map(Step::Struck);
        [Step::Glossary(&glossary.terms, &glossary.sums)]
            .into_iter()
            .chain(glossary.outright.iter().map(Step::Sum))
            .chain(struck)
            .all(tell)
            .then_some(())
    }

    pub fn tell(&mut self, record: &Record, tell: Audience<'_>) -> Option<()> {
        let (ledger, mut replay) = (&record.ledger, record.replay());
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin(&ledger.problem, tell)?;
        }
        let mut hints: Vec<Name> = Vec::new();
        for &line in &record.lines {
            let Line::Tell(name) = line else { continue };
            replay.run(name);
            match ledger.ground(name)? {
                Ground::Premise(nth) => {
                    tell(Step::Premise { name, nth: nth as usize }).then_some(())?
                }
                ground @ (Ground::Rule | Ground::Inferred(_)) => {
                    let is_sum = |index: &usize| *index < self.glossary.sums.len();
                    let sum =
                        if let Ground::Inferred(it) = ground { Some(it as usize) } else { None };
                    let lemma = self.lemma(&replay.clause, sum.filter(is_sum), tell)?;
                    self.lemma_of.insert(name, lemma);
                }
                Ground::Conflict(_) | Ground::Rival(_) => {
                    hints.clear();
                    for &cited in &replay.cited {
                        hints.push(match cited {
                            Cited::Rivals(placed, struck) => {
                                self.lemma(&[placed.struck(), struck.struck()], None, tell)?
                            }
                            Cited::Clause(clause) if ledger.group(clause).is_some() => {
                                self.lemma(ledger.clause(clause), None, tell)?
                            }
                            Cited::Clause(clause) => *self.lemma_of.get(&clause).unwrap_or(&clause),
                            Cited::Unit(_) => continue,
                        });
                    }
                    let clause = &self.assertions(&replay.clause);
                    tell(Step::Derived { name, clause, hints: &hints }).then_some(())?
                }
            }
        }
        let Some(kept) = &record.kept else { return Some(()) };
        // What was needed in this part is likely to be needed in the next.
        self.lemmas.retain(|_, (_, is_cited)| std::mem::take(is_cited));
        self.lemma_of.clear();
        let lemmas = self.lemmas.values().map(|&(name, _)| name);
        tell(Step::Keep(&lemmas.chain(kept.iter().copied()).collect_vec())).then_some(())
    }

    /// The name of the lemma for a clause, which is told unless the audience has it.
    #[inline]
    fn lemma(&mut self, clause: &[Lit], sum: Option<usize>, tell: Audience<'_>) -> Option<Name> {
        let key = key(clause.iter().copied());
        if let Some((name, is_cited)) = self.lemmas.get_mut(&key) {
            *is_cited = true;
            return Some(*name);
        }
        self.last_lemma -= 1;
        let name = self.last_lemma;
        self.lemmas.insert(key, (name, true));
        tell(Step::Lemma { name, clause: &self.assertions(clause), sum }).then_some(name)
    }

    fn assertions(&self, clause: &[Lit]) -> Vec<Assertion> {
        clause.iter().map(|&literal| self.glossary.assertion(literal)).collect()
    }
}
