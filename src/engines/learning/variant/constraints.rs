//! A variant's propagators and the variables that they read: the part that no search changes.

use itertools::Itertools;
use smallvec::SmallVec;

use super::super::literal::{Lit, Var};
use crate::grid::ValueSet;
use crate::primitives::Propagator;

pub(super) type PerCell = SmallVec<[ValueSet; 16]>;
pub(super) type Reason = SmallVec<[Lit; 20]>;

#[derive(Default)]
pub(in super::super) struct Constraints {
    pub(super) all: Vec<Box<dyn Propagator>>,
    /// By propagator: its [`work`](Propagator::work).
    pub(super) works: Vec<usize>,
    /// By propagator: whether it could find more after its own strikes.
    pub(super) runs_again: Vec<bool>,
    /// By cell: those that read it.
    pub(super) readers: Vec<Vec<u32>>,
    /// By cell: the variable of its lowest value, and the values that have one.
    pub(super) variables: Vec<(Var, ValueSet)>,
}

impl Constraints {
    /// Variables must be numbered cell by cell, for the values that have one.
    pub(super) fn new(all: Vec<Box<dyn Propagator>>, variables: Vec<(Var, ValueSet)>) -> Self {
        let mut readers: Vec<Vec<u32>> = vec![Vec::new(); variables.len()];
        for (propagator, index) in all.iter().zip(0..) {
            propagator.cells().iter().for_each(|&cell| readers[cell].push(index));
        }
        let works = all.iter().map(|propagator| propagator.work()).collect();
        let runs_again =
            all.iter().map(|it| !it.is_exact() || !it.cells().iter().all_unique()).collect();
        Self { all, works, runs_again, readers, variables }
    }

    /// A propagator's reason does not name the values that were struck at level 0, as those stay
    /// struck. Given the `clause` of a reason and its strike, this finds the ones that it depends on.
    pub fn left_unnamed(
        &self,
        propagator: u32,
        clause: &[Lit],
        is_struck_at_root: impl Fn(Var) -> bool,
    ) -> Reason {
        let propagator = &self.all[propagator as usize];
        let left_and_struck = |&cell: &usize| {
            let (variables, none) = (self.variables[cell], ValueSet::EMPTY);
            let having = |is_such: &dyn Fn(Var) -> bool| -> ValueSet {
                variables.1.iter().filter(|&value| is_such(variable(variables, value))).collect()
            };
            let inferred = having(&|var| clause.last() == Some(&var.struck()));
            let named = having(&|var| clause.contains(&var.placed()));
            let struck = having(&is_struck_at_root) - named;
            if inferred == none { (variables.1 - named - struck, struck) } else { (inferred, none) }
        };
        let (left, mut struck): (PerCell, PerCell) =
            propagator.cells().iter().map(left_and_struck).unzip();
        if struck.iter().any(|values| !values.is_empty()) {
            propagator.blame(&left, &mut struck);
        }
        self.placements(propagator.cells(), struck)
    }

    #[inline]
    pub(super) fn placements(&self, cells: &[usize], values: PerCell) -> Reason {
        let mut reason = Reason::new();
        for (&cell, values) in cells.iter().zip(values) {
            values
                .iter()
                .for_each(|value| reason.push(variable(self.variables[cell], value).placed()));
        }
        reason
    }
}

/// The variable of one of a cell's values.
#[inline]
pub(super) fn variable((first, values): (Var, ValueSet), value: u8) -> Var {
    Var(first.0 + (values.0 & (ValueSet::only(value).0 - 1)).count_ones() as u16)
}
