//! A line's values add up to what stands at its end, or its ends.

use super::Stated;
use crate::writer::Writer;

pub(super) fn single(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.balance(&rule.cells[1..], &rule.cells[..1]);
}

pub(super) fn pill(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let (digits, line) = rule.cells.split_at(rule.numbers[0] as usize);
    let powers_of_ten = (0..).map(|power: u32| -10_i32.pow(power));
    let number = digits.iter().rev().copied().zip(powers_of_ten);
    writer.weighted_sum(line.iter().map(|&cell| (cell, 1)).chain(number), 0);
}

pub(super) fn double(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    if let [first, inside @ .., last] = &rule.cells[..] {
        writer.balance(inside, &[*first, *last]);
    }
}
