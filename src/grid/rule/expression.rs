//! An expression about cells, and its value in a full grid.
//!
//! Arithmetic is Python's for whole numbers. A comparison is 0 or 1, and anything but 0 counts as true.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::Spot;

/// The most numbers, cells and operators in an expression.
pub(super) const MOST_NODES: u32 = 30_000;
/// The most operators, or parentheses, that may lie within each other.
pub(super) const DEEPEST: u32 = 32;
/// No part of an expression may be able to exceed this, in either direction.
pub(super) const LARGEST_VALUE: i64 = 1_000_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expression {
    /// It is not negative.
    Number(i64),
    Variable(Variable),
    Apply(Operator, Arc<[Expression]>, Extent),
}

/// What stands for a cell's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Cell(Spot),
    /// `a`, `b` or `c`, as 0, 1 or 2.
    Letter(u8),
}

/// The parser says `a - b`, `a > b`, `a != b` and `a < b < c` in terms of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Multiply,
    Negate,
    Quotient,
    Remainder,
    Less,
    AtMost,
    Equal,
    Not,
    /// The first operand that is false, or else the last. Those after it are not evaluated.
    And,
    /// The first operand that is true, or else the last. Those after it are not evaluated.
    Or,
    /// Its operands are conditions, each followed by its result, and then the result if none holds.
    If,
    /// Whether the first operand equals one of the others.
    In,
    /// The first operand picks one of the others: from 0, or back from the end if it is negative.
    Index,
    Abs,
    Min,
    Max,
    /// The number of different values among the operands.
    Distinct,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub nodes: u32,
    pub depth: u32,
}

impl Expression {
    /// Beyond the limits this keeps only the extent, so that no text can make a huge or a deep tree.
    pub(super) fn apply(operator: Operator, operands: impl IntoIterator<Item = Self>) -> Self {
        let operands: Arc<[Self]> = operands.into_iter().collect();
        let extents = || operands.iter().map(Self::extent);
        let extent = Extent {
            nodes: extents().fold(1, |nodes, each| each.nodes.saturating_add(nodes)),
            depth: 1 + extents().map(|each| each.depth).max().unwrap_or(0),
        };
        let is_within_limits = extent.nodes <= MOST_NODES && extent.depth <= DEEPEST;
        Self::Apply(operator, if is_within_limits { operands } else { Arc::new([]) }, extent)
    }

    pub fn extent(&self) -> Extent {
        match self {
            Self::Apply(_, _, extent) => *extent,
            _ => Extent { nodes: 1, depth: 0 },
        }
    }

    /// Each of its variables once, in the order of evaluation.
    pub fn variables(&self) -> Vec<Variable> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(variable) => vec![*variable],
            Self::Apply(_, operands, _) => {
                operands.iter().flat_map(Self::variables).unique().collect()
            }
        }
    }

    /// How far from 0 its value can be in a grid of this side, unless some part can exceed the limit.
    pub(super) fn magnitude(&self, side: usize) -> Option<i64> {
        let magnitude = match self {
            Self::Number(number) => *number,
            Self::Variable(_) => side as i64,
            Self::Apply(operator, operands, _) => {
                let each: Vec<i64> =
                    operands.iter().map(|it| it.magnitude(side)).collect::<Option<_>>()?;
                match operator {
                    Operator::Add => each.into_iter().fold(0, i64::saturating_add),
                    Operator::Multiply => {
                        each.into_iter().fold(1, |all, it| it.max(1).saturating_mul(all))
                    }
                    Operator::Quotient => each[0],
                    Operator::Remainder => each[1],
                    Operator::Less
                    | Operator::AtMost
                    | Operator::Equal
                    | Operator::Not
                    | Operator::In => 1,
                    Operator::Distinct => each.len() as i64,
                    _ => each.into_iter().max()?,
                }
            }
        };
        (magnitude <= LARGEST_VALUE).then_some(magnitude)
    }

    /// Its value, or `None` if it divides by zero or has an index outside its tuple. This is the plain check.
    pub(in crate::grid) fn value(&self, value_of: &impl Fn(Variable) -> i64) -> Option<i64> {
        let (operator, operands) = match self {
            Self::Number(number) => return Some(*number),
            Self::Variable(variable) => return Some(value_of(*variable)),
            Self::Apply(operator, operands, _) => (*operator, &operands[..]),
        };
        let values = operands.iter().map(|operand| operand.value(value_of));
        match operator {
            Operator::And => {
                return values.find_or_last(|value| matches!(value, None | Some(0)))?;
            }
            Operator::Or => return values.find_or_last(|value| *value != Some(0))?,
            Operator::If => {
                for (condition, result) in operands.iter().tuples() {
                    if condition.value(value_of)? != 0 {
                        return result.value(value_of);
                    }
                }
                return operands.last()?.value(value_of);
            }
            _ => {}
        }
        let values: smallvec::SmallVec<[i64; 4]> = values.collect::<Option<_>>()?;
        let (&first, rest) = values.split_first()?;
        let quotient = || (first * rest[0].signum()).checked_div_euclid(rest[0].abs());
        Some(match operator {
            Operator::Add => values.iter().sum(),
            Operator::Multiply => values.iter().product(),
            Operator::Negate => -first,
            Operator::Quotient => quotient()?,
            Operator::Remainder => first - quotient()? * rest[0],
            Operator::Less => (first < rest[0]).into(),
            Operator::AtMost => (first <= rest[0]).into(),
            Operator::Equal => (first == rest[0]).into(),
            Operator::Not => (first == 0).into(),
            Operator::In => rest.contains(&first).into(),
            Operator::Index => {
                let from_the_start = if first < 0 { first + rest.len() as i64 } else { first };
                *rest.get(usize::try_from(from_the_start).ok()?)?
            }
            Operator::Abs => first.abs(),
            Operator::Min => *values.iter().min()?,
            Operator::Max => *values.iter().max()?,
            Operator::Distinct => values.iter().unique().count() as i64,
            Operator::And | Operator::Or | Operator::If => {
                unreachable!("these were evaluated lazily")
            }
        })
    }
}

/// The canonical form, in which the encoder gets it. Each operator has parentheses of its own, so that
/// reading it needs no precedence.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (operator, operands) = match self {
            Self::Number(number) => return write!(f, "{number}"),
            Self::Variable(Variable::Cell(cell)) => return write!(f, "{cell}"),
            Self::Variable(Variable::Letter(nth)) => {
                return write!(f, "{}", char::from(b'a' + nth));
            }
            Self::Apply(operator, operands, _) => (operator, operands),
        };
        let (all, first, rest) = (operands.iter(), &operands[0], operands[1..].iter());
        match operator {
            Operator::Add => write!(f, "({})", all.format(" + ")),
            Operator::Multiply => write!(f, "({})", all.format(" * ")),
            Operator::Quotient => write!(f, "({})", all.format(" // ")),
            Operator::Remainder => write!(f, "({})", all.format(" % ")),
            Operator::Less => write!(f, "({})", all.format(" < ")),
            Operator::AtMost => write!(f, "({})", all.format(" <= ")),
            Operator::Equal => write!(f, "({})", all.format(" == ")),
            Operator::And => write!(f, "({})", all.format(" and ")),
            Operator::Or => write!(f, "({})", all.format(" or ")),
            Operator::Negate => write!(f, "(- {first})"),
            Operator::Not => write!(f, "(not {first})"),
            Operator::In => write!(f, "({first} in ({},))", rest.format(", ")),
            Operator::Index => write!(f, "({},)[{first}]", rest.format(", ")),
            Operator::Abs => write!(f, "abs({first})"),
            Operator::Min => write!(f, "min({})", all.format(", ")),
            Operator::Max => write!(f, "max({})", all.format(", ")),
            Operator::Distinct => write!(f, "distinct({})", all.format(", ")),
            Operator::If => {
                let cases = all
                    .tuples()
                    .map(|(condition, result)| format!("{result} if {condition} else "));
                write!(f, "({}{})", cases.format(""), operands[operands.len() - 1])
            }
        }
    }
}
