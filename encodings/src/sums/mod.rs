//! Sums: over cells, over the digits that some cells hold, and those that follow from whole units.

mod derived;
mod digits;
mod order;
mod parts;
mod span;

use itertools::Itertools;

use crate::equation::Equation;
use crate::integer::Integer;
use crate::writer::Writer;
use derived::derived_sums;
pub(crate) use digits::sets_with;
use parts::{Part, parts};
pub(crate) use span::Span;

impl Writer<'_, '_> {
    /// States a rule's sum: the cells add up to the total.
    pub fn sum(&mut self, cells: &[usize], total: i32) {
        self.weighted_sum(cells.iter().map(|&cell| (cell, 1)), total);
    }

    /// States a rule's sum: the two lists of cells add up to the same.
    pub fn balance(&mut self, left: &[usize], right: &[usize]) {
        let taken = right.iter().map(|&cell| (cell, -1));
        self.weighted_sum(left.iter().map(|&cell| (cell, 1)).chain(taken), 0);
    }

    /// States a rule's sum: the cells, each times its weight, add up to the total.
    pub fn weighted_sum(&mut self, terms: impl IntoIterator<Item = (usize, i32)>, total: i32) {
        let equation = self.premises.add_rule_sum(terms, total);
        if self.goes_on() {
            self.state(&equation);
        }
    }

    /// States the sums that follow from those of the rules and of the units.
    pub fn derive_sums(&mut self) {
        if self.premises.rule_sums().is_empty() || !self.is_extended() {
            return;
        }
        let [rows, _, regions] = self.puzzle.units();
        let tiling = if regions.len() == rows.len() { regions } else { rows };
        for equation in derived_sums(&self.premises, &tiling, &|| self.goes_on()) {
            if !self.goes_on() {
                return;
            }
            self.state(&equation);
            if let [part] = &parts(&equation, self.premises.units())[..]
                && part.weight.abs() == 1
            {
                self.list_sets(&part.cells, part.weight * equation.total());
            }
        }
    }

    fn state(&mut self, equation: &Equation) {
        if let Some(((&one, p), (&other, q))) = equation.weights().iter().collect_tuple() {
            return self.relate(one, other, |a, b| p * a + q * b == equation.total());
        }
        let parts = parts(equation, self.premises.units());
        let terms = parts.iter().map(|part| self.subtotal(part)).collect_vec();
        self.add_up(&terms, equation.total());
    }

    /// A part's weighted sum, held within what different values can make.
    fn subtotal(&mut self, part: &Part) -> Integer {
        let cells = part.cells.iter().map(|&cell| self.integer(cell)).collect_vec();
        self.sum_within(&cells, part.sums(self.side)).times(part.weight)
    }
}
