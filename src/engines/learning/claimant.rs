//! Putting the dead ends of a proof by cases as claims, each with the hints that make it cheap to check.
//!
//! The hints for a clause come from walking back from the conflict until every path ends in one of
//! the clause's *premises*, and are listed so that each needs only those before it.

use super::analyze::Graph;
use super::clauses::Antecedent;
use super::literal::{Lit, Var};
use super::problem::Problem;
use crate::grid::{Claim, ClauseName, Fact, Grid, Hint, Listener};

pub(super) struct Claimant<'a> {
    claim: Listener<'a>,
    /// Numbers the clauses. What is noted for one clause carries its number, so nothing needs clearing
    /// before the next.
    walk: u64,
    /// By variable: the last walk in which the hints so far settle it.
    settled_until: Vec<u64>,
    /// The clause in hand: its premises, negated.
    clause: Vec<Lit>,
    facts: Vec<Fact>,
    hints: Vec<Hint>,
}

/// Where a walk back ends.
struct Cut<'a> {
    graph: Graph<'a>,
    /// Events below this level are premises, as decisions are.
    level: u16,
}

impl<'a> Claimant<'a> {
    pub fn new(problem: &Problem, claim: Listener<'a>) -> Self {
        Self {
            claim,
            walk: 0,
            settled_until: vec![0; problem.var_count()],
            clause: Vec::with_capacity(problem.cell_count),
            facts: Vec::with_capacity(problem.cell_count),
            hints: Vec::with_capacity(problem.var_count()),
        }
    }

    /// Claims and returns the clause that blames a conflict on decisions and on lower levels.
    pub fn conflict(&mut self, name: ClauseName, conflict: Antecedent, graph: Graph<'_>) -> &[Lit] {
        self.start(&[]);
        self.walk_reason(conflict, None, &Cut { graph, level: graph.trail.level() });
        self.finish(name, graph.problem)
    }

    /// Claims and returns the clause that blames a solution on decisions and on lower levels.
    pub fn solution(&mut self, name: ClauseName, solution: &Grid, graph: Graph<'_>) -> &[Lit] {
        (self.claim)(Claim::Solution(solution));
        self.start(&[]);
        let cut = Cut { graph, level: graph.trail.level() };
        graph.trail.placements().for_each(|placed| self.walk_event(placed, &cut));
        self.hints.push(Hint::Solution);
        self.finish(name, graph.problem)
    }

    /// Claims the clause that two rivals are not both placed.
    pub fn clash(&mut self, name: ClauseName, [first, second]: [Var; 2], problem: &Problem) {
        self.start(&[first.struck(), second.struck()]);
        self.hints.push(rivals(first, second, problem));
        self.finish(name, problem);
    }

    fn start(&mut self, clause: &[Lit]) {
        self.walk += 1;
        self.hints.clear();
        self.clause.clear();
        self.clause.extend_from_slice(clause);
        clause.iter().for_each(|literal| self.settled_until[literal.var().index()] = self.walk);
    }

    fn finish(&mut self, name: ClauseName, problem: &Problem) -> &[Lit] {
        self.facts.clear();
        self.facts.extend(self.clause.iter().map(|&literal| problem.fact(literal)));
        (self.claim)(Claim::Clause { name, facts: &self.facts, hints: &self.hints });
        &self.clause
    }

    /// Hints how each literal of a reason, but for the one that it implies, comes to be false.
    fn walk_reason(&mut self, reason: Antecedent, implied: Option<Var>, cut: &Cut<'_>) {
        let problem = cut.graph.problem;
        for var in cut.graph.behind(reason).iter().map(|literal| literal.var()) {
            if self.is_settled(var) || Some(var) == implied {
                continue;
            }
            let cause = cut.graph.trail.cause[var.index()];
            self.walk_event(cause, cut);
            if cause != var {
                self.hints.push(rivals(cause, var, problem));
                self.settled_until[var.index()] = self.walk;
            }
        }
        self.hints.push(hint_for(reason, cut.graph));
    }

    #[inline]
    fn walk_event(&mut self, var: Var, cut: &Cut<'_>) {
        if self.is_settled(var) {
            return;
        }
        let origin = cut.graph.trail.origin[var.index()];
        if origin.reason == Antecedent::None || origin.level < cut.level {
            self.clause.push(!cut.graph.trail.events[usize::from(origin.position)]);
        } else {
            self.walk_reason(origin.reason, Some(var), cut);
        }
        self.settled_until[var.index()] = self.walk;
    }

    #[inline]
    fn is_settled(&self, var: Var) -> bool {
        self.settled_until[var.index()] >= self.walk
    }
}

#[inline]
fn rivals(placed: Var, struck: Var, problem: &Problem) -> Hint {
    Hint::Rivals(problem.candidate(placed), problem.candidate(struck))
}

fn hint_for(reason: Antecedent, graph: Graph<'_>) -> Hint {
    match reason {
        Antecedent::Group(group) => Hint::Needed(graph.problem.constraint(group)),
        Antecedent::Clause(clause) => Hint::Clause(graph.clauses.name(clause)),
        Antecedent::None => unreachable!("a decision needs no hint"),
        Antecedent::Inference(_) => unreachable!("a search under further rules makes no claims"),
    }
}
