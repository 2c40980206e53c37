//! Cells that hold the same values as others.

use super::Stated;
use crate::writer::Writer;

pub(super) fn palindrome(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let mirrored = rule.cells.iter().zip(rule.cells.iter().rev()).take(rule.cells.len() / 2);
    mirrored.for_each(|(&one, &other)| writer.relate(one, other, |a, b| a == b));
}

pub(super) fn clone(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let copied = rule.cells.iter().zip(&rule.cells[rule.cells.len() / 2..]);
    copied.for_each(|(&one, &other)| writer.relate(one, other, |a, b| a == b));
}
