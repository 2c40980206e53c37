//! A line has the same sum on each of its visits to a region. Cells in no region do not count.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [_, _, regions] = writer.puzzle.units();
    let region_of = |cell: &usize| regions.iter().position(|region| region.contains(cell));
    let cells = rule.cells.iter().copied().filter(|cell| region_of(cell).is_some()).collect_vec();
    let visits = cells.chunk_by(|one, other| region_of(one) == region_of(other));
    let visits = visits.sorted_by_key(|visit| visit.len()).collect_vec();
    visits.iter().skip(1).for_each(|visit| writer.balance(visit, visits[0]));
}
