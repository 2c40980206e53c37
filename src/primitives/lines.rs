//! The rules that are read along a line of cells, as automata.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;

use super::combinations::can_make;
use super::machine::Table;

/// A sandwich or an X-sum: the values on a stretch of a line have a sum, and say where that lies. Each
/// has its row or column, from the clue's side, and its clue.
pub(crate) enum StretchSum {
    Sandwich(Vec<usize>, usize),
    XSum(Vec<usize>, usize),
}

/// What a rule asks of the values along its line, whichever cells those are in.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Pattern {
    Skyscraper(usize),
    Quadruple(Vec<u32>),
    /// One end of a `between` line, one of its inner cells, and the other end.
    Between,
    /// The same for a `lockout` line.
    Outside,
    Sandwich(usize),
    XSum(usize),
}

/// The table of each pattern that a puzzle has needed so far.
#[derive(Default)]
pub(crate) struct Tables {
    side: usize,
    by_pattern: HashMap<Pattern, Arc<Table>>,
}

impl Tables {
    pub fn new(side: usize) -> Self {
        Self { side, by_pattern: HashMap::new() }
    }

    pub(super) fn side(&self) -> usize {
        self.side
    }

    /// The line that an automaton reads for a stretch, and its table.
    pub(super) fn stretch(&mut self, stretch: StretchSum) -> (Vec<usize>, Arc<Table>) {
        // All clues above what a line can make share one table, which bounds the number of tables.
        let too_high = self.side * (self.side + 1) / 2 + 1;
        match stretch {
            StretchSum::Sandwich(line, total) => {
                (line, self.of(Pattern::Sandwich(total.min(too_high))))
            }
            StretchSum::XSum(line, total) => (line, self.of(Pattern::XSum(total.min(too_high)))),
        }
    }

    pub(super) fn of(&mut self, pattern: Pattern) -> Arc<Table> {
        let side = self.side;
        let table = self.by_pattern.entry(pattern).or_insert_with_key(|pattern| {
            Arc::new(match pattern {
                Pattern::Skyscraper(seen) => skyscraper(side, *seen),
                Pattern::Quadruple(values) => quadruple(side, values),
                Pattern::Between => three(side, |trend| trend),
                Pattern::Outside => three(side, Ordering::reverse),
                Pattern::Sandwich(total) => sandwich(side, *total),
                Pattern::XSum(total) => x_sum(side, *total),
            })
        });
        Arc::clone(table)
    }
}

/// The state is the greatest height so far.
fn skyscraper(side: usize, seen: usize) -> Table {
    let next = |top: usize, nth: usize, value: usize| {
        let is_possible = value != top && top.max(value) > nth;
        is_possible.then_some((top.max(value), usize::from(value > top)))
    };
    Table::new(side, side, 0, next, (|_| true, seen))
}

/// The state has a bit for each listed value that is yet to be seen.
fn quadruple(side: usize, values: &[u32]) -> Table {
    let next = |missing: u8, _: usize, value: usize| {
        let is_met = |&nth: &usize| missing >> nth & 1 == 1 && values[nth] as usize == value;
        Some(((0..values.len()).find(is_met).map_or(missing, |nth| missing ^ 1 << nth), 0))
    };
    Table::new(4, side, (1 << values.len()) - 1, next, (|missing| missing == 0, 0))
}

/// The values of three cells rise or fall, and then do what `onwards` makes of that trend. The state is
/// the last value, and the trend.
fn three(side: usize, onwards: fn(Ordering) -> Ordering) -> Table {
    let level = (0, Ordering::Equal);
    let next = |(last, trend): (usize, Ordering), nth: usize, value: usize| match nth {
        0 => Some(((value, trend), 0)),
        1 => (value != last).then_some(((value, value.cmp(&last)), 0)),
        _ => (value.cmp(&last) == onwards(trend)).then_some((level, 0)),
    };
    Table::new(3, side, level, next, (|_| true, 0))
}

fn sandwich(side: usize, total: usize) -> Table {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum State {
        Before,
        Inside { crust: usize, length: usize },
        After,
    }
    let next = |state: State, _: usize, value: usize| match (state, value == 1 || value == side) {
        (State::Before, true) => Some((State::Inside { crust: value, length: 0 }, 0)),
        (State::Inside { crust, length }, true) => {
            (value != crust && can_make(total, length, 2..=side - 1)).then_some((State::After, 0))
        }
        (State::Inside { crust, length }, false) => {
            Some((State::Inside { crust, length: length + 1 }, value))
        }
        (State::After, true) => None,
        (State::Before | State::After, false) => Some((state, 0)),
    };
    Table::new(side, side, State::Before, next, (|state| state == State::After, total))
}

/// The state is the number of cells that are yet to be added.
fn x_sum(side: usize, total: usize) -> Table {
    let next = |left: usize, nth: usize, value: usize| match (nth, left) {
        (0, _) => can_make(total, value, 1..=side).then_some((value - 1, value)),
        (_, 0) => Some((0, 0)),
        _ => Some((left - 1, value)),
    };
    Table::new(side, side, 0, next, (|_| true, total))
}
