//! Neighbours on a whispers line are far apart in value.

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let gap = rule.number_or((writer.side + 1) / 2);
    for pair in rule.cells.windows(2) {
        writer.relate(pair[0], pair[1], |a, b| (a - b).abs() >= gap);
    }
}
