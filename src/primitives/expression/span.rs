//! The values that part of an expression may have, and what each operator makes of such sets.
//!
//! This is interval arithmetic, with one refinement: small numbers, such as the values of a cell, are
//! tracked one by one. A span may hold numbers that cannot occur, but never lacks one that can.

use itertools::{Itertools, iproduct};

use crate::grid::{Operator, ValueSet};

/// The numbers from `low` to `high`, less those from 0 to 63 whose bits `small` lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub low: i64,
    pub high: i64,
    small: u64,
}

const LAST_SMALL: i64 = 63;

impl Span {
    /// The span of what has no value, such as a division by zero.
    pub const NONE: Self = Self { low: i64::MAX, high: i64::MIN, small: 0 };
    pub const FALSE: Self = Self { low: 0, high: 0, small: 1 };
    pub const TRUE: Self = Self { low: 1, high: 1, small: 2 };

    /// `low` must not be above `high`.
    #[inline]
    pub fn between(low: i64, high: i64) -> Self {
        let below = |number: i64| ((1_u128 << number.clamp(0, LAST_SMALL + 1)) - 1) as u64;
        Self { low, high, small: below(high + 1) & !below(low) }
    }

    #[inline]
    pub fn only(number: i64) -> Self {
        Self::between(number, number)
    }

    #[inline]
    fn of_bits(small: u64) -> Self {
        match small.checked_ilog2() {
            Some(high) => Self { low: small.trailing_zeros().into(), high: high.into(), small },
            None => Self::NONE,
        }
    }

    #[inline]
    fn truth(may_be_true: bool, may_be_false: bool) -> Self {
        Self::of_bits(u64::from(may_be_true) << 1 | u64::from(may_be_false))
    }

    /// Those of its numbers that can be a cell's values.
    pub fn values(self) -> ValueSet {
        ValueSet((self.small >> 1) as u32)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// Its numbers, if they lie close together.
    pub fn listed(self) -> Option<impl Iterator<Item = i64> + Clone> {
        let numbers = (self.low..=self.high).filter(move |&number| self.meets(Self::only(number)));
        (self.is_empty() || self.high - self.low <= LAST_SMALL).then_some(numbers)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            small: self.small | other.small,
        }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        self.small & other.small != 0 || (low <= high && (low < 0 || high > LAST_SMALL))
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.low >= other.low && self.high <= other.high && self.small & !other.small == 0
    }

    #[inline]
    pub fn may_be_false(self) -> bool {
        self.small & 1 == 1
    }

    #[inline]
    pub fn may_be_true(self) -> bool {
        !self.is_within(Self::FALSE)
    }

    fn without_zero(self) -> Self {
        match self.low >= 0 && self.high <= LAST_SMALL {
            true => Self::of_bits(self.small & !1),
            false => Self { small: self.small & !1, ..self },
        }
    }

    /// What an operator can give, if its operands lie in these spans.
    #[inline]
    pub fn after(operator: Operator, operands: &[Self]) -> Self {
        match operator {
            Operator::And | Operator::Or | Operator::If => Self::after_lazy(operator, operands),
            _ if operands.iter().any(|operand| operand.is_empty()) => Self::NONE,
            _ => Self::after_eager(operator, operands[0], &operands[1..]),
        }
    }

    fn after_lazy(operator: Operator, operands: &[Self]) -> Self {
        let (&last, earlier) = operands.split_last().expect("an operator has operands");
        let mut results = Self::NONE;
        for step in earlier.chunks(if operator == Operator::If { 2 } else { 1 }) {
            let (is_true, is_false) = (step[0].may_be_true(), step[0].may_be_false());
            let (result, goes_on) = match operator {
                Operator::And => (Self::truth(false, is_false), is_true),
                Operator::Or => (step[0].without_zero(), is_false),
                _ => (if is_true { step[1] } else { Self::NONE }, is_false),
            };
            results = results.union(result);
            if !goes_on {
                return results;
            }
        }
        results.union(last)
    }

    #[inline]
    fn after_eager(operator: Operator, first: Self, rest: &[Self]) -> Self {
        let bounds = |combine: fn(i64, i64) -> i64| {
            let (low, high) = rest.iter().fold((first.low, first.high), |(low, high), it| {
                (combine(low, it.low), combine(high, it.high))
            });
            Self::between(low, high)
        };
        let surely_equals = |other: &Self| first.single().is_some() && first == *other;
        match operator {
            Operator::Add => bounds(|one, other| one + other),
            Operator::Min => bounds(i64::min),
            Operator::Max => bounds(i64::max),
            Operator::Multiply => rest.iter().fold(first, |product, factor| {
                hull(
                    iproduct!([product.low, product.high], [factor.low, factor.high])
                        .map(|(a, b)| a * b),
                )
            }),
            Operator::Negate => Self::between(-first.high, -first.low),
            Operator::Abs => {
                Self::between(first.low.max(-first.high).max(0), first.high.max(-first.low))
            }
            Operator::Quotient | Operator::Remainder => first.divided(operator, rest[0]),
            Operator::Less => Self::truth(first.low < rest[0].high, first.high >= rest[0].low),
            Operator::AtMost => Self::truth(first.low <= rest[0].high, first.high > rest[0].low),
            Operator::Equal => Self::truth(first.meets(rest[0]), !surely_equals(&rest[0])),
            Operator::Not => Self::truth(first.may_be_false(), first.may_be_true()),
            Operator::In => {
                let fixed = rest
                    .iter()
                    .filter(|it| it.single().is_some())
                    .fold(0, |all, it| all | it.small);
                let is_sure =
                    first.is_within(Self::of_bits(fixed)) || rest.iter().any(surely_equals);
                Self::truth(rest.iter().any(|&member| first.meets(member)), !is_sure)
            }
            Operator::Index => {
                let picked =
                    rest.iter().enumerate().filter(|&(nth, _)| first.picks(nth, rest.len()));
                picked.fold(Self::NONE, |all, (_, &item)| all.union(item))
            }
            Operator::Distinct => {
                let all = rest.iter().chain([&first]);
                let fixed =
                    all.clone().filter_map(|it| it.single()).sorted_unstable().dedup().count()
                        as i64;
                let open = all.clone().filter(|it| it.single().is_none()).count() as i64;
                let available = all
                    .fold(Self::NONE, |all, &it| all.union(it))
                    .listed()
                    .map_or(i64::MAX, |it| it.count() as i64);
                Self::between(fixed.max(1), (fixed + open).min(available))
            }
            Operator::And | Operator::Or | Operator::If => unreachable!("these are lazy"),
        }
    }

    /// Whether it can be the index of the `nth` item in a tuple of this length.
    pub fn picks(self, nth: usize, length: usize) -> bool {
        self.meets(Self::only(nth as i64)) || self.meets(Self::only(nth as i64 - length as i64))
    }

    fn divided(self, operator: Operator, divisor: Self) -> Self {
        let quotient = |a: i64, b: i64| a / b - i64::from(a % b != 0 && (a < 0) != (b < 0));
        match (self.listed(), divisor.single()) {
            (_, Some(0)) => Self::NONE,
            (Some(dividends), Some(b)) => {
                let result = |a: i64| {
                    if operator == Operator::Quotient {
                        quotient(a, b)
                    } else {
                        a - b * quotient(a, b)
                    }
                };
                dividends.map(|a| Self::only(result(a))).fold(Self::NONE, Self::union)
            }
            _ if operator == Operator::Remainder => {
                Self::between((divisor.low + 1).min(0), (divisor.high - 1).max(0))
            }
            // On each side of zero, a quotient is highest and lowest at the ends.
            _ => {
                let ends = [divisor.low, -1, 1, divisor.high]
                    .into_iter()
                    .filter(|&b| b != 0 && (divisor.low..=divisor.high).contains(&b));
                hull(iproduct!([self.low, self.high], ends).map(|(a, b)| quotient(a, b)))
            }
        }
    }
}

fn hull(numbers: impl Iterator<Item = i64>) -> Span {
    numbers.minmax().into_option().map_or(Span::NONE, |(low, high)| Span::between(low, high))
}

impl From<ValueSet> for Span {
    #[inline]
    fn from(values: ValueSet) -> Self {
        Self::of_bits(u64::from(values.0) << 1)
    }
}
