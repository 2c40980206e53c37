//! What locked candidates, subsets and fish have in common.
//!
//! If the members of n groups, the *bases*, all lie in n other groups, the *covers*, then the bases
//! use the covers up. Every other member of a cover is struck.
//!
//! The *direct* form of such a step strikes nothing. It places a hidden single that the strikes
//! would reveal, as a person does who keeps no pencil marks.

use std::ops::ControlFlow;

use super::Technique;
use super::layout::{Group, Mark};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use crate::grid::bits;

/// Is shown each deduction of a technique in turn, and says whether to go on.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(Deduction) -> ControlFlow<Deduction>;

/// Shows the deduction, if it strikes anything.
pub(super) fn offer(
    technique: Technique,
    [bases, covers]: [Vec<Group>; 2],
    marks: &Marks,
    visit: Visitor<'_>,
) -> ControlFlow<Deduction> {
    let members = covers.iter().flat_map(|&cover| marks.members(cover));
    let strikes: Vec<Mark> =
        members.filter(|&mark| !marks.layout.is_in_any(mark, &bases)).collect();
    let pattern = || Pattern::Confinement { bases, covers, single: None };
    Deduction::striking(technique, strikes, pattern).map_or(ControlFlow::Continue(()), visit)
}

/// The direct form of a confinement, if it leaves one of these groups a single member.
pub(super) fn direct(
    technique: Technique,
    found: Deduction,
    mut groups: impl Iterator<Item = Group>,
    marks: &Marks,
) -> Option<Deduction> {
    let Pattern::Confinement { bases, covers, .. } = found.pattern else { return None };
    let (single, last) = groups.find_map(|group| {
        let mut left = marks.members(group).filter(|mark| !found.strikes.contains(mark));
        let last = left.next().filter(|_| left.next().is_none())?;
        Some((group, last))
    })?;
    Some(Deduction::placing(
        technique,
        last,
        Pattern::Confinement { bases, covers, single: Some(single) },
    ))
}

/// Shows each choice of `size` of the sets that have at least two members, where the chosen ones
/// and the `seed` have just `most` members between them. Both come as bits, and choices ascend.
pub(super) fn tight_choices<B>(
    sets: &[u32],
    (size, most, seed): (usize, usize, u32),
    visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let fits = |(index, set): (usize, &u32)| {
        u32::from(set & set.wrapping_sub(1) != 0 && (set | seed).count_ones() as usize <= most)
            << index
    };
    let eligible: u32 = sets.iter().enumerate().map(fits).sum();
    extend(sets, eligible, (size, most), (0, seed), visit)
}

fn extend<B>(
    sets: &[u32],
    eligible: u32,
    (size, most): (usize, usize),
    (chosen, union): (u32, u32),
    visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if size == 0 && union.count_ones() as usize == most {
        return visit(chosen, union);
    }
    for index in bits(eligible).skip(size.wrapping_sub(1)) {
        let wider = union | sets[index];
        if wider.count_ones() as usize <= most {
            let below = eligible & ((1 << index) - 1);
            extend(sets, below, (size - 1, most), (chosen | 1 << index, wider), visit)?;
        }
    }
    ControlFlow::Continue(())
}
