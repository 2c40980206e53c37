//! A weighted sum of cells.

use itertools::{EitherOrBoth, Itertools};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Equation {
    /// Cells in ascending order, each with a weight other than 0.
    pub terms: Vec<(usize, i32)>,
    pub total: i32,
}

impl Equation {
    pub fn new(terms: impl IntoIterator<Item = (usize, i32)>, total: i32) -> Self {
        let merge = |one: (usize, i32), other: (usize, i32)| match one.0 == other.0 {
            true => Ok((one.0, one.1 + other.1)),
            false => Err((one, other)),
        };
        let terms = terms.into_iter().sorted().coalesce(merge).filter(|&(_, weight)| weight != 0);
        Self { terms: terms.collect(), total }
    }

    /// The `added` cells, less the `taken` ones, make the total.
    pub fn of(added: &[usize], taken: &[usize], total: i32) -> Self {
        let taken = taken.iter().map(|&cell| (cell, -1));
        Self::new(added.iter().map(|&cell| (cell, 1)).chain(taken), total)
    }

    pub fn plus(&self, times: i32, other: &Self) -> Self {
        let pairs = self.terms.iter().merge_join_by(&other.terms, |one, other| one.0.cmp(&other.0));
        let terms = pairs.map(|pair| match pair {
            EitherOrBoth::Left(&term) => term,
            EitherOrBoth::Right(&(cell, weight)) => (cell, times * weight),
            EitherOrBoth::Both(&(cell, own), &(_, weight)) => (cell, own + times * weight),
        });
        let terms = terms.filter(|&(_, weight)| weight != 0).collect();
        Self { terms, total: self.total + times * other.total }
    }

    pub fn cells(&self) -> Vec<usize> {
        self.terms.iter().map(|&(cell, _)| cell).collect()
    }

    pub fn is_plain(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight == 1)
    }

    pub fn negated(&self) -> Self {
        Self::default().plus(-1, self)
    }

    /// Adds or takes away each of the others in turn, where that makes the weights smaller.
    pub fn shortened_by<'a>(
        &self,
        others: impl IntoIterator<Item = &'a Self>,
        cells: usize,
    ) -> Self {
        let (mut weights, mut total): (Vec<i32>, i32) = (vec![0; cells], self.total);
        self.terms.iter().for_each(|&(cell, weight)| weights[cell] = weight);
        for other in others {
            let (mut if_taken, mut if_added): (i32, i32) = (0, 0);
            for &(cell, weight) in &other.terms {
                let own = weights[cell];
                if_taken += own.abs() - (own - weight).abs();
                if_added += own.abs() - (own + weight).abs();
            }
            // What one sign saves, the other loses at least, so only one of them can be positive.
            let sign = i32::from(if_added > 0) - i32::from(if_taken > 0);
            if sign != 0 {
                other.terms.iter().for_each(|&(cell, weight)| weights[cell] += sign * weight);
                total += sign * other.total;
            }
        }
        Self::of_weights(weights, total)
    }

    /// `weights` has an entry for each cell.
    fn of_weights(weights: Vec<i32>, total: i32) -> Self {
        Self {
            terms: weights.into_iter().enumerate().filter(|&(_, weight)| weight != 0).collect(),
            total,
        }
    }

    /// The same equation, with a positive first weight.
    pub fn normalised(self) -> Self {
        match self.terms.first() {
            Some((_, ..0)) => self.negated(),
            _ => self,
        }
    }
}

impl<'a> std::iter::Sum<&'a Self> for Equation {
    fn sum<I: Iterator<Item = &'a Self>>(equations: I) -> Self {
        let (mut weights, mut total): (Vec<i32>, i32) = (Vec::new(), 0);
        for equation in equations {
            let cells = equation.terms.last().map_or(0, |&(cell, _)| cell + 1);
            weights.resize(weights.len().max(cells), 0);
            equation.terms.iter().for_each(|&(cell, weight)| weights[cell] += weight);
            total += equation.total;
        }
        Self::of_weights(weights, total)
    }
}
