//! The set of digits that some cells hold, where their values differ.
//!
//! A solver that reasons about the set need not go through each order of its digits.

use itertools::Itertools;

use crate::Literal;
use crate::integer::Integer;
use crate::writer::Writer;

/// With more sets than this, listing them costs more than it saves.
const MOST_SETS: usize = 100;

impl Writer<'_, '_> {
    /// States that the cells' digits are one of these sets, all as large as the number of cells.
    pub fn one_set_of(&mut self, cells: &[usize], sets: &[Vec<i32>]) {
        if !self.is_stating() {
            let held =
                (1..=self.side).map(|digit| self.or(self.places(cells, digit))).collect_vec();
            let whole = sets
                .iter()
                .map(|set| self.and(set.iter().map(|&digit| held[digit as usize - 1])))
                .collect_vec();
            return self.clause(whole);
        }
        let chosen: Vec<Literal> = sets.iter().map(|_| self.helper()).collect();
        self.clause(chosen.iter().copied());
        for digit in 1..=self.side {
            let is_held = self.any(self.places(cells, digit));
            for (held, has_digit) in [(is_held, true), (-is_held, false)] {
                let fitting =
                    chosen.iter().zip(sets).filter(|(_, set)| set.contains(&digit) == has_digit);
                let fitting = fitting.map(|(&choice, _)| choice).collect_vec();
                fitting.iter().for_each(|&choice| self.clause([-choice, held]));
                self.clause(fitting.into_iter().chain([-held]));
            }
        }
    }

    /// Adds the sets of digits that make a total, for cells whose sum is stated.
    pub fn list_sets(&mut self, cells: &[usize], total: i32) {
        let sets = sets_with(cells.len(), self.side, total);
        if let Some(sets) = sets.filter(|_| self.is_extended() && cells.len() > 2) {
            self.one_set_of(cells, &sets);
        }
    }

    /// States that those cells of a row or a column whose literal in `chosen` holds add up to the total.
    pub fn chosen_add_up(&mut self, line: &[usize], chosen: &[Literal], total: i32) {
        let counted: Vec<Literal> = (1..=self.side).map(|_| self.helper()).collect();
        for (digit, &is_counted) in (1..).zip(&counted) {
            for (place, &is_chosen) in self.places(line, digit).into_iter().zip(chosen) {
                self.define([-place, -is_chosen, is_counted]);
                self.define([-place, is_chosen, -is_counted]);
            }
        }
        let digits = (1..).zip(&counted).map(|(digit, &flag)| Integer::flag(flag).times(digit));
        self.add_up(&digits.collect_vec(), total);
        if self.is_extended() {
            let cells = chosen.iter().map(|&flag| Integer::flag(flag).times(-1));
            self.add_up(&counted.into_iter().map(Integer::flag).chain(cells).collect_vec(), 0);
        }
    }
}

/// The sets of `count` different digits up to `side` that make the total, unless they are too many.
pub(crate) fn sets_with(count: usize, side: i32, total: i32) -> Option<Vec<Vec<i32>>> {
    let mut sets: Vec<Vec<i32>> = Vec::new();
    collect_sets(&mut Vec::new(), count as i32, side, total, &mut sets);
    (sets.len() <= MOST_SETS).then_some(sets)
}

/// Extends `set` by `count` different digits, none above `highest`, that make the total. It stops
/// once there are too many sets.
fn collect_sets(
    set: &mut Vec<i32>,
    count: i32,
    highest: i32,
    total: i32,
    sets: &mut Vec<Vec<i32>>,
) {
    let least = count * (count + 1) / 2;
    let is_possible =
        count <= highest && (least..=least + count * (highest - count)).contains(&total);
    if !is_possible || sets.len() > MOST_SETS {
        return;
    }
    if count == 0 {
        return sets.push(set.clone());
    }
    set.push(highest);
    collect_sets(set, count - 1, highest - 1, total - highest, sets);
    set.pop();
    collect_sets(set, count, highest - 1, total, sets);
}
