//! Conflict analysis to the first unique implication point.
//!
//! It walks over *events* alone: decisions and what clauses and groups imply, but not the strikes
//! that a placement makes among its rivals.
//!
//! A candidate that was struck by a placement is replaced by that placement, which halves the
//! clauses and makes them wake far less often. If an earlier rival of it is in the clause already,
//! it needs no literal at all.

use std::cmp::Reverse;

use super::clauses::{Antecedent, ClauseId, Clauses};
use super::decide::Activity;
use super::literal::{Lit, Var};
use super::problem::Problem;
use super::trail::{Trail, Truth};
use super::variant::Propagators;
use crate::budget::{Meter, Stopped};

/// What analysis reads.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub problem: &'a Problem,
    pub clauses: &'a Clauses,
    pub trail: &'a Trail,
    pub propagators: &'a Propagators,
}

impl<'a> Graph<'a> {
    /// The clause behind a reason. All its literals are false, but for the one that it implied,
    /// which may be left out.
    #[inline]
    pub fn behind(self, reason: Antecedent) -> &'a [Lit] {
        match reason {
            Antecedent::None => &[],
            Antecedent::Group(group) => self.problem.members(group),
            Antecedent::Clause(clause) => self.clauses.literals(clause),
            Antecedent::Inference(inference) => self.propagators.behind(inference),
        }
    }

    /// Reports the work that [`behind`](Self::behind) is about to do. A propagator works out a reason
    /// only when it is read, and one conflict can read thousands.
    #[inline]
    pub fn pay_for(self, reason: Antecedent, meter: &Meter<'_>) -> Result<(), Stopped> {
        match reason {
            Antecedent::Inference(inference) => {
                meter.spend(self.propagators.work_behind(inference))
            }
            _ => Ok(()),
        }
    }
}

/// What analysis has found out about a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    Unseen,
    /// In the clause, resolved away, implied by the clause, or true at level 0.
    Seen,
    /// Not implied by the clause.
    Poisoned,
}

const NEVER: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Analyzer {
    pub visits: Vec<Visit>,
    /// The variables whose visits are forgotten after each conflict.
    pub visited: Vec<Var>,
    /// By group: the position of its placement if that is seen.
    seen_at: Vec<u16>,
    /// Events of level 0 are never undone, so they stay seen. This many have been noted as seen.
    root_events: usize,
    /// The learnt clause: the literal that it asserts, then the rest by falling level.
    pub clause: Vec<Lit>,
    /// The learnt clauses that it was derived from.
    pub used: Vec<ClauseId>,
    /// The positions of the events whose reasons it was derived from, in no order.
    pub resolved: Vec<u16>,
    /// Room for the literals of one reason.
    uncovered: Vec<Var>,
}

impl Analyzer {
    pub fn new(problem: &Problem) -> Self {
        Self {
            visits: vec![Visit::Unseen; problem.var_count()],
            visited: Vec::new(),
            seen_at: vec![NEVER; problem.group_count()],
            root_events: 0,
            clause: Vec::new(),
            used: Vec::new(),
            resolved: Vec::new(),
            uncovered: vec![Var::default(); problem.var_count() + 1],
        }
    }

    /// Fills `clause` from a conflict above level 0, and returns its glue. Whatever the outcome,
    /// [`forget_visits`](Self::forget_visits) must be called next.
    pub fn analyze(
        &mut self,
        conflict: Antecedent,
        graph: Graph<'_>,
        activity: &mut Activity,
        meter: &Meter<'_>,
    ) -> Result<u16, Stopped> {
        let trail = graph.trail;
        activity.weigh_conflict(graph.problem, trail);
        self.note_root(graph);
        self.resolved.clear();
        self.clause.clear();
        self.clause.push(Lit::default());
        let (mut reason, mut position) = (conflict, trail.events.len());
        let mut unresolved: usize = 0;
        loop {
            graph.pay_for(reason, meter)?;
            unresolved += self.resolve(reason, position as u16, graph, activity);
            let is_seen = |event: &Lit| self.visits[event.var().index()] == Visit::Seen;
            position = trail.events[..position]
                .iter()
                .rposition(is_seen)
                .expect("a conflict involves its own level");
            unresolved -= 1;
            if unresolved == 0 {
                break;
            }
            self.resolved.push(position as u16);
            reason = trail.origin[trail.events[position].var().index()].reason;
        }
        self.clause[0] = !trail.events[position];
        self.minimize(graph, meter);

        let level = |literal: &Lit| trail.origin[literal.var().index()].level;
        self.clause[1..].sort_by_key(|literal| Reverse(level(literal)));
        Ok(self.clause.chunk_by(|first, second| level(first) == level(second)).count() as u16)
    }

    /// Takes in the reason of the event at `position`. Returns how many of this level are new.
    #[inline]
    fn resolve(
        &mut self,
        reason: Antecedent,
        position: u16,
        graph: Graph<'_>,
        activity: &mut Activity,
    ) -> usize {
        let Graph { problem, trail, .. } = graph;
        if let Antecedent::Clause(clause) = reason {
            self.used.push(clause);
        }
        let mut count: usize = 0;
        for literal in graph.behind(reason) {
            activity.nudge(problem, literal.var());
            self.uncovered[count] = literal.var();
            count += usize::from(!self.is_covered(literal.var(), position, graph));
        }
        let mut new_of_this_level: usize = 0;
        for nth in 0..count {
            let cause = trail.cause[self.uncovered[nth].index()];
            if self.visits[cause.index()] == Visit::Seen {
                continue;
            }
            let is_placed = trail.truth(cause.placed()) == Truth::True;
            self.note_seen(cause, is_placed, graph);
            self.visited.push(cause);
            activity.bump(problem, cause);
            if trail.origin[cause.index()].level == trail.level() {
                new_of_this_level += 1;
            } else {
                self.clause.push(if is_placed { cause.struck() } else { cause.placed() });
            }
        }
        new_of_this_level
    }

    /// Whether a variable needs no literal of its own in the clause: the event that set it is seen
    /// already, or so is a rival that was placed before the event at `position`.
    #[inline]
    pub fn is_covered(&self, var: Var, position: u16, graph: Graph<'_>) -> bool {
        (self.earliest_rival(var, graph) < position)
            | (self.visits[graph.trail.cause[var.index()].index()] == Visit::Seen)
    }

    /// The position of the first seen placement in a variable's groups.
    #[inline]
    fn earliest_rival(&self, var: Var, graph: Graph<'_>) -> u16 {
        let [a, b, c, d] =
            graph.problem.groups_of[var.index()].map(|group| self.seen_at[usize::from(group)]);
        a.min(b).min(c.min(d))
    }

    #[inline]
    fn note_seen(&mut self, var: Var, is_placed: bool, graph: Graph<'_>) {
        self.visits[var.index()] = Visit::Seen;
        if is_placed {
            self.set_seen_at(var, graph.trail.origin[var.index()].position, graph);
        }
    }

    #[inline]
    fn set_seen_at(&mut self, var: Var, position: u16, graph: Graph<'_>) {
        for group in graph.problem.groups_of[var.index()] {
            self.seen_at[usize::from(group)] = position;
        }
    }

    fn note_root(&mut self, graph: Graph<'_>) {
        let (_, events) = graph.trail.up_to(0);
        for event in &events[self.root_events..] {
            self.note_seen(event.var(), event.is_placement(), graph);
        }
        self.root_events = events.len();
    }

    /// This leaves level 0 seen: a placement there has struck its whole groups, so no variable that
    /// is cleared here is in one of them.
    pub fn forget_visits(&mut self, graph: Graph<'_>) {
        while let Some(var) = self.visited.pop() {
            self.visits[var.index()] = Visit::Unseen;
            self.set_seen_at(var, NEVER, graph);
        }
    }
}
