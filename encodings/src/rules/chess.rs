//! Cells that are one move of a chess piece apart differ.

use super::Stated;
use crate::writer::Writer;

pub(super) fn knight(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for pair in writer.puzzle.pairs(|rows, columns| rows * columns == 2) {
        writer.distinct(&pair);
    }
}

pub(super) fn king(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for pair in writer.puzzle.pairs(|rows, columns| rows.max(columns) == 1) {
        writer.distinct(&pair);
    }
}
