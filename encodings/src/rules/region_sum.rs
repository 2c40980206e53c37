//! A line has the same sum on each of its visits to a region.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [_, _, regions] = writer.puzzle.units();
    let region_of = |cell: &usize| regions.iter().position(|region| region.contains(cell));
    let visits = rule.cells.chunk_by(|one, other| region_of(one) == region_of(other));
    let visits = visits.sorted_by_key(|visit| visit.len()).collect_vec();
    visits[1..].iter().for_each(|visit| writer.balance(visit, visits[0]));
}
