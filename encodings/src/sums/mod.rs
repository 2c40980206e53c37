//! Sums: over cells, over the digits that some cells hold, and those that follow from whole units.

mod derived;
mod digits;
mod order;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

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

/// Cells of one unit that have one weight.
struct Part {
    cells: Vec<usize>,
    weight: i32,
}

impl Part {
    fn sums(&self, side: i32) -> RangeInclusive<i32> {
        let count = self.cells.len() as i32;
        let least = count * (count + 1) / 2;
        least..=least + count * (side - count)
    }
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

    /// Its terms in few parts, by rising weight.
    fn parts(&self, units: &[Vec<usize>]) -> Vec<Part> {
        let (mut rest, mut parts): (_, Vec<Part>) = (self.weights.clone(), Vec::new());
        while let Some(&weight) = rest.values().min() {
            let within = |unit: &Vec<usize>| {
                unit.iter().copied().filter(|cell| rest.get(cell) == Some(&weight)).collect_vec()
            };
            let cells = units.iter().map(within).max_by_key(Vec::len).expect("a grid has rows");
            rest.retain(|cell, _| !cells.contains(cell));
            parts.push(Part { cells, weight });
        }
        parts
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

    fn state(&mut self, equation @ Equation { weights, total }: &Equation) {
        if let Some(((&one, p), (&other, q))) = weights.iter().collect_tuple() {
            return self.relate(one, other, |a, b| p * a + q * b == *total);
        }
        let terms =
            equation.parts(&self.units).iter().map(|part| self.subtotal(part)).collect_vec();
        self.add_up(&terms, *total);
    }

    /// A part's sum, held within what different values can make.
    fn subtotal(&mut self, part: &Part) -> Integer {
        let cells = part.cells.iter().map(|&cell| self.integer(cell)).collect_vec();
        self.sum_within(&cells, part.sums(self.side)).times(part.weight)
    }
}
