//! Adding up integers in the order encoding.
//!
//! Terms are added in a balanced tree, and each partial sum has only the values that can still make
//! the total (Tamura and others, "Compiling Finite Linear CSP into SAT", 2009).

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use crate::integer::Integer;
use crate::writer::Writer;

impl Writer<'_, '_> {
    /// States that the terms add up to the total.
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
            let least: i32 = others.iter().map(Integer::least).sum();
            let most: i32 = others.iter().map(Integer::greatest).sum();
            range.start() - most..=range.end() - least
        };
        let (one, other) = (
            self.sum_within(left, leaving_room_for(right)),
            self.sum_within(right, leaving_room_for(left)),
        );
        let sums = iproduct!(one.values(), other.values()).map(|(a, b)| a + b);
        let possible = sums.filter(|sum| range.contains(sum)).sorted().dedup();
        let sum = self.integer_among(possible.pad_using(1, |_| *range.start()).collect());
        for (&a, &b) in iproduct!(one.values(), other.values()) {
            self.clause([-one.at_least(a), -other.at_least(b), sum.at_least(a + b)]);
            self.clause([one.at_least(a + 1), other.at_least(b + 1), -sum.at_least(a + b + 1)]);
        }
        sum
    }
}
