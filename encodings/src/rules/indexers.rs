//! A cell's value says where the number of its own place stands: in its row, its column or its region.

use super::Stated;
use crate::writer::Writer;

pub(super) fn column(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [rows, _, _] = writer.puzzle.units();
    point(rule, writer, &rows);
}

pub(super) fn row(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [_, columns, _] = writer.puzzle.units();
    point(rule, writer, &columns);
}

pub(super) fn region(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [_, _, regions] = writer.puzzle.units();
    point(rule, writer, &regions);
}

/// A unit holds each number only once, so the implication is stated in both directions.
fn point(rule: &Stated<'_>, writer: &mut Writer<'_, '_>, units: &[Vec<usize>]) {
    for &cell in &rule.cells {
        let own =
            units.iter().find_map(|unit| Some((unit, unit.iter().position(|&it| it == cell)?)));
        let Some((unit, place)) = own else { continue };
        for (value, &there) in (1..).zip(unit) {
            let (pointer, pointed) = (writer.is(cell, value), writer.is(there, place as i32 + 1));
            writer.clause([-pointer, pointed]);
            writer.clause([pointer, -pointed]);
        }
    }
}
