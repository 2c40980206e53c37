//! Sandwiches and X-sums: the values on a stretch of a line have a sum, and say where it lies.

use std::ops::Range;

use itertools::Itertools;

use super::automaton::Automaton;
use super::combinations::{can_make, combinations};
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

    pub fn automaton(&self) -> Automaton {
        match self {
            Self::Sandwich(line, total) => sandwich(line, *total),
            Self::XSum(line, total) => x_sum(line, *total),
        }
    }
}

fn sandwich(line: &[usize], total: usize) -> Automaton {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum State {
        Before,
        Inside { crust: usize, length: usize },
        After,
    }
    let side = line.len();
    let step = |state: State, _: usize, value: usize| match (state, value == 1 || value == side) {
        (State::Before, true) => Some((State::Inside { crust: value, length: 0 }, 0)),
        (State::Inside { crust, length }, true) => {
            (value != crust && can_make(total, length, 2..=side - 1)).then_some((State::After, 0))
        }
        (State::Inside { crust, length }, false) => {
            Some((State::Inside { crust, length: length + 1 }, value))
        }
        (State::After, true) => None,
        (State::Before | State::After, false) => Some((state, 0)),
    };
    Automaton::new(line, side, State::Before, step, (|state| state == State::After, total))
}

/// The state is the number of cells that are yet to be added.
fn x_sum(line: &[usize], total: usize) -> Automaton {
    let step = |left: usize, nth: usize, value: usize| match (nth, left) {
        (0, _) => can_make(total, value, 1..=line.len()).then_some((value - 1, value)),
        (_, 0) => Some((0, 0)),
        _ => Some((left - 1, value)),
    };
    Automaton::new(line, line.len(), 0, step, (|_| true, total))
}
