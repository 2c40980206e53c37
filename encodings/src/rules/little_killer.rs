//! The values along a diagonal have the clue's sum, and may repeat.

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.sum(&rule.cells, rule.numbers[0]);
}
