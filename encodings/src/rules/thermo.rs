//! Values rise from a thermometer's bulb, or on a slow one never fall.

use super::Stated;
use crate::clauses::TRUE;
use crate::writer::Writer;

pub(super) fn strict(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    rule.cells.windows(2).for_each(|pair| writer.rises(TRUE, [pair[0], pair[1]], 1));
}

pub(super) fn slow(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    rule.cells.windows(2).for_each(|pair| writer.rises(TRUE, [pair[0], pair[1]], 0));
}
