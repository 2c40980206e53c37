//! Running the propagators on the trail, and keeping what is needed to explain their strikes.
//!
//! Most strikes never take part in a conflict, so a reason is worked out when it is first read
//! (Ohrimenko, Stuckey and Codish, "Propagation via Lazy Clause Generation", 2009).

use std::cell::OnceCell;
use std::collections::VecDeque;

use smallvec::SmallVec;

use super::super::clauses::{Antecedent, Halt};
use super::super::literal::{Lit, Var};
use super::super::problem::Problem;
use super::super::trail::{Trail, Truth};
use super::propagator::Propagator;
use crate::budget::Meter;
use crate::grid::{Candidate, ValueSet};

type PerCell = SmallVec<[ValueSet; 16]>;
type Reason = SmallVec<[Lit; 20]>;

/// A strike, or a conflict.
struct Inference {
    propagator: u32,
    /// Where the values that its cells then had start, in `seen`.
    seen_from: u32,
    /// The cell's place among the propagator's, and the value. `None` for a conflict.
    struck: Option<(u8, u8)>,
    reason: OnceCell<Reason>,
}

/// Where a decision level starts.
struct Level {
    literals: usize,
    inferences: usize,
    seen: usize,
}

#[derive(Default)]
pub(in super::super) struct Propagators {
    all: Vec<Box<dyn Propagator>>,
    /// By propagator: its [`work`](Propagator::work).
    works: Vec<usize>,
    /// By cell: those that read it.
    readers: Vec<Vec<u32>>,
    /// By cell: the variable of its lowest value, and the values that have one.
    variables: Vec<(Var, ValueSet)>,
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
    /// Variables must be numbered cell by cell, for the `allowed` values.
    pub(super) fn new(all: Vec<Box<dyn Propagator>>, variables: Vec<(Var, ValueSet)>) -> Self {
        let mut readers: Vec<Vec<u32>> = vec![Vec::new(); variables.len()];
        for (propagator, index) in all.iter().zip(0..) {
            propagator.cells().iter().for_each(|&cell| readers[cell].push(index));
        }
        Self {
            values: variables.iter().map(|&(_, values)| values).collect(),
            due: (0..all.len() as u32).collect(),
            is_due: vec![true; all.len()],
            works: all.iter().map(|propagator| propagator.work()).collect(),
            all,
            readers,
            variables,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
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
            meter.spend(self.works[index as usize])?;
            self.due.pop_front();
            if self.run(index, problem, trail)? {
                // The propagator stays flagged as due while its own strikes are read, so that they
                // do not queue it again: it would find nothing new.
                self.catch_up(problem, trail);
                self.is_due[index as usize] = false;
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
                for &reader in &self.readers[cell] {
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
        let (propagator, seen_from) = (&self.all[index as usize], self.seen.len());
        let cells = propagator.cells();
        self.seen.extend(cells.iter().map(|&cell| self.values[cell]));
        let values = &self.seen[seen_from..];
        self.kept.resize(cells.len(), ValueSet::EMPTY);
        propagator.narrow(values, &mut self.kept);
        if self.kept.iter().eq(values) {
            self.seen.truncate(seen_from);
            return Ok(false);
        }
        let mut infer = |struck: Option<(u8, u8)>| {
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
                let literal = variable(self.variables[cell], value).struck();
                if trail.truth(literal) == Truth::Open {
                    trail.assign(problem, literal, infer(Some((nth as u8, value))));
                }
            }
        }
        Ok(true)
    }

    /// The most work that [`behind`](Self::behind) does for an inference.
    pub fn work_behind(&self, inference: u32) -> usize {
        self.works[self.inferences[inference as usize].propagator as usize]
    }

    /// The candidates whose being struck led to an inference, as placements.
    pub fn behind(&self, inference: u32) -> &[Lit] {
        let inference = &self.inferences[inference as usize];
        inference.reason.get_or_init(|| {
            let propagator = &self.all[inference.propagator as usize];
            let (values, mut struck) =
                self.against(inference, |cell, left| self.at_root(cell) - left);
            propagator.blame(&values, &mut struck);
            self.placements(propagator.cells(), struck)
        })
    }

    /// A value that was struck at level 0 stays struck, so [`behind`](Self::behind) does not name it.
    /// This gives the propagator's index, and those of such values that the inference depends on.
    pub fn left_unnamed(&self, inference: u32) -> (usize, Reason) {
        let (named, inference) = (self.behind(inference), &self.inferences[inference as usize]);
        let propagator = &self.all[inference.propagator as usize];
        let open_at_root = |cell: usize, left: ValueSet| self.at_root(cell) | left;
        let (mut values, mut struck) =
            self.against(inference, |cell, left| self.variables[cell].1 - open_at_root(cell, left));
        for (nth, &cell) in propagator.cells().iter().enumerate() {
            if inference.struck.is_none_or(|(target, _)| usize::from(target) != nth) {
                let is_named =
                    |&value: &u8| named.contains(&variable(self.variables[cell], value).placed());
                values[nth] |= self.at_root(cell).iter().filter(|it| !is_named(it)).collect();
            }
        }
        if struck.iter().any(|values| !values.is_empty()) {
            propagator.blame(&values, &mut struck);
        }
        (inference.propagator as usize, self.placements(propagator.cells(), struck))
    }

    fn at_root(&self, cell: usize) -> ValueSet {
        if self.levels.is_empty() { self.values[cell] } else { self.snapshots[cell] }
    }

    /// The values with which an inference's constraint cannot be met, and the struck ones that may be
    /// to blame. `suspects` picks those of a cell, given the values that it had left.
    #[inline]
    fn against(
        &self,
        inference: &Inference,
        suspects: impl Fn(usize, ValueSet) -> ValueSet,
    ) -> (PerCell, PerCell) {
        let cells = self.all[inference.propagator as usize].cells();
        let mut values =
            PerCell::from_slice(&self.seen[inference.seen_from as usize..][..cells.len()]);
        let mut struck: PerCell =
            cells.iter().zip(&values).map(|(&cell, &left)| suspects(cell, left)).collect();
        if let Some((nth, value)) = inference.struck {
            (values[usize::from(nth)], struck[usize::from(nth)]) =
                (ValueSet::only(value), ValueSet::EMPTY);
        }
        (values, struck)
    }

    #[inline]
    fn placements(&self, cells: &[usize], values: PerCell) -> Reason {
        let mut reason = Reason::new();
        for (&cell, values) in cells.iter().zip(values) {
            values
                .iter()
                .for_each(|value| reason.push(variable(self.variables[cell], value).placed()));
        }
        reason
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

/// The variable of one of a cell's values.
#[inline]
pub(super) fn variable((first, values): (Var, ValueSet), value: u8) -> Var {
    Var(first.0 + (values.0 & (ValueSet::only(value).0 - 1)).count_ones() as u16)
}
