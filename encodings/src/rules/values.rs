//! Rules on the value of each cell by itself.

use super::Stated;
use crate::writer::Writer;

pub(super) fn candidates(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    rule.cells.iter().for_each(|&cell| writer.confine(cell, |value| rule.numbers.contains(&value)));
}

pub(super) fn odd(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    rule.cells.iter().for_each(|&cell| writer.confine(cell, |value| value % 2 != 0));
}

pub(super) fn even(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    rule.cells.iter().for_each(|&cell| writer.confine(cell, |value| value % 2 == 0));
}
