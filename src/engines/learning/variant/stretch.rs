//! Sandwiches and X-sums: the values on a stretch of a line have a sum, and say where it lies.

use std::ops::Range;

use itertools::Itertools;

use crate::grid::ValueSet;
use crate::primitives::{StretchSum, combinations};

/// All the ways to meet such a sum.
pub(super) struct Stretch<'a> {
    pub line: &'a [usize],
    pub extents: Vec<Extent>,
    /// The values that the stretch may hold.
    pub sets: Vec<ValueSet>,
}

/// Where a stretch may lie.
pub(super) struct Extent {
    /// By their places in the line.
    pub cells: Range<usize>,
    /// Cells, and the values that make it lie there.
    pub demands: Vec<(usize, ValueSet)>,
}

impl<'a> Stretch<'a> {
    /// `None` if there are too many ways.
    pub fn of(sum: &'a StretchSum) -> Option<Self> {
        let (StretchSum::Sandwich(line, total) | StretchSum::XSum(line, total)) = sum;
        let side = line.len();
        let crusts = ValueSet::only(1) | ValueSet::only(side as u8);
        let between = |(first, last): (usize, usize)| {
            let demand = |nth: usize| {
                if nth == first || nth == last { crusts } else { ValueSet::all(side) - crusts }
            };
            Extent {
                cells: first + 1..last,
                demands: (0..side).map(|nth| (line[nth], demand(nth))).collect(),
            }
        };
        let prefix = |length: usize| Extent {
            cells: 0..length,
            demands: vec![(line[0], ValueSet::only(length as u8))],
        };
        let (values, mut extents): (_, Vec<Extent>) = match sum {
            StretchSum::Sandwich(..) => {
                (2..=side - 1, (0..side).tuple_combinations().map(between).collect())
            }
            StretchSum::XSum(..) => (1..=side, (1..=side).map(prefix).collect()),
        };
        let sets = (0..=side).map(|count| combinations(*total, count, values.clone()));
        let sets = sets.collect::<Option<Vec<_>>>()?.concat();
        extents.retain(|extent| sets.iter().any(|set| set.len() == extent.cells.len()));
        Some(Self { line, extents, sets })
    }
}
