//! Cells equally far from a line's middle have one sum, which a middle cell holds.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let (line, last) = (&rule.cells, rule.cells.len() - 1);
    let teeth = |nth: usize| [nth, last - nth].into_iter().dedup().map(|at| line[at]).collect_vec();
    for nth in 0..last / 2 {
        writer.balance(&teeth(nth), &teeth(last / 2));
    }
}
