//! Fish: the X-Wing of two lines, the Swordfish of three and the Jellyfish of four.
//!
//! A value's places in n columns all lie in n rows. Each of those rows then gets the value from one
//! of the columns, so it is struck from the rest of the rows. Rows and columns may change roles.

use std::ops::ControlFlow;

use super::Technique::{Jellyfish, Swordfish, XWing};
use super::confinement::{self, Visitor, tight_choices};
use super::layout::{Group, Kind};
use super::marks::Marks;
use super::pattern::Deduction;
use crate::grid::{MAX_SIDE, bits};

pub(super) fn each(size: usize, marks: &Marks, visit: Visitor<'_>) -> ControlFlow<Deduction> {
    let (layout, technique) = (marks.layout, [XWing, Swordfish, Jellyfish][size - 2]);
    for kinds in [[Kind::Column, Kind::Row], [Kind::Row, Kind::Column]] {
        let [first_base, first_cover] = kinds.map(|kind| layout.units_of(kind).start);
        for value in layout.values() {
            let mut sets: [u32; MAX_SIDE] = [0; MAX_SIDE];
            for (set, base) in sets.iter_mut().zip(layout.units_of(kinds[0])) {
                *set = marks.places(base, value);
            }
            let groups = |first: usize, lines: u32| -> Vec<Group> {
                bits(lines).map(|line| layout.places(first + line, value)).collect()
            };
            tight_choices(&sets[..layout.side], (size, size, 0), &mut |bases, covers| {
                if bits(covers).all(|cover| marks.places(first_cover + cover, value) & !bases == 0)
                {
                    return ControlFlow::Continue(());
                }
                let groups = [groups(first_base, bases), groups(first_cover, covers)];
                confinement::offer(technique, groups, marks, visit)
            })?;
        }
    }
    ControlFlow::Continue(())
}
