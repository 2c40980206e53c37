//! A renban line's cells hold a run of consecutive values.
//!
//! Helper variables for the possible runs say this best, but a large grid may have no room for them.
//! The line then gets this propagator. That the values differ is stated elsewhere.

use itertools::Itertools;

use super::propagator::Propagator;
use super::relation::Relation;
use crate::grid::{MAX_SIDE, ValueSet};

pub(crate) struct Run {
    pub cells: Vec<usize>,
    /// Each run of as many values as there are cells.
    pub runs: Vec<ValueSet>,
}

impl Run {
    pub(super) fn new(cells: Vec<usize>, side: usize) -> Self {
        let lowest = ValueSet::all(cells.len());
        Self {
            runs: (0..=side - cells.len()).map(|below| ValueSet(lowest.0 << below)).collect(),
            cells,
        }
    }

    /// The same rule, said of each two cells: they differ, by less than the number of cells.
    pub fn relations(&self) -> impl Iterator<Item = Relation> {
        let (count, side) = (self.cells.len(), self.cells.len() + self.runs.len() - 1);
        let partners = Relation::partners(side, |a, b| a != b && a.abs_diff(b) < count as u32);
        let pairs = self.cells.iter().tuple_combinations();
        pairs
            .map(move |(&one, &other)| Relation { cells: [one, other], partners: partners.clone() })
    }
}

/// The first cell that has none of a run's values left, and so rules it out.
fn cell_against(run: ValueSet, values: &[ValueSet]) -> Option<usize> {
    values.iter().position(|&left| (left & run).is_empty())
}

impl Propagator for Run {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn work(&self) -> usize {
        MAX_SIDE * self.cells.len()
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        let possible = self.runs.iter().filter(|&&run| cell_against(run, values).is_none());
        let in_some_run = possible.fold(ValueSet::EMPTY, |all, &run| all | run);
        kept.iter_mut().zip(values).for_each(|(kept, &left)| *kept = left & in_some_run);
    }

    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]) {
        let mut ruled_out: [ValueSet; MAX_SIDE] = [ValueSet::EMPTY; MAX_SIDE];
        for &run in &self.runs {
            let nth = cell_against(run, values).expect("no run is possible");
            ruled_out[nth] |= run;
        }
        struck.iter_mut().zip(ruled_out).for_each(|(struck, runs)| *struck = *struck & runs);
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn strikes_what_fits_no_run_and_blames_enough() {
        let run = Run { cells: vec![0, 1], runs: [0b0011, 0b0110, 0b1100].map(ValueSet).into() };
        let has_run = |[one, other]: [ValueSet; 2]| {
            iproduct!(one.iter(), other.iter()).any(|(a, b)| a.abs_diff(b) <= 1)
        };
        for values in iproduct!(1..16, 1..16).map(|(one, other)| [one, other].map(ValueSet)) {
            let mut kept = values;
            run.narrow(&values, &mut kept);
            let fits = |&value: &u8| has_run([ValueSet::only(value), values[1]]);
            assert!(kept[0] == values[0].iter().filter(fits).collect());
            if !has_run(values) {
                let mut struck = values.map(|left| ValueSet::all(4) - left);
                run.blame(&values, &mut struck);
                assert!(!has_run(struck.map(|blamed| ValueSet::all(4) - blamed)));
            }
        }
    }
}
