//! Locked candidates.
//!
//! *Pointing*: a value's places in a block all lie in one line, so it is struck from the rest of
//! the line. *Claiming*: its places in a line all lie in one block, so it is struck from the rest
//! of the block. Where rules make further cells differ, an *intersection* is the same for any unit: a
//! value is struck from the cells that see all its places there.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::Technique;
use super::confinement::{self, Visitor};
use super::layout::{Home, Kind};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use crate::grid::ValueSet;

const BASES_AND_COVERS: [(Kind, Kind); 4] = [
    (Kind::Block, Kind::Column),
    (Kind::Block, Kind::Row),
    (Kind::Column, Kind::Block),
    (Kind::Row, Kind::Block),
];

pub(super) fn each(marks: &Marks, visit: Visitor<'_>) -> ControlFlow<Deduction> {
    let layout = marks.layout;
    for (base_kind, cover_kind) in BASES_AND_COVERS {
        let technique =
            if base_kind == Kind::Block { Technique::Pointing } else { Technique::Claiming };
        for base in layout.units_of(base_kind) {
            let places = marks.places_by_value(base);
            for &(cover, shared) in layout.crossings(base, cover_kind) {
                let (in_cover, crossing) =
                    (marks.places_by_value(cover), layout.shared_by(cover, base));
                let is_locked = |value: usize| {
                    (places[value] & !shared == 0)
                        & (places[value] != 0)
                        & (in_cover[value] & !crossing != 0)
                };
                let locked: u32 =
                    (0..places.len()).map(|value| u32::from(is_locked(value)) << value).sum();
                for value in ValueSet(locked).iter() {
                    let groups = [base, cover].map(|unit| vec![layout.places(unit, value)]);
                    confinement::offer(technique, groups, marks, visit)?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

/// The single must be of the same value, and in a unit of the base's kind.
pub(super) fn direct(marks: &Marks) -> Option<Deduction> {
    let layout = marks.layout;
    let reveals = |found: Deduction| {
        let Pattern::Confinement { bases, .. } = &found.pattern else { return None };
        let Home::Place(base, value) = layout.home(bases[0]) else { return None };
        let kind = layout.kind_of(base);
        let technique =
            if kind == Kind::Block { Technique::DirectPointing } else { Technique::DirectClaiming };
        let groups = layout.units_of(kind).map(|unit| layout.places(unit, value));
        confinement::direct(technique, found, groups, marks)
    };
    each(marks, &mut |found| reveals(found).map_or(ControlFlow::Continue(()), ControlFlow::Break))
        .break_value()
}

pub(super) fn each_intersection(marks: &Marks, visit: Visitor<'_>) -> ControlFlow<Deduction> {
    let layout = marks.layout;
    for unit in layout.scan().filter(|_| layout.sees_further) {
        for value in layout.values().filter(|&value| marks.places(unit, value) != 0) {
            let cells: SmallVec<[usize; 9]> = marks.cells_for(unit, value).collect();
            let pattern = || Pattern::Intersection(layout.places(unit, value));
            let found = Deduction::striking(
                Technique::Intersection,
                marks.seen_by_all(&cells, value),
                pattern,
            );
            found.map_or(ControlFlow::Continue(()), &mut *visit)?;
        }
    }
    ControlFlow::Continue(())
}
