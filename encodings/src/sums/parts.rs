//! Cutting an equation into parts whose cells differ, which narrows what each part can add up to.

use std::ops::RangeInclusive;

use crate::equation::Equation;

/// Cells that lie in one unit, and have the same weight in an equation.
pub(super) struct Part {
    pub cells: Vec<usize>,
    pub weight: i32,
}

impl Part {
    /// The sums that this many different values from 1 to `side` can have.
    pub fn sums(&self, side: i32) -> RangeInclusive<i32> {
        let count = self.cells.len() as i32;
        let least = count * (count + 1) / 2;
        least..=least + count * (side - count)
    }
}

/// An equation's terms in few parts, by rising weight. Each part is the largest that is left.
pub(super) fn parts(equation: &Equation, units: &[Vec<usize>]) -> Vec<Part> {
    let terms = equation.weights();
    // By cell: its weight until it is in a part, and 0 from then on.
    let mut left: Vec<i32> = vec![0; units[0].len().pow(2)];
    terms.iter().for_each(|(&cell, &weight)| left[cell] = weight);
    let mut parts: Vec<Part> = Vec::new();
    while let Some(weight) = terms.keys().map(|&cell| left[cell]).filter(|&it| it != 0).min() {
        let is_wanted = |cell: &usize| left[*cell] == weight;
        let best = units.iter().max_by_key(|unit| unit.iter().copied().filter(is_wanted).count());
        let cells: Vec<usize> = best.into_iter().flatten().copied().filter(is_wanted).collect();
        cells.iter().for_each(|&cell| left[cell] = 0);
        parts.push(Part { cells, weight });
    }
    parts
}
