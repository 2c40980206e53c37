//! The values on a nabner line differ, and no two are consecutive.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.distinct(&rule.cells);
    let held =
        (1..=writer.side).map(|value| writer.any(writer.places(&rule.cells, value))).collect_vec();
    held.windows(2).for_each(|pair| writer.clause([-pair[0], -pair[1]]));
}
