//! Sandwiches and X-sums: the values on a stretch of a line have a sum, and say where it lies.

use std::ops::Range;

use itertools::Itertools;

use super::combinations::combinations;
use super::lines::{Pattern, Tables};
use super::propagator::Propagator;
use crate::grid::ValueSet;

/// A row or a column, from the clue's side, and the clue.
pub(super) enum StretchSum {
    Sandwich(Vec<usize>, usize),
    XSum(Vec<usize>, usize),
}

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

impl StretchSum {
    /// `None` if there are too many ways.
    pub fn listed(&self) -> Option<Stretch<'_>> {
        let (Self::Sandwich(line, total) | Self::XSum(line, total)) = self;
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
        let (values, mut extents): (_, Vec<Extent>) = match self {
            Self::Sandwich(..) => {
                (2..=side - 1, (0..side).tuple_combinations().map(between).collect())
            }
            Self::XSum(..) => (1..=side, (1..=side).map(prefix).collect()),
        };
        let sets = (0..=side).map(|count| combinations(*total, count, values.clone()));
        let sets = sets.collect::<Option<Vec<_>>>()?.concat();
        extents.retain(|extent| sets.iter().any(|set| set.len() == extent.cells.len()));
        Some(Stretch { line, extents, sets })
    }

    pub fn automaton(&self, tables: &mut Tables) -> Box<dyn Propagator> {
        match self {
            Self::Sandwich(line, total) => {
                tables.automaton(line, Pattern::sandwich(*total, line.len()))
            }
            Self::XSum(line, total) => tables.automaton(line, Pattern::x_sum(*total, line.len())),
        }
    }
}
