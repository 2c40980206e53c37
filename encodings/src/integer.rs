//! An integer in the order encoding: it has a literal "at least v" for each of its values.

use itertools::Itertools;

use crate::Literal;
use crate::clauses::{FALSE, TRUE};

#[derive(Clone)]
pub(crate) struct Integer {
    /// Ascending, and never empty.
    values: Vec<i32>,
    /// For each value: that the integer is at least that.
    reaches: Vec<Literal>,
}

impl Integer {
    /// `above_least` has the literal "at least v" for each of the ascending `values` but the first.
    pub fn new(values: Vec<i32>, above_least: &[Literal]) -> Self {
        Self { values, reaches: [&[TRUE], above_least].concat() }
    }

    /// The integer that is 1 where a literal holds, and else 0.
    pub fn flag(literal: Literal) -> Self {
        match literal {
            TRUE => Self::constant(1),
            FALSE => Self::constant(0),
            _ => Self { values: vec![0, 1], reaches: vec![TRUE, literal] },
        }
    }

    pub fn constant(value: i32) -> Self {
        Self { values: vec![value], reaches: vec![TRUE] }
    }

    pub fn values(&self) -> &[i32] {
        &self.values
    }

    pub fn least(&self) -> i32 {
        self.values[0]
    }

    pub fn greatest(&self) -> i32 {
        self.values[self.values.len() - 1]
    }

    pub fn at_least(&self, bound: i32) -> Literal {
        let first = self.values.partition_point(|&value| value < bound);
        self.reaches.get(first).copied().unwrap_or(FALSE)
    }

    /// The weight must not be 0.
    pub fn times(&self, weight: i32) -> Self {
        let scaled = |&value: &i32| match weight {
            1.. => (weight * value, self.at_least(value)),
            _ => (weight * value, -self.at_least(value + 1)),
        };
        let (values, reaches) = self.values.iter().map(scaled).sorted().unzip();
        Self { values, reaches }
    }
}
