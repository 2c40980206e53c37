//! The values along a diagonal have the clue's sum, and may repeat.

use super::Stated;
use crate::sums::Equation;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.equation(Equation::sum(&rule.cells, rule.numbers[0]));
}
