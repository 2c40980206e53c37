//! The conflict-driven search loop.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::analyze::{Analyzer, Graph};
use super::clauses::{Antecedent, Clauses, Halt};
use super::decide::Activity;
use super::exchange::{LONGEST_SHARED, Seat, Shared};
use super::literal::{Lit, Var};
use super::phases::Phases;
use super::problem::Problem;
use super::proof::{Record, STATED, Scribe};
use super::propagate::propagate;
use super::reduce::reduce;
use super::schedule::{Chore, Pace, Schedule};
use super::trail::{Trail, Truth};
use super::variant::{Parts, Propagators};
use crate::budget::{Budget, Meter, Stopped};
use crate::grid::argument::{Premise, other_than};
use crate::grid::{Candidate, ClauseName, Grid};

/// Conflicts between reports to the budget. Under the classic rules that is about a millisecond. A
/// variant's conflicts can take seconds, so there a `Meter` watches the clock as well.
const SPENDING_INTERVAL: u64 = if cfg!(test) { 8 } else { 64 };
/// One round of propagating and deciding reads a part of the model. It is counted as one unit of work
/// for so many of the model's bytes.
const BYTES_PER_ROUND_OF_WORK: usize = 64;
const WORK_PER_CLAUSE: usize = 100;
/// For this many conflicts, a search that wants some candidates places as many of them as it can.
const STEERING: u64 = 30;

/// A clone goes on from the same point, and writes into the same ledger.
#[derive(Clone)]
pub(super) struct Cdcl {
    pub problem: Arc<Problem>,
    trail: Trail,
    clauses: Clauses,
    propagators: Propagators,
    analyzer: Analyzer,
    activity: Activity,
    phases: Phases,
    schedule: Schedule,
    pub scribe: Option<Scribe>,
    /// Conflicts so far. Ruling out a solution that was found counts as a conflict, so that a long
    /// enumeration also restarts and looks at its budget.
    pub conflicts: u64,
    conflicts_reported: u64,
    is_exhausted: bool,
    /// Solutions count only if they place one of these. The number is where steering ends.
    wanted: Option<(Vec<Var>, u64)>,
    /// Roughly the memory that a variant's model takes, or 0 under the classic rules.
    pub model_bytes: usize,
}

impl Cdcl {
    pub fn new(problem: Problem, seed: u64, pace: Pace, is_recorded: bool) -> Self {
        let problem = Arc::new(problem);
        Self {
            propagators: Propagators::default(),
            trail: Trail::new(&problem),
            clauses: Clauses::new(problem.var_count()),
            analyzer: Analyzer::new(&problem),
            activity: Activity::new(&problem, &mut ChaCha8Rng::seed_from_u64(seed)),
            phases: Phases::new(&problem),
            schedule: Schedule::new(pace),
            scribe: is_recorded.then(|| Scribe::new(problem.clone())),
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
        (seed, pace): (u64, Pace),
        is_recorded: bool,
        meter: &Meter<'_>,
    ) -> Result<Self, Stopped> {
        let mut search =
            Self { propagators, model_bytes: bytes, ..Self::new(problem, seed, pace, is_recorded) };
        for clause in clauses.iter() {
            meter.spend(WORK_PER_CLAUSE)?;
            match clause.len() {
                0 | 1 => search.add_at_root(STATED, clause, 0),
                _ => drop(search.clauses.add(STATED, clause, 0)),
            }
        }
        Ok(search)
    }

    /// Before the search starts: looks only for solutions that meet the premises.
    pub fn assume(&mut self, premises: &[Premise]) {
        for premise in premises {
            let clause = self.problem.clause_of(premise);
            // One that is settled to hold keeps its number, and is never cited.
            let name = self
                .scribe
                .as_mut()
                .map(|scribe| scribe.premise(clause.as_deref().unwrap_or_default()));
            if let Some(clause) = clause {
                self.add_at_root(name.unwrap_or(STATED), &clause, 0);
            }
        }
    }

    /// The `nth` search, from 1, to help this one. It knows all that this has learnt, and starts
    /// somewhere else.
    pub fn helper(&self, nth: u64) -> Self {
        let mut helper = self.clone();
        helper.backtrack(0);
        helper.activity = Activity::new(&self.problem, &mut ChaCha8Rng::seed_from_u64(nth));
        helper.phases = Phases::new(&self.problem);
        helper.schedule.pace = self.schedule.pace.of_helper(nth);
        helper
    }

    /// Gives its place to a helper that has come further, and which goes on at this one's pace.
    pub fn yield_to(&mut self, mut helper: Self) {
        helper.schedule.pace = self.schedule.pace;
        *self = helper;
    }

    /// From now on, looks only for solutions that have one of these candidates. What was learnt stays.
    /// A later call must not want a candidate that an earlier one left out.
    pub fn want(&mut self, candidates: impl Iterator<Item = Candidate>) {
        let vars = candidates.filter_map(|candidate| self.problem.var_of(candidate)).collect();
        self.wanted = Some((vars, self.conflicts + STEERING));
        self.backtrack(0);
    }

    /// What has been recorded since the last call, if anything is.
    pub fn take_record(&mut self, meter: &Meter<'_>) -> Option<Record> {
        let live = self.clauses.names().iter().copied().filter(|&name| name != STATED).collect();
        Record::take(self.scribe.as_mut()?, live, self.propagators.constraints.clone(), meter).ok()
    }

    /// It also stops when its ledger is full. With a `seat`, it exchanges clauses with other searches.
    pub fn next_solution(
        &mut self,
        budget: Budget<'_>,
        seat: Option<&Seat>,
    ) -> Result<Option<Grid>, Stopped> {
        let meter = Meter::new(budget);
        self.schedule.is_in_a_team = seat.is_some();
        while !self.is_exhausted {
            if self.conflicts >= self.conflicts_reported + SPENDING_INTERVAL {
                self.conflicts_reported = self.conflicts;
                budget.spend(SPENDING_INTERVAL, self.conflicts)?;
                if self.scribe.as_ref().is_some_and(Scribe::is_full) {
                    return Err(Stopped);
                }
            }
            meter.spend(self.model_bytes / BYTES_PER_ROUND_OF_WORK)?;
            match self.propagate(&meter) {
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Conflict(conflict)) => self.learn_from(conflict, seat, &meter)?,
                Ok(()) if self.trail.is_complete() => return Ok(Some(self.take_solution())),
                Ok(()) => match self.schedule.due(self.conflicts) {
                    Some(chore) => self.perform(chore, seat),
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
            self.write(|scribe, graph| scribe.facts(graph));
        }
        outcome
    }

    /// Has the scribe make a note, if there is one.
    fn write<T>(&mut self, note: impl FnOnce(&mut Scribe, Graph<'_>) -> T) -> Option<T> {
        let Self { problem, clauses, trail, propagators, scribe, .. } = self;
        Some(note(scribe.as_mut()?, Graph { problem, clauses, trail, propagators }))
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

    fn learn_from(
        &mut self,
        conflict: Antecedent,
        seat: Option<&Seat>,
        meter: &Meter<'_>,
    ) -> Result<(), Stopped> {
        if self.trail.level() == 0 {
            self.end_at(conflict);
            return Ok(());
        }
        self.phases.note_conflict(&self.problem, &self.trail);
        self.schedule.note_conflict(self.trail.level());
        let Self { problem, clauses, trail, propagators, analyzer, .. } = self;
        let graph = Graph { problem, clauses, trail, propagators };
        let glue = analyzer.analyze(conflict, graph, &mut self.activity, meter);
        analyzer.forget_visits(graph);
        let name = self.scribe.as_mut().filter(|_| glue.is_ok()).map_or(STATED, |scribe| {
            analyzer.resolved.sort_unstable();
            scribe.learnt(&analyzer.clause, &analyzer.resolved, conflict, graph)
        });
        analyzer.used.drain(..).for_each(|clause| clauses.note_use(clause));
        let Ok(glue) = glue else {
            // A restart undoes the conflict, so that the search can be resumed with nothing learnt.
            self.backtrack(0);
            return Err(Stopped);
        };
        self.activity.decay(self.schedule.pace().cell_decay);
        let clause = std::mem::take(&mut self.analyzer.clause);
        if let Some(seat) = seat.filter(|_| clause.len() <= LONGEST_SHARED) {
            seat.post(Shared { name, glue, literals: clause[..].into() });
        }
        self.assert(name, &clause, glue);
        self.analyzer.clause = clause;
        Ok(())
    }

    /// Ends the search with a conflict at level 0.
    fn end_at(&mut self, conflict: Antecedent) {
        self.write(|scribe, graph| {
            scribe.facts(graph);
            scribe.learnt(&[], &[], conflict, graph)
        });
        self.is_exhausted = true;
    }

    /// Reads the solution off the trail, and rules it out by the decisions that led to it.
    fn take_solution(&mut self) -> Grid {
        let solution = self.problem.grid_with(self.trail.placements());
        let otherwise: Vec<Lit> = self.trail.decisions().rev().map(|decision| !decision).collect();
        let name = self.write(|scribe, graph| {
            let premise = graph.problem.clause_of(&other_than(&solution));
            scribe.solution(&premise.unwrap_or_default(), &otherwise, graph)
        });
        self.assert(name.unwrap_or(STATED), &otherwise, 0);
        solution
    }

    /// Learns a clause that is false now, and backtracks until it implies its first literal. The
    /// literals must be sorted by falling level.
    fn assert(&mut self, name: ClauseName, clause: &[Lit], glue: u16) {
        self.conflicts += 1;
        let Some((&first, rest)) = clause.split_first() else { return self.is_exhausted = true };
        self.backtrack(rest.first().map_or(0, |second| self.trail.level_of(second.var())));
        let reason = match rest {
            [] => self.clauses.add_unwatched(name, clause, glue),
            _ => self.clauses.add(name, clause, glue),
        };
        self.trail.assign(&self.problem, first, Antecedent::Clause(reason));
    }

    /// Adds a clause that comes from outside the search. The trail must be at level 0.
    pub fn add_at_root(&mut self, name: ClauseName, clause: &[Lit], glue: u16) {
        let truth = |literal: &Lit| self.trail.truth(*literal);
        if self.is_exhausted || clause.iter().any(|literal| truth(literal) == Truth::True) {
            return;
        }
        let open = clause.iter().filter(|literal| truth(literal) == Truth::Open).count();
        let mut clause = clause.to_vec();
        clause.sort_by_key(|literal| truth(literal) == Truth::False);
        if open >= 2 {
            self.clauses.add(name, &clause, glue);
            return;
        }
        let reason = Antecedent::Clause(self.clauses.add_unwatched(name, &clause, glue));
        match open {
            0 => self.end_at(reason),
            _ => self.trail.assign(&self.problem, clause[0], reason),
        }
    }

    fn perform(&mut self, chore: Chore, seat: Option<&Seat>) {
        self.backtrack(0);
        match chore {
            Chore::Restart => {}
            Chore::Rephase => self.phases.rephase(),
            Chore::Reduce => reduce(&mut self.clauses, &self.trail),
        }
        for Shared { name, glue, literals } in seat.map(Seat::collect).unwrap_or_default() {
            self.add_at_root(name, &literals, glue);
        }
    }

    #[cfg(test)]
    pub fn share_unproved(&mut self, facts: &[crate::grid::Fact], seat: &Seat) {
        let clause = self.problem.clause_of(facts).unwrap();
        let name =
            self.write(|scribe, graph| scribe.learnt(&clause, &[], Antecedent::Group(0), graph));
        seat.post(Shared { name: name.unwrap(), glue: 1, literals: clause.into() });
    }

    fn backtrack(&mut self, level: u16) {
        self.phases.save_above(level, &self.problem, &self.trail);
        self.trail.backtrack(level);
        self.propagators.backtrack(level);
    }
}
