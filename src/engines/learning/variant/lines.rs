//! The rules that are read along a line of cells, as automata.

use std::cmp::Ordering;

use super::automaton::Automaton;

/// The state is the greatest height so far.
pub(super) fn skyscraper(line: &[usize], seen: usize) -> Automaton {
    let step = |top: usize, nth: usize, value: usize| {
        let is_possible = value != top && top.max(value) > nth;
        is_possible.then_some((top.max(value), usize::from(value > top)))
    };
    Automaton::new(line, line.len(), 0, step, (|_| true, seen))
}

/// The state has a bit for each listed value that is yet to be seen.
pub(super) fn quadruple(cells: &[usize], values: &[u32], side: usize) -> Automaton {
    let step = |missing: u8, _: usize, value: usize| {
        let is_met = |&nth: &usize| missing >> nth & 1 == 1 && values[nth] as usize == value;
        Some(((0..values.len()).find(is_met).map_or(missing, |nth| missing ^ 1 << nth), 0))
    };
    Automaton::new(cells, side, (1 << values.len()) - 1, step, (|missing| missing == 0, 0))
}

/// The values of three cells all rise, or all fall. The state is the last value, and the trend.
pub(super) fn between(cells: [usize; 3], side: usize) -> Automaton {
    let level = (0, Ordering::Equal);
    let step = |(last, trend): (usize, Ordering), nth: usize, value: usize| match nth {
        0 => Some(((value, trend), 0)),
        1 => (value != last).then_some(((value, value.cmp(&last)), 0)),
        _ => (value.cmp(&last) == trend).then_some((level, 0)),
    };
    Automaton::new(&cells, side, level, step, (|_| true, 0))
}
