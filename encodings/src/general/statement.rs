//! Stating that a term is true. Where it says something that named rules say too, it gets their clauses,
//! and its sums and distinct cells become premises for derived sums.

use itertools::{Itertools, iproduct};

use super::number::Number;
use super::term::{Name, Sign, Term};
use crate::clauses::TRUE;
use crate::writer::Writer;

/// A sum whose weights, times the side, add up to more than this would be too large in the order encoding.
const WIDEST_SUM: i64 = 4000;

/// Each of the `places` has a cell for each of the `all_names`, of which the term may use only some.
pub(super) fn state(
    term: &Term,
    all_names: &[Name],
    places: &[Vec<usize>],
    writer: &mut Writer<'_, '_>,
) {
    if let Term::Operation(Sign::And, all) = term {
        return all.iter().for_each(|each| state(each, all_names, places, writer));
    }
    let (names, side) = (term.names(), writer.side);
    let nth = |name: Name, names: &[Name]| {
        names.iter().position(|&it| it == name).expect("the term has this name")
    };
    let own = names.iter().map(|&name| nth(name, all_names)).collect_vec();
    let mut holds_of = |values: &[i32]| {
        writer.is_true(term, &|name| Number::constant(values[nth(name, &names)].into())) == TRUE
    };
    // For each value of the first name and of the last, if there are no more: whether the term is true.
    let table = match names.len() {
        1 => (1..=side).map(|a| holds_of(&[a])).collect(),
        2 => iproduct!(1..=side, 1..=side).map(|(a, b)| holds_of(&[a, b])).collect(),
        _ => Vec::new(),
    };
    let allows = |a: i32, b: i32| table[((a - 1) * side + b - 1) as usize];
    let is_distinct = match names.len() {
        2 => iproduct!(1..=side, 1..=side).all(|(a, b)| allows(a, b) == (a != b)),
        count => counts_to(term, count),
    };
    let sum = Linear::stated_by(term, &names, side);
    for place in places {
        let cells = own.iter().map(|&nth| place[nth]).collect_vec();
        match (&cells[..], &sum) {
            _ if !writer.goes_on() => return,
            (&[cell], _) => writer.confine(cell, |value| allows(1, value)),
            ([_, _, ..], Some(Linear { weights, constant })) => writer.weighted_sum(
                cells.iter().zip(weights).map(|(&cell, &weight)| (cell, weight as i32)),
                -constant as i32,
            ),
            _ if is_distinct && cells.len() <= side as usize && cells.iter().all_unique() => {
                writer.distinct(&cells)
            }
            _ if is_distinct => writer.clause([]),
            (&[one, other], _) => writer.relate(one, other, allows),
            _ => {
                let number = |&cell: &usize| {
                    Number::listed((1..=side).map(|value| (value.into(), writer.is(cell, value))))
                };
                let numbers = cells.iter().map(number).collect_vec();
                let holds = writer.is_true(term, &|name| numbers[nth(name, &names)].clone());
                writer.clause([holds]);
            }
        }
    }
}

/// Whether a term says that its cells have this many different values.
fn counts_to(term: &Term, count: usize) -> bool {
    use Term::{Constant, Operation, Value};
    match term {
        Operation(Sign::Equals, sides) => match &sides[..] {
            [Operation(Sign::Distinct, cells), Constant(stated)]
            | [Constant(stated), Operation(Sign::Distinct, cells)] => {
                *stated == count as i64 && cells.iter().all(|it| matches!(it, Value(_)))
            }
            _ => false,
        },
        _ => false,
    }
}

/// A weight for each name, and a constant.
struct Linear {
    weights: Vec<i64>,
    constant: i64,
}

impl Linear {
    /// What a term says is 0, if it is a linear equation with small numbers.
    fn stated_by(term: &Term, names: &[Name], side: i32) -> Option<Self> {
        let Term::Operation(Sign::Equals, sides) = term else { return None };
        let difference = Self::of(&sides[0], names)?.plus(-1, &Self::of(&sides[1], names)?);
        let width =
            i64::from(side) * difference.weights.iter().map(|weight| weight.abs()).sum::<i64>();
        (width <= WIDEST_SUM && difference.constant.abs() <= WIDEST_SUM).then_some(difference)
    }

    fn of(term: &Term, names: &[Name]) -> Option<Self> {
        let number = |constant: i64| Self { weights: vec![0; names.len()], constant };
        match term {
            Term::Constant(constant) => Some(number(*constant)),
            Term::Value(name) => Some(Self {
                weights: names.iter().map(|it| (it == name).into()).collect(),
                constant: 0,
            }),
            Term::Operation(Sign::Minus, only) => {
                Some(number(0).plus(-1, &Self::of(&only[0], names)?))
            }
            Term::Operation(Sign::Plus, all) => all
                .iter()
                .try_fold(number(0), |sum, each| Some(sum.plus(1, &Self::of(each, names)?))),
            Term::Operation(Sign::Times, all) => all.iter().try_fold(number(1), |product, each| {
                let factor = Self::of(each, names)?;
                let (fixed, other) =
                    if factor.is_constant() { (factor, product) } else { (product, factor) };
                fixed.is_constant().then(|| number(0).plus(fixed.constant, &other))
            }),
            Term::Operation(..) => None,
        }
    }

    fn is_constant(&self) -> bool {
        self.weights.iter().all(|&weight| weight == 0)
    }

    fn plus(mut self, times: i64, other: &Self) -> Self {
        self.weights
            .iter_mut()
            .zip(&other.weights)
            .for_each(|(own, weight)| *own += times * weight);
        Self { constant: self.constant + times * other.constant, ..self }
    }
}
