//! Whether the sums of the units and the rules fix some other sum, by Gaussian elimination.
//!
//! The arithmetic is modulo a prime, so that it needs no fractions. That loses nothing: if a sum is a
//! combination of the known ones modulo the prime, it has the same remainder in every solution. A sum
//! that is always far smaller than the prime is fixed by its remainder.

use crate::equation::{Equation, Premises};

const PRIME: i64 = (1 << 31) - 1;

/// A weight for each cell, and last the total.
type Row = Vec<i64>;

pub(crate) struct Span {
    side: usize,
    /// By cell: a known sum whose first term is that cell, with the weight 1.
    starting_at: Vec<Option<Row>>,
}

impl Span {
    /// Once `goes_on` returns false the remaining sums are left out, so that fewer follow.
    pub fn new(premises: &Premises, goes_on: &dyn Fn() -> bool) -> Self {
        let side = premises.side();
        let mut span = Self { side, starting_at: vec![None; side * side] };
        let units = premises.unit_sums();
        units
            .iter()
            .chain(premises.rule_sums())
            .take_while(|_| goes_on())
            .for_each(|it| span.add(it));
        span
    }

    fn add(&mut self, equation: &Equation) {
        let terms = equation.weights().iter().map(|(&cell, &weight)| (cell, weight));
        let mut rest = self.reduced(terms, equation.total());
        if let Some(first) = self.first_cell(&rest) {
            let factor = inverse(rest[first]);
            rest.iter_mut().for_each(|weight| *weight = *weight * factor % PRIME);
            self.starting_at[first] = Some(rest);
        }
    }

    /// What these cells, each times its weight, add up to in every solution, if that is known.
    pub fn total_of(&self, terms: &[(usize, i32)]) -> Option<i32> {
        let weight: i64 = terms.iter().map(|&(_, weight)| i64::from(weight).abs()).sum();
        let rest = self.reduced(terms.iter().copied(), 0);
        // Known sums were taken away until no cell was left, so their total is the terms' total.
        let total = (PRIME - rest[rest.len() - 1]) % PRIME;
        let is_fixed = self.first_cell(&rest).is_none() && weight * (self.side as i64) < PRIME / 2;
        is_fixed.then_some(if total > PRIME / 2 { total - PRIME } else { total } as i32)
    }

    /// An equation, less the known sums that cancel its terms.
    fn reduced(&self, terms: impl Iterator<Item = (usize, i32)>, total: i32) -> Row {
        let mut row: Row = vec![0; self.starting_at.len() + 1];
        for (at, weight) in terms.chain([(self.starting_at.len(), total)]) {
            row[at] = (row[at] + i64::from(weight)).rem_euclid(PRIME);
        }
        for (cell, known) in self.starting_at.iter().enumerate() {
            if let Some(known) = known.as_ref().filter(|_| row[cell] != 0) {
                let times = PRIME - row[cell];
                let pairs = row.iter_mut().zip(known).skip(cell).filter(|(_, known)| **known != 0);
                pairs.for_each(|(own, known)| *own = (*own + times * known) % PRIME);
            }
        }
        row
    }

    fn first_cell(&self, row: &Row) -> Option<usize> {
        row[..self.starting_at.len()].iter().position(|&weight| weight != 0)
    }
}

/// By Fermat's little theorem, this is the number to the power of the prime less 2.
fn inverse(number: i64) -> i64 {
    (0..=PRIME.ilog2()).rev().fold(1, |power, bit| {
        let square = power * power % PRIME;
        if (PRIME - 2) >> bit & 1 == 1 { square * number % PRIME } else { square }
    })
}
