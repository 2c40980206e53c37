//! Tamura and others, "Compiling Finite Linear CSP into SAT" (2009).
//!
//! An integer has a literal "at least v" for each of its values. Terms are added in a balanced
//! tree, and each partial sum has only the values that can still make the total.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use crate::Literal;
use crate::writer::{FALSE, TRUE, Writer};

#[derive(Clone)]
pub(crate) struct Integer {
    /// Ascending, and never empty.
    values: Vec<i32>,
    /// For each value: that the integer is at least that.
    reaches: Vec<Literal>,
}

impl Integer {
    /// A new integer that has one of these values.
    pub fn among(values: Vec<i32>, writer: &mut Writer<'_, '_>) -> Self {
        let helpers = values[1..].iter().map(|_| writer.helper());
        let reaches: Vec<Literal> = [TRUE].into_iter().chain(helpers).collect();
        reaches.windows(2).for_each(|pair| writer.clause([pair[0], -pair[1]]));
        Self { values, reaches }
    }

    /// 1 where a literal holds, and else 0.
    pub fn flag(literal: Literal) -> Self {
        match literal {
            TRUE => Self::constant(1),
            FALSE => Self::constant(0),
            _ => Self { values: vec![0, 1], reaches: vec![TRUE, literal] },
        }
    }

    fn constant(value: i32) -> Self {
        Self { values: vec![value], reaches: vec![TRUE] }
    }

    pub fn values(&self) -> &[i32] {
        &self.values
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

impl Writer<'_, '_> {
    /// The terms add up to the total.
    pub fn add_up(&mut self, terms: &[Integer], total: i32) {
        let sum = self.sum_within(terms, total..=total);
        self.clause([sum.at_least(total)]);
        self.clause([-sum.at_least(total + 1)]);
    }

    /// The sum of the terms. Where there are several, it is also held within the range.
    pub(super) fn sum_within(&mut self, terms: &[Integer], range: RangeInclusive<i32>) -> Integer {
        let (left, right) = match terms {
            [] => return Integer::constant(0),
            [only] => return only.clone(),
            _ => terms.split_at(terms.len() / 2),
        };
        let leaving_room_for = |others: &[Integer]| {
            let least: i32 = others.iter().map(|term| term.values[0]).sum();
            let most: i32 = others.iter().map(|term| term.values[term.values.len() - 1]).sum();
            range.start() - most..=range.end() - least
        };
        let (one, other) = (
            self.sum_within(left, leaving_room_for(right)),
            self.sum_within(right, leaving_room_for(left)),
        );
        let sums = iproduct!(&one.values, &other.values).map(|(a, b)| a + b);
        let possible = sums.filter(|sum| range.contains(sum)).sorted().dedup();
        let sum = Integer::among(possible.pad_using(1, |_| *range.start()).collect(), self);
        for (&a, &b) in iproduct!(&one.values, &other.values) {
            self.clause([-one.at_least(a), -other.at_least(b), sum.at_least(a + b)]);
            self.clause([one.at_least(a + 1), other.at_least(b + 1), -sum.at_least(a + b + 1)]);
        }
        sum
    }
}
