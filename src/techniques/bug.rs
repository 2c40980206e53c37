//! BUG, the bivalue universal grave.
//!
//! If every empty cell had two candidates, and every value two places in each unit that lacks it,
//! then taking the other candidate everywhere would turn any solution into a second one. A grid
//! that is so but for a few extra candidates needs one of those. No empty cell may be bound by a
//! further rule, which the change could break.

use itertools::Itertools;

use super::Technique;
use super::deadly::Deadly;
use super::marks::Marks;
use super::pattern::Deduction;

pub(super) fn find(marks: &Marks) -> Option<Deduction> {
    let grave = without_extras(marks)?;
    let cells = marks.layout.cells().filter(|&cell| !marks.values(cell).is_empty()).collect_vec();
    if cells.iter().any(|&cell| marks.layout.is_bound(cell)) {
        return None;
    }
    let extras = cells.iter().map(|&cell| (cell, marks.values(cell) - grave.values(cell)));
    let extras = extras.filter(|(_, values)| !values.is_empty()).collect();
    let deadly = Deadly { marks, technique: Technique::Bug, cells: &cells, extras };
    deadly
        .one_cell()
        .or_else(|| Some(deadly.one_value().or_else(|| deadly.locked())?.harder_by(1)))
        .or_else(|| {
            deadly.subset_sizes().find_map(|size| Some(deadly.naked(size)?.harder_by(size)))
        })
}

/// An extra shows where a value has a third place in a unit, and only one of those cells has a
/// third value.
fn without_extras<'a>(marks: &Marks<'a>) -> Option<Marks<'a>> {
    let layout = marks.layout;
    let mut grave = marks.clone();
    for (unit, value) in
        layout.scan().flat_map(|unit| layout.values().map(move |value| (unit, value)))
    {
        if marks.places(unit, value).count_ones() > 2 {
            let mut crowded =
                marks.cells_for(unit, value).filter(|&cell| marks.values(cell).len() > 2);
            if let (cell, None) = (crowded.next()?, crowded.next()) {
                grave.strike(layout.mark(cell, value));
            }
        }
    }
    let is_pair = |group| marks.open(group) == 0 || grave.open(group).count_ones() == 2;
    marks.groups().all(is_pair).then_some(grave)
}
