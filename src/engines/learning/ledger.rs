//! The record of a variant's search, from which its argument is made.
//!
//! Each clause that the search reads or learns gets an entry, and a derived one lists the entries that
//! prove it. A clause is looked up by its literals, so it makes no difference here whether it is a
//! group, a pair of rivals or a propagator's reason. Only the entries that the end depends on are
//! handed over.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analyze::{Analyzer, Graph};
use super::clauses::Antecedent;
use super::literal::{Lit, Var};
use crate::grid::argument::Name;

/// What makes an entry's clause true.
#[derive(Clone, Copy)]
pub(super) enum Ground {
    /// It is the premise with this index.
    Premise(usize),
    /// The rules, or just the propagator with this index.
    Rules(Option<usize>),
    Hints,
}

struct Entry {
    ground: Ground,
    literals: Range<u32>,
    /// The entries that must be handed over before it.
    hints: Range<u32>,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// The entries since the last hand-over. The first has the name `first_name`.
    entries: Vec<Entry>,
    first_name: Name,
    literals: Vec<Lit>,
    hints: Vec<Name>,
    /// By the key of its literals. If two clauses ever share a key, the oracle refuses a step.
    named: FxHashMap<u64, Name>,
    /// By variable: the entry that says what it is at level 0.
    units: Vec<Option<Name>>,
    facts_noted: usize,
    /// The premises, and the learnt clauses of one literal, which the search keeps only on its trail.
    lasting: Vec<Name>,
    /// The entry of the empty clause.
    contradiction: Option<Name>,
    /// Numbers the derivations. By variable, `settled_in` has the last one whose `chain` settles it.
    derivation: u64,
    settled_in: Vec<u64>,
    chain: Vec<Name>,
}

/// A hash of some literals that does not depend on their order.
#[inline]
fn key(literals: impl IntoIterator<Item = Lit>) -> u64 {
    let scrambled = |literal: Lit| {
        let spread = (literal.index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(27)
    };
    literals.into_iter().map(scrambled).fold(0, u64::wrapping_add)
}

impl Ledger {
    pub fn new(var_count: usize) -> Self {
        Self { units: vec![None; var_count], settled_in: vec![0; var_count], ..Self::default() }
    }

    /// Roughly the memory of the entries that wait to be handed over.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
            + size_of_val(&self.literals[..])
            + size_of_val(&self.hints[..])
    }

    pub fn premise(&mut self, nth: usize, clause: &[Lit]) {
        let name = self.enter(Ground::Premise(nth), clause, &[]);
        self.named.insert(key(clause.iter().copied()), name);
        self.lasting.push(name);
    }

    /// Notes what is new at level 0, where the trail must be.
    pub fn facts(&mut self, graph: Graph<'_>) {
        for &literal in &graph.trail.literals()[self.facts_noted..] {
            let (var, cause) = (literal.var(), graph.trail.cause[literal.var().index()]);
            self.start(&[]);
            match graph.trail.origin[cause.index()].reason {
                _ if cause != var => {
                    self.chain.extend(self.units[cause.index()]);
                    self.cite(&[cause.struck(), literal]);
                }
                Antecedent::None => self.cite(&[literal]),
                reason => self.walk_reason(reason, Some(literal), graph, None),
            }
            self.units[var.index()] = Some(self.derive(&[literal]));
        }
        self.facts_noted = graph.trail.literals().len();
    }

    /// Notes a conflict at level 0, whose facts have been noted.
    pub fn contradiction(&mut self, conflict: Antecedent, graph: Graph<'_>) {
        self.start(&[]);
        self.walk_reason(conflict, None, graph, None);
        self.contradiction = Some(self.derive(&[]));
    }

    /// Notes the clause that was just learnt, while the analysis still has its `visits`.
    pub fn learnt(&mut self, conflict: Antecedent, analyzer: &Analyzer, graph: Graph<'_>) {
        self.start(&analyzer.clause);
        self.walk_reason(conflict, None, graph, Some(analyzer));
        let name = self.derive(&analyzer.clause);
        self.lasting.extend((analyzer.clause.len() == 1).then_some(name));
    }

    /// Hands over, in order, the entries that the contradiction needs, or until there is one, those
    /// that the `live` clauses and the facts need. Gives the names that may be needed again, or `None`
    /// as soon as `receive` wants no more.
    pub fn hand_over<'a>(
        &mut self,
        live: impl Iterator<Item = &'a [Lit]>,
        mut receive: impl FnMut(Name, Ground, &[Lit], &[Name]) -> bool,
    ) -> Option<Vec<Name>> {
        let live = live.filter_map(|clause| self.named.get(&key(clause.iter().copied())));
        let mut kept: FxHashSet<Name> = match self.contradiction {
            Some(contradiction) => [contradiction].into_iter().collect(),
            None => live.chain(self.units.iter().flatten()).chain(&self.lasting).copied().collect(),
        };
        let index_of = |name: Name| Some(name.checked_sub(self.first_name)? as usize);
        let mut is_needed: Vec<bool> = vec![false; self.entries.len()];
        kept.iter().filter_map(|&name| index_of(name)).for_each(|index| is_needed[index] = true);
        for (index, entry) in self.entries.iter().enumerate().rev() {
            let hints = if is_needed[index] { part(&self.hints, &entry.hints) } else { &[] };
            for &hint in hints {
                match index_of(hint) {
                    Some(index) => is_needed[index] = true,
                    // What was needed once more is likely to be needed again.
                    None => kept.extend([hint]),
                }
            }
        }
        let named = self.entries.iter().zip(self.first_name..).zip(is_needed);
        for ((entry, name), _) in named.filter(|(_, is_needed)| *is_needed) {
            let (literals, hints) =
                (part(&self.literals, &entry.literals), part(&self.hints, &entry.hints));
            receive(name, entry.ground, literals, hints).then_some(())?;
            kept.extend(matches!(entry.ground, Ground::Rules(_)).then_some(name));
        }
        self.named.retain(|_, name| kept.contains(name));
        self.first_name += self.entries.len() as Name;
        self.entries.clear();
        self.literals.clear();
        self.hints.clear();
        Some(kept.into_iter().collect())
    }

    fn enter(&mut self, ground: Ground, literals: &[Lit], hints: &[Name]) -> Name {
        let (literals, hints) =
            (append(&mut self.literals, literals), append(&mut self.hints, hints));
        self.entries.push(Entry { ground, literals, hints });
        self.first_name + self.entries.len() as Name - 1
    }

    /// Starts the chain of hints for a clause.
    fn start(&mut self, clause: &[Lit]) {
        self.derivation += 1;
        self.chain.clear();
        clause.iter().for_each(|literal| self.settled_in[literal.var().index()] = self.derivation);
    }

    fn derive(&mut self, clause: &[Lit]) -> Name {
        let chain = std::mem::take(&mut self.chain);
        let name = self.enter(Ground::Hints, clause, &chain);
        self.chain = chain;
        self.named.insert(key(clause.iter().copied()), name);
        name
    }

    /// Adds a clause to the chain. If it has no entry yet, it is one that the rules state.
    #[inline]
    fn cite(&mut self, clause: &[Lit]) {
        self.cite_by(key(clause.iter().copied()), |ledger| {
            ledger.enter(Ground::Rules(None), clause, &[])
        });
    }

    #[inline]
    fn cite_by(&mut self, key: u64, enter: impl FnOnce(&mut Self) -> Name) {
        let name = self.named.get(&key).copied().unwrap_or_else(|| {
            let name = enter(self);
            self.named.insert(key, name);
            name
        });
        self.chain.push(name);
    }

    /// Adds to the chain how each literal of a reason, but for the one that it implies, comes to be
    /// false, and then the reason. Above level 0, the analyzer knows which event to blame.
    fn walk_reason(
        &mut self,
        reason: Antecedent,
        implied: Option<Lit>,
        graph: Graph<'_>,
        analyzer: Option<&Analyzer>,
    ) {
        let behind = graph.behind(reason);
        for &literal in behind.iter().filter(|&&literal| Some(literal) != implied) {
            self.settle(literal.var(), graph, analyzer);
        }
        let Antecedent::Inference(inference) = reason else { return self.cite(behind) };
        self.cite_by(key(behind.iter().copied().chain(implied)), |ledger| {
            // A reason leaves out what level 0 has struck, but a lemma must hold by itself.
            let (propagator, unnamed) = graph.propagators.left_unnamed(inference);
            let units: Vec<Name> =
                unnamed.iter().filter_map(|it| ledger.units[it.var().index()]).collect();
            let clause = [behind, &unnamed, implied.as_slice()].concat();
            ledger.enter(Ground::Rules(Some(propagator)), &clause, &units)
        });
    }

    #[inline]
    fn settle(&mut self, var: Var, graph: Graph<'_>, analyzer: Option<&Analyzer>) {
        if std::mem::replace(&mut self.settled_in[var.index()], self.derivation) == self.derivation
        {
            return;
        }
        let Some(covering) = analyzer.filter(|_| self.units[var.index()].is_none()) else {
            return self.chain.extend(self.units[var.index()]);
        };
        match covering.cover_of(var, graph) {
            cause if cause == var => {
                let origin = graph.trail.origin[var.index()];
                let event = graph.trail.events[usize::from(origin.position)];
                self.walk_reason(origin.reason, Some(event), graph, analyzer);
            }
            cause => {
                self.settle(cause, graph, analyzer);
                self.cite(&[cause.struck(), var.struck()]);
            }
        }
    }
}

fn append<T: Copy>(all: &mut Vec<T>, items: &[T]) -> Range<u32> {
    all.extend_from_slice(items);
    (all.len() - items.len()) as u32..all.len() as u32
}

fn part<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    &all[range.start as usize..range.end as usize]
}
