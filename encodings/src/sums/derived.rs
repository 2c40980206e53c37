//! The sums that follow from whole units: killer solvers' "rule of 45".
//!
//! A unit's values add up to N(N+1)/2. Taking away the sums that lie mostly in some units leaves
//! an equation over the few cells that stick in or out. Each is made by [`Equation::plus`] alone,
//! and so follows from the rules.

use itertools::{Itertools, iproduct};

use super::Equation;
use crate::writer::Writer;

/// Longer equations seldom strike anything.
const MOST_CELLS: usize = 8;

impl Writer<'_, '_> {
    pub fn derive_sums(&mut self) {
        let stated = std::mem::take(&mut self.equations);
        if stated.is_empty() || !self.is_extended() {
            return;
        }
        let [rows, columns, regions] = self.puzzle.units();
        let mut areas: Vec<Vec<&Vec<usize>>> = Vec::new();
        for (lines, length) in iproduct!([&rows, &columns], 1..=rows.len()) {
            areas.extend(lines.windows(length).map(|run| run.iter().collect()));
        }
        let most_regions = if regions.len() <= 9 { 4 } else { 2 };
        areas.extend((1..=most_regions).flat_map(|count| regions.iter().combinations(count)));

        let unit_sum = self.side * (self.side + 1) / 2;
        let remainder = |area: &Vec<&Vec<usize>>| {
            let add_unit =
                |sum: Equation, unit: &&Vec<usize>| sum.plus(1, &Equation::sum(unit, unit_sum));
            stated.iter().fold(area.iter().fold(Equation::default(), add_unit), shortened_by)
        };
        let is_of_use = |rest: &Equation| {
            rest.weights.len() <= MOST_CELLS
                && rest.weights.values().all(|weight| weight.abs() <= 2)
                && rest.weights.len() < rows.len()
        };
        for equation in areas.iter().map(remainder).filter(is_of_use).unique() {
            self.state(&equation);
            let cells = equation.weights.keys().copied().collect_vec();
            let holds_all = |unit: &Vec<usize>| cells.iter().all(|cell| unit.contains(cell));
            if let Ok(weight @ (1 | -1)) = equation.weights.values().all_equal_value()
                && rows.iter().chain(&columns).chain(&regions).any(holds_all)
            {
                self.list_sets(&cells, weight * equation.total);
            }
        }
    }
}

/// The equation less the other, if that has fewer cells.
fn shortened_by(equation: Equation, other: &Equation) -> Equation {
    let cancelled =
        other.weights.iter().filter(|(cell, weight)| equation.weights.get(cell) == Some(weight));
    if 2 * cancelled.count() > other.weights.len() { equation.plus(-1, other) } else { equation }
}
