//! An expression in canonical form.
//!
//! Each operator has parentheses of its own, as in `((r1c1 + r1c2 + (- r1c3)) == 5)`, and within them stands
//! no other. The operators are `+ * // % < <= == and or`, the prefixes `-` and `not`, `x in (a, b,)`,
//! `(a, b,)[i]`, `(x if c else y)` with any number of cases, `abs`, `min`, `max` and `distinct`.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use itertools::Itertools;

use crate::rule::{Place, place};

/// No part of a term may be able to exceed this, so that [`Bits`](super::bits::Bits) never overflow.
const LARGEST: i64 = 1_000_000_000_000_000;
const DEEPEST: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Cell(Place),
    /// `a`, `b` or `c`, from 0.
    Letter(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Times,
    FloorDivide,
    Modulo,
    Below,
    NotAbove,
    Equals,
    And,
    Or,
    Minus,
    Not,
    /// A number, and then the members of a tuple.
    In,
    /// The items of a tuple, and then the index.
    Index,
    /// Results and their conditions in turn, and then the result if no condition holds.
    If,
    Abs,
    Min,
    Max,
    Distinct,
}

pub(crate) enum Term {
    Constant(i64),
    Value(Name),
    Operation(Sign, Vec<Term>),
}

impl Term {
    pub(super) fn parse(text: &str, side: usize) -> Option<Self> {
        let spaced = ["(", ")", "[", "]", ","]
            .iter()
            .fold(text.to_string(), |text, sign| text.replace(sign, &format!(" {sign} ")));
        let mut parser = Parser { tokens: spaced.split_whitespace().peekable() };
        parser
            .term(0)
            .filter(|term| parser.tokens.next().is_none() && term.bound(side as i64).is_some())
    }

    /// Each of its names once.
    pub(super) fn names(&self) -> Vec<Name> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Value(name) => vec![*name],
            Self::Operation(_, operands) => {
                operands.iter().flat_map(Self::names).unique().collect()
            }
        }
    }

    /// The most that its absolute value can be, unless some part of it can exceed the limit.
    fn bound(&self, side: i64) -> Option<i64> {
        let (sign, operands) = match self {
            Self::Constant(constant) => {
                return (0..=LARGEST).contains(constant).then_some(*constant);
            }
            Self::Value(_) => return Some(side),
            Self::Operation(sign, operands) => (sign, operands),
        };
        let bounds: Vec<i64> =
            operands.iter().map(|operand| operand.bound(side)).collect::<Option<_>>()?;
        let bound = match sign {
            Sign::Plus => bounds.into_iter().try_fold(0, i64::checked_add)?,
            Sign::Times => {
                bounds.into_iter().map(|bound| bound.max(1)).try_fold(1, i64::checked_mul)?
            }
            Sign::FloorDivide => bounds[0],
            Sign::Modulo => bounds[1],
            Sign::Below | Sign::NotAbove | Sign::Equals | Sign::Not | Sign::In => 1,
            Sign::Distinct => bounds.len() as i64,
            _ => bounds.into_iter().max()?,
        };
        (bound <= LARGEST).then_some(bound)
    }
}

struct Parser<'a> {
    tokens: Peekable<SplitWhitespace<'a>>,
}

impl Parser<'_> {
    fn takes(&mut self, token: &str) -> Option<()> {
        self.tokens.next_if_eq(&token).map(drop)
    }

    fn term(&mut self, depth: usize) -> Option<Term> {
        let sign = match self.tokens.next().filter(|_| depth < DEEPEST)? {
            "(" => return self.bracketed(depth + 1),
            "abs" => Sign::Abs,
            "min" => Sign::Min,
            "max" => Sign::Max,
            "distinct" => Sign::Distinct,
            letter @ ("a" | "b" | "c") => {
                return Some(Term::Value(Name::Letter("abc".find(letter)?)));
            }
            word => {
                return word
                    .parse()
                    .ok()
                    .map(Term::Constant)
                    .or_else(|| Some(Term::Value(Name::Cell(place(word)?))));
            }
        };
        self.takes("(")?;
        let operands = self.list(Vec::new(), depth + 1)?;
        (sign != Sign::Abs || operands.len() == 1).then_some(Term::Operation(sign, operands))
    }

    /// Adds one term or more, with commas between them, and takes the parenthesis after them.
    fn list(&mut self, mut terms: Vec<Term>, depth: usize) -> Option<Vec<Term>> {
        loop {
            terms.push(self.term(depth)?);
            let has_comma = self.takes(",").is_some();
            if self.takes(")").is_some() {
                return Some(terms);
            }
            has_comma.then_some(())?;
        }
    }

    /// What follows an opening parenthesis.
    fn bracketed(&mut self, depth: usize) -> Option<Term> {
        if let Some(prefix) = self.tokens.next_if(|token| ["-", "not"].contains(token)) {
            let term = Term::Operation(
                if prefix == "-" { Sign::Minus } else { Sign::Not },
                vec![self.term(depth)?],
            );
            return self.takes(")").map(|()| term);
        }
        let mut operands = vec![self.term(depth)?];
        let token = self.tokens.next()?;
        let sign = match token {
            "," => {
                let mut items =
                    if self.takes(")").is_some() { operands } else { self.list(operands, depth)? };
                self.takes("[")?;
                items.push(self.term(depth)?);
                return self.takes("]").map(|()| Term::Operation(Sign::Index, items));
            }
            "in" => {
                let all = self.takes("(").and_then(|()| self.list(operands, depth))?;
                return self.takes(")").map(|()| Term::Operation(Sign::In, all));
            }
            "if" => Sign::If,
            "+" => Sign::Plus,
            "*" => Sign::Times,
            "and" => Sign::And,
            "or" => Sign::Or,
            "//" => Sign::FloorDivide,
            "%" => Sign::Modulo,
            "<" => Sign::Below,
            "<=" => Sign::NotAbove,
            "==" => Sign::Equals,
            _ => return None,
        };
        let may_repeat = matches!(sign, Sign::If | Sign::Plus | Sign::Times | Sign::And | Sign::Or);
        loop {
            operands.push(self.term(depth)?);
            if sign == Sign::If {
                operands.push(self.takes("else").and_then(|()| self.term(depth))?);
            }
            if !may_repeat || self.takes(token).is_none() {
                return self.takes(")").map(|()| Term::Operation(sign, operands));
            }
        }
    }
}
