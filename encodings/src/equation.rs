//! Linear equations over cells, which every solution satisfies by construction.
//!
//! The encoder derives sums that no rule states, by much the same method as satoku's engine. A false
//! one would remove solutions on both sides, and nothing would notice. So [`Equation`] has no
//! constructor outside this file, and no way to change a term. An equation is either
//!
//! - the sum of a unit or of a rule, which [`Premises`] hands out, or
//! - one equation plus a whole multiple of another, from [`Equation::plus`].
//!
//! The code that derives sums gets a shared reference to the premises, so it cannot add to them.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::Puzzle;

/// Says that the cells' values, each times its weight, add up to the total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Equation {
    /// The weight of each cell that takes part. No weight is 0.
    weights: BTreeMap<usize, i32>,
    total: i32,
}

impl Equation {
    /// A cell that stands in several `terms` gets the sum of their weights.
    fn new(terms: impl IntoIterator<Item = (usize, i32)>, total: i32) -> Self {
        let mut equation = Self { weights: BTreeMap::new(), total };
        terms.into_iter().for_each(|(cell, weight)| equation.add_term(cell, weight));
        equation
    }

    pub fn weights(&self) -> &BTreeMap<usize, i32> {
        &self.weights
    }

    pub fn total(&self) -> i32 {
        self.total
    }

    /// This equation plus `times` the other. The result holds wherever both of them do.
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

/// What a puzzle itself says about sums.
pub(crate) struct Premises {
    side: usize,
    units: Vec<Vec<usize>>,
    rule_sums: Vec<Equation>,
    /// By cell: the numbers of the sets of differing cells that it lies in, ascending.
    distinct_sets: Vec<Vec<usize>>,
    distinct_set_count: usize,
}

impl Premises {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut premises = Self {
            side: puzzle.side(),
            units: puzzle.units().concat(),
            rule_sums: Vec::new(),
            distinct_sets: vec![Vec::new(); puzzle.cells().len()],
            distinct_set_count: 0,
        };
        premises.units.clone().iter().for_each(|unit| premises.add_distinct(unit));
        premises
    }

    /// Notes that a rule makes these cells differ. If there are N of them, they are a unit.
    pub fn add_distinct(&mut self, cells: &[usize]) {
        cells.iter().for_each(|&cell| self.distinct_sets[cell].push(self.distinct_set_count));
        self.distinct_set_count += 1;
        if cells.len() == self.side && !self.units.iter().any(|unit| unit == cells) {
            self.units.push(cells.into());
        }
    }

    /// Whether each two of these cells are known to differ.
    pub fn are_distinct(&self, cells: &[usize]) -> bool {
        cells.iter().tuple_combinations().all(|(&one, &other)| {
            let is_shared = |set: &usize| self.distinct_sets[other].binary_search(set).is_ok();
            one != other && self.distinct_sets[one].iter().any(is_shared)
        })
    }

    /// Notes that a rule makes these cells, each with its weight, add up to the total.
    pub fn add_rule_sum(
        &mut self,
        terms: impl IntoIterator<Item = (usize, i32)>,
        total: i32,
    ) -> Equation {
        let equation = Equation::new(terms, total);
        self.rule_sums.push(equation.clone());
        equation
    }

    /// The number of values, N.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The sets of N cells whose values differ: the rows, the columns, the blocks or regions, and
    /// then those of the rules.
    pub fn units(&self) -> &[Vec<usize>] {
        &self.units
    }

    /// An equation for each of the [`units`](Self::units): it holds each value from 1 to N once.
    pub fn unit_sums(&self) -> Vec<Equation> {
        let total = (self.side * (self.side + 1) / 2) as i32;
        let sum = |unit: &Vec<usize>| Equation::new(unit.iter().map(|&cell| (cell, 1)), total);
        self.units.iter().map(sum).collect()
    }

    pub fn rule_sums(&self) -> &[Equation] {
        &self.rule_sums
    }
}
