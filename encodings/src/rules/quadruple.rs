//! Four cells hold the listed values, each as often as it is listed.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for (times, &value) in rule.numbers.iter().sorted().dedup_with_count() {
        // With this many of the four, any that leave out fewer must include one.
        let places = writer.places(&rule.cells, value);
        places.into_iter().combinations(5 - times).for_each(|some| writer.clause(some));
    }
}
