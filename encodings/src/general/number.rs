//! The value of a term, as literals that the cells define.
//!
//! A number with few values has a literal for each, so unit propagation rules out those that the cells can
//! no longer give. One with many is in binary, which keeps the formula small.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::bits::Bits;
use super::term::{Name, Sign, Term};
use crate::Literal;
use crate::clauses::{FALSE, TRUE};
use crate::writer::Writer;

/// Two numbers are combined value by value only within these bounds.
const MOST_VALUES: usize = 160;
const MOST_PAIRS: usize = 2048;
/// `distinct` goes through the values if none is above this, as none of a cell is.
const MOST_COUNTED: i64 = 32;

#[derive(Clone)]
pub(super) enum Number {
    /// Its values, each with the literal which says that it has that one. Exactly one of those holds.
    Listed(Vec<(i64, Literal)>),
    Binary(Box<Bits>),
}

impl Number {
    pub fn constant(value: i64) -> Self {
        Self::Listed(vec![(value, TRUE)])
    }

    pub fn listed(values: impl IntoIterator<Item = (i64, Literal)>) -> Self {
        Self::Listed(values.into_iter().filter(|&(_, literal)| literal != FALSE).collect())
    }

    fn flag(literal: Literal) -> Self {
        Self::listed([(0, -literal), (1, literal)])
    }
}

impl From<Bits> for Number {
    fn from(bits: Bits) -> Self {
        Self::Binary(Box::new(bits))
    }
}

/// What an operator gives for two plain numbers. A division by zero gives 0, which is never used.
fn calculate(sign: Sign, a: i64, b: i64) -> i64 {
    let remainder = || {
        a.checked_rem(b)
            .map_or(0, |rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
    };
    match sign {
        Sign::Plus => a + b,
        Sign::Times => a * b,
        Sign::FloorDivide => (a - remainder()).checked_div(b).unwrap_or(0),
        Sign::Modulo => remainder(),
        Sign::Below => (a < b).into(),
        Sign::Equals => (a == b).into(),
        Sign::Min => a.min(b),
        Sign::Max => a.max(b),
        _ => unreachable!("this is no operator on two numbers"),
    }
}

impl Writer<'_, '_> {
    /// The literal which says that a term has a value, and that this is not 0.
    pub(super) fn is_true(&mut self, term: &Term, value_of: &dyn Fn(Name) -> Number) -> Literal {
        let (value, fails) = self.evaluate(term, value_of);
        let is_zero = self.is_zero(&value);
        self.and([-is_zero, -fails])
    }

    /// A term's value, and the literal which says that it has none, as it divides by zero or has an index
    /// outside its tuple.
    fn evaluate(&mut self, term: &Term, value_of: &dyn Fn(Name) -> Number) -> (Number, Literal) {
        let (sign, operands) = match term {
            Term::Constant(constant) => return (Number::constant(*constant), FALSE),
            Term::Value(name) => return (value_of(*name), FALSE),
            Term::Operation(..) if !self.goes_on() => return (Number::constant(0), FALSE),
            Term::Operation(sign, operands) => (*sign, operands),
        };
        let operands =
            operands.iter().map(|operand| self.evaluate(operand, value_of)).collect_vec();
        if let Sign::And | Sign::Or | Sign::If = sign {
            return self.lazily(sign, operands);
        }
        let (values, mut failures): (Vec<Number>, Vec<Literal>) = operands.into_iter().unzip();
        let (first, last) = (&values[0], &values[values.len() - 1]);
        let value = match sign {
            Sign::Minus => self.negated(first),
            Sign::Not => Number::flag(self.is_zero(first)),
            Sign::NotAbove => Number::flag(-self.compare(Sign::Below, last, first)),
            Sign::Abs => match first {
                Number::Listed(_) => self
                    .combine(first, &Number::constant(0), |a, _| a.abs())
                    .unwrap_or_else(|| self.absolute(first)),
                Number::Binary(_) => self.absolute(first),
            },
            Sign::In => {
                let matches = values[1..]
                    .iter()
                    .map(|member| self.compare(Sign::Equals, first, member))
                    .collect_vec();
                Number::flag(self.or(matches))
            }
            Sign::Index => {
                let (value, is_inside) = self.pick(&values[..values.len() - 1], last);
                failures.push(-is_inside);
                value
            }
            Sign::Distinct => self.count_distinct(&values),
            _ => {
                failures.extend(
                    matches!(sign, Sign::FloorDivide | Sign::Modulo).then(|| self.is_zero(last)),
                );
                values[1..]
                    .iter()
                    .fold(first.clone(), |so_far, next| self.operate(sign, &so_far, next))
            }
        };
        (value, self.or(failures))
    }

    /// `and`, `or` and `if` stop at the operand that decides, so a failure of a later one does not count.
    fn lazily(&mut self, sign: Sign, mut operands: Vec<(Number, Literal)>) -> (Number, Literal) {
        let mut later = operands.pop().expect("an operator has operands");
        while let Some((tested, test_fails)) = operands.pop() {
            let is_zero = self.is_zero(&tested);
            let (stops, (value, fails)) = match sign {
                Sign::And => (is_zero, (Number::constant(0), FALSE)),
                Sign::Or => (-is_zero, (tested, FALSE)),
                _ => (-is_zero, operands.pop().expect("each condition follows its result")),
            };
            let fails = self.choose(stops, fails, later.1);
            later = (self.select(stops, &value, &later.0), self.or([test_fails, fails]));
        }
        later
    }

    fn operate(&mut self, sign: Sign, one: &Number, other: &Number) -> Number {
        if let Some(listed) = self.combine(one, other, |a, b| calculate(sign, a, b)) {
            return listed;
        }
        let (a, b) = (&self.in_binary(one), &self.in_binary(other));
        match sign {
            Sign::Plus => self.add_bits(a, b, FALSE).into(),
            Sign::Times => self.multiply_bits(a, b).into(),
            Sign::FloorDivide => self.divide_bits(a, b)[0].into(),
            Sign::Modulo => self.divide_bits(a, b)[1].into(),
            Sign::Below => Number::flag(self.is_below_bits(a, b)),
            Sign::Equals => Number::flag(self.equals_bits(a, b)),
            _ => {
                let is_below = self.is_below_bits(a, b);
                self.choose_bits(if sign == Sign::Min { is_below } else { -is_below }, a, b).into()
            }
        }
    }

    /// A function of two numbers, value by value, unless they have too many.
    fn combine(
        &mut self,
        one: &Number,
        other: &Number,
        function: impl Fn(i64, i64) -> i64,
    ) -> Option<Number> {
        let (Number::Listed(one), Number::Listed(other)) = (one, other) else { return None };
        (one.len().max(other.len()) <= MOST_VALUES && one.len() * other.len() <= MOST_PAIRS)
            .then_some(())?;
        let mut ways: BTreeMap<i64, BTreeMap<Literal, Vec<Literal>>> = BTreeMap::new();
        // Each value of the number with fewer gets one gate for each result.
        for (&(a, has_a), &(b, has_b)) in one.iter().cartesian_product(other) {
            let (few, many) =
                if one.len() <= other.len() { (has_a, has_b) } else { (has_b, has_a) };
            ways.entry(function(a, b)).or_default().entry(few).or_default().push(many);
        }
        let (all, results) = (one.len().max(other.len()), ways.len());
        let mut listed: Vec<(i64, Literal)> = Vec::new();
        for (result, by_value) in ways.into_iter().rev() {
            let mut way = |(own, partners): (Literal, Vec<Literal>)| {
                let partner = if partners.len() == all { TRUE } else { self.or(partners) };
                self.and([own, partner])
            };
            let cases = by_value.into_iter().map(&mut way).collect_vec();
            listed.push((result, if results == 1 { TRUE } else { self.or(cases) }));
        }
        Some(self.one_of(listed))
    }

    /// The number with these values. That one of them holds follows from their definitions, but unit
    /// propagation needs it said.
    fn one_of(&mut self, values: Vec<(i64, Literal)>) -> Number {
        self.define(values.iter().map(|&(_, literal)| literal));
        Number::listed(values)
    }

    /// The literal for a comparison.
    fn compare(&mut self, sign: Sign, one: &Number, other: &Number) -> Literal {
        let result = self.operate(sign, one, other);
        -self.is_zero(&result)
    }

    fn is_zero(&mut self, number: &Number) -> Literal {
        match number {
            Number::Listed(values) => {
                values.iter().find(|&&(value, _)| value == 0).map_or(FALSE, |&(_, literal)| literal)
            }
            Number::Binary(bits) => -self.or(**bits),
        }
    }

    fn in_binary(&mut self, number: &Number) -> Bits {
        match number {
            Number::Listed(values) => self.bits_of(values),
            Number::Binary(bits) => **bits,
        }
    }

    fn negated(&mut self, number: &Number) -> Number {
        match number {
            Number::Listed(values) => {
                Number::listed(values.iter().map(|&(value, literal)| (-value, literal)))
            }
            Number::Binary(bits) => self.negate_bits(TRUE, bits).into(),
        }
    }

    fn absolute(&mut self, number: &Number) -> Number {
        let bits = self.in_binary(number);
        self.negate_bits(bits[bits.len() - 1], &bits).into()
    }

    /// `first` if the condition holds, and else `second`.
    fn select(&mut self, condition: Literal, first: &Number, second: &Number) -> Number {
        let (first, second) = match (first, second) {
            (Number::Listed(first), Number::Listed(second))
                if first.len().max(second.len()) <= MOST_VALUES =>
            {
                (first, second)
            }
            _ => {
                let (first, second) = (self.in_binary(first), self.in_binary(second));
                return self.choose_bits(condition, &first, &second).into();
            }
        };
        let mut literals: BTreeMap<i64, [Literal; 2]> = BTreeMap::new();
        for (nth, values) in [first, second].into_iter().enumerate() {
            values.iter().for_each(|&(value, literal)| {
                literals.entry(value).or_insert([FALSE; 2])[nth] = literal
            });
        }
        let chosen = |(value, [first, second]): (i64, [Literal; 2])| {
            (value, self.choose(condition, first, second))
        };
        let values = literals.into_iter().map(chosen).collect();
        self.one_of(values)
    }

    /// The item at an index, and the literal which says that there is one.
    fn pick(&mut self, items: &[Number], index: &Number) -> (Number, Literal) {
        let (mut picked, mut picks) = (items[0].clone(), Vec::new());
        for (item, nth) in items.iter().zip(0..) {
            let names = [nth, nth - items.len() as i64]
                .map(|it| self.compare(Sign::Equals, index, &Number::constant(it)));
            picks.push(self.or(names));
            picked = self.select(picks[picks.len() - 1], item, &picked);
        }
        (picked, self.or(picks))
    }

    fn count_distinct(&mut self, numbers: &[Number]) -> Number {
        let few_values = |number: &Number| match number {
            Number::Listed(values) => values
                .iter()
                .all(|(value, _)| (0..=MOST_COUNTED).contains(value))
                .then(|| values.clone()),
            Number::Binary(_) => None,
        };
        // A flag for each value that is held, or else for each number that equals none before it.
        let flags: Vec<Literal> = match numbers.iter().map(few_values).collect::<Option<Vec<_>>>() {
            Some(all) => {
                let holders = all.concat().into_iter().into_group_map().into_iter().sorted();
                holders.map(|(_, literals)| self.or(literals)).collect()
            }
            None => (0..numbers.len())
                .map(|nth| {
                    let earlier =
                        numbers[..nth].iter().take_while(|_| self.goes_on()).collect_vec();
                    let repeats = earlier
                        .into_iter()
                        .map(|it| self.compare(Sign::Equals, it, &numbers[nth]))
                        .collect_vec();
                    -self.or(repeats)
                })
                .collect(),
        };
        flags.into_iter().fold(Number::constant(0), |count, flag| {
            self.operate(Sign::Plus, &count, &Number::flag(flag))
        })
    }
}
