//! A lockout line's ends are far apart, and each inner value is above both or below both.

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [first, inside @ .., last] = &rule.cells[..] else { return };
    let gap = rule.number_or(writer.side / 2);
    writer.relate(*first, *last, |a, b| (a - b).abs() >= gap);
    for &cell in inside {
        let is_above = writer.helper_for_order([*first, cell]);
        for &end in [first, last] {
            writer.rises(is_above, [end, cell], 1);
            writer.rises(-is_above, [cell, end], 1);
        }
    }
}
