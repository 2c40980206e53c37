//! The first X values of a line have the clue's sum, where X is the first of them.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let first = writer.integer(rule.cells[0]);
    let counted = (1..=writer.side).map(|nth| first.at_least(nth)).collect_vec();
    writer.chosen_add_up(&rule.cells, &counted, rule.numbers[0]);
}
