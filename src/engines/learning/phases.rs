//! Which value to try: the one that the cell had on the longest trail without a conflict.
//!
//! Biere and Fleury, "Chasing Target Phases" (2020). Steering back to near-solutions turns the
//! search into a local search around them, and is what finds large grids' solutions.

use super::literal::{Lit, Var};
use super::problem::{Group, Problem};
use super::trail::{Trail, Truth};

const REPHASINGS_PER_DRIFT: u64 = 4;

/// A value for each cell, if it has had one.
type Values = Vec<Option<Var>>;

#[derive(Clone)]
pub(super) struct Phases {
    /// The latest values.
    saved: Values,
    /// Those of the longest trail since the last rephasing.
    target: Values,
    target_length: usize,
    rephasings: u64,
}

impl Phases {
    pub fn new(problem: &Problem) -> Self {
        let none: Values = vec![None; problem.cell_count];
        Self { saved: none.clone(), target: none, target_length: 0, rephasings: 0 }
    }

    pub fn preferred(&self, cell: Group, trail: &Trail) -> Option<Var> {
        let choices = [&self.target, &self.saved].map(|values| values[usize::from(cell)]);
        choices.into_iter().flatten().find(|var| trail.truth(var.placed()) == Truth::Open)
    }

    /// Notes the events that backtracking to `level` is about to undo.
    pub fn save_above(&mut self, level: u16, problem: &Problem, trail: &Trail) {
        record(&mut self.saved, &trail.events[trail.up_to(level).1.len()..], problem);
    }

    /// Notes the levels below a conflict.
    pub fn note_conflict(&mut self, problem: &Problem, trail: &Trail) {
        let (length, events) = trail.up_to(trail.level() - 1);
        if length > self.target_length {
            record(&mut self.target, events, problem);
            self.target_length = length;
        }
    }

    /// Forgets how long the best trail was. Mostly the search then resumes from that trail's
    /// values; now and then from its latest ones, to leave a near-solution that leads nowhere.
    pub fn rephase(&mut self) {
        self.rephasings += 1;
        self.target_length = 0;
        if self.rephasings.is_multiple_of(REPHASINGS_PER_DRIFT) {
            self.target.clone_from(&self.saved);
        } else {
            self.saved.clone_from(&self.target);
        }
    }
}

fn record(values: &mut Values, events: &[Lit], problem: &Problem) {
    for event in events.iter().filter(|event| event.is_placement()) {
        values[problem.cell_of(event.var())] = Some(event.var());
    }
}
