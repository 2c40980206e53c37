//! Subsets of two, three or four.
//!
//! *Naked*: n cells of a unit have only n values between them, so those values are struck from
//! the unit's other cells. *Hidden*: n values have only n places in a unit, so the other values are
//! struck from those cells. One is the other's complement, and the smaller of the two is named.

use std::ops::ControlFlow;

use super::Technique::{self, *};
use super::confinement::{self, Visitor, tight_choices};
use super::layout::Group;
use super::marks::Marks;
use super::pattern::Deduction;
use crate::grid::{MAX_SIDE, ValueSet, bits};

/// The techniques for two, three and four cells.
const NAKED: [Technique; 3] = [NakedPair, NakedTriple, NakedQuad];
const HIDDEN: [Technique; 3] = [HiddenPair, HiddenTriple, HiddenQuad];

pub(super) fn each_naked(size: usize, marks: &Marks, visit: Visitor<'_>) -> ControlFlow<Deduction> {
    let mut units = marks.layout.scan().filter(|&unit| marks.blanks(unit) >= 2 * size);
    units.try_for_each(|unit| each_naked_in(unit, size, marks, visit))
}

/// The naked and the hidden subsets of a size, even those whose complement is smaller. A naked subset that lies in
/// several units strikes in all of them.
pub(super) fn each_of_both(
    size: usize,
    marks: &Marks,
    visit: Visitor<'_>,
) -> ControlFlow<Deduction> {
    marks.layout.scan().try_for_each(|unit| {
        each_naked_in(unit, size, marks, &mut |found| in_all_its_units(found, marks, visit))?;
        each_hidden_in(unit, size, HIDDEN[size - 2], marks, visit)
    })
}

fn in_all_its_units(naked: Deduction, marks: &Marks, visit: Visitor<'_>) -> ControlFlow<Deduction> {
    let (layout, bases) = (marks.layout, naked.pattern.bases(marks.layout));
    let cells: Vec<usize> = bases.iter().map(|&cell| cell.index()).collect();
    let (shared, values) = (layout.shared_units(cells.iter().copied()), marks.values_in(&cells));
    let strikes_in = |&unit: &usize| {
        let mut places = values.iter().flat_map(|value| marks.cells_for(unit, value));
        shared >> unit & 1 == 1 && places.any(|cell| !cells.contains(&cell))
    };
    let units = (0..layout.units.count()).filter(strikes_in);
    let covers =
        units.flat_map(|unit| values.iter().map(move |it| layout.places(unit, it))).collect();
    confinement::offer(naked.technique, [bases, covers], marks, visit)
}

fn each_naked_in(
    unit: usize,
    size: usize,
    marks: &Marks,
    visit: Visitor<'_>,
) -> ControlFlow<Deduction> {
    let sets = values_by_position(unit, marks);
    tight_choices(&sets[..marks.layout.side], (size, size, 0), &mut |positions, values| {
        let places = marks.places_by_value(unit);
        if bits(values).all(|value| places[value] & !positions == 0) {
            return ControlFlow::Continue(());
        }
        confinement::offer(NAKED[size - 2], groups(unit, positions, values, marks), marks, visit)
    })
}

pub(super) fn each_hidden(
    size: usize,
    marks: &Marks,
    visit: Visitor<'_>,
) -> ControlFlow<Deduction> {
    let mut units = marks.layout.scan().filter(|&unit| marks.blanks(unit) > 2 * size);
    units.try_for_each(|unit| each_hidden_in(unit, size, HIDDEN[size - 2], marks, visit))
}

/// The single must be in the same unit.
pub(super) fn direct_hidden(size: usize, marks: &Marks) -> Option<Deduction> {
    let (layout, technique) = (marks.layout, [DirectHiddenPair, DirectHiddenTriple][size - 2]);
    layout.scan().filter(|&unit| marks.blanks(unit) > size).find_map(|unit| {
        let mut reveals = |found: Deduction| {
            let groups = layout.values().map(|value| layout.places(unit, value));
            let direct = confinement::direct(technique, found, groups, marks);
            direct.map_or(ControlFlow::Continue(()), ControlFlow::Break)
        };
        each_hidden_in(unit, size, technique, marks, &mut reveals).break_value()
    })
}

/// The candidates of each cell of a unit.
pub(super) fn values_by_position(unit: usize, marks: &Marks) -> [u32; MAX_SIDE] {
    let mut sets: [u32; MAX_SIDE] = [0; MAX_SIDE];
    for (set, &cell) in sets.iter_mut().zip(marks.layout.units.cells(unit)) {
        *set = marks.values(cell).0;
    }
    sets
}

fn each_hidden_in(
    unit: usize,
    size: usize,
    technique: Technique,
    marks: &Marks,
    visit: Visitor<'_>,
) -> ControlFlow<Deduction> {
    let cells = marks.layout.units.cells(unit);
    tight_choices(marks.places_by_value(unit), (size, size, 0), &mut |values, positions| {
        if bits(positions).all(|position| marks.values(cells[position]).0 & !values == 0) {
            return ControlFlow::Continue(());
        }
        let [cells, places] = groups(unit, positions, values, marks);
        confinement::offer(technique, [places, cells], marks, visit)
    })
}

/// The groups of some cells of a unit, and those of some values' places in it.
fn groups(unit: usize, positions: u32, values: u32, marks: &Marks) -> [Vec<Group>; 2] {
    let cells = marks.layout.units.cells(unit);
    [
        bits(positions).map(|position| Group::of_cell(cells[position])).collect(),
        ValueSet(values).iter().map(|value| marks.layout.places(unit, value)).collect(),
    ]
}
