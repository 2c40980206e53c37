//! Wings.
//!
//! *XY-Wing*: a *pivot* cell of x and y sees two *pincers*, one of x and z and one of y and z. One
//! pincer is then z, which is struck from the cells that see both. In an *XYZ-Wing* the pivot has z
//! too, so those cells must also see the pivot.
//!
//! *WXYZ-Wing* and *VWXYZ-Wing*: three or four cells of a unit have one value more than their
//! number, and a cell of x and z sees all their places for x. Either that cell is z, or it is x
//! and the set needs all its other values. So z is struck from the cells that see every z among
//! them. If the cell sees their places for z too, the same goes for each of the set's values.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::Technique;
use super::confinement::tight_choices;
use super::layout::Mark;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::subsets::values_by_position;
use crate::grid::{ValueSet, bits};

/// The wings whose pivot has two values, or three.
pub(super) fn with_pivot(size: usize, marks: &Marks) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::XyWing, Technique::XyzWing][size - 2];
    let pivots = marks.layout.cells().filter(move |&cell| marks.values(cell).len() == size);
    pivots.flat_map(move |pivot| {
        let own = marks.values(pivot);
        let is_pincer =
            |&cell: &usize| marks.values(cell).len() == 2 && (marks.values(cell) | own).len() == 3;
        let pincers = marks.layout.peers(pivot).iter().copied().filter(is_pincer).collect_vec();
        pincers.into_iter().tuple_combinations().filter_map(move |(first, second)| {
            let [one, other] = [first, second].map(|cell| marks.values(cell));
            let value = (one & other).single().filter(|_| (one | other | own).len() == 3)?;
            let holders = &[first, second, pivot][..size];
            let pattern = || Pattern::Pivot { pivot, pincers: [first, second], value };
            let is_wing = own.contains(value) == (size == 3);
            Deduction::striking(
                technique,
                marks.seen_by_all(holders, value).filter(|_| is_wing),
                pattern,
            )
        })
    })
}

/// The easiest wing with a set of three cells or four, and of those the one that strikes most.
pub(super) fn best_with_set(size: usize, marks: &Marks) -> Option<Deduction> {
    let wings = with_set(size, marks).into_iter();
    wings.min_by_key(|found| (found.rating, Reverse(found.strikes.len())))
}

/// The wings with a set of three cells, or of four.
pub(super) fn with_set(size: usize, marks: &Marks) -> Vec<Deduction> {
    let layout = marks.layout;
    let pairs = layout.cells().filter(|&cell| marks.values(cell).len() == 2).collect_vec();
    let mut found: Vec<Deduction> = Vec::new();
    for unit in layout.scan() {
        let sets = values_by_position(unit, marks);
        let _ =
            tight_choices(&sets[..layout.side], (size, size + 1, 0), &mut |positions, values| {
                let set = bits(positions)
                    .map(|position| layout.units.cells(unit)[position])
                    .collect_vec();
                let fits =
                    |pair: &&usize| marks.values(**pair).0 & !values == 0 && !set.contains(pair);
                let wing = |&pair: &usize| almost_locked(pair, &set, ValueSet(values), marks);
                found.extend(pairs.iter().filter(fits).filter_map(wing));
                ControlFlow::<()>::Continue(())
            });
    }
    found
}

fn almost_locked(pair: usize, set: &[usize], values: ValueSet, marks: &Marks) -> Option<Deduction> {
    let unseen = set.iter().filter(|&&cell| !marks.layout.sees(pair, cell));
    let linked = unseen.fold(marks.values(pair), |linked, &cell| linked - marks.values(cell));
    let certain = match linked.len() {
        0 => return None,
        1 => marks.values(pair) - linked,
        _ => values,
    };
    let mut strikes: Vec<Mark> = Vec::new();
    for value in certain.iter() {
        let holders = set.iter().copied().chain([pair]);
        let holders = holders.filter(|&cell| marks.values(cell).contains(value)).collect_vec();
        strikes.extend(marks.seen_by_all(&holders, value));
    }
    // Whatever the scale's reason, it rates a set hardest when its largest cell has three values.
    let largest = set.iter().map(|&cell| marks.values(cell).len()).max()?;
    let (technique, tenths) = match set.len() {
        3 => (Technique::WxyzWing, 1 - largest.abs_diff(3)),
        _ => (Technique::VwxyzWing, 2 - largest.abs_diff(3)),
    };
    let pattern = || Pattern::AlmostLocked { pair, set: set.to_vec(), linked };
    Some(Deduction::striking(technique, strikes, pattern)?.harder_by(tenths))
}
