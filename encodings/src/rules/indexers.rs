//! A cell's value says where its own column's number stands in its row, or its row's in its column.

use super::Stated;
use crate::rule::Place;
use crate::writer::Writer;

pub(super) fn column(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    point(rule, writer, |(row, column), value| ((row, value), column));
}

pub(super) fn row(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    point(rule, writer, |(row, column), value| ((value, column), row));
}

/// `target` gives the place to which an indexer's value points, and the number that must stand there.
/// A line holds that number only once, so the implication is stated in both directions.
fn point(rule: &Stated<'_>, writer: &mut Writer<'_, '_>, target: fn(Place, i32) -> (Place, i32)) {
    for (&cell, &place) in rule.cells.iter().zip(rule.places) {
        for value in 1..=writer.side {
            let (there, number) = target(place, value);
            let there = writer.puzzle.cell_at(there).expect("a value names a line of the grid");
            let (pointer, pointed) = (writer.is(cell, value), writer.is(there, number));
            writer.clause([-pointer, pointed]);
            writer.clause([pointer, -pointed]);
        }
    }
}
