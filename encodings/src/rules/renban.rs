//! A renban line holds a run of consecutive digits, in any order.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let length = rule.cells.len() as i32;
    let runs = (1..=writer.side + 1 - length).map(|lowest| (lowest..lowest + length).collect());
    writer.distinct(&rule.cells);
    writer.one_set_of(&rule.cells, &runs.collect_vec());
}
