//! Aligned pair and triple exclusion.
//!
//! List the ways to fill two or three cells. A way is ruled out if it repeats a value in cells that
//! see each other, or takes every value of a *witness*, a cell that sees them all. A candidate that
//! is in no way that remains is struck.
//!
//! The scale asks for two witnesses, and a triple's third cell must be a peer of one of the others,
//! with at most three values.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::Technique;
use super::confinement::Visitor;
use super::layout::Mark;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use crate::grid::ValueSet;

pub(super) fn each(size: usize, marks: &Marks, visit: Visitor<'_>) -> ControlFlow<Deduction> {
    let layout = marks.layout;
    let is_small = |cell: &usize| (2..=size).contains(&marks.values(*cell).len());
    let empty = layout.cells().filter(|&cell| !marks.values(cell).is_empty()).collect_vec();
    let small: Vec<bool> = layout.cells().map(|cell| is_small(&cell)).collect();
    // By cell: which of the second cell's small peers it sees, as bits.
    let mut seen: Vec<u128> = vec![0; layout.cells().len()];
    let mut witnesses: Vec<usize> = Vec::new();
    for (index, &second) in empty.iter().enumerate() {
        let near = layout.peers(second).iter().copied().filter(|&peer| small[peer]);
        let near = near.take(u128::BITS as usize).collect_vec();
        seen.fill(0);
        for (bit, &witness) in near.iter().enumerate() {
            layout.peers(witness).iter().for_each(|&peer| seen[peer] |= 1 << bit);
        }
        let partners = empty[..index].iter().copied().filter(|&cell| has_two(seen[cell]));
        let is_third = |&cell: &usize| small[cell] && cell != second && has_two(seen[cell]);
        let thirds = empty.iter().copied().filter(is_third).collect_vec();
        let mut examine = |cells: &[usize], mut common: u128| {
            let values = marks.values_in(cells);
            witnesses.clear();
            while common != 0 {
                let witness = near[common.trailing_zeros() as usize];
                witnesses.extend((marks.values(witness) - values).is_empty().then_some(witness));
                common &= common - 1;
            }
            let found = (!witnesses.is_empty()).then(|| exclude(cells, &witnesses, marks));
            found.flatten().map_or(ControlFlow::Continue(()), &mut *visit)
        };
        for first in partners {
            if size == 2 {
                examine(&[first, second], seen[first])?;
                continue;
            }
            for &third in &thirds {
                let common = seen[first] & seen[third];
                let is_beside = |cell: usize, other: usize| {
                    layout.sees(cell, first) || layout.sees(cell, other)
                };
                let was_examined = || third < second && small[second] && is_beside(second, third);
                if has_two(common) && third != first && is_beside(third, second) && !was_examined()
                {
                    examine(&[first, second, third], common)?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

fn has_two(set: u128) -> bool {
    set & set.wrapping_sub(1) != 0
}

fn exclude(cells: &[usize], witnesses: &[usize], marks: &Marks) -> Option<Deduction> {
    let mut possible: [ValueSet; 3] = [ValueSet::EMPTY; 3];
    for first in marks.values(cells[0]).iter().map(ValueSet::only) {
        let seconds = left_for(cells, &[first], witnesses, marks);
        if cells.len() == 2 && !seconds.is_empty() {
            possible[0] |= first;
            possible[1] |= seconds;
        }
        for second in seconds.iter().map(ValueSet::only).filter(|_| cells.len() == 3) {
            let thirds = left_for(cells, &[first, second], witnesses, marks);
            if !thirds.is_empty() {
                possible = [possible[0] | first, possible[1] | second, possible[2] | thirds];
            }
        }
    }
    if cells.iter().zip(possible).all(|(&cell, values)| marks.values(cell) == values) {
        return None;
    }
    let impossible =
        |(&cell, values): (&usize, ValueSet)| marks.among(cell, marks.values(cell) - values);
    let strikes: Vec<Mark> = cells.iter().zip(possible).flat_map(impossible).collect();
    let technique =
        [Technique::AlignedPairExclusion, Technique::AlignedTripleExclusion][cells.len() - 2];
    Deduction::striking(technique, strikes, || Pattern::Aligned {
        cells: cells.to_vec(),
        witnesses: witnesses.to_vec(),
    })
}

/// The values that the next cell can take, once those before it hold the `chosen` ones.
#[inline(always)]
fn left_for(cells: &[usize], chosen: &[ValueSet], witnesses: &[usize], marks: &Marks) -> ValueSet {
    let next = cells[chosen.len()];
    let (mut left, mut taken) = (marks.values(next), ValueSet::EMPTY);
    for (&cell, &value) in cells.iter().zip(chosen) {
        taken |= value;
        if marks.layout.sees(cell, next) {
            left = left - value;
        }
    }
    let spared = witnesses.iter().map(|&witness| (marks.values(witness) - taken).0);
    spared.fold(left, |left, rest| {
        left - ValueSet(if rest & rest.wrapping_sub(1) == 0 { rest } else { 0 })
    })
}
