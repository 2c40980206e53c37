//! Four cells hold the listed values, each as often as it is listed.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for (times, &value) in rule.numbers.iter().sorted().dedup_with_count() {
        // If `value` stands in at least `times` of the four cells, at most `4 - times` cells lack it.
        // So among any `5 - times` of the cells one holds it, and each such choice is a clause.
        let places = writer.places(&rule.cells, value);
        places.into_iter().combinations(5 - times).for_each(|some| writer.clause(some));
    }
}
