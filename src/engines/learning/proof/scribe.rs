//! Writing one search's deductions into the ledger.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::super::analyze::Graph;
use super::super::clauses::Antecedent;
use super::super::literal::Lit;
use super::super::problem::Problem;
use super::ledger::{Ground, Ledger, NONE, key};
use super::link::{Link, Word};
use crate::grid::ClauseName as Name;

/// What a search calls a clause that has no entry of its own: one that states a rule, or any clause
/// if nothing is recorded.
pub(in super::super) const STATED: Name = NONE;

/// A ledger of this many bytes is full. That is some tens of thousands of conflicts.
const ROOM: usize = if cfg!(test) { 1 << 17 } else { 6 << 20 };

/// A clone writes into the same ledger.
#[derive(Clone)]
pub(in super::super) struct Scribe {
    ledger: Arc<Mutex<Ledger>>,
    /// The entries for the rules' clauses and the propagators' reasons, by the key of their literals.
    stated: FxHashMap<u64, Name>,
    facts_noted: usize,
    premises: u32,
    /// The entry of the empty clause.
    pub(super) contradiction: Option<Name>,
    links: Vec<Word>,
}

impl Scribe {
    pub fn new(problem: Arc<Problem>) -> Self {
        Self {
            ledger: Arc::new(Mutex::new(Ledger::new(problem))),
            stated: FxHashMap::default(),
            facts_noted: 0,
            premises: 0,
            contradiction: None,
            links: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        lock(&self.ledger).bytes() >= ROOM
    }

    /// Notes the next premise.
    pub fn premise(&mut self, clause: &[Lit]) -> Name {
        self.premises += 1;
        lock(&self.ledger).enter(Ground::Premise(self.premises - 1), clause, &[])
    }

    /// Notes what is new at level 0, where the trail must be, and has not been noted by another search.
    pub fn facts(&mut self, graph: Graph<'_>) {
        let (trail, ledger) = (graph.trail, self.ledger.clone());
        let mut ledger = lock(&ledger);
        for &literal in &trail.literals()[self.facts_noted..] {
            let cause = trail.cause[literal.var().index()];
            if ledger.units[literal.index()] != NONE {
                continue;
            }
            ledger.units[literal.index()] = if cause == literal.var() {
                let reason = trail.origin[cause.index()].reason;
                let name =
                    name_of(reason, Some(literal), graph, &mut self.stated, |ground, clause| {
                        ledger.enter(ground, clause, &[])
                    });
                ledger.enter(Ground::Conflict(name), &[literal], &[])
            } else {
                ledger.enter(Ground::Rival(cause), &[literal], &[])
            };
        }
        self.facts_noted = trail.literals().len();
    }

    /// Notes a clause that follows from the reasons of the events at these rising positions, and a
    /// conflict. An empty one must follow from the facts that have been noted.
    pub fn learnt(
        &mut self,
        clause: &[Lit],
        positions: &[u16],
        conflict: Antecedent,
        graph: Graph<'_>,
    ) -> Name {
        self.start(positions.iter().map(|&it| graph.trail.events[usize::from(it)]), graph);
        let conflict = self.name_of(conflict, None, graph);
        self.finish(clause, conflict)
    }

    /// Notes the premise that no other solution is the one on the trail, and the clause that follows
    /// from it: that not all of its decisions hold.
    pub fn solution(&mut self, premise: &[Lit], clause: &[Lit], graph: Graph<'_>) -> Name {
        let trail = graph.trail;
        let is_implied = |event: &Lit| trail.origin[event.var().index()].reason != Antecedent::None;
        let above_root = &trail.events[trail.up_to(0).1.len()..];
        self.start(above_root.iter().copied().filter(is_implied), graph);
        let premise = self.premise(premise);
        self.finish(clause, premise)
    }

    /// Takes the ledger away, and goes on in one that has only the `live` clauses. No other search may
    /// be writing to it.
    pub(super) fn turn_over(&mut self, live: &[Name]) -> Ledger {
        let mut ledger = lock(&self.ledger);
        self.stated.clear();
        let sequel = ledger.sequel(live);
        std::mem::replace(&mut ledger, sequel)
    }

    fn start(&mut self, events: impl Iterator<Item = Lit>, graph: Graph<'_>) {
        self.links.clear();
        for forced in events {
            let clause =
                self.name_of(graph.trail.origin[forced.var().index()].reason, Some(forced), graph);
            Link { clause, forced }.pack(graph.problem, &mut self.links);
        }
    }

    #[inline]
    fn name_of(&mut self, reason: Antecedent, implied: Option<Lit>, graph: Graph<'_>) -> Name {
        let enter = |ground: Ground, clause: &[Lit]| lock(&self.ledger).enter(ground, clause, &[]);
        name_of(reason, implied, graph, &mut self.stated, enter)
    }

    fn finish(&mut self, clause: &[Lit], conflict: Name) -> Name {
        let name = lock(&self.ledger).enter(Ground::Conflict(conflict), clause, &self.links);
        if clause.is_empty() {
            self.contradiction = Some(name);
        }
        name
    }
}

/// The name of the clause behind a reason. One that comes from a variant's rules is entered when it is
/// first met.
#[inline]
fn name_of(
    reason: Antecedent,
    implied: Option<Lit>,
    graph: Graph<'_>,
    stated: &mut FxHashMap<u64, Name>,
    enter: impl FnOnce(Ground, &[Lit]) -> Name,
) -> Name {
    let (ground, further) = match reason {
        Antecedent::Group(group) => return group.into(),
        Antecedent::Clause(clause) => match graph.clauses.name(clause) {
            STATED => (Ground::Rule, None),
            name => return name,
        },
        Antecedent::Inference(inference) => {
            (Ground::Inferred(graph.propagators.author_of(inference)), implied)
        }
        Antecedent::None => unreachable!("a decision follows from nothing"),
    };
    let behind = graph.behind(reason);
    *stated
        .entry(key(behind.iter().copied().chain(further)))
        .or_insert_with(|| enter(ground, &[behind, further.as_slice()].concat()))
}

fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}
