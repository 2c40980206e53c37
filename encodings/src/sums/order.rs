//! Adding up integers in the order encoding.
//!
//! Terms are added in a balanced tree, and each partial sum has only the values that can still make
//! the total (Tamura and others, "Compiling Finite Linear CSP into SAT", 2009).

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::integer::Integer;
use crate::writer::Writer;

const MANY_VALUES: usize = 64;

impl Writer<'_, '_> {
    /// States that the terms add up to the total.
    pub fn add_up(&mut self, terms: &[Integer], total: i32) {
        let sum = self.sum_within(terms, total..=total);
        self.clause([sum.at_least(total)]);
        self.clause([-sum.at_least(total + 1)]);
    }

    /// The sum of the terms. Where there are several, it is also held within the range, unless the
    /// rule in hand need not hold.
    pub(super) fn sum_within(&mut self, terms: &[Integer], range: RangeInclusive<i32>) -> Integer {
        let (left, right) = match terms {
            [] => return Integer::constant(0),
            [only] => return only.clone(),
            _ => terms.split_at(terms.len() / 2),
        };
        let widest =
            terms.iter().map(Integer::least).sum()..=terms.iter().map(Integer::greatest).sum();
        let range = if self.is_stating() { range } else { widest };
        let leaving_room_for = |others: &[Integer]| {
            let least: i32 = others.iter().map(Integer::least).sum();
            let most: i32 = others.iter().map(Integer::greatest).sum();
            range.start() - most..=range.end() - least
        };
        let (one, other) = (
            self.sum_within(left, leaving_room_for(right)),
            self.sum_within(right, leaving_room_for(left)),
        );
        let sum = self.integer_among(sums_in(range, &one, &other));
        for &a in one.values() {
            // Two integers can have millions of pairs of values, whose clauses may all fold away.
            if other.values().len() >= MANY_VALUES && !self.goes_on() {
                break;
            }
            for &b in other.values() {
                self.define([-one.at_least(a), -other.at_least(b), sum.at_least(a + b)]);
                self.define([one.at_least(a + 1), other.at_least(b + 1), -sum.at_least(a + b + 1)]);
            }
        }
        sum
    }
}

/// The sums that two integers can have within a range, ascending. An integer needs a value, so if
/// there is no such sum, the start of the range stands in.
fn sums_in(range: RangeInclusive<i32>, one: &Integer, other: &Integer) -> Vec<i32> {
    let (least, greatest) = (one.least() + other.least(), one.greatest() + other.greatest());
    let mut is_sum: Vec<bool> = vec![false; (greatest - least + 1) as usize];
    for a in one.values() {
        other.values().iter().for_each(|b| is_sum[(a + b - least) as usize] = true);
    }
    let sums =
        (least..=greatest).filter(|sum| range.contains(sum) && is_sum[(sum - least) as usize]);
    sums.pad_using(1, |_| *range.start()).collect()
}
