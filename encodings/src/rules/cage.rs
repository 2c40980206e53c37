//! A cage's values differ, and have its sum if it has one.

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.distinct(&rule.cells);
    if let Some(&total @ 1..) = rule.numbers.first() {
        writer.sum(&rule.cells, total);
        writer.list_sets(&rule.cells, total);
    }
}
