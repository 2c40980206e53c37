//! The values between a line's 1 and its N, the crusts, have the clue's sum.

use super::Stated;
use crate::Literal;
use crate::clauses::FALSE;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let (mut is_past_low, mut is_past_high) = (FALSE, FALSE);
    let mut fillings: Vec<Literal> = Vec::new();
    for &cell in &rule.cells {
        let (is_low, is_high) = (writer.is(cell, 1), writer.is(cell, writer.side));
        let rising = -writer.any([-is_past_low, is_past_high, is_high]);
        let falling = -writer.any([-is_past_high, is_past_low, is_low]);
        fillings.push(writer.any([rising, falling]));
        is_past_low = writer.any([is_past_low, is_low]);
        is_past_high = writer.any([is_past_high, is_high]);
    }
    writer.chosen_add_up(&rule.cells, &fillings, rule.numbers[0]);
}
