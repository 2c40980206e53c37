//! How an engine argues that a variant has no solution. The oracle believes none of it unproved.
//!
//! An engine's helper variables mean nothing to the encoder, and nor do its propagators. So it first
//! says what each variable means, in [`Term`]s that the encoder defines for itself. Whatever it takes
//! from the rules is a *lemma*, which the oracle must prove from the encoder's clauses. What it has
//! learnt from those is *derived*, and comes with the steps that lead to it.

use super::{Candidate, Fact};

/// A term by its number, from 1, negated where the term is false.
pub(crate) type Assertion = i32;

/// A clause of the argument.
pub(crate) type Name = u32;

/// Facts of which one holds, in the solutions that a question is about.
pub(crate) type Premise = Vec<Fact>;

/// A statement that is true or false of a full grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Placed(Candidate),
    /// One of these cells holds this value.
    Holds(Vec<usize>, u8),
    /// These cells add up to this.
    Total(Vec<usize>, i32),
    /// One of these earlier terms is as asserted.
    Any(Vec<Assertion>),
}

/// The parts of a sum that is the same in every solution: some cells, and their subtotal's weight.
/// The encoder works out for itself whether it is, and what it comes to.
pub(crate) type Sum = Vec<(Vec<usize>, i32)>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step<'a> {
    /// The terms, and the sums that lemmas may point to. This comes first.
    Glossary(&'a [Term], &'a [Sum]),
    /// A sum that says something outright about a cell or two, or about a set of digits.
    Sum(&'a Sum),
    /// No solution has this candidate, and the argument leaves it out from here on.
    Struck(Candidate),
    /// This clause is the question's premise with this index.
    Premise { name: Name, nth: usize },
    /// This clause holds in every solution: by the `sum` with this index alone, if it has one.
    Lemma { name: Name, clause: &'a [Assertion], sum: Option<usize> },
    /// If this clause were false, each hint in turn would force a term, and the last would be false.
    Derived { name: Name, clause: &'a [Assertion], hints: &'a [Name] },
    /// No other clause will be needed again.
    Keep(&'a [Name]),
}

/// Whoever is told the steps. It says whether it still follows.
pub(crate) type Audience<'a> = &'a mut dyn FnMut(Step<'_>) -> bool;

/// The premise that a solution is not this full grid.
pub(crate) fn other_than(solution: &super::Grid) -> Premise {
    solution.filled().map(Fact::Struck).collect()
}
