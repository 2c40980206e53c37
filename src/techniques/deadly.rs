//! What unique loops and BUG have in common.
//!
//! Both find cells that, but for some *extra* candidates, could be filled in two ways or in none.
//! The puzzle has exactly one solution, so an extra is true. What follows depends on where they are.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::Technique;
use super::confinement::tight_choices;
use super::layout::Mark;
use super::marks::Marks;
use super::pattern::{Deduction, Escape, Pattern};
use super::subsets::values_by_position;
use crate::grid::{ValueSet, bits};

/// The most values in a subset that joins in.
const LARGEST_SUBSET: usize = 6;

pub(super) struct Deadly<'a> {
    pub marks: &'a Marks<'a>,
    pub technique: Technique,
    pub cells: &'a [usize],
    /// The cells that have extras, and those values.
    pub extras: Vec<(usize, ValueSet)>,
}

impl Deadly<'_> {
    /// Type 1: the only cell with extras holds one of them.
    pub fn one_cell(&self) -> Option<Deduction> {
        let &[(cell, extras)] = &self.extras[..] else { return None };
        self.striking(self.marks.among(cell, self.marks.values(cell) - extras), Escape::OneCell)
    }

    /// Type 2: the extras are of one value, which is struck from the cells that see them all.
    pub fn one_value(&self) -> Option<Deduction> {
        let value = self.extra_values().single()?;
        self.striking(self.marks.seen_by_all(&self.holders(), value), Escape::OneValue)
    }

    /// Type 3: the extras lie in one unit, where they count as one cell of a naked subset.
    pub fn naked(&self, size: usize) -> Option<Deduction> {
        let (marks, holders) = (self.marks, self.holders());
        self.shared_units().find_map(|unit| {
            let mut sets = values_by_position(unit, marks);
            bits(self.positions_in(unit)).for_each(|position| sets[position] = 0);
            let wanted = (size - 1, size, self.extra_values().0);
            let mut deduce = |positions: u32, values: u32| {
                let (cells, values) = (self.cells_at(unit, positions), ValueSet(values));
                let others = marks.layout.units.cells(unit).iter();
                let others = others.filter(|cell| !cells.contains(cell) && !holders.contains(cell));
                let strikes = others.flat_map(|&cell| marks.among(cell, values)).collect_vec();
                stop_at(self.striking(strikes, Escape::Naked { unit, cells, values }))
            };
            tight_choices(&sets[..marks.layout.side], wanted, &mut deduce).break_value()
        })
    }

    /// Type 3 again, for two cells whose other values are the same `pair`. At most one of them
    /// holds either, so they count as one place of a hidden subset.
    pub fn hidden(&self, size: usize, pair: ValueSet) -> Option<Deduction> {
        let marks = self.marks;
        self.shared_units().filter(|&unit| marks.blanks(unit) > 2 * size).find_map(|unit| {
            let mut sets = marks.places_by_value(unit).to_vec();
            let of_pair = pair.iter().fold(0, |places, value| places | marks.places(unit, value));
            bits((pair | self.extra_values()).0).for_each(|value| sets[value] = 0);
            let wanted = (size - 2, size - 1, of_pair & !self.positions_in(unit));
            let mut deduce = |values: u32, positions: u32| {
                let (cells, values) = (self.cells_at(unit, positions), pair | ValueSet(values));
                let others = |&cell: &usize| marks.among(cell, marks.values(cell) - values);
                let strikes = cells.iter().flat_map(others).collect_vec();
                stop_at(self.striking(strikes, Escape::Hidden { unit, cells, values }))
            };
            tight_choices(&sets, wanted, &mut deduce).break_value()
        })
    }

    /// Type 4: one of two cells holds an extra, and one a value with no other place in their unit.
    pub fn locked(&self) -> Option<Deduction> {
        let (marks, &[first, second]) = (self.marks, &self.extras[..]) else { return None };
        let plain = |(cell, extras): (usize, ValueSet)| marks.values(cell) - extras;
        self.shared_units().find_map(|unit| {
            let mut common = (plain(first) & plain(second)).iter();
            let value = common.find(|&value| marks.places(unit, value).count_ones() == 2)?;
            let others = |extra: (usize, ValueSet)| {
                marks.among(extra.0, plain(extra) - ValueSet::only(value))
            };
            self.striking(others(first).chain(others(second)), Escape::Locked { unit, value })
        })
    }

    pub fn subset_sizes(&self) -> impl Iterator<Item = usize> + use<> {
        let applies = self.extras.len() > 1 && self.extra_values().len() > 1;
        (2..=LARGEST_SUBSET).filter(move |_| applies)
    }

    fn holders(&self) -> Vec<usize> {
        self.extras.iter().map(|&(cell, _)| cell).collect()
    }

    fn extra_values(&self) -> ValueSet {
        self.extras.iter().fold(ValueSet::EMPTY, |all, &(_, values)| all | values)
    }

    fn shared_units(&self) -> impl Iterator<Item = usize> {
        let shared = self.marks.layout.shared_units(self.holders());
        let around = self.marks.layout.units.around(self.extras[0].0);
        around.into_iter().rev().filter(move |unit| shared >> unit & 1 == 1)
    }

    /// Where in a unit the cells with extras are.
    fn positions_in(&self, unit: usize) -> u32 {
        let (holders, cells) = (self.holders(), self.marks.layout.units.cells(unit));
        cells.iter().positions(|cell| holders.contains(cell)).map(|position| 1 << position).sum()
    }

    fn cells_at(&self, unit: usize, positions: u32) -> Vec<usize> {
        bits(positions).map(|position| self.marks.layout.units.cells(unit)[position]).collect()
    }

    fn striking(
        &self,
        strikes: impl IntoIterator<Item = Mark>,
        escape: Escape,
    ) -> Option<Deduction> {
        Deduction::striking(self.technique, strikes, || {
            let extras =
                self.extras.iter().flat_map(|&(cell, values)| self.marks.among(cell, values));
            Pattern::Deadly { cells: self.cells.to_vec(), extras: extras.collect(), escape }
        })
    }
}

fn stop_at(found: Option<Deduction>) -> ControlFlow<Deduction> {
    found.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}
