//! What two cells may hold together.
//!
//! The engine turns a relation into rivals and clauses, which propagate fastest, but take
//! kilobytes in a large grid. When it has no room left, the relation is a propagator instead.

use std::sync::Arc;

use super::propagator::Propagator;
use crate::grid::ValueSet;

pub(crate) struct Relation {
    /// Two different cells.
    pub cells: [usize; 2],
    /// For each value of the first cell, from 1: those that it leaves the second.
    pub partners: Arc<[ValueSet]>,
}

impl Relation {
    /// The `partners` of two cells whose values must pass a test.
    pub fn partners(side: usize, allows: impl Fn(i32, i32) -> bool) -> Arc<[ValueSet]> {
        let values = ValueSet::all(side).iter();
        let fitting = |a: u8| values.clone().filter(|&b| allows(a.into(), b.into())).collect();
        values.clone().map(fitting).collect()
    }

    pub fn partners_of(&self, value: u8) -> ValueSet {
        self.partners[usize::from(value) - 1]
    }

    /// Those of the first cell's `values` that go with one of the second cell's `others`.
    pub fn fitting_first(&self, values: ValueSet, others: ValueSet) -> ValueSet {
        values.iter().filter(|&value| !(self.partners_of(value) & others).is_empty()).collect()
    }

    /// Those of the second cell's `values` that go with one of the first cell's `others`.
    fn fitting_second(&self, values: ValueSet, others: ValueSet) -> ValueSet {
        values & others.iter().fold(ValueSet::EMPTY, |all, other| all | self.partners_of(other))
    }
}

impl Propagator for Relation {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn work(&self) -> usize {
        8 * self.partners.len()
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        kept[0] = self.fitting_first(values[0], values[1]);
        kept[1] = self.fitting_second(values[1], values[0]);
    }

    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]) {
        let blamed = self.fitting_second(struck[1], values[0]);
        // The second cell's values that are not blamed count as possible again.
        struck[0] = self.fitting_first(struck[0], values[1] | (struck[1] - blamed));
        struck[1] = blamed;
    }
}
