//! Running the propagators on the trail, and keeping what is needed to explain their strikes.
//!
//! Most strikes never take part in a conflict, so a reason is worked out when it is first read
//! (Ohrimenko, Stuckey and Codish, "Propagation via Lazy Clause Generation", 2009).

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::Arc;

use super::super::clauses::{Antecedent, Halt};
use super::super::literal::Lit;
use super::super::problem::Problem;
use super::super::trail::{Trail, Truth};
use super::constraints::{Constraints, PerCell, Reason, variable};
use crate::budget::Meter;
use crate::grid::{Candidate, ValueSet};

/// A strike, or a conflict.
#[derive(Clone)]
struct Inference {
    propagator: u32,
    /// Where the values that its cells then had start, in `seen`.
    seen_from: u32,
    /// The cell's place among the propagator's, and the value. `None` for a conflict.
    struck: Option<(u16, u8)>,
    reason: OnceCell<Reason>,
}

/// Where a decision level starts.
#[derive(Clone)]
struct Level {
    literals: usize,
    inferences: usize,
    seen: usize,
}

#[derive(Clone, Default)]
pub(in super::super) struct Propagators {
    pub constraints: Arc<Constraints>,
    /// By cell: its values, as of the first `literals` of the trail.
    values: Vec<ValueSet>,
    literals: usize,
    /// `values` at the start of each level.
    snapshots: Vec<ValueSet>,
    levels: Vec<Level>,
    due: VecDeque<u32>,
    is_due: Vec<bool>,
    inferences: Vec<Inference>,
    seen: Vec<ValueSet>,
    kept: Vec<ValueSet>,
}

impl Propagators {
    pub(super) fn new(constraints: Constraints) -> Self {
        Self {
            values: constraints.variables.iter().map(|&(_, values)| values).collect(),
            due: (0..constraints.all.len() as u32).collect(),
            is_due: vec![true; constraints.all.len()],
            constraints: Arc::new(constraints),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.constraints.all.is_empty()
    }

    /// Runs propagators until one strikes something, and says whether one did.
    pub fn strike(
        &mut self,
        problem: &Problem,
        trail: &mut Trail,
        meter: &Meter<'_>,
    ) -> Result<bool, Halt> {
        self.catch_up(problem, trail);
        while let Some(&index) = self.due.front() {
            meter.spend(self.constraints.works[index as usize])?;
            self.due.pop_front();
            if self.run(index, problem, trail)? {
                // A propagator that would find nothing new stays flagged as due while its own strikes
                // are read, so that they do not queue it again.
                let runs_again = self.constraints.runs_again[index as usize];
                self.is_due[index as usize] = !runs_again;
                self.catch_up(problem, trail);
                self.is_due[index as usize] &= runs_again;
                return Ok(true);
            }
            self.is_due[index as usize] = false;
        }
        Ok(false)
    }

    fn catch_up(&mut self, problem: &Problem, trail: &Trail) {
        let mut last_cell = usize::MAX;
        for literal in trail.literals()[self.literals..].iter().filter(|it| !it.is_placement()) {
            let Some(Candidate { cell, value }) = problem.candidate_of(literal.var()) else {
                continue;
            };
            self.values[cell] = self.values[cell] - ValueSet::only(value);
            if std::mem::replace(&mut last_cell, cell) != cell {
                for &reader in &self.constraints.readers[cell] {
                    if !std::mem::replace(&mut self.is_due[reader as usize], true) {
                        self.due.push_back(reader);
                    }
                }
            }
        }
        self.literals = trail.literals().len();
    }

    fn run(
        &mut self,
        index: u32,
        problem: &Problem,
        trail: &mut Trail,
    ) -> Result<bool, Antecedent> {
        let (propagator, seen_from) = (&self.constraints.all[index as usize], self.seen.len());
        let cells = propagator.cells();
        self.seen.extend(cells.iter().map(|&cell| self.values[cell]));
        let values = &self.seen[seen_from..];
        self.kept.resize(cells.len(), ValueSet::EMPTY);
        propagator.narrow(values, &mut self.kept);
        if self.kept.iter().eq(values) {
            self.seen.truncate(seen_from);
            return Ok(false);
        }
        let mut infer = |struck: Option<(u16, u8)>| {
            let (seen_from, reason) = (seen_from as u32, OnceCell::new());
            self.inferences.push(Inference { propagator: index, seen_from, struck, reason });
            Antecedent::Inference(self.inferences.len() as u32 - 1)
        };
        if self.kept[0].is_empty() {
            self.is_due[index as usize] = false;
            return Err(infer(None));
        }
        for (nth, ((&cell, &values), &kept)) in cells.iter().zip(values).zip(&self.kept).enumerate()
        {
            for value in (values - kept).iter() {
                let literal = variable(self.constraints.variables[cell], value).struck();
                if trail.truth(literal) == Truth::Open {
                    trail.assign(problem, literal, infer(Some((nth as u16, value))));
                }
            }
        }
        Ok(true)
    }

    /// The most work that [`behind`](Self::behind) does for an inference.
    pub fn work_behind(&self, inference: u32) -> usize {
        self.constraints.works[self.inferences[inference as usize].propagator as usize]
    }

    /// The index of the propagator that made an inference.
    pub fn author_of(&self, inference: u32) -> u32 {
        self.inferences[inference as usize].propagator
    }

    /// The candidates whose being struck above level 0 led to an inference, as placements.
    pub fn behind(&self, inference: u32) -> &[Lit] {
        let inference = &self.inferences[inference as usize];
        inference.reason.get_or_init(|| {
            let propagator = &self.constraints.all[inference.propagator as usize];
            let cells = propagator.cells();
            let mut values =
                PerCell::from_slice(&self.seen[inference.seen_from as usize..][..cells.len()]);
            let at_root = if self.levels.is_empty() { &self.values } else { &self.snapshots };
            let mut struck: PerCell =
                cells.iter().zip(&values).map(|(&cell, &left)| at_root[cell] - left).collect();
            if let Some((nth, value)) = inference.struck {
                (values[usize::from(nth)], struck[usize::from(nth)]) =
                    (ValueSet::only(value), ValueSet::EMPTY);
            }
            propagator.blame(&values, &mut struck);
            self.constraints.placements(cells, struck)
        })
    }

    /// To be called before each decision, when no propagator is due.
    pub fn open_level(&mut self) {
        let (literals, inferences, seen) = (self.literals, self.inferences.len(), self.seen.len());
        self.levels.push(Level { literals, inferences, seen });
        self.snapshots.extend_from_slice(&self.values);
    }

    pub fn backtrack(&mut self, level: u16) {
        let Some(Level { literals, inferences, seen }) =
            self.levels.drain(self.levels.len().min(level.into())..).next()
        else {
            return;
        };
        let (start, cells) = (usize::from(level) * self.values.len(), self.values.len());
        self.values.copy_from_slice(&self.snapshots[start..start + cells]);
        self.snapshots.truncate(start);
        self.literals = literals;
        self.inferences.truncate(inferences);
        self.seen.truncate(seen);
        self.due.drain(..).for_each(|index| self.is_due[index as usize] = false);
    }
}
