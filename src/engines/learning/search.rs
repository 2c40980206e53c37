//! The conflict-driven search loop.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::analyze::{Analyzer, Graph};
use super::claimant::Claimant;
use super::clauses::{Antecedent, Clauses, Halt};
use super::decide::Activity;
use super::ledger::Ledger;
use super::literal::{Lit, Var};
use super::phases::Phases;
use super::problem::Problem;
use super::propagate::propagate;
use super::reduce::reduce;
use super::schedule::{Chore, Pace, Schedule};
use super::trail::{Trail, Truth};
use super::variant::{Parts, Propagators};
use crate::budget::{Budget, Meter, Stopped};
use crate::deduce::Claims;
use crate::grid::{Candidate, Grid};

/// Conflicts between reports to the budget. Under the classic rules that is about a millisecond. A
/// variant's conflicts can take seconds, so there a `Meter` watches the clock as well.
const SPENDING_INTERVAL: u64 = 64;
/// One round of propagating and deciding reads a part of the model. It is counted as one unit of work
/// for so many of the model's bytes.
const BYTES_PER_ROUND_OF_WORK: usize = 64;
const WORK_PER_CLAUSE: usize = 100;
/// For this many conflicts, a search that wants some candidates places as many of them as it can.
const STEERING: u64 = 30;

pub(super) struct Cdcl<'a> {
    problem: Problem,
    trail: Trail,
    clauses: Clauses,
    propagators: Propagators,
    analyzer: Analyzer,
    activity: Activity,
    phases: Phases,
    schedule: Schedule,
    claimant: Option<Claimant<'a>>,
    /// What a variant's search has in place of a claimant.
    ledger: Option<Ledger>,
    /// Conflicts so far. Ruling out a solution that was found counts as a conflict, so that a long
    /// enumeration also restarts and looks at its budget. The count names each clause.
    conflicts: u64,
    conflicts_reported: u64,
    is_exhausted: bool,
    /// Solutions count only if they place one of these. The number is where steering ends.
    wanted: Option<(Vec<Var>, u64)>,
    /// Roughly the memory that a variant's model takes, or 0 under the classic rules.
    pub model_bytes: usize,
}

impl<'a> Cdcl<'a> {
    pub fn new(problem: Problem, seed: u64, pace: Pace, claims: Claims<'a>) -> Self {
        Self {
            propagators: Propagators::default(),
            trail: Trail::new(&problem),
            clauses: Clauses::new(problem.var_count()),
            analyzer: Analyzer::new(&problem),
            activity: Activity::new(
                &problem,
                pace.cell_decay,
                &mut ChaCha8Rng::seed_from_u64(seed),
            ),
            phases: Phases::new(&problem),
            schedule: Schedule::new(pace),
            claimant: claims.map(|claim| Claimant::new(&problem, claim)),
            ledger: None,
            problem,
            conflicts: 0,
            conflicts_reported: 0,
            is_exhausted: false,
            wanted: None,
            model_bytes: 0,
        }
    }

    pub fn of_variant(
        Parts { problem, clauses, propagators, bytes }: Parts,
        seed: u64,
        pace: Pace,
        ledger: Option<Ledger>,
        meter: &Meter<'_>,
    ) -> Result<Self, Stopped> {
        let mut search = Self {
            propagators,
            ledger,
            model_bytes: bytes,
            ..Self::new(problem, seed, pace, None)
        };
        for clause in clauses.iter() {
            meter.spend(WORK_PER_CLAUSE)?;
            match (clause.len(), clause.first().map(|&first| search.trail.truth(first))) {
                (0, _) | (1, Some(Truth::False)) => {
                    let conflict = search.clauses.add_unwatched(0, clause, 0);
                    search.report_root(Some(Antecedent::Clause(conflict)));
                    search.is_exhausted = true;
                    break;
                }
                (1, Some(Truth::Open)) => {
                    search.trail.assign(&search.problem, clause[0], Antecedent::None)
                }
                (1, _) => {}
                _ => drop(search.clauses.add(0, clause, 0)),
            }
        }
        Ok(search)
    }

    /// From now on, looks only for solutions that have one of these candidates. What was learnt stays.
    /// A later call must not want a candidate that an earlier one left out.
    pub fn want(&mut self, candidates: impl Iterator<Item = Candidate>) {
        let vars = candidates.filter_map(|candidate| self.problem.var_of(candidate)).collect();
        self.wanted = Some((vars, self.conflicts + STEERING));
        self.backtrack(0);
    }

    /// The ledger, and the learnt clauses that are still in use.
    pub fn record(&mut self) -> Option<(&mut Ledger, impl Iterator<Item = &[Lit]>)> {
        Some((self.ledger.as_mut()?, self.clauses.learnt()))
    }

    pub fn next_solution(&mut self, budget: Budget<'_>) -> Result<Option<Grid>, Stopped> {
        let meter = Meter::new(budget);
        while !self.is_exhausted {
            if self.conflicts >= self.conflicts_reported + SPENDING_INTERVAL {
                self.conflicts_reported = self.conflicts;
                budget.spend(SPENDING_INTERVAL, self.conflicts)?;
            }
            meter.spend(self.model_bytes / BYTES_PER_ROUND_OF_WORK)?;
            match self.propagate(&meter) {
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Conflict(conflict)) => self.learn_from(conflict, &meter)?,
                Ok(()) if self.trail.is_complete() => return Ok(Some(self.take_solution())),
                Ok(()) => match self.schedule.due(self.conflicts) {
                    Some(chore) => self.perform(chore),
                    None => self.decide(),
                },
            }
        }
        Ok(None)
    }

    fn propagate(&mut self, meter: &Meter<'_>) -> Result<(), Halt> {
        let Self { problem, clauses, propagators, trail, .. } = self;
        let outcome = propagate(problem, clauses, propagators, trail, meter);
        if self.trail.level() == 0 {
            self.report_root(if let Err(Halt::Conflict(conflict)) = outcome {
                Some(conflict)
            } else {
                None
            });
        }
        outcome
    }

    /// Tells the claimant or the ledger what is new at level 0, and the conflict there, if any.
    fn report_root(&mut self, conflict: Option<Antecedent>) {
        let Self { problem, clauses, trail, propagators, .. } = self;
        let graph = Graph { problem, clauses, trail, propagators };
        if let Some(claimant) = &mut self.claimant {
            claimant.facts(graph);
            conflict.into_iter().for_each(|conflict| claimant.contradiction(conflict, graph));
        }
        if let Some(ledger) = &mut self.ledger {
            ledger.facts(graph);
            conflict.into_iter().for_each(|conflict| ledger.contradiction(conflict, graph));
        }
    }

    fn decide(&mut self) {
        let Some(var) = self.next_decision() else { return self.is_exhausted = true };
        self.propagators.open_level();
        self.trail.decide(&self.problem, var.placed());
    }

    /// `None` if no wanted candidate is left.
    fn next_decision(&self) -> Option<Var> {
        let Self { problem, trail, activity, .. } = self;
        if let Some((wanted, steering_ends)) = &self.wanted {
            // The first decision places a wanted candidate, so every solution below it has one.
            let is_placed = |var: &Var| trail.truth(var.placed()) == Truth::True;
            let is_first = trail.level() == 0 && !wanted.iter().any(is_placed);
            let is_due = is_first || self.conflicts < *steering_ends;
            let best = is_due.then(|| activity.best_among(wanted, problem, trail)).flatten();
            if is_first || best.is_some() {
                return best;
            }
        }
        Some(if self.schedule.decides_by_cell() {
            let cell = activity.best_cell(trail);
            let preferred = self.phases.preferred(cell, trail);
            preferred.unwrap_or_else(|| activity.best_value(cell, problem, trail))
        } else {
            activity.best_var(problem, trail)
        })
    }

    fn learn_from(&mut self, conflict: Antecedent, meter: &Meter<'_>) -> Result<(), Stopped> {
        if self.trail.level() == 0 {
            self.assert(&[], 0);
            return Ok(());
        }
        self.phases.note_conflict(&self.problem, &self.trail);
        let Self { problem, clauses, trail, propagators, .. } = self;
        let graph = Graph { problem, clauses, trail, propagators };
        let glue = self.analyzer.analyze(conflict, graph, &mut self.activity, meter);
        if let (Ok(_), Some(claimant)) = (glue, &mut self.claimant) {
            claimant.learnt(self.conflicts, conflict, &self.analyzer, graph);
        }
        if let (Ok(_), Some(ledger)) = (glue, &mut self.ledger) {
            ledger.learnt(conflict, &self.analyzer, graph);
        }
        self.analyzer.forget_visits(graph);
        self.analyzer.used.drain(..).for_each(|clause| self.clauses.note_use(clause));
        let Ok(glue) = glue else {
            // A restart undoes the conflict, so that the search can be resumed with nothing learnt.
            self.backtrack(0);
            return Err(Stopped);
        };
        self.activity.decay();
        let clause = std::mem::take(&mut self.analyzer.clause);
        self.assert(&clause, glue);
        self.analyzer.clause = clause;
        Ok(())
    }

    /// Reads the solution off the trail, and rules it out by the decisions that led to it.
    fn take_solution(&mut self) -> Grid {
        let solution = self.problem.grid_with(self.trail.placements());
        let otherwise: Vec<Lit> = self.trail.decisions().rev().map(|decision| !decision).collect();
        if let Some(claimant) = &mut self.claimant {
            let Self { problem, clauses, trail, propagators, .. } = self;
            let graph = Graph { problem, clauses, trail, propagators };
            claimant.solution(self.conflicts, &solution, (&otherwise, 0), graph);
        }
        self.assert(&otherwise, 0);
        solution
    }

    /// Learns a clause that is false now, and backtracks until it implies its first literal. The
    /// literals must be sorted by falling level.
    fn assert(&mut self, clause: &[Lit], glue: u16) {
        let name = self.conflicts;
        self.conflicts += 1;
        let Some((&first, rest)) = clause.split_first() else { return self.is_exhausted = true };
        self.backtrack(rest.first().map_or(0, |second| self.trail.level_of(second.var())));
        let reason = if rest.is_empty() {
            Antecedent::None
        } else {
            Antecedent::Clause(self.clauses.add(name, clause, glue))
        };
        self.trail.assign(&self.problem, first, reason);
    }

    fn perform(&mut self, chore: Chore) {
        self.backtrack(0);
        match chore {
            Chore::Restart => {}
            Chore::Rephase => self.phases.rephase(),
            Chore::Reduce => reduce(&mut self.clauses, &self.trail, |name, clause| {
                if let Some(claimant) = &mut self.claimant {
                    claimant.forget(name, clause, &self.problem);
                }
            }),
        }
    }

    fn backtrack(&mut self, level: u16) {
        self.phases.save_above(level, &self.problem, &self.trail);
        self.trail.backtrack(level);
        self.propagators.backtrack(level);
    }
}
