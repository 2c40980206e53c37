//! Unique rectangles and loops.
//!
//! A *loop* is an even number of empty cells that all have the same two candidates, where each
//! unit holds none of them, or two that are an odd number of steps apart. If they all held those
//! two values, the values could change places and give a second solution. A loop of four cells is
//! a *rectangle*. No cell of a loop may be bound by a further rule, which the change could break.

use itertools::Itertools;

use super::Technique;
use super::deadly::Deadly;
use super::layout::{Group, UnitSet};
use super::marks::Marks;
use super::pattern::Deduction;
use crate::grid::ValueSet;

/// Bounds the search in large grids. No loop in a 9x9 is longer.
const LONGEST: usize = 18;

/// The easiest deduction from any loop, and of those the one of the lowest type.
pub(super) fn find(marks: &Marks) -> Option<Deduction> {
    let easiest = by_type(marks).into_iter().min_by_key(|(kind, found)| (found.rating, *kind));
    easiest.map(|(_, found)| found)
}

/// Every deduction from every loop.
pub(super) fn all(marks: &Marks) -> Vec<Deduction> {
    // The search goes round each loop in both directions.
    let either_way = |(kind, found): &(usize, Deduction)| {
        let cells = found.pattern.bases(marks.layout).into_iter().map(Group::index).sorted();
        (*kind, cells.collect_vec(), found.strikes.clone())
    };
    by_type(marks).into_iter().unique_by(either_way).map(|(_, found)| found).collect()
}

/// The deductions, each with its type.
fn by_type(marks: &Marks) -> Vec<(usize, Deduction)> {
    let mut found: Vec<(usize, Deduction)> = Vec::new();
    let is_start = |&cell: &usize| marks.values(cell).len() == 2 && !marks.layout.is_bound(cell);
    for start in marks.layout.cells().filter(is_start) {
        let mut search =
            Search { marks, pair: marks.values(start), path: vec![start], found: &mut found };
        search.extend([marks.layout.unit_set(start), 0], (0, ValueSet::EMPTY));
    }
    found
}

struct Search<'a> {
    marks: &'a Marks<'a>,
    pair: ValueSet,
    path: Vec<usize>,
    /// Each with its type.
    found: &'a mut Vec<(usize, Deduction)>,
}

impl Search<'_> {
    /// `units` are those of the path's even cells, and those of its odd ones. `extras` counts the
    /// cells with further values, and collects those.
    fn extend(&mut self, units: [UnitSet; 2], extras: (usize, ValueSet)) {
        let (marks, parity) = (self.marks, self.path.len() % 2);
        let (first, last) = (self.path[0], self.path[self.path.len() - 1]);
        if units[0] == units[1] && marks.layout.sees(last, first) {
            return self.deduce();
        }
        for &next in marks.layout.peers(last) {
            let (values, around) = (marks.values(next), marks.layout.unit_set(next));
            let further = values - self.pair;
            let extras = (extras.0 + usize::from(!further.is_empty()), extras.1 | further);
            // A loop is followed from its first cell without extras.
            if values & self.pair == self.pair
                && around & units[parity] == 0
                && (next > first || !further.is_empty())
                && (extras.0 <= 2 || extras.1.len() == 1)
                && self.path.len() < LONGEST
                && !self.path.contains(&next)
                && !marks.layout.is_bound(next)
            {
                let mut units = units;
                units[parity] |= around;
                self.path.push(next);
                self.extend(units, extras);
                self.path.pop();
            }
        }
    }

    fn deduce(&mut self) {
        let (technique, for_length) = match self.path.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let extras = self.path.iter().map(|&cell| (cell, self.marks.values(cell) - self.pair));
        let extras = extras.filter(|(_, values)| !values.is_empty()).collect();
        let deadly = Deadly { marks: self.marks, technique, cells: &self.path, extras };
        let mut add = |kind: usize, tenths: usize, found: Option<Deduction>| {
            self.found.extend(found.map(|found| (kind, found.harder_by(for_length + tenths))))
        };
        add(1, 0, deadly.one_cell());
        add(2, 0, deadly.one_value());
        for size in deadly.subset_sizes() {
            add(3, size - 1, deadly.naked(size));
            add(3, size - 2, deadly.hidden(size, self.pair));
        }
        add(4, 0, deadly.locked());
    }
}
