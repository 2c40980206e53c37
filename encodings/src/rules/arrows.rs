//! A line's values add up to what stands at its end, or its ends.

use super::Stated;
use crate::sums::Equation;
use crate::writer::Writer;

pub(super) fn single(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.equation(Equation::balance(&rule.cells[1..], &rule.cells[..1]));
}

pub(super) fn pill(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let (digits, line) = rule.cells.split_at(rule.numbers[0] as usize);
    let append = |number: Equation, &digit: &usize| Equation::sum(&[digit], 0).plus(10, &number);
    let number = digits.iter().fold(Equation::default(), append);
    writer.equation(Equation::sum(line, 0).plus(-1, &number));
}

pub(super) fn double(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    if let [first, inside @ .., last] = &rule.cells[..] {
        writer.equation(Equation::balance(inside, &[*first, *last]));
    }
}
