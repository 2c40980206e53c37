//! Lines on which any three cells in a row hold values of three different classes.

use super::Stated;
use crate::writer::Writer;

pub(super) fn entropic(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let side = writer.side;
    alternate(&rule.cells, writer, |value| (3 * value - 1) / side);
}

pub(super) fn modular(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    alternate(&rule.cells, writer, |value| value % 3);
}

fn alternate(line: &[usize], writer: &mut Writer<'_, '_>, class: impl Fn(i32) -> i32) {
    for distance in [1, 2] {
        for (&one, &other) in line.iter().zip(&line[distance..]) {
            writer.relate(one, other, |a, b| class(a) != class(b));
        }
    }
}
