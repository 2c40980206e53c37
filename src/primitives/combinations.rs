//! The sets of different values that have a given sum.

use std::ops::RangeInclusive;

use crate::grid::ValueSet;

/// With more sets than this, a variable for each costs more than it saves.
const MOST_SETS: usize = 100;

/// The sets of this many values that have the total, unless there are too many.
pub(crate) fn combinations(
    total: usize,
    count: usize,
    values: RangeInclusive<usize>,
) -> Option<Vec<ValueSet>> {
    let mut sets: Vec<ValueSet> = Vec::new();
    complete(ValueSet::EMPTY, total, count, values, &mut sets).map(|()| sets)
}

fn complete(
    set: ValueSet,
    total: usize,
    count: usize,
    values: RangeInclusive<usize>,
    sets: &mut Vec<ValueSet>,
) -> Option<()> {
    if count == 0 {
        sets.extend((total == 0).then_some(set));
    }
    for highest in values.clone().filter(|&highest| count > 0 && highest <= total) {
        let (rest, lower) = (total - highest, *values.start()..=highest - 1);
        if can_make(rest, count - 1, lower.clone()) {
            complete(set | ValueSet::only(highest as u8), rest, count - 1, lower, sets)?;
        }
    }
    (sets.len() <= MOST_SETS).then_some(())
}

/// Whether this many different values can have the total.
pub(crate) fn can_make(total: usize, count: usize, values: RangeInclusive<usize>) -> bool {
    let ((low, high), spread) = (values.into_inner(), count * count.saturating_sub(1) / 2);
    low + count <= high + 1 && (count * low + spread..=count * high - spread).contains(&total)
}
