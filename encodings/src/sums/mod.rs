//! Sums: over cells, over the digits that some cells hold, and those that follow from whole units.

mod derived;
mod digits;
mod order;

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::writer::Writer;
pub(crate) use order::Integer;

/// The cells' values, each times its weight, add up to the total.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Equation {
    /// By cell. None is 0.
    weights: BTreeMap<usize, i32>,
    total: i32,
}

impl Equation {
    pub fn sum(cells: &[usize], total: i32) -> Self {
        let mut equation = Self { total, ..Self::default() };
        cells.iter().for_each(|&cell| equation.add_term(cell, 1));
        equation
    }

    /// The two lists of cells have the same sum.
    pub fn balance(left: &[usize], right: &[usize]) -> Self {
        Self::sum(left, 0).plus(-1, &Self::sum(right, 0))
    }

    /// What holds if both this and the other do.
    pub fn plus(mut self, times: i32, other: &Self) -> Self {
        other.weights.iter().for_each(|(&cell, weight)| self.add_term(cell, times * weight));
        Self { total: self.total + times * other.total, ..self }
    }

    fn add_term(&mut self, cell: usize, weight: i32) {
        match self.weights.remove(&cell).unwrap_or(0) + weight {
            0 => None,
            weight => self.weights.insert(cell, weight),
        };
    }
}

impl Writer<'_, '_> {
    /// States a rule's sum, and keeps it for the sums that may follow from it.
    pub fn equation(&mut self, equation: Equation) {
        self.state(&equation);
        self.equations.push(equation);
    }

    fn state(&mut self, Equation { weights, total }: &Equation) {
        if let Some(((&one, p), (&other, q))) = weights.iter().collect_tuple() {
            return self.relate(one, other, |a, b| p * a + q * b == *total);
        }
        let by_weight = weights.iter().sorted_by_key(|(_, weight)| **weight);
        let terms =
            by_weight.map(|(&cell, &weight)| self.integer(cell).times(weight)).collect_vec();
        self.add_up(&terms, *total);
    }
}
