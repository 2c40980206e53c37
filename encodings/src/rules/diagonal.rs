//! The values along a main diagonal differ.

use super::Stated;
use crate::writer::Writer;

pub(super) fn falling(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.distinct(&writer.puzzle.ray((0, 0), (1, 1)));
}

pub(super) fn rising(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.distinct(&writer.puzzle.ray((writer.side + 1, 0), (-1, 1)));
}

pub(super) fn both(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    falling(rule, writer);
    rising(rule, writer);
}
