//! Dropping the literals that the rest of a learnt clause implies.
//!
//! Sörensson and Biere, "Minimizing Learned Clauses" (2009).

use super::analyze::{Analyzer, Graph, Visit};
use super::clauses::Antecedent;
use super::literal::Var;
use crate::budget::Meter;

const MAX_DEPTH: usize = 30;

/// The levels of a clause, modulo 64. An event of any other level cannot be implied by it.
#[derive(Clone, Copy)]
struct Levels(u64);

impl Levels {
    fn of(level: u16) -> u64 {
        1 << (level % 64)
    }
}

impl Analyzer {
    /// Once the meter runs out, literals that need a propagator's reason are simply kept.
    pub fn minimize(&mut self, graph: Graph<'_>, meter: &Meter<'_>) {
        let mut clause = std::mem::take(&mut self.clause);
        let level_of = |var: Var| graph.trail.origin[var.index()].level;
        let levels = Levels(
            clause[1..]
                .iter()
                .fold(0, |levels, literal| levels | Levels::of(level_of(literal.var()))),
        );
        let asserted = clause[0];
        clause.retain(|&literal| {
            literal == asserted || !self.is_implied(literal.var(), levels, 0, graph, meter)
        });
        self.clause = clause;
    }

    fn is_implied(
        &mut self,
        var: Var,
        levels: Levels,
        depth: usize,
        graph: Graph<'_>,
        meter: &Meter<'_>,
    ) -> bool {
        let origin = graph.trail.origin[var.index()];
        if origin.reason == Antecedent::None
            || levels.0 & Levels::of(origin.level) == 0
            || depth > MAX_DEPTH
            || graph.pay_for(origin.reason, meter).is_err()
        {
            return false;
        }
        let is_implied = graph.behind(origin.reason).iter().all(|literal| {
            if literal.var() == var || self.is_covered(literal.var(), origin.position, graph) {
                return true;
            }
            let cause = graph.trail.cause[literal.var().index()];
            if self.visits[cause.index()] == Visit::Unseen {
                let is_implied = self.is_implied(cause, levels, depth + 1, graph, meter);
                self.visits[cause.index()] = if is_implied { Visit::Seen } else { Visit::Poisoned };
                self.visited.push(cause);
            }
            self.visits[cause.index()] == Visit::Seen
        });
        if is_implied {
            self.resolved.push(origin.position);
        }
        is_implied
    }
}
