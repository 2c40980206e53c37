//! A line's inner values lie strictly between those at its ends.

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [first, inside @ .., last] = &rule.cells[..] else { return };
    if inside.is_empty() {
        return;
    }
    let ascends = writer.helper_for_order([*first, *last]);
    for (condition, low, high) in [(ascends, *first, *last), (-ascends, *last, *first)] {
        for &cell in inside {
            writer.rises(condition, [low, cell], 1);
            writer.rises(condition, [cell, high], 1);
        }
    }
}
